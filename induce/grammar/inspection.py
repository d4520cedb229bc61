"""Read a posterior as a linguist would: its lexicon, type changes and sticks."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from induce.ccg.category import Category, N, S
from induce.grammar.summary import LexicalEntry, Order, Sticks, Summary
from induce.hypotheses.families import argument_order
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.labels import UNSEEN_LABEL, terminal_name
from induce.inference.posterior import Posterior
from induce.maths import BREAKS, stick_weights

SMALLEST_COUNT = 0.01
HEAD_FINAL_SHARE = 0.72


def summarise(space: GrammarSpace, posterior: Posterior, word_order: tuple[Order, ...]) -> Summary:
    used: defaultdict[tuple[str, str, Category], float] = defaultdict(float)
    for row in space.word_rows:
        counts = posterior.counts["word"][row.cells]
        for index in np.flatnonzero(counts[:-1] >= SMALLEST_COUNT):
            used[row.words[index], row.terminal.tag, row.category] += float(counts[index])
    entries = sorted(
        (LexicalEntry(*key, count) for key, count in used.items()), key=lambda e: -e.count
    )

    changes: defaultdict[tuple[Category, Category], float] = defaultdict(float)
    for rule, count in zip(space.rules, rule_counts(space, posterior), strict=True):
        if rule.changed:
            changes[rule.dependent.category, rule.changed] += count
    in_use = [(*pair, count) for pair, count in changes.items() if count >= SMALLEST_COUNT]
    return Summary(
        tuple(entries),
        word_order,
        tuple(sticks(space, posterior)),
        tuple(sorted(in_use, key=lambda change: -change[2])),
    )


def rule_counts(space: GrammarSpace, posterior: Posterior) -> list[float]:
    return posterior.counts["combinator"][space.structure.binary.cells["combinator"][:, 0]].tolist()


def is_head_final(space: GrammarSpace, posterior: Posterior) -> bool:
    """Whether a verb's nouns, bare or marked, mostly come before it."""
    sides = [0.0, 0.0]
    for rule, count in zip(space.rules, rule_counts(space, posterior), strict=True):
        is_nominal = rule.dependent.category == N or rule.dependent.word_class == "ADP"
        if rule.head.core == S and is_nominal:
            sides[rule.head_right] += count
    return sides[1] > HEAD_FINAL_SHARE * sum(sides)


def sticks(space: GrammarSpace, posterior: Posterior) -> Iterator[Sticks]:
    """The base distributions of arguments, of tags, and of each tag's words."""
    terminals = [terminal_name(terminal) for terminal in space.vocabulary.terminals]
    arguments = [f"{s.category} {s.word_class}".strip() for s in argument_order(space.rules)]
    words = zip(terminals, space.vocabulary.words, strict=True)
    named: dict[str, list[tuple[str, list[str]]]] = {
        "argument": [("arguments", arguments)],
        "tag": [("tags", terminals)],
        "word": [(f"words of {name}", list(forms[:-1])) for name, forms in words],
    }
    for site, family in sorted(space.structure.shared.items()):
        if site + BREAKS not in posterior.breaks:
            continue  # a prior of the user's own gave the family no base
        weights = stick_weights(np.asarray(posterior.breaks[site + BREAKS], float), family.sticks)
        pieces = np.split(weights, family.sticks.last[:-1] + 1)
        for (name, labels), piece in zip(named[site], pieces, strict=True):
            yield Sticks(name, (*labels, UNSEEN_LABEL), tuple(piece.tolist()))
