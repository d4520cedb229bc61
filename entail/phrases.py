"""Phrases of the fixed shapes that the composition models take, and pairs of them."""

from typing import NamedTuple

NOMINAL = ("NOUN", "PROPN")
CONTENT_TAGS = (*NOMINAL, "VERB", "ADJ", "ADV")
ROLES = {
    "sv": ("NOUN", "VERB"),
    "vo": ("VERB", "NOUN"),
    "svo": ("NOUN", "VERB", "NOUN"),
    "an": ("ADJ", "NOUN"),
    "n": ("NOUN",),
    "v": ("VERB",),
    "a": ("ADJ",),
}
"""The tag of each word of a shape."""
HEAD = {"sv": 1, "vo": 0, "svo": 1, "an": 0}
"""Where the verb or adjective stands."""


class Phrase(NamedTuple):
    """A phrase of a fixed shape, whose words have been looked up in a space."""

    shape: str
    words: tuple[int, ...]
    """Rows of a space, in the order of the shape."""

    @property
    def head(self) -> int:
        return self.words[HEAD.get(self.shape, 0)]

    @property
    def arguments(self) -> tuple[int, ...]:
        position = HEAD.get(self.shape, 0)
        return self.words[:position] + self.words[position + 1 :]

    @staticmethod
    def of(shape: str, head: int, arguments: tuple[int, ...]) -> "Phrase":
        position = HEAD[shape]
        return Phrase(shape, (*arguments[:position], head, *arguments[position:]))


class Pair(NamedTuple):
    """A labelled pair, which says whether the phrase `first` entails the phrase `second`."""

    first: str
    second: str
    entails: bool
    grade: float | None = None
    """A graded judgement, where the data has one."""
    shape: str | None = None
    """`sv`, `vo`, `svo`, `an`, or for single words `n`, `v` or `a`; None where it is not known."""
