"""The steps that change how words stand to each other: their roles, orderings and connectives."""

from collections.abc import Iterator

from entail.logic.changes import CONTEXTS, Change, downward
from entail.logic.route import Route
from entail.semantics.meaning import Meaning, Ordering
from entail.semantics.words import ContentWord

_OPEN = {"nonveridical", "downward"}
_PROMOTED = ("nmod", "obl", "obj", "amod")


def structure_changes(route: Route) -> Iterator[Change]:
    """List what the end says and the start does not, or the reverse in a downward context."""
    partners = route.partners
    for claim, source in ((route.end, route.start), (route.start, route.end)):
        is_new = claim is route.end
        for head, word in claim.links:
            if head in partners and word in partners:
                sides = (head, word), (partners[head], partners[word])
                polarity = max(min(map(route.polarity, side)) for side in sides)
                if (polarity >= 0) == is_new and (
                    change := _link(route, head, word, claim, source)
                ):
                    yield change
        for ordering in claim.orderings:
            if {ordering.first, ordering.second} <= partners.keys():
                yield from _ordering(route, ordering, source, is_new)
    yield from _connectives(route)
    yield from _lost_opener(route)


def _link(
    route: Route, head: ContentWord, word: ContentWord, claim: Meaning, source: Meaning
) -> Change | None:
    """Describe a link that `claim` has. Return None if `source` has it too."""
    old_head, old_word = route.partners[head], route.partners[word]
    role, old_role = claim.links[head, word], source.links.get((old_head, old_word))
    turned = source.links.get((old_word, old_head))
    # "The door is closed" has a patient, and "the door is open" a modifier.
    if old_role == role or (turned and (head.kind, word.kind) != (old_head.kind, old_word.kind)):
        return None
    if old_role:
        kind = "exchanged" if "agent" in (role, old_role) else "recast"
        text = f"{word.form} is the {role} of {head.form} on one side, and its "
        text += f"{old_role} on the other"
    else:
        kind = "exchanged" if turned == role else "turned" if turned else f"new {role}"
        text = f"{word.form} is the {role} of {head.form} on one side only"
    if old_word.sentence is not old_head.sentence:
        return Change(text, {"role: from another sentence": 1})
    if not old_role and (change := _promotion(route, head, word, role)):
        return change
    if any(route.language.has("symmetric", one.lemma, one.marker) for one in (head, word)):
        return Change(text, {"role: of a symmetric word": 1})
    # Where the words stand as they stood, it is likelier that a parse is wrong.
    between = _between(route, head, word, claim)
    old_between = [route.partners[one] for one in _between(route, old_head, old_word, source)]
    in_place = between[0] is old_between[0] and head.passive == old_head.passive
    is_unmoved = between == old_between and in_place and word.marker == old_word.marker
    if is_unmoved or _stretch(head, word) == _stretch(old_head, old_word):
        return Change(text, {"role: the same words between": 1})
    is_taken = any(pair[0] is old_head and source.links[pair] == role for pair in source.links)
    in_place &= not (role == "agent" and is_taken)
    features = {
        f"role: {kind}": 1.0,
        "role: taken from another": role in ("agent", "patient") and is_taken,
        "role: words in the same order": in_place and role != "modifier",
        "role: words as far apart": in_place and abs(len(between) - len(old_between)) <= 1,
        "role: understood": any(w.relation == "advcl" and not w.subject for w in (head, word)),
    }
    return Change(text, features)


def _promotion(route: Route, head: ContentWord, word: ContentWord, role: str) -> Change | None:
    """Describe a word that takes the place of its dropped head.

    The roof of the house is not the house, but a slice of bread is bread.
    """
    old_word = route.partners[word]
    above = old_word.parent
    if not above or above in route.partners or old_word.relation not in _PROMOTED:
        return None
    text = f"{word.form} takes the place that {above.form} had, with {head.form}"
    if route.language.has("portion", above.lemma, old_word.marker):
        return Change(text, {"role: of a portion": 1})
    is_same_phrase = role == "oblique" and old_word.marker == word.marker
    if (above.kind == "noun" or role == "agent" or word.is_predicate) and not is_same_phrase:
        return Change(text, {"role: of a dropped word": 1})
    return None


def _between(
    route: Route, one: ContentWord, other: ContentWord, meaning: Meaning
) -> list[ContentWord]:
    """List the aligned words from one of two words to the other, in the text's order."""
    first, last = sorted(map(meaning.words.index, (one, other)))
    return [word for word in meaning.words[first : last + 1] if word in route.partners]


def _ordering(route: Route, ordering: Ordering, source: Meaning, is_new: bool) -> Iterator[Change]:
    kind, first, second = ordering
    old = Ordering(kind, route.partners[first], route.partners[second])
    is_hypothetical = kind in ("condition", "unless")
    if old in source.orderings or not (is_new or is_hypothetical):
        return
    name = {"before": "comes before", "cause": "is the cause of"}.get(kind, "is a condition of")
    text = f"'{first.form}' {name} '{second.form}' on one side"
    if Ordering(kind, old.second, old.first) in source.orderings:
        feature = "order: reversed in time" if kind == "before" else "order: reversed"
        yield Change(f"{text}, and the reverse on the other", {feature: 1})
    else:
        yield Change(f"{text} only", {"order: on one side": 1})


def _connectives(route: Route) -> Iterator[Change]:
    for word in route.start.words:
        members = [w for w in (word, *word.dependents("conj")) if w in route.partners]
        others = {route.partners[member].first_conjunct for member in members}
        if len(members) < 2 or len(others) > 1:
            continue
        before, after = is_choice(word), is_choice(others.pop())
        if before != after:
            polarity = route.polarity(word)
            text = " → ".join("or" if side else "and" for side in (before, after))
            kind = "weaker" if polarity == (1 if after else -1) else "stronger"
            yield Change(
                text + CONTEXTS[polarity], {f"connective: {kind}": 1, **downward(polarity)}
            )


def _lost_opener(route: Route) -> Iterator[Change]:
    """Notice a dropped "if" or "rumour that" before the kept words, whatever the parse says."""
    kept = [word for word in route.start.words if word in route.partners]
    if not kept or len(route.end.readings) > 1:
        return
    language, others = route.language, route.end.root.sentence
    lemmas = {
        word.position: word.lemma for word in route.start.words if word.sentence is kept[0].sentence
    }
    for position in reversed(range(kept[0].position)):
        token = kept[0].sentence[position]
        if not token[:1].isalnum():
            return
        kinds = set(language.kinds("embedding", lemmas.get(position - 1, "")))
        is_reported = language.has("complementiser", token) and kinds and kinds <= _OPEN
        is_supposed = language.has("question", token) or language.has("condition", token)
        is_choice_lost = language.has("opens_choice", token) and not language.has(
            "disjunction", *others
        )
        if is_choice_lost or ((is_reported or is_supposed) and token not in others[: position + 1]):
            yield Change(f"'{token}' is dropped, and what it opens is not asserted", {"opener": 1})
            return


def is_choice(word: ContentWord) -> bool:
    """Whether a word is one of the alternatives of "cats or dogs" and "all cats and dogs"."""
    first = word.first_conjunct
    conjuncts = first.dependents("conj")
    are_bare = (other.connective == "and" and len(other.function_words) == 1 for other in conjuncts)
    is_union = first.quantity.is_universal and any(are_bare)
    return is_union or any(other.connective == "or" for other in conjuncts)


def _stretch(one: ContentWord, other: ContentWord) -> list[str]:
    """List the tokens from one word to another, with the marker before each."""
    first, last = sorted((one, other), key=lambda word: word.position)
    return [first.marker, *one.sentence[first.position : last.position + 1]]
