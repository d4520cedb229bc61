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


class Usage(NamedTuple):
    """All that the network knows of a language."""

    text: tuple[Shares, ...]
    trees: tuple[Shares, ...]

    def of_language(self) -> Float[np.ndarray, " input"]:
        """Each tag's frequency and contexts, and each label's frequency and side."""
        counts, contexts = self.text[0].look_up(np.arange(TAGS, dtype=np.uint32))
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

    def of_words(self, text: CodedText) -> dict[str, np.ndarray]:
        """The arrays of `models.network.Batch` that have a row for each word."""
        keys = keys_of(text)
        columns = [
            text.tag[:, None] == np.arange(TAGS),
            text.features,
            text.shape[:, None] == np.arange(SHAPES),
            np.column_stack([text.letters / LONGEST_FORM, text.doubt, text.doubt > 0, text.opens]),
        ]
        total, of_tag = max(self.text[0].counts.sum(), 1), self.text[0].look_up(keys[0])[1]
        for table, level in zip(self.text, keys[:TEXT_LEVELS], strict=True):
            counts, shares = table.look_up(level)
            trust = counts / (counts + _PSEUDO_USES)
            frequency = np.log1p(counts * np.float32(2000 / total)) / 8
            columns += [trust, frequency, np.sqrt(of_tag + trust * (shares - of_tag))]
        taught = []
        for table, level in zip(self.trees, keys, strict=True):
            counts, shares = table.look_up(level)
            taught.append(np.hstack([shares * (counts / (counts + 1)), counts / (counts + 4)]))
        return {
            "words": np.concatenate(columns, 1, dtype=np.float32),
            "taught": np.stack(taught, 1),
            "group": np.eye(HEAD_GROUPS, dtype=np.float32)[HEAD_GROUP[text.tag]],
            "codes": _codes(text),
        }


def _codes(text: CodedText) -> Int[np.ndarray, "word code"]:
    """What two words may have in common. A code of 0 matches nothing."""
    spelled = text.form, text.ending, text.start
    return np.column_stack([text.agreement[:, :5], *spelled, text.tag + 1]).astype(np.uint32)
