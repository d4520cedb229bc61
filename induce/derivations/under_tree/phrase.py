"""A phrase as it grows around its head word. Each method is one step of the derivation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from induce.ccg.category import Category
from induce.ccg.combinators import MAX_DEGREE, combinator_name
from induce.ccg.derivation import Derivation

OPEN, SILENT_SUBJECT, SILENT_OBJECT = -1, -2, -3
"""The fillers of a slot that the phrase leaves open, as a gap or to a controller, or drops."""
_LONGEST_RAISED = 60
"""Raising trebles a category, so one that is written with more letters than this is not raised."""


@dataclass(slots=True)
class Vacancy:
    """An argument that a phrase has yet to take."""

    slash: str
    category: Category
    filler: int
    passes: bool = False
    """Whether the filler lies beyond this phrase, so that the slot must be handed up."""


class Blocked(Exception):
    """No combinator brings the displaced `word` to its head."""

    def __init__(self, word: int) -> None:
        self.word = word


def with_slots(core: Category, slots: Sequence[Vacancy]) -> Category:
    for slot in slots:
        core = core.taking(slot.slash, slot.category)
    return core


class Constituent:
    """A derivation whose category is `core` with `slots`, of which the last is taken first."""

    __slots__ = ("core", "node", "slots")

    def __init__(self, node: Derivation, core: Category, slots: list[Vacancy]) -> None:
        self.node, self.core, self.slots = node, core, slots

    @property
    def passing(self) -> list[Vacancy]:
        return [slot for slot in self.slots if slot.passes] if self.slots else []

    @property
    def offered(self) -> Category:
        """The category under which another phrase takes this finished one."""
        if not self.slots:
            return self.core
        return with_slots(self.core, [slot for slot in self.slots if not slot.passes])

    def join(self, other: Derivation, after: bool, rule: str) -> None:
        """Add a dependent by a rule that leaves the category as it is."""
        node = self.node
        if after:
            self.node = Derivation(node.category, rule, (node, other), 0)
        else:
            self.node = Derivation(node.category, rule, (other, node), 1)

    def change(self, core: Category, slots: list[Vacancy]) -> None:
        """Change the type, if that makes a difference."""
        self.core, self.slots = core, slots
        category = with_slots(core, slots) if slots else core
        if category is not self.node.category and category != self.node.category:
            self.node = Derivation(category, "TC", (self.node,))

    def drop(self, filler: int) -> None:
        """Drop the slot of a silent argument, if there is one."""
        for slot in self.slots:
            if slot.filler == filler:
                return self.change(self.core, [s for s in self.slots if s.filler != filler])

    def modifier(self, slash: str) -> tuple[Category, str]:
        """The category of a modifier with this slash, and the rule that combines the two."""
        category, composes = self.core.modifiers[slash]
        if not (degree := len(self.slots) + composes):
            return category, ">" if slash == "/" else "<"
        if degree > MAX_DEGREE:
            host = with_slots(self.core, self.slots[:-MAX_DEGREE])
            category, degree = host.taking(slash, host), MAX_DEGREE
        return category, combinator_name(slash, degree, self.node.category.slash)

    def shared_slots(self) -> list[Vacancy]:
        return [Vacancy(slot.slash, slot.category, OPEN) for slot in self.slots]

    def slot_of(self, filler: int) -> Vacancy:
        for slot in reversed(self.slots):
            if slot.filler == filler:
                return slot
        raise Blocked(filler)

    def take(self, filler: int, argument: "Constituent | None") -> None:
        """Fill a slot. An argument whose slot is not the outermost is raised, and composed."""
        slots, slot = self.slots, self.slot_of(filler)
        assert argument, "an argument is derived before its slot is made"
        depth, passing, other = slots.index(slot), argument.passing, argument.node
        above = len(slots) - depth - 1
        if above and passing:
            raise Blocked(passing[-1].filler)
        if above:
            other = _raised(other, with_slots(self.core, slots[:depth]), slot.slash)
            rule = combinator_name(other.category.slash, above, slots[-1].slash)
        else:
            rule = combinator_name(slot.slash, len(passing), other.category.slash)
        self.slots = [*slots[:depth], *slots[depth + 1 :], *passing]
        self._combine(other, slot.slash == "/", rule)

    def await_modifier(self, filler: int, slash: str) -> None:
        """Raise the phrase, so that it takes a modifier on the side of `slash` as its argument."""
        category = self.node.category
        if len(str(category)) > _LONGEST_RAISED:
            raise Blocked(filler)
        self.node = _raised(self.node, category, "\\" if slash == "/" else "/")
        assert self.node.category.argument
        self.slots = [*self.slots, Vacancy(slash, self.node.category.argument, filler, True)]

    def function_word(self, slash: str, inner: int, core: Category, keeps: bool) -> Category:
        """The functor that takes the core with its `inner` first slots, and gives `core`.

        With `keeps`, the result has those slots too. It composes past the others.
        """
        taken = self.slots[:inner]
        result = with_slots(core, taken) if keeps else core
        return result.taking(slash, with_slots(self.core, taken))

    def give_to(self, functor: Derivation, inner: int, core: Category, keeps: bool) -> None:
        """Be the argument of a `function_word`, and stay the head."""
        slash = functor.category.slash
        rule = combinator_name(slash, len(self.slots) - inner, self.node.category.slash)
        self.core, self.slots = core, self.slots if keeps else self.slots[inner:]
        self._combine(functor, slash == "\\", rule)

    def as_conjunct(self, coordinator: Derivation | None) -> None:
        category = _conjunct(self.node.category)
        if coordinator:
            self.node = Derivation(category, "conj", (coordinator, self.node), 1)
        else:
            self.node = Derivation(category, "TC", (self.node,))

    def _combine(self, other: Derivation, after: bool, rule: str) -> None:
        children = (self.node, other) if after else (other, self.node)
        self.node = Derivation(with_slots(self.core, self.slots), rule, children, int(not after))


@lru_cache(1 << 12)
def _conjunct(category: Category) -> Category:
    return replace(category, conjunct=True)


def _raised(node: Derivation, result: Category, slash: str) -> Derivation:
    """Raise an argument over the functor that takes it by `slash`, and gives `result`."""
    outer, rule = ("/", ">T") if slash == "\\" else ("\\", "<T")
    return Derivation(result.taking(outer, result.taking(slash, node.category)), rule, (node,))
