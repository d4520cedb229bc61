"""Glosses for treebanks that have none, so that the tagger can learn how far to trust a gloss.

Each lemma borrows a real gloss or an abbreviation, in proportion to the probability that the gloss
model gives the lemma's tag. The model is then right about as often as it says. For some texts the
probabilities are first sharpened or flattened.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from induce import Sentence
from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.glosses import gloss_log_probabilities

_ABBREVIATIONS = """
    1SG 2SG 3SG 1PL 2PL 3PL 3SG.POSS 1SG.ACC REL DEM REFL PST FUT IPFV PFV COP PROG NEG 3SG.PFV IRR
    LOC GEN DAT COM INS ERG FOC TOP EMPH Q PTCL EVID PL LNK DEF INDF PROX DIST ART COMP SUB COND
    PURP CONJ IDEO INTJ FILL ???
""".split()  # noqa: SIM905
_AFFIXES = {"NOUN": "PL ERG LOC GEN 3SG.POSS DEF", "VERB": "PST 3SG IPFV CVB PTCP NMLZ IMP"}
_OPEN = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_COUNT_OF_ABBREVIATION = 100


class GlossDonor:
    """Real English glosses, and common abbreviations, to draw from."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        counts = Counter(gloss for s in sentences for gloss in s.glosses or () if gloss != "_")
        counts.update(dict.fromkeys(_ABBREVIATIONS, _COUNT_OF_ABBREVIATION))
        self._glosses, self._weights = list(counts), np.sqrt(list(counts.values()))[:, None]
        self._logs = gloss_log_probabilities(self._glosses)

    def glossed(self, sentences: Sequence[Sentence], random: Random) -> list[Sentence]:
        """Gloss a text as one project might: its habits, and its language of glosses, are drawn."""
        odds = np.exp(random.choice([0.8, 1, 1.2, 1.4]) * self._logs)
        totals = (self._weights * odds / odds.sum(1, keepdims=True)).cumsum(0).T.tolist()
        affixed, glossed = random.choice([0, 0.2, 0.7]), random.choice([1, 1, 1, 0.9, 0.3])
        is_english = random.random() < 0.8
        stems: dict[tuple[str, str], str] = {}

        def gloss(word: str, lemma: str, tag: str) -> str:
            if tag in ("PUNCT", "SYM"):
                return "_"
            lemma = word.lower() if lemma == "_" else lemma
            # Two uses of a lemma are sometimes glossed alike, whatever their tags.
            key = lemma, tag if Random(lemma).random() < 0.8 else ""
            if key not in stems and (is_english or tag not in _OPEN):
                cumulative = totals[UNIVERSAL.index(tag)]
                stems[key] = random.choices(self._glosses, cum_weights=cumulative)[0]
            elif key not in stems:
                stems[key] = "".join(random.choices("kqxzvwaiu", k=7))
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
