"""The training loops, on the toy treebank."""

import logging
from collections import Counter, defaultdict

import numpy as np
import pytest

from induce import Category, Sentence, Settings, accuracy, induce_grammar, read_corpus
from induce.fit import svi
from induce.fit.mcmc import WATCHED, convergence
from induce.space.concentrations import Concentrations

SHORT_CHAINS = Settings(inference="mcmc", warmup=20, draws=16, thinning=2)


@pytest.fixture(scope="module")
def sentences(toy):
    return list(read_corpus(toy))


def score(grammar, sentences):
    return accuracy(sentences, [parse.heads for parse in grammar.parse(sentences)])["all"]


def test_the_full_batch_objective_never_falls(sentences, monkeypatch):
    monkeypatch.setattr(svi, "TAG_STEPS", 0)
    monkeypatch.setattr(svi, "TOLERANCE", -1)
    elbo = induce_grammar(sentences).elbo
    assert len(elbo) == Settings().iterations and elbo[-1] > elbo[0] + 1
    assert np.diff(elbo).min() > -1e-3


def test_a_head_final_language_gives_its_lexicon_back():
    rng = np.random.default_rng(0)
    lexicon = {"NOUN": "N", "ADJ": "N/N", "ADP": "(S/S)\\N", "ADV": "S/S"}
    verbs = {"sleeps": "S\\N", "sees": "(S\\N)\\N"}

    def word(tag):
        return f"{tag}{rng.integers(4)}/{tag} "

    def noun():
        return word("ADJ") * (rng.random() < 0.3) + word("NOUN")

    def sentence():
        opening = rng.choice(["", "", word("ADV"), noun() + word("ADP")])
        clause = rng.choice([noun() + "sleeps/VERB", noun() + noun() + "sees/VERB"])
        return Sentence.from_text(opening + clause)

    found = Counter()
    for entry in induce_grammar([sentence() for _ in range(300)]).summary().entries:
        found[str(entry.category) == verbs.get(entry.word, lexicon.get(entry.tag))] += entry.count
    assert found[True] > 0.9 * found.total()


def test_minibatches_come_close_to_the_full_batch(sentences, toy_grammar, monkeypatch):
    monkeypatch.setattr(svi, "FULL_BATCH_WORDS", 100)
    monkeypatch.setattr(svi, "MINIBATCH_WORDS", 100)
    streamed = induce_grammar(sentences)
    assert np.diff(streamed.elbo).min() < 0, "the objective of a minibatch is noisy"
    ours, theirs = (
        g.held_out(sentences)["log_likelihood_per_word"] for g in (streamed, toy_grammar)
    )
    assert ours == pytest.approx(theirs, abs=0.25)
    assert score(streamed, sentences) > score(toy_grammar, sentences) - 5


@pytest.mark.slow
def test_mcmc_parses_as_well_as_svi_and_resumes_to_the_same_draws(sentences, toy_grammar, tmp_path):
    grammar = induce_grammar(sentences, SHORT_CHAINS)
    assert score(grammar, sentences) > score(toy_grammar, sentences) - 5
    assert set(grammar.diagnostics["mcmc"]) == set(WATCHED)
    assert 0.9 < grammar.diagnostics["mcmc"]["log_likelihood"]["r_hat"] < 1.5

    def interrupt(done, total):
        if done > total * 0.75:
            raise KeyboardInterrupt

    checkpoint, steps = tmp_path / "checkpoint.npz", []
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("induce.fit.checkpoint.SECONDS_BETWEEN_SAVES", 0)
        induce_grammar(sentences, SHORT_CHAINS, checkpoint=checkpoint, progress=interrupt)
    resumed = induce_grammar(
        sentences, SHORT_CHAINS, checkpoint=checkpoint, progress=lambda done, _: steps.append(done)
    )
    assert steps[0] > 5
    assert resumed.diagnostics == grammar.diagnostics
    assert resumed.category_given("word") == grammar.category_given("word")


def test_chains_that_disagree_or_barely_move_are_reported(caplog):
    noise = np.random.default_rng(0).normal(size=(len(WATCHED), 2, 200))
    with caplog.at_level(logging.WARNING, "induce"):
        report = convergence(noise)
        assert not caplog.text
        assert all(own["r_hat"] < 1.05 and own["ess"] > 200 for own in report.values())
        convergence(noise / 10 + np.sin(np.arange(200) * np.pi / 50))
        assert "Raise --draws" in caplog.text
        noise[2, 0] += 3
        assert convergence(noise)[WATCHED[2]]["r_hat"] > 1.5
        assert "disagree on the share of arguments" in caplog.text
    assert convergence(np.ones_like(noise))[WATCHED[0]] == {"r_hat": None, "ess": None}


def test_credible_intervals_hold_their_mean_and_narrow_with_more_text(sentences, toy_grammar):
    def width(grammar):
        _, low, high = grammar.category_given("tag")["VERB", Category.parse("(S\\N)/N")]
        return high - low

    for by in ("tag", "word"):
        totals = defaultdict(float)
        for (name, _), (mean, low, high) in toy_grammar.category_given(by).items():
            assert 0 <= low <= mean <= high <= 1 + 1e-6
            totals[name] += mean
        np.testing.assert_allclose(list(totals.values()), 1)
    assert width(induce_grammar(sentences * 4)) == pytest.approx(width(toy_grammar) / 2, rel=0.3)


def test_the_last_stick_keeps_the_share_of_new_words():
    counts = np.array([40, 20, 10, 5, 3, 2, 2, *[1] * 17, 0])
    gamma, later = Concentrations().gamma_word(counts), counts.sum() - np.cumsum(counts)[:-1]
    last = np.prod((gamma + later) / (1 + counts[:-1] + gamma + later))
    assert last == pytest.approx(18 / 101)


@pytest.mark.slow
def test_a_tight_truncation_is_reported(sentences, toy_grammar, monkeypatch, caplog):
    masses = toy_grammar.diagnostics["last_stick_mass"]
    assert 0 < masses["tags"] < 0.05 < masses["words of NOUN"] < 1
    monkeypatch.setattr("induce.space.vocabulary.MAX_WORD_TYPES", 30)
    with caplog.at_level(logging.WARNING, "induce"):
        tight = induce_grammar(sentences)
    assert "truncation is too tight" in caplog.text
    assert tight.diagnostics["last_stick_mass"]["words of NOUN"] > masses["words of NOUN"]


def test_generated_sentences_have_the_tags_of_the_corpus(sentences, toy_grammar):
    drawn = [
        leaf for own in toy_grammar.sample(2000) for leaf in own.leaves() if leaf.tag != "PUNCT"
    ]
    seen = [(w.lower(), t) for s in sentences for w, t in zip(s.words, s.tags, strict=True)]
    assert {(leaf.word, leaf.tag) for leaf in drawn} <= set(seen)
    ours, theirs = Counter(leaf.tag for leaf in drawn), Counter(t for _, t in seen if t != "PUNCT")
    assert sum(abs(ours[t] / ours.total() - theirs[t] / theirs.total()) for t in theirs) < 0.5
