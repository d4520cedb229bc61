"""What does the prior expect? Draw grammars with NumPyro's Predictive, and sentences from each."""

import jax
from numpyro.infer import Predictive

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
draws = Predictive(hdp.model, num_samples=3)(jax.random.key(0), problem.structure, problem.batch)

for number in range(3):
    grammar = problem.from_draws({site: draws[site][number : number + 1] for site in draws})
    print(f"Grammar {number + 1}")
    for derivation in grammar.sample(3):
        print("  ", *(leaf.word for leaf in derivation.leaves()))
