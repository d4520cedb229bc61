"""Read quantifiers, numerals and their bounds, and compare what they say."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from entail.text.language import Language

_DIGITS = re.compile(r"[0-9]{1,15}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,6})?")
_TINY = 1e-3
"""The step from "half" to "more than half", and from 2.5 to "more than 2.5"."""
_ROUGHLY = 0.1
LEAST_YEAR = 1000
"""A number this large, with no noun after it, is taken for a year and not for a count."""
_AFTER = {"or_more": "at_least", "or_fewer": "at_most"}
_COUNTING = ("at_least", "more_than", "at_most", "fewer_than")


@dataclass(frozen=True)
class Quantity:
    """How many of a noun a clause is true of: from `low` to `high`.

    What is bounded from above alone is the denial of its opposite. "No" is "not any", "few" is
    "not many", and "at most five" is "not at least six".
    """

    kind: str = "plain"
    """`plain`, `some`, `several` or `many`; a `count` of things; or a `share` of all there are."""
    low: float = 1
    high: float = math.inf
    denied: bool = False
    is_bare: bool = False
    """Whether it is a number without a bound, which may be meant as "at least" or as "exactly"."""
    text: str = field(default="", compare=False)

    @property
    def is_universal(self) -> bool:
        return self.kind == "share" and self.low >= 1

    @property
    def is_existential(self) -> bool:
        return self.kind != "share" and self.low == 1 and self.high == math.inf

    @property
    def exact(self) -> Quantity:
        return replace(self, high=self.low, is_bare=False) if self.is_bare else self

    def implies(self, other: Quantity) -> bool:
        """Whether so many are also as many as `other` says. Any denial is left aside."""
        if other.is_existential:
            return self.low > 0
        if other.kind in ("several", "many"):
            most = self.kind == "share" and self.low > 0.5
            return most or self.kind == "many" or (other.kind == "several" and self.low >= 2)
        comparable = (self.kind == "share") == (other.kind == "share")
        return comparable and other.low <= self.low and self.high <= other.high

    def is_within(self, bound: Quantity) -> bool:
        """Whether this number, if it is exact, is within a bound such as "at most ten"."""
        is_below = self.exact.excludes(bound) and self.low < bound.low
        return bound.denied and not self.denied and is_below

    def excludes(self, other: Quantity) -> bool:
        comparable = (self.kind == "share") == (other.kind == "share")
        return comparable and (self.high < other.low or other.high < self.low)


EVERY = Quantity("share", 1)
_QUANTIFIERS = {
    "no": Quantity(denied=True),
    "few": Quantity("many", 2, denied=True),
    "every": EVERY,
    "most": Quantity("share", 0.5 + _TINY),
    "many": Quantity("many", 2),
    "several": Quantity("several", 2),
    "some": Quantity("some"),
}


@lru_cache(1 << 14)
def quantity_of(form: str, language: Language) -> Quantity | None:
    """Read the whole of `form` as a quantity."""
    words = form.lower().split()
    quantity, end = quantity_at(words, 0, language)
    return quantity if end == len(words) else None


def quantity_at(words: list[str], start: int, language: Language) -> tuple[Quantity | None, int]:
    """Read the longest quantity at `start`, such as "at least two thirds of the", and its end."""
    bounds = _kinds(language, "bounds", tuple(language.bounds))
    phrase, end = phrase_at(words, start, bounds)
    quantity, end = _bounded(words, end, bounds[phrase], language) if phrase else (None, start)
    if quantity is None:
        quantity, end = _bounded(words, start, "", language)
    if quantity is None:
        return None, start
    text = " ".join(words[start:end])
    end += language.has("partitive", *words[end : end + 1])
    if words[end : end + 1] == [language.first("definite")] and (
        quantity.is_universal or " ".join(words[start:end]) != text
    ):
        # How many there are in all, as in "two of the twelve", is not what the clause says.
        end = _amount(words, end + 1, language)[2]
    return replace(quantity, text=text), end


def phrase_at(words: Sequence[str], start: int, phrases: Container[str]) -> tuple[str, int]:
    """Find the longest of `phrases` that stands at `start`, and its end."""
    for end in range(min(start + 4, len(words)), start, -1):
        if (phrase := " ".join(words[start:end])) in phrases:
            return phrase, end
    return "", start


@lru_cache(16)
def _kinds(language: Language, section: str, kinds: tuple[str, ...]) -> dict[str, str]:
    """Give the kind of each phrase that a section lists under one of `kinds`."""
    lists = getattr(language, section)
    return {phrase: kind for kind in kinds for phrase in lists.get(kind, ())}


def _bounded(
    words: Sequence[str], start: int, bound: str, language: Language
) -> tuple[Quantity | None, int]:
    listed = _kinds(language, "quantifiers", tuple(_QUANTIFIERS))
    phrase, end = phrase_at(words, start, listed)
    is_zero = listed.get(phrase) == "no"
    if phrase and (not bound or (bound == "at_least" and not is_zero)):
        return _QUANTIFIERS[listed[phrase]], end
    is_measure = bool(bound) and (
        start + 1 == len(words) or language.has("unit", *words[start + 1 : start + 2])
    )
    value, kind, end = _amount(words, start, language, bound in _COUNTING or is_measure)
    if value is None:
        return None, start
    if bound == "between":
        if end == len(words) or not language.has("conjunction", words[end]):
            return None, start
        high, upper_kind, end = _amount(words, end + 1, language)
        scale = 100 if upper_kind != kind else 1
        return (None, start) if high is None else (Quantity(upper_kind, value / scale, high), end)
    if not bound:
        after = _kinds(language, "bounds", tuple(_AFTER))
        phrase, end = phrase_at(words, end, after)
        bound = _AFTER[after[phrase]] if phrase else ""
    return _with_bound(value, kind, bound), end


def _with_bound(value: float, kind: str, bound: str) -> Quantity:
    step = 1 if kind == "count" and value == int(value) else _TINY
    if value == 0 and bound in ("", "exactly"):
        return _QUANTIFIERS["no"]
    return {
        "at_least": Quantity(kind, value),
        "more_than": Quantity(kind, value + step),
        "at_most": Quantity(kind, value + step, denied=True),
        "fewer_than": Quantity(kind, value, denied=True),
        "exactly": Quantity(kind, value, value),
        "about": Quantity(kind, value * (1 - _ROUGHLY), value * (1 + _ROUGHLY)),
        "almost": Quantity(kind, min(value * (1 - _ROUGHLY), value - step), value - step),
    }.get(bound, Quantity(kind, value, is_bare=True))


def _amount(
    words: Sequence[str], start: int, language: Language, article_is_one: bool = False
) -> tuple[float | None, str, int]:
    """Read "two hundred and six", "a third" or "40 percent", as a `count` or a `share`."""
    values: list[float] = []
    end = start
    has_article = language.has("indefinite", *words[start : start + 1])
    end += has_article
    while end < len(words):
        joins = bool(values) and values[-1] >= 100 and language.has("conjunction", words[end])
        parts = [number_of(part, language) for part in "".join(words[end + joins :][:1]).split("-")]
        numbers = [part for part in parts if part is not None]
        if len(numbers) < len(parts) or (
            values and not _continues(values[-1], words[end + joins], numbers[0])
        ):
            break
        values, end = values + numbers, end + joins + 1
    if not values or (has_article and 1 <= values[0] < 100 and values[0] != 12):
        is_one = has_article and article_is_one
        return (1, "count", start + 1) if is_one else (None, "", start)
    total = current = 0.0
    for value in values:
        if value >= 1000 and current:
            total, current = total + current * value, 0
        else:
            current = current * value if current and _multiplies(value) else current + value
    phrase, after = phrase_at(words, end, language.words.get("percent", ()))
    if phrase:
        return (total + current) / 100, "share", after
    if values[-1] < 1 and not words[end - 1][0].isdigit():
        # "A third" and "quarters" are ordinary words too, unless "of" follows.
        is_share = values == [0.5] or language.has("partitive", "".join(words[end : end + 1]))
        return (round(current, 4), "share", end) if is_share else (None, "", start)
    return total + current, "count", end


def _multiplies(value: float) -> bool:
    return value < 1 or value in (12, 100) or value >= 1000


def _continues(last: float, word: str, value: float) -> bool:
    """Whether a number word belongs to the number before it, as in "twenty one"."""
    is_digits = word[0].isdigit()
    return not is_digits and (
        _multiplies(value) or (last >= 20 and last % 10 == 0 and value < last)
    )


def number_of(word: str, language: Language) -> float | None:
    if _DIGITS.fullmatch(word):
        return float(word.replace(",", ""))
    if language.has("number", word):
        return language.words["number"].index(word) + 1
    return language.numbers.get(word)
