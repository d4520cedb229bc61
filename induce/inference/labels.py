"""A name for every probability of a grammar, such as `N NOUN | S VERB, head right`."""

from collections.abc import Iterable

import numpy as np

from induce import maths
from induce.ccg.combinators import Rule, Symbol
from induce.hypotheses.families import argument_order
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import Terminal
from induce.maths import BREAKS

OTHER, UNSEEN_LABEL = "(other)", "(unseen)"


def cell_labels(space: GrammarSpace) -> dict[str, list[str]]:
    """For each family, a label for each of its cells: `outcome | what is given`."""
    structure, vocabulary = space.structure, space.vocabulary
    symbols, rules = list(map(_symbol, space.symbols)), space.rules
    binary, lexical = structure.binary.cells, structure.lexical.cells
    named: dict[str, dict[int, tuple[str, str]]] = {name: {} for name in structure.families}

    for index in np.flatnonzero(np.isfinite(structure.root.log_factor)).tolist():
        named["root"][structure.root.cells["root"][index]] = symbols[index], "root"
    for index, rule in enumerate(rules):
        parent, dependent, side = _symbol(rule.parent), _symbol(rule.dependent), _side(rule)
        changed = f" as {rule.changed}" if rule.changed else ""
        for name, outcome, given in (
            ("expansion", side, parent),
            ("argument", dependent, f"{parent}, {side}"),
            (
                "combinator",
                f"{rule.name}{changed} with {_symbol(rule.head)}",
                f"{parent}, {side}, {dependent}",
            ),
        ):
            named[name][binary[name][index, 0]] = outcome, given
        for cell, gap in zip(binary["punctuation"][index], ("no mark", "mark"), strict=True):
            named["punctuation"][cell] = gap, f"{dependent}{changed}, {rule.role}, {side}"
    for cell, leaf in zip(*np.unique(lexical["tag"], return_index=True), strict=True):
        symbol = symbols[structure.symbol[leaf]]
        terminal, _ = vocabulary.entries[structure.words.row[leaf]]
        named["tag"][cell] = terminal_name(terminal), symbol
        named["expansion"][lexical["expansion"][leaf]] = "word", symbol
    for row in space.word_rows:
        given = f"{row.category}, {terminal_name(row.terminal)}"
        for cell, word in enumerate(row.words, row.cells.start):
            named["word"][cell] = word or UNSEEN_LABEL, given

    return {
        name: list(_spelled(named[name], len(family.rows.row)))
        for name, family in structure.families.items()
    }


def piece_labels(space: GrammarSpace) -> dict[str, list[str]]:
    """For each family with base distributions, a label for each piece of its sticks."""
    entries = space.vocabulary.entries
    return {
        "argument": [*map(_symbol, argument_order(space.rules)), OTHER],
        "tag": [*map(terminal_name, space.vocabulary.terminals), OTHER],
        "word": [f"{word or UNSEEN_LABEL} | {terminal_name(tag)}" for tag, word in entries],
    }


def coordinates(space: GrammarSpace) -> dict[str, list[str]]:
    """The labels along each dimension of `models.hdp.model`. A break has that of its piece."""
    labels, pieces = cell_labels(space), piece_labels(space)
    for name, family in space.structure.shared.items():
        labels[name + BREAKS] = np.delete(
            np.array(pieces[name], object), family.sticks.last
        ).tolist()
    return {site + maths.hdp.CELL: names for site, names in labels.items()}


def _spelled(named: dict[int, tuple[str, str]], cells: int) -> Iterable[str]:
    """A cell that nothing names ends its row, and holds the outcomes that no rule licenses."""
    for cell in range(cells):
        outcome, given = named.get(cell) or (OTHER, named[cell - 1][1])
        yield f"{outcome} | {given}"


def terminal_name(terminal: Terminal) -> str:
    _, colon, feature = terminal.word_class.partition(":")
    return terminal.tag + colon + feature


def _symbol(symbol: Symbol) -> str:
    return f"{symbol.category} {symbol.word_class}".strip() + ("*" if symbol.primary else "")


def _side(rule: Rule) -> str:
    return "head right" if rule.head_right else "head left"
