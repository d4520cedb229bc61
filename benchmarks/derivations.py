"""How well the printed derivations explain the trees, and how many arguments their verbs take.

python benchmarks/derivations.py --data-dir DIR [--lang NAME...] [--trees N...] [--development]

No weight has seen the language scored. `chart` is the derivation that the chart's grammar alone
prefers. --development scores the last quarter of the training file in place of the test file.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from teaching import spaced

import induce
from induce import Category, Derivation, Grammar, Parse, Sentence, induce_grammar
from induce.ccg.category import S
from induce.ccg.checking import heads_of, is_valid
from induce.corpus.relations import base
from induce.corpus.sentence import blocks, without_tree
from induce.derivations.under_tree import RoleTree, Valency, derive
from induce.preferences import Preferences
from induce.readers.treebanks import load_treebank

LANGUAGES = ("basque-ud", "turkish", "english-ud", "hebrew", "japanese", "north-sami")
Hits = dict[str, list[float]]


def load(name: str, args: argparse.Namespace) -> tuple[list[Sentence], list[Sentence], Preferences]:
    treebank = load_treebank(name, args.data_dir)
    train, test, preferences = treebank.train, treebank.test, Preferences.without(name)
    if args.development:
        train, test = train[: len(train) * 3 // 4], train[len(train) * 3 // 4 :]
    return train, test, preferences


def learned(name: str, count: int, args: argparse.Namespace) -> Grammar:
    file = args.keep and args.keep / f"{name}-{count}{'-development' * args.development}.npz"
    if file and file.is_file():
        return Grammar.load(file)
    train, _, preferences = load(name, args)
    text, trees = map(without_tree, train), spaced(train, count)
    grammar = induce_grammar(text, trees=trees, preferences=preferences)
    if file:
        grammar.save(file)
    return grammar


def gold_categories(gold: Sequence[Sentence]) -> list[list[Category]]:
    """The categories that the gold trees call for."""
    trees = [RoleTree(s, s.tags, s.heads or (), s.given_relations) for s in gold]
    valency = Valency.of(trees)
    derived = (derive(tree, valency) for tree in trees)
    return [d.categories if d else [] for d in derived]


def arity(category: Category) -> int:
    is_modifier = category.core.is_modifier and not category.core.all_arguments[1:]
    return 0 if is_modifier or category.target.bare != S else len(category.all_arguments)


def verbs(gold: Sentence, categories: Sequence[Category]) -> Iterator[tuple[str, bool]]:
    """For each verb with a nominal subject in gold, whether its category fits its other arcs."""
    labels: dict[int, set[str]] = defaultdict(set)
    for head, relation in zip(gold.heads or (), gold.given_relations, strict=True):
        labels[head - 1].add(base(relation))
    for word, category in enumerate(categories):
        if gold.tags[word] != "VERB" or "nsubj" not in labels[word]:
            continue
        if "obj" in labels[word]:
            yield "transitive", arity(category) >= 2
            if "iobj" in labels[word]:
                yield "ditransitive", arity(category) >= 3
        elif labels[word].isdisjoint(["iobj", "ccomp", "xcomp"]):
            yield "intransitive", arity(category) == 1
        if "ccomp" in labels[word]:
            yield "complement", any(a.target.bare == S for _, a in category.all_arguments[1:])


def add(hits: Hits, gold: Sentence, parse: Parse, derivation: Derivation, heads: Sequence) -> None:
    words = [word for word, tag in enumerate(gold.tags) if tag != "PUNCT"]
    hits["heads"] += [heads[word] == parse.heads[word] for word in words]
    hits["sentences"].append(all(heads[word] == parse.heads[word] for word in words))
    hits["valid"] += map(is_valid, derivation.nodes())
    for name, fits in verbs(gold, [leaf.category for leaf in derivation.leaves()]):
        hits[name].append(fits)


def measure(grammar: Grammar, gold: list[Sentence]) -> dict[str, Hits]:
    ours, chart = defaultdict(list), defaultdict(list)
    blind = list(map(without_tree, gold))
    of_chart = (parse for block in blocks(blind) for parse in grammar._chart_parser(block))
    analyses = zip(gold, grammar.parse(blind), of_chart, gold_categories(gold), strict=True)
    stated, right = [], []
    for sentence, parse, first, wanted in analyses:
        if parse.taught:
            continue
        add(ours, sentence, parse, parse.derivation, heads_of(parse.derivation))
        add(chart, sentence, parse, first.derivation(), first.heads)
        for word, category in enumerate(wanted):
            if sentence.tags[word] != "PUNCT":
                stated.append(parse.category_confidence[word])
                right.append(parse.categories[word] == category)
    bins = np.minimum(np.multiply(stated, 10).astype(int), 9)
    gaps = np.abs(np.bincount(bins, np.subtract(stated, right))).sum() / len(stated)
    ours |= {"categories": right, "confidence": stated, "calibration-error": [gaps]}
    return {"derived": ours, "chart": chart}


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument("--lang", nargs="+", default=LANGUAGES)
    options.add_argument("--trees", nargs="+", type=int, default=[0, 50])
    options.add_argument("--development", action="store_true")
    options.add_argument("--keep", type=Path, help="store the grammars here, and use them again")
    args = options.parse_args()
    induce.configure()
    for count in args.trees:
        means: dict[str, Hits] = defaultdict(lambda: defaultdict(list))
        for name in args.lang:
            grammar = learned(name, count, args)
            for system, hits in measure(grammar, load(name, args)[1]).items():
                show(f"{count} trees, {name}, {system}", hits)
                for key, values in hits.items():
                    means[system][key].append(np.mean(values))
            sizes = Counter(e.category for e in grammar.summary().entries if not e.from_chart)
            print(f"{count} trees, {name}: {len(sizes)} lexical categories")
        for system, hits in means.items():
            show(f"{count} trees, mean of {len(args.lang)}, {system}", hits)


def show(title: str, hits: Hits) -> None:
    print(
        f"{title}:", *(f"{key} {100 * np.mean(hits[key]):.1f}" for key in sorted(hits)), flush=True
    )


if __name__ == "__main__":
    main()
