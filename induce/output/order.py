"""A row of `metrics["word_order"]`, as the terminal and the report word it."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class OrderRow(NamedTuple):
    """A row to print. Its shares are of the order that is the likelier, which `leaning` names."""

    phrase: str
    """The order as `--word-order` reads it: `adjective after noun`, or `adjective unclear noun`."""
    leaning: str
    """The same, with `before` or `after` even if that is unclear."""
    share: float
    low: float
    high: float
    cases: str
    gold: str
    contradicted: bool
    """Whether most cases in the gold trees have the other order."""

    @property
    def unclear(self) -> bool:
        return " unclear " in self.phrase

    @property
    def side(self) -> str:
        return "after" if " after " in self.leaning else "before"

    @property
    def interval(self) -> str:
        return f"{100 * self.low:.0f}-{100 * self.high:.0f}"


def order_row(row: Mapping[str, Any]) -> OrderRow:
    unclear = row["order"] == "unclear"
    after = row["share"] < 0.5

    def named(before: float) -> float:
        return 1 - before if after else before

    gold = None if row["gold_share"] is None else named(row["gold_share"])
    low, high = sorted((named(row["low"]), named(row["high"])))
    return OrderRow(
        f"{row['first']} unclear {row['second']}" if unclear else row["order"],
        f"{row['first']} {'after' if after else 'before'} {row['second']}",
        named(row["share"]),
        low,
        high,
        f"{row['count']:,.0f}",
        "" if gold is None else f"{gold:.0%} of {row['gold_count']:,.0f}",
        not unclear and gold is not None and gold < 0.5,
    )
