"""Relative clauses: the place that a noun takes in the clause that modifies it."""

from collections.abc import Iterator
from typing import NamedTuple

from induce.corpus.enhanced.tree import BasicTree, DerivedLinks, Edge
from induce.corpus.morphology import is_relative

SUBJECTS = ("nsubj", "csubj")
_ISLANDS = ("acl", "advcl", "conj", "parataxis", "appos")
"""A relative word inside one of these belongs to another clause."""


class Relative(NamedTuple):
    noun: int
    pronoun: int
    """The relative word, or 0 where the clause has only a gap."""
    gap: Edge | None
    """The edge that the noun takes where no relative word stands for it."""


def relatives(tree: BasicTree, links: DerivedLinks | None) -> Iterator[Relative]:
    for clause, kind in enumerate(tree.kinds):
        if kind == "conj":
            first = tree.heads[clause]
            if tree.kinds[first] == "acl" and (pronoun := _pronoun(tree, clause)):
                yield Relative(tree.heads[first], pronoun, None)
        elif kind == "acl" and (noun := tree.heads[clause]):
            if pronoun := _pronoun(tree, clause) or _derived_pronoun(tree, links, clause):
                yield Relative(noun, pronoun, None)
            elif _is_relative(tree, clause) and (gap := _gap(tree, clause)):
                yield Relative(noun, 0, gap)
            elif _may_lack_object(tree, clause) and links and links.has_gap(clause):
                yield Relative(noun, 0, (clause, "obj"))


def _derived_pronoun(tree: BasicTree, links: DerivedLinks | None, clause: int) -> int:
    """Find a relative pronoun that no feature declares."""
    words = (word for word in tree.children[clause] if tree.kinds[word] in ("nsubj", "obj"))
    return next(filter(links.is_relative, words), 0) if links else 0


def _may_lack_object(tree: BasicTree, clause: int) -> bool:
    if tree.tags[clause] != "VERB" or tree.child(clause, ("obj", "mark", "case")):
        return False
    return bool(tree.child(clause, SUBJECTS)) and not is_passive(tree, clause)


def _pronoun(tree: BasicTree, clause: int) -> int:
    """Find the relative word nearest to the top of the clause."""
    sentence, pending = tree.sentence, [clause]
    is_declared = tree.labels[clause].endswith(":relcl")
    for word in pending:
        if tree.kinds[word] not in ("mark", "case", "cc", "fixed", "goeswith", "punct"):
            features = sentence.features[word - 1] if sentence.features else "_"
            if is_relative(sentence.tags[word - 1], features):
                return word
            if is_declared and "Int" in tree.features(word).get("PronType", ""):
                return word
        pending += [child for child in tree.children[word] if tree.kinds[child] not in _ISLANDS]
    return 0


def _is_relative(tree: BasicTree, clause: int) -> bool:
    """Whether a clause with no relative word is labelled as relative, or else looks it."""
    if tree.labels[clause].endswith(":relcl"):
        return True
    if tree.tags[tree.heads[clause]] not in ("NOUN", "PROPN", "PRON"):
        return False
    if not tree.is_predicate(clause) or tree.child(clause, SUBJECTS):
        return False
    form = tree.inflection(clause, "VerbForm")
    if clause < tree.heads[clause]:
        return form in ("", "Fin", "Part")
    return form == "Fin" or (not form and not tree.child(clause, ("mark", "case")))


def _gap(tree: BasicTree, clause: int) -> Edge | None:
    """Take the gap to be the subject if that is missing, and else the last verb's object."""
    is_inflected = tree.inflection(clause, "Person") in ("1", "2") or tree.inflection(
        clause, "Person[psor]"
    )
    if not (is_inflected or tree.child(clause, (*SUBJECTS, "expl"))):
        return clause, subject_label(tree, clause, "nsubj")
    while not tree.child(clause, ("obj",)):
        if not (complement := tree.child(clause, ("xcomp", "ccomp"))):
            is_active = tree.tags[clause] == "VERB" and not is_passive(tree, clause)
            return (clause, "obj") if is_active else None
        clause = complement
    return None


def is_passive(tree: BasicTree, predicate: int) -> bool:
    return any(tree.labels[child].endswith(":pass") for child in tree.children[predicate])


def subject_label(tree: BasicTree, predicate: int, kind: str) -> str:
    """Label a subject that `predicate` gains. It is passive only in trees that say so."""
    is_said = "nsubj:pass" in tree.labels and tree.features(predicate).get("Voice") == "Pass"
    return f"{kind}:pass" if is_said or is_passive(tree, predicate) else kind
