"""Cluster word types by their neighbours and their spelling.

A mixture of multinomials with one class per word type, after Christodoulopoulos, Goldwater and
Steedman (2011), fitted by annealed EM from a k-means start. A neighbour counts as itself if it is
a common word, and otherwise as its class.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import scipy
from jaxtyping import Float, Int

SPELLING_WEIGHT = 0.5
"""The weight of a spelling feature, under 1 because a word's suffixes are not independent."""
_SMOOTHING = 0.1
_DIMENSIONS = 30
_TEMPERATURES = (*np.linspace(3, 1, 22), *[1.0] * 8)


class Evidence(NamedTuple):
    """The counts that words are clustered by, as sparse tables with one row per word."""

    landmarks: tuple[scipy.sparse.csr_array, scipy.sparse.csr_array]
    """How often each common word stands to its left, and to its right."""
    others: tuple[scipy.sparse.csr_array, scipy.sparse.csr_array]
    """How often each remaining word does, with one column per row of these tables."""
    spelling: scipy.sparse.csr_array
    counts: Int[np.ndarray, " word"]


class Clusters(NamedTuple):
    classes: Int[np.ndarray, " word"]
    neighbours: Float[np.ndarray, "side landmark_or_class class"]
    """log p(neighbour given class), on the left and on the right."""
    spelling: Float[np.ndarray, "feature class"]
    """log p(feature given class), times `SPELLING_WEIGHT`."""


def cluster(evidence: Evidence, count: int, seed: int) -> Clusters:
    """Cluster the words into `count` classes, most tokens first. Some classes may be empty."""
    rng = np.random.default_rng(seed)
    mass = np.sqrt(evidence.counts)
    shares = _k_means(_embed(evidence, rng), mass, count, rng)
    for temperature in _TEMPERATURES:
        spelling = SPELLING_WEIGHT * _log_probabilities(evidence.spelling.T @ shares)
        scores, neighbours = evidence.spelling @ spelling, []
        for landmarks, others in zip(evidence.landmarks, evidence.others, strict=True):
            by_class = others @ shares
            logs = _log_probabilities(np.vstack([landmarks.T @ shares, by_class.T @ shares]))
            scores += landmarks @ logs[:-count] + by_class @ logs[-count:]
            neighbours.append(logs)
        shares = scipy.special.softmax(scores / temperature, axis=1)

    classes = shares.argmax(1)
    order = np.argsort(-np.bincount(classes, evidence.counts, count), kind="stable")
    first_class = len(neighbours[0]) - count
    rows = np.append(np.arange(first_class), first_class + order)
    return Clusters(
        np.argsort(order)[classes], np.stack(neighbours)[:, rows][:, :, order], spelling[:, order]
    )


def _log_probabilities(counts: np.ndarray) -> np.ndarray:
    smoothed = counts + _SMOOTHING
    return np.log(smoothed / smoothed.sum(0))


def _embed(evidence: Evidence, rng: np.random.Generator) -> Float[np.ndarray, "word dimension"]:
    """Embed the words as unit vectors by a randomised SVD, in which common words count for more."""
    table = scipy.sparse.hstack([*evidence.landmarks, SPELLING_WEIGHT * evidence.spelling], "csr")
    table = scipy.sparse.diags_array(np.log1p(evidence.counts) / table.sum(1)) @ table
    table = table.sqrt()
    basis = rng.standard_normal((table.shape[1], _DIMENSIONS))
    for _ in range(8):
        basis, _ = np.linalg.qr(table.T @ (table @ basis))
    return _unit(table @ basis)


def _k_means(
    points: np.ndarray, mass: np.ndarray, count: int, rng: np.random.Generator
) -> Float[np.ndarray, "word class"]:
    centres = points[:1]
    while len(centres) < count:
        odds = mass * (1 - (points @ centres.T).max(1)) ** 2 + 1e-12
        centres = np.vstack([centres, points[rng.choice(len(points), p=odds / odds.sum())]])
    for _ in range(10):
        members = np.eye(count)[(points @ centres.T).argmax(1)]
        centres = _unit((members.T * mass) @ points)
    return members


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-12)
