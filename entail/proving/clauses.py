"""Translate clauses, with their operators in the order of their scope.

A verb describes an event, which is bound below every quantifier and negation of its clause
(Champollion 2015). Modals, the future and governing words move to another world.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from entail.proving.descriptions import COMPARISONS, Descriptions, lifted_from, measure_of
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
    for_all,
    implies,
    negated,
)
from entail.proving.noun_phrases import Rest
from entail.semantics.embedding import CONDITIONS, truth_under
from entail.semantics.meaning import ordering_of
from entail.semantics.words import ContentWord
from entail.text.language import Language

_FREQUENCIES = ("sometimes", "often", "usually", "always")
_POSSIBLE = ("ability", "permission", "possibility")
_NECESSARY = {"obligation": "permission", "certainty": "possibility"}
_TIMES = {"before": "<", "after": ">"}
_ARGUMENTS = ("obj", "iobj", "obl", "nmod")


@dataclass(frozen=True)
class ClauseTranslator:
    discourse: Discourse

    @cached_property
    def descriptions(self) -> Descriptions:
        return Descriptions(self.discourse, self.clause)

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
            return not (main.negations or main.modals or (main.subject and main.subject.quantity.text))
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
        theory, ordering = self.discourse.theory, ordering_of(word, self.discourse.language)
        if ordering is None:
            return "true"
        clauses = ordering[1:]
        keys = tuple(
            self.discourse.opaque(clause, [w for w in clause.children if ordering_of(w, self.discourse.language)])
            .replace(f"{clause.marker} ", "", bool(clause.marker))
            for clause in clauses
        )
        if ordering.kind == "before" and all(c.kind == "verb" and not c.is_progressive for c in clauses):
            return applied("<", *(theory.apply("time", key, setting.world) for key in keys))
        return theory.apply("fact", (ordering.kind, word.marker * (ordering.kind == "before"), *keys), setting.world)

    def _sentence(self, word: ContentWord, setting: Setting) -> Formula:
        """Translate a predicate with its subject. A negation may stand above that, or below."""
        subject, phrases = next(iter(word.dependents("nsubj")), None), self.descriptions.phrases
        if subject is None and word.kind == "noun" and not word.understood:  # "there is a dog"
            return self._operators(word, setting, lambda s: phrases.translate(word, s, lambda _: "true"))
        if subject is None:
            return self._verb_phrases(word, setting, word.is_denied)
        is_wide = word.is_denied and word.negations[0].rank > subject.rank
        is_denied = word.is_denied and not is_wide
        inner = setting.embedded() if is_wide else setting
        formula = phrases.translate(subject, inner, lambda s: self._verb_phrases(word, s, is_denied))
        return negated(formula) if is_wide else formula

    def _verb_phrases(self, word: ContentWord, setting: Setting, is_denied: bool) -> Formula:
        """Translate a predicate and those that share its subject, or its operators too."""
        sharing = [
            child
            for child in word.children
            if not child.has_subject and (child.relation == "conj" or child.embedding in CONDITIONS.values())
        ]
        if word.kind == "noun" and (word.marker or word.is_name):
            sharing = [child for child in sharing if child.is_predicate]
        apart = [w for w in sharing if w.function_lemmas("aux", "cop") or w.negations or w.embedding or "but" in w.function_forms]
        inside = [child for child in sharing if child not in apart]
        subject = word.subject or word.understood.get("subject")
        for child in sharing if subject else ():
            child.understood["subject"] = subject or child

        def predicates(inner: Setting) -> Formula:
            return self._connected(word, inside, inner, lambda s: self._predicate(word, s))

        def main(inner: Setting) -> Formula:
            formula = self._operators(word, inner, predicates, is_denied)
            if word.is_denied and not word.dependents("obj"):
                return all_of([formula, *self._consequences(word, inner)])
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
        levels = _FREQUENCIES[1 : _FREQUENCIES.index(word.frequency or "sometimes") + 1]
        worlds = [inner, *(inner.embedded(discourse.shifted(level, inner.world)) for level in levels)]
        formula = all_of([self._modals(word.modals, world, rest) for world in worlds])
        return negated(formula) if is_denied else formula

    def _modals(self, modals: Sequence[str], setting: Setting, rest: Rest) -> Formula:
        if not modals:
            return rest(setting)
        modal, theory = modals[0], self.discourse.theory
        if modal not in (*_POSSIBLE, *_NECESSARY):
            world = self.discourse.shifted(modal, setting.world)
            return self._modals(modals[1:], setting.embedded(world), rest)
        world = theory.variable("w")
        reached = theory.apply("access", _NECESSARY.get(modal, modal), setting.world, world)
        said = self._modals(modals[1:], setting.binding(world).embedded(world), rest)
        if modal in _POSSIBLE:
            return exists(world, reached, said)
        return for_all([world], implies(reached, said))

    def _predicate(self, word: ContentWord, setting: Setting) -> Formula:
        discourse, descriptions = self.discourse, self.descriptions
        discourse.translated.add(word)
        hedges = [w for w in word.children if descriptions.is_hedge(w) and w.relation == "advmod"]
        hedges += [w for w in word.children if discourse.language.has("hedge", w.marker)]
        if not hedges:
            return self._unhedged(word, setting, hedges)
        world = discourse.shifted(discourse.opaque(hedges[0]), setting.world)
        parts = [self._unhedged(word, setting.embedded(world), hedges[:1])]
        if discourse.language.has("approximative", hedges[0].lemma) and word.kind == "verb":
            parts.append(negated(self._unhedged(word, setting.embedded(), hedges[:1])))
        elif discourse.language.has("approximative", hedges[0].lemma):
            term = self._subject_term(word, setting)
            parts.append(negated(discourse.theory.apply("is", (word.lemma, ""), setting.world, term)))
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
            return self._event(word, dependents, setting)
        term = self._subject_term(word, setting)
        clauses = [w for w in dependents if w.relation in ("advcl", "ccomp", "xcomp", "csubj")]
        if word.kind != "noun":
            more = [*clauses, *(w for w in dependents if w.relation in _ARGUMENTS and w is not measure_of(word))]
            is_plain = not more or bool(word.degree)
            parts = [descriptions.adjective(word, term, setting)] if is_plain else []
            return all_of([*parts, self._event(word, more, setting) if more else "true"])
        if word.marker and word.function_lemmas("case"):
            said = descriptions.relation(word, term, setting)
        elif word.is_name or word.tag == "PRON" or (word.is_definite and not word.is_plural):
            said = descriptions.phrases.translate(word, setting, lambda s: applied("=", term, s.terms[word]))
        elif word.quantity.is_existential:
            said = descriptions.noun(word, term, setting)
            said = negated(said) if word.quantity.denied else said
        else:
            key = self.discourse.opaque(word, word.dependents("nsubj", "conj"))
            said = self.discourse.theory.apply("is", (key, ""), setting.world, term)
        return all_of([said, self._event(word, clauses, setting) if clauses else "true"])

    def _subject_term(self, word: ContentWord, setting: Setting) -> Term:
        subject = word.subject or word.understood.get("subject")
        return (subject and setting.terms.get(subject)) or self.discourse.theory.apply("thing", "it")

    def _event(self, word: ContentWord, dependents: list[ContentWord], setting: Setting) -> Formula:
        """Quantify over a verb's nouns, from left to right, and then over its event."""
        language = self.discourse.language
        pending, nouns = [w for w in dependents if w.relation in _ARGUMENTS and w.kind == "noun"], []
        while pending:
            nouns.append(noun := pending.pop(0))
            pending = lifted_from(noun, self.discourse) + pending
        others = [child for child in dependents if child not in nouns]
        others += [n for n in nouns if language.has("denial", n.marker) or _is_measure(n, self.discourse)]
        nouns = [noun for noun in nouns if noun not in others and noun is not _multiple(word, language)]

        def taking(rest: list[ContentWord], inner: Setting) -> Formula:
            if not rest:
                return self._described(word, nouns, others, inner)
            if rest[0].degree in COMPARISONS and rest[0].dependents("standard"):
                return self._more_than(word, rest[0], inner, lambda s: taking(rest[1:], s))
            return self.descriptions.phrases.translate(rest[0], inner, lambda s: taking(rest[1:], s))

        return taking(nouns, setting)

    def _more_than(self, verb: ContentWord, noun: ContentWord, setting: Setting, rest: Rest) -> Formula:
        """Compare two counts: "won more orders than Bo", "than Bo lost" or "than prizes"."""
        theory, phrases = self.discourse.theory, self.descriptions.phrases
        standard, subject = noun.dependents("standard")[0], verb.subject or verb.understood.get("subject")

        def counted(kind: ContentWord, said: Rest, outer: Setting) -> Term:
            variable = theory.variable("x")
            inner = outer.binding(variable).naming(noun, variable)
            return theory.size(variable, all_of([phrases.describe(kind, variable, inner), said(inner)]), outer)

        def compared(size: Term) -> Formula:
            if times := _multiple(verb, self.discourse.language):
                self.discourse.translated.add(times)
                return applied("=", mine, applied("*", f"{times.quantity.low:f}", size))
            if noun.quantity.kind != "count":
                return applied(COMPARISONS[noun.degree], mine, size)
            difference = applied("-", *((mine, size) if noun.degree == "more" else (size, mine)))
            return applied("=", difference, f"{noun.quantity.low:f}")

        mine = counted(noun, rest, setting)
        if standard.kind == "verb":
            standard.understood["object"] = noun
            return compared(counted(noun, lambda s: self.clause(standard, s), setting))
        if subject is None or not (standard.is_name or standard.function_lemmas("det") or standard.tag == "PRON"):
            return compared(counted(standard, rest, setting))
        return phrases.translate(
            standard, setting, lambda s: compared(counted(noun, rest, s.naming(subject, s.terms[standard])))
        )

    def _described(
        self, word: ContentWord, nouns: list[ContentWord], others: list[ContentWord], setting: Setting
    ) -> Formula:
        theory = self.discourse.theory
        event = theory.variable("e")
        times = [n for n in nouns if self.discourse.language.connective(n.marker) in _TIMES]
        roles = [(_role(noun), setting.terms[noun]) for noun in nouns if noun not in times]
        subject, gap = word.subject or word.understood.get("subject"), word.understood.get("object")
        if subject in setting.terms:
            roles.append(("patient" if word.passive else "agent", setting.terms[subject]))
        if gap in setting.terms:  # in "that Bo spoke to", the preposition gives the role
            stranded = [child for child in others if child.kind == "particle"][-1:]
            others = [child for child in others if child not in stranded]
            self.discourse.translated.update(stranded)
            roles.append((stranded[0].lemma if stranded else "patient", setting.terms[gap]))
        inner = setting.binding(event)
        parts = [theory.apply("event", word.lemma, setting.world, event)]
        parts += [theory.apply("role", role, event, term) for role, term in roles]
        parts += [theory.apply("manner", key, event) for key in (*sorted(word.unlisted), word.only) if key]
        parts += [self._of_event(word, child, event, inner) for child in others]
        for noun in times:  # "Ana came before Bo" puts the two in order.
            things = self._subject_term(word, setting), setting.terms[noun]
            whens = (theory.apply("degree", f"when {word.lemma}", setting.world, t) for t in things)
            parts.append(applied(_TIMES[self.discourse.language.connective(noun.marker)], *whens))
        consequences = () if word.is_denied else self._consequences(word, setting)
        return all_of([exists(event, *parts), *consequences])

    def _of_event(self, word: ContentWord, child: ContentWord, event: Term, setting: Setting) -> Formula:
        discourse, theory = self.discourse, self.discourse.theory
        is_denied = discourse.language.has("denial", child.marker)
        standard = next((w for w in child.dependents("standard") if not w.is_predicate), None)
        if standard and child.degree in COMPARISONS:  # "runs faster than", "earns more than"
            discourse.translated.add(child)
            scale = f"how much {word.lemma}" if discourse.language.kind("degree", child.form) else child.lemma
            term = self._subject_term(word, setting)
            return self.descriptions.comparison(child, scale, standard, term, setting)
        if child.is_predicate and child.relation not in _ARGUMENTS:
            if is_denied or not (child.embedding or child.subordinator):
                said = self.clause(child, setting)
                return negated(said) if is_denied else said
            key = child.subordinator or ("purpose" if child.relation == "advcl" else "complement")
            said = self.clause(child, setting.embedded(theory.apply("content", key, event)))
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

    def _consequences(self, word: ContentWord, setting: Setting) -> list[Formula]:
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
            said = self.clause(child, inner if truth > 0 else inner.embedded())
            said = said if truth > 0 else negated(said)
            if is_presupposed and self.discourse.may_presuppose(setting.free_in(said)):
                self.discourse.presupposed.append(said)
            else:
                formulas.append(said)
        return formulas


def _multiple(verb: ContentWord, language: Language) -> ContentWord | None:
    """Find the "three times" of "won three times as many prizes"."""
    pairs = pairwise(verb.children)
    return next((one for one, other in pairs if language.has("multiple", one.lemma) and other.degree == "as"), None)


def _role(noun: ContentWord) -> str:
    return noun.role if noun.role in ("agent", "patient") else noun.marker or "oblique"


def _is_measure(noun: ContentWord, discourse: Discourse) -> bool:
    """Whether a phrase such as "in two hours" gives a measure that no smaller one follows from."""
    language = discourse.language
    is_counted = noun.quantity.kind == "count" and language.has("unit", noun.lemma)
    return is_counted and bool(noun.marker) and not language.has("duration_marker", noun.marker)


