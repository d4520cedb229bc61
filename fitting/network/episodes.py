"""Simulated users: each has a text, perhaps some trees, and other sentences to parse."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fitting.network import synthetic
from induce.network.coding import TAG, CodedText
from induce.network.inputs import InputTables, Usage
from induce.network.usage import text_usage, tree_usage

ROW_WORDS, ROWS, USERS = 80, 12, 3
"""Each made-up language has this many users, and each user's sentences fill this many rows."""
TEXT_WORDS, MOST_TREES = 12_000, 600
SHARES = ("words", "taught", "group")
"""The inputs that are kept in a byte each."""

Rows = dict[str, np.ndarray]


class Mixture(NamedTuple):
    """The share of the languages, or of their users, to which each change applies."""

    reordered: float = 0.55
    thinned: float = 0.7
    ergative: float = 0.1
    featureless: float = 0.2
    uncased: float = 0.3
    mistagged: float = 0.25
    unread: float = 0.02
    taught: float = 0.55
    relabelled: float = 0.3
    function_headed: float = 0.06
    unlabelled: float = 0.06


def packed(text: CodedText, usage: Usage, order: np.ndarray, rows: int) -> Rows:
    """Fill rows with the sentences, taken in this order, each in the first row that has room."""
    starts = np.flatnonzero(text.opens)
    lengths = np.diff(starts, append=len(text.tag))
    index, free = np.full((rows, ROW_WORDS), -1), [ROW_WORDS] * rows
    for start, length in zip(starts[order].tolist(), lengths[order].tolist(), strict=True):
        row = next((row for row, room in enumerate(free) if room >= length), None)
        if row is not None:
            index[row, ROW_WORDS - free[row] :][:length] = range(start, start + length)
            free[row] -= length
    chosen = text.take(index[index >= 0])
    inputs = InputTables(usage).of_words(chosen)
    inputs |= {name: (inputs[name] * 255 + 0.5).astype(np.uint8) for name in SHARES}
    weight = np.where(chosen.tag == TAG["PUNCT"], 0.2, 1).astype(np.float32)
    inputs |= {"sentence": chosen.sentence + 1, "reach": chosen.reach, "label": chosen.label}
    arrays = {}
    for name, column in (inputs | {"weight": weight}).items():
        arrays[name] = np.zeros((*index.shape, *column.shape[1:]), column.dtype)
        arrays[name][index >= 0] = column
    return arrays | {"language": np.tile(usage.of_language(), (rows, 1))}


def _sentences(text: CodedText, numbers: np.ndarray) -> CodedText:
    return text.take(np.isin(np.cumsum(text.opens) - 1, numbers))


def simulate(treebank: CodedText, rng: Generator, mixture: Mixture) -> Rows:
    """Make up a language from the treebank, and pack the sentences of its users."""
    count = int(treebank.opens.sum())
    count = min(count, count * TEXT_WORDS // len(treebank.tag))
    gold = _sentences(treebank, rng.permutation(treebank.opens.sum())[:count])
    if rng.random() < mixture.ergative:
        gold = synthetic.ergative(gold)
    if rng.random() < mixture.thinned:
        gold = synthetic.thinned(gold, rng)
    if rng.random() < mixture.reordered:
        gold = synthetic.reordered(gold, rng)
    if rng.random() < mixture.uncased:
        gold = synthetic.uncased(gold)
    is_mistagged = rng.random() < mixture.mistagged
    is_featureless = rng.random() < (0.7 if is_mistagged else mixture.featureless)
    gold = synthetic.with_fewer_features(gold, rng, 0 if is_featureless else rng.uniform(0.6, 1.2))
    text = synthetic.mistagged(gold, rng) if is_mistagged else gold
    read = rng.permutation(count)[: max(int(count * 40 ** -(rng.random() ** 3)), 1)]
    of_text = text_usage(_sentences(text, read[: 0 if rng.random() < mixture.unread else None]))
    users = []
    for _ in range(USERS):
        trees, order = 0, rng.permutation(count)
        if rng.random() < mixture.taught:
            trees = int(min(3 * (MOST_TREES / 3) ** rng.beta(1.5, 1.5), 0.6 * count))
        is_relabelled = trees >= 10 and rng.random() < mixture.relabelled
        taught = synthetic.relabelled(gold, rng) if is_relabelled else gold
        if trees >= 10 and rng.random() < mixture.function_headed:
            taught = synthetic.function_headed(taught, rng)
        given = _sentences(taught, order[:trees])
        if rng.random() < mixture.unlabelled:
            given = given._replace(label=np.full_like(given.label, -1))
        asked = text._replace(label=taught.label, reach=taught.reach)
        users.append(packed(asked, Usage(of_text, tree_usage(given)), order[trees:][:200], ROWS))
    return joined(users)


def joined(parts: list[Rows]) -> Rows:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
