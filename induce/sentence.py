"""A tagged sentence."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sentence:
    """One entry per word, punctuation included. Only `words` and `tags` are required.

    `features` holds each word's morphology as written (`Case=Gen|Number=Sing`, or `_`).
    `heads` (1-based, 0 for the root) and `relations` are the gold tree where a file has one.
    Only scoring reads them.
    """

    words: tuple[str, ...]
    tags: tuple[str, ...]
    features: tuple[str, ...] | None = None
    lemmas: tuple[str, ...] | None = None
    heads: tuple[int, ...] | None = None
    relations: tuple[str, ...] | None = None

    def __len__(self) -> int:
        return len(self.words)
