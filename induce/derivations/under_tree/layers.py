"""What kind of phrase a word heads, and in which layer of it each dependent belongs."""

from collections.abc import Set

from induce.derivations.under_tree import order
from induce.derivations.under_tree.plan import FRAGMENT, Plan
from induce.derivations.under_tree.tree import (
    ARGUMENTS,
    AUXILIARY,
    CASE,
    CONJUNCT,
    COPULA,
    MARK,
    MARKERS,
    MODIFIER,
    NOMINAL,
    PUNCTUATION,
    RELATIVE,
    SUBJECT,
    VERBAL,
)

CLAUSE, NOUN, NOUN_PREDICATE, FUNCTOR = "clause", "noun", "noun predicate", "functor"
"""A functor has the category that its head wants of it, such as `N/N`, with no change of type."""

_NAMES = frozenset(["fixed", "flat", "compound", "goeswith"])
_OF_NOUNS = _NAMES | {"det", "amod", "nummod", "nmod", "acl", "appos", "clf"}
_FUNCTOR_LABELS = _NAMES | {"det", "amod", "nummod", "clf", "advmod", "discourse", "punct"}
_FUNCTOR_LABELS |= {"aux", "cop", "case", "mark", "cc"}
_PREDICATING = frozenset([SUBJECT, COPULA, AUXILIARY, RELATIVE])
_QUALITIES = ("ADJ", "ADV")


def kind_of(plan: Plan, word: int, roles: Set[str], modifies: bool, shares: bool) -> str:
    """`roles` are its dependents'. It `modifies` its head, or `shares` a conjunct's subject."""
    tree = plan.tree
    tag, label = tree.tags[word], tree.labels[word]
    is_marked = CASE in roles or MARK in roles
    is_predicate = shares or not roles.isdisjoint(_PREDICATING)
    if tag in VERBAL:
        is_plain = not (is_predicate or is_marked) and roles.isdisjoint(ARGUMENTS)
        return FUNCTOR if modifies and is_plain and label in _FUNCTOR_LABELS else CLAUSE
    if tag in _QUALITIES and CASE not in roles:
        is_complement = label in ("xcomp", "ccomp") or (plan.heads[word] < 0 and tag == "ADJ")
        if is_predicate or is_complement or MARK in roles:
            return CLAUSE
    if is_predicate:
        return NOUN_PREDICATE
    if modifies and not is_marked:
        is_functor = tag not in NOMINAL or label in _FUNCTOR_LABELS or plan.roles[word] == RELATIVE
        if is_functor or tree.morphology[word].is_possessive:
            return FUNCTOR
    return NOUN


def layer_of(plan: Plan, word: int, head: int, kind: str, modifies: bool) -> int:
    """The layer in which `word` joins the phrase of `head`, which is of this `kind`."""
    role, label = plan.roles[word], plan.tree.labels[word]
    if role in (PUNCTUATION, FRAGMENT):
        return order.LAST
    if word in plan.carriers:
        return order.INNER_ARGUMENT
    if role == CONJUNCT:
        return _layer_of_conjunct(plan, word, head, kind, modifies)
    if role == MODIFIER and label in _NAMES:
        return order.NAME
    if kind in (NOUN, FUNCTOR):
        return order.ADPOSITION if role in MARKERS else order.NOUN_MODIFIER
    if role in ARGUMENTS:
        return order.OUTER_ARGUMENT if role == SUBJECT else order.INNER_ARGUMENT
    if kind == NOUN_PREDICATE:
        if role in (CASE, COPULA):
            return order.ADPOSITION if role == CASE else order.LINKING_VERB
        if label in _OF_NOUNS:
            return order.NOUN_MODIFIER
    if role in (COPULA, AUXILIARY):
        return order.AUXILIARY_VERB
    return order.SUBORDINATOR if role in MARKERS else order.CLAUSE_MODIFIER


def _layer_of_conjunct(plan: Plan, word: int, head: int, kind: str, modifies: bool) -> int:
    """A conjunct joins as soon as the first has all that it has, and shares the rest."""
    tree, roles = plan.tree, {plan.roles[other] for other in plan.dependents[word]}
    is_clause = tree.tags[word] in VERBAL or not roles.isdisjoint(_PREDICATING)
    if kind == FUNCTOR:
        return order.NOUN_CONJUNCT
    if kind == NOUN or (kind == NOUN_PREDICATE and not is_clause):
        is_marked = not roles.isdisjoint(MARKERS)
        if is_marked and plan.having(head, *MARKERS):
            return order.MARKED_CONJUNCT
        cases = {tree.morphology[other].case for other in (word, head)} - {""}
        is_unlike = is_marked or is_clause or len(cases) > 1
        return order.OUTER_CONJUNCT if is_unlike and modifies else order.NOUN_CONJUNCT
    if not roles.isdisjoint(MARKERS):
        return order.OUTER_CONJUNCT
    agreements = zip(*(tree.morphology[other].agreement for other in (word, head)), strict=True)
    disagrees = any(ours and theirs and ours != theirs for ours, theirs in agreements)
    if SUBJECT in roles or (disagrees and tree.tags[word] == tree.tags[head] == "VERB"):
        return order.CLAUSE_CONJUNCT
    forms = {(tree.tags[other], tree.morphology[other].form) for other in (word, head)}
    is_alike = len(forms) == 1 and roles.isdisjoint(_PREDICATING)
    return order.BARE_VERB_CONJUNCT if is_alike else order.VERB_CONJUNCT
