"""What the network reads of each word, and of its language. Every value lies between 0 and 1."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int

from induce.network.coding import LONGEST_FORM, SHAPES, CodedText
from induce.network.usage import (
    HEAD_GROUP,
    HEAD_GROUPS,
    LABELS,
    TAGS,
    TEXT_LEVELS,
    Shares,
    keys_of,
)

_PSEUDO_USES = 4
"""How many uses of a form its tag's shares are worth."""
_ONE_HOT_TAGS, _ONE_HOT_SHAPES, _ONE_HOT_GROUPS = (
    np.eye(size, dtype=np.float32) for size in (TAGS, SHAPES, HEAD_GROUPS)
)


class Usage(NamedTuple):
    """All that the network knows of a language."""

    text: tuple[Shares, ...]
    trees: tuple[Shares, ...]

    def of_language(self) -> Float[np.ndarray, " input"]:
        """Each tag's frequency and contexts, and each label's frequency and side."""
        places = self.text[0].places(np.arange(TAGS, dtype=np.uint32))
        counts, contexts = (table[places] for table in self.text[0].padded())
        contexts *= counts / (counts + _PSEUDO_USES)
        taught = self.trees[-1]
        uses = taught.counts[:, None] * taught.shares[:, :LABELS]
        sides = taught.shares[:, LABELS:][:, : 2 * HEAD_GROUPS].reshape(-1, 2, HEAD_GROUPS).sum(2)
        by_label = uses.sum(0)
        parts = (
            np.sqrt(counts / max(counts.sum(), 1)),
            np.sqrt(contexts),
            np.sqrt(by_label / (by_label.sum() + 50)),
            sides.T @ uses / (by_label + 1),
            np.minimum(np.log1p([by_label.sum(), taught.counts.sum()]) / 10, 1),
        )
        return np.concatenate(parts, None, dtype=np.float32)


class InputTables:
    """A language's usage as the rows that the network reads, each table with one for a new key."""

    def __init__(self, usage: Usage) -> None:
        self._usage, total = usage, max(usage.text[0].counts.sum(), 1)
        self._of_text: list[np.ndarray] = []
        for counts, shares in map(Shares.padded, usage.text):
            frequency = np.log1p(counts * np.float32(2000 / total)) / 8
            self._of_text.append(np.hstack([counts / (counts + _PSEUDO_USES), frequency, shares]))
        self.of_trees = [
            np.hstack([shares * (counts / (counts + 1)), counts / (counts + 4)])
            for counts, shares in map(Shares.padded, usage.trees)
        ]

    def of_words(self, text: CodedText) -> dict[str, np.ndarray]:
        """The arrays of `models.network.Batch` that have a row for each word."""
        rows = self.rows(text, self.find(text), np.arange(len(text.tag)))
        taught = np.stack([*map(np.ndarray.__getitem__, self.of_trees, rows["taught"].T)], 1)
        return rows | {"taught": taught, "group": _ONE_HOT_GROUPS[rows["group"]]}

    def find(self, text: CodedText) -> "Found":
        keys, (in_text, in_trees) = keys_of(text), self._usage
        return Found(
            np.column_stack([*map(Shares.places, in_text, keys[:TEXT_LEVELS])]),
            np.column_stack([*map(Shares.places, in_trees, keys)]),
            np.column_stack([text.letters / LONGEST_FORM, text.doubt, text.doubt > 0, text.opens]),
            _codes(text),
        )

    def rows(
        self, text: CodedText, found: "Found", words: Int[np.ndarray, " word"]
    ) -> dict[str, np.ndarray]:
        """What `ForwardPass` reads of some of the words."""
        tags, places = text.tag[words], found.in_text[words].T
        levels = np.stack([*map(np.ndarray.__getitem__, self._of_text, places)], 1)
        # Each level's shares are drawn towards those of the tag, the more the rarer its key is.
        drawn = levels - levels[:, :1]
        drawn *= levels[..., :1]
        drawn += levels[:, :1]
        drawn[..., :2] = 0
        np.sqrt(drawn, out=drawn)
        drawn[..., :2] = levels[..., :2]
        columns = [
            _ONE_HOT_TAGS[tags],
            text.features[words],
            _ONE_HOT_SHAPES[text.shape[words]],
            found.measures[words],
            drawn.reshape(len(words), -1),
        ]
        return {
            "words": np.concatenate(columns, 1, dtype=np.float32),
            "taught": found.in_trees[words],
            "group": HEAD_GROUP[tags],
            "codes": found.codes[words],
        }


class Found(NamedTuple):
    """Each word's row in each of the `InputTables`, and the inputs that need no table."""

    in_text: Int[np.ndarray, "word level"]
    in_trees: Int[np.ndarray, "word level"]
    measures: Float[np.ndarray, "word input"]
    codes: Int[np.ndarray, "word code"]


def _codes(text: CodedText) -> Int[np.ndarray, "word code"]:
    """What two words may have in common. A code of 0 matches nothing."""
    spelled = text.form, text.ending, text.start
    return np.column_stack([text.agreement[:, :5], *spelled, text.tag + 1]).astype(np.uint32)
