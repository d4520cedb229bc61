"""The training loops, on the toy treebank."""

import logging
from collections import Counter
from functools import partial
from itertools import compress
from types import SimpleNamespace

import jax
import numpy as np
import pytest
from numpyro.infer import Trace_ELBO

from induce import Category, Problem, Sentence, Settings, accuracy, induce_grammar, read_corpus
from induce.hypotheses.concentrations import Concentrations
from induce.hypotheses.prepare import prepare
from induce.inference import svi
from induce.inference.counting import derivable
from induce.inference.diagnostics import convergence
from induce.inference.draws import WATCHED
from induce.inference.warm_up import STAGES
from models import hdp
from models.batch import Layout, make_batch

SHORT_CHAINS = Settings(inference="mcmc", warmup=20, draws=16, thinning=2, extensions=0)


@pytest.fixture(scope="module")
def sentences(toy):
    return list(read_corpus(toy))


def verb_final():
    rng = np.random.default_rng(0)
    phrases = [
        "NOUN",
        "PRON",
        "DET NOUN",
        "ADJ NOUN",
        "NOUN NOUN",
        "NOUN ADP",
        "DET NOUN ADP",
        "ADV",
    ]
    corpus = []
    for _ in range(150):
        tags = [*" ".join(rng.choice(phrases, rng.integers(1, 4))).split(), "VERB"]
        corpus.append(Sentence([f"{tag}{rng.integers(3)}" for tag in tags], tags))
    return corpus


def score(grammar, sentences):
    return accuracy(sentences, [parse.heads for parse in grammar.parse(sentences)])["all"]


def test_the_full_batch_objective_never_falls():
    elbo = induce_grammar(verb_final()).elbo
    assert len(elbo) > 3 and elbo[-1] > elbo[0] + 0.1
    assert np.diff(elbo).min() > -1e-3


@pytest.mark.slow
def test_the_default_fit_climbs_numpyros_elbo_of_the_model():
    sentences = verb_final()
    # Each step reports the objective of the guide that the step before it left.
    earlier, later = (induce_grammar(sentences, Settings(iterations=n)) for n in (2, 3))
    space, posterior = earlier._space, earlier._posterior
    assert len(space.structure.families) == 7 and len(space.structure.shared) == 3
    tokens = prepare(sentences, Settings()).corpus.select(range(len(sentences)))
    usable = list(compress(tokens, derivable(space, tokens)))
    batch = make_batch(usable, Layout.for_length(20), space.span_bias)
    guide = partial(hdp.guide, start=posterior.concentrations | posterior.breaks, expected=True)
    with jax.enable_x64(True):
        loss = Trace_ELBO().loss(jax.random.key(0), {}, hdp.model, guide, space.structure, batch)
    assert -float(loss) == pytest.approx(later.elbo[2], abs=0.01)
    assert later.elbo[2] - later.elbo[1] > 0.03, "the test can tell one step from the next"


_AS_IN_JAPANESE = pytest.mark.xfail(
    strict=True, reason="The network takes a postposition for the marker of a subject."
)


@pytest.mark.parametrize("of", ["chart", pytest.param("trees", marks=_AS_IN_JAPANESE)])
def test_a_head_final_language_gives_its_lexicon_back(of):
    rng = np.random.default_rng(0)
    lexicon = {"NOUN": "N", "ADJ": "N/N", "ADP": "(S/S)\\N", "ADV": "S/S"}
    verbs = {"sleeps": "S\\N", "sees": "(S\\N)\\N"}

    def word(tag):
        return f"{tag}{rng.integers(4)}/{tag} "

    def noun():
        adjective = word("ADJ")
        return (adjective if rng.random() < 0.3 else "") + word("NOUN")

    def sentence():
        opening = rng.choice(["", "", word("ADV"), noun() + word("ADP")])
        clause = rng.choice([noun() + "sleeps/VERB", noun() + noun() + "sees/VERB"])
        return Sentence.from_text(opening + clause)

    is_right, grammar = Counter(), induce_grammar([sentence() for _ in range(300)])
    for entry in (grammar.with_parts(derived=None) if of == "chart" else grammar).summary().entries:
        expected = verbs.get(entry.word, lexicon.get(entry.tag))
        is_right[str(entry.category) == expected] += entry.count
    assert is_right[True] > 0.9 * is_right.total()


def test_minibatches_come_close_to_the_full_batch(sentences, toy_grammar, monkeypatch):
    monkeypatch.setattr(svi, "FULL_BATCH_WORDS", 100)
    monkeypatch.setattr(svi, "MINIBATCH_WORDS", 100)
    streamed = induce_grammar(sentences)
    assert np.diff(streamed.elbo).min() < 0, "the objective of a minibatch is noisy"
    ours, theirs = (
        g.held_out(sentences)["log_likelihood_per_word"] for g in (streamed, toy_grammar)
    )
    assert ours == pytest.approx(theirs, abs=0.05)
    assert score(streamed, sentences) > score(toy_grammar, sentences) - 2


def test_minibatches_count_every_sentence_once(sentences, monkeypatch):
    monkeypatch.setattr(svi, "FULL_BATCH_WORDS", 60)
    monkeypatch.setattr(svi, "MINIBATCH_WORDS", 60)
    corpus = [Sentence.from_text(f"she/PRON ate/VERB food{n}/NOUN") for n in range(400)]
    uses = Counter()
    for entry in induce_grammar(corpus + sentences).summary().entries:
        uses[entry.word] += entry.count
    np.testing.assert_allclose([uses[f"food{n}"] for n in range(400)], 1, atol=0.03)


def test_sentences_without_a_derivation_are_counted_and_left_out(sentences, toy_grammar, caplog):
    caplog.set_level("INFO", "induce")
    corpus = sentences + [Sentence.from_text("and/CCONJ")] * 3
    grammar = induce_grammar(corpus)
    missing = 3 + toy_grammar.diagnostics["training"]["sentences_without_derivation"]
    assert grammar.diagnostics["training"]["sentences_without_derivation"] == missing
    assert f"{missing} of {len(corpus)} training sentences have no derivation" in caplog.text
    assert np.isfinite(grammar.elbo).all() and Problem(corpus).underivable == missing


@pytest.mark.slow
def test_a_checkpoint_is_not_resumed_under_another_prior(sentences, tmp_path, caplog):
    def with_alpha(times):
        def prior(structure):
            words = structure.families["word"]
            families = structure.families | {"word": words._replace(alpha=times * words.alpha)}
            return hdp.prior(structure._replace(families=families))

        return prior

    caplog.set_level("INFO", "induce")
    options = {"checkpoint": tmp_path / "checkpoint.npz", "keep_checkpoint": True}
    for times, resumes, refuses in (1, False, False), (1, True, False), (2, False, True):
        caplog.clear()
        induce_grammar(sentences, Settings(iterations=1), prior=with_alpha(times), **options)
        assert ("Resuming" in caplog.text, "starts afresh" in caplog.text) == (resumes, refuses)


def test_a_mirrored_corpus_gives_the_mirrored_grammar():
    """Verbs come last and nothing is coordinated: those two conventions have no mirror image."""
    corpus = verb_final()
    mirrored = [Sentence(s.words[::-1], s.tags[::-1]) for s in corpus]
    ours, theirs = (induce_grammar(text, Settings(sharing=False)) for text in (corpus, mirrored))
    ours, theirs = (grammar.with_parts(derived=None) for grammar in (ours, theirs))  # the chart's
    assert ours.elbo == pytest.approx(theirs.elbo, rel=1e-5)
    flip = str.maketrans("/\\", "\\/")
    flipped = {
        (w, str(c).translate(flip)): p[0] for (w, c), p in theirs.category_given("word").items()
    }
    lexicon = {(w, str(c)): p[0] for (w, c), p in ours.category_given("word").items()}
    assert lexicon and lexicon == pytest.approx(flipped, abs=1e-3)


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
        # Saves are spaced by the clock. One that stands still makes each step's fall due.
        patch.setattr("induce.inference.checkpoint.time", SimpleNamespace(monotonic=lambda: 0.0))
        patch.setattr("induce.inference.checkpoint.SECONDS_BETWEEN_SAVES", 0)
        induce_grammar(sentences, SHORT_CHAINS, checkpoint=checkpoint, progress=interrupt)
    resumed = induce_grammar(
        sentences, SHORT_CHAINS, checkpoint=checkpoint, progress=lambda done, _: steps.append(done)
    )
    # Warm-up is done again, and then the chains go on from the last quarter of their sweeps.
    assert steps[len(STAGES)] > 0.75 * steps[-1]
    assert resumed.diagnostics == grammar.diagnostics
    assert resumed.category_given("word") == grammar.category_given("word")


def test_chains_that_disagree_or_barely_move_are_reported(caplog):
    noise = np.random.default_rng(0).normal(size=(len(WATCHED), 2, 200))
    with caplog.at_level(logging.WARNING, "induce"):
        report = convergence(noise)
        assert not caplog.text
        assert all(report[name]["r_hat"] < 1.05 and report[name]["ess"] > 200 for name in WATCHED)
        convergence(noise / 10 + np.sin(np.arange(200) * np.pi / 50))
        assert "Raise --draws" in caplog.text
        noise[2, 0] += 3
        assert convergence(noise)[WATCHED[2]]["r_hat"] > 1.5
        assert "disagree on the share of arguments" in caplog.text
    assert convergence(np.ones_like(noise))[WATCHED[0]] == {"r_hat": None, "ess": None}


def test_the_last_stick_keeps_the_share_of_new_words():
    counts = np.array([40, 20, 10, 5, 3, 2, 2, *[1] * 17, 0])
    gamma, later = Concentrations().gamma_word(counts), counts.sum() - np.cumsum(counts)[:-1]
    last = np.prod((gamma + later) / (1 + counts[:-1] + gamma + later))
    assert last == pytest.approx(18 / 101)


@pytest.mark.slow
def test_a_tight_truncation_is_reported(sentences, toy_grammar, monkeypatch, caplog):
    masses = toy_grammar.diagnostics["last_stick_mass"]
    assert 0 < masses["tags"] < 0.05 < masses["words of NOUN"] < 1
    monkeypatch.setattr("induce.hypotheses.vocabulary.MAX_WORD_TYPES", 30)
    with caplog.at_level(logging.WARNING, "induce"):
        tight = induce_grammar(sentences)
    assert "truncation is too tight" in caplog.text
    assert tight.diagnostics["last_stick_mass"]["words of NOUN"] > masses["words of NOUN"]


def test_generated_sentences_have_the_tags_of_the_corpus(sentences, toy_grammar):
    drawn = [
        leaf for tree in toy_grammar.sample(2000) for leaf in tree.leaves() if leaf.tag != "PUNCT"
    ]
    seen = [(w.lower(), t) for s in sentences for w, t in zip(s.words, s.tags, strict=True)]
    assert {(leaf.word, leaf.tag) for leaf in drawn} <= set(seen)
    ours, theirs = Counter(leaf.tag for leaf in drawn), Counter(t for _, t in seen if t != "PUNCT")
    assert sum(abs(ours[t] / ours.total() - theirs[t] / theirs.total()) for t in theirs) < 0.5


def test_alphas_are_learned_unless_they_are_given(sentences, toy_grammar):
    given = induce_grammar(sentences, Settings(alpha=300.0))
    families = given.diagnostics["concentrations"].values()
    assert {tuple(family["alpha"]) for family in families} == {(300, 300)}
    transitive = "slept", Category.parse("(S\\N)/N")
    learned, shared = (
        grammar.category_given("word")[transitive][0] for grammar in (toy_grammar, given)
    )
    assert learned < shared / 2, "a word's own uses should count"
