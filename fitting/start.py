"""Where the fit of the preferences starts: what is allowed at all, and whether it is usual or rare.

These are a linguist's guesses, and hold no figure from a treebank.
"""

from functools import reduce
from operator import getitem

from induce.preferences import Preferences
from induce.preferences.span_bias import SpanBias

USUAL, RARE, ODD = 1.0, 0.1, 0.01


def row(usual: str = "", rare: str = "", odd: str = "") -> dict[str, float]:
    groups = (usual, USUAL), (rare, RARE), (odd, ODD)
    return {name: weight for names, weight in groups for name in names.split(", ") if name}


FRAMES = "S, S|N, (S|N)|N, S|S, (S|N)|S, (S|S)|N, (S|N)|(S|N)", "((S|N)|N)|N"
CATEGORIES = {
    "NOUN": row("N", "N|N"),
    "NOUN:gen": row("N, N|N"),
    "NOUN:obl": row("N", "N|N"),
    "PROPN": row("N, N|N"),
    "PRON": row("N", "N|N", "(N|N)|(S|N)"),
    "PRON:gen": row("N|N", "N"),
    "PRON:relative": row("(N|N)|(S|N)", "N, (N|N)|S", "N|N"),
    "DET": row("N|N", "N, (N|N)|(N|N)"),
    "NUM": row("N|N", "N, (N|N)|(N|N)"),
    "ADJ": row("N|N", "N, S, S|N, S|S"),
    "VERB": row(*FRAMES),
    "VERB:nonfinite": row(*FRAMES),
    "AUX": row("S|S", "S|N, (S|N)|N", "S"),
    "ADV": row("S|S, (N|N)|(N|N)", "N|N, (S|S)|(S|S)", "N"),
    "PART": row("S|S", "N|N, (N|N)|N, (S|S)|S, (N|N)|(S|N)"),
    "ADP": row("(N|N)|N, (S|S)|N", "(S|S)|S, (N|N)|S", "N|N, S|S"),
    "SCONJ": row("(S|S)|S, S|S", "(N|N)|S, (N|N)|(S|N)", "N|N"),
    "CCONJ": row("conj", "S|S, (S|S)|S"),
    "INTJ": row("S|S", "N"),
    "X": row("N", "N|N"),
    "?": row("N|N, S|S, (N|N)|N, (S|S)|N", "(S|S)|S", "(N|N)|S, N"),
}

_NOMINAL = "argument N, marked N, conjunct N", "root N, N => N|N, N => S|S, raised"
_CLAUSE = "root S, marked S, conjunct S"
_CHANGES = "S => S|S, S => N|N"
PHRASES = {
    **{name: row(*_NOMINAL) for name in ("NOUN", "NOUN:obl", "PROPN", "PRON", "X")},
    "NOUN:gen": row("N => N|N, marked N, conjunct N", "argument N, N => S|S", "root N"),
    "VERB": row(f"{_CLAUSE}, argument S, marked S|N", f"{_CHANGES}, argument S|N, S|N => N|N"),
    "VERB:nonfinite": row(
        f"{_CLAUSE}, argument S|N", f"{_CHANGES}, argument S, marked S|N, S|N => N|N"
    ),
    "AUX": row(_CLAUSE, f"{_CHANGES}, argument S"),
    "ADJ": row(f"{_CLAUSE}, conjunct N|N", f"{_CHANGES}, argument S"),
}
PHRASES["NOUN:obl"]["N => S|S"] = USUAL

_ON_NOUNS = "*, NOUN, PROPN, PRON, X, ADJ, DET, NUM, ADV, ADP, SCONJ, VERB"
_ON_VERBS = "*, NOUN, PROPN, PRON, AUX, ADV, ADP, SCONJ, VERB"
HOSTS = {
    **{
        name: {"N": row(_ON_NOUNS)}
        for name in ("NOUN", "NOUN:construct", "NOUN:gen", "NOUN:obl", "PROPN")
    },
    **{name: {"N": row("", _ON_NOUNS)} for name in ("PRON", "X")},
    **{name: {"S": row(_ON_VERBS)} for name in ("VERB", "VERB:nonfinite")},
    "AUX": {"S": row("", _ON_VERBS)},
    "ADJ": {"S": row(_ON_VERBS), "N|N": row("*")},
    "NUM": {"N|N": row("*")},
    "ADV": {"S|S": row("*")},
}

CONJUNCTS = row("same tag", "other tag, NOUN PROPN, NOUN PRON, NOUN X, ADJ VERB, AUX VERB")
ACROSS_PUNCTUATION = row(
    "argument N, argument S, argument S|N, &, list N, list S, N|N, S|S, N => N|N, N => S|S, "
    "S => N|N, S => S|S, S|N => N|N",
    "marked N, marked S, marked S|N, conj, raised",
)

_MODIFIER = "inside one, inside more, set off from N, set off from S"
PLACES = {
    tag: row(_MODIFIER)
    for tag in ("NOUN", "PROPN", "PRON", "X", "ADJ", "DET", "NUM", "ADV", "AUX", "VERB")
} | {
    tag: row(
        _MODIFIER
        + "".join(
            f", (N|N)|{taken} {place}, (S|S)|{taken} {place}" for place in ("between", "outside")
        )
    )
    for tag, taken in (("ADP", "N"), ("SCONJ", "S"))
}

_OF_LANGUAGE = "verb, adposition"
ORDERS = {
    **{
        kind: row(_OF_LANGUAGE)
        for kind in (
            *("argument N", "argument N first", "argument S", "argument S|N"),
            *("marked N", "marked S", "marked S|N", "ADP on N", "SCONJ on N"),
            *("NOUN on S", "ADP on S", "VERB on S", "ADV on N|N"),
        )
    },
    **{
        kind: row(f"{_OF_LANGUAGE}, adjective, determiner")
        for kind in ("NOUN on N", "PROPN on N", "X on N", "VERB on N")
    },
    **{
        kind: row(f"{_OF_LANGUAGE}, edge, neighbour")
        for kind in (
            *("ADJ on N", "DET on N", "NUM on N", "ADV on N"),
            *("NOUN:gen on N", "VERB:nonfinite on N"),
            *("ADV on S", "AUX on S", "SCONJ on S", "VERB:nonfinite on S"),
        )
    },
}

_NOUNS, _VERBS = ("NOUN", "PROPN", "PRON"), ("VERB", "VERB:nonfinite")
STATED: dict[tuple[str, ...], float] = {
    ("phrases", "VERB", "argument S"): 2.0,
    ("phrases", "VERB", "argument S|N"): 0.03,
    ("phrases", "VERB", "S => S|S"): 0.06,
    ("phrases", "VERB:nonfinite", "argument S|N"): 2.0,
    ("phrases", "VERB:nonfinite", "S => S|S"): 0.1,
    **{("phrases", name, "raised"): 2.0 for name in _NOUNS},
    ("categories", "VERB", "(S|N)|S"): 1.3,
    ("categories", "VERB", "(S|N)|(S|N)"): 1.0,
    ("categories", "PRON:relative", "(N|N)|S"): 0.003,
    ("categories", "PART", "(S|S)|S"): 0.02,
    ("categories", "SCONJ", "(S|S)|S"): 0.15,
    ("categories", "SCONJ", "S|S"): 0.8,
    **{("categories", verb, frame): 1.0 for verb in _VERBS for frame in ("S", "S|N", "(S|N)|N")},
    **{("phrases", name, "N => S|S"): 0.1 for name in _NOUNS},
    **{("hosts", verb, "S", name): 1.0 for verb in _VERBS for name in _NOUNS},
    **{("places", name, f"inside {n}"): 1.0 for name in _NOUNS for n in ("one", "more")},
    **{("categories", name, "N"): 0.05 for name in ("ADJ", "NUM")},
    ("categories", "ADV", "N"): 0.01,
    ("phrases", "X", "N => N|N"): 0.15,
    ("phrases", "X", "N => S|S"): 0.1,
    # The two cues agree in most treebanks. This one must serve a text whose adpositions give none.
    ("orders", "marked N", "verb"): 0.8,
    ("orders", "ADP on N", "verb"): 1.0,
    # Many languages with postpositions open their clauses with a subordinator.
    **{("orders", kind, "subordinator"): 0.35 for kind in ("marked S", "marked S|N")},
    **{("orders", kind, "adposition"): 0.8 for kind in ("marked S", "marked S|N")},
    ("orders", "SCONJ on S", "edge"): 2.0,
}
"""The weights that are stated, and not fitted. An argument and an adjunct give the same arcs, as do
an adjective and a noun that changes its type, so trees hardly choose. These choose as textbooks do.
"""

for _verb in _VERBS:
    CATEGORIES[_verb] |= {"S|S": 0.2, "(S|S)|N": 0.2}
for _clause in ("argument S", "argument S|N"):
    ORDERS[_clause] |= {"adposition": 0.5, "subordinator": 0.5}
for _clause in ("VERB on S", "SCONJ on N"):
    ORDERS[_clause]["subordinator"] = USUAL
START = Preferences(
    categories=CATEGORIES,
    phrases=PHRASES,
    hosts=HOSTS,
    conjuncts=CONJUNCTS,
    across_punctuation=ACROSS_PUNCTUATION,
    places=PLACES,
    orders=ORDERS,
    spans=SpanBias(dependent_crossing=RARE, head_crossing=RARE, head_power=1.0),
)
for (_table, *_rows, _key), _weight in STATED.items():
    reduce(getitem, _rows, getattr(START, _table))[_key] = _weight
