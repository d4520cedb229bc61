"""The same expected counts from torch-struct's CKY, which takes a dense tensor of rules."""

import numpy as np
import torch
from torch_struct import CKY, LogSemiring

from models.batch import Tokens
from models.rules import Rules
from models.weights import Weights

IMPOSSIBLE = -1e4
"""The stand-in for -inf, at which the gradient of `logsumexp` is NaN."""


def torch_counts(rules: Rules, weights: Weights, sentences: list[Tokens]) -> tuple[float, Weights]:
    """The log-likelihood and counts of sentences of two words or more, without punctuation."""
    logs = Weights(*(torch.tensor(np.maximum(w, IMPOSSIBLE), requires_grad=True) for w in weights))
    # It keeps phrases and words apart, so each kind gets only the symbols that it can have.
    phrases = np.unique(rules.parent)
    words = np.flatnonzero(np.isfinite(weights.leaves).any(0))
    head, dependent, symbols = rules.head, rules.dependent, len(weights.root)
    cells = rules.parent, *np.where(rules.head_side, [dependent, head], [head, dependent])
    dense = torch.full((2, symbols, symbols, symbols), IMPOSSIBLE)
    dense[tuple(torch.tensor(index) for index in (rules.head_side, *cells))] = logs.rules[:, 0]
    children = np.concatenate([phrases, words])
    dense = dense.logsumexp(0)[phrases][:, children][:, :, children]

    # One sentence at a time: each takes hundreds of megabytes, and none needs padding.
    total, shared = 0.0, dense.detach().requires_grad_()
    for sentence in sentences:
        scores = logs.leaves[sentence.words][None, :, words], shared[None], logs.root[None, phrases]
        log_weight = CKY(LogSemiring).sum(scores)
        if log_weight > IMPOSSIBLE / 2:
            log_weight.backward()
            total += log_weight.item()
    dense.backward(shared.grad)
    return total, Weights(*(field.grad.numpy() for field in logs))
