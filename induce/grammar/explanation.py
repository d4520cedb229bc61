"""Find the derivation that explains each chosen tree."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress
from typing import NamedTuple, cast

import numpy as np

from induce.ccg.category import Category
from induce.ccg.derivation import Derivation
from induce.corpus.sentence import Sentence, with_heads
from induce.derivations.pieces import ChartParse
from induce.derivations.under_tree import Derived, RoleTree, Valency, derive
from induce.derivations.under_tree.builder import within_depth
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
    categories: tuple[Category, ...]
    heads: tuple[int, ...]
    category_confidence: tuple[float, ...]
    complete: bool
    log_posterior: float | None

    @staticmethod
    def of_chart(parse: ChartParse) -> "Explanation":
        return Explanation(
            parse.derivation(),
            tuple(parse.categories),
            tuple(parse.heads.tolist()),
            tuple(parse.category_posterior.tolist()),
            parse.log_probability is not None,
            parse.log_posterior,
        )


@dataclass(frozen=True)
class Explainer:
    """Derives sentences under their trees, by the `valency`, or without one by the chart."""

    tagset: TagSet
    by_chart: Callable[[Sequence[Sentence]], list[ChartParse]]
    valency: Valency | None
    permits: Permits

    def __call__(
        self,
        sentences: Sequence[Sentence],
        trees: Sequence[Trees],
        of_chart: Sequence[ChartParse] | None,
    ) -> Iterator[Explanation]:
        """`of_chart` are the chart's parses of the sentences, if it has been run.

        If not, there is a valency and no constraint, and the labels explain every sentence.
        """
        by_labels = map(partial(self._by_labels, may_be_deep=bool(of_chart)), sentences, trees)
        if not of_chart:
            return cast(Iterator[Explanation], by_labels)
        explained = list(by_labels)
        left = [index for index, found in enumerate(explained) if not found]
        closest = iter(self._closest([of_chart[i] for i in left], [trees[i] for i in left]))
        return (found or Explanation.of_chart(next(closest)) for found in explained)

    def _closest(self, parses: Sequence[ChartParse], trees: Sequence[Trees]) -> list[ChartParse]:
        """Give the chart a second try, with the tree as evidence, where its first gave another."""
        again = {
            index: with_heads(parse.sentence, tree.heads.tolist(), tree.relations.tolist())
            for index, (parse, tree) in enumerate(zip(parses, trees, strict=True))
            if (parse.heads != tree.heads).any()
        }
        closest, guided = list(parses), self.by_chart(list(again.values())) if again else []
        for index, parse in zip(again, guided, strict=True):
            heads = trees[index].heads
            if (parse.heads == heads).sum() > (parses[index].heads == heads).sum():
                closest[index] = parse
        return closest

    def _by_labels(self, sentence: Sentence, tree: Trees, may_be_deep: bool) -> Explanation | None:
        """The derivation that the labels call for, unless a constraint forbids its categories."""
        if self.valency is None:
            return None
        tags = list(map(self.tagset.universal, sentence.tags))
        heads = tree.heads.tolist() if may_be_deep else within_depth(tree.heads.tolist())
        roles = RoleTree(sentence, tags, heads, tree.relations.tolist())
        derived = derive(roles, self.valency)
        if not derived or not self.permits.all_of(derived.derivation):
            return None
        confidences = np.maximum(tree.head_confidence * tree.label_confidence, _TINY).tolist()
        of_arcs = compress(confidences, map("PUNCT".__ne__, tags))
        return Explanation(
            derived.derivation,
            tuple(derived.categories),
            derived.heads,
            _category_confidence(derived, roles, confidences),
            derived.complete,
            sum(map(math.log, chain(of_arcs, derived.certainty))) if derived.complete else None,
        )


def _category_confidence(
    derived: Derived, tree: RoleTree, arcs: Sequence[float]
) -> tuple[float, ...]:
    """A category rests on the word's arc, its arguments' arcs, and a function word's host's."""
    confidences, tags, roles = list(derived.certainty), tree.tags, tree.roles
    for word, category in enumerate(derived.categories):
        if category.atom:
            confidences[word] *= 1.0 if tags[word] == "PUNCT" else arcs[word] ** OF_ATOM
        elif roles[word] in _FUNCTION_WORDS:
            confidences[word] *= arcs[word] ** OF_MODIFIER * arcs[tree.heads[word]] ** OF_HOST
        else:
            is_modifier = category.is_modifier and tags[word] != "VERB"
            confidences[word] *= arcs[word] ** (OF_MODIFIER if is_modifier else OF_PREDICATE)
    for word in derived.arguments:
        if head := derived.heads[word]:
            confidences[head - 1] *= arcs[word] ** OF_ARGUMENT
    return tuple(confidences)
