"""Universal preferences: one set of weights for all languages, with `|` for either slash.

A class such as `NOUN:gen` has the row of `NOUN`, with its own changes. What is not listed is
forbidden.
"""

from induce.knowledge.span_bias import SpanBias

Table = dict[str, dict[str, float]]

CATEGORIES: Table = {
    "NOUN": {"N": 1, "N|N": 0.5},
    "PROPN": {"N": 0.5, "N|N": 0.7},
    "PRON": {"N": 0.7, "N|N": 0.1},
    "PRON:gen": {"N|N": 1.5},
    "PRON:relative": {"N": 0.05, "(N|N)|S": 3},
    "DET": {"N|N": 3, "N": 0.03, "(N|N)|(N|N)": 0.2},
    "NUM": {"N|N": 0.5, "N": 0.2, "(N|N)|(N|N)": 0.03},
    "ADJ": {"N|N": 1, "N": 0.05, "S": 0.05, "S|N": 0.015, "S|S": 0.015},
    "VERB": {"S": 0.5, "S|N": 1, "(S|N)|N": 3, "((S|N)|N)|N": 0.1},
    "AUX": {"S|S": 2, "S": 0.002, "S|N": 0.1, "(S|N)|N": 0.1},
    "ADV": {"S|S": 0.3, "N|N": 0.07, "(N|N)|(N|N)": 0.7, "(S|S)|(S|S)": 0.1, "N": 0.015},
    "PART": {"S|S": 0.3, "N|N": 0.1, "(N|N)|N": 0.2, "(S|S)|S": 0.2},
    "ADP": {
        "(N|N)|N": 0.2,
        "(S|S)|N": 2,
        "N|N": 0.02,
        "S|S": 0.01,
        "(S|S)|S": 0.15,
        "(N|N)|S": 0.03,
    },
    "SCONJ": {"(S|S)|S": 0.7, "(N|N)|S": 0.15, "N|N": 0.02, "S|S": 0.02},
    "CCONJ": {"conj": 3, "S|S": 0.1, "(S|S)|S": 0.03},
    "INTJ": {"S|S": 1.5, "N": 0.07},
    "X": {"N": 1, "N|N": 0.03},
    "?": {
        "N|N": 1,
        "S|S": 0.3,
        "(N|N)|N": 0.5,
        "(S|S)|N": 1,
        "(S|S)|S": 0.1,
        "(N|N)|S": 0.03,
        "N": 0.01,
    },
}
"""The lexical categories of each class of words. `?` is a tag of unknown kind."""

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
    "?": {
        "N|N": "DET",
        "S|S": "ADV",
        "(N|N)|N": "ADP",
        "(S|S)|N": "ADP",
        "(S|S)|S": "SCONJ",
        "(N|N)|S": "SCONJ",
        "N": "X",
    },
}
"""Under these categories a word counts as one of another class, which keeps the chart small."""

PHRASES: Table = {
    "NOUN": {
        "root N": 0.07,
        "argument N": 1,
        "marked N": 0.5,
        "conjunct N": 0.5,
        "N => N|N": 0.15,
        "N => S|S": 0.03,
    },
    "NOUN:gen": {"root N": 0.003, "argument N": 0.1, "N => N|N": 0.7},
    "NOUN:obl": {"argument N": 0.3, "N => N|N": 0.07, "N => S|S": 1},
    "PROPN": {
        "root N": 0.015,
        "argument N": 0.7,
        "marked N": 1.5,
        "conjunct N": 1,
        "N => N|N": 0.5,
        "N => S|S": 0.03,
    },
    "PRON": {
        "root N": 0.007,
        "argument N": 0.5,
        "marked N": 1,
        "conjunct N": 0.7,
        "N => N|N": 0.007,
        "N => S|S": 0.2,
    },
    "X": {
        "root N": 0.02,
        "argument N": 3,
        "marked N": 0.7,
        "conjunct N": 2,
        "N => N|N": 0.5,
        "N => S|S": 0.03,
    },
    "VERB": {"root S": 0.7, "marked S": 0.7, "conjunct S": 3, "S => S|S": 0.15, "S => N|N": 0.015},
    "VERB:nonfinite": {"root S": 0.7, "S => S|S": 0.3, "S => N|N": 0.015},
    "AUX": {"root S": 0.2, "marked S": 0.7, "conjunct S": 1, "S => S|S": 0.2, "S => N|N": 0.03},
    "ADJ": {
        "root S": 0.3,
        "marked S": 0.7,
        "conjunct S": 2,
        "S => S|S": 0.2,
        "S => N|N": 0.03,
        "conjunct N|N": 1,
    },
}
"""What a phrase may be, by the class of its head.

`argument` is a verb's, `marked` an adposition's or subordinator's, and `=>` changes its type.
"""

HOSTS: dict[str, Table] = {
    "NOUN": {"N": {"*": 1.5, "NOUN": 1, "PROPN": 1.5, "ADP": 0.5, "ADJ": 1.5}},
    "NOUN:construct": {"N": {"*": 0.2, "NOUN": 7, "PROPN": 7, "X": 10, "PRON": 10, "DET": 0.7}},
    "PROPN": {"N": {"*": 0.5, "PROPN": 1.5, "DET": 0.2, "NOUN": 0.07, "ADP": 0.07}},
    "PRON": {"N": {"*": 0.02, "ADV": 0.03}},
    "X": {"N": {"*": 0.2, "X": 0.7, "NOUN": 0.5}},
    "VERB": {"S": {"*": 2, "AUX": 0.5, "ADP": 1.5}},
    "VERB:nonfinite": {"S": {"*": 1.5, "AUX": 1.5, "ADP": 3, "VERB": 1}},
    "AUX": {"S": {"*": 0.15, "ADP": 1, "AUX": 0.7}},
    "ADJ": {"S": {"*": 2, "AUX": 7, "ADP": 0.7}, "N|N": {"*": 0.7}},
    "NUM": {"N|N": {"*": 2}},
    "ADV": {"S|S": {"*": 1}},
}
"""Which classes may be modified, as what, and by which tags (`*` is any other)."""

CONJUNCTS = {"same tag": 0.2, "other tag": 0.15}
"""For coordinating phrases of different classes."""

ACROSS_PUNCTUATION = {
    "argument N": 0.7,
    "marked N": 0.1,
    "marked S": 0.15,
    "conj": 0.2,
    "&": 2,
    "list N": 2,
    "list S": 2,
    "N|N": 0.7,
    "S|S": 1,
    "N => N|N": 0.7,
    "N => S|S": 1,
    "S => N|N": 0.7,
    "S => S|S": 0.7,
}
"""Where punctuation lies between a head's phrase and its dependent."""

SPANS = SpanBias(dependent_crossing=0.07, head_crossing=0.1, head_power=1.1, dependent_power=-0.4)
