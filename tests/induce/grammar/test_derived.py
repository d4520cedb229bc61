"""The grammar that is estimated from derivations, and the derivations that a parse prints."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from handmade import cookies, every_rule

from induce import Category, Grammar, InputError, Sentence, Settings, induce_grammar, read_corpus
from induce.ccg.checking import heads_of, is_valid
from induce.corpus.sentence import with_heads
from induce.grammar.derived import DerivedGrammar
from induce.grammar.intervals import category_given
from induce.hypotheses.concentrations import Concentrations
from induce.hypotheses.observed import Uses, observed_space
from induce.inference.observed import fit_observed
from induce.preferences.constraints import Constraint, Permits, read_constraints
from induce.training import lexicon_fit
from models import hdp, observed, svi
from models.conjugate import read_prior

GIVING = Sentence(
    ["she", "gave", "him", "tea"],
    ["PRON", "VERB", "PRON", "NOUN"],
    heads=[2, 0, 2, 2],
    relations=["nsubj", "root", "iobj", "obj"],
)
DITRANSITIVE = Category.parse(r"((S\N)/N)/N")


@pytest.fixture(scope="module")
def taught(toy):
    """A grammar that derived only a part of its text."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lexicon_fit, "DERIVED_WORDS", 150)
        return induce_grammar(read_corpus(toy), trees=[GIVING])


def space_of(sharing=True):
    derivations = [cookies(), cookies(), cookies(("we", "saw", "cookies")), every_rule()]
    uses = Uses([parse.derivation for parse in derivations], str)
    return observed_space(uses, Concentrations(sharing))


def test_every_derivation_gives_its_tree(toy, toy_grammar):
    for parse in toy_grammar.parse(read_corpus(toy)):
        assert heads_of(parse.derivation) == parse.derivation_heads == parse.heads
        assert all(map(is_valid, parse.derivation.nodes()))
        assert parse.log_posterior <= 0 and 0 < min(parse.category_confidence) <= 1


def test_a_partial_tree_is_completed_and_derived(toy_grammar):
    partial = with_heads(GIVING, [None, None, 2, 2], ["_", "_", "iobj", "obj"])
    (parse,) = toy_grammar.parse([partial], keep_heads=True)
    assert parse.categories[1] == DITRANSITIVE and heads_of(parse.derivation) == GIVING.heads


def test_the_grammar_grows_with_what_it_is_taught(taught, toy_grammar):
    assert ("gave", DITRANSITIVE) not in toy_grammar.category_given("word")
    assert taught.category_given("word")["gave", DITRANSITIVE][0] > 0.05
    counts = {(e.word, e.category): e.count for e in taught.summary().entries}
    assert counts["gave", DITRANSITIVE] == 1
    assert taught.diagnostics["taught"]["underivable"] == 0


def test_a_word_outside_the_derived_sample_keeps_the_charts_categories(toy, taught):
    entries = taught.summary().entries
    derived, others = ({e.word for e in entries if e.from_chart == flag} for flag in (False, True))
    assert derived and others and derived.isdisjoint(others)
    assert {word for word, _ in taught.category_given("word")} == derived | others
    total = sum(entry.count for entry in entries if not entry.from_chart)
    assert total == taught.diagnostics["derived"]["words"] <= 150


def test_trees_narrow_the_intervals_and_one_category_leaves_doubt(taught):
    rows, key = list(taught._parts.derived.word_uses(())), ("DET", Category.parse("N/N"))
    untaught, with_trees = (category_given(rows, "tag", 0, trees)[key][1] for trees in (0, 50))
    assert 0 < untaught < with_trees < 1


def test_it_is_stored_whole(taught, tmp_path):
    taught.save(tmp_path / "grammar.npz")
    again = Grammar.load(tmp_path)
    assert again.summary() == taught.summary() and again.sample(5) == taught.sample(5)
    assert again.category_given("word") == taught.category_given("word")


def test_it_generates_valid_derivations_with_what_it_was_taught(taught):
    samples = taught.sample(300)
    assert all(is_valid(node) for sample in samples for node in sample.nodes())
    assert DITRANSITIVE in {leaf.category for sample in samples for leaf in sample.leaves()}


@pytest.mark.parametrize("sharing", [True, False])
@pytest.mark.parametrize("inference", ["svi", "mcmc"])
def test_each_symbols_expansions_are_a_distribution(sharing, inference):
    space = space_of(sharing)
    posterior = fit_observed(
        space.structure, space.counts, Settings(inference=inference), hdp.prior
    )
    grammar = DerivedGrammar.of(space, posterior.licensed(space.structure))
    parents = [production.parent for production in grammar.productions]
    totals = Counter(dict(enumerate(np.bincount(parents, grammar.steps.sum(1)))))
    totals.update(dict(enumerate(np.bincount(grammar.leaves[:, 0], grammar.leaf_probabilities))))
    np.testing.assert_allclose([*totals.values(), grammar.roots.sum()], 1, rtol=1e-4)
    grammar = DerivedGrammar.of(space, posterior)
    np.testing.assert_allclose([row.shares.sum() for row in grammar.word_uses(())], 1, rtol=1e-4)
    assert {(e.word, e.count) for e in grammar.entries()} >= {("cookies", 3), ("ate", 2)}


def test_the_sweeps_have_the_exact_posterior_of_a_break():
    """Only the first break of the arguments is free, so its posterior is a sum over a grid."""
    space = space_of()
    prior, state = observed.ascend(read_prior(space.structure), space.counts, 3, False)
    site, grid = "argument_breaks", np.linspace(0.005, 0.995, 100)
    # The other breaks get priors so sharp that they stay where they are.
    sharp = 1e7 * np.stack([state.breaks[site], 1 - state.breaks[site]])
    sharp[:, 0] = prior.betas[site][:, 0]
    prior = prior._replace(betas=prior.betas | {site: sharp})

    def log_density(first):
        breaks = state.breaks | {site: np.append(first, state.breaks[site][1:])}
        in_logits = svi._log_evidence(prior, "argument", breaks, space.counts["argument"])
        return in_logits - np.log(first * (1 - first))

    logs = np.array(list(map(log_density, grid)))
    rng, draws = np.random.default_rng(0), []
    for _ in range(400):
        state = observed.sweep(rng, prior, state)
        draws.append(state.breaks[site][0])
    exact = np.average(grid, weights=np.exp(logs - logs.max()))
    assert np.mean(draws) == pytest.approx(exact, abs=0.025)


def test_a_constraint_holds_whatever_the_features():
    transitive = (Category.parse(r"(S\N)/N"),)
    permits = Permits(
        [Constraint("tag", "VERB", False, transitive), Constraint("word", "Ate", True, transitive)]
    )
    featured = Category.parse(r"(S[part]\N[erg])/N")
    assert permits("ate", "VERB", featured) and not permits("saw", "VERB", featured)
    assert permits("saw", "VERB", DITRANSITIVE) and not permits("ate", "VERB", DITRANSITIVE)


@pytest.mark.parametrize("category", [r"S\N[erg]", "PP/N"])
def test_a_constraint_names_no_feature(category, tmp_path):
    (tmp_path / "constraints.txt").write_text(f"fix word to {category}\n")
    with pytest.raises(InputError, match="line 1: a constraint cannot name PP or a feature"):
        read_constraints(tmp_path / "constraints.txt")


def test_without_labels_to_go_by_the_chart_derives_under_the_tree(toy, toy_grammar):
    """So it does in the paper's setting, and under other schemes, once trees are taught."""
    grammar = toy_grammar.with_parts(valency=None)
    text = [replace(s, heads=None, relations=None) for s in read_corpus(toy)]
    text.append(Sentence.from_text("I/PRON ate/VERB chocolate/NOUN cake/NOUN in/ADP bed/NOUN"))
    parses, first = list(grammar.parse(text)), grammar._chart_parser(text)
    before = sum(p.heads == tuple(f.heads) for p, f in zip(parses, first, strict=True))
    assert sum(parse.heads == parse.derivation_heads for parse in parses) > before
    assert all(category == category.bare for parse in parses for category in parse.categories)
