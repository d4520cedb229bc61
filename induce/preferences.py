"""Universal preferences: one set of weights for all languages, with `|` for either slash.

A class such as `NOUN:gen` has the row of `NOUN`, with its own changes. What is not listed is
forbidden.
"""

from induce.spans import SpanBias

Table = dict[str, dict[str, float]]

CATEGORIES: Table = {
    "NOUN": {"N": 1, "N|N": 0.5},
    "PROPN": {"N": 1, "N|N": 0.3},
    "PRON": {"N": 1, "N|N": 0.1},
    "PRON:gen": {"N|N": 1},
    "PRON:relative": {"N": 0.1, "(N|N)|S": 1},
    "DET": {"N|N": 1, "N": 0.03, "(N|N)|(N|N)": 0.5},
    "NUM": {"N|N": 1, "N": 0.1, "(N|N)|(N|N)": 0.03},
    "ADJ": {"N|N": 1, "N": 0.01, "S": 0.03, "S|N": 0.05, "S|S": 0.01},
    "VERB": {"S": 1, "S|N": 1, "(S|N)|N": 1, "((S|N)|N)|N": 0.1},
    "AUX": {"S|S": 1, "S": 0.003, "S|N": 0.1, "(S|N)|N": 0.3},
    "ADV": {"S|S": 1, "N|N": 0.03, "(N|N)|(N|N)": 0.3, "(S|S)|(S|S)": 0.1, "N": 0.01},
    "PART": {"S|S": 1, "N|N": 0.1, "(N|N)|N": 0.1, "(S|S)|S": 0.1},
    "ADP": {"(N|N)|N": 1, "(S|S)|N": 1, "N|N": 0.01, "S|S": 0.01, "(S|S)|S": 0.03, "(N|N)|S": 0.03},
    "SCONJ": {"(S|S)|S": 1, "(N|N)|S": 0.3, "N|N": 0.01, "S|S": 0.01},
    "CCONJ": {"conj": 1, "S|S": 0.03, "(S|S)|S": 0.3},
    "INTJ": {"S|S": 1, "N": 0.1},
    "X": {"N": 1, "N|N": 0.03},
}
"""The lexical categories of each class of words."""

ACTS_AS: dict[str, dict[str, str]] = {
    "NOUN": {"N|N": "NOUN"},
    "PROPN": {"N|N": "NOUN"},
    "PROPN:gen": {"N": "NOUN:gen"},
    "PROPN:obl": {"N": "NOUN:obl"},
    "PRON": {"N": "PRON", "N|N": "DET"},
    "PRON:relative": {"(N|N)|S": "SCONJ"},
    "DET": {"N": "PRON", "(N|N)|(N|N)": "ADV"},
    "NUM": {"N": "X", "(N|N)|(N|N)": "ADV"},
    "ADJ": {"N": "X", "S|S": "ADV"},
    "ADV": {"N": "X"},
    "PART": {"S|S": "ADV", "N|N": "ADV", "(N|N)|N": "ADP", "(S|S)|S": "SCONJ"},
    "ADP": {"(S|S)|S": "SCONJ", "(N|N)|S": "SCONJ", "N|N": "ADV", "S|S": "ADV"},
    "SCONJ": {"N|N": "ADV", "S|S": "ADV"},
    "CCONJ": {"S|S": "ADV", "(S|S)|S": "SCONJ"},
    "INTJ": {"N": "X", "S|S": "ADV"},
    "X": {"N|N": "ADV"},
}
"""Under these categories a word counts as one of another class, which keeps the chart small."""

_NOUN = {
    "root N": 0.01,
    "argument N": 1,
    "marked N": 1,
    "conjunct N": 1,
    "N => N|N": 0.1,
    "N => S|S": 0.03,
}
_CLAUSE = {"root S": 1, "marked S": 1, "conjunct S": 1, "S => S|S": 0.1, "S => N|N": 0.03}
PHRASES: Table = {
    "NOUN": dict(_NOUN),
    "NOUN:gen": {"root N": 0.003, "argument N": 0.1, "N => N|N": 1},
    "NOUN:obl": {"argument N": 0.3, "N => N|N": 0.1, "N => S|S": 1},
    "PROPN": _NOUN | {"N => N|N": 0.3},
    "PRON": _NOUN | {"N => N|N": 0.01, "N => S|S": 0.1},
    "X": _NOUN | {"N => N|N": 0.3},
    "VERB": dict(_CLAUSE),
    "VERB:nonfinite": {"root S": 0.3, "S => S|S": 0.3, "S => N|N": 0.1},
    "AUX": dict(_CLAUSE),
    "ADJ": _CLAUSE | {"conjunct N|N": 1},
}
"""What a phrase may be, by the class of its head.

`argument` is a verb's, `marked` an adposition's or subordinator's, and `=>` changes its type.
"""

HOSTS: dict[str, Table] = {
    "NOUN": {"N": {"*": 1, "NOUN": 1, "PROPN": 1, "ADP": 1, "ADJ": 1}},
    "NOUN:construct": {"N": {"*": 0.3, "NOUN": 10, "PROPN": 10, "X": 10, "PRON": 10, "DET": 1}},
    "PROPN": {"N": {"*": 0.3, "PROPN": 1, "DET": 1, "NOUN": 0.1, "ADP": 0.3}},
    "PRON": {"N": {"*": 0.03, "ADV": 0.03}},
    "X": {"N": {"*": 0.3, "X": 0.3, "NOUN": 0.3}},
    "VERB": {"S": {"*": 1, "AUX": 1, "ADP": 1}},
    "VERB:nonfinite": {"S": {"*": 1, "AUX": 1, "ADP": 1, "VERB": 1}},
    "AUX": {"S": {"*": 1, "ADP": 1, "AUX": 1}},
    "ADJ": {"S": {"*": 1, "AUX": 1, "ADP": 1}, "N|N": {"*": 1}},
    "NUM": {"N|N": {"*": 1}},
    "ADV": {"S|S": {"*": 1}},
}
"""Which classes may be modified, as what, and by which tags (`*` is any other)."""

CONJUNCTS = {"same tag": 0.5, "other tag": 0.1}
"""For coordinating phrases of different classes."""

ACROSS_PUNCTUATION = {
    "argument N": 0.3,
    "marked N": 0.1,
    "marked S": 0.1,
    "conj": 0.3,
    "&": 1,
    "list N": 3,
    "list S": 3,
    "N|N": 0.3,
    "S|S": 1,
    "N => N|N": 1,
    "N => S|S": 1,
    "S => N|N": 1,
    "S => S|S": 1,
}
"""Where punctuation lies between a head's phrase and its dependent."""

SPANS = SpanBias(dependent_crossing=0.1, head_crossing=1.0, head_power=0.5, dependent_power=0.0)
