"""The steps between a word and its partner in the other text."""

from collections.abc import Iterator

from entail.logic.alignment import is_same
from entail.logic.changes import CONTEXTS, Change, downward
from entail.logic.marking import date_change, predicate_changes, quantity_changes
from entail.logic.replacements import replaced
from entail.logic.route import Route
from entail.semantics.meaning import ordering_of
from entail.semantics.words import ContentWord


def aligned_changes(route: Route, one: ContentWord, is_opposite: bool) -> Iterator[Change]:
    """List what differs. With `is_opposite`, one of the two is the denied antonym of the other."""
    other, marks = route.partners[one], route.polarities
    polarity = _most_permissive(marks.of_word[one], marks.of_word[other])
    if change := date_change(one, other, polarity, route.language):
        yield change
        return
    if is_opposite:
        yield _opposite(one, other, polarity)
    elif not is_same(one, other):
        yield from _replacements(route, one, other)
    elif route.knowledge.is_unknown(one) and not one.is_name:
        yield Change(f"'{one.form}' is an unknown word", {"unknown word kept": 1})
    if not any(ordering_of(word, route.language) for word in (one, other)):
        yield from _attachment(route, one, other)
    if differing := ", ".join(sorted(one.unlisted ^ other.unlisted)):
        yield Change(f"'{differing}' is on one side only", {"unlisted function word": 1})
    of_quantity = _most_permissive(marks.of_quantity[one], marks.of_quantity[other])
    yield from quantity_changes(one, other, of_quantity)
    yield from predicate_changes(one, other, polarity)


def _most_permissive(*polarities: int) -> int:
    """A change may come before those that alter its context or after, so either one serves."""
    return max(polarities, key=lambda sign: (abs(sign), sign))


def _opposite(one: ContentWord, other: ContentWord, polarity: int) -> Change:
    """What is unsafe is not safe, but what is not rich need not be poor."""
    if polarity and other.is_denied == (polarity > 0):
        feature = "to a denied opposite"
    elif one.lemma.endswith(other.lemma) or other.lemma.endswith(one.lemma):
        feature = "from a denied opposite, by prefix"
    else:
        feature = "from a denied opposite"
    text = " → ".join(f"{'not ' * word.is_denied}{word.form}" for word in (one, other))
    return Change(text + CONTEXTS[polarity], {feature: 1}, sources=["WordNet: antonym"])


def _replacements(route: Route, one: ContentWord, other: ContentWord) -> Iterator[Change]:
    polarities, known = (
        {route.polarity(one), route.polarity(other)},
        (route.knowledge, route.language),
    )
    if polarities == {0}:
        yield from (replaced(one, other, sign, 0, *known) for sign in (1, -1))
    else:
        # The word may be replaced before its quantifier is, or after.
        narrows = "hyponym" in route.knowledge.relations(one, other)
        sign = -1 if -1 in polarities and (narrows or 1 not in polarities) else 1
        yield replaced(one, other, sign, sign, *known)
    adjectives = (word for word in one.dependents("amod") if word in route.partners)
    if one.is_predicate and any(route.lists("relative", word) for word in adjectives):
        text = f"what is so for a {one.form} may not be for a {other.form}"
        yield Change(text, {"standard": 1})


def _attachment(route: Route, one: ContentWord, other: ContentWord) -> Iterator[Change]:
    """Compare how two words hang from their heads: their markers, and whether they are asserted."""
    markers = [_marker(route, word) for word in (one, other)]
    if markers[0] != markers[1] and "agent" not in (one.role, other.role):
        relation = route.language.marker_relation(*markers) if all(markers) else "one side"
        if one.kind == other.kind == "adjective":  # "far from happy"
            relation = relation.replace("one side", "other")
        text = " ".join(f"{one.marker} {one.form} → {other.marker} {other.form}".split())
        context = downward(route.polarity(one), route.polarity(other))
        yield Change(text, {f"marker: {relation}": 1, **context})
    before, after = (word.embedding.if_affirmed if word.embedding else 1 for word in (one, other))
    is_governed = route.polarities.truths.keys().isdisjoint((one, other))
    is_comparable = is_governed and one.kind == other.kind and one.parent in route.partners
    if is_comparable and after and before != after:
        yield Change(f"'{other.form}' is asserted on one side only", {"embedding: changed": 1})


def _marker(route: Route, word: ContentWord) -> str:
    partner = route.partners[word]
    if word.relation == "iobj" and route.language.has("recipient_marker", partner.marker):
        return partner.marker
    is_denial = route.language.has("denial", word.marker)
    return route.language.first("accompaniment") if is_denial else word.marker
