"""The learned lexicon as rows, by tag, by word or by category."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from induce.grammar.summary import Summary
from induce.system.text import csv_row

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

By = Literal["tag", "word", "category"]


class Row(NamedTuple):
    """An estimate of p(`value` given `name`): of a category, or of a word given a category.

    `low` and `high` bound the 95% credible interval. By category there is none, as the
    probability is the word's share of the category's expected count.
    """

    name: str
    value: str
    probability: float
    low: float | None
    high: float | None
    expected_count: float
    examples: tuple[str, ...]
    """The commonest words of a tag; by word or category, the word's tags."""


def lexicon_rows(
    grammar: Grammar,
    by: By,
    min_probability: float = 0.01,
    top: int | None = None,
    summary: Summary | None = None,
) -> dict[str, list[Row]]:
    """List each name's `top` rows, likeliest first. The commonest names come first.

    A caller who has the grammar's `summary` already may pass it, to save the time.
    """
    examples: dict[tuple[str, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    totals: dict[str, float] = defaultdict(float)
    tags: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in (summary or grammar.summary()).entries:
        if entry.from_chart and by == "tag":
            continue
        name, value, example = _roles(entry.word, entry.tag, str(entry.category), by)
        examples[name, value][example] += float(entry.count)
        totals[name] += float(entry.count)
        tags[entry.word][entry.tag] = None

    estimates: dict[tuple[str, str], tuple[float, float | None, float | None]]
    if by == "category":
        estimates = {
            key: (sum(counts.values()) / totals[key[0]], None, None)
            for key, counts in examples.items()
            if totals[key[0]] > 0
        }
    else:
        intervals = grammar.category_given(by, min_probability)
        estimates = {
            (name, str(category)): (float(probability), float(low), float(high))
            for (name, category), (probability, low, high) in intervals.items()
        }

    groups: dict[str, list[Row]] = defaultdict(list)
    for (name, value), estimate in estimates.items():
        if estimate[0] >= min_probability:
            counts = examples.get((name, value), {})
            commonest = sorted(counts, key=lambda text: (-round(counts[text], 2), text))
            if by == "tag":
                shown = tuple(text for text in commonest[:5] if counts[text] >= 0.05)
            else:
                shown = tuple(commonest or tags[name])
            groups[name].append(Row(name, value, *estimate, sum(counts.values()), shown))
    return {
        name: sorted(groups[name], key=lambda row: (-row.probability, row.value))[:top]
        for name in sorted(groups, key=lambda name: (-round(totals[name], 1), name))
    }


def column_names(by: By) -> tuple[str, str, str]:
    """Name the columns that `Row.name`, `Row.value` and `Row.examples` fill."""
    return by, "word" if by == "category" else "category", "examples" if by == "tag" else "tags"


def lexicon_csv(rows: Iterable[Row], by: By) -> Iterator[str]:
    name, value, examples = column_names(by)
    yield f"{name},{value},probability,low,high,count,{examples}\n"
    for row in rows:
        numbers = ["" if p is None else f"{p:.4f}" for p in (row.probability, row.low, row.high)]
        count = f"{row.expected_count:.2f}"
        yield csv_row([row.name, row.value, *numbers, count, " ".join(row.examples)])


def _roles(word: str, tag: str, category: str, by: By) -> tuple[str, str, str]:
    if by == "tag":
        return tag, category, word
    return (word, category, tag) if by == "word" else (category, word, tag)
