"""Who does what: the roles of words, also where a passive, a relative or a conjunct hides them."""

from collections.abc import Sequence

from entail.semantics.words import COMPLEMENTS, SUBJECTS, ContentWord, predicate_of
from entail.text.language import Language

Links = dict[tuple[ContentWord, ContentWord], str]
"""The role of each (head, word)."""

_OBLIQUES, _CLAUSES = ("obl", "nmod", "iobj"), ("advcl", "parataxis", "conj", *COMPLEMENTS)


def links_of(words: Sequence[ContentWord], language: Language) -> Links:
    """Give each word its role, and list the links."""
    links: Links = {}
    for word in sorted(words, key=lambda word: word.depth):
        if word.parent:
            _link(word, word.parent, links, language)
    return links


def _link(word: ContentWord, head: ContentWord, links: Links, language: Language) -> None:
    relation = word.relation
    is_clause = word.has_subject or word.function_lemmas("cop")
    if relation == "conj" and not is_clause and "verb" not in (word.kind, head.kind):
        word.role, word.marker = head.role, word.marker or head.marker
        inherited = {(above, word): role for (above, below), role in links.items() if below is head}
        links.update(inherited)
        if head.is_predicate and (subject := head.logical_subject):
            links.update(_predication(word, subject))
    elif relation in SUBJECTS:
        word.role = "patient" if head.passive else "agent"
        links.update(_predication(head, word))
    elif word.kind == "verb" or relation in (*_CLAUSES, "acl"):
        word.role = "modifier" if relation in ("amod", "compound") else "clause"
        _understand(word, head)
        for gap, noun in word.understood.items():
            links.update(
                _predication(word, noun) if gap == "subject" else {(word, noun): "patient"}
            )
    elif relation == "obj":
        word.role = links[head, word] = "patient"
    elif relation in _OBLIQUES or word.marker:
        verb = predicate_of(head)
        if verb.passive and language.has("agent_marker", word.marker):
            word.role, word.marker = "agent", ""
            word.move_under(head := verb, "obl")
        elif head.kind == "noun" and language.has("possessive_marker", word.marker):
            word.role, word.marker = "modifier", ""
        elif head.kind == "noun" and word.tag == "PRON" and not word.marker:
            word.role = "modifier"
        else:
            word.role = "oblique"
            word.marker = word.marker or (relation == "iobj") * language.first("recipient_marker")
        head.is_definite |= word.role == "modifier" and word.position < head.position
        links[head, word] = word.role
    else:
        word.role = links[head, word] = "modifier"


def _understand(clause: ContentWord, head: ContentWord) -> None:
    """Fill the gaps of a clause that no slot of its category shows."""
    if clause.subject:
        clause.understood.pop("subject", None)
        is_relative = clause.relation == "acl" and not (
            clause.dependents("obj") or clause.embedding
        )
        if is_relative and clause.kind == "verb":
            clause.understood.setdefault("object", head)
    elif clause.embedding and clause.embedding.kind == "preventive" and head.dependents("obj"):
        clause.understood["subject"] = head.dependents("obj")[0]
    elif clause.relation == "acl" and head.kind == "noun":
        clause.understood = {"subject": head}
    elif "subject" not in clause.understood and (subject := _shared_subject(clause, head)):
        clause.understood["subject"] = subject


def _shared_subject(clause: ContentWord, head: ContentWord) -> ContentWord | None:
    if clause.relation == "xcomp" and (objects := head.dependents("obj")):
        return objects[0]
    if head.kind == "noun" and (clause.relation not in _CLAUSES or not head.is_predicate):
        return head
    return head.logical_subject


def _predication(predicate: ContentWord, subject: ContentWord) -> Links:
    """Link a predicate to its subject. "The dog is black" gets the link of "the black dog"."""
    if predicate.kind == "verb":
        role = "patient" if predicate.passive else "agent"
        conjuncts = [] if subject.is_predicate else subject.dependents("conj")
        return {(predicate, noun): role for noun in (subject, *conjuncts) if noun is not predicate}
    return {(subject, predicate): "oblique" if predicate.marker else "modifier"}
