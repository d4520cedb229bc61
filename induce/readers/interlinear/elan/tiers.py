"""The tiers of an ELAN file, and their annotations."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from induce.readers.interlinear.record import is_pseudo_word, value

_SAMPLE = 300


@dataclass(slots=True, eq=False)
class Annotation:
    text: str
    line: int
    links: tuple[str, str]
    """Its two time slots, or the IDs of its parent and of the annotation before it."""
    parent: Annotation | None = None
    start: float = 0
    end: float = 0
    times: tuple[int, int] | None = None
    """Its start and end in milliseconds, if the file gives them and they are not estimates."""

    def share_in(self, other: Annotation) -> float:
        """Return how much of its time lies within another annotation's."""
        if self.end <= self.start:
            return float(other.start <= self.start <= other.end)
        return (min(self.end, other.end) - max(self.start, other.start)) / (self.end - self.start)


@dataclass(eq=False)
class Tier:
    name: str
    stem: str
    """Its name without the speaker's."""
    speaker: str
    type: str
    hint: str
    """The role that its name suggests."""
    language: str
    annotations: list[Annotation] = field(default_factory=list)
    is_timed: bool = False
    parent: Tier | None = None
    children: list[Tier] = field(default_factory=list)
    is_column: bool = False
    """Whether it gives its parent's annotations one more value each, and does not divide them."""
    _groups: dict[Tier, dict[Annotation | None, list[Annotation]]] = field(default_factory=dict)

    @cached_property
    def sample(self) -> list[Annotation]:
        """Some of the annotations that have a value, from all through the tier."""
        texts = {annotation.text for annotation in self.annotations}
        texts = {text for text in texts if value(text) and not is_pseudo_word(text)}
        filled = [annotation for annotation in self.annotations if annotation.text in texts]
        return filled[:: len(filled) // _SAMPLE + 1]

    @cached_property
    def size(self) -> int:
        return sum(len(annotation.text.split()) for annotation in self.annotations)

    @cached_property
    def _starts(self) -> list[float]:
        return [annotation.start for annotation in self.annotations]

    @property
    def level(self) -> Tier:
        """The tier whose units it describes: itself, or the one that it is a column of."""
        return self.parent.level if self.parent and self.is_column else self

    def family(self) -> Iterator[Tier]:
        """Yield the tier and all that descend from it."""
        yield self
        for child in self.children:
            yield from child.family()

    def steps_below(self, ancestor: Tier) -> int | None:
        steps, tier = 0, self
        while tier is not ancestor:
            if tier.parent is None:
                return None
            steps, tier = steps + 1, tier.parent
        return steps

    def around(self, annotation: Annotation) -> Annotation | None:
        """Return the annotation of this tier that has over half of another's time."""
        index = bisect_right(self._starts, (annotation.start + annotation.end) / 2) - 1
        if index < 0 or annotation.share_in(self.annotations[index]) <= 0.5:
            return None
        return self.annotations[index]

    def under(self, unit: Annotation | None, level: Tier) -> list[Annotation]:
        """Return its annotations under a unit of a level, by their parents or else by time."""
        if level is self:
            return [unit] if unit else []
        if level not in self._groups:
            groups = self._groups[level] = {}
            steps = self.steps_below(level)
            for annotation in self.annotations:
                owner = level.around(annotation) if steps is None else annotation
                for _ in range(steps or 0):
                    owner = owner and owner.parent
                groups.setdefault(owner, []).append(annotation)
        return self._groups[level].get(unit, [])

    def text(self, unit: Annotation, level: Tier) -> str:
        if level is self:
            return unit.text
        return " ".join([part.text for part in self.under(unit, level) if part.text])

    def attach(self, parent: Tier) -> None:
        """Make it a child of `parent`, once its annotations have theirs."""
        self.parent = parent
        parent.children.append(self)
        pairs = [(child, child.parent) for child in self.annotations if child.parent]
        self.is_column = len({owner for _, owner in pairs}) == len(pairs)
        if self.is_column and self.is_timed:
            filling = sum(owner.share_in(child) > 0.5 for child, owner in pairs)
            self.is_column = filling >= 0.8 * len(pairs)
