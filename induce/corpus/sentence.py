"""A tagged sentence."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from induce.system.errors import InputError

MAX_SENTENCE_WORDS = 1000
MAX_TAGS = 1000
NO_TAG = "_"


@dataclass(frozen=True)
class Sentence:
    """One entry per word, punctuation included. Only `words` and `tags` are required.

    Tags are kept in upper case. `features` holds each word's morphology as written
    (`Case=Gen|Number=Sing`, or `_`), and `fine_tags` its language-specific tag (XPOS).
    `heads` (1-based, 0 for the root) and `relations` are the gold tree where a file has one.
    Only scoring reads them.

    `source` holds the sentence's lines as CoNLL-U, so that comments, ranges and empty nodes can
    be written back. `place` names the file and line that it came from.
    """

    words: tuple[str, ...]
    tags: tuple[str, ...]
    features: tuple[str, ...] | None = None
    lemmas: tuple[str, ...] | None = None
    heads: tuple[int, ...] | None = None
    relations: tuple[str, ...] | None = None
    fine_tags: tuple[str, ...] | None = None
    source: tuple[str, ...] = field(default=(), compare=False, repr=False)
    place: str = field(default="", compare=False, repr=False)

    def __post_init__(self) -> None:
        for name in ("words", "tags", "features", "lemmas", "heads", "relations", "fine_tags"):
            column = getattr(self, name)
            if isinstance(column, str):
                raise InputError(f"Give a sentence's {name} as a sequence, not as one string.")
            if column is not None:
                object.__setattr__(self, name, tuple(column))
                if len(getattr(self, name)) != len(self.words):
                    raise InputError(
                        f"A sentence of {len(self.words)} words has {len(getattr(self, name))} "
                        f"{name}. Give one for each word."
                    )
        if not 0 < len(self.words) <= MAX_SENTENCE_WORDS:
            raise InputError(
                f"A sentence needs 1 to {MAX_SENTENCE_WORDS:,} words, not {len(self.words):,}."
            )
        object.__setattr__(self, "tags", tuple(map(str.upper, self.tags)))

    @staticmethod
    def from_text(text: str, mark: str = "/") -> Sentence:
        """Read `I/PRON ate/VERB cookies/NOUN`. The tag follows the last `mark` of each token."""
        words, tags = [], []
        for token in text.split():
            word, _, tag = token.rpartition(mark)
            if not word or not tag:
                raise InputError(f"'{token[:40]}' has no tag. Write each word as word{mark}TAG.")
            words.append(word)
            tags.append(tag)
        return Sentence(tuple(words), tuple(tags))

    def __len__(self) -> int:
        return len(self.words)


def without_tree(sentence: Sentence) -> Sentence:
    """What training and decoding may see. The source lines go too, since they hold the heads."""
    return replace(sentence, heads=None, relations=None, source=())
