"""Hand a pair to the prover, with the facts of its words."""

from collections.abc import Iterator
from itertools import combinations

from entail.logic.comparing import Compared, distinct_words
from entail.logic.knowledge import WordKnowledge
from entail.logic.weighing import change_logits, outcome_probabilities
from entail.proving.background import WordFact
from entail.proving.prover import Proof, Prover
from entail.semantics.words import ContentWord
from entail.text.language import Language

_LIKELY = 0.6
"""The least probability of a fact of two words that a proof may use."""
_LISTED = 0.9
"""The probability of an exclusion that a list gives."""


def proofs_of(compared: Compared, weights: dict[str, float]) -> tuple[Proof, Proof]:
    """Try to prove the second text, and its denial. A search that cannot succeed is not made."""
    knowledge, language = compared.route.knowledge, compared.route.language
    given, claimed = (
        [word for meaning in side for word in meaning.words]
        for side in (compared.premises, compared.conclusion)
    )
    facts = [*_inclusions(compared, weights), *_exclusions([*given, *claimed], knowledge, language)]
    known = {word.lemma for word in given} | {w.lemma for f in facts for w in (f.narrow, f.broad)}
    known.add(language.first("possession"))
    are_known = [
        w.lemma in known or w.tag == "PRON" or language.has("top", w.lemma) for w in claimed
    ]
    # A determiner or particle that no list explains may be a negation.
    unlisted = [set().union(*(word.unlisted for word in side)) for side in (given, claimed)]
    if len(given) == 1 or not any(are_known) or unlisted[0] != unlisted[1]:
        return Proof("untried"), Proof("untried")

    def kind_of_name(name: ContentWord) -> str:
        """A list of names is of one kind, and a name that does things is a person's."""
        first = name.first_conjunct
        kinds = [knowledge.kind_of_name(w, language) for w in (first, *first.dependents("conj"))]
        uses = (word for word in (*given, *claimed) if word.lemma == name.lemma)
        if any(
            word.role == "agent" and word.parent and word.parent.dependents("obj") for word in uses
        ):
            return "person"
        lead = kinds.count("person") - kinds.count("place")
        return "person" if lead > 0 else "place" if lead < 0 else ""

    prover = Prover(compared.premises, compared.conclusion, facts, language, kind_of_name)
    may_follow = all(are_known) or _is_logical(claimed) or _is_logical(given, strictly=True)
    may_clash = _is_logical([*given, *claimed]) or any(fact.excludes for fact in facts)
    return (
        prover.prove(is_denial=False) if may_follow else Proof("untried"),
        prover.prove(is_denial=True) if may_clash else Proof("untried"),
    )


def _is_logical(words: list[ContentWord], strictly: bool = False) -> bool:
    """Whether the words hold anything but plain statements that something is so.

    With `strictly`, only what may speak of things that it does not name counts.
    """
    if strictly:
        return any(word.quantity.is_universal or word.only or word.connective for word in words)
    return any(
        word.negations
        or word.quantity.denied
        or not word.quantity.is_existential
        or word.quantity.kind == "count"
        or word.connective not in ("", "and")
        or word.embedding
        or word.degree
        or word.only
        or (word.marker and word.is_predicate and word.parent)
        or (word.kind == "adverb" and word.parent and word.position < word.parent.position)
        or word.marker == "without"
        for word in words
    )


def _inclusions(compared: Compared, weights: dict[str, float]) -> Iterator[WordFact]:
    for words, change in compared.substitutions.items():
        keeps = float(outcome_probabilities(change_logits([change], weights))[0, 0])
        if keeps >= _LIKELY:
            yield WordFact(*words, False, keeps, tuple(change.sources))


def _are_of_one_kind(one: ContentWord, other: ContentWord) -> bool:
    """Whether two antonyms can be set against each other. One may win a toss and lose a match."""
    if "verb" not in (one.kind, other.kind):
        return True
    return one.kind == other.kind and all(set(v.children) <= {v.subject} for v in (one, other))


def _exclusions(
    words: list[ContentWord], knowledge: WordKnowledge, language: Language
) -> Iterator[WordFact]:
    for one, other in combinations(distinct_words(words), 2):
        if one.lemma == other.lemma or one.is_name or other.is_name:
            continue
        group = language.kind("exclusive", one.lemma)
        relations = knowledge.relations(one, other)
        if group and group == language.kind("exclusive", other.lemma):
            yield WordFact(one, other, True, _LISTED, (f"language file: {group}",))
        elif "antonym" in relations and _are_of_one_kind(one, other):
            yield WordFact(one, other, True, (1 + relations["antonym"]) / 2, ("WordNet: antonym",))
        elif one.is_predicate and other.is_predicate and knowledge.are_of_other_taxa(one, other):
            yield WordFact(one, other, True, _LISTED, ("WordNet: different taxa",))
