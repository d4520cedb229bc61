"""The steps that gain, lose or move a negation."""

from collections.abc import Iterator

from entail.logic.changes import Change
from entail.logic.route import Route
from entail.logic.structure import is_choice
from entail.semantics.embedding import CONDITIONS
from entail.semantics.scope import Operator
from entail.semantics.words import ContentWord


def negation_changes(route: Route) -> Iterator[Change]:
    at_start = set(route.start.words)
    unanswered = [o for side in route.polarities.unanswered for o in side if not _repeats(route, o)]
    if len(unanswered) > 1:
        text = f"'{unanswered[0].word}' and '{unanswered[1].word}' deny different things"
        yield Change(text, {"negation moved": 1})
    elif unanswered and unanswered[0].source in at_start:
        yield Change(f"'{unanswered[0].word}' is on one side only", {"negation lost": 1})
    elif unanswered:
        yield _gained(route, unanswered[0])
    for pair in route.polarities.answered:
        before, after = pair if pair[0].source in at_start else pair[::-1]
        yield from _answered(route, before, after)


def denied_opposite(route: Route) -> ContentWord | None:
    """Find the word of `start` in a pair such as "unsafe" and "not safe"."""
    negations = [operator for side in route.polarities.unanswered for operator in side]
    if len(negations) != 1 or not (word := negations[0].source).negations:
        return None
    other = route.partners.get(word)
    if other is None or "antonym" not in route.knowledge.relations(word, other):
        return None
    return word if word in route.start.words else other


def _gained(route: Route, negation: Operator) -> Change:
    predicates = {*negation.scope, negation.source.parent if negation.denies == "phrase" else None}
    for word in route.end.words:
        is_outside = word.relation == "nsubj" and word not in negation.scope
        other = route.partners.get(word) if is_outside and word.parent in predicates else None
        if other and _is_partial(word) and not other.quantity.is_universal:
            text = f"'{negation.word}' may be said of other {word.form}"
            return Change(text, {"negation of others": 1})
    features = {
        "negation gained": 1.0,
        "negation of a phrase": negation.denies == "phrase",
        "negation in a downward context": _is_unasserted(route, negation.source),
    }
    return Change(f"'{negation.word}' is on one side only", features)


def _answered(route: Route, before: Operator, after: Operator) -> Iterator[Change]:
    """Compare the reach of two negations that deny the same words."""
    moved, denied = route.partners.get(before.source), after.source
    if moved and denied in route.partners and before.source.negations and denied.negations:
        path = {moved, *moved.ancestors()} ^ {denied, *denied.ancestors()}
        if any(word.embedding for word in path):  # "did not say that", "said that ... not"
            text = f"the denial of '{before.source.form}' moves to '{denied.form}'"
            yield Change(text, {"negation raised or lowered": 1})
    subject = denied.root.subject
    is_specific = subject and subject in after.scope and subject.is_specific
    if (before.denies, after.denies) == ("predicate", "clause") and not is_specific:
        yield Change(f"'{after.word}' denies more than '{before.word}'", {"negation widened": 1})


def _repeats(route: Route, negation: Operator) -> bool:
    """Whether it is the second "not" of "not A and not B", beside "not A or B"."""
    words = {route.partners[word] for word in negation.scope if word in route.partners}
    operators = [operator for pair in route.polarities.answered for operator in pair]
    is_nested = any(negation.source in operator.scope for operator in operators)
    is_conjunct = negation.source.relation == "conj" and not is_nested
    return is_conjunct and any(words <= operator.scope for operator in operators)


def _is_unasserted(route: Route, word: ContentWord) -> bool:
    """Whether a word stands where denying it does not deny the text."""
    chain = [word, *word.ancestors()]
    unmatched = [child for w in chain for child in w.children if child not in route.partners]
    is_conditional = any(w.embedding in CONDITIONS.values() for w in (*chain, *unmatched))
    is_conditional |= any(
        w.relation == "acl" and w.parent and w.parent.quantity.text for w in chain
    )
    return is_conditional or any(map(is_choice, chain[1:])) or route.polarity(word) < 1


def _is_partial(noun: ContentWord) -> bool:
    """Whether a subject speaks of some of its kind only, so that others may differ."""
    quantity = noun.quantity
    is_most = quantity.kind == "share" and quantity.low > 0.5
    return quantity.kind != "plain" and not (quantity.is_bare or is_most)
