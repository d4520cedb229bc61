"""Put conjuncts, exceptions, standards of comparison and "only" with the words that they go with.

A tree may hang "than Bo" or "except Bo" anywhere above the word that it belongs to.
"""

from collections.abc import Sequence

from entail.semantics.words import COMPLEMENTS, ContentWord, predicate_of
from entail.text.language import Language


def find_main_clause(words: Sequence[ContentWord], language: Language) -> None:
    """Where a parse has a bare noun phrase, make its last clause but a relative the main one."""
    noun = next(word for word in words if word.parent is None)
    if noun.kind != "noun" or noun.is_predicate or noun.function_lemmas("expl", "governor"):
        return
    clauses = [word for word in words if word.relation == "acl"]
    for clause in reversed(clauses):
        is_finite = clause.function_lemmas("aux", "cop") or (
            len(clauses) > 1 and not language.has_ending("active_ending", clause.form)
        )
        is_relative = clause.has_subject or language.has("relative_pronoun", *clause.function_forms)
        if clause.parent and is_finite and not is_relative and not clause.function_lemmas("mark"):
            clause.parent.children.remove(clause)
            clause.parent, clause.relation = None, "root"
            noun.parent, noun.relation, noun.rank = clause, "nsubj", 10 * len(noun.sentence)
            clause.children.insert(0, noun)
            return


def regroup(words: Sequence[ContentWord], language: Language) -> None:
    for word in words:
        _gather_conjunct(word, language)
    for word in words:
        conjuncts = word.dependents("conj")
        last = next((other.connective for other in reversed(conjuncts) if other.connective), "and")
        for conjunct in conjuncts:
            conjunct.connective = conjunct.connective or last
    for word in words:
        earlier = [other for other in reversed(words) if other.position < word.position]
        graded = next((other for other in earlier if other.degree), None)
        if graded and "standard_marker" in language.kinds("degree", word.marker):
            word.move_under(graded, "standard")
        _set_apart(word, earlier, language)
        _focus(word, words)
        _raise_operators(word)
        _relabel_clause(word, language)


def _gather_conjunct(word: ContentWord, language: Language) -> None:
    """Hang every member of a list from the first."""
    head = word.parent
    if head is None or word.relation not in ("conj", "appos"):
        return
    if language.has("disjunction", *word.function_forms):
        word.connective = "or"
    elif language.has("conjunction", *word.function_forms):
        word.connective = "and"
    if word.relation == "appos" and word.is_name and head.is_name:
        word.relation = "conj"
    is_chained = head.relation == "conj" and not (head.is_predicate or head.connective)
    if word.relation == "conj" and head.parent and is_chained and not word.is_predicate:
        word.move_under(head.parent, "conj")


def _set_apart(word: ContentWord, earlier: list[ContentWord], language: Language) -> None:
    """Make "instead of X" and "except X" conjuncts of the phrase that X is an alternative to."""
    cue = word.marker or next((f.form for f in word.function_words if f.relation == "cc"), "")
    kind = language.connective(cue)
    if word.negations and word.relation in ("conj", "appos") and not word.is_predicate:
        word.relation, word.connective, word.negations = "conj", "instead", []  # "tea, not coffee"
        return
    if kind not in ("instead", "exception") or word.parent is None:
        return
    if word.kind == "verb":
        is_all_but = earlier and earlier[0].quantity.is_universal and word.form == word.lemma
        partner = predicate_of(word.parent) if word.marker or is_all_but else None
        kind = "instead" if is_all_but else kind  # "did everything but sing"
    elif kind == "exception":
        total = (o for o in earlier if o.quantity.is_universal or o.quantity.denied)
        partner = None if word.is_predicate else next(total, None)
    else:
        nouns = (
            o for o in earlier if o.kind == word.kind and o.relation not in ("compound", "nmod")
        )
        partner = next(nouns, None)
    if partner and word not in partner.ancestors():
        word.move_under(partner, "conj")
        word.connective, word.marker = kind, ""


def _focus(word: ContentWord, words: Sequence[ContentWord]) -> None:
    """Move "only" to the phrase after it or to a verb's object, and from a conjunct to its list."""
    place = next((other.position for other in word.function_words if other.form == word.only), None)
    if place is None:
        return
    focus = next((other for other in words if other.position > place), word)
    while focus.parent and focus.relation in ("amod", "compound", "conj", "advmod"):
        if focus.is_predicate:
            break
        focus = focus.parent
    if focus.kind == "verb":
        focus = next(iter(focus.dependents("obj") or focus.dependents("obl")[-1:]), focus)
    word.only, focus.only = "", word.only


def _raise_operators(word: ContentWord) -> None:
    """Give a clause the "probably" or "often" that a parse hangs from one of its nouns."""
    predicate = predicate_of(word)
    if word.kind == "noun" and predicate is not word and word.relation != "conj":
        predicate.modals, word.modals = predicate.modals + word.modals, ()
        predicate.frequency, word.frequency = predicate.frequency or word.frequency, ""


def _relabel_clause(word: ContentWord, language: Language) -> None:
    """Tell a complement from a relative clause by whether the verb above governs clauses."""
    head = word.parent
    if head and word.relation == "obj" and language.has("linking", head.lemma):
        word.relation = "xcomp"
    if head is None or not word.is_predicate:
        return
    if word.kind == "verb" and word.relation in ("obl", "nmod") and word.marker:
        word.relation = "acl" if head.kind == "noun" else "advcl"
    elif word.kind == "verb" and word.relation == "obj":
        word.relation = "xcomp"
    elif word.relation in ("advcl", "parataxis") and word.subject and not word.marker:
        is_report = "nonveridical" in language.kinds("embedding", head.lemma)
        if is_report and word.position < head.position and not head.dependents(*COMPLEMENTS):
            word.relation = "ccomp"  # "It rained, Bo said."
    elif word.relation == "ccomp" and not language.kinds("embedding", head.lemma):
        nouns = [noun for noun in head.dependents("obj", "obl") if noun.position < word.position]
        if nouns and not word.marker and not word.dependents("obj"):
            word.move_under(nouns[-1], "acl")
    elif word.relation == "acl" and head.relation == "obj" and head.parent:
        is_infinitive = language.has("infinitive_marker", *word.function_lemmas("mark"))
        is_prevented = language.has("prevention_marker", word.marker)
        governs = language.kinds("embedding", head.parent.lemma) and not language.has(
            "possession", head.parent.lemma
        )
        if (
            (is_infinitive or is_prevented)
            and governs
            and not language.kinds("embedding", head.lemma)
        ):
            word.understood.clear()
            word.move_under(head.parent, "xcomp")
