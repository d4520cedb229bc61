"""Cues to a language's word order that its tags show without any parsing.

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

_SMOOTHING = 10
"""The pseudo-count of words that lean neither way, which keeps a few cases from saying much."""
_NOMINAL = ("NOUN", "PROPN")
_OUTSIDE_NOUN_PHRASES = ("", "VERB", "AUX", "ADV", "CCONJ", "SCONJ")


@dataclass
class Cues:
    _leaning: Counter[tuple[str, str]] = field(default_factory=Counter)
    _seen: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, classes: Sequence[str], gaps: Sequence[int]) -> None:
        """Count a sentence, given its words' classes and where punctuation comes before a word."""
        names = [generalisations(name) for name in classes]
        for sign, (tag, *_) in (1, names[0]), (-1, names[-1]):
            if tag in ("VERB", "AUX"):
                self._leaning["sentence", "VERB"] += sign
        self._seen["sentence", "VERB"] += 1
        tags = [tag for tag, *_ in names]
        outside = [tag in _OUTSIDE_NOUN_PHRASES for tag in ("", *tags, "")]
        for word, word_names in enumerate(names):
            before = "" if word == 0 or gaps[word] else tags[word - 1]
            after = "" if word + 1 == len(tags) or gaps[word + 1] else tags[word + 1]
            for kind, is_first, is_last in (
                ("edge", not before, not after),
                ("N", after in _NOMINAL, before in _NOMINAL),
                ("S", after == "VERB", before == "VERB"),
                ("phrase", outside[word], outside[word + 2]),
            ):
                if is_first != is_last:
                    for name in word_names:
                        self._leaning[kind, name] += 1 if is_first else -1
                        self._seen[kind, name] += 1

    def value(self, kind: str, *names: str) -> float:
        seen = sum(self._seen[kind, name] for name in names)
        return sum(self._leaning[kind, name] for name in names) / (seen + _SMOOTHING)

    def of(self, rule: Rule) -> dict[str, float]:
        """The cues that bear on a rule: those of the language, and of its dependent's class."""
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
