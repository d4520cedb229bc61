"""The HDP-CCG that is estimated from the derivations of chosen and taught trees."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from jaxtyping import Float, Int

from induce.ccg.category import Category
from induce.ccg.combinators import Symbol
from induce.grammar.intervals import WordUses
from induce.grammar.summary import LexicalEntry, Sticks
from induce.hypotheses.observed import NONE, ObservedSpace, Production
from induce.inference.labels import UNSEEN_LABEL
from induce.inference.posterior import Posterior
from induce.maths import BREAKS, REST, stick_weights
from induce.preferences.constraints import Constraint, Permits

_MOST_SLASHES = 256
"""Raising and composing over many crossing arcs can make a category longer than a user's may be."""


@dataclass(frozen=True)
class DerivedGrammar:
    """Its posterior mean, as plain tables. A leaf is a symbol with a tag, and has its own words."""

    symbols: Sequence[Symbol]
    productions: Sequence[Production]
    tags: Sequence[str]
    words: Sequence[Sequence[str]]
    """The words of each tag, and last the unseen word. Together they are the entries."""
    sticks: Sequence[Sticks]
    roots: Float[np.ndarray, " symbol"]
    steps: Float[np.ndarray, "production gap"]
    """p(the production, and whether punctuation lies between its children, given its parent)."""
    step_counts: Float[np.ndarray, " production"]
    leaves: Int[np.ndarray, "leaf 2"]
    """Each leaf's symbol and tag."""
    leaf_probabilities: Float[np.ndarray, " leaf"]
    cells: Int[np.ndarray, "cell 2"]
    """A leaf, and an entry that occurred with it. The leaf's last cell, REST, is all the others."""
    cell_counts: Float[np.ndarray, " cell"]
    cell_probabilities: Float[np.ndarray, " cell"]
    base: Float[np.ndarray, " entry"]
    """The base distribution of each tag's words, by which a leaf's REST is shared out."""

    @staticmethod
    def of(space: ObservedSpace, posterior: Posterior) -> "DerivedGrammar":
        structure, vocabulary = space.structure, space.vocabulary
        means = posterior.means(structure)
        logs = {name: np.log(mean) for name, mean in means.items()}
        tags = [terminal.tag for terminal in vocabulary.terminals]
        bases = {
            name: stick_weights(posterior.breaks[name + BREAKS], family.sticks)
            for name, family in structure.shared.items()
            if name + BREAKS in posterior.breaks
        }
        symbols = [space.symbols[number] for number in space.arguments]
        labels = {
            "argument": [("arguments", [f"{s.category} {s.word_class}" for s in symbols])],
            "tag": [("tags", tags)],
            "word": [
                (f"words of {tag}", list(words[:-1]))
                for tag, words in zip(tags, vocabulary.words, strict=True)
            ],
        }
        sticks = [
            Sticks(name, (*names, UNSEEN_LABEL), tuple(piece.tolist()))
            for site, base in sorted(bases.items())
            for (name, names), piece in zip(
                labels[site], np.split(base, structure.shared[site].sticks.last + 1), strict=False
            )
        ]
        return DerivedGrammar(
            space.symbols,
            space.productions,
            tags,
            vocabulary.words,
            sticks,
            np.exp(structure.root.logs(logs)),
            np.exp(structure.binary.logs(logs)),
            space.counts["combinator"][structure.binary.cells["combinator"][:, 0]],
            np.array(space.leaves),
            np.exp(structure.lexical.logs(logs)),
            np.column_stack([structure.words.row, space.entries]),
            space.counts["word"],
            means["word"],
            bases.get("word", np.ones(len(vocabulary.entries))),
        )

    def word_uses(self, constraints: Sequence[Constraint]) -> Iterator[WordUses]:
        """Each leaf's distribution over all the words of its tag."""
        firsts = np.cumsum([0, *map(len, self.words)])
        ends = np.flatnonzero(self.cells[:, 1] == REST)
        permits = Permits(constraints)
        constrained = [
            [index for index, word in enumerate(words) if permits.names(word)]
            for words in self.words
        ]
        for (symbol, tag), start, end in zip(self.leaves, [0, *ends + 1], ends, strict=False):
            category, words = self.symbols[symbol].category, self.words[tag]
            listed = self.cells[start:end, 1] - firsts[tag]
            counts, shares = np.zeros(len(words)), self.base[firsts[tag] : firsts[tag + 1]].copy()
            shares[listed] = 0
            shares *= self.cell_probabilities[end] / shares.sum()
            counts[listed] = self.cell_counts[start:end]
            shares[listed] = self.cell_probabilities[start:end]
            allowed = np.ones(len(words), bool)
            for index in constrained[tag]:
                allowed[index] = permits(words[index], self.tags[tag], category)
            uses = counts, counts, np.zeros(len(words))
            yield WordUses(self.tags[tag], category, words, allowed, shares, *uses)

    def entries(self) -> Iterator[LexicalEntry]:
        words = [word for of_tag in self.words for word in of_tag]
        leaves = [(self.tags[tag], self.symbols[symbol].category) for symbol, tag in self.leaves]
        for (leaf, entry), count in zip(self.cells.tolist(), self.cell_counts, strict=True):
            if entry != REST and words[entry]:
                tag, category = leaves[leaf]
                yield LexicalEntry(words[entry], tag, category, float(count))

    def type_changes(self) -> list[tuple[Category, Category, float]]:
        changes = Counter[tuple[Category, Category]]()
        for production, count in zip(self.productions, self.step_counts.tolist(), strict=True):
            if production.dependent == NONE:
                pair = self.symbols[production.head], self.symbols[production.parent]
                changes[pair[0].category, pair[1].category] += count
        return [(*pair, count) for pair, count in changes.most_common()]

    def to_arrays(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
        meta = {name: part for name, part in parts.items() if name not in arrays}
        meta["symbols"] = [(str(symbol.category), symbol.word_class) for symbol in self.symbols]
        return meta, arrays

    @staticmethod
    def from_arrays(meta: dict[str, Any], arrays: dict[str, np.ndarray]) -> "DerivedGrammar":
        return DerivedGrammar(
            [Symbol(Category.parse(text, _MOST_SLASHES), tag) for text, tag in meta["symbols"]],
            [Production(*production) for production in meta["productions"]],
            meta["tags"],
            list(map(tuple, meta["words"])),
            [Sticks(name, tuple(labels), tuple(base)) for name, labels, base in meta["sticks"]],
            **arrays,
        )
