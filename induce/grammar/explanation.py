"""Find the derivation that explains each chosen tree."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from induce.ccg.derivation import Derivation
from induce.corpus.sentence import with_heads
from induce.derivations.parser import ChartParser
from induce.derivations.pieces import ChartParse
from induce.derivations.under_tree import Derived, RoleTree, Valency, derive
from induce.derivations.under_tree.tree import AUXILIARY, COPULA, MARKERS
from induce.hypotheses.vocabulary import TagSet
from induce.preferences.constraints import Permits
from induce.settings import Settings
from induce.trees.model import Trees

OF_ATOM, OF_MODIFIER, OF_PREDICATE, OF_ARGUMENT, OF_HOST = 0.125, 0.8, 0.35, 0.6, 0.4
"""The powers of arcs' confidences in that of a category, since a wrong arc may leave it right.

The first three are of the word's own arc. They were chosen with `benchmarks/derivations.py
--development`, which checks the result.
"""
_FUNCTION_WORDS = MARKERS | {COPULA, AUXILIARY}
_TINY = 1e-9


def derives_under_trees(settings: Settings, arcs_overrule: bool) -> bool:
    """Whether labels decide the categories. If not, they are the chart's, as in the paper."""
    return arcs_overrule and settings.has_network


class Explanation(NamedTuple):
    """What a `Parse` says of its derivation."""

    derivation: Derivation
    heads: tuple[int, ...]
    category_confidence: tuple[float, ...]
    complete: bool
    log_posterior: float | None

    @staticmethod
    def of_chart(parse: ChartParse) -> "Explanation":
        return Explanation(
            parse.derivation(),
            tuple(parse.heads.tolist()),
            tuple(parse.category_posterior.tolist()),
            parse.log_probability is not None,
            parse.log_posterior,
        )


@dataclass(frozen=True)
class Explainer:
    """Derives sentences under their trees, by the `valency`, or without one by the chart."""

    tagset: TagSet
    chart_parser: ChartParser
    valency: Valency | None
    permits: Permits
    samples: int | None

    def __call__(self, parses: Sequence[ChartParse], trees: Sequence[Trees]) -> list[Explanation]:
        explained = list(map(self._by_labels, parses, trees))
        # The chart has a second try, with the tree as evidence, where its first gave another.
        again = {
            index: with_heads(parse.sentence, tree.heads.tolist(), tree.relations.tolist())
            for index, (parse, tree) in enumerate(zip(parses, trees, strict=True))
            if not explained[index] and (parse.heads != tree.heads).any()
        }
        guided = self.chart_parser(list(again.values()), samples=self.samples) if again else []
        for index, parse in zip(again, guided, strict=True):
            heads = trees[index].heads
            if (parse.heads == heads).sum() > (parses[index].heads == heads).sum():
                explained[index] = Explanation.of_chart(parse)
        return [e or Explanation.of_chart(p) for e, p in zip(explained, parses, strict=True)]

    def _by_labels(self, parse: ChartParse, tree: Trees) -> Explanation | None:
        """The derivation that the labels call for, unless a constraint forbids its categories."""
        if self.valency is None:
            return None
        sentence = parse.sentence
        tags = list(map(self.tagset.universal, sentence.tags))
        roles = RoleTree(sentence, tags, tree.heads.tolist(), tree.relations.tolist())
        derived = derive(roles, self.valency)
        if not derived or not self.permits.all_of(derived.derivation):
            return None
        confidences = np.maximum(tree.head_confidence * tree.label_confidence, _TINY).tolist()
        of_arcs = [p for p, tag in zip(confidences, tags, strict=True) if tag != "PUNCT"]
        return Explanation(
            derived.derivation,
            derived.heads,
            _category_confidence(derived, roles, confidences),
            derived.complete,
            sum(map(math.log, of_arcs + derived.certainty)) if derived.complete else None,
        )


def _category_confidence(
    derived: Derived, tree: RoleTree, arcs: Sequence[float]
) -> tuple[float, ...]:
    """A category rests on the word's arc, its arguments' arcs, and a function word's host's."""
    confidences = list(derived.certainty)
    for word, category in enumerate(derived.categories):
        if category.atom:
            confidences[word] *= 1 if tree.tags[word] == "PUNCT" else arcs[word] ** OF_ATOM
        elif tree.roles[word] in _FUNCTION_WORDS:
            confidences[word] *= arcs[word] ** OF_MODIFIER * arcs[tree.heads[word]] ** OF_HOST
        else:
            is_modifier = category.is_modifier and tree.tags[word] != "VERB"
            confidences[word] *= arcs[word] ** (OF_MODIFIER if is_modifier else OF_PREDICATE)
    for word in derived.arguments:
        if head := derived.heads[word]:
            confidences[head - 1] *= arcs[word] ** OF_ARGUMENT
    return tuple(confidences)
