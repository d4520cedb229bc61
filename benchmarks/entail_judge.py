"""`judge` on suites that no fit saw, beside the majority class and word overlap.

python benchmarks/entail_judge.py SHARED [--left-out] [FILE...]

fitting/entail_suites.py says what SHARED holds. Each FILE is a further suite of labelled pairs.
With --left-out it scores instead each suite of the fit, with weights fitted to the others alone.
"""

import sys
import time
from pathlib import Path

import numpy as np
from entail_results import heading, row
from sklearn.linear_model import LogisticRegression

sys.path.append(str(Path(__file__).parents[1] / "fitting"))
from entail_suites import Suite, allowed_verdicts, fitting_suites, held_out_suites
from entail_verdicts import fitted_steps, fitted_verdicts, means

import induce
from entail.logic.calibration import calibrated, findings_of
from entail.logic.comparing import CORPUS_ODDS
from entail.logic.judge import Comparer
from entail.pairs.files import read_rows
from entail.weights import posterior_means
from induce.tagging import tokens

NEGATIONS = {"no", "not", "n't", "nobody", "none", "never", "without"}
EMPTY = {"a", "an", "the", "is", "are", "there", "being", "some", "which", "who", ",", "."}
CORPUS_FEATURES = (CORPUS_ODDS, "similarity", "added: similarity")
SURE = 0.9
COLUMNS = ("`entails` right", "Sure and right", "Contradictions found", "Calibration error")


def overlap(first: str, second: str) -> list[float]:
    sides = [{w.lower() for s in tokens.sentences(text) for w in s} for text in (first, second)]
    negated = [bool(side & NEGATIONS) for side in sides]
    one, other = ({word[:4] for word in side - NEGATIONS - EMPTY} for side in sides)
    shares = [len(one & other) / max(len(side), 1) for side in (one, other)]
    shares += [len(extra) > most for extra in (one - other, other - one) for most in range(3)]
    flags = negated[0] != negated[1], all(negated)
    return [*flags, *shares, *(flag * share for flag in flags for share in shares)]


def by_overlap(training: list[Suite], suite: Suite) -> np.ndarray:
    """Predict by word overlap and negation, fitted to the suite's training pairs if any."""
    alike = [other for other in training if other.name == suite.name] or training
    rows = [pair for other in alike for pair in other.rows]
    labels = 2 - allowed_verdicts(rows)[:, ::-1].argmax(axis=1)
    rival = LogisticRegression(C=100, max_iter=5000).fit([overlap(*r[:2]) for r in rows], labels)
    return np.eye(3)[rival.predict([overlap(*pair[:2]) for pair in suite.rows])]


def accuracy(probabilities: np.ndarray, allowed: np.ndarray) -> str:
    return f"{100 * allowed[np.arange(len(allowed)), probabilities.argmax(axis=1)].mean():.1f}"


def trust(probabilities: np.ndarray, allowed: np.ndarray) -> list[str]:
    """Give the cells of `COLUMNS`."""
    given, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
    right = allowed[np.arange(len(allowed)), given]
    chosen = given == 0, confidence >= SURE, allowed[:, 1] & ~allowed[:, 2]
    gaps = np.bincount((10 * confidence).astype(int), confidence - right)
    counts = [f"{right[rows].sum():,} of {rows.sum():,}" if rows.any() else "" for rows in chosen]
    return [*counts, f"{100 * np.abs(gaps).sum() / len(right):.1f}"]


def without_inclusion(comparer: Comparer, compared: list) -> np.ndarray:
    """Hold each score that comes from the corpus at its mean. It changes `compared`."""
    changes = [
        c for p in compared for part in (*p.directions, p.substitutions.values()) for c in part
    ]
    for name in CORPUS_FEATURES:
        scored = [change.features for change in changes if name in change.features]
        usual = np.mean([features[name] for features in scored] or [0])
        for features in scored:
            features[name] = usual
    return predicted(comparer, [comparer.findings(pair) for pair in compared])


def predicted(comparer: Comparer, findings: list) -> np.ndarray:
    weights = posterior_means("verdicts")[comparer.weight_set]
    return np.array([calibrated(found, weights) for found in findings])


def held_out(shared: Path, files: list[str]) -> None:
    training, suites = fitting_suites(shared), held_out_suites(shared)
    suites += [Suite(Path(file).name, read_rows(file, labelled=True)) for file in files]
    comparer, corpus_only = Comparer.of(), Comparer.of(wordnet=False)
    heading("Suite", "Pairs", "Majority class", "Word overlap", "`judge`", "Steps alone",
            "Without WordNet", "Without inclusion", "Out of time", "Pairs a second")  # fmt: skip
    results = []
    for suite in suites:
        allowed, start = allowed_verdicts(suite.rows), time.perf_counter()
        readings = comparer.read(suite.rows)
        compared = comparer.compare(readings)
        findings = list(map(comparer.findings, compared))
        speed = len(findings) / (time.perf_counter() - start)
        systems = [
            np.tile(allowed.mean(axis=0), (len(allowed), 1)),
            by_overlap(training, suite),
            predicted(comparer, findings),
            np.array([found.by_steps for found in findings]),
            predicted(corpus_only, list(map(corpus_only.findings, corpus_only.compare(readings)))),
            without_inclusion(comparer, compared),
        ]
        late = sum(any(p.status == "timeout" for p in found.proofs) for found in findings)
        row(
            suite.name,
            f"{len(allowed):,}",
            *(accuracy(p, allowed) for p in systems),
            str(late),
            f"{speed:.0f}",
        )
        results.append((suite.name, systems[2], allowed))
    results.append(("All", *(np.concatenate([result[i] for result in results]) for i in (1, 2))))
    heading("Suite", *COLUMNS)
    for name, probabilities, allowed in results:
        row(name, *trust(probabilities, allowed))


def left_out(shared: Path) -> None:
    suites, comparer = fitting_suites(shared), Comparer.of()
    compared = comparer.compare(comparer.read([pair for suite in suites for pair in suite.rows]))
    proofs = [comparer.findings(pair).proofs for pair in compared]
    heading("Left out", "Pairs", "Majority class", "Word overlap", "`judge`", *COLUMNS)
    end = 0
    for suite in suites:
        start, end = end, end + len(suite.rows)
        others = [other._replace(weight=0) if other is suite else other for other in suites]
        steps = means(fitted_steps(compared, others))
        findings = [
            findings_of(pair, steps, found) for pair, found in zip(compared, proofs, strict=True)
        ]
        weights = means(fitted_verdicts(findings, others))
        probabilities = np.array([calibrated(found, weights) for found in findings[start:end]])
        allowed = allowed_verdicts(suite.rows)
        rivals = (
            np.tile(allowed.mean(axis=0), (len(allowed), 1)),
            by_overlap([s for s in suites if s is not suite], suite),
        )
        scores = (accuracy(system, allowed) for system in (*rivals, probabilities))
        row(suite.name, f"{len(allowed):,}", *scores, *trust(probabilities, allowed))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    induce.configure()
    if "--left-out" in sys.argv:
        left_out(Path(sys.argv[1]))
    else:
        held_out(Path(sys.argv[1]), sys.argv[2:])
