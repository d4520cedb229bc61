"""Facts of word order: how a user states them, and which categories and rules bear on them."""

import difflib
import re
from collections.abc import Iterable, Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from induce.ccg.category import N, S
from induce.ccg.combinators import Rule, Symbol
from induce.system.errors import InputError
from induce.system.text import checked_lines

AGAINST = 0.1
"""The factor on whatever goes against a fact."""


class Pairing(NamedTuple):
    """A kind of dependent, as a linguist names it and as UD annotates it."""

    head: str
    relations: tuple[str, ...]
    tags: tuple[str, ...]
    """The tags that such a dependent usually has."""


_NOUNS = ("NOUN", "PROPN", "PRON")
HEAD_TAGS = {"noun": _NOUNS, "verb": ("VERB",)}
PAIRINGS = {
    "subject": Pairing("verb", ("nsubj",), _NOUNS),
    "object": Pairing("verb", ("obj", "dobj"), _NOUNS),
    "adjective": Pairing("noun", ("amod",), ("ADJ",)),
    "adposition": Pairing("noun", ("case",), ("ADP",)),
    "adverb": Pairing("verb", ("advmod",), ("ADV",)),
    "auxiliary": Pairing("verb", ("aux",), ("AUX",)),
    "determiner": Pairing("noun", ("det",), ("DET",)),
    "noun modifier": Pairing("noun", ("nmod", "compound"), ("NOUN", "PROPN")),
    "numeral": Pairing("noun", ("nummod",), ("NUM",)),
    "participle": Pairing("noun", ("acl",), ("VERB",)),
    "relative clause": Pairing("noun", ("acl",), ("VERB",)),
}
_SIDES = {"before": True, "precedes": True, "after": False, "follows": False, "unclear": None}
_FACT = re.compile(rf"(.+?) ({'|'.join(_SIDES)}) ([^\d(]+?)(?: [\d(].*)?")


class OrderFact(NamedTuple):
    """The fact that `dependent`, a key of `PAIRINGS`, usually stands before or after its head."""

    dependent: str
    before: bool


Facts = dict[str, bool]


def read_word_order(source: Path | str | Iterable[str], encoding: str = "utf-8") -> Facts:
    """Read facts such as `adjective after noun` or `verb before object` from a file or lines.

    The rows that a run prints can be pasted in: their figures are passed over.
    """
    if (
        isinstance(source, str)
        and _FACT.fullmatch(_plain(source.partition("\n")[0]))
        and not Path(source).is_file()
    ):
        source = source.splitlines()
    is_file = isinstance(source, Path | str)
    if isinstance(source, Path | str):
        origin, lines = str(source), checked_lines(source, encoding)
    else:
        origin, lines = "word_order", enumerate(source, 1)
    facts: Facts = {}
    for number, line in lines:
        text = _plain(line.partition("#")[0])
        try:
            if text and not _is_heading(text, facts):
                for name, before in _read_fact(text):
                    if facts.setdefault(name, before) != before:
                        raise InputError(
                            f"an earlier line puts the {name} on the other side. Keep one."
                        )
        except InputError as error:
            raise InputError(f"{origin}, line {number}: {error}") from None
    if is_file and not facts:
        raise InputError(
            f"{source} states no word order. Write lines such as 'adjective after noun'."
        )
    return facts


def spell_fact(dependent: str, before: bool) -> str:
    return f"{dependent} {'before' if before else 'after'} {PAIRINGS[dependent].head}"


def _plain(line: str) -> str:
    return " ".join(re.sub(r'[,;."*]|^\s*-', " ", line.lower()).replace("-", " ").split())


def _is_heading(text: str, facts: Facts) -> bool:
    """Whether a line is only a heading. `word order: SOV` is not, since it states something."""
    if facts or _FACT.fullmatch(text) or re.search(r"\b[svo]{2,3}\b", text):
        return False
    return bool(re.search(r"\border\b|^dependent ", text))


def _read_fact(text: str) -> list[OrderFact]:
    """Read the fact that a line states. There is none if it calls the order unclear."""
    if match := _FACT.fullmatch(text):
        first, second = (
            re.sub(r"ies$", "y", term).removeprefix("the ").removesuffix("s")
            for term in (match[1], match[3])
        )
        before = _SIDES[match[2]]
        for name, head, flip in (first, second, False), (second, first, True):
            if name in PAIRINGS and PAIRINGS[name].head == head:
                return [] if before is None else [OrderFact(name, before != flip)]
    phrases = [spell_fact(name, before) for name in PAIRINGS for before in (True, False)]
    close = difflib.get_close_matches(text, phrases, 1, 0.7)
    known = {head: [name for name in PAIRINGS if PAIRINGS[name].head == head] for head in HEAD_TAGS}
    hint = f"Did you mean {close[0]!r}? " if close else ""
    raise InputError(
        f"{text[:60]!r} is not a word order that is known. {hint}"
        f"Put 'before verb' or 'after verb' behind one of {', '.join(known['verb'])}; or "
        f"'before noun' or 'after noun' behind one of {', '.join(known['noun'])}."
    )


_MODIFIERS = {
    ("ADJ", N): "adjective",
    ("DET", N): "determiner",
    ("NUM", N): "numeral",
    ("NOUN", N): "noun modifier",
    ("PROPN", N): "noun modifier",
    ("ADV", S): "adverb",
    ("AUX", S): "auxiliary",
}


def orders_of_word(universal: str, symbol: Symbol) -> Iterator[OrderFact]:
    """Yield the orders that a word's symbol implies. A transitive verb takes its subject last."""
    nouns = _noun_sides(symbol)
    if universal == "VERB" and symbol.core == S and len(nouns) > 1:
        yield from (OrderFact("subject", nouns[0]), OrderFact("object", nouns[-1]))
    if not symbol.core.is_modifier:
        return
    modified, before = symbol.core.argument, symbol.core.slash == "/"
    if universal == "ADP" and nouns:
        yield OrderFact("adposition", not nouns[0])
    if modified == N and symbol.arguments:
        yield OrderFact("noun modifier" if nouns else "relative clause", before)
    elif not symbol.arguments and (universal, modified) in _MODIFIERS:
        yield OrderFact(_MODIFIERS[universal, modified or N], before)


def orders_of_rule(rule: Rule) -> Iterator[OrderFact]:
    if rule.role == "changed" and rule.head.category == N:
        clause = "participle" if "nonfinite" in rule.dependent.word_class else "relative clause"
        name = "noun modifier" if rule.dependent.category == N else clause
        yield OrderFact(name, rule.head_right)


def word_factor(facts: Facts, universal: str, symbol: Symbol) -> float:
    if universal != "VERB" or symbol.core != S:
        return _factor(facts, orders_of_word(universal, symbol))
    # A category does not say which noun is the subject, so the reading that fits best counts.
    sides = _noun_sides(symbol)[:2]
    readings = permutations(("subject", "object"), len(sides))
    return max(_factor(facts, map(OrderFact, roles, sides)) for roles in readings)


def rule_factor(facts: Facts, rule: Rule) -> float:
    if "relative clause" in facts:
        facts = {"participle": facts["relative clause"]} | facts
    return _factor(facts, orders_of_rule(rule))


def _noun_sides(symbol: Symbol) -> list[bool]:
    return [slash == "\\" for slash, argument in symbol.arguments if argument == N]


def _factor(facts: Facts, shown: Iterable[OrderFact]) -> float:
    return AGAINST ** sum(facts.get(name, before) != before for name, before in shown)
