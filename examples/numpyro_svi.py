"""Fit the model with NumPyro's own SVI and Trace_ELBO."""

from functools import partial

import jax
from numpyro.infer import SVI, Trace_ELBO
from numpyro.optim import Adam

from induce import Sentence
from induce.problem import Problem
from models import hdp

CORPUS = [
    "I/PRON ate/VERB cookies/NOUN",
    "she/PRON drank/VERB juice/NOUN",
    "she/PRON ate/VERB quickly/ADV",
    "I/PRON ate/VERB chocolate/NOUN cake/NOUN",
]

problem = Problem(map(Sentence.from_text, CORPUS))
# Without `expected` the guide draws from its Dirichlets: the usual, noisier estimate.
guide = partial(hdp.guide, start=problem.guide_start(), expected=True)
svi = SVI(hdp.model, guide, Adam(0.1), Trace_ELBO())
result = svi.run(jax.random.key(0), 100, problem.structure, problem.batch, progress_bar=False)

print(f"ELBO: {-result.losses[0]:.1f} at first, {-result.losses[-1]:.1f} at last")
for entry in problem.from_guide(result.params).summary().entries[:5]:
    print(f"{entry.word:10}{entry.category!s:10}{entry.count:.1f}")
