"""CCG categories, in linguists' notation."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from induce.system.errors import InputError

MAX_NESTING = 64
MAX_FEATURE = 20
ATOMS = ("S", "N", "PP", "conj", "punct")


@dataclass(frozen=True)
class Category:
    r"""An atom, or a functor such as `(S\N)/N`, which takes `argument` and gives `result`.

    `conjunct` is true of `X[conj]`: a coordinator with the conjunct after it. An atom may have a
    `feature`: a case, a marker or a type of clause, as in `N[erg]`, `PP[to]` and `S[inf]`.
    """

    atom: str = ""
    result: Category | None = None
    slash: str = ""
    argument: Category | None = None
    conjunct: bool = False
    feature: str = ""

    @staticmethod
    def parse(text: str, most_slashes: int = MAX_NESTING) -> Category:
        r"""Read `(S\N)/N`. Slashes group to the left, and letter case is ignored."""
        return _read(text, most_slashes)

    def taking(self, slash: str, argument: Category) -> Category:
        """The functor that takes `argument` on the side of `slash`, and gives this category."""
        key = self.text, slash, argument.text
        if (functor := _FUNCTORS.get(key)) is None:
            if len(_FUNCTORS) > _MOST_FUNCTORS:
                _FUNCTORS.clear()
            functor = _FUNCTORS[key] = Category(result=self, slash=slash, argument=argument)
        return functor

    def with_feature(self, text: str) -> Category:
        """This atom with the letters and digits of `text` as its feature, or with none if empty."""
        return _atom(self.atom, text)

    @cached_property
    def bare(self) -> Category:
        """The category without any feature."""
        if self.result is None or self.argument is None:
            return replace(self, feature="") if self.feature else self
        return replace(self, result=self.result.bare, argument=self.argument.bare)

    @cached_property
    def modifiers(self) -> dict[str, tuple[Category, bool]]:
        """By slash: the modifier of phrases on this core, and whether it composes past its slot.

        It has no features, and passes on its host's. Modifiers of modifiers go no deeper than one.
        """
        composes = bool(self.result and self.is_modifier and not self.result.atom)
        host = self.result if self.result and composes else self.bare if self.atom else self
        return {slash: (host.taking(slash, host), composes) for slash in "/\\"}

    def __reduce__(self) -> tuple[object, ...]:
        parts = self.result, self.slash, self.argument
        return Category, (self.atom, *parts, self.conjunct, self.feature)

    def subsumes(self, other: Category) -> bool:
        """Whether `other` is this category, perhaps with features where this one has none."""
        if self.result and self.argument and other.result and other.argument:
            return (
                (self.slash, self.conjunct) == (other.slash, other.conjunct)
                and self.result.subsumes(other.result)
                and self.argument.subsumes(other.argument)
            )
        return self in (other, other.bare)

    @cached_property
    def is_modifier(self) -> bool:
        return self.result is not None and self.result == self.argument

    @property
    def core(self) -> Category:
        """The atom or modifier that remains when all arguments are taken."""
        return self if self.result is None or self.is_modifier else self.result.core

    @property
    def arguments(self) -> tuple[tuple[str, Category], ...]:
        """The (slash, argument) pairs outside the core; the last is taken first."""
        if self.result is None or self.argument is None or self.is_modifier:
            return ()
        return (*self.result.arguments, (self.slash, self.argument))

    @property
    def target(self) -> Category:
        """The atom that remains when every slash is gone."""
        return self.result.target if self.result else self

    @property
    def all_arguments(self) -> tuple[tuple[str, Category], ...]:
        """The (slash, argument) pairs down to the target, including a modifier's."""
        if self.result is None or self.argument is None:
            return ()
        return (*self.result.all_arguments, (self.slash, self.argument))

    def __hash__(self) -> int:
        return hash(self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Category) and self.text == other.text

    @cached_property
    def text(self) -> str:
        return f"{self._operand()}[conj]" if self.conjunct else self._plain()

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__

    def _plain(self) -> str:
        if self.result is None or self.argument is None:
            return f"{self.atom}[{self.feature}]" if self.feature else self.atom
        return f"{self.result._operand()}{self.slash}{self.argument._operand()}"

    def _operand(self) -> str:
        return self._plain() if self.atom else f"({self._plain()})"


_MOST_FUNCTORS = 1 << 16
_FUNCTORS: dict[tuple[str, str, str], Category] = {}
"""The functors that have been made, by the text of their parts, which is quick to hash."""


@lru_cache(1 << 14)
def _atom(name: str, text: str) -> Category:
    """A marker may be any word, so only what cannot be taken for notation is kept of it."""
    kept = "".join(c for c in text.lower() if unicodedata.category(c)[0] in "LMN")[:MAX_FEATURE]
    if text and kept in ("", "conj"):
        kept += "mark"
    return Category(name, feature=kept)


S, N, PP, CONJ, PUNCT = (_atom(atom, "") for atom in ATOMS)
_BY_NAME = {atom.lower(): _atom(atom, "") for atom in ATOMS}


def _read(text: str, most_slashes: int) -> Category:
    def refuse(cause: str) -> InputError:
        shown = text if len(text) <= 60 else text[:57] + "..."
        return InputError(
            f"'{shown}' is not a category: {cause}. Build one from S, N, PP, conj, slashes "
            "and brackets, as in (S\\N)/N or S\\N[erg]."
        )

    if max(text.count("/") + text.count("\\"), text.count("(")) > most_slashes:
        raise refuse(f"it has more than {most_slashes} slashes or pairs of brackets")
    body = text.strip().lower()
    tokens = re.findall(r"\[[^][]*\]|\w+|\S", body.removesuffix("[conj]"))[::-1]

    def operand() -> Category:
        if not tokens:
            raise refuse("it ends too soon")
        token = tokens.pop()
        if token in _BY_NAME:
            text = tokens.pop()[1:-1] if tokens and re.fullmatch(r"\[.+\]", tokens[-1]) else ""
            if (atom := _BY_NAME[token].with_feature(text)).feature != text:
                raise refuse(f"a feature is up to {MAX_FEATURE} letters or digits, and not conj")
            return atom
        if token != "(":
            raise refuse(f"'{token[:20]}' is out of place")
        inner = chain()
        if not tokens or tokens.pop() != ")":
            raise refuse("a bracket is not closed")
        return inner

    def chain() -> Category:
        category = operand()
        while tokens and tokens[-1] in ("/", "\\"):
            category = category.taking(tokens.pop(), operand())
        return category

    whole = chain()
    if tokens:
        raise refuse(f"'{tokens[-1][:20]}' is out of place")
    return replace(whole, conjunct=True) if body.endswith("[conj]") else whole
