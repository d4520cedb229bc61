"""Translate clauses, with their operators in the order of their scope.

Modals, the future, frequency and hedges each move to another world, so that what stands under them
keeps its monotonicity and is not asserted.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from entail.proving.descriptions import Descriptions, measure_of
from entail.proving.discourse import Discourse
from entail.proving.events import ARGUMENTS, Events
from entail.proving.formulas import (
    TRUE,
    Formula,
    Setting,
    all_of,
    any_of,
    applied,
    exists,
    for_all,
    implies,
    negated,
)
from entail.proving.noun_phrases import Rest
from entail.semantics.embedding import CONDITIONS, is_hedge
from entail.semantics.meaning import ordering_of
from entail.semantics.words import FREQUENCIES, POSSIBILITIES, ContentWord

_NECESSARY = {"obligation": "permission", "certainty": "possibility"}


@dataclass(frozen=True)
class ClauseTranslator:
    discourse: Discourse

    @cached_property
    def descriptions(self) -> Descriptions:
        return Descriptions(self.discourse, self.clause)

    @cached_property
    def events(self) -> Events:
        return Events(self.discourse, self.descriptions)

    def clause(self, word: ContentWord, setting: Setting) -> Formula:
        """Translate a clause with the clauses that are joined to it."""
        joined = [child for child in word.children if child.has_subject and self._is_joined(child)]
        return self._connected(word, joined, setting, lambda inner: self._sentence(word, inner))

    def _is_joined(self, child: ContentWord) -> bool:
        """Whether a clause stands outside the operators of its parent's."""
        if child.relation in ("conj", "parataxis"):
            return child.is_predicate
        kind, main = self.discourse.language.connective(child.subordinator), child.parent
        if kind in ("before", "after") and main:
            return not (
                main.negations or main.modals or (main.subject and main.subject.quantity.text)
            )
        return bool(kind) and child.relation == "advcl"

    def _connected(
        self, word: ContentWord, others: Sequence[ContentWord], setting: Setting, main: Rest
    ) -> Formula:
        is_open = any(w.connective in ("or", "instead") or w.embedding for w in others)
        inner = setting.embedded() if is_open else setting
        conditions = (w for w in others if w.embedding is CONDITIONS["condition"])
        lifted = {n: v for w in conditions for n, v in self.discourse.donkeys(w, word).items()}
        inner = inner.lifting(lifted)
        formulas = {
            part: main(inner) if part is word else self.clause(part, inner)
            for part in sorted([word, *others], key=lambda part: part.position)
        }
        formula = formulas[word]
        for other in sorted(others, key=lambda part: part.relation != "conj"):
            said = formulas[other]
            if other.embedding is CONDITIONS["condition"]:
                formula = implies(said, formula)
            elif other.embedding is CONDITIONS["only_if"]:
                formula = implies(formula, said)
            elif other.embedding is CONDITIONS["unless"] or other.connective == "or":
                formula = any_of([formula, said])
            else:
                said = negated(said) if other.connective == "instead" else said
                formula = all_of([formula, said, self._ordering(other, setting)])
        return for_all(lifted.values(), formula)

    def _ordering(self, word: ContentWord, setting: Setting) -> Formula:
        """Relate two clauses. Clauses with the same words are taken to tell of the same event."""
        theory, ordering = self.discourse.theory, ordering_of(word, self.discourse.language)
        if ordering is None:
            return TRUE
        kind = ordering.kind
        keys = list(map(self._event_key, ordering[1:]))
        are_points = all(c.kind == "verb" and not c.is_progressive for c in ordering[1:])
        if kind == "before" and are_points:
            return applied("<", *(theory.apply("time", key, setting.world) for key in keys))
        name = word.marker if kind == "before" else kind
        return theory.apply("fact", (name, *keys), setting.world)

    def _event_key(self, clause: ContentWord) -> str:
        ordered = [word for word in clause.children if ordering_of(word, self.discourse.language)]
        spelled = self.discourse.opaque(clause, ordered)
        return spelled.replace(f"{clause.marker} ", "", 1) if clause.marker else spelled

    def _sentence(self, word: ContentWord, setting: Setting) -> Formula:
        """Translate a predicate with its subject. A negation may stand above that, or below."""
        subject, phrases = next(iter(word.dependents("nsubj")), None), self.descriptions.phrases
        if subject is None and word.kind == "noun" and not word.understood:  # "there is a dog"
            return self._operators(
                word, setting, lambda s: phrases.translate(word, s, lambda _: TRUE)
            )
        if subject is None:
            return self._verb_phrases(word, setting, word.is_denied)
        is_wide = word.is_denied and word.negations[0].rank > subject.rank
        is_denied = word.is_denied and not is_wide
        inner = setting.embedded() if is_wide else setting
        formula = phrases.translate(
            subject, inner, lambda s: self._verb_phrases(word, s, is_denied)
        )
        return negated(formula) if is_wide else formula

    def _verb_phrases(self, word: ContentWord, setting: Setting, is_denied: bool) -> Formula:
        """Translate a predicate and those that share its subject, or its operators too."""
        sharing = [
            child
            for child in word.children
            if not child.has_subject
            and (child.relation == "conj" or child.embedding in CONDITIONS.values())
        ]
        if word.kind == "noun" and (word.marker or word.is_name):
            sharing = [child for child in sharing if child.is_predicate]
        apart = [
            w
            for w in sharing
            if w.function_lemmas("aux", "cop")
            or w.negations
            or w.embedding
            or self.discourse.language.has("contrast", *w.function_forms)
        ]
        inside = [child for child in sharing if child not in apart]
        if subject := word.logical_subject:
            for child in sharing:
                child.understood["subject"] = subject

        def predicates(inner: Setting) -> Formula:
            return self._connected(word, inside, inner, lambda s: self._predicate(word, s))

        def main(inner: Setting) -> Formula:
            formula = self._operators(word, inner, predicates, is_denied)
            if word.is_denied and not word.dependents("obj"):
                return all_of([formula, *self.events.consequences(word, inner)])
            return formula

        return self._connected(word, apart, setting, main)

    def _operators(
        self, word: ContentWord, setting: Setting, rest: Rest, is_denied: bool | None = None
    ) -> Formula:
        discourse = self.discourse
        is_denied = word.is_denied if is_denied is None else is_denied
        inner = setting.embedded() if is_denied else setting
        if word.tense == "future":
            inner = inner.embedded(discourse.shifted("future", inner.world))
        # What is always so is usually so, and so on down to what is so at all.
        levels = FREQUENCIES[1 : word.frequency_rank + 1]
        worlds = [
            inner,
            *(inner.embedded(discourse.shifted(level, inner.world)) for level in levels),
        ]
        formula = all_of([self._modals(word.modals, world, rest) for world in worlds])
        return negated(formula) if is_denied else formula

    def _modals(self, modals: Sequence[str], setting: Setting, rest: Rest) -> Formula:
        if not modals:
            return rest(setting)
        modal, theory = modals[0], self.discourse.theory
        if modal not in (*POSSIBILITIES, *_NECESSARY):
            world = self.discourse.shifted(modal, setting.world)
            return self._modals(modals[1:], setting.embedded(world), rest)
        world = theory.variable("w")
        reached = theory.apply("access", _NECESSARY.get(modal, modal), setting.world, world)
        said = self._modals(modals[1:], setting.binding(world).embedded(world), rest)
        if modal in POSSIBILITIES:
            return exists(world, reached, said)
        return for_all([world], implies(reached, said))

    def _predicate(self, word: ContentWord, setting: Setting) -> Formula:
        discourse = self.discourse
        discourse.translated.add(word)
        hedges = [
            w for w in word.children if is_hedge(w, discourse.language) and w.relation != "amod"
        ]
        hedges += [w for w in word.children if discourse.language.has("hedge", w.marker)]
        if not hedges:
            return self._unhedged(word, setting, hedges)
        world = discourse.shifted(discourse.opaque(hedges[0]), setting.world)
        parts = [self._unhedged(word, setting.embedded(world), hedges[:1])]
        if discourse.language.has("approximative", hedges[0].lemma) and word.kind == "verb":
            parts.append(negated(self._unhedged(word, setting.embedded(), hedges[:1])))
        elif discourse.language.has("approximative", hedges[0].lemma):
            term = self.events.subject_term(word, setting)
            parts.append(
                negated(discourse.theory.apply("is", (word.lemma, ""), setting.world, term))
            )
        return all_of(parts)

    def _unhedged(self, word: ContentWord, setting: Setting, read: list[ContentWord]) -> Formula:
        descriptions = self.descriptions
        dependents = [
            child
            for child in word.children
            if child.relation not in ("nsubj", "conj") and child not in read
            if not (self._is_joined(child) and child.has_subject)
            if child.embedding not in CONDITIONS.values()
        ]
        if word.kind == "verb":
            return self.events.event(word, dependents, setting)
        term = self.events.subject_term(word, setting)
        clauses = [w for w in dependents if w.relation in ("advcl", "ccomp", "xcomp", "csubj")]
        if word.kind != "noun":
            more = [
                *clauses,
                *(w for w in dependents if w.relation in ARGUMENTS and w is not measure_of(word)),
            ]
            is_plain = not more or bool(word.degree)
            parts = [descriptions.adjective(word, term, setting)] if is_plain else []
            return all_of([*parts, self.events.event(word, more, setting) if more else TRUE])
        if word.marker and word.function_lemmas("case"):
            said = descriptions.relation(word, term, setting)
        elif word.is_name or word.tag == "PRON" or (word.is_definite and not word.is_plural):
            said = descriptions.identity(word, term, setting)
        elif word.quantity.is_existential:
            said = descriptions.noun(word, term, setting)
            said = negated(said) if word.quantity.denied else said
        else:
            key = self.discourse.opaque(word, word.dependents("nsubj", "conj"))
            said = self.discourse.theory.apply("is", (key, ""), setting.world, term)
        return all_of([said, self.events.event(word, clauses, setting) if clauses else TRUE])
