"""Turn what the steps and the prover found into the probability of each verdict.

It is a multinomial logistic model, fitted to several suites together. Finding no proof makes
`neutral` sure only where such pairs have turned out to be neutral.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float
from scipy.special import softmax

from entail.logic.comparing import CORPUS_ODDS, Compared
from entail.logic.proofs import proofs_of
from entail.logic.weighing import change_logits, outcome_probabilities, verdict_probabilities
from entail.pairs.labels import CONTRADICTS, ENTAILS
from entail.proving.prover import Proof

CLAIMS = (ENTAILS, CONTRADICTS)
"""The verdicts that need a reason, each with its weights. `neutral` has the logit 0."""
_LEAST_SUPPORT = 0.3
"""Without a proof, the least probability that the steps must give a claim for it to be made."""
_HEDGES = (
    "hedge",
    "opener",
    "embedding: unknown",
    "modal: stronger or other",
    "frequency: stronger",
)
_DOUBTS = (
    "unknown word kept",
    "dropped: rare modifier",
    "dropped: like a hedge",
    "dropped: of a phrasal verb",
    "dropped: under an unknown word",
    "dropped: before the subject",
)


class Findings(NamedTuple):
    """What is known of a pair before it is calibrated."""

    compared: Compared
    logits: list[Float[np.ndarray, "change outcome"]]
    """Of each change, in each of the directions of `compared`."""
    by_steps: Float[np.ndarray, " verdict"]
    proofs: tuple[Proof, Proof]
    """Of each of `CLAIMS`."""

    @property
    def is_lexical(self) -> bool:
        """Whether each text is one word."""
        sides = self.compared.route.start, self.compared.route.end
        return all(len(side.readings[0].sentence) == len(side.readings) == 1 for side in sides)


def findings_of(
    compared: Compared, weights: dict[str, float], proofs: tuple[Proof, Proof] | None = None
) -> Findings:
    """Weigh the steps, and search for the proofs unless they are given."""
    logits = [change_logits(changes, weights) for changes in compared.directions]
    route = compared.route
    if not route.knowledge.wordnet and len(route.start.words) == len(route.end.words) == 1:
        # The word model is calibrated for just this question.
        for changes, rows in zip(compared.directions, logits, strict=True):
            for change, row in zip(changes, rows, strict=True):
                if change.words and not change.features.get("replaced by a top word"):
                    row[0] = change.features[CORPUS_ODDS]
    direction = np.repeat(range(len(logits)), list(map(len, logits)))
    by_steps = verdict_probabilities(
        np.concatenate(logits), lambda values: np.bincount(direction, values)[None]
    )[0]
    return Findings(compared, logits, by_steps, proofs or proofs_of(compared, weights))


def pair_features(findings: Findings) -> dict[str, float]:
    """Describe a pair. Each feature has a weight for each of `CLAIMS`."""
    compared, (entails, contradicts, _) = findings.compared, findings.by_steps
    shares = list(map(outcome_probabilities, findings.logits))
    backward = shares[1][:, 0].prod()
    is_several = len(compared.premises) > 1
    proved = [(c, p) for c, p in zip(CLAIMS, findings.proofs, strict=True) if p.status == "proved"]
    features: dict[str, float] = {}
    for claim, proof in proved:
        assumed = [statement for statement in proof.used if statement.is_assumption]
        kinds = {statement.kind for statement in assumed} | {kind for _, kind in proof.doubts}
        features |= {f"proved {claim}": 1, **{f"proved {claim}, {kind}": 1 for kind in kinds}}
        features[f"proved {claim}, facts"] = sum(math.log(s.probability) for s in assumed)
        if sum(statement.kind == "premise" for statement in proof.used) == 1:
            features[f"proved {claim}, steps"] = findings.by_steps[CLAIMS.index(claim)] - 1
    if proved:
        return features
    given = {word.lemma for meaning in compared.premises for word in meaning.words}
    claimed = [word.lemma in given for meaning in compared.conclusion for word in meaning.words]
    unsafe = int((shares[0][:, 0] < 0.5).sum())
    statuses = [proof.status for proof in findings.proofs]
    return {
        "no proof": 1,
        "steps: entails": _logit(entails),
        "steps: entails, if likely": max(_logit(entails), 0),
        "steps: contradicts": _logit(contradicts),
        "steps: contradicts, if likely": max(_logit(contradicts), 0),
        "steps: the second entails the first": backward * (1 - entails),
        "unsafe steps": math.log1p(unsafe),
        "new words": 1 - sum(claimed) / len(claimed),
        "no new word": all(claimed),
        "length": math.log(len(given) / 5),
        "doubt of the parse": _parse_doubt(compared),
        "several premises": is_several,
        "several premises, entails": is_several * _logit(entails),
        "a counterexample": statuses[0] == "open",
        "a search gave up": "timeout" in statuses or "inconsistent" in statuses,
    }


def calibrated(findings: Findings, weights: dict[str, float]) -> Float[np.ndarray, " verdict"]:
    """Give p(verdict), in the order of `VERDICTS`. No claim is the likeliest without a reason."""
    if findings.is_lexical:
        return findings.by_steps
    features = pair_features(findings)
    logits = [
        sum(weights[f"{c}, {name}"] * value for name, value in features.items()) for c in CLAIMS
    ]
    probabilities = softmax([*logits, 0])
    lost = probabilities[0] * (1 - trust_in_proof(findings))
    return _with_reasons(probabilities + np.array([-lost, 0, lost]), findings)


def trust_in_proof(findings: Findings) -> float:
    """The prover takes any modifier for harmless. Give the chance that the doubtful ones are."""
    if findings.proofs[0].status != "proved":
        return 1
    changes, keeps = (
        findings.compared.directions[0],
        outcome_probabilities(findings.logits[0])[:, 0],
    )
    # Another premise may lift a hedge, as "it rains" does for "if it rains".
    doubts = _DOUBTS if len(findings.compared.premises) > 1 else (*_DOUBTS, *_HEDGES)
    are_doubtful = [any(map(change.features.get, doubts)) for change in changes]
    return float(keeps[are_doubtful].prod())


def _with_reasons(probabilities: np.ndarray, findings: Findings) -> Float[np.ndarray, " verdict"]:
    """Level each claim that nothing supports with `neutral`, if it is the likelier."""
    supported: Sequence[bool] = [
        proof.status == "proved" or share >= _LEAST_SUPPORT
        for proof, share in zip(findings.proofs, findings.by_steps, strict=False)
    ]
    level = [i for i in range(2) if not supported[i] and probabilities[i] >= probabilities[2]]
    probabilities = probabilities.copy()
    probabilities[[*level, 2]] = probabilities[[*level, 2]].mean()
    probabilities[level] -= 0.005
    probabilities[2] += 0.005 * len(level)
    return probabilities


def _logit(probability: float) -> float:
    return math.log((probability + 0.01) / (1.01 - probability))


def _parse_doubt(compared: Compared) -> float:
    parses = [r.parse for side in (compared.route.start, compared.route.end) for r in side.readings]
    confidences = [c for parse in parses if parse for c in parse.relation_confidence]
    return 10 * (1 - float(np.mean(confidences or [1])))
