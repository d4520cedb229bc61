"""What holds beside the premises: the laws of counting, degrees and modals, and facts of words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from entail.proving.formulas import (
    ACTUAL,
    Formula,
    all_of,
    any_of,
    applied,
    exists,
    for_all,
    implies,
    negated,
)
from entail.proving.theory import CountedSet, Statement, Theory
from entail.semantics.words import ContentWord
from entail.text.language import Language

_MOST_COMPARED, _MOST_ADDED = 12, 7
"""The most sets whose sizes are compared two by two, and added up three by three."""


class WordFact(NamedTuple):
    """That one word entails another, or excludes it."""

    narrow: ContentWord
    broad: ContentWord
    excludes: bool
    probability: float
    evidence: tuple[str, ...]


def laws(theory: Theory, language: Language) -> Iterator[Statement]:
    if theory.sets:
        text = "a part is no larger than its whole, and parts that do not overlap add up"
        yield Statement(all_of(_counting(theory)), text, "logic")
    for key in theory.keys("number"):
        if key[0] == "unit" and len(key) == 3:
            yield Statement(
                applied(">", theory.apply("number", key), "0"),
                f"a {key[1]} is some amount",
                "logic",
            )
    for (modal,) in theory.keys("access"):
        # Something is permitted, and whatever is so is possible.
        world = theory.apply("shift", modal, "w0") if modal == "permission" else "w0"
        formula = for_all(["w0"], theory.apply("access", modal, "w0", world))
        text = "what must be so may be so" if modal == "permission" else "what is so can be so"
        yield Statement(formula, text, "logic")
    if ("access", "possibility") in theory.symbols and ("shift", "likelihood") in theory.symbols:
        world = theory.apply("shift", "likelihood", "w0")
        formula = for_all(["w0"], theory.apply("access", "possibility", "w0", world))
        yield Statement(formula, "what is likely is possible", "logic")
    for (marker,) in theory.keys("relation"):
        if language.has("containment_marker", marker):
            one, two, both = (
                theory.apply("relation", marker, "w0", *pair)
                for pair in (("x0", "x1"), ("x1", "x2"), ("x0", "x2"))
            )
            formula = for_all(["w0", "x0", "x1", "x2"], implies(all_of([one, two]), both))
            yield Statement(
                formula, f"what is {marker} a thing is {marker} what that is {marker}", "logic"
            )


def _counting(theory: Theory) -> Iterator[Formula]:
    yield applied(">=", theory.apply("number", "many"), "3")
    for counted in theory.sets:
        others, size, member = _instance(counted, 1)
        yield for_all(others, applied(">=", size, "0"))
        yield for_all(others, applied("=", applied(">", size, "0"), exists("x0", member("x0"))))
        if names := list(theory.names):
            named = applied("+", "0", *(applied("ite", member(name), "1", "0") for name in names))
            are_all = for_all(
                ["x0"], implies(member("x0"), any_of(applied("=", "x0", n) for n in names))
            )
            yield for_all(others, applied(">=", size, named))
            yield for_all(others, implies(are_all, applied("=", size, named)))
    for part, whole in permutations(theory.sets[-_MOST_COMPARED:], 2):
        # Sets that vary with the same things are compared for the same values of those.
        others, size, member = _instance(part, 1)
        more, whole_size, in_whole = _instance(whole, 1 if part.sorts == whole.sorts else 50)
        is_part = for_all(["x0"], implies(member("x0"), in_whole("x0")))
        yield for_all(
            dict.fromkeys([*others, *more]), implies(is_part, applied("<=", size, whole_size))
        )
    fixed = [_instance(counted, 1) for counted in theory.sets if not counted.sorts][-_MOST_ADDED:]
    for (one, other), union in product(combinations(fixed, 2), fixed):
        if union not in (one, other):
            first, second, within = (member("x0") for _, _, member in (one, other, union))
            are_parts = all_of(
                [implies(any_of([first, second]), within), negated(all_of([first, second]))]
            )
            total = applied("+", one[1], other[1])
            yield implies(for_all(["x0"], are_parts), applied("<=", total, union[1]))
            is_covered = for_all(["x0"], implies(within, any_of([first, second])))
            yield implies(is_covered, applied(">=", total, union[1]))


def _instance(counted: CountedSet, first: int) -> tuple[list[str], str, Callable[[str], Formula]]:
    """Give a set's variables, numbered from `first`, its size, and its test of membership."""
    others = [f"{sort}{number}" for number, sort in enumerate(counted.sorts, first)]
    return others, applied(counted.size, *others), lambda x: applied(counted.member, *others, x)


def word_facts(theory: Theory, facts: Sequence[WordFact]) -> Iterator[Statement]:
    opposed = [
        (f.narrow.lemma, f.broad.lemma) for f in facts if f.excludes and f.narrow.kind != "noun"
    ]
    scales = {scale for (scale,) in theory.keys("degree")}
    scales |= {one for pair in opposed if scales.intersection(pair) for one in pair}
    for lemma, standard in theory.keys("is"):
        if lemma in scales:
            degree = theory.apply("degree", lemma, "w0", "x0")
            is_enough = applied(">", degree, theory.apply("number", (lemma, standard)))
            formula = applied("=", theory.apply("is", (lemma, standard), "w0", "x0"), is_enough)
            text = f"what is more {lemma} than something {lemma} is {lemma} too"
            yield Statement(for_all(["w0", "x0"], formula), text, "logic")
    for fact in facts:
        narrow, broad = fact.narrow.lemma, fact.broad.lemma
        if not fact.excludes:
            parts = list(_inclusion(theory, fact))
        elif fact.narrow.kind == "verb":
            parts = [_opposed_events(theory, narrow, broad)]
        else:
            parts = list(_opposition(theory, narrow, broad, scales))
        text = (
            f"{narrow} and {broad} exclude each other" if fact.excludes else f"{narrow} → {broad}"
        )
        if parts:
            kind = "exclusion" if fact.excludes else "inclusion"
            yield Statement(all_of(parts), text, kind, fact.probability, fact.evidence)


def _inclusion(theory: Theory, fact: WordFact) -> Iterator[Formula]:
    lemmas = fact.narrow.lemma, fact.broad.lemma
    if fact.narrow.is_name:
        for name, word in theory.names.items():
            if word.lemma == lemmas[0]:
                yield theory.apply("is", (lemmas[1], ""), ACTUAL, name)
    elif fact.narrow.kind == "verb":
        narrow, broad = (theory.apply("event", lemma, "w0", "e0") for lemma in lemmas)
        yield for_all(["w0", "e0"], implies(narrow, broad))
    elif fact.narrow.kind == "adverb":
        yield for_all(["e0"], implies(*(theory.apply("manner", lemma, "e0") for lemma in lemmas)))
    else:
        for standard in _standards(theory, lemmas[0]):
            narrow, broad = (theory.apply("is", (lemma, standard), "w0", "x0") for lemma in lemmas)
            yield for_all(["w0", "x0"], implies(narrow, broad))


def _opposition(theory: Theory, one: str, other: str, scales: set[str]) -> Iterator[Formula]:
    standards = dict.fromkeys([*_standards(theory, one), *_standards(theory, other)])
    for standard in standards:
        both = [theory.apply("is", (lemma, standard), "w0", "x0") for lemma in (one, other)]
        yield for_all(["w0", "x0"], negated(all_of(both)))
        if one in scales:
            thresholds = (theory.apply("number", (lemma, standard)) for lemma in (one, other))
            yield applied(">=", applied("+", *thresholds), "0")
    if one in scales:
        first, second = (theory.apply("degree", lemma, "w0", "x0") for lemma in (one, other))
        yield for_all(["w0", "x0"], applied("=", first, applied("-", second)))


def _opposed_events(theory: Theory, *verbs: str) -> Formula:
    both = [
        formula
        for verb, event in zip(verbs, ("e0", "e1"), strict=True)
        for formula in (
            theory.apply("event", verb, "w0", event),
            theory.apply("role", "agent", event, "x0"),
        )
    ]
    return for_all(["w0", "x0", "e0", "e1"], negated(all_of(both)))


def _standards(theory: Theory, lemma: str) -> list[str]:
    return [standard for other, standard in theory.keys("is") if other == lemma]


def name_facts(
    theory: Theory, language: Language, kind_of: Callable[[ContentWord], str]
) -> Iterator[Statement]:
    """Say that names differ, and what each names. `kind_of` gives `person`, `place` or nothing."""
    if len(theory.names) > 1:
        text = "different names are of different things"
        yield Statement(applied("distinct", *theory.names), text, "names")
    nouns = {
        kind: [lemma for lemma, _ in theory.keys("is") if language.has(kind, lemma)]
        for kind in ("person", "place")
    }

    def is_of_kind(kind: str, names: list[str]) -> list[Formula]:
        return [theory.apply("is", (noun, ""), ACTUAL, n) for noun in nouns[kind] for n in names]

    for kind, other_kind in permutations(nouns):
        names = [name for name, word in theory.names.items() if kind_of(word) != other_kind]
        sure = [name for name in names if kind_of(theory.names[name]) == kind]
        if parts := [*is_of_kind(kind, names), *map(negated, is_of_kind(other_kind, sure))]:
            shown = [theory.names[name].form for name in names[:4]] + ["..."] * (len(names) > 4)
            text = f"{', '.join(shown)}: taken to name a {kind}"
            yield Statement(all_of(parts), text, "kind of name")
