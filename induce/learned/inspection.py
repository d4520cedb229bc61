"""Read a posterior as a linguist would: lexicon, word order, sticks."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from induce.ccg.category import Category, N, S
from induce.learned.posterior import Posterior
from induce.learned.summary import Entry, Order, Sticks, Summary
from induce.maths import BREAKS, stick_weights
from induce.space.families import argument_order
from induce.space.grammar_space import GrammarSpace
from induce.space.vocabulary import Terminal

SMALLEST_COUNT = 0.01
UNSEEN_LABEL = "(unseen)"


def summarise(space: GrammarSpace, posterior: Posterior) -> Summary:
    used: defaultdict[tuple[str, str, Category], float] = defaultdict(float)
    for row in space.word_rows:
        counts = posterior.counts["word"][row.cells]
        for index in np.flatnonzero(counts[:-1] >= SMALLEST_COUNT):
            used[row.words[index], row.terminal.tag, row.category] += float(counts[index])
    entries = sorted((Entry(*key, count) for key, count in used.items()), key=lambda e: -e.count)

    changes: defaultdict[tuple[Category, Category], float] = defaultdict(float)
    for rule, count in zip(space.rules, _rule_counts(space, posterior), strict=True):
        if rule.changed:
            changes[rule.dependent.category, rule.changed] += count
    in_use = [(*pair, count) for pair, count in changes.items() if count >= SMALLEST_COUNT]
    return Summary(
        tuple(entries),
        tuple(_word_order(space, posterior)),
        tuple(sticks(space, posterior)),
        tuple(sorted(in_use, key=lambda change: -change[2])),
    )


def _rule_counts(space: GrammarSpace, posterior: Posterior) -> list[float]:
    return posterior.counts["combinator"][space.structure.binary.cells["combinator"][:, 0]].tolist()


def _word_order(space: GrammarSpace, posterior: Posterior) -> Iterator[Order]:
    before: defaultdict[tuple[str, str], float] = defaultdict(float)
    total: defaultdict[tuple[str, str], float] = defaultdict(float)
    for row in space.word_rows:
        universal = space.reader.universal(row.terminal.tag)
        for pair, precedes in _orders(universal, row.category):
            count = float(posterior.counts["word"][row.cells].sum())
            total[pair] += count
            before[pair] += count * precedes
    for rule, count in zip(space.rules, _rule_counts(space, posterior), strict=True):
        if rule.changed and rule.head.category == N:
            clause = "participle" if "nonfinite" in rule.dependent.word_class else "relative clause"
            pair = ("noun modifier" if rule.dependent.category == N else clause, "noun")
            total[pair] += count
            before[pair] += count * rule.head_right
    first = ["subject", "object", "adjective", "adposition"]
    for pair in sorted(total, key=lambda pair: ([*first, pair[0]].index(pair[0]), pair)):
        if total[pair] >= 0.5:
            yield Order(*pair, before[pair] / total[pair], total[pair])


_MODIFIERS = {
    ("ADJ", N): ("adjective", "noun"),
    ("DET", N): ("determiner", "noun"),
    ("ADV", S): ("adverb", "verb"),
    ("AUX", S): ("auxiliary", "verb"),
}


def _orders(universal: str, category: Category) -> Iterator[tuple[tuple[str, str], bool]]:
    """What a word of this category says of order. A lone noun argument could be either subject
    or object, so those two are read from transitive verbs, which take their subject last."""
    nouns = [slash for slash, argument in category.arguments if argument == N]
    if universal == "VERB" and category.core == S and len(nouns) > 1:
        yield ("subject", "verb"), nouns[0] == "\\"
        yield ("object", "verb"), nouns[-1] == "\\"
    if universal == "ADP" and category.core.is_modifier and nouns:
        yield ("adposition", "noun"), nouns[0] == "/"
    if category.core.argument == N and category.argument == S and universal != "ADP":
        yield ("relative clause", "noun"), category.core.slash == "/"
    if category.is_modifier and (universal, category.argument) in _MODIFIERS:
        yield _MODIFIERS[universal, category.argument or N], category.slash == "/"


def terminal_name(terminal: Terminal) -> str:
    _, colon, feature = terminal.word_class.partition(":")
    return terminal.tag + colon + feature


def sticks(space: GrammarSpace, posterior: Posterior) -> Iterator[Sticks]:
    terminals = [terminal_name(terminal) for terminal in space.vocabulary.terminals]
    arguments = [f"{s.category} {s.word_class}".strip() for s in argument_order(space.rules)]
    words = zip(terminals, space.vocabulary.words, strict=True)
    named: dict[str, list[tuple[str, list[str]]]] = {
        "argument": [("arguments", arguments)],
        "tag": [("tags", terminals)],
        "word": [(f"words of {name}", list(own[:-1])) for name, own in words],
    }
    for site, family in sorted(space.structure.shared.items()):
        if site + BREAKS not in posterior.breaks:
            continue  # a prior of the user's own gave the family no base
        weights = stick_weights(np.asarray(posterior.breaks[site + BREAKS], float), family.sticks)
        pieces = np.split(weights, family.sticks.last[:-1] + 1)
        for (name, labels), own in zip(named[site], pieces, strict=True):
            yield Sticks(name, (*labels, UNSEEN_LABEL), tuple(own.tolist()))
