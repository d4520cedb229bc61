"""Derivations as linguists write them, in plain text."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from induce.ccg.drawing.proof import (
    Node,
    ProofStep,
    arc_labels,
    column_edges,
    is_right_to_left,
    pieces,
    printable,
    rows,
    steps,
)

_GAP = 2


def draw_text(
    derivation: Node,
    heads: Sequence[int] = (),
    relations: Sequence[str] = (),
    tiers: Sequence[Sequence[str]] = (),
) -> str:
    """Draw a derivation. Given a tree, each word has its number above it and its arc below.

    Each of `tiers`, such as the glosses, is a line between the words and the arcs.
    """
    labels = arc_labels(heads, relations)
    parts, joining_steps = pieces(derivation)
    joins = [f"words {s.start + 1}-{s.end}: {s.node.category} by {s.rule}" for s in joining_steps]
    below = [[terminal_word(cell) for cell in tier] for tier in tiers] + (
        [labels] if labels else []
    )
    drawn = [
        _draw(part.node, part.start + 1, [cells[part.start : part.end] for cells in below])
        for part in parts
    ]
    return "\n\n".join(filter(None, [*drawn, "\n".join(joins)]))


def terminal_word(word: str) -> str:
    """Make `word` safe to print in a column.

    A left-to-right mark keeps a terminal from reversing the order of Hebrew or Arabic cells.
    """
    return f"\u200e{printable(word)}\u200e" if is_right_to_left(word) else printable(word)


def _draw(derivation: Node, first_number: int, below: Sequence[Sequence[str]]) -> str:
    def least_width(step: ProofStep) -> int:
        word = cell_len(terminal_word(step.node.word))
        label = max((cell_len(cells[step.start]) for cells in below), default=0)
        return _GAP + max(word, label, cell_len(str(step.node.category)), len(step.rule) + 1)

    def width(step: ProofStep) -> int:
        return edges[step.end] - edges[step.start] - _GAP

    def line(cells: Iterable[tuple[ProofStep, str]]) -> str:
        written, column = "", 0
        for step, cell in cells:
            start = edges[step.start] + (width(step) - cell_len(cell)) // 2
            written += " " * (start - column) + cell
            column = start + cell_len(cell)
        return written

    all_steps = steps(derivation)
    edges, levels = column_edges(all_steps, least_width), rows(all_steps)
    lines = [line((step, terminal_word(step.node.word)) for step in levels[0])]
    if below:
        lines.insert(0, line((step, str(first_number + step.start)) for step in levels[0]))
        lines += [line(zip(levels[0], cells, strict=True)).rstrip() for cells in below]
    for level in levels:
        lines.append(line((step, step.rule.rjust(width(step), "-")) for step in level))
        lines.append(line((step, str(step.node.category)) for step in level))
    return "\n".join(lines)
