"""The report's two plots, as SVG that the page's styles colour."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

_WIDTH, _TOP, _RIGHT, _BOTTOM = 360, 10, 18, 40
_MOST_POINTS = 400


class _Axis(NamedTuple):
    name: str
    ticks: Sequence[float]
    """The values to label, of which the first and last are the ends of the axis."""
    start: float
    end: float

    def pixel(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def objective_plot(trace: Sequence[float | None]) -> Markup:
    points = [(i, v) for i, v in enumerate(trace, 1) if v is not None and math.isfinite(v)]
    if len(points) < 2:
        return Markup()
    values = [value for _, value in points]
    ticks = _ticks(min(values), max(values))
    left, height = 28 + 7 * max(len(_number(tick)) for tick in ticks), 200
    x = _Axis("step", _ticks(0, max(len(trace), 4)), left, _WIDTH - _RIGHT)
    y = _Axis("objective (ELBO)", ticks, height - _BOTTOM, _TOP)
    shown = [*points[:: math.ceil(len(points) / _MOST_POINTS)], points[-1]]
    line = " ".join(f"{x.pixel(step)},{y.pixel(value)}" for step, value in shown)
    summary = f"The objective went from {values[0]:,.0f} to {values[-1]:,.0f}"
    return _plot(x, y, height, summary, f'<polyline class="line" points="{line}"/>')


def calibration_plot(bins: Sequence[Mapping[str, Any]]) -> Markup:
    """Plot a dot for each bin about the diagonal, with an area that follows its words."""
    filled = [row for row in bins if row["words"]]
    if not filled:
        return Markup()
    ticks, height, most = range(0, 101, 25), 250, max(row["words"] for row in filled)
    x = _Axis("stated confidence, %", ticks, 50, _WIDTH - _RIGHT)
    y = _Axis("heads right, %", ticks, height - _BOTTOM, _TOP)
    marks = [f'<path class="ideal" d="M{x.start} {y.start}L{x.end} {y.end}"/>']
    notes = []
    for row in filled:
        notes.append("{accuracy:.0f}% right of {words:,} given {confidence:.0f}%".format(**row))
        centre = f'cx="{x.pixel(row["confidence"])}" cy="{y.pixel(row["accuracy"])}"'
        size = f"{max(2, 10 * math.sqrt(row['words'] / most)):.1f}"
        marks.append(f'<circle class="dot" {centre} r="{size}"><title>{notes[-1]}</title></circle>')
    return _plot(x, y, height, "Calibration: " + "; ".join(notes), "".join(marks))


def _plot(x: _Axis, y: _Axis, height: int, summary: str, marks: str) -> Markup:
    parts = [
        f'<path class="grid" d="M{x.start} {y.pixel(tick)}H{x.end}"/>'
        f'<text x="{x.start - 6}" y="{y.pixel(tick) + 4}" text-anchor="end">{_number(tick)}</text>'
        for tick in y.ticks
    ]
    parts += [f'<text x="{x.pixel(n)}" y="{y.start + 17}">{n:,.0f}</text>' for n in x.ticks]
    return Markup(
        f'<svg class="plot" role="img" aria-label="{summary}" viewBox="0 0 {_WIDTH} {height}" '
        f'text-anchor="middle">{"".join(parts)}'
        f'<text x="{(x.start + x.end) / 2}" y="{height - 5}">{x.name}</text>'
        f'<text transform="translate(12 {(y.start + y.end) / 2}) rotate(-90)">{y.name}</text>'
        f"{marks}</svg>"
    )


def _ticks(low: float, high: float) -> list[float]:
    """Choose a few round numbers that enclose the range."""
    high = max(high, low + 0.01)
    unit = 10.0 ** math.floor(math.log10((high - low) / 4))
    step = next(unit * size for size in (1, 2, 5, 10) if 4 * unit * size >= high - low)
    return [step * i for i in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _number(value: float) -> str:
    return f"{value:,.3f}".rstrip("0").rstrip(".").replace("-", "−")
