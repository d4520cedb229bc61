"""Glosses for treebanks that have none, so that the tagger can learn how far to trust a gloss.

Each lemma borrows a real gloss of its tag, or an abbreviation. A share of the lemmas borrow from a
tag that is often confused with theirs, as where a language says "big" with a verb.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from induce import Sentence

_ABBREVIATIONS = {
    "PRON": "1SG 2SG 3SG 1PL 2PL 3PL 3SG.POSS 1SG.ACC REL DEM REFL",
    "AUX": "PST FUT IPFV PFV COP PROG NEG 3SG.PFV IRR",
    "ADP": "LOC GEN DAT COM INS ERG",
    "PART": "FOC NEG TOP EMPH Q PTCL EVID PL LNK",
    "DET": "DEF INDF DEM PROX DIST ART PL",
    "SCONJ": "COMP SUB REL COND PURP",
    "CCONJ": "CONJ",
    "ADV": "PROX DIST IDEO NEG",
    "INTJ": "INTJ FILL",
}
_AFFIXES = {"NOUN": "PL ERG LOC GEN 3SG.POSS DEF", "VERB": "PST 3SG IPFV CVB PTCP NMLZ IMP"}
_CONFUSED = {
    "NOUN": "VERB ADJ ADV ADP PROPN", "VERB": "ADJ NOUN AUX ADP", "ADJ": "VERB NOUN DET ADV",
    "ADV": "NOUN PART ADJ ADP SCONJ", "PRON": "DET NOUN ADV", "DET": "PRON ADJ NUM PART",
    "AUX": "VERB PART PRON", "PART": "ADV AUX ADP DET INTJ SCONJ", "ADP": "PART NOUN SCONJ ADV",
    "SCONJ": "ADP ADV PART CCONJ", "CCONJ": "ADV ADP SCONJ", "PROPN": "NOUN", "NUM": "ADJ DET",
    "INTJ": "PART ADV", "X": "NOUN VERB PART INTJ",
}  # fmt: skip


def real_glosses(sentences: Iterable[Sentence]) -> dict[str, list[str]]:
    """The distinct glosses of each tag."""
    by_tag: dict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        for tag, gloss in zip(sentence.tags, sentence.glosses or (), strict=False):
            if gloss != "_":
                by_tag[tag].add(gloss)
    return {tag: sorted(glosses) for tag, glosses in by_tag.items()}


def with_glosses(
    sentences: Sequence[Sentence], donors: dict[str, list[str]], random: Random
) -> list[Sentence]:
    """Gloss a text as one project might: its care, its habits and its language are drawn."""
    confusion, affixed = random.uniform(0.08, 0.35), random.choice([0, 0.2, 0.7])
    is_english, glossed = random.random() < 0.75, random.choice([1, 1, 1, 0.9, 0.3])
    stems: dict[tuple[str, str], str] = {}

    def stem(lemma: str, tag: str) -> str:
        is_closed = tag in _ABBREVIATIONS
        if tag in _CONFUSED and random.random() < confusion * (1 if is_closed else 0.4):
            tag = random.choice(_CONFUSED[tag].split())
        if tag in _ABBREVIATIONS and random.random() < (0.1 if tag == "ADV" else 0.5):
            return random.choice(_ABBREVIATIONS[tag].split())
        if not is_english:
            return "".join(random.choices("kqxzvwaiu", k=7))
        return random.choice(donors.get(tag, ["_"]))

    def gloss(word: str, lemma: str, tag: str) -> str:
        if tag in ("PUNCT", "SYM"):
            return "_"
        lemma = word.lower() if lemma == "_" else lemma
        # Two uses of a lemma are sometimes glossed alike, whatever their tags.
        key = lemma, tag if Random(lemma).random() < 0.7 else ""
        if key not in stems:
            stems[key] = stem(lemma, tag)
        of_form = Random(word.lower())
        if tag in _AFFIXES and of_form.random() < affixed:
            return f"{stems[key]}-{of_form.choice(_AFFIXES[tag].split())}"
        return stems[key]

    return [
        replace(s, glosses=tuple(map(gloss, s.words, s.lemmas or "_" * len(s), s.tags)))
        if random.random() < glossed
        else s
        for s in sentences
    ]
