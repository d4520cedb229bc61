"""Lay a rule table and a lexicon out as the model's families of distributions."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from induce.ccg.category import Category
from induce.ccg.combinators import Rule, Symbol
from induce.hypotheses.concentrations import Concentrations
from induce.hypotheses.training_set import EncodedCorpus
from induce.hypotheses.vocabulary import Terminal, Vocabulary
from induce.maths import GAP_TYPES, REST, Flat, Product, Ragged, Rules, Shared, Structure
from induce.preferences.weights import Knowledge

Lexicon = Sequence[Mapping[Category, np.ndarray]]
"""A lexicon holds, for each terminal and each of its categories, a factor on each of its words."""


class WordRow(NamedTuple):
    """The cells of p(word given category and terminal), one for each of `words`."""

    terminal: Terminal
    category: Category
    words: tuple[str, ...]
    cells: slice
    allowed: np.ndarray
    """Whether the constraints let each word take the category."""


def word_rows(vocabulary: Vocabulary, lexicon: Lexicon) -> tuple[WordRow, ...]:
    """List the rows of the word family, in order."""
    rows, end = [], 0
    for terminal, words, row in zip(vocabulary.terminals, vocabulary.words, lexicon, strict=True):
        for category, factors in row.items():
            cells = slice(end, end := end + len(words))
            rows.append(WordRow(terminal, category, words, cells, factors > 0))
    return tuple(rows)


class Tabulated(NamedTuple):
    """The distinct (given, outcome) pairs of some events, grouped by what is given."""

    rows: Ragged
    outcomes: list[Any]
    cells: np.ndarray
    """The cell of each event."""


def tabulate(events: Sequence[tuple[Hashable, Hashable]], has_rest: bool = False) -> Tabulated:
    """Give each distinct event a cell. With `has_rest`, each row ends in one for all others."""
    grouped: dict[Hashable, dict[Hashable, None]] = {}
    for given, outcome in events:
        grouped.setdefault(given, {})[outcome] = None
    listed = {given: [*row, None] if has_rest else list(row) for given, row in grouped.items()}
    pairs = [(given, outcome) for given, outcomes in listed.items() for outcome in outcomes]
    index = {pair: cell for cell, pair in enumerate(pairs)}
    rows = Ragged.of_sizes([len(outcomes) for outcomes in listed.values()])
    return Tabulated(
        rows, [pair[1] for pair in pairs], np.array([index[e] for e in events], np.int32)
    )


def flat_family(rows: Ragged, concentration: Any) -> Flat:
    return Flat(rows, np.full(len(rows.row), concentration, np.float32))


def shared_family(
    table: Tabulated, order: Sequence[Hashable] | None, priors: Concentrations
) -> Flat | Shared:
    """Build a family whose rows share a stick over `order` and a spare piece, or a flat one."""
    if order is None:
        return flat_family(table.rows, priors.flat)
    if not priors.sharing:
        # As strong a prior as with sharing, so that the two differ in the base alone.
        return flat_family(table.rows, max(priors.alpha / len(order), priors.flat))
    pieces = {outcome: piece for piece, outcome in enumerate(order)} | {None: REST}
    return Shared(
        table.rows,
        np.array([pieces[outcome] for outcome in table.outcomes], np.int32),
        np.full(len(table.rows.last), priors.alpha, np.float32),
        Ragged.of_sizes([len(order) + 1]),
        np.full(1, priors.gamma, np.float32),
    )


def _word_family(
    owners: Sequence[int], counts: Sequence[np.ndarray], priors: Concentrations
) -> Flat | Shared:
    """Build the family of words, with one row for each terminal whose index is in `owners`."""
    rows = Ragged.of_sizes([len(counts[owner]) for owner in owners])
    if not priors.sharing:
        return flat_family(
            rows, np.concatenate([priors.flat_words(counts[owner]) for owner in owners])
        )
    sticks = Ragged.of_sizes(list(map(len, counts)))
    return Shared(
        rows,
        np.concatenate([np.flatnonzero(sticks.row == owner) for owner in owners]).astype(np.int32),
        np.array([priors.alpha_word(counts[owner]) for owner in owners], np.float32),
        sticks,
        np.array(list(map(priors.gamma_word, counts)), np.float32),
    )


def argument_order(rules: Sequence[Rule]) -> list[Symbol]:
    """The order of the argument stick: the symbols that the most rules take come first."""
    return [symbol for symbol, _ in Counter(rule.dependent for rule in rules).most_common()]


def build_structure(
    symbols: Sequence[Symbol],
    rules: Sequence[Rule],
    rule_factors: Sequence[Sequence[float]],
    corpus: EncodedCorpus,
    lexicon: Lexicon,
    knowledge: Knowledge,
    priors: Concentrations,
) -> Structure:
    vocabulary, word_counts = corpus.vocabulary, corpus.word_counts
    index = {symbol: number for number, symbol in enumerate(symbols)}
    sizes = [len(words) for words in vocabulary.words]
    first_word = np.cumsum(sizes) - sizes

    # A (terminal, category) has one row of words, which its symbols share.
    word_rows: dict[tuple[int, Category], int] = {}
    leaves: list[tuple[int, Category, Symbol]] = []
    for owner, terminal in enumerate(vocabulary.terminals):
        for category in lexicon[owner]:
            plain = knowledge.symbol(category, terminal.word_class)
            for symbol in (plain, plain._replace(primary=True)):
                if symbol in index:
                    word_rows.setdefault((owner, category), len(word_rows))
                    leaves.append((owner, category, symbol))

    roots = [symbol for symbol in symbols if knowledge.root(symbol) > 0 and not symbol.primary]
    sides = [(rule.parent, rule.head_right) for rule in rules]
    kinds = [(rule.dependent, rule.head_right, rule.role, rule.changed) for rule in rules]
    expansion = tabulate([*sides, *((symbol, "word") for *_, symbol in leaves)])
    argument = tabulate(list(zip(sides, (r.dependent for r in rules), strict=True)), priors.sharing)
    combinator = tabulate([((s, r.dependent), r) for s, r in zip(sides, rules, strict=True)])
    punctuation = tabulate([(kind, gap) for kind in kinds for gap in range(GAP_TYPES)])
    tag = tabulate([(symbol, owner) for owner, _, symbol in leaves], priors.sharing)
    word = _word_family(
        [owner for owner, _ in word_rows], np.split(word_counts, first_word[1:]), priors
    )

    # Each leaf stands for all the words of its terminal.
    spread = Ragged.of_sizes([sizes[owner] for owner, *_ in leaves]).row
    rank = np.concatenate([np.arange(sizes[owner]) for owner, *_ in leaves])
    word_row = first_word[[owner for owner, *_ in leaves]][spread] + rank
    first_cell = np.pad(word.rows.last + 1, (1, 0))[[word_rows[leaf[:2]] for leaf in leaves]]
    order = np.argsort(word_row, kind="stable")
    leaf = spread[order]
    factors = np.concatenate([lexicon[owner][category] for owner, category, _ in leaves])

    return Structure(
        rules=Rules.build(
            np.array([(*(index[s] for s in rule[:3]), rule.head_right) for rule in rules]),
            len(symbols),
        ),
        families={
            "root": flat_family(Ragged.of_sizes([len(roots)]), priors.flat),
            "expansion": shared_family(expansion, None, priors),
            "argument": shared_family(argument, argument_order(rules), priors),
            "combinator": shared_family(combinator, None, priors),
            "punctuation": shared_family(punctuation, None, priors),
            "tag": shared_family(
                tag, range(len(sizes)), replace(priors, alpha=priors.alpha_of_tags or priors.alpha)
            ),
            "word": word,
        },
        root=product(
            [knowledge.root(symbol) if symbol in roots else 0.0 for symbol in symbols],
            root=[roots.index(symbol) if symbol in roots else 0 for symbol in symbols],
        ),
        binary=product(
            rule_factors,
            expansion=expansion.cells[: len(rules), None],
            argument=argument.cells[:, None],
            combinator=combinator.cells[:, None],
            punctuation=punctuation.cells.reshape(-1, GAP_TYPES),
        ),
        lexical=product(
            factors[order],
            expansion=expansion.cells[len(rules) :][leaf],
            tag=tag.cells[leaf],
            word=first_cell[leaf] + rank[order],
        ),
        words=Ragged.of_sizes(np.bincount(word_row, minlength=sum(sizes))),
        symbol=np.array([index[symbol] for *_, symbol in leaves], np.int32)[leaf],
    )


def product(factors: Any, **cells: Any) -> Product:
    with np.errstate(divide="ignore"):
        logs = np.log(np.asarray(factors, np.float32))
    return Product(logs, {name: np.asarray(index, np.int32) for name, index in cells.items()})
