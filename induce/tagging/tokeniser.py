"""What is known of an orthography, and how its text is split into sentences and words."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from induce.corpus.sentence import Sentence
from induce.tagging.plain_text import split_text


@dataclass(frozen=True)
class Tokeniser:
    """What was learned of an orthography from the user's own words."""

    forms: frozenset[str] = frozenset()
    letters: str = ""

    @staticmethod
    def learn(sentences: Iterable[Sentence], letters: str = "") -> Tokeniser:
        """Learn from sentences that are split into words. `letters` are marks used as letters."""
        return Tokeniser(frozenset(word for s in sentences for word in s.words), letters)

    @staticmethod
    def of_forms(forms: Collection[str]) -> Tokeniser:
        """Learn from the word forms of a corpus alone."""
        return Tokeniser(frozenset(forms))

    def with_letters(self, letters: str) -> Tokeniser:
        """The same tokeniser, which also takes these marks for letters."""
        return replace(self, letters=self.letters + letters) if letters else self

    def split(self, text: str) -> list[Sentence]:
        """Split text into untagged sentences, whose words are spelled as they were typed."""
        return split_text(text, self.forms)

    def to_json(self) -> str:
        return json.dumps({"forms": sorted(self.forms), "letters": self.letters})

    @staticmethod
    def from_json(text: str | bytes) -> Tokeniser:
        stored = json.loads(text)
        return Tokeniser(frozenset(stored["forms"]), stored["letters"])
