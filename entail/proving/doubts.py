"""The differences of tense, aspect and number between two texts, which formulas do not show."""

from collections.abc import Iterator, Sequence

from entail.semantics.meaning import Meaning
from entail.semantics.words import ContentWord

Doubt = tuple[str, str]
"""What a proof takes for granted, in words, and its kind."""


def unmatched(
    premises: Sequence[Meaning], conclusion: Sequence[Meaning], is_denial: bool
) -> Iterator[Doubt]:
    given = [word for meaning in premises for word in meaning.words]
    for word in (word for part in conclusion for word in part.words):
        yield from _of_time(word, [w for w in given if w.lemma == word.lemma and w.is_predicate])
        yield from _of_number(word, given, is_denial)


def _of_time(word: ContentWord, alike: list[ContentWord]) -> Iterator[Doubt]:
    tenses = {other.tense for other in alike}
    if word.tense and tenses and not tenses & {word.tense, "", "future"}:
        yield f"the tense of '{word.form}' is taken not to matter", "tense"
    is_done = word.tense == "past" and word.dependents("obj") and not word.is_progressive
    if is_done and alike and all(other.is_progressive for other in alike):
        yield f"'{alike[0].form}' is taken to have been finished", "aspect"


def _of_number(word: ContentWord, given: list[ContentWord], is_denial: bool) -> Iterator[Doubt]:
    quantity, subject = word.quantity, word.parent and word.parent.subject
    if quantity.kind == "count" and subject and subject is not word and not subject.quantity.text:
        is_group = subject.is_plural or subject.dependents("conj")
        text = f"'{quantity.text}' is taken to hold of each, not of all together"
        yield from [(text, "each")] if is_group else []
    is_new = quantity.exact not in {other.quantity.exact for other in given}
    if not (quantity.is_bare and is_new and not quantity.is_existential):
        return
    if not is_denial:
        yield f"'{quantity.text}' is taken to mean at least so many", "at least"
    elif word.relation == "nsubj" and any(other.quantity.is_bare for other in given):
        yield f"both texts are taken to count the same {word.form}", "same group"
