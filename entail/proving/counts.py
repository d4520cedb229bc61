"""Translate a comparison of two counts, such as "won more orders than Bo"."""

from itertools import pairwise

from entail.proving.descriptions import COMPARISONS, Descriptions
from entail.proving.formulas import Formula, Setting, Term, all_of, applied
from entail.proving.noun_phrases import Rest
from entail.semantics.words import ContentWord
from entail.text.language import Language


def compared_counts(
    descriptions: Descriptions, verb: ContentWord, noun: ContentWord, setting: Setting, rest: Rest
) -> Formula:
    """The standard may be another subject, a clause ("than Bo lost") or a noun ("than prizes")."""
    discourse, phrases = descriptions.discourse, descriptions.phrases
    standard = noun.dependents("standard")[0]
    subject = verb.logical_subject

    def counted(kind: ContentWord, said: Rest, outer: Setting) -> Term:
        variable = discourse.theory.variable("x")
        inner = outer.binding(variable).naming(noun, variable)
        formula = all_of([phrases.describe(kind, variable, inner), said(inner)])
        return discourse.theory.size(variable, formula, outer)

    def compared(size: Term) -> Formula:
        if times := multiple_of(verb, discourse.language):
            discourse.translated.add(times)
            return applied("=", mine, applied("*", f"{times.quantity.low:f}", size))
        if noun.quantity.kind != "count":
            return applied(COMPARISONS[noun.degree], mine, size)
        difference = applied("-", *((mine, size) if noun.degree == "more" else (size, mine)))
        return applied("=", difference, f"{noun.quantity.low:f}")

    mine = counted(noun, rest, setting)
    if standard.kind == "verb":
        standard.understood["object"] = noun
        return compared(counted(noun, lambda inner: descriptions.clause(standard, inner), setting))
    if subject is None or not (standard.is_specific or standard.function_lemmas("det")):
        return compared(counted(standard, rest, setting))

    def of_standard(inner: Setting) -> Formula:
        return compared(counted(noun, rest, inner.naming(subject, inner.terms[standard])))

    return phrases.translate(standard, setting, of_standard)


def multiple_of(verb: ContentWord, language: Language) -> ContentWord | None:
    """Find the "three times" of "won three times as many prizes"."""
    before = (one for one, other in pairwise(verb.children) if other.degree == "as")
    return next((word for word in before if language.has("multiple", word.lemma)), None)
