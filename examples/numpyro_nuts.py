"""Sample the posterior with NumPyro's NUTS. The chains are short, to keep the example quick."""

import jax
from numpyro.infer import MCMC, NUTS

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
# models.gibbs.BlockedGibbs() can take the place of NUTS here.
mcmc = MCMC(NUTS(hdp.model, max_tree_depth=4), num_warmup=50, num_samples=50, progress_bar=False)
mcmc.run(jax.random.key(0), problem.structure, problem.batch)

print(f"Divergent transitions: {mcmc.get_extra_fields()['diverging'].sum()}")
for entry in problem.from_draws(mcmc.get_samples()).summary().entries[:5]:
    print(f"{entry.word:10}{entry.category!s:10}{entry.count:.1f}")
