"""Word a verdict: the proof that it rests on, or the steps and the one that decided."""

from collections.abc import Iterator

import numpy as np

from entail.logic.calibration import CLAIMS, Findings
from entail.logic.changes import Change
from entail.logic.route import Route
from entail.logic.verdict import Aligned, Step, Verdict
from entail.logic.weighing import outcome_probabilities
from entail.pairs.labels import CONTRADICTS, ENTAILS, VERDICTS
from entail.proving.prover import Proof

_POLARITIES = {1: "upward", -1: "downward", 0: "none"}
_GAVE_UP = {
    "timeout": "not known: the search for a proof ran out of time",
    "inconsistent": "not known: as it is read, one of the texts cannot be true or cannot be false",
}


def decide(first: str, second: str, findings: Findings, probabilities: np.ndarray) -> Verdict:
    index, compared = int(probabilities.argmax()), findings.compared
    verdict, route = VERDICTS[index], compared.route
    is_proved = verdict in CLAIMS and findings.proofs[index].status == "proved"
    if is_proved and (findings.by_steps[index] < 0.5 or len(compared.premises) > 1):
        reason, steps = _by_proof(findings.proofs[index], verdict, float(probabilities[index]))
    else:
        reason, steps = _by_steps(findings, verdict)
    sides = (*compared.premises, *compared.conclusion)
    words = (w.form for side in sides for w in side.words if route.knowledge.is_unknown(w))
    entails, contradicts, neutral = probabilities.tolist()
    return Verdict(
        first, second, verdict, entails, contradicts, neutral, reason,
        tuple(_alignment(route)), tuple(steps), tuple(dict.fromkeys(words)),
    )  # fmt: skip


def _by_proof(proof: Proof, verdict: str, probability: float) -> tuple[str, list[Step]]:
    """List what a proof uses. Its last step has the probability of the whole."""
    steps = [
        Step(
            s.text,
            round(s.probability, 4),
            0,
            s.evidence or ("assumed" if s.is_assumption else s.kind,),
        )
        for s in proof.used
    ]
    steps += [Step(text, 1, 0, ("assumed",)) for text, _ in proof.doubts]
    chance = round(probability, 4)
    if verdict == ENTAILS:
        steps.append(Step("so the second text cannot be false", chance, 0, ("solver",)))
    else:
        steps.append(Step("so the second text cannot be true", 0, chance, ("solver",)))
    premises = [s.text.partition(": ")[2] for s in proof.used if s.kind == "premise"]
    sources = " and ".join(f"'{premise}'" for premise in premises)
    return f"{'it' if verdict == ENTAILS else 'its denial'} follows from {sources}", steps


def _by_steps(findings: Findings, verdict: str) -> tuple[str, list[Step]]:
    directions = list(map(list, map(_steps, findings.compared.directions, findings.logits)))
    steps = max(directions, key=_opposition) if verdict == CONTRADICTS else directions[0]
    gave_up = [_GAVE_UP[proof.status] for proof in findings.proofs if proof.status in _GAVE_UP]
    if not steps:
        return "the two say the same", steps
    if verdict == CONTRADICTS:
        return max(steps, key=lambda step: step.p_reverses).change, steps
    if verdict == ENTAILS:
        weakest = min(steps, key=lambda step: step.p_keeps)
        return f"every step keeps the truth; the least sure is {weakest.change}", steps
    # A negation is not to blame if something else does not follow.
    reason = min(steps, key=lambda step: step.p_keeps + step.p_reverses).change
    preface = gave_up[:1] or ["no proof was found"] * (len(findings.compared.premises) > 1)
    return "; ".join([*preface, reason]), steps


def _steps(changes: list[Change], logits: np.ndarray) -> Iterator[Step]:
    shares = outcome_probabilities(logits).round(4).tolist()
    for change, (keeps, reverses, _) in zip(changes, shares, strict=True):
        if change.text:
            yield Step(change.text, keeps, reverses, tuple(change.sources))


def _opposition(steps: list[Step]) -> float:
    """The chance that the likeliest step to reverse the truth does, while the rest keep it."""
    ranked = sorted(steps, key=lambda step: -step.p_reverses)
    return float(np.prod([s.p_keeps if rank else s.p_reverses for rank, s in enumerate(ranked)]))


def _alignment(route: Route) -> Iterator[Aligned]:
    polarity = route.polarities.of_word
    for word in route.start.words:
        other = route.partners.get(word)
        role = word.role if not other or other.role == word.role else f"{word.role} → {other.role}"
        yield Aligned(word.form, other.form if other else None, role, _POLARITIES[polarity[word]])
    for word in route.end.words:
        if word not in route.partners:
            yield Aligned(None, word.form, word.role, _POLARITIES[polarity[word]])
