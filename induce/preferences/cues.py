"""Signs of a language's word order that its tags show without any parsing.

An adposition has its noun on one side, so verbs stand on the other. Each cue lies between -1
and 1, is positive where words of a class tend to come first, and changes sign in a mirrored text.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from induce.ccg.category import S
from induce.ccg.combinators import Rule
from induce.corpus.morphology import generalisations
from induce.corpus.tagsets import UNKNOWN

_DOUBT = 10
"""So many words that lean neither way are added, which keeps a few from saying much."""
_NOMINAL = ("NOUN", "PROPN")
_OUTSIDE_NOUN_PHRASES = ("", "VERB", "AUX", "ADV", "CCONJ", "SCONJ")


@dataclass
class Cues:
    _leaning: Counter[tuple[str, str]] = field(default_factory=Counter)
    _seen: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, classes: Sequence[str], gaps: Sequence[int]) -> None:
        """One sentence: its words' classes, and where punctuation comes before a word."""
        names = [generalisations(name) for name in classes]
        for sign, (tag, *_) in (1, names[0]), (-1, names[-1]):
            self._leaning["sentence", "VERB"] += sign * (tag in ("VERB", "AUX"))
        self._seen["sentence", "VERB"] += 1
        outside = [tag in _OUTSIDE_NOUN_PHRASES for tag in ("", *(own[0] for own in names), "")]
        for at, own in enumerate(names):
            before = "" if at == 0 or gaps[at] else names[at - 1][0]
            after = "" if at + 1 == len(names) or gaps[at + 1] else names[at + 1][0]
            for kind, first, last in (
                ("edge", not before, not after),
                ("N", after in _NOMINAL, before in _NOMINAL),
                ("S", after == "VERB", before == "VERB"),
                ("phrase", outside[at], outside[at + 2]),
            ):
                if first != last:
                    for name in own:
                        self._leaning[kind, name] += first - last
                        self._seen[kind, name] += 1

    def value(self, kind: str, *names: str) -> float:
        leaning, seen = (sum(own[kind, n] for n in names) for own in (self._leaning, self._seen))
        return leaning / (seen + _DOUBT)

    def of(self, rule: Rule) -> dict[str, float]:
        """Those that bear on a rule: the language's, and its dependent's class's own."""
        name = rule.dependent.word_class
        # Among word classes, adpositions are the commonest of those that have no label.
        markers = "ADP" if self._seen["phrase", "ADP"] else UNKNOWN
        return {
            "verb": self.value("sentence", "VERB"),
            "adposition": math.tanh(3 * self.value("phrase", markers)),
            "subordinator": math.tanh(2 * self.value("edge", "SCONJ")),
            "adjective": self.value("N", "ADJ"),
            "determiner": self.value("N", "DET", "NUM"),
            "edge": self.value("edge", name),
            "neighbour": self.value("S" if rule.head.core.target == S else "N", name),
        }
