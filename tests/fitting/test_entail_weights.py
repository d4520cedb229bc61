"""The scripts that fit entail's weights, run on toys. They write to a temporary folder."""

import json
from importlib import import_module
from itertools import permutations, product
from pathlib import Path

import numpy as np
import numpyro
import numpyro.distributions as dist
import pytest

from entail import build_space
from entail.lexical.evidence import CorpusEvidence
from entail.lexical.model import log_odds
from entail.logic.judge import Comparer
from entail.pairs.files import PairRow, read_rows
from entail.weights import posterior_means

SCENES = [
    ("soprano person", "sings performs", "aria music"),
    ("drummer person", "plays performs", "jazz music"),
    ("lawyer person", "signs writes", "contract document"),
    ("poet person", "scribbles writes", "letter document"),
]
HYPERNYMS = {
    (*words.split(), tag)
    for scene in SCENES
    for words, tag in zip(scene, ("NOUN", "VERB", "NOUN"), strict=True)
}


@pytest.fixture
def script(monkeypatch, tmp_path):
    """`script("words")` imports fitting/entail_words.py."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "fitting")
    monkeypatch.setattr("entail_posterior.FOLDER", tmp_path)
    return lambda name: import_module(f"entail_{name}")


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    lines = [
        f"the/DET {subject}/NOUN {verb}/VERB the/DET {obj}/NOUN\n"
        for scene in SCENES
        for subject, verb, obj in product(*map(str.split, scene))
    ]
    path = tmp_path_factory.mktemp("scenes") / "corpus.txt"
    path.write_text("".join(lines) + "music/NOUN such/ADJ as/ADP jazz/NOUN\n")
    return build_space(path, min_count=1)


def written_means(path):
    sets = json.loads(path.read_text())
    return {name: {key: mean for key, (mean, _) in sets[name].items()} for name in sets}


def names_in(sets):
    return {name: set(weights) for name, weights in sets.items()}


def test_laplace_is_exact_for_a_linear_gaussian_model(script):
    def model(features, values):
        weights = numpyro.sample("weights", dist.Normal(np.zeros(2), 1).to_event(1))
        numpyro.sample("values", dist.Normal(features @ weights, 1), obs=values)

    features, values = np.array([[1.0, 0], [1, 2], [1, 3]]), np.array([1.0, 4, 8])
    mean, covariance = script("posterior").laplace(model, features, values)
    expected = np.linalg.inv(np.eye(2) + features.T @ features)
    np.testing.assert_allclose(covariance, expected, atol=1e-6)
    np.testing.assert_allclose(mean, expected @ features.T @ values, atol=1e-4)


def test_word_weights_are_recovered_in_the_units_of_their_features(script):
    random = np.random.default_rng(0)
    columns = {"wide": random.normal(50, 10, 20_000), "narrow": random.normal(0, 0.1, 20_000)}
    logits = -4 + 0.08 * columns["wide"] - 5 * columns["narrow"]
    entails = random.logistic(size=len(logits)) < logits
    weights = script("words").fitted(columns, np.ones(len(logits)), entails)
    for name, truth in {"intercept": -4, "wide": 0.08, "narrow": -5}.items():
        mean, deviation = weights[name]
        assert abs(mean - truth) < 3 * deviation < abs(truth) / 5


@pytest.mark.slow
def test_the_word_fit_learns_its_labels_and_writes_every_weight(
    script, space, monkeypatch, tmp_path
):
    words, labelled = script("words"), script("word_pairs").Labelled
    # The labels are turned round, so neither the prior nor the shipped weights can get them right.
    pairs = [labelled(broad, narrow, tag, "hypernym") for narrow, broad, tag in sorted(HYPERNYMS)]
    pairs += [labelled(*pair, "reverse") for pair in sorted(HYPERNYMS)]
    monkeypatch.setattr(words, "default_space", lambda: space)
    monkeypatch.setattr(words, "wordnet", lambda: None)
    monkeypatch.setattr(words, "word_pairs", lambda *_: pairs)
    words.main()
    fitted = written_means(tmp_path / "words.json")
    assert names_in(fitted) == names_in(posterior_means("words"))

    monkeypatch.setattr("entail.lexical.model.posterior_means", lambda _: fitted)
    rows = np.array([[space.find(word, pair.tag) for word in pair[:2]] for pair in pairs])
    odds = log_odds(CorpusEvidence(space), *rows.T)
    assert (odds > 0).tolist() == [pair.kind == "hypernym" for pair in pairs]


@pytest.mark.slow
@pytest.mark.parametrize(("label", "direction"), [("entails", 1), ("neutral", -1)])
def test_the_labels_move_the_weights_of_steps_and_verdicts(
    script, space, toy_grammar, monkeypatch, tmp_path, label, direction
):
    verdicts = script("verdicts")
    comparer = Comparer.of(space, toy_grammar, "english", wordnet=False)
    nouns = sorted({narrow for narrow, _, tag in HYPERNYMS if tag == "NOUN"})
    rows = [PairRow(first, second, label) for first, second in permutations(nouns, 2)]
    monkeypatch.setattr(Comparer, "of", lambda *_, **__: comparer)
    monkeypatch.setattr(verdicts, "default_space", lambda: space)
    monkeypatch.setattr(verdicts, "cached_files", list)
    monkeypatch.setattr(verdicts, "fitting_suites", lambda _: [verdicts.Suite("toy", rows)])
    verdicts.main("")
    fitted = {name: written_means(tmp_path / f"{name}.json") for name in ("steps", "verdicts")}
    for name, sets in fitted.items():
        assert set(sets["without WordNet"]) == set(posterior_means(name)["without WordNet"])

    def shift(feature):
        prior = script("steps").PRIORS[feature][0][0]
        return fitted["steps"]["without WordNet"][f"keeps, {feature}"] - prior

    assert direction * shift("replaced: noun") > 0.001
    assert shift("hedge") == pytest.approx(0, abs=1e-3)  # no pair has one
    no_proof = fitted["verdicts"]["without WordNet"]["entails, no proof"]
    assert direction * (no_proof - verdicts.PRIORS["no proof"][0][0]) > 0.1


def test_the_shipped_weights_are_those_that_the_fit_names(script):
    for name in ("steps", "verdicts"):
        assert all(
            list(weights) == script(name).NAMES for weights in posterior_means(name).values()
        )


def test_no_held_out_pair_is_among_those_of_the_fit():
    root = Path(__file__).parents[2]
    fitted, held_out = (
        {row[:2] for path in (root / folder / "inference").iterdir() for row in read_rows(path)}
        for folder in ("fitting", "benchmarks")
    )
    assert len(held_out) > 400
    assert not fitted & held_out
