"""A derivation as SVG, with its dependency arcs above the words."""

from collections.abc import Iterator, Sequence
from html import escape

from rich.cells import cell_len

from induce.ccg.drawing.proof import (
    Node,
    ProofStep,
    column_edges,
    is_right_to_left,
    printable,
    steps,
)

_GAP, _ROW, _ARC, _LINE = 14, 27, 13, 15
_ACCENT = "#2a78d6"


def draw_svg(
    derivation: Node,
    heads: Sequence[int] = (),
    confidence: Sequence[float] = (),
    relations: Sequence[str] = (),
    glosses: Sequence[Sequence[str]] = (),
) -> str:
    """Draw a derivation, with each of `relations` between its word and the arrow to that word.

    Words run right to left if their script does. An arc is dashed if its p(head) is under ½.
    Each of `glosses` is a line under the words.
    """
    all_steps = steps(derivation)
    leaves = [step for step in all_steps if step.level == 0]
    sentence = printable(" ".join(step.node.word for step in leaves))
    mirrored = is_right_to_left(sentence)
    edges = column_edges(all_steps, lambda step: _step_width(step, [relations, *glosses]))
    width = edges[-1]
    if mirrored:
        edges = [width - edge for edge in edges]
    centres = [(edges[i] + edges[i + 1]) // 2 for i in range(len(leaves))]
    heights = _arc_heights(heads)
    base = _ARC * (max(heights, default=0) + 1) + 8 if heads else 0
    top = base + _ARC if relations else base
    bottom = top + _LINE * len(glosses)
    height = bottom + 44 + _ROW * (all_steps[-1].level + 1)

    parts = list(_arcs(heads, confidence, heights, centres, base))
    for relation, x in zip(relations, centres, strict=False):
        parts.append(_text(x, top, relation, 'class="relation" font-size="11"'))
    for step, x in zip(leaves, centres, strict=True):
        direction = "rtl" if is_right_to_left(step.node.word) else "ltr"
        style = f'class="word" font-size="16" direction="{direction}"'
        parts.append(_text(x, top + 17, step.node.word, style))
        for number, line in enumerate(glosses, 1):
            parts.append(_text(x, top + 17 + _LINE * number, line[step.start], 'font-size="11"'))
        parts.append(_text(x, bottom + 32, step.node.tag, 'font-size="10" opacity=".7"'))
    for step in all_steps:
        left, right = sorted((edges[step.start], edges[step.end]))
        y, label = bottom + 40 + _ROW * step.level, 6 * len(step.rule)
        end = right - _GAP // 2 - label
        parts.append(f'<path d="M{left + _GAP // 2} {y}H{end}" stroke="gray"/>')
        if step.rule:
            parts.append(_text(end + label // 2 + 2, y + 3, step.rule, 'font-size="9"'))
        style = 'font-size="13" font-family="monospace"'
        parts.append(_text((left + right) // 2, y + 17, str(step.node.category), style))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(sentence)}" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" direction="ltr" '
        f'fill="currentColor" font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _step_width(step: ProofStep, lines: Sequence[Sequence[str]]) -> int:
    """Estimate a step's width in pixels, generously, since the viewer's fonts are not known."""
    node = step.node
    category = max(8 * cell_len(str(node.category)), 6 * len(step.rule) + 12)
    word = sum(14 if c.isupper() or c in "mw" else 10 * cell_len(c) for c in node.word)
    label = max((cell_len(line[step.start]) for line in lines if line), default=0)
    return _GAP + max(category, word, 7 * cell_len(node.tag), 7 * label)


def _text(x: int, y: int, content: str, style: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(printable(content))}</text>'


def _arc_heights(heads: Sequence[int]) -> list[int]:
    """Give each word's arc a height that clears the shorter arcs under it, and the root's 0."""
    heights, over_gap = [0] * len(heads), [0] * len(heads)
    spans = [(sorted((word, head - 1)), word) for word, head in enumerate(heads) if head]
    for (left, right), word in sorted(spans, key=lambda arc: arc[0][1] - arc[0][0]):
        heights[word] = 1 + max(over_gap[left:right], default=0)
        over_gap[left:right] = [heights[word]] * (right - left)
    return heights


def _arcs(
    heads: Sequence[int],
    confidence: Sequence[float],
    heights: Sequence[int],
    centres: Sequence[int],
    base: int,
) -> Iterator[str]:
    for word, head in enumerate(heads):
        x = centres[word]
        if head:
            side = 1 if x > centres[head - 1] else -1
            start, y = centres[head - 1] + 6 * side, base - 4 - _ARC * heights[word]
            bend = 8 * side
            path = f"M{start} {base}V{y + 8}q0 -8 {bend} -8H{x - bend}q{bend} 0 {bend} 8"
        else:
            path = f"M{x} 2"
        probability = confidence[word] if confidence else 1.0
        dashes = ' stroke-dasharray="4 3"' if probability < 0.5 else ""
        yield (
            f'<g class="arc" stroke-width="1.4"><title>p(head) = {probability:.2f}</title>'
            f'<path d="{path}V{base - 5}" fill="none" stroke="{_ACCENT}"{dashes}/>'
            f'<path d="M{x} {base + 1}l-3.5 -7h7z" fill="{_ACCENT}"/></g>'
        )
