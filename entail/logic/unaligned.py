"""The steps that drop a word or add one."""

from collections.abc import Iterator

from entail.logic.alignment import is_same, same_stem
from entail.logic.changes import CONTEXTS, Change, downward
from entail.logic.route import Route
from entail.logic.structure import is_choice
from entail.semantics.embedding import CONDITIONS, UNKNOWN, is_hedge
from entail.semantics.words import ContentWord


def unaligned_changes(route: Route, word: ContentWord, dropped: bool) -> Iterator[Change]:
    polarities = {route.polarity(word)}
    anchor = next((above for above in word.ancestors() if above in route.partners), None)
    if anchor and route.polarity(anchor) != route.polarity(route.partners[anchor]):
        polarities.add(route.polarity(route.partners[anchor]))
    wanted = 1 if dropped else -1
    polarity = wanted if wanted in polarities else min(polarities, key=abs)
    text = f"{word.marker} {word.form} is {'dropped' if dropped else 'added'}".strip()
    # "Dogs or cats" says less than "dogs".
    choice = _alternative(route, word)
    weakens = polarity == (-wanted if choice else wanted)
    text += (" as an alternative" if choice is word else "") + CONTEXTS[polarity]
    governed = [child for child in word.children if child in route.polarities.truths]
    kept = [child for child in word.children if child in route.partners]
    clauses = [child for child in kept if child.is_predicate]
    nested = word.parent is not None and word.parent not in route.partners and not kept
    if governed and (weakens or not route.polarities.truths[governed[0]]):
        yield _governor(route, text, governed[0])
    elif any(route.language.connective(child.subordinator) == "before" for child in clauses):
        yield Change(
            f"{text}, and what it came before may not have happened", {"embedding: unknown": 1}
        )
    elif route.lists("intensional", word) and any(_is_said_to_exist(route, w) for w in kept):
        yield Change(f"{text}, and its object need not exist", {"hedge": 1})
    elif word.connective == "exception" and anchor:
        yield Change(f"the exception of {text}", {"exception": 1})
    elif _hedges(route, word) and anchor and not nested:
        is_near = route.lists("approximative", word)
        text += ", and what it governs is not asserted"
        yield Change(text, {"hedge: almost" if is_near else "hedge": 1, **downward(polarity)})
    elif weakens:
        place = "inside a phrase" if nested or (choice and choice is not word) else _place(word)
        features = {"dropped": 1, f"dropped: {place}": 1, **downward(polarity)}
        yield Change(text, features | ({} if nested else _doubts(route, word, kept)))
    else:
        place = "inside a phrase" if nested and anchor else _place(word)
        features = {"added": 1, f"added: {place}": 1, **downward(polarity)}
        yield Change(
            text, features | _support(route, word, (route.end if dropped else route.start).words)
        )


def _governor(route: Route, text: str, clause: ContentWord) -> Change:
    assert clause.embedding
    kind, truth = clause.embedding.kind.replace("_", " "), route.polarities.truths[clause]
    if truth:
        text += f", which makes '{clause.form}' {'true' if truth > 0 else 'false'}"
        return Change(
            text, {"embedding: settles its clause": 1}, sources=[f"language file: {kind}"]
        )
    if clause.embedding is UNKNOWN:
        text += f", and it is not known whether it asserts '{clause.form}'"
        return Change(text, {"embedding: unknown": 1})
    text += f", which does not assert '{clause.form}'"
    return Change(
        text, {"embedding: leaves its clause open": 1}, sources=[f"language file: {kind}"]
    )


def _is_said_to_exist(route: Route, noun: ContentWord) -> bool:
    return noun.relation in ("obj", "obl") and route.partners[noun].relation in ("root", "nsubj")


def _hedges(route: Route, word: ContentWord) -> bool:
    if word.embedding in CONDITIONS.values() or route.language.has("hedge", word.marker):
        return True
    is_report = "nonveridical" in route.language.kinds("embedding", word.lemma)
    is_governed = word.embedding not in (None, UNKNOWN)
    is_aside = not (is_governed or word.connective or word.relation in ("amod", "compound"))
    if is_report and word.kind == "verb" and is_aside:
        # "The bank failed, the minister said", or "said Tom".
        return len(word.children) == 1 and bool(word.subject or word.children[0].is_name)
    if is_report and route.language.has("containment_marker", word.marker) and _is_fronted(word):
        return True  # "in my dream"
    if word.parent and word.parent.degree == "too" and word.position > word.parent.position:
        return word.relation != "conj"  # what is too hot to eat need not be too hot
    if "unique" in route.language.kinds("degree", word.lemma) and word.parent:
        graded = (word.parent, *word.parent.children)  # "the second tallest"
        return any(other.degree in ("most", "least") for other in graded)
    return is_hedge(word, route.language)


def _is_fronted(word: ContentWord) -> bool:
    subject = word.parent.subject if word.parent else None
    return bool(subject and word.position < subject.position and word.role == "oblique")


def _doubts(route: Route, word: ContentWord, kept: list[ContentWord]) -> dict[str, float]:
    """Measure what speaks against dropping a word that no list explains."""
    is_modifier = word.kind in ("adjective", "adverb") and word.role == "modifier"
    hedges = route.language.words.get("hedge", [])
    head = word.parent
    return {
        "dropped: before the subject": _is_fronted(word),
        "dropped: of a generic": bool(head and head.is_generic),
        "dropped: of a phrasal verb": bool(head and route.knowledge.is_idiom(head, word)),
        "dropped: rare modifier": is_modifier and route.knowledge.is_rare(word),
        "dropped: like a hedge": route.knowledge.likeness(word, hedges) if is_modifier else 0,
        "dropped: under an unknown word": word.embedding is UNKNOWN and word.relation == "advcl",
        "dropped: head of kept words": any(child.relation != "conj" for child in kept),
    }


def _support(route: Route, word: ContentWord, others: list[ContentWord]) -> dict[str, float]:
    """Measure how far the other text says what a new word says."""
    relations = [route.knowledge.relations(other, word) for other in others]
    spare = [other for other in others if other not in route.partners]
    similarities = (route.knowledge.similarity(other, word) for other in spare)
    implying = ("synonym", "hypernym", "derived")
    strengths = (strength.get(name, 0) for strength in relations for name in implying)
    return {
        "added: light verb": route.lists("light", word),
        "added: pronoun": word.tag == "PRON",
        "added: repeated": any(is_same(other, word) for other in others),
        "added: same stem": any(same_stem(other, word) for other in others),
        "added: similarity": max(similarities, default=0),
        "added: for a dropped word": bool(spare),
        "WordNet: implies the added word": max(strengths),
    }


def _alternative(route: Route, word: ContentWord) -> ContentWord | None:
    """Find the choice of an "or" that a word is in, if the other text has another choice."""
    for choice in (word, *word.ancestors()):
        if choice in route.partners:
            break
        first = choice.first_conjunct
        if is_choice(choice) and any(
            w in route.partners for w in (first, *first.dependents("conj"))
        ):
            return choice
    return None


def _place(word: ContentWord) -> str:
    if word.kind in ("adverb", "particle"):
        return word.kind
    return f"{word.kind} as modifier" if word.role == "modifier" else word.role
