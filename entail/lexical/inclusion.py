"""The few measures that the word model weighs, in NumPy, so that a verdict does not wait for JAX.

Each gives what its namesake in `entail.measures` gives.
"""

import numpy as np
from jaxtyping import Float

Vectors = Float[np.ndarray, "side pair dim"]
Scores = Float[np.ndarray, "side pair"]


def inclusion_scores(both: Vectors) -> dict[str, Scores]:
    """Score "u entails v" for the vectors on each side as u, and those on the other as v."""
    u, v, size = both, both[::-1], both.shape[-1]
    totals, features = u.sum(-1), (u > 0).sum(-1, keepdims=True)
    shares, ranks = _ratio(u, totals[..., None]), np.arange(1, size + 1, dtype=np.int32)
    # Non-negative floats sort as their bits do. The largest come first, and ties go by index.
    keys = (~np.abs(u).view(np.int32)).astype(np.int64) << 32 | np.arange(size)
    order, rank = np.sort(keys).astype(np.int32), np.empty(u.shape, np.int32)
    np.put_along_axis(rank, order, ranks, -1)

    def precision(hits: np.ndarray) -> np.ndarray:
        return hits * hits.cumsum(-1, np.int32) / ranks.astype(np.float32)

    rank_in_v = np.take_along_axis(rank[::-1], order[..., : max(features.max(), 1)], -1)
    shared = (rank_in_v <= features[::-1]) & (ranks[: rank_in_v.shape[-1]] <= features)
    hits = shared * shared.cumsum(-1) / ranks[: rank_in_v.shape[-1]]
    lengths = np.sqrt(np.vecdot(shares, shares))
    entropy = -np.vecdot(shares, np.log(shares + (shares == 0)))
    entropies = entropy + entropy[::-1]
    scores = {
        "weeds-prec": _ratio((u * (v > 0)).sum(-1), totals),
        "clarke-de": _ratio(np.minimum(u, v).sum(-1), totals),
        "apinc": _ratio(np.vecdot(hits, 1 - rank_in_v / (features[::-1] + 1)), features[..., 0]),
        "sapinc": precision(np.take_along_axis(u <= v, order, -1)).mean(-1),
        "cosine": _ratio(np.vecdot(shares, shares[::-1]), lengths * lengths[::-1]),
        "slqs": np.where(entropies > 0, _ratio(entropy[::-1], entropies), 0.5),
    }
    return {name: score * (totals > 0).all(0) for name, score in scores.items()}


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return above / np.where(below > 0, below, 1)
