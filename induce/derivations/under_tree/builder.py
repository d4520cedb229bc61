"""Find the derivation that gives a labelled tree."""

from collections.abc import Sequence
from typing import NamedTuple

from induce.ccg.category import Category
from induce.ccg.derivation import Derivation
from induce.corpus.trees import top_down
from induce.derivations.under_tree.growth import Growth
from induce.derivations.under_tree.lifting import hosts_of
from induce.derivations.under_tree.phrase import Blocked
from induce.derivations.under_tree.plan import Plan
from induce.derivations.under_tree.tree import ARGUMENTS, RoleTree, children_of
from induce.derivations.under_tree.valency import Valency

MAX_DEPTH = 100
"""The deepest tree that is derived, well within Python's stack. Only a faulty one is deeper."""
_RETRIES = 4


class Derived(NamedTuple):
    derivation: Derivation
    heads: tuple[int, ...]
    """The tree that it gives, numbered as in CoNLL. It departs only where no combinator serves."""
    categories: list[Category]
    arguments: list[int]
    """The positions of the words that fill a slot in the category of their head."""
    certainty: list[float]
    """For each word, p(its category given the tree)."""
    complete: bool
    """Whether the tree has one root, so that no fragments were joined."""


def derive(tree: RoleTree, valency: Valency = Valency()) -> Derived | None:  # noqa: B008
    """Derive the sentence of `tree`, unless that is deeper than `MAX_DEPTH`."""
    hosts, given_up, roots = hosts_of(tree), set[int](), tree.children[-1]
    if len(hosts) > MAX_DEPTH and _depth(hosts) > MAX_DEPTH:
        return None
    while True:
        plan = Plan(tree, valency, hosts, given_up)
        try:
            whole = Growth(plan, roots[0]).finished()
        except Blocked as blocked:
            assert plan.carriers, "only a displaced word can be blocked"
            is_known = blocked.word in plan.carriers and len(given_up) < _RETRIES
            given_up |= {blocked.word} if is_known else set(plan.carriers)
            continue
        arguments = [word for word, role in enumerate(plan.roles) if role in ARGUMENTS]
        heads = tuple([head + 1 for head in plan.heads])
        return Derived(
            whole.node, heads, plan.categories, arguments, plan.certainty, len(roots) == 1
        )


def within_depth(heads: list[int]) -> list[int]:
    """CoNLL's heads, with each word that is too deep to derive moved up until it is not."""
    if len(heads) < MAX_DEPTH:
        return heads
    heads, depths = [0, *heads], [0] * (len(heads) + 1)
    for word in top_down(children_of([head - 1 for head in heads[1:]])):
        if depths[heads[word + 1]] == MAX_DEPTH - 1:
            heads[word + 1] = heads[heads[word + 1]]
        depths[word + 1] = depths[heads[word + 1]] + 1
    return heads[1:]


def _depth(heads: Sequence[int]) -> int:
    depths = [0] * (len(heads) + 1)
    for word in top_down(children_of(heads)):
        depths[word] = depths[heads[word]] + 1
    return max(depths)
