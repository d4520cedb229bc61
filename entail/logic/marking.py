"""The steps that change a word's quantity, modality, frequency, tense or degree."""

import math
from collections.abc import Iterator

from entail.logic.changes import CONTEXTS, Change, downward
from entail.semantics.quantity import Quantity, quantity_of
from entail.semantics.words import POSSIBILITIES, ContentWord
from entail.text.language import Language

_WEAKER_MODALS = {
    "": ("ability", "possibility", "likelihood"),
    "certainty": ("", "likelihood", "possibility"),
    "likelihood": ("possibility",),
    "obligation": ("permission",),
}


def quantity_changes(one: ContentWord, other: ContentWord, polarity: int) -> Iterator[Change]:
    """Compare the quantifiers of two aligned nouns. `polarity` is that of the quantifiers."""
    text = f"{_spelled(one)} → {_spelled(other)}{CONTEXTS[polarity]}"
    narrow, broad = (one, other)[:: polarity or 1]
    if bool(one.only) != bool(other.only):
        change = f"'{one.only or other.only}' is {'dropped' if one.only else 'added'}"
        yield Change(change, {"only: dropped" if narrow.only and polarity else "only: added": 1})
    before, after = narrow.quantity, broad.quantity
    if one.quantity.is_within(other.quantity):
        yield Change(text, {"quantifier: weaker, if exact": 1})
    elif other.quantity.is_within(one.quantity):
        yield Change(text, {"quantifier: stronger or other": 1})
    elif broad.is_definite and not broad.quantity.text and _is_part(narrow):
        yield Change(text, {"quantifier: from a part to the whole": 1})
    elif before.is_existential and after.is_existential:
        if polarity == 1 and broad.is_plural and not narrow.is_plural and narrow.kind == "noun":
            yield Change(f"{one.form} → {other.form}, a plural", {"quantifier: plural": 1})
    elif (before.kind, before.low, before.high) != (after.kind, after.low, after.high):
        kind = _relation(before, after) if polarity else "stronger or other"
        yield Change(text, {f"quantifier: {kind}": 1, **downward(polarity)})


def _is_part(noun: ContentWord) -> bool:
    """Whether a phrase such as "two of the dogs" speaks of some and not of all."""
    has_partitive = noun.quantity.text not in noun.function_forms
    return (
        bool(noun.quantity.text)
        and not noun.quantity.is_universal
        and (has_partitive or noun.quantity.kind == "share")
    )


def _relation(before: Quantity, after: Quantity) -> str:
    if before.is_bare and after.is_bare and not after.is_existential:
        return "a smaller number" if before.implies(after) else "a larger number"
    if before.implies(after):
        return "weaker"
    if before.exact.implies(after):
        return "weaker, if exact"
    if before.excludes(after):
        return "exclusive"
    if before.exact.excludes(after) or before.excludes(after.exact):
        return "exclusive, if exact"
    return "a number" if before.kind == "plain" and after.is_bare else "stronger or other"


def predicate_changes(one: ContentWord, other: ContentWord, polarity: int) -> Iterator[Change]:
    """Compare the modality, frequency, tense and degree of two aligned words."""
    narrow, broad = (one, other)[:: polarity or 1]

    def change(before: str, after: str, feature: str) -> Change:
        text = f"{before or 'plain'} → {after or 'plain'}, of '{one.form}'{CONTEXTS[polarity]}"
        return Change(text, {feature: 1, **downward(polarity)})

    if one.modals != other.modals:
        before, after = (" and ".join(word.modals) for word in (narrow, broad))
        is_alike = {before, after} <= set(POSSIBILITIES)
        is_weaker = polarity and after in _WEAKER_MODALS.get(before, ())
        kind = "weaker" if is_weaker else "alike" if is_alike else "stronger or other"
        yield change(" and ".join(one.modals), " and ".join(other.modals), f"modal: {kind}")
    if gap := narrow.frequency_rank - broad.frequency_rank:
        kind = "weaker" if gap > 0 and polarity else "stronger"
        yield change(one.frequency, other.frequency, f"frequency: {kind}")
    tenses = {one.tense, other.tense}
    if len(tenses) > 1 and (
        "" not in tenses or ("future" in tenses and one.modals == other.modals)
    ):
        kind = (
            "past and present"
            if "future" not in tenses
            else "future, and none"
            if "" in tenses
            else "future"
        )
        yield change(one.tense, other.tense, f"tense: {kind}")
    is_done = broad.tense == "past" and not broad.is_progressive and broad.dependents("obj")
    if narrow.is_progressive and is_done:
        yield Change(f"'{narrow.form}' may not have been finished", {"aspect: finished": 1})
    if one.degree != other.degree:
        are_compared = all(word.degree in ("more", "less", "as") for word in (one, other))
        is_opposed = are_compared or {one.degree, other.degree} == {"most", "least"}
        kind = (
            "opposite"
            if is_opposed
            else "from a superlative"
            if narrow.degree == "most" and not broad.degree
            else "other"
        )
        yield change(one.degree, other.degree, f"degree: {kind}")


def date_change(
    one: ContentWord, other: ContentWord, polarity: int, language: Language
) -> Change | None:
    """Compare two phrases such as "in 1908" and "before 1920". Return None if they are not such."""
    spans = []
    for word in (one, other):
        number = quantity_of(word.form, language) if word.tag == "NUM" else None
        if not (number and number.is_bare and word.marker):
            return None
        side = language.connective(word.marker)
        spans.append(
            {"before": (-math.inf, number.low - 1), "after": (number.low + 1, math.inf)}.get(
                side, (number.low, number.low)
            )
        )
    (low, high), (lowest, highest) = spans[:: polarity or 1]
    if math.inf not in (-low, high, -lowest, highest) or spans[0] == spans[1]:
        return None
    is_within = polarity and lowest <= low and high <= highest
    kind = (
        "weaker"
        if is_within
        else "exclusive"
        if high < lowest or highest < low
        else "stronger or other"
    )
    text = f"{one.marker} {one.form} → {other.marker} {other.form}{CONTEXTS[polarity]}"
    return Change(text, {f"quantifier: {kind}": 1, **downward(polarity)})


def _spelled(word: ContentWord) -> str:
    is_alone = word.form.lower() == word.quantity.text
    return word.form if is_alone else f"{word.quantity.text} {word.form}".strip()
