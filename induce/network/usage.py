"""How each kind of word is used: in the whole text, and in the user's trees.

The network knows no word of any language. It knows a word by these shares, so it learns from
another tree as soon as the tree is counted.
"""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int

from induce.network.coding import AGREEING, LABEL, TAG, CodedText, label_groups, tag_groups

TAGS, LABELS = len(TAG), len(LABEL)
HEAD_GROUP = tag_groups("NOUN", "PROPN", "PRON", "VERB", "ADJ", "AUX", "NUM", "ADV")
HEAD_GROUPS = int(HEAD_GROUP.max()) + 1
_ROLE = label_groups(
    "nsubj", "obj iobj", "obl", "nmod", "advcl", "acl", "ccomp xcomp csubj", "conj", "root"
)
_ROLES = int(_ROLE.max()) + 1
TEXT_LEVELS, TREE_LEVELS = 4, 6
LEAST_USES, MOST_KEYS = 3, 3_000
"""The text's table holds the commonest forms and endings, if they have this many uses."""
_KIND = [AGREEING.index(name) for name in ("case", "verbform", "prontype")]


class Shares(NamedTuple):
    """For each key, how often it occurs, and the share of those uses that have each outcome."""

    keys: Int[np.ndarray, " key"]
    counts: Float[np.ndarray, " key"]
    shares: Float[np.ndarray, "key outcome"]

    @staticmethod
    def of(
        keys: Int[np.ndarray, " word"],
        outcomes: Float[np.ndarray, "word outcome"],
        least: int = 1,
        most: int | None = None,
    ) -> "Shares":
        order = np.argsort(keys, kind="stable")
        distinct, first, counts = np.unique(keys[order], return_index=True, return_counts=True)
        sums = np.add.reduceat(outcomes[order], first) if len(keys) else outcomes
        kept = np.sort(np.argsort(-counts, kind="stable")[:most])
        kept = kept[counts[kept] >= least]
        shares = (sums[kept] / counts[kept, None]).astype(np.float16)
        return Shares(distinct[kept], counts[kept].astype(np.float32), shares)

    def places(self, keys: Int[np.ndarray, " word"]) -> Int[np.ndarray, " word"]:
        """The row of each key in `padded`."""
        places = np.searchsorted(self.keys, keys)
        places[np.append(self.keys, 0)[places] != keys] = len(self.keys)
        return places

    def padded(self) -> tuple[Float[np.ndarray, "key 1"], Float[np.ndarray, "key outcome"]]:
        """The counts and the shares, with a last row of zeros for a key that never occurred."""
        table = np.zeros((len(self.keys) + 1, 1 + self.shares.shape[1]), np.float32)
        table[:-1, 0], table[:-1, 1:] = self.counts, self.shares
        return table[:, :1], table[:, 1:]


def keys_of(text: CodedText) -> list[Int[np.ndarray, " word"]]:
    """Each word's tag: alone; with its case or verb form, ending, form, start; among its
    neighbours'."""

    def joined(*columns: np.ndarray) -> np.ndarray:
        key = np.zeros(len(text.tag), np.uint32)
        for column in columns:
            key = (key + column.astype(np.uint32)) * np.uint32(0x9E3779B1)
            key ^= key >> 15
        return key + text.tag.astype(np.uint32)

    around = (text.beside(text.tag, step, TAGS) for step in (-1, 1))
    spelled = (joined(column) for column in (text.ending, text.form, text.start))
    return [joined(), joined(*text.agreement[:, _KIND].T), *spelled, joined(*around)]


def _one_hot(numbers: np.ndarray, size: int) -> Float[np.ndarray, "word size"]:
    return (numbers[:, None] == np.arange(size)).astype(np.float32)


def _contexts(text: CodedText) -> Float[np.ndarray, "word outcome"]:
    """The tags on either side; whether a verb comes earlier or later in the stretch between two
    marks; and whether a noun, and a verb, stands two or three words away on either side."""
    is_verb, is_noun = text.tag == TAG["VERB"], np.isin(text.tag, [TAG["NOUN"], TAG["PROPN"]])
    stretch = np.cumsum(text.opens | (text.tag == TAG["PUNCT"]))
    verbs = np.bincount(stretch, is_verb)
    earlier = np.cumsum(is_verb) - is_verb - (np.cumsum(verbs) - verbs)[stretch]
    cues = [earlier > 0, verbs[stretch] - earlier - is_verb > 0]
    for kind in is_noun, is_verb:
        cues += [text.beside(kind, 2 * s, False) | text.beside(kind, 3 * s, False) for s in (-1, 1)]
    sides = (_one_hot(text.beside(text.tag, step, TAGS), TAGS + 1) for step in (-1, 1))
    return np.column_stack([*sides, *cues])


def _attachments(trees: CodedText) -> Float[np.ndarray, "word outcome"]:
    """The label; the head's side and kind; the head's role and side; whether the head is the
    next word; and whether the word has dependents on either side."""
    heads, reach = trees.heads, trees.reach
    head_kind = np.where(reach == 0, -1, HEAD_GROUP[trees.tag[heads]] + HEAD_GROUPS * (reach > 0))
    is_word = trees.tag != TAG["PUNCT"]
    dependents = (np.bincount(heads, is_word & s, len(heads)) > 0 for s in (reach > 0, reach < 0))
    return np.column_stack(
        [
            _one_hot(trees.label, LABELS),
            _one_hot(head_kind, 2 * HEAD_GROUPS),
            _one_hot(np.where(reach == 0, -1, _ROLE[trees.label[heads]]), _ROLES),
            *(reach[heads] < 0, reach[heads] > 0, reach == -1, reach == 1, *dependents),
        ]
    )


def text_usage(text: CodedText) -> tuple[Shares, ...]:
    """What stands around each kind of word. No head is read."""
    contexts, (tags, *finer) = _contexts(text), keys_of(text)[:TEXT_LEVELS]
    return Shares.of(tags, contexts), *(
        Shares.of(keys, contexts, LEAST_USES, MOST_KEYS) for keys in finer
    )


def tree_usage(trees: CodedText) -> tuple[Shares, ...]:
    """How each kind of word is attached, where its head is known."""
    known, attachments = trees.has_head, _attachments(trees)
    return tuple(Shares.of(keys[known], attachments[known]) for keys in keys_of(trees))
