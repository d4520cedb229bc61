"""Universal preferences."""

_V = {"S": 1, "S|N": 1, "(S|N)|N": 1, "((S|N)|N)|N": 0.1}
CATEGORIES: dict[str, dict[str, float]] = {
    "NOUN": {"N": 1},
    "PROPN": {"N": 1},
    "PRON": {"N": 1},
    "PRON:gen": {"N|N": 1},
    "DET": {"N|N": 1, "N": 0.03},
    "NUM": {"N|N": 1, "N": 0.1},
    "ADJ": {"N|N": 1, "N": 0.01, "S": 0.1, "S|N": 0.1},
    "VERB": _V,
    "AUX": {"S|S": 1, "S|N": 0.1, "(S|N)|N": 0.3},
    "ADV": {"S|S": 1, "N|N": 0.03, "(N|N)|(N|N)": 0.3, "(S|S)|(S|S)": 0.1, "N": 0.01},
    "PART": {"S|S": 1, "N|N": 0.1},
    "ADP": {"(N|N)|N": 1, "(S|S)|N": 1, "N|N": 0.01, "S|S": 0.01, "(S|S)|S": 0.03, "(N|N)|S": 0.03},
    "SCONJ": {"(S|S)|S": 1, "(N|N)|S": 0.3, "N|N": 0.01, "S|S": 0.01},
    "CCONJ": {"conj": 1, "S|S": 0.03},
    "INTJ": {"S|S": 1, "N": 0.1},
    "X": {"N": 1},
}
MERGED = {
    ("NUM", "N"): "X",
    ("DET", "N"): "PRON",
    ("ADV", "N"): "X",
    ("INTJ", "N"): "X",
    ("ADJ", "N"): "X",
    ("PART", "S|S"): "ADV",
    ("INTJ", "S|S"): "ADV",
    ("PART", "N|N"): "ADV",
    ("PRON:gen", "N|N"): "DET",
    ("NOUN:obl", "N"): "NOUN:obl",
    ("PROPN:obl", "N"): "NOUN:obl",
    ("PROPN:gen", "N"): "NOUN:gen",
    ("PRON:gen", "N"): "PRON",
}
_N = {"root N": 0.01, "argument N": 1, "marker N": 1, "N => N|N": 0.1, "N => S|S": 0.03, "& N": 1}
_S = {"root S": 1, "marker S": 1, "S => S|S": 0.1, "S => N|N": 0.03, "& S": 1}
PHRASES: dict[str, dict[str, float]] = {
    "NOUN": dict(_N),
    "NOUN:gen": {"argument N": 0.1, "N => N|N": 1},
    "NOUN:obl": {"argument N": 0.3, "N => S|S": 1},
    "PROPN": _N | {"N => N|N": 0.3},
    "PRON": _N | {"N => N|N": 0.01, "N => S|S": 0.1},
    "X": _N | {"N => N|N": 0.3},
    "VERB": dict(_S),
    "VERB:nonfinite": {"root S": 0.3, "S => S|S": 0.3, "S => N|N": 0.1},
    "AUX": dict(_S),
    "ADJ": _S | {"& N|N": 1},
}
HOSTS: dict[str, dict[str, dict[str, float]]] = {
    "NOUN": {"N": {"*": 1}},
    "PROPN": {"N": {"*": 0.3, "PROPN": 1, "DET": 1, "NOUN": 0.1}},
    "PRON": {"N": {"*": 0.03}},
    "X": {"N": {"*": 0.3}},
    "VERB": {"S": {"*": 1}},
    "AUX": {"S": {"*": 1}},
    "ADJ": {"S": {"*": 1}, "N|N": {"*": 1}},
    "ADV": {"S|S": {"*": 1}},
}
ACROSS_PUNCTUATION = {"marker": 0.1, "N|N": 0.3, "argument": 0.3, "conj": 0.3}
OTHER = {
    "like": 0.5,
    "unlike": 0.1,
    "bracket_head": 1.0,
    "bracket": 0.1,
    "head_power": 0.0,
    "dep_power": 0.0,
    "head_lin": 0.0,
    "alpha": 10.0,
    "alpha_word": 1.0,
}
