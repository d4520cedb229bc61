"""The lexicon's 95% intervals, against a grammar whose probabilities are known."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from induce import Category, Grammar, Sentence, Settings, induce_grammar, read_corpus
from induce.grammar.storage import KIND, VERSION
from induce.system.archive import load_arrays, save_arrays

TRANSITIVE, INTRANSITIVE = "(S\\N)/N", "S\\N"
ON_NOUN, ON_VERB = "(N\\N)/N", "(S\\S)/N"
TAKES_OBJECT = {"sleeps": 0.0, "eats": 0.5, "reads": 0.7, "sees": 1.0}


def generate(rng):
    """A sentence as (word, tag, category). A phrase after the object may be its or the verb's."""

    def noun(depth=0):
        words = [("the", "DET", "N/N")] if rng.random() < 0.5 else []
        words.append((f"noun{rng.integers(8)}", "NOUN", "N"))
        if not depth and rng.random() < 0.2:
            words += [(rng.choice(["of", "with"]), "ADP", ON_NOUN), *noun(1)]
        return words

    verb = rng.choice(list(TAKES_OBJECT))
    if rng.random() < TAKES_OBJECT[verb]:
        words = [*noun(), (verb, "VERB", TRANSITIVE), *noun()]
    else:
        words = [*noun(), (verb, "VERB", INTRANSITIVE)]
    if rng.random() < 0.4:
        words += [(rng.choice(["in", "with"]), "ADP", ON_VERB), *noun(1)]
    return words


def corpus(size, seed):
    rng = np.random.default_rng(seed)
    return [Sentence(*list(zip(*generate(rng), strict=True))[:2]) for _ in range(size)]


@pytest.fixture(scope="module")
def truth():
    rng, uses = np.random.default_rng(0), defaultdict(Counter)
    for _ in range(5000):
        for word, tag, category in generate(rng):
            uses[word][category] += 1
            uses[tag][category] += 1
    return lambda name, category: uses[name][str(category)] / uses[name].total()


def coverage_and_width(grammars, by, truth):
    rows = [
        (low <= truth(*key) <= high, high - low)
        for grammar in grammars
        for key, (_, low, high) in grammar.category_given(by, 0.01).items()
    ]
    return np.mean(rows, 0)


def width(grammar, by="tag", name="VERB"):
    _, low, high = grammar.category_given(by)[name, Category.parse(TRANSITIVE)]
    return high - low


@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        pytest.param(Settings(inference="mcmc", warmup=30, draws=20), marks=pytest.mark.slow),
    ],
    ids=["svi", "mcmc"],
)
def test_intervals_hold_the_truth_and_say_something(settings, truth):
    grammars = [induce_grammar(corpus(size, size), settings) for size in (60, 150, 400)]
    for by in ("tag", "word"):
        assert coverage_and_width(grammars, by, truth)[0] >= 0.95
    grammars = [grammar.with_parts(derived=None) for grammar in grammars]  # the chart's
    for by in ("tag", "word"):
        coverage, mean_width = coverage_and_width(grammars, by, truth)
        assert coverage >= 0.95 and mean_width < 0.4
    assert width(grammars[-1]) < 0.75 * width(grammars[0])


@pytest.mark.parametrize("by", ["tag", "word"])
def test_probabilities_sum_to_one_and_lie_in_their_intervals(by, toy_grammar):
    totals = defaultdict(float)
    for (name, _), (probability, low, high) in toy_grammar.category_given(by).items():
        assert 0 <= low <= probability <= high <= 1
        totals[name] += probability
    np.testing.assert_allclose(list(totals.values()), 1)


@pytest.fixture(scope="module")
def taught(toy):
    """The chart's grammar with twelve trees, which count about eight times each."""
    sentences = list(read_corpus(toy))
    return induce_grammar(sentences, trees=sentences[::4]).with_parts(derived=None)


def test_counting_a_tree_many_times_narrows_no_interval(taught, toy_grammar):
    once = replace(taught._posterior, repeat_variances=np.zeros(1))
    as_if_distinct = Grammar(taught.settings, taught._space, once, taught._parts)
    untaught = toy_grammar.with_parts(derived=None)
    for by, name in ("tag", "VERB"), ("word", "ate"):
        assert width(taught, by, name) >= width(untaught, by, name)
        assert width(taught, by, name) > 1.5 * width(as_if_distinct, by, name)


def test_a_stored_grammar_knows_its_repeats_or_bounds_them(taught, tmp_path):
    taught.save(file := tmp_path / "grammar.npz")
    assert Grammar.load(file).category_given("word") == taught.category_given("word")
    meta, arrays = load_arrays(file, KIND, VERSION)
    arrays = {name: array for name, array in arrays.items() if not name.startswith("tagger.")}
    del arrays["repeat_variances"]
    save_arrays(file, KIND, 2, meta, arrays)
    for by, name in ("tag", "VERB"), ("word", "ate"):
        assert 1 <= width(Grammar.load(file), by, name) / width(taught, by, name) < 1.5
