"""How often the lexicon's 95% intervals hold the truth, and how wide they are.

python benchmarks/lexicon_intervals.py --data-dir DIR [--lang NAME...] [--case NAME...] [--keep DIR]

`gold-0` and `gold-50` check the lexicon of the derivations, learned from the training file with
that many of its trees. The truth is each category's share when all the treebank's gold trees of the
same lengths are derived, for tags, and for words that occur in them at least 10 times.

The other cases check the chart's lexicon. Each language's known grammar is learned from 400 of its
training sentences and 100 of their trees. It generates a corpus for each case, from which a new
grammar is learned. The truth is how the known grammar uses each category. `halves` has no known
grammar: it learns from each half of the real text, and asks whether the two estimates differ by no
more than their intervals allow.

The rows are those that `induce lexicon` prints. "Open" ones have a probability from 0.1 to 0.9.
"""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from derivations import gold_categories
from teaching import spaced

import induce
from induce import Category, Derivation, Grammar, Sentence, Settings, induce_grammar
from induce.compare.sharing import short_sentences
from induce.preferences import Preferences
from induce.readers.treebanks import load_treebank

LANGUAGES = ("hebrew", "japanese", "north-sami", "slovenian")
"""The intervals' constants were chosen on others: Coptic, Danish, Turkish and Uyghur."""
LEAST_SHOWN, TRUTH_SENTENCES, TRUTH_USES = 0.01, 6_000, 10
GOLD_CASES = {"gold-0": 0, "gold-50": 50}
Shares = dict[tuple[str, Category], float]


class Case(NamedTuple):
    sentences: int
    trees: int = 0
    inference: str = "svi"


CASES = {
    "svi-100": Case(100),
    "svi-400": Case(400),
    "svi-1600": Case(1600),
    "taught": Case(400, trees=20),
    "mcmc": Case(200, inference="mcmc"),
}


class Row(NamedTuple):
    estimate: float
    width: float
    holds: bool


def load_or_learn(file: Path, learn: Callable[[], Grammar], of_chart: bool = True) -> Grammar:
    if not file.is_file():
        learn().save(file)
    return Grammar.load(file).with_parts(derived=None) if of_chart else Grammar.load(file)


def against_gold(grammar: Grammar, by: str, gold: list[Sentence]) -> Iterator[Row]:
    uses: dict[str, Counter[Category]] = defaultdict(Counter)
    gold = short_sentences(gold, grammar.settings.max_length)
    for sentence, categories in zip(gold, gold_categories(gold), strict=True):
        names = sentence.tags if by == "tag" else map(str.lower, sentence.words)
        for name, category in zip(names, categories, strict=False):
            uses[name][category] += 1
    for (name, category), (estimate, low, high) in grammar.category_given(by, LEAST_SHOWN).items():
        if (total := uses[name].total()) >= TRUTH_USES:
            yield Row(
                estimate, high - low, low - 1e-4 <= uses[name][category] / total <= high + 1e-4
            )


def with_tree(derivation: Derivation) -> Sentence:
    leaves = derivation.leaves()
    heads, positions = [0] * len(leaves), iter(range(len(leaves)))

    def attach(node: Derivation, children: list[int]) -> int:
        if not children:
            return next(positions)
        for child in set(children) - {children[node.head]}:
            heads[child] = children[node.head] + 1
        return children[node.head]

    derivation.fold(attach)
    return Sentence([leaf.word for leaf in leaves], [leaf.tag for leaf in leaves], heads=heads)


def true_shares(known: Grammar, derivations: list[Derivation]) -> dict[str, Shares]:
    """Find the true shares: tags' by counting, and words' from p(word given category and tag)."""
    by_tag = Counter((leaf.tag, leaf.category) for tree in derivations for leaf in tree.leaves())
    by_word: Shares = defaultdict(float)
    means = known._posterior.means(known._space.structure)["word"]
    for row in known._space.word_rows:
        shares = means[row.cells][:-1]  # the last stands for unseen words, which are not generated
        for word, share in zip(row.words, shares / shares.sum(), strict=False):
            by_word[word, row.category] += share * by_tag[row.terminal.tag, row.category]

    def normalised(uses: Shares) -> Shares:
        totals: dict[str, float] = defaultdict(float)
        for (name, _), count in uses.items():
            totals[name] += count
        return {key: count / totals[key[0]] for key, count in uses.items() if count}

    return {"tag": normalised(dict(by_tag)), "word": normalised(by_word)}


def against_truth(grammar: Grammar, by: str, truth: Shares) -> Iterator[Row]:
    for key, (estimate, low, high) in grammar.category_given(by, LEAST_SHOWN).items():
        # The truth is compared as the table prints it.
        holds = round(low, 4) <= round(truth.get(key, 0.0), 4) <= round(high, 4)
        yield Row(estimate, high - low, holds)


def against_other_half(grammar: Grammar, by: str, other: Grammar) -> Iterator[Row]:
    theirs = other.category_given(by)
    for key, (estimate, low, high) in grammar.category_given(by, LEAST_SHOWN).items():
        if key in theirs:
            second, second_low, second_high = theirs[key]
            if estimate < second:
                allowed = math.hypot(high - estimate, second - second_low)
            else:
                allowed = math.hypot(estimate - low, second_high - second)
            yield Row(estimate, high - low, abs(estimate - second) <= allowed)


def measure(
    language: str, cases: list[str], data_dir: str | None, folder: Path
) -> Iterator[tuple[str, str, list[Row]]]:
    treebank = load_treebank(language, data_dir)
    for name, count in GOLD_CASES.items():
        if name in cases:
            trees, weights = spaced(treebank.train, count), Preferences.without(language)
            learn = partial(induce_grammar, treebank.train, trees=trees, preferences=weights)
            grammar = load_or_learn(folder / f"{language}-{count}.npz", learn, of_chart=False)
            for by in ("tag", "word"):
                yield name, by, list(against_gold(grammar, by, treebank.train + treebank.test))
    if GOLD_CASES.keys() >= set(cases):
        return
    # Without features each tag is one terminal, as it is in the generated text.
    text = [
        Sentence(s.words, s.tags, heads=s.heads, relations=s.relations)
        for s in short_sentences(treebank.train, Settings().max_length)
    ]
    known = load_or_learn(
        folder / f"{language}.npz", lambda: induce_grammar(text[:400], trees=text[:100])
    )
    generated = known.sample(TRUTH_SENTENCES, seed=1)
    truth = true_shares(known, generated)
    for number, (name, case) in enumerate(CASES.items()):
        if name in cases:
            corpus = list(map(with_tree, known.sample(case.sentences, seed=2 + number)))
            settings = Settings(inference=case.inference)
            learn = partial(induce_grammar, corpus, settings, trees=corpus[: case.trees])
            grammar = load_or_learn(folder / f"{language}-{name}.npz", learn)
            for by in truth:
                yield name, by, list(against_truth(grammar, by, truth[by]))
    if "halves" in cases:
        first, second = (
            load_or_learn(
                folder / f"{language}-half-{half}.npz", partial(induce_grammar, text[half::2])
            )
            for half in (0, 1)
        )
        for by in truth:
            yield "halves", by, list(against_other_half(first, by, second))


def summary(rows: list[Row]) -> str:
    _, width, holds = np.mean(rows, 0)
    return f"{len(rows):6,} rows, {100 * holds:5.1f}% hold, width {width:.2f}"


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument("--lang", nargs="+", default=LANGUAGES)
    cases = [*GOLD_CASES, *CASES, "halves"]
    options.add_argument("--case", nargs="+", choices=cases, default=cases)
    options.add_argument("--keep", type=Path, help="store the grammars here, and use them again")
    args = options.parse_args()
    induce.configure()
    results: dict[tuple[str, str], list[Row]] = defaultdict(list)
    with TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for language in args.lang:
            for case, by, rows in measure(language, args.case, args.data_dir, folder):
                results[by, case] += rows
    for (by, case), rows in sorted(results.items()):
        open_rows = [row for row in rows if 0.1 <= row.estimate <= 0.9]
        print(f"by {by:5}{case:9}{summary(rows)}   open: {summary(open_rows)}")


if __name__ == "__main__":
    main()
