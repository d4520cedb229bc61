"""Translate what a noun or an adjective says of one thing, with its modifiers and comparisons."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from entail.proving.discourse import Discourse, name_parts
from entail.proving.formulas import (
    ACTUAL,
    TRUE,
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
from entail.proving.noun_phrases import NounPhrases
from entail.semantics.embedding import is_hedge
from entail.semantics.words import ContentWord

COMPARISONS = {"more": ">", "less": "<", "as": "=", "at_least_as": ">=", "most": ">", "least": "<"}
_OF_CLAUSE = ("nsubj", "csubj", "conj", "advcl", "parataxis", "ccomp", "xcomp", "standard")


@dataclass(frozen=True)
class Descriptions:
    discourse: Discourse
    clause: Callable[[ContentWord, Setting], Formula]

    @cached_property
    def phrases(self) -> NounPhrases:
        return NounPhrases(self.discourse, self.noun)

    def noun(self, noun: ContentWord, term: Term, setting: Setting) -> Formula:
        discourse, setting = self.discourse, setting.naming(noun, term)
        discourse.translated.add(noun)
        left_out = {*noun.dependents(*_OF_CLAUSE), *lifted_from(noun, discourse)}
        left_out |= set(name_parts(noun) if noun.is_name else ())
        parts, superlatives, inner = [], [], setting
        for child in (child for child in noun.children if child not in left_out):
            if child.degree in ("most", "least") and not (noun.is_plural or noun.quantity.text):
                superlatives.append(child)
            elif "unique" in discourse.language.kinds("degree", child.lemma):
                phrase = discourse.opaque(noun, noun.dependents(*_OF_CLAUSE))
                parts.append(self._is(phrase.removeprefix(noun.marker), term, inner))
            elif is_hedge(child, discourse.language):
                parts.append(self._is(child.lemma, term, inner))
                inner = inner.embedded(discourse.shifted(discourse.opaque(child), inner.world))
            else:
                parts.append(self._modifier(noun, child, term, inner))
        said = all_of([self._head(noun, term, inner), *parts])
        return all_of(
            [said, *(self._superlative(word, term, said, setting) for word in superlatives)]
        )

    def adjective(self, word: ContentWord, term: Term, setting: Setting, noun: str = "") -> Formula:
        """Translate an adjective with its adverbs and its standard. It modifies `noun`."""
        discourse = self.discourse
        discourse.translated.add(word)
        adverbs = word.dependents("advmod", "compound", "amod")
        if hedges := [adverb for adverb in adverbs if is_hedge(adverb, discourse.language)]:
            setting = setting.embedded(
                discourse.shifted(discourse.opaque(hedges[0]), setting.world)
            )
        standard = next((w for w in word.dependents("standard") if not w.is_predicate), None)
        if word.function_lemmas("case"):  # "far from happy"
            return self._is(discourse.opaque(word, word.dependents(*_OF_CLAUSE)), term, setting)
        if (measure := measure_of(word)) and not word.degree:
            degree = discourse.theory.apply("degree", word.lemma, setting.world, term)
            return self._measured(degree, measure, self._unit(measure))
        adverbs = [adverb for adverb in adverbs if adverb is not measure]
        if word.degree in COMPARISONS and standard:
            scale = f"{word.lemma} {noun}" if discourse.language.has("relative", word.lemma) else ""
            parts = [self.comparison(word, scale.strip() or word.lemma, standard, term, setting)]
        elif word.degree:
            apart = ("nsubj", "conj") if word.degree == "too" else (*_OF_CLAUSE[:-1], "obl", "nmod")
            key = discourse.opaque(word, word.dependents(*apart))
            parts = [self._is(key, term, setting)]
        else:
            is_relative = discourse.language.has("relative", word.lemma)
            parts = [self._is(word.lemma, term, setting, noun if is_relative else "")]
        for adverb in (adverb for adverb in adverbs if adverb not in hedges):
            key = f"{discourse.opaque(adverb)} {word.degree} {word.lemma}"
            parts.append(self._is(key, term, setting))
        return all_of(parts)

    def comparison(
        self, word: ContentWord, scale: str, standard: ContentWord, term: Term, setting: Setting
    ) -> Formula:
        theory, relation = self.discourse.theory, COMPARISONS[word.degree]
        if relation == "=" and word.is_denied:
            relation = ">="
        elif relation == "=":
            theory.doubts[f"'as {word.form} as' is taken to mean equally {word.form}"] = "equative"

        def compared(inner: Setting) -> Formula:
            things = term, inner.terms[standard]
            mine, theirs = (theory.apply("degree", scale, inner.world, thing) for thing in things)
            if not (measure := measure_of(word)):
                return applied(relation, mine, theirs)
            if self.discourse.language.has("multiple", measure.lemma):
                return all_of([self._measured(mine, measure, theirs), applied(">", theirs, "0")])
            gap = applied("-", *((theirs, mine) if relation == "<" else (mine, theirs)))
            return self._measured(gap, measure, self._unit(measure))

        return self.phrases.translate(standard, setting, compared)

    def _unit(self, measure: ContentWord) -> Term:
        return self.discourse.theory.apply("number", ("unit", measure.lemma, ""))

    def _measured(self, degree: Term, measure: ContentWord, unit: Term) -> Formula:
        """Say that a degree is so many times `unit`. A bare number is exact."""
        self.discourse.translated.add(measure)
        quantity = measure.quantity.exact
        parts = [applied(">=", degree, applied("*", f"{quantity.low:f}", unit))]
        if quantity.high < math.inf:
            parts.append(applied("<=", degree, applied("*", f"{quantity.high:f}", unit)))
        return negated(all_of(parts)) if quantity.denied else all_of(parts)

    def relation(self, word: ContentWord, term: Term, setting: Setting) -> Formula:
        """Relate a term to the noun of a prepositional phrase, or to its possessor."""
        theory, language = self.discourse.theory, self.discourse.language
        is_denied = language.has("denial", word.marker)
        marker = (
            word.marker.removeprefix(word.subordinator).strip()
            if word.is_predicate
            else word.marker
        )
        marker = language.first("accompaniment") if is_denied else marker

        def related(inner: Setting) -> Formula:
            owner, owned = inner.terms[word], term
            if language.has("accompaniment", marker):
                owner, owned = owned, owner
            elif marker and not language.has("possessive_marker", marker):
                return theory.apply("relation", marker, inner.world, term, inner.terms[word])
            event = theory.variable("e")
            return exists(
                event,
                theory.apply("event", language.first("possession"), inner.world, event),
                theory.apply("role", "agent", event, owner),
                theory.apply("role", "patient", event, owned),
            )

        if is_denied:
            return negated(self.phrases.translate(word, setting.embedded(), related))
        return self.phrases.translate(word, setting, related)

    def identity(self, noun: ContentWord, term: Term, setting: Setting) -> Formula:
        """Say that a term is what a phrase names. One who is thought to be the mayor may not be."""

        def is_same(inner: Setting) -> Formula:
            if inner.world == ACTUAL:
                return applied("=", term, inner.terms[noun])
            theory = self.discourse.theory
            same = theory.apply("relation", "=", inner.world, term, inner.terms[noun])
            return all_of([same, self._head(noun, term, inner)])

        return self.phrases.translate(noun, setting, is_same)

    def _head(self, noun: ContentWord, term: Term, setting: Setting) -> Formula:
        discourse, antecedent = self.discourse, noun.antecedent
        if antecedent and noun.tag == "PRON" and antecedent in discourse.groups:
            return self.phrases.in_group(antecedent, term)
        if noun.is_name or discourse.language.has("top", noun.lemma):
            return TRUE
        unlisted = (self._is(lemma, term, setting, "determiner") for lemma in sorted(noun.unlisted))
        return all_of([self._is((antecedent or noun).lemma, term, setting), *unlisted])

    def _modifier(
        self, noun: ContentWord, child: ContentWord, term: Term, setting: Setting
    ) -> Formula:
        discourse = self.discourse
        if discourse.language.has("other", child.lemma):
            discourse.translated.add(child)
            return all_of(negated(applied("=", term, t)) for t in self._others(noun, setting))
        if child.relation == "acl":
            world = discourse.theory.apply("about", "clause", term)
            return self.clause(child, setting.embedded(world) if child.embedding else setting)
        if child.relation == "appos" and child.kind == "noun" and not child.dependents("conj"):
            return self.phrases.among(child, term, setting)
        if child.kind == "noun" and (child.marker or child.relation in ("nmod", "obl")):
            return self.relation(child, term, setting)
        conjuncts = child.dependents("conj")
        parts = [self._attribute(noun, word, term, setting) for word in (child, *conjuncts)]
        return any_of(parts) if any(w.connective == "or" for w in conjuncts) else all_of(parts)

    def _attribute(
        self, noun: ContentWord, word: ContentWord, term: Term, setting: Setting
    ) -> Formula:
        if word.kind == "adjective":
            formula = self.adjective(word, term, setting, noun.lemma)
            return negated(formula) if word.is_denied else formula
        key = self.discourse.opaque(word, word.dependents("conj"))
        is_participle = word.kind == "verb" and not word.children
        standard = noun.lemma * self.discourse.language.has("relative", word.form.lower())
        return (
            self._is(word.form.lower(), term, setting, standard)
            if is_participle
            else self._is(key, term, setting, "kind")
        )

    def _others(self, noun: ContentWord, setting: Setting) -> Iterator[Term]:
        """List the things from which "another" sets its own apart."""
        yield from (
            t for word, t in setting.terms.items() if word.relation == "nsubj" and word is not noun
        )
        yield from (
            t
            for word, t in self.discourse.referents.items()
            if word.lemma == noun.lemma and word is not noun
        )

    def _superlative(
        self, word: ContentWord, term: Term, said: Formula, setting: Setting
    ) -> Formula:
        theory, other = self.discourse.theory, self.discourse.theory.variable("x")
        self.discourse.translated.add(word)
        rival = all_of([f"(let (({term} {other})) {said})", negated(applied("=", term, other))])
        degrees = (theory.apply("degree", word.lemma, setting.world, t) for t in (term, other))
        return for_all([other], implies(rival, applied(COMPARISONS[word.degree], *degrees)))

    def _is(self, key: str, term: Term, setting: Setting, standard: str = "") -> Formula:
        return self.discourse.theory.apply("is", (key, standard), setting.world, term)


def lifted_from(noun: ContentWord, discourse: Discourse) -> list[ContentWord]:
    """List the prepositional phrases of an object that are read as its verb's.

    A parser hangs "in Europe" now from the object and now from the verb. Read always in one way, it
    matches in both texts.
    """
    verb = noun.parent
    if (
        noun.relation not in ("obj", "obl")
        or noun.quantity.text
        or noun.only
        or noun.dependents("conj")
    ):
        return []
    if verb is None or verb.kind != "verb":
        return []
    phrases = (
        word for word in noun.dependents("nmod", "obl") if word.marker and word.kind == "noun"
    )
    return [word for word in phrases if not discourse.language.has("accompaniment", word.marker)]


def measure_of(adjective: ContentWord) -> ContentWord | None:
    """Find the "two metres" of "two metres tall", or the "three times" of "three times as tall"."""
    before = (word for word in adjective.children if word.position < adjective.position)
    counted = (word for word in before if word.quantity.kind == "count" and not word.marker)
    return next((word for word in counted if word.relation != "nsubj"), None)
