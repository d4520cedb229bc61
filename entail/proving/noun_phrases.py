"""Translate noun phrases, as generalised quantifiers over the rest of their clause."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from entail.proving.discourse import Discourse, description, name_parts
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
from entail.semantics.anaphora import pronoun_kind
from entail.semantics.quantity import EVERY, Quantity
from entail.semantics.words import ContentWord

Rest = Callable[[Setting], Formula]
"""Translates the rest of a clause, in a setting that names the noun's term."""
Describe = Callable[[ContentWord, Term, Setting], Formula]
"""Says that a noun with its modifiers is true of a term."""


@dataclass(frozen=True)
class NounPhrases:
    discourse: Discourse
    describe: Describe

    def translate(self, noun: ContentWord, setting: Setting, rest: Rest) -> Formula:
        """Translate a noun with its conjuncts, its exceptions and any "only"."""
        conjuncts = [word for word in noun.dependents("conj") if word.kind != "verb"]
        self.discourse.translated.update([noun, *conjuncts])
        apart = [word for word in conjuncts if word.connective in ("instead", "exception")]
        members = [noun, *(word for word in conjuncts if word not in apart)]

        def of(member: ContentWord) -> Rest:
            return lambda inner: rest(inner.naming(noun, inner.terms[member]))

        exceptions = [word for word in apart if word.connective == "exception"]
        parts = [self._coordinated(members, exceptions, setting, of)]
        for word in apart:
            formula = self.translate(word, setting.embedded(), of(word))
            is_true = word.connective == "exception" and noun.quantity.denied
            parts.append(formula if is_true else negated(formula))
        for word in exceptions:  # the one that is excepted is of the kind
            parts.append(self.translate(word, setting, partial(self._is_of_kind, noun, word)))
        if noun.only:
            other = self.discourse.theory.variable("x")
            inner = setting.binding(other)
            among = any_of(self.among(member, other, inner) for member in members)
            parts.append(for_all([other], implies(rest(inner.naming(noun, other)), among)))
        return all_of(parts)

    def _is_of_kind(self, kind: ContentWord, noun: ContentWord, setting: Setting) -> Formula:
        return self.describe(kind, setting.terms[noun], setting)

    def among(self, noun: ContentWord, term: Term, setting: Setting) -> Formula:
        """Say that a term is the thing that a phrase names, or one of those that it describes."""
        if not (noun.is_name or noun.tag == "PRON" or (noun.is_definite and not noun.is_plural)):
            return self.describe(noun, term, setting)
        return self._single(noun, setting, lambda s: applied("=", term, s.terms[noun]), Quantity())

    def _coordinated(
        self,
        members: list[ContentWord],
        exceptions: list[ContentWord],
        setting: Setting,
        of: Callable[[ContentWord], Rest],
    ) -> Formula:
        noun, others = members[0], members[1:]
        quantity, is_choice = noun.quantity, any(word.connective == "or" for word in others)
        are_bare = not any(word.quantity.text or word.function_lemmas("det") for word in others)
        is_total = quantity.is_universal or quantity.denied
        if others and quantity.denied and self.discourse.language.has("correlative", quantity.text):
            inner, plain = setting.embedded(), Quantity()
            return negated(any_of(self._single(word, inner, of(word), plain) for word in members))
        if not others or (are_bare and quantity.text and (is_choice or is_total or noun.is_name)):
            return self._single(noun, setting, of(noun), None, others, exceptions)
        inner = setting.embedded() if is_choice else setting
        parts = [self._single(word, inner, of(word)) for word in members]
        return any_of(parts) if is_choice else all_of(parts)

    def _single(
        self,
        noun: ContentWord,
        setting: Setting,
        rest: Rest,
        quantity: Quantity | None = None,
        alternatives: Sequence[ContentWord] = (),
        exceptions: Sequence[ContentWord] = (),
    ) -> Formula:
        quantity = quantity or noun.quantity
        if noun in setting.lifted:
            return all_of([self.describe(noun, setting.terms[noun], setting), rest(setting)])
        if quantity.kind == "plain" and not quantity.denied:
            if pronoun_kind(noun, self.discourse.language):
                return self._pronoun(noun, setting, rest)
            if noun.is_name or (noun.tag == "NUM" and not noun.antecedent):
                return self._named(noun, setting, rest)
            if noun.is_definite and (formula := self._definite(noun, setting, rest)):
                return formula

        def restriction(term: Term, inner: Setting) -> Formula:
            kinds = any_of(
                (self.among if word.is_name else self.describe)(word, term, inner)
                for word in (noun, *alternatives)
            )
            listed = (member for word in exceptions for member in (word, *word.dependents("conj")))
            return all_of([kinds, *(negated(self.among(word, term, inner)) for word in listed)])

        inner = setting.embedded() if quantity.denied else setting
        is_rule = quantity.is_existential if quantity.denied else quantity.is_universal
        lifted = self.discourse.donkeys(noun, noun.parent) if is_rule and noun.parent else {}
        inner = inner.lifting(lifted).embedded() if lifted else inner
        formula = self._quantified(noun, replace(quantity, denied=False), restriction, inner, rest)
        if noun.is_definite and quantity.is_bare and setting.is_asserted:  # "the three judges"
            formula = all_of([formula, self._quantified(noun, EVERY, restriction, inner, rest)])
        return for_all(lifted.values(), negated(formula) if quantity.denied else formula)

    def _quantified(
        self,
        noun: ContentWord,
        quantity: Quantity,
        restriction: Callable[[Term, Setting], Formula],
        setting: Setting,
        rest: Rest,
    ) -> Formula:
        discourse, theory = self.discourse, self.discourse.theory
        introduces = setting.is_asserted and not discourse.is_goal
        if quantity.is_existential and not quantity.is_bare and introduces:
            term = theory.new_thing(noun.lemma)
            parts = [restriction(term, setting)]
            discourse.referents[noun] = term
            parts.append(rest(setting.naming(noun, term)))
            if noun.is_generic and discourse.has_several_premises:  # "Cats purr. Tom is a cat."
                parts.append(self._as_rule(noun, setting, rest))
            return all_of(parts)
        variable = theory.variable("x")
        inner = setting.binding(variable)
        kind, said = restriction(variable, inner), rest(inner.naming(noun, variable))
        if quantity.kind == "share" and introduces:
            discourse.presupposed.append(exists(variable, kind))
        if quantity.is_universal:
            return for_all([variable], implies(kind, said))
        if quantity.is_existential and not (quantity.is_bare and introduces):
            return exists(variable, kind, said)
        if introduces:
            discourse.groups[noun] = variable, all_of([kind, said])
        size = theory.size(variable, all_of([kind, said]), setting)
        whole = theory.size(variable, kind, setting) if quantity.kind == "share" else "1"
        parts = [self._bounds(quantity, size, whole)]
        if quantity.is_bare and introduces and noun.relation != "conj":
            exactly = theory.assumed("exact", f"'{quantity.text}' is taken to mean exactly so many")
            parts.append(implies(exactly, self._bounds(quantity.exact, size, whole)))
        return all_of(parts)

    def _bounds(self, quantity: Quantity, size: Term, whole: Term) -> Formula:
        if quantity.kind == "many":
            return applied(">=", size, self.discourse.theory.apply("number", "many"))
        low = applied(">=", size, applied("*", f"{quantity.low:f}", whole))
        if quantity.kind == "share":
            low = all_of([low, applied(">", size, "0")])
        if quantity.high == math.inf:
            return low
        return all_of([low, applied("<=", size, applied("*", f"{quantity.high:f}", whole))])

    def _named(self, noun: ContentWord, setting: Setting, rest: Rest) -> Formula:
        term = self.discourse.name(noun)
        modifiers = set(noun.children) - {*name_parts(noun), *noun.dependents("conj")}
        said = self.describe(noun, term, setting) if modifiers else TRUE
        if self.discourse.may_presuppose(setting.free_in(said)):
            self.discourse.presupposed.append(said)
            said = TRUE
        return all_of([said, rest(setting.naming(noun, term))])

    def _definite(self, noun: ContentWord, setting: Setting, rest: Rest) -> Formula | None:
        """Translate "the dog" as a constant. Return None if it names no one thing outright."""
        discourse, earlier = self.discourse, self.discourse.earlier(noun, setting.is_asserted)
        bound = (setting.terms.get(word.antecedent) for word in noun.subtree() if word.antecedent)
        depends = any(word.quantity.is_universal for word in noun.subtree(noun.dependents("conj")))
        if depends or any(term in setting.variables for term in bound):
            return None
        if earlier is None and discourse.is_goal:
            text = f"'the {noun.form}' is taken to be any {noun.form}"
            discourse.theory.doubts[text] = "new definite"
            return None
        if earlier and (description(earlier) != description(noun) or not earlier.is_definite):
            text = f"'the {noun.form}' is taken to be the {earlier.form} that was mentioned"
            discourse.theory.doubts[text] = "same thing"
        term = discourse.referents[earlier] if earlier else discourse.theory.new_thing(noun.lemma)
        said = self.describe(noun, term, setting._replace(world=ACTUAL))
        if discourse.may_presuppose(setting.free_in(said)):
            discourse.presupposed.append(said)
            discourse.referents[noun], said = term, TRUE
        parts = [said, rest(setting.naming(noun, term))]
        if (
            noun.is_plural
            and setting.is_asserted
            and not discourse.is_goal
            and discourse.has_several_premises
        ):
            parts.append(self._as_rule(noun, setting, rest))
        return all_of(parts)

    def _as_rule(self, noun: ContentWord, setting: Setting, rest: Rest) -> Formula:
        def restriction(term: Term, inner: Setting) -> Formula:
            return self.describe(noun, term, inner)

        text = f"'{noun.form}' is taken to mean all {noun.form.lower()}"
        rule = self._quantified(noun, EVERY, restriction, setting.embedded(), rest)
        return implies(self.discourse.theory.assumed("generic", text), rule)

    def _pronoun(self, noun: ContentWord, setting: Setting, rest: Rest) -> Formula:
        discourse, antecedent = self.discourse, noun.antecedent
        if antecedent is None or (antecedent.quantity.denied and antecedent not in setting.terms):
            term = discourse.theory.apply("thing", pronoun_kind(noun, discourse.language))
            return rest(setting.naming(noun, term))
        discourse.theory.doubts[f"'{noun.form}' is taken to be {antecedent.form}"] = "pronoun"
        is_list = bool(antecedent.dependents("conj")) and antecedent not in setting.terms
        known = setting.terms.get(antecedent) or discourse.referents.get(antecedent)
        if known and not is_list:
            return rest(setting.naming(noun, known))
        if antecedent in discourse.groups:
            variable = discourse.theory.variable("x")
            said = rest(setting.binding(variable).naming(noun, variable))
            return for_all([variable], implies(self.in_group(antecedent, variable), said))
        return self.translate(
            antecedent, setting, lambda s: rest(s.naming(noun, s.terms[antecedent]))
        )

    def in_group(self, noun: ContentWord, term: Term) -> Formula:
        variable, formula = self.discourse.groups[noun]
        return f"(let (({variable} {term})) {formula})"
