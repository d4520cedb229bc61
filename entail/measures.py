"""Degrees of entailment between non-negative vectors.

Equation numbers are those of Kartsaklis and Sadrzadeh, "Distributional Inclusion Hypothesis for
Tensor-based Composition" (2016). `MEASURES[name](u, v)` scores "u entails v" from 0 to 1, and
higher means more. A vector's *features* are its non-zero dimensions. A zero vector is evidence of
nothing, so a pair that contains one scores 0 under every measure.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax.scipy.special import entr
from jax.typing import ArrayLike
from jaxtyping import Array, Bool, Float, Int

from induce.runtime.programs import stored_jit

SKEW = 0.99
SMOOTHING = 0.01
"""The share of the uniform distribution that KL mixes into both of its arguments."""

Vectors: TypeAlias = Float[Array, "*batch dim"]
Scores: TypeAlias = Float[Array, "*batch"]


class Ranked(NamedTuple):
    """Vectors with their dimensions ranked: largest value first, ties by index."""

    values: Vectors
    order: Int[Array, "*batch dim"]
    """The dimension at each rank."""
    rank: Int[Array, "*batch dim"]
    """The 1-based rank of each dimension."""


def ranked(values: Vectors, order: Int[Array, "*batch dim"] | None = None) -> Ranked:
    size = values.shape[-1]
    index = jnp.arange(size, dtype=jnp.int32)
    if order is None:
        with jax.enable_x64(True):
            order = jax.lax.sort(_sort_keys(values), is_stable=False).astype(jnp.int32)
    invert = jax.vmap(lambda row: jnp.zeros_like(row).at[row].set(index + 1, unique_indices=True))
    return Ranked(values, order, invert(order.reshape(-1, size)).reshape(order.shape))


def inclusion(u: Ranked, v: Ranked) -> Scores:
    """Equation 1: whether every feature of u is a feature of v."""
    return jnp.all((u.values == 0) | (v.values > 0), axis=-1).astype(jnp.float32)


def representativeness(u: Ranked, v: Ranked) -> Scores:
    """1 / (1 + KL(u || v)), on distributions smoothed towards the uniform one."""
    floor = SMOOTHING / u.values.shape[-1]
    p, q = ((1 - SMOOTHING) * _distribution(side.values) + floor for side in (u, v))
    return 1 / (1 + _divergence(p, q))


def alpha_skew(u: Ranked, v: Ranked) -> Scores:
    """1 / (1 + KL(u || 0.99 v + 0.01 u)) (Lee 1999)."""
    p, q = _distribution(u.values), _distribution(v.values)
    return 1 / (1 + _divergence(p, SKEW * q + (1 - SKEW) * p))


def weeds_precision(u: Ranked, v: Ranked) -> Scores:
    """The share of u's weight that lies on features of v (Weeds et al. 2004)."""
    return _ratio(jnp.where(v.values > 0, u.values, 0).sum(-1), u.values.sum(-1))


def clarke_degree(u: Ranked, v: Ranked) -> Scores:
    """The share of u's weight that v's weight covers (Clarke 2009)."""
    return _ratio(jnp.minimum(u.values, v.values).sum(-1), u.values.sum(-1))


def lin(u: Ranked, v: Ranked) -> Scores:
    """The share of both vectors' weight that lies on shared features (Lin 1998)."""
    both = u.values + v.values
    return _ratio(jnp.where((u.values > 0) & (v.values > 0), both, 0).sum(-1), both.sum(-1))


def apinc(u: Ranked, v: Ranked) -> Scores:
    """Equation 2: average precision of u's ranked features, by their relevance to v."""
    u_features, v_features = ((side.values > 0).sum(-1, keepdims=True) for side in (u, v))
    rank_in_v = _reorder(v.rank, u.order)
    shared = (rank_in_v <= v_features) & (_ranks(rank_in_v) <= u_features)
    relevance = jnp.where(shared, 1 - rank_in_v / (v_features + 1), 0)
    return _ratio((_precision(shared) * relevance).sum(-1), u_features[..., 0])


def balapinc(u: Ranked, v: Ranked) -> Scores:
    """APinc balanced by Lin's similarity (Kotlerman et al. 2010)."""
    return jnp.sqrt(lin(u, v) * apinc(u, v))


def sapinc(u: Ranked, v: Ranked) -> Scores:
    """Equations 3 and 4: a dimension counts as included where u's value is at most v's."""
    included = _reorder(u.values <= v.values, u.order)
    return jnp.where(included, _precision(included), 0).mean(-1)


def sbalapinc(u: Ranked, v: Ranked) -> Scores:
    """Equation 5: SAPinc balanced by representativeness."""
    return jnp.sqrt(representativeness(u, v) * sapinc(u, v))


def invcl(u: Ranked, v: Ranked) -> Scores:
    """How far v covers u while u does not cover v (Lenci and Benotto 2012)."""
    uncovered = _ratio(jnp.maximum(v.values - u.values, 0).sum(-1), v.values.sum(-1))
    return jnp.sqrt(clarke_degree(u, v) * uncovered)


def cosine(u: Ranked, v: Ranked) -> Scores:
    """The cosine of u and v. It is symmetric, so its AUC on pairs and their reverses is 0.5."""
    p, q = _distribution(u.values), _distribution(v.values)
    return _ratio((p * q).sum(-1), jnp.sqrt((p * p).sum(-1) * (q * q).sum(-1)))


def slqs(u: Ranked, v: Ranked) -> Scores:
    """H(v) / (H(u) + H(v)): a general word's contexts are the more varied.

    It ranks pairs as SLQS's 1 - H(u) / H(v) does (Santus et al. 2014), with the entropy of the
    vector itself in place of the median over its contexts.
    """
    narrow, broad = (entr(_distribution(side.values)).sum(-1) for side in (u, v))
    return jnp.where(narrow + broad > 0, _ratio(broad, narrow + broad), 0.5)


_FORMULAS: dict[str, Callable[[Ranked, Ranked], Scores]] = {
    "inclusion": inclusion,
    "kl": representativeness,
    "alpha-skew": alpha_skew,
    "weeds-prec": weeds_precision,
    "clarke-de": clarke_degree,
    "apinc": apinc,
    "balapinc": balapinc,
    "sapinc": sapinc,
    "sbalapinc": sbalapinc,
    "invcl": invcl,
    "cosine": cosine,
    "slqs": slqs,
}


def _score(formula: Callable[[Ranked, Ranked], Scores], u: Ranked, v: Ranked) -> Scores:
    return jnp.where((u.values > 0).any(-1) & (v.values > 0).any(-1), formula(u, v), 0)


def _on_arrays(formula: Callable[[Ranked, Ranked], Scores], u: ArrayLike, v: ArrayLike) -> Scores:
    u, v = jnp.broadcast_arrays(jnp.asarray(u, jnp.float32), jnp.asarray(v, jnp.float32))
    return _score(formula, ranked(u), ranked(v))


MEASURES: dict[str, Callable[[ArrayLike, ArrayLike], Scores]] = {
    name: jax.jit(partial(_on_arrays, formula)) for name, formula in _FORMULAS.items()
}
"""Each scores "u entails v" on the last axis of two arrays."""
_BUILT_IN = {measure: column for column, measure in enumerate(MEASURES.values())}


def both_ways(
    u: Float[np.ndarray, "pair dim"], v: Float[np.ndarray, "pair dim"]
) -> Float[np.ndarray, "pair 2 measure"]:
    """Compute every measure of "u entails v" and of "v entails u", sorting each vector once."""
    orders = []
    for side in (u, v):
        keys = _sort_keys(side)
        keys.sort()  # NumPy's sort is vectorised, and XLA's would take most of the time
        orders.append(keys.astype(np.int32))
    built_in = np.asarray(_both_ways(u, v, *orders))
    columns = (
        built_in[..., _BUILT_IN[measure]]
        if measure in _BUILT_IN
        else np.stack([measure(u, v), measure(v, u)], -1)
        for measure in MEASURES.values()
    )
    return np.stack(list(columns), -1)


@stored_jit
def _both_ways(u: Vectors, v: Vectors, u_order: Array, v_order: Array) -> Array:
    left, right = ranked(u, u_order), ranked(v, v_order)
    return jnp.stack(
        [
            jnp.stack([_score(formula, *direction) for formula in _FORMULAS.values()], axis=-1)
            for direction in ((left, right), (right, left))
        ],
        axis=-2,
    )


def _sort_keys(values: Any) -> Any:
    """Pack value and index in one integer, which sorts five times faster than argsort.

    Non-negative floats sort as their bits do. It takes NumPy and JAX arrays alike.
    """
    keys = (~abs(values).view(np.int32)).astype(np.int64)
    keys <<= 32
    keys |= np.arange(values.shape[-1])
    return keys


def _ratio(above: Array, below: Array) -> Array:
    return above / jnp.where(below > 0, below, 1)


def _distribution(values: Vectors) -> Vectors:
    return _ratio(values, values.sum(-1, keepdims=True))


def _divergence(p: Vectors, q: Vectors) -> Scores:
    # q is at least a fixed share of p, so it is zero beside a positive p only by underflow.
    terms = p * jnp.log(jnp.where((p > 0) & (q > 0), _ratio(p, q), 1))
    return jnp.maximum(terms.sum(-1), 0)


def _ranks(like: Array) -> Int[Array, " dim"]:
    return jnp.arange(1, like.shape[-1] + 1)


def _reorder(values: Array, order: Int[Array, "*batch dim"]) -> Array:
    """Do `take_along_axis` as one flat gather, which is ten times faster on a CPU."""
    starts = jnp.arange(0, order.size, order.shape[-1]).reshape(*order.shape[:-1], 1)
    flat = values.ravel().at[order + starts]
    return flat.get(mode="promise_in_bounds", wrap_negative_indices=False)


def _precision(hits: Bool[Array, "*batch dim"]) -> Vectors:
    """P(r), the share of hits among the first r ranks, for every r."""
    # A running count by popcount within words of 16 bits is ten times faster than cumsum.
    *batch, size = hits.shape
    bit = jnp.arange(16, dtype=jnp.int32)
    padded = jnp.pad(hits, [(0, 0)] * len(batch) + [(0, -size % 16)])
    words = (padded.reshape(*batch, -1, 16).astype(jnp.int32) << bit).sum(-1)
    in_word = jax.lax.population_count(words)
    before = jnp.cumsum(in_word, axis=-1) - in_word
    within = jax.lax.population_count(words[..., None] & ((2 << bit) - 1))
    return (before[..., None] + within).reshape(*batch, -1)[..., :size] / _ranks(hits)
