"""A small transformer that scores every arc of a sentence, and each arc's labels.

JAX fits it in this form, and `models.network_pass` runs it with nothing to compile. Halfway up it
guesses a tree, and each word then hears from its likely head and dependents. A word that takes
itself for its head is the root.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

Array = Any
"""An array of NumPy or of JAX."""
Parameters = Mapping[str, Array]

HEAD_WIDTH = 16
WINDOW = 48
"""How far a word attends in one layer. Its head may be at any distance."""
TURN_RATES = 0.45 ** np.arange(HEAD_WIDTH // 2)
"""Rotary positions (Su et al. 2021): each pair of units turns at a rate of its own."""
_DISTANCES = (1, 2, 3, 4, 5, 7, 10, 15, 25)
BUCKETS = 2 * len(_DISTANCES) + 1
_BARRED = np.float32(-1e4)


class Batch(NamedTuple):
    """Rows of words. A row may hold several sentences of one language."""

    words: Array
    """[row, word, input]"""
    taught: Array
    """[row, word, level, outcome]: how words like it are attached in the user's trees. The
    outcomes begin with the labels, and go on with the head's side and group."""
    group: Array
    """[row, word, group]: 1 for the word's group, as a head."""
    codes: Array
    """[row, word, code]: what it may share with another word."""
    sentence: Array
    """[row, word]: a number for its sentence, or -1 for padding."""
    language: Array
    """[row, input]"""


class Scores(NamedTuple):
    arcs: Array
    """[row, word, head]: log probabilities."""
    early_arcs: Array
    """The same, from halfway up."""
    as_dependent: Array
    as_head: Array
    """[row, word, unit]: what the word brings to the label of an arc."""
    labels: Array
    """[row, word, label]: the part of the labels' scores that no head changes."""


def bucket(reach: Array) -> Array:
    """Sort the signed distance to a head into one of `BUCKETS`."""
    xp = reach.__array_namespace__()
    size = xp.searchsorted(xp.asarray(_DISTANCES), abs(reach), side="right")
    return len(_DISTANCES) + xp.sign(reach) * size


def _linear(parameters: Parameters, name: str, x: Array) -> Array:
    product = x.reshape(-1, x.shape[-1]) @ parameters[name] + parameters[f"{name}.bias"]
    return product.reshape(*x.shape[:-1], -1)


def _normalised(x: Array) -> Array:
    xp = x.__array_namespace__()
    return x * (xp.vecdot(x, x)[..., None] / x.shape[-1] + 1e-5) ** -0.5


def _relu(x: Array) -> Array:
    return x.__array_namespace__().maximum(x, 0)


def log_softmax(x: Array) -> Array:
    xp = x.__array_namespace__()
    x = x - x.max(-1, keepdims=True)
    return x - xp.log(xp.exp(x).sum(-1, keepdims=True))


class _Pairs:
    """What is known of each pair of words in a row before the network runs."""

    def __init__(self, batch: Batch) -> None:
        xp, size = batch.words.__array_namespace__(), batch.words.shape[1]
        self.reach = reach = np.arange(size) - np.arange(size)[:, None]
        self.distance = np.eye(BUCKETS, dtype=np.float32)[bucket(reach)]
        together = batch.sentence[:, :, None] == batch.sentence[:, None]
        self.barred = xp.where(together, np.float32(0), _BARRED)
        self.unheard = xp.where(abs(reach) <= WINDOW, self.barred, _BARRED)[:, None]
        self.follows = (batch.sentence[:, 1:] == batch.sentence[:, :-1])[..., None]
        mine, other = batch.codes[:, :, None], batch.codes[:, None]
        agree = xp.where(mine == other, np.float32(1), np.float32(-0.3))
        self.agree = xp.where((mine != 0) & (other != 0) & (reach != 0)[..., None], agree, 0)
        angles = np.arange(size)[:, None] * TURN_RATES
        self.cos, self.sin = (f(angles).astype(np.float32) for f in (np.cos, np.sin))


def _attend(parameters: Parameters, name: str, x: Array, pairs: _Pairs) -> Array:
    xp, (rows, size, _) = x.__array_namespace__(), x.shape
    joint = _linear(parameters, f"{name}.attention", x).reshape(rows, size, 3, -1, HEAD_WIDTH)
    joint = joint.transpose(2, 0, 3, 1, 4)
    real, imaginary = joint[:2, ..., : HEAD_WIDTH // 2], joint[:2, ..., HEAD_WIDTH // 2 :]
    queries, keys = xp.concatenate(
        [real * pairs.cos - imaginary * pairs.sin, real * pairs.sin + imaginary * pairs.cos], -1
    )
    by_distance = (pairs.distance @ parameters[f"{name}.distance"]).transpose(2, 0, 1)
    scores = queries @ keys.mT * HEAD_WIDTH**-0.5 + 4 * by_distance + pairs.unheard
    weights = xp.exp(scores - scores.max(-1, keepdims=True))
    heard = weights @ joint[2] / weights.sum(-1, keepdims=True)
    return _linear(parameters, f"{name}.heard", heard.transpose(0, 2, 1, 3).reshape(x.shape))


def _think(parameters: Parameters, name: str, x: Array, pairs: _Pairs) -> Array:
    """A feed-forward layer, which also sees a little of the words on either side."""
    xp, (before, after) = x.__array_namespace__(), parameters[f"{name}.neighbours"]
    left = xp.pad(xp.where(pairs.follows, x[:, :-1] * before, 0), [(0, 0), (1, 0), (0, 0)])
    right = xp.pad(xp.where(pairs.follows, x[:, 1:] * after, 0), [(0, 0), (0, 1), (0, 0)])
    hidden = _relu(_linear(parameters, f"{name}.hidden", x + left + right))
    return _linear(parameters, f"{name}.output", hidden)


def _arcs(parameters: Parameters, name: str, x: Array, batch: Batch, pairs: _Pairs) -> Array:
    xp, codes, levels = x.__array_namespace__(), batch.codes.shape[-1], batch.taught.shape[-2]
    dependent, head = xp.split(_linear(parameters, f"{name}.pair", x), 2, -1)
    ends = np.cumsum([BUCKETS, BUCKETS, codes, levels]).tolist()
    to_head, to_dependent, agreement, trust = xp.split(
        _linear(parameters, f"{name}.cues", x), ends[:-1], -1
    )
    scores = dependent @ head.mT * head.shape[-1] ** -0.5
    scores += (to_head.transpose(1, 0, 2) @ pairs.distance.mT).transpose(1, 0, 2)
    scores += (to_dependent.transpose(1, 0, 2) @ pairs.distance.transpose(1, 2, 0)).transpose(
        1, 2, 0
    )
    scores += (pairs.agree @ agreement[..., None])[..., 0]
    labels, groups = parameters["label"].shape[1], batch.group.shape[-1]
    taught = (4 * trust[..., None, :] @ batch.taught[..., labels : labels + 2 * groups])[..., 0, :]
    scores += xp.where(pairs.reach < 0, taught[..., :groups] @ batch.group.mT, 0)
    scores += xp.where(pairs.reach > 0, taught[..., groups:] @ batch.group.mT, 0)
    return log_softmax(scores + pairs.barred)


def score(parameters: Parameters, batch: Batch) -> Scores:
    xp, pairs = batch.words.__array_namespace__(), _Pairs(batch)
    language = _linear(parameters, "language", batch.language)
    x = _linear(parameters, "words", batch.words)
    x += _linear(parameters, "taught", batch.taught.reshape(*x.shape[:2], -1))
    x = x + _linear(parameters, "typology", xp.tanh(language))[:, None]
    layers = sum(name.endswith(".attention") for name in parameters)
    for layer in range(layers):
        if layer == layers - 2:
            y = _normalised(x)
            early_arcs = _arcs(parameters, "early", y, batch, pairs)
            tree = xp.where(pairs.reach != 0, xp.exp(early_arcs), 0)
            before = xp.where(pairs.reach > 0, tree, 0)
            upward = _relu(_linear(parameters, "upward", y))
            heard = [tree @ y, before.mT @ upward, (tree - before).mT @ upward]
            x += _linear(parameters, "tree", xp.concatenate(heard, -1))
        x += _attend(parameters, str(layer), _normalised(x), pairs)
        x += _think(parameters, str(layer), _normalised(x), pairs)
    x = _normalised(x)
    as_dependent, as_head = xp.split(_linear(parameters, "ends", x), 2, -1)
    trust, labels = _linear(parameters, "trust", x), parameters["label"].shape[1]
    taught = (4 * trust[..., None, :] @ xp.sqrt(batch.taught[..., :labels]))[..., 0, :]
    return Scores(
        _arcs(parameters, "late", x, batch, pairs), early_arcs, as_dependent, as_head, taught
    )


def label_scores(
    parameters: Parameters, as_dependent: Array, as_head: Array, taught: Array, reach: Array
) -> Array:
    """The log probability of each label, for arcs whose head is `reach` words further on."""
    hidden = _relu(as_dependent + as_head + parameters["label.distance"][bucket(reach)])
    return log_softmax(_linear(parameters, "label", hidden) + taught)


def initial_parameters(
    batch: Batch, labels: int, width: int, layers: int, seed: int
) -> dict[str, np.ndarray]:
    """Draw the weights from which a fit starts, for inputs shaped like `batch`."""
    rng, (levels, outcomes) = np.random.default_rng(seed), batch.taught.shape[2:]
    heads, cues = width // HEAD_WIDTH, 2 * BUCKETS + batch.codes.shape[-1] + levels
    # Each linear map has its inputs, its outputs, and the scale of its first weights.
    maps = {
        "language": (batch.language.shape[-1], 24, 0.5),
        "typology": (24, width, 0.1),
        "words": (batch.words.shape[-1], width, 3.0),
        "taught": (levels * outcomes, width, 1.0),
        "upward": (width, width // 2, 1.0),
        "tree": (2 * width, width, 0.2),
        "ends": (width, 2 * 96, 0.7),
        "trust": (width, levels, 0.05),
        "label": (96, labels, 0.3),
    }
    others = {"label.distance": np.zeros((BUCKETS, 96))}
    for name in "early", "late":
        maps |= {f"{name}.pair": (width, 2 * 64, 0.7), f"{name}.cues": (width, cues, 0.05)}
    # At first, half of the attention heads look left and half right, each to another depth.
    offset = np.arange(BUCKETS)[:, None] - BUCKETS // 2
    is_behind = offset * (-1) ** np.arange(heads) <= 0
    distance = -(abs(offset) * 0.6 ** (np.arange(heads) // 2) + 3 * is_behind) / 4
    for layer in range(layers):
        maps |= {
            f"{layer}.attention": (width, 3 * width, 0.7),
            f"{layer}.heard": (width, width, 0.3),
            f"{layer}.hidden": (width, 2 * width, 1.0),
            f"{layer}.output": (2 * width, width, 0.3),
        }
        others |= {
            f"{layer}.distance": distance,
            f"{layer}.neighbours": rng.normal(0, 0.3, (2, width)),
        }
    for name, (inputs, outputs, scale) in maps.items():
        others[name] = rng.normal(0, scale / np.sqrt(inputs), (inputs, outputs))
        others[f"{name}.bias"] = np.zeros(outputs)
    return {name: array.astype(np.float32) for name, array in others.items()}
