from collections import Counter

import jax
import numpy as np
import pytest
from enumerator import (
    LAYOUT,
    RULES,
    SYMBOLS,
    derivations,
    random_grammar,
    random_sentences,
    span_factors,
)
from jaxtyping import jaxtyped
from scipy.stats import chisquare

from models.batch import Layout, Tokens, make_batch, pack, partition
from models.chart import MAX, SUM, inside, log_totals
from models.counts import expected_counts, log_likelihood
from models.derivations import count_derivations, read_derivations
from models.rules import Capacity, Rules
from models.weights import Weights

LENGTHS = [5, 5, 4, 3, 2, 1, 1]


def build(table):
    """Rules of one shape whatever the seed, so that each test compiles once."""
    return Rules.build(table, SYMBOLS, Capacity(SYMBOLS, RULES, 1 + RULES, *[SYMBOLS] * 4))


@jax.jit
def decode(rules, weights, chunk, uniforms=None):
    semiring = MAX if uniforms is None else SUM
    chart = inside(rules, weights, chunk, semiring)
    nodes = read_derivations(rules, weights, chunk, chart, uniforms)
    return log_totals(chart, weights, chunk, semiring), nodes


def as_tuple(nodes, chunk, draw, sentence):
    first, length = int(chunk.starts[sentence]), int(chunk.lengths[sentence])
    spans = np.stack([field[draw, first : first + length - 1] for field in nodes[:4]], 1)
    return (
        int(nodes.root[draw, sentence]),
        tuple(map(tuple, (spans - [first, first, first, 0]).tolist())),
        tuple(nodes.leaf[draw, first : first + length].tolist()),
    )


def weight_by_derivation(table, weights, sentence):
    return {tuple(tree): weight for weight, *tree in derivations(table, weights, sentence)}


def enumerated_counts(table, weights, sentences):
    counts, total = jax.tree.map(lambda w: np.zeros(w.shape), weights), 0.0
    for sentence in sentences:
        enumerated = derivations(table, weights, sentence)
        norm = sum(weight for weight, *_ in enumerated)
        total += np.log(norm) if enumerated else -np.inf
        for weight, root, nodes, leaves in enumerated:
            counts.root[root] += weight / norm
            for _, split, _, rule in nodes:
                counts.rules[rule, sentence.gaps[split]] += weight / norm
            np.add.at(counts.leaves, (sentence.words, list(leaves)), weight / norm)
    return total, counts


@pytest.mark.parametrize("seed", range(12))
def test_counts_match_the_enumerator_across_chunks(seed):
    table, weights = random_grammar(seed)
    sentences = random_sentences(seed, [6, *LENGTHS, *LENGTHS, 4, 4])
    batch = make_batch(sentences, LAYOUT, span_factors, multiple=3)
    total, counts = enumerated_counts(table, weights, sentences)
    got = expected_counts(build(table), weights, batch)
    assert (batch.lengths[:, 0] > 0).sum() > 1
    np.testing.assert_allclose(got.log_likelihood, total, rtol=1e-5, atol=1e-4)
    derived = [s for s in sentences if derivations(table, weights, s)]
    alone = expected_counts(build(table), weights, make_batch(derived, LAYOUT, span_factors, 3))
    total = enumerated_counts(table, weights, derived)[0]
    np.testing.assert_allclose(alone.log_likelihood, total, rtol=1e-5, atol=1e-4)
    for mine, theirs in zip(got.counts, counts, strict=True):
        np.testing.assert_allclose(mine, theirs, atol=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_every_total_and_best_derivation_matches_the_enumerator(seed):
    table, weights = random_grammar(seed)
    sentences = random_sentences(seed, LENGTHS)
    chunk, rules = pack(sentences, LAYOUT, span_factors), build(table)
    best, nodes = jax.device_get(decode(rules, weights, chunk))
    totals, _ = decode(rules, weights, chunk, np.zeros((1, LAYOUT.tokens, 2), np.float32))
    for index, sentence in enumerate(sentences):
        exact = weight_by_derivation(table, weights, sentence)
        assert np.exp(totals[index]) == pytest.approx(sum(exact.values()), rel=1e-4)
        assert np.exp(best[index]) == pytest.approx(max(exact.values(), default=0), rel=1e-4)
        if exact:
            chosen = exact[as_tuple(nodes, chunk, 0, index)]
            assert chosen == pytest.approx(max(exact.values()), rel=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_samples_follow_the_exact_posterior(seed):
    draws = 4000
    table, weights = random_grammar(seed)
    sentences = random_sentences(seed, [6, 4, 3, 1])
    chunk = pack(sentences, LAYOUT, span_factors)
    uniforms = np.random.default_rng(seed).random((draws, LAYOUT.tokens, 2), np.float32)
    totals, nodes = jax.device_get(decode(build(table), weights, chunk, uniforms))
    tested = 0
    for index, sentence in enumerate(sentences):
        exact = weight_by_derivation(table, weights, sentence)
        if len(exact) < 2:
            continue
        seen = Counter(as_tuple(nodes, chunk, draw, index) for draw in range(draws))
        assert set(seen) <= set(exact)
        expected = np.array(list(exact.values())) * draws / sum(exact.values())
        # Rare derivations are pooled, as the chi-squared test needs.
        bins = np.unique(np.cumsum(expected) // 40, return_inverse=True)[1]
        observed = np.bincount(bins, [seen[key] for key in exact])
        assert chisquare(observed, np.bincount(bins, expected)).pvalue > 1e-3
        tested += 1
    assert tested
    counted = count_derivations(nodes, weights, chunk, totals)
    exact_counts = enumerated_counts(table, weights, sentences)[1]
    np.testing.assert_allclose(counted.rules / draws, exact_counts.rules, atol=0.08)
    np.testing.assert_allclose(counted.root / draws, exact_counts.root, atol=0.08)


def test_a_sentence_is_unaffected_by_the_others_in_its_chunk():
    table, weights = random_grammar(1)
    rules, sentences = build(table), random_sentences(1, LENGTHS)
    by_position = np.random.default_rng(0).random((1, LAYOUT.longest, 2), np.float32)

    def sample(sentences, index):
        chunk = pack(sentences, LAYOUT, span_factors)
        totals, nodes = decode(rules, weights, chunk, by_position[:, chunk.positions])
        return float(totals[index]), as_tuple(jax.device_get(nodes), chunk, 0, index)

    together = {index: sample(sentences, index) for index in range(len(sentences))}
    derived = [index for index, (total, _) in together.items() if np.isfinite(total)]
    assert len(derived) > 3
    for index in derived:
        total, derivation = sample([sentences[index]], 0)
        assert (pytest.approx(total, abs=1e-5), derivation) == together[index]


@pytest.mark.parametrize("longest", [1, 15, 40, 100])
def test_every_span_gets_a_column_of_its_own(longest):
    layout = Layout.for_length(longest)
    lengths = np.random.default_rng(0).integers(1, longest + 1, 3000 // longest)
    batch = make_batch(random_sentences(0, lengths), layout)
    real = batch.margins[:, 0] >= 0
    assert real.sum() == (lengths * (lengths + 1) // 2).sum()
    assert (batch.owners >= 0).sum() == lengths.sum()
    assert not real[:, : layout.block].any() and not real[:, -layout.block :].any()


def test_a_sentence_too_long_for_the_layout_is_refused():
    with pytest.raises(ValueError, match="no room for 9 words"):
        partition([3, 9], LAYOUT)


def test_counts_are_the_gradient_of_the_likelihood():
    table, weights = random_grammar(1)
    derived = [s for s in random_sentences(1, LENGTHS) if derivations(table, weights, s)]
    rules, batch = build(table), make_batch(derived, LAYOUT)
    likelihood = jax.jit(lambda rule: log_likelihood(rules, weights._replace(rules=rule), batch))
    direction = np.random.default_rng(0).normal(size=weights.rules.shape).astype(np.float32)
    rise = likelihood(weights.rules + 0.01 * direction) - likelihood(
        weights.rules - 0.01 * direction
    )
    slope = float((jax.grad(likelihood)(weights.rules) * direction).sum())
    assert abs(slope) > 0.1
    assert float(rise) / 0.02 == pytest.approx(slope, abs=5e-3)


def test_a_less_likely_rule_never_raises_the_likelihood():
    """The sentence needs symbol 1, which its other rule outweighs until it is rounded away."""
    rules = Rules.build(np.array([[0, 0, 0, 0], [1, 0, 0, 0], [2, 1, 0, 0]]), 3)
    batch = make_batch([Tokens(np.zeros(3, int), np.zeros(3, int))], LAYOUT)

    def both(log_rule):
        logs = [-np.inf, -np.inf, 0], [[0, 0], [log_rule] * 2, [0, 0]], [[0, -np.inf, -np.inf]]
        arguments = rules, Weights(*map(np.float32, logs)), batch
        return [float(expected_counts(*arguments)[0]), float(jax.jit(log_likelihood)(*arguments))]

    assert both(-50) == pytest.approx([-50, -50], abs=1e-3)
    assert max(both(-60)) <= -60 + 1e-3


def test_a_hundred_words_stay_finite():
    length, log_rule, log_leaf = 100, -9.0, -12.0
    rules = Rules.build(np.array([[0, 0, 0, 0]]), 1)
    weights = Weights(
        *(np.full(s, v, np.float32) for s, v in [(1, 0), ((1, 2), log_rule), ((1, 1), log_leaf)])
    )
    sentence = Tokens(np.zeros(length, int), np.zeros(length, int))
    total, counts = expected_counts(
        rules, weights, make_batch([sentence], Layout.for_length(length))
    )
    log_catalan = sum(np.log((length - 1 + k) / k) for k in range(2, length))
    assert float(total) == pytest.approx(log_catalan + 99 * log_rule + 100 * log_leaf, rel=1e-5)
    assert float(counts.rules.sum()) == pytest.approx(99, rel=1e-3)
    assert float(counts.leaves.sum()) == pytest.approx(100, rel=1e-3)


def test_arrays_have_their_annotated_shapes():
    from models.chart import Chart
    from models.derivations import Nodes

    table, weights = random_grammar(0)
    rules, chunk = build(table), pack(random_sentences(0, LENGTHS), LAYOUT)
    chart = jax.jit(inside)(rules, weights, chunk)
    values = {Rules: rules, Weights: weights, Chart: chart, Nodes: decode(rules, weights, chunk)[1]}
    with jaxtyped("context"):
        for kind, value in values.items():
            for name, annotation in kind.__annotations__.items():
                if not isinstance(getattr(value, name), tuple):
                    assert isinstance(getattr(value, name), annotation), (kind, name)
