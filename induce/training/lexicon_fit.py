"""Derive the text and the user's trees, and estimate a grammar from those derivations."""

from collections.abc import Callable, Sequence
from itertools import chain, filterfalse
from typing import TYPE_CHECKING

from induce.ccg.derivation import Derivation
from induce.corpus.relations import NO_RELATION
from induce.corpus.sentence import Sentence
from induce.derivations.under_tree import RoleTree, Valency, derive
from induce.grammar.derived import DerivedGrammar
from induce.grammar.grammar import Grammar
from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.observed import Uses, observed_space
from induce.hypotheses.vocabulary import TagSet
from induce.preferences.constraints import Permits

if TYPE_CHECKING:
    from induce.maths import Prior

DERIVED_WORDS = 12_000
"""How many words of the text are parsed and derived. The user's trees come on top of these."""


def fit_lexicon(
    grammar: Grammar,
    builder: SpaceBuilder,
    text: Sequence[Sentence],
    trees: Sequence[Sentence],
    prior: "Prior | None",
) -> tuple[Valency, DerivedGrammar | None, dict[str, int]]:
    """What derives sentences under their trees, the grammar of the derivations, and its size."""
    read = role_trees(grammar, text, trees)
    valency, permits = Valency.of(read), Permits(builder.constraints)
    analyses: list[tuple[Derivation, tuple[int, ...]] | None] = [
        derived[:2] if derived and permits.all_of(derived.derivation) else None
        for derived in (derive(tree, valency) for tree in read)
    ]
    # Where a constraint rules out what the labels call for, the chart's derivation counts.
    refused = [tree.sentence for tree, found in zip(read, analyses, strict=True) if not found]
    parses = grammar.with_parts(valency=valency).parse(refused)
    of_chart = ((parse.derivation, parse.derivation_heads) for parse in parses)
    printed = [found or next(of_chart) for found in analyses]

    uses = Uses((derivation for derivation, _ in printed), builder.tagset.universal)
    counts = {
        "sentences": len(read),
        "words": uses.leaves.total(),
        "lexical_categories": len({uses.symbols[symbol].category for symbol, *_ in uses.leaves}),
        "rules": len({production for production, _ in uses.steps}),
        "underivable": sum(
            any(
                head + 1 != found and tag != "PUNCT"
                for head, found, tag in zip(tree.heads, derived, tree.tags, strict=True)
            )
            for tree, (_, derived) in zip(read[: len(trees)], printed, strict=False)
        ),
    }
    if not uses.steps:
        return valency, None, counts
    from induce.inference.observed import fit_observed  # It reads the prior through NumPyro.

    space = observed_space(uses, builder.priors)
    posterior = fit_observed(space.structure, space.counts, grammar.settings, prior)
    return valency, DerivedGrammar.of(space, posterior), counts


def role_trees(
    grammar: Grammar, text: Sequence[Sentence], trees: Sequence[Sentence] = ()
) -> list[RoleTree]:
    """The user's trees, completed by the parser, and then its trees of a sample of the text."""
    universal = TagSet(grammar.tags, grammar.settings.knowledge).universal
    to_parse = chain(filterfalse(_is_whole, trees), _sample(grammar, text, universal))
    return [
        RoleTree(tree, list(map(universal, tree.tags)), tree.heads or (), tree.given_relations)
        for tree in chain(filter(_is_whole, trees), grammar.chosen_trees(to_parse))
    ]


def _is_whole(tree: Sentence) -> bool:
    return tree.heads is not None and NO_RELATION not in tree.given_relations


def _sample(
    grammar: Grammar, text: Sequence[Sentence], universal: Callable[[str], str]
) -> list[Sentence]:
    """Evenly spaced sentences, among those that are short enough to train on and have no tree."""
    longest = grammar.settings.max_length
    stride = max(sum(map(len, text)) // (4 * DERIVED_WORDS), 1)
    short = [
        sentence
        for sentence in text[::stride]
        if sum(universal(tag) != "PUNCT" for tag in sentence.tags) <= longest
        and not grammar.was_taught(sentence)
    ]
    count = min(len(short), len(short) * DERIVED_WORDS // max(sum(map(len, short)), 1))
    return [short[index * len(short) // count] for index in range(count)]
