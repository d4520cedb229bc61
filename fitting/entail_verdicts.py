"""Fit entail/weights/steps.json and verdicts.json to several suites together.

It learns the English tagger and parser afresh. Run it after a change to the parser, the language
file, the prover or words.json. benchmarks/entail_judge.py scores it.

    python fitting/entail_verdicts.py SHARED
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import entail_steps
import jax
import numpy as np
import numpyro
import numpyro.distributions as dist
from entail_posterior import laplace, marginals, write_weights
from entail_suites import Suite, allowed_verdicts, fitting_suites
from jaxtyping import Array, Bool, Float

import induce
from entail import default_space
from entail.logic.calibration import CLAIMS, Findings, findings_of, pair_features, trust_in_proof
from entail.logic.comparing import Compared
from entail.logic.judge import Comparer
from entail.text.english_grammar import cached_files

Marginals = dict[str, list[float]]
FIRM, LOOSE = 0.2, 1.0
_DOUBTS = {
    **dict.fromkeys(("inclusion", "exclusion", "names", "kind of name", "same thing"), 0),
    **dict.fromkeys(("pronoun", "ellipsis", "equative", "generic", "unread"), -0.5),
    **dict.fromkeys(("exact", "each", "new definite"), -1),
    **dict.fromkeys(("tense", "aspect", "at least", "same group"), -4),
}


def _priors() -> dict[str, tuple[tuple[float, float], ...]]:
    """For each feature, the mean and scale of its weight for `entails`, then for `contradicts`."""
    free, none = (0.0, LOOSE), (0.0, FIRM)
    priors: dict[str, tuple[tuple[float, float], ...]] = {
        "no proof": ((-0.5, LOOSE), (-0.5, LOOSE)),
        "steps: entails": ((0.7, LOOSE), none),
        "steps: contradicts": (none, (0.7, LOOSE)),
        "steps: entails, if likely": (free, none),
        "steps: contradicts, if likely": (none, free),
        "steps: the second entails the first": (free, free),
    }
    others = ["unsafe steps", "new words", "no new word", "length", "doubt of the parse"]
    others += ["several premises", "several premises, entails", "a counterexample"]
    priors |= dict.fromkeys((*others, "a search gave up"), (free, free))
    for claim, order in zip(CLAIMS, (1, -1), strict=True):
        priors[f"proved {claim}"] = ((3.5, LOOSE), (-1, LOOSE))[::order]
        means = _DOUBTS | {"facts": 2, "steps": 0.5}
        priors |= {
            f"proved {claim}, {kind}": ((means[kind], LOOSE), none)[::order] for kind in means
        }
    return priors


PRIORS = _priors()
NAMES = [f"{claim}, {name}" for name in PRIORS for claim in CLAIMS]


def model(
    features: Float[Array, "pair feature"],
    trust: Float[Array, " pair"],
    allowed: Bool[Array, "pair verdict"],
    counts: Float[Array, " pair"],
) -> None:
    mean, scale = np.array(list(PRIORS.values())).reshape(-1, 2).T
    weights = numpyro.sample("weights", dist.Normal(mean, scale).to_event(1))
    logits = jax.numpy.pad(features @ weights.reshape(-1, 2), ((0, 0), (0, 1)))
    probabilities = jax.nn.softmax(logits)
    probabilities += (probabilities[:, 0] * (1 - trust))[:, None] * np.array([-1, 0, 1])
    likelihoods = (probabilities * allowed).sum(axis=1)
    numpyro.factor("labels", (counts * jax.numpy.log(likelihoods)).sum())


def labels_of(suites: Sequence[Suite]) -> tuple[np.ndarray, np.ndarray]:
    """Give the allowed verdicts of all pairs, and how much each pair counts."""
    rows = [row for suite in suites for row in suite.rows]
    return allowed_verdicts(rows), np.array([s.weight for s in suites for _ in s.rows], float)


def fitted_steps(compared: Sequence[Compared], suites: Sequence[Suite]) -> Marginals:
    """Fit the steps to the pairs that have one premise, since steps alone cannot join two."""
    allowed, counts = labels_of(suites)
    counts *= [len(pair.premises) == 1 for pair in compared]
    posterior = laplace(entail_steps.model, entail_steps.tabulated(compared), allowed, counts)
    return marginals(entail_steps.NAMES, *posterior)


def fitted_verdicts(findings: Sequence[Findings], suites: Sequence[Suite]) -> Marginals:
    columns = {name: column for column, name in enumerate(PRIORS)}
    features = np.zeros((len(findings), len(columns)))
    for row, found in zip(features, findings, strict=True):
        for name, value in pair_features(found).items():
            row[columns[name]] = value
    trust = np.array(list(map(trust_in_proof, findings)), float)
    return marginals(NAMES, *laplace(model, features, trust, *labels_of(suites)))


def means(fitted: Marginals) -> dict[str, float]:
    return {name: mean for name, (mean, _) in fitted.items()}


def main(shared: str) -> None:
    induce.configure()
    for path in cached_files():
        path.unlink(missing_ok=True)  # the cached ones may be an older parser's
    suites = fitting_suites(Path(shared))
    readings = Comparer.of().read([row for suite in suites for row in suite.rows])
    steps, verdicts = {}, {}
    # Pairs of single words share the weights, and are judged with the large space.
    for comparer in (Comparer.of(default_space(), wordnet=wordnet) for wordnet in (True, False)):
        compared, name = comparer.compare(readings), comparer.weight_set
        steps[name] = fitted_steps(compared, suites)
        findings = [findings_of(pair, means(steps[name])) for pair in compared]
        verdicts[name] = fitted_verdicts(findings, suites)
    write_weights("steps", steps)
    write_weights("verdicts", verdicts)


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
