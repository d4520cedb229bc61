"""Translate a verb with its dependents.

A verb describes an event, which is bound below every quantifier and negation of its clause
(Champollion 2015). A clause that it governs is true of another world.
"""

from __future__ import annotations

from dataclasses import dataclass

from entail.proving.counts import compared_counts, multiple_of
from entail.proving.descriptions import COMPARISONS, Descriptions, lifted_from
from entail.proving.discourse import Discourse
from entail.proving.formulas import (
    ACTUAL,
    Formula,
    Setting,
    Term,
    all_of,
    any_of,
    applied,
    exists,
    negated,
)
from entail.semantics.embedding import truth_under
from entail.semantics.words import ContentWord

ARGUMENTS = ("obj", "iobj", "obl", "nmod")
_TIMES = {"before": "<", "after": ">"}


@dataclass(frozen=True)
class Events:
    discourse: Discourse
    descriptions: Descriptions

    def event(self, word: ContentWord, dependents: list[ContentWord], setting: Setting) -> Formula:
        """Quantify over a verb's nouns, from left to right, and then over its event."""
        language = self.discourse.language
        pending, nouns = (
            [w for w in dependents if w.relation in ARGUMENTS and w.kind == "noun"],
            [],
        )
        while pending:
            nouns.append(noun := pending.pop(0))
            pending = lifted_from(noun, self.discourse) + pending
        others = [child for child in dependents if child not in nouns]
        others += [
            n for n in nouns if language.has("denial", n.marker) or _is_measure(n, self.discourse)
        ]
        nouns = [
            noun for noun in nouns if noun not in others and noun is not multiple_of(word, language)
        ]

        def taking(rest: list[ContentWord], inner: Setting) -> Formula:
            if not rest:
                return self._described(word, nouns, others, inner._replace(world=setting.world))
            if rest[0].degree in COMPARISONS and rest[0].dependents("standard"):
                return compared_counts(
                    self.descriptions, word, rest[0], inner, lambda s: taking(rest[1:], s)
                )
            return self.descriptions.phrases.translate(
                rest[0], inner, lambda s: taking(rest[1:], s)
            )

        is_unspecific = any(not (noun.is_specific or noun.quantity.text) for noun in nouns)
        if language.has("intensional", word.lemma) and is_unspecific:
            return taking(
                nouns, setting.embedded(self.discourse.shifted(word.lemma, setting.world))
            )
        return taking(nouns, setting)

    def _described(
        self,
        word: ContentWord,
        nouns: list[ContentWord],
        others: list[ContentWord],
        setting: Setting,
    ) -> Formula:
        theory = self.discourse.theory
        event = theory.variable("e")
        times = [n for n in nouns if self.discourse.language.connective(n.marker) in _TIMES]
        roles = [(_role(noun), setting.terms[noun]) for noun in nouns if noun not in times]
        subject, gap = word.logical_subject, word.understood.get("object")
        if subject and subject in setting.terms:
            roles.append(("patient" if word.passive else "agent", setting.terms[subject]))
        if gap and gap in setting.terms:  # in "that Bo spoke to", the preposition gives the role
            stranded = [child for child in others if child.kind == "particle"][-1:]
            others = [child for child in others if child not in stranded]
            self.discourse.translated.update(stranded)
            roles.append((stranded[0].lemma if stranded else "patient", setting.terms[gap]))
        inner = setting.binding(event)
        parts = [theory.apply("event", word.lemma, setting.world, event)]
        parts += [theory.apply("role", role, event, term) for role, term in roles]
        parts += [
            theory.apply("manner", key, event) for key in (*sorted(word.unlisted), word.only) if key
        ]
        parts += [self._of_event(word, child, event, inner) for child in others]
        for noun in times:  # "Ana came before Bo" puts the two in order.
            things = self.subject_term(word, setting), setting.terms[noun]
            whens = (theory.apply("degree", f"when {word.lemma}", setting.world, t) for t in things)
            parts.append(applied(_TIMES[self.discourse.language.connective(noun.marker)], *whens))
        implied = () if word.is_denied else self.consequences(word, setting)
        return all_of([exists(event, *parts), *implied])

    def _of_event(
        self, word: ContentWord, child: ContentWord, event: Term, setting: Setting
    ) -> Formula:
        discourse, theory = self.discourse, self.discourse.theory
        is_denied = discourse.language.has("denial", child.marker)
        standard = next((w for w in child.dependents("standard") if not w.is_predicate), None)
        if standard and child.degree in COMPARISONS:  # "runs faster than", "earns more than"
            discourse.translated.add(child)
            scale = (
                f"how much {word.lemma}"
                if discourse.language.kind("degree", child.form)
                else child.lemma
            )
            term = self.subject_term(word, setting)
            return self.descriptions.comparison(child, scale, standard, term, setting)
        if child.is_predicate and child.relation not in ARGUMENTS:
            if is_denied or not (child.embedding or child.subordinator):
                said = self.descriptions.clause(child, setting)
                return negated(said) if is_denied else said
            key = child.subordinator or ("purpose" if child.relation == "advcl" else "complement")
            said = self.descriptions.clause(
                child, setting.embedded(theory.apply("content", key, event))
            )
            return negated(said) if child.embedding and child.embedding.polarity < 0 else said
        if is_denied:
            marker = discourse.language.first("accompaniment")
            said = self.descriptions.phrases.translate(
                child, setting, lambda s: theory.apply("role", marker, event, s.terms[child])
            )
            return negated(said)
        conjuncts = child.dependents("conj")
        keys = [discourse.opaque(child, conjuncts), *map(discourse.opaque, conjuncts)]
        parts = [theory.apply("manner", key, event) for key in keys]
        return any_of(parts) if any(w.connective == "or" for w in conjuncts) else all_of(parts)

    def consequences(self, word: ContentWord, setting: Setting) -> list[Formula]:
        """Translate the clauses that a word governs, where it makes them true or false."""
        formulas = []
        for child in word.children:
            embedding = child.embedding
            truth = truth_under(word, embedding, word.is_denied) if embedding else 0
            if embedding and embedding.kind == "ceasing" and not word.is_denied:
                has_ceased = word.tense in ("past", "present") and not word.modals
                truth = 1 if child.lemma in self.discourse.asked_of_past else -has_ceased
            if not (embedding and truth):
                continue
            is_presupposed = embedding.if_affirmed == embedding.if_denied == truth
            inner = setting._replace(world=ACTUAL) if is_presupposed else setting
            said = self.descriptions.clause(child, inner if truth > 0 else inner.embedded())
            said = said if truth > 0 else negated(said)
            if is_presupposed and self.discourse.may_presuppose(setting.free_in(said)):
                self.discourse.presupposed.append(said)
            else:
                formulas.append(said)
        return formulas

    def subject_term(self, word: ContentWord, setting: Setting) -> Term:
        subject = word.logical_subject
        return (subject and setting.terms.get(subject)) or self.discourse.theory.apply(
            "thing", "it"
        )


def _role(noun: ContentWord) -> str:
    return noun.role if noun.role in ("agent", "patient") else noun.marker or "oblique"


def _is_measure(noun: ContentWord, discourse: Discourse) -> bool:
    """Whether a phrase such as "in two hours" gives a measure that no smaller one follows from."""
    language = discourse.language
    is_counted = noun.quantity.kind == "count" and language.has("unit", noun.lemma)
    return is_counted and bool(noun.marker) and not language.has("duration_marker", noun.marker)
