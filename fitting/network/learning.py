"""The network's loss, and the rule by which its weights follow the gradient."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import optax

from fitting.network.episodes import SHARES, Rows
from induce.maths import network

EARLY_WEIGHT = 0.3
"""The weight of the tree that the network guesses halfway up."""


def batch_of(rows: Rows) -> network.Batch:
    shares = {name: rows[name].astype(jnp.float32) / 255 for name in SHARES}
    return network.Batch(*((rows | shares)[name] for name in network.Batch._fields))


def predictions(
    parameters: network.Parameters, rows: Rows
) -> tuple[jax.Array, jax.Array, jax.Array]:
    """The log probabilities of the heads, of the early heads, and of the true arcs' labels."""
    scores = network.score(parameters, batch_of(rows))
    as_head = true_heads(rows) @ scores.as_head
    ends = scores.as_dependent, as_head, scores.labels
    return scores.arcs, scores.early_arcs, network.label_scores(parameters, *ends, rows["reach"])


def true_heads(rows: Rows) -> jax.Array:
    size = rows["reach"].shape[1]
    return jax.nn.one_hot(jnp.arange(size) + rows["reach"], size)


def loss(parameters: network.Parameters, rows: Rows) -> jax.Array:
    arcs, early_arcs, labels = predictions(parameters, rows)
    of_heads = ((arcs + EARLY_WEIGHT * early_arcs) * true_heads(rows)).sum(-1)
    of_labels = (labels * jax.nn.one_hot(rows["label"], labels.shape[-1])).sum(-1)
    return -((of_heads + of_labels) * rows["weight"]).sum() / jnp.maximum(rows["weight"].sum(), 1)


def optimiser(steps: int, rate: float, decay: float) -> optax.GradientTransformation:
    """Muon for the matrices, and Adam for the rest."""

    def matrices(parameters: network.Parameters) -> dict[str, Any]:
        whole = optax.contrib.MuonDimensionNumbers()
        return jax.tree.map(
            lambda p: whole if p.ndim == 2 and min(p.shape) > 20 else None, parameters
        )

    schedule: Callable = optax.warmup_cosine_decay_schedule(0, rate, steps // 30, steps, rate / 50)
    muon = optax.contrib.muon(
        schedule, weight_decay=decay, muon_weight_dimension_numbers=matrices, consistent_rms=0.2
    )
    return optax.chain(optax.clip_by_global_norm(1.0), muon)
