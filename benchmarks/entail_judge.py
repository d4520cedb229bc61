"""`judge` on SICK: beside two baselines, and without each source of evidence.

python benchmarks/entail_judge.py SICK_train.txt SICK_trial.txt

The shipped weights are scored as they are. Without inclusion, each score that comes from the corpus
is held at its mean, and the weights are fitted again on the training pairs.
"""

import sys
from pathlib import Path

import numpy as np
from entail_results import heading, row
from sklearn.linear_model import LogisticRegression

sys.path.append(str(Path(__file__).parents[1] / "fitting"))
from entail_posterior import laplace
from entail_steps import PRIORS, model, predicted, tabulated

import induce
from entail.logic.deciding import CORPUS_ODDS, Compared
from entail.logic.judge import Comparer
from entail.pairs.files import PairRow, read_rows
from entail.pairs.labels import VERDICTS
from induce.tagging import tokens

NEGATIONS = {"no", "not", "n't", "nobody", "none", "never", "without"}
EMPTY = {"a", "an", "the", "is", "are", "there", "being", "some", "which", "who", ",", "."}
CORPUS_FEATURES = (CORPUS_ODDS, "similarity", "added: similarity")


def overlap(pair: PairRow) -> list[float]:
    first, second = ({w.lower() for s in tokens.sentences(text) for w in s} for text in pair[:2])
    differs = bool(first & NEGATIONS) != bool(second & NEGATIONS)
    first, second = ({word[:4] for word in side - NEGATIONS - EMPTY} for side in (first, second))
    shares = [len(first & second) / max(len(side), 1) for side in (first, second)]
    shares += [len(extra) > most for extra in (first - second, second - first) for most in range(3)]
    return [differs, *shares, *(differs * share for share in shares)]


def values(compared: list[Compared], feature: str) -> list[float]:
    return [c.features[feature] for pair in compared for c in pair.forward if feature in c.features]


def report(name: str, probabilities: np.ndarray, gold: np.ndarray) -> None:
    given, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
    right = given == gold
    margin = 1.96 * right.std() / np.sqrt(len(gold))
    classes = (
        f"{100 * right[given == label].mean():.0f} / {100 * right[gold == label].mean():.0f}"
        if (given == label).any()
        else "-"
        for label in range(len(VERDICTS))
    )
    error = np.abs(np.bincount((10 * confidence).astype(int), confidence - right)).sum() / len(gold)
    row(name, f"{100 * right.mean():.1f} ± {100 * margin:.1f}", *classes, f"{100 * error:.1f}")


def main(*paths: str) -> None:
    induce.configure()
    train, test = (read_rows(path, labelled=True) for path in paths)
    train_labels, gold = (
        np.array([VERDICTS.index(pair.label) for pair in rows]) for rows in (train, test)
    )
    heading("System", "Accuracy", *(f"{name}: P / R" for name in VERDICTS), "Calibration error")
    report(
        "Always neutral",
        np.tile(np.bincount(train_labels) / len(train_labels), (len(gold), 1)),
        gold,
    )
    rival = LogisticRegression(C=100, max_iter=5000).fit(list(map(overlap, train)), train_labels)
    report("Word overlap and negation", rival.predict_proba(list(map(overlap, test))), gold)

    trees = [Comparer.of().read(rows) for rows in (train, test)]
    for comparer in (Comparer.of(wordnet=True), Comparer.of(wordnet=False)):
        training, compared = map(comparer.compare, trees)
        name = f"`judge` {comparer.weight_set}"
        verdicts = [comparer.verdict("", "", changes) for changes in compared]
        report(
            name, np.array([[v.p_entails, v.p_contradicts, v.p_neutral] for v in verdicts]), gold
        )
        usual = {key: np.mean(values(training, key)) for key in CORPUS_FEATURES}
        weights, _ = laplace(model, tabulated(training, usual), train_labels)
        probabilities = predicted(weights, tabulated(compared, usual), len(gold))
        report(f"{name}, without inclusion", np.array(probabilities), gold)
        if comparer.knowledge.wordnet:
            means = np.array(list(PRIORS.values()))[..., 0]
            probabilities = predicted(means, tabulated(compared), len(gold))
            report(f"{name}, priors alone", np.array(probabilities), gold)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
