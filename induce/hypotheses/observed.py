"""The space of the categories and rules that some derivations use, with their counts.

It is laid out for the same model as the chart's space, and nothing is pruned. A row lists only
the outcomes that occur with it, and its REST cell holds what the base gives all others.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from induce.ccg.category import PUNCT, Category
from induce.ccg.combinators import Symbol
from induce.ccg.derivation import Derivation
from induce.hypotheses.concentrations import Concentrations
from induce.hypotheses.families import flat_family, product, shared_family, tabulate
from induce.hypotheses.vocabulary import Terminal, Vocabulary, rank_words
from induce.maths import (
    GAP_TYPES,
    REST,
    Cells,
    Flat,
    Ragged,
    Rules,
    Shared,
    Structure,
)

NONE = -1


class Production(NamedTuple):
    """A step of a derivation, over the numbers of symbols. A unary one has no dependent."""

    parent: int
    head: int
    dependent: int
    head_right: bool
    rule: str

    @property
    def chosen(self) -> int:
        """The symbol that is drawn around the base of arguments."""
        return self.head if self.dependent == NONE else self.dependent

    @property
    def expansion(self) -> tuple[int, str]:
        side = "right" if self.head_right else "left"
        return self.parent, "unary" if self.dependent == NONE else side


class Uses:
    """The counts of what some derivations do. A symbol is a category with its head's tag."""

    def __init__(self, derivations: Iterable[Derivation], universal: Callable[[str], str]) -> None:
        self.symbols: list[Symbol] = []
        self.roots = Counter[int]()
        self.steps = Counter[tuple[Production, bool]]()
        """Each production, with whether punctuation lies between its children."""
        self.leaves = Counter[tuple[int, str, str]]()
        """Each symbol, tag and word."""
        self._numbers: dict[tuple[str, str], int] = {}
        for derivation in derivations:
            self._add(derivation, universal)

    def _symbol(self, category: Category, word_class: str) -> int:
        number = self._numbers.setdefault((str(category), word_class), len(self.symbols))
        if number == len(self.symbols):
            self.symbols.append(Symbol(category, word_class))
        return number

    def _add(self, derivation: Derivation, universal: Callable[[str], str]) -> None:
        # For each finished phrase: its symbol, and whether it begins and ends with punctuation.
        stack: list[tuple[int, bool, bool]] = []
        for node in derivation.nodes():
            if not node.children:
                if node.category == PUNCT:
                    stack.append((NONE, True, True))
                else:
                    symbol = self._symbol(node.category, universal(node.tag))
                    self.leaves[symbol, node.tag, node.word.lower()] += 1
                    stack.append((symbol, False, False))
                continue
            children = stack[-len(node.children) :]
            symbol = head = children[node.head][0]
            other = children[1 - node.head][0] if len(children) == 2 else NONE
            if node.rule in ("punct", "join") or head == NONE:
                self.roots[other] += 1
            else:
                symbol = self._symbol(node.category, self.symbols[head].word_class)
                gap = other != NONE and (children[0][2] or children[1][1])
                self.steps[Production(symbol, head, other, bool(node.head), node.rule), gap] += 1
            stack[-len(children) :] = [(symbol, children[0][1], children[-1][2])]
        self.roots[stack[0][0]] += 1
        del self.roots[NONE]


class ObservedSpace(NamedTuple):
    symbols: list[Symbol]
    productions: list[Production]
    vocabulary: Vocabulary
    leaves: list[tuple[int, int]]
    """The symbol and the terminal of each row of words."""
    entries: np.ndarray
    """For each cell of those rows, the word's place in the vocabulary, or REST."""
    arguments: list[int]
    """The symbols in the order of their stick."""
    structure: Structure
    counts: Cells


def observed_space(uses: Uses, priors: Concentrations) -> ObservedSpace:
    vocabulary, word_counts, words = _lexical_counts(uses)
    productions = list(dict.fromkeys(production for production, _ in uses.steps))
    by_gap = np.array([[uses.steps[p, bool(gap)] for gap in range(GAP_TYPES)] for p in productions])
    by_gap = by_gap.reshape(-1, GAP_TYPES)
    chosen = Counter[int]()
    for production, count in zip(productions, by_gap.sum(1).tolist(), strict=True):
        chosen[production.chosen] += count
    arguments = [symbol for symbol, _ in chosen.most_common()]

    leaves = list(dict.fromkeys(leaf for leaf, _ in words))
    sides = [production.expansion for production in productions]
    taken = [(production.expansion, production.chosen) for production in productions]
    kinds = [(p.dependent, p.head_right, p.rule) for p in productions]
    root = tabulate([(None, symbol) for symbol in uses.roots])
    expansion = tabulate([*sides, *((symbol, "word") for symbol, _ in leaves)])
    argument = tabulate(taken, priors.sharing)
    combinator = tabulate(list(zip(taken, productions, strict=True)))
    punctuation = tabulate([(kind, gap) for kind in kinds for gap in range(GAP_TYPES)])
    tag = tabulate(leaves, priors.sharing)
    word = tabulate(list(words), has_rest=True)
    entries = np.array([REST if entry is None else entry for entry in word.outcomes], np.int32)

    is_root = np.isin(np.arange(len(uses.symbols)), list(uses.roots))
    root_cells, leaf = np.zeros(len(is_root), int), word.rows.row[word.cells]
    root_cells[list(uses.roots)] = root.cells
    of_tags = replace(priors, alpha=priors.alpha_of_tags or priors.alpha)
    structure = Structure(
        rules=Rules.build(np.zeros((1, 4), int), 1),  # no chart runs over this space
        families={
            "root": shared_family(root, None, priors),
            "expansion": shared_family(expansion, None, priors),
            "argument": shared_family(argument, arguments, priors),
            "combinator": shared_family(combinator, None, priors),
            "punctuation": shared_family(punctuation, None, priors),
            "tag": shared_family(tag, range(len(vocabulary.terminals)), of_tags),
            "word": _word_family(word.rows, entries, leaves, vocabulary, word_counts, priors),
        },
        root=product(is_root, root=root_cells),
        binary=product(
            np.ones(by_gap.shape),
            expansion=expansion.cells[: len(sides), None],
            argument=argument.cells[:, None],
            combinator=combinator.cells[:, None],
            punctuation=punctuation.cells.reshape(-1, GAP_TYPES),
        ),
        lexical=product(
            np.ones(len(leaves)), expansion=expansion.cells[len(sides) :], tag=tag.cells
        ),
        words=word.rows,
        symbol=np.array([symbol for symbol, _ in leaves], np.int32),
    )

    by_word = np.array(list(words.values()), float)
    by_root = np.array([uses.roots[symbol] for symbol in range(len(is_root))])
    counts = {name: np.zeros(len(family.rows.row)) for name, family in structure.families.items()}
    counts["word"][word.cells] = by_word
    products = structure.root, structure.binary, structure.lexical
    for weights, used in zip(products, (by_root, by_gap, np.bincount(leaf, by_word)), strict=True):
        for name, cells in weights.cells.items():
            np.add.at(counts[name], np.broadcast_to(cells, used.shape), used)
    return ObservedSpace(
        uses.symbols, productions, vocabulary, leaves, entries, arguments, structure, counts
    )


def _lexical_counts(
    uses: Uses,
) -> tuple[Vocabulary, np.ndarray, Counter[tuple[tuple[int, int], int]]]:
    """The vocabulary, the count of each of its entries, and that of each leaf with each entry."""
    seen = Counter[tuple[Terminal, str]]()
    for (_, tag, word), count in uses.leaves.items():
        seen[Terminal(tag, ""), word] += count
    vocabulary, word_counts = rank_words(seen)
    owners = {terminal.tag: number for number, terminal in enumerate(vocabulary.terminals)}
    words = Counter[tuple[tuple[int, int], int]]()
    for (symbol, tag, word), count in uses.leaves.items():
        words[(symbol, owners[tag]), vocabulary.row(Terminal(tag, ""), word)] += count
    return vocabulary, word_counts, words


def _word_family(
    rows: Ragged,
    entries: np.ndarray,
    leaves: list[tuple[int, int]],
    vocabulary: Vocabulary,
    word_counts: np.ndarray,
    priors: Concentrations,
) -> Flat | Shared:
    sticks = Ragged.of_sizes(list(map(len, vocabulary.words)))
    by_tag, owners = np.split(word_counts, sticks.last[:-1] + 1), [owner for _, owner in leaves]
    if not priors.sharing:
        flat = [priors.flat_words(counts) for counts in by_tag]
        listed = np.where(entries == REST, 0, np.concatenate(flat)[entries])
        rest = np.array([row.sum() for row in flat])[owners] - rows.sum(listed)
        return flat_family(rows, np.where(entries == REST, rest[rows.row], listed))
    alphas = np.array(list(map(priors.alpha_word, by_tag)), np.float32)[owners]
    gammas = np.array(list(map(priors.gamma_word, by_tag)), np.float32)
    return Shared(rows, entries, alphas, sticks, gammas)
