"""How the rows of word order stand up to the gold trees. The other benchmarks call this."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from induce import Grammar, Parse, Sentence

CLEAR_SHARE, CLEAR_CASES = 0.8, 30


def word_order(grammar: Grammar, parses: Sequence[Parse], gold: Sequence[Sentence]) -> Counter[str]:
    """Count the rows, the intervals that hold, and how the orders that are clear in gold come out.

    `width` is the sum of the intervals' widths, in points.
    """
    tally, counts = grammar.order_tally(), Counter[str]()
    for parse, sentence in zip(parses, gold, strict=True):
        tally.add(replace(parse, sentence=sentence))
    for row in (row for row in tally.rows() if row["gold_count"]):
        width, holds = row["high"] - row["low"], row["low"] <= row["gold_share"] <= row["high"]
        counts.update(rows=1, covered=holds, width=round(100 * width))
        usual = max(row["gold_share"], 1 - row["gold_share"])
        if row["gold_count"] >= CLEAR_CASES and usual >= CLEAR_SHARE:
            is_wrong = (row["share"] > 0.5) != (row["gold_share"] > 0.5)
            unclear = row["order"] == "unclear"
            counts.update(clear=1, unclear=unclear, backwards=is_wrong and not unclear)
    return counts
