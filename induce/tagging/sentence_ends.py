"""Where the sentences of a line end."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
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
_LONGEST_ABBREVIATION = 5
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


def learn_stops(marks: Counter[str], final: Counter[str]) -> dict[str, bool]:
    """Find the marks that end sentences against expectation, and the stops that seldom do."""
    stops = {}
    for mark, count in marks.items():
        if final[mark] > max(2, 0.6 * count, 0.02 * final.total()) and mark not in CLOSERS:
            stops[mark] = True
        elif count > 4 and final[mark] < 0.3 * count and not _STOPS.isdisjoint(mark):
            stops[mark] = False
    return stops


def sentence_ends(
    tokens: Sequence[TypedToken], stops: Mapping[str, bool], has_capitals: bool
) -> Iterator[int]:
    """Yield the index after each sentence. `stops` overrules what a mark is taken for.

    A mark that is False there, like an ellipsis, ends a sentence only before a capital.
    """
    forms = [
        token.form if token.form.isascii() else visible(token.form).strip() for token in tokens
    ]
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
        if following.isupper():
            is_initial = len(before) == 1 and before.isupper() and before != "I"
            is_end = not (is_initial and (stop < 2 or tokens[stop - 2].form != "."))
        elif not any(kinds[stop:end]):
            is_end = False
        elif None in kinds[stop:end] or (following and forms[end] in "—–-"):
            is_short = any(kinds[end : end + _LONGEST_QUOTATIVE + 1])
            is_quotative = has_letters(forms[end]) and (forms[stop] in _QUESTIONS or is_short)
            is_end = not (is_quotative or (following and initial(first_word).isupper()))
        else:
            may_be_abbreviated = has_capitals and len(before) <= _LONGEST_ABBREVIATION
            is_end = not (following and (may_be_abbreviated or before.isdecimal()))
        if is_end:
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
