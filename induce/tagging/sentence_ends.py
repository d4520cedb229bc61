"""Where the sentences of a line end."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from induce.corpus.orthography import CLOSERS, STOPS
from induce.tagging.letters import has_letters
from induce.tagging.tokens import visible

_STOPS = frozenset(STOPS)
_ALWAYS_CLOSING = frozenset(")]}）」』”’")
# Each of these opens a quotation in one language and closes it in another.
_OPENED_BY = {'"': '"', "»": "«", "«": "»", "“": "„", "›": "‹", "'": "'", "''": "``"}
_QUESTIONS = frozenset("?!؟፧？！︖︕;\u037e")
_AFTER_STOP = re.compile(r"[^\W\d_]{4}[.!?։] +([^\W\d_])")
_LONGEST_QUOTATIVE = 3
"""So few words after a quotation say who said it, and are no sentence of their own."""
_LONGEST_ABBREVIATION = 3
_LOOK_AHEAD = 4
_COMMAS = frozenset(",،፣、，")


class TypedToken(NamedTuple):
    """A word or a mark as it was typed, and the space after it."""

    form: str
    space: str


def initial(word: str) -> str:
    """The first letter, if its case tells anything. It does not in `'n`, or in `!ko`."""
    if word[:1].lower() != word[:1].upper():
        return word[0]
    return next(filter(str.isupper, word[1:3]), "")


def capitalises(text: str) -> bool:
    """Whether the sentences of a text clearly start with capitals."""
    initials = _AFTER_STOP.findall(text) + [initial(line.lstrip()) for line in text.splitlines()]
    return sum(map(str.isupper, initials)) > 2 + 8 * sum(map(str.islower, initials))


def inner_words(words: Sequence[str]) -> Iterator[str]:
    """Yield the words that follow a word or a comma, where only a name has a capital."""
    return (word for last, word in pairwise(words) if last[-1:].isalpha() or last[-1:] == ",")


def learn_names(inner: Collection[str]) -> list[str]:
    """Find the words that always have a capital, among some `inner_words`."""
    return sorted(word for word in inner if word[:1].isupper() and word.lower() not in inner)


def learn_stops(marks: Counter[str], final: Counter[str]) -> dict[str, bool]:
    """Find the marks that end sentences against expectation, and the stops that seldom do."""
    stops, sentences = {}, final.total()
    for mark, count in marks.items():
        if final[mark] > max(2, 0.6 * count, 0.02 * sentences) and mark not in CLOSERS:
            stops[mark] = True
        elif mark == "." and count > 4 and final[mark] < min(0.3 * count, 0.1 * sentences):
            stops[mark] = False
    return stops


def sentence_ends(
    tokens: Sequence[TypedToken],
    stops: Mapping[str, bool],
    names: Container[str],
    has_capitals: bool,
) -> Iterator[int]:
    """Yield the index after each sentence. `stops` overrules what a mark is taken for.

    A mark that is False there, like an ellipsis, ends a sentence only before a capital.
    """
    forms = [form if form.isascii() else visible(form).strip() for form, _ in tokens]
    kinds = [_is_stop(form, stops) for form in forms]
    quotes: Counter[str] = Counter()
    first_word, end = "", 0
    while end < len(tokens):
        stop, end = end, end + 1
        quotes[forms[stop]] += 1
        if not first_word and any(map(str.isalpha, forms[stop])):
            first_word = forms[stop]
        if kinds[stop] is None or not first_word:  # A list's `1.` is no sentence.
            continue
        while end < len(tokens) and (kinds[end] is not None or _closes(tokens, end, quotes)):
            quotes[forms[end]] += 1
            end += 1
        if end == len(tokens) or forms[end] in _COMMAS or _is_inside(tokens, stop, end):
            continue
        before = forms[stop - 1] if forms[stop] == "." and end == stop + 1 else ""
        following = initial(next(filter(has_letters, forms[end : end + _LOOK_AHEAD]), ""))
        is_quoted, is_question = None in kinds[stop:end], forms[stop] in _QUESTIONS
        is_short = any(kinds[end : end + _LONGEST_QUOTATIVE + 1])
        if following.isupper():
            is_initial = len(before) == 1 and before.isupper() and before != "I"
            runs_on = (is_initial and forms[max(stop - 2, 0)] != ".") or (
                is_quoted and is_question and is_short and forms[end] in names
            )
        elif not any(kinds[stop:end]):
            runs_on = True
        elif is_quoted or (following and forms[end] in "—–-"):
            is_quotative = has_letters(forms[end]) and (is_question or is_short)
            runs_on = is_quotative or bool(following and initial(first_word).isupper())
        else:
            may_be_abbreviated = has_capitals and len(before) <= _LONGEST_ABBREVIATION
            runs_on = bool(following) and (may_be_abbreviated or before.isdecimal())
        if not runs_on:
            yield end
            first_word = ""
    yield len(tokens)


def _is_stop(form: str, stops: Mapping[str, bool]) -> bool | None:
    """True for a stop, False for a mark that may be one, and None for any other token."""
    if form in stops or form.isalpha():
        return stops.get(form)
    if form.startswith(("..", "…")):
        return False
    return None if has_letters(form) or _STOPS.isdisjoint(form) else True


def _closes(tokens: Sequence[TypedToken], index: int, quotes: Counter[str]) -> bool:
    """Whether a token closes a quotation or a bracket, given the counts of the marks before it."""
    mark, space = tokens[index]
    if mark not in _OPENED_BY and mark not in _ALWAYS_CLOSING:
        return False
    if index + 1 == len(tokens) or tokens[index + 1].form in (".", ","):
        return True
    if bool(space) != bool(tokens[index - 1].space):
        return bool(space)
    opener = _OPENED_BY.get(mark)
    return not opener or (
        quotes[mark] % 2 == 1 if opener == mark else quotes[opener] > quotes[mark]
    )


def _is_inside(tokens: Sequence[TypedToken], stop: int, end: int) -> bool:
    """Whether a stop has no space after it, and belongs to what follows: `U.S`, `.com`."""
    before, after = tokens[stop - 1], tokens[end].form
    if tokens[end - 1].space or not tokens[stop].form.isascii():
        return False
    is_small = before.form[-2:].islower() or not initial(before.form + after)
    return bool(before.space) or not is_small or after[0].islower() or after[0].isdigit()
