"""Learning curves: accuracy on the test files after 0 to 1,000 trees, beside its rivals.

python benchmarks/teaching.py --data-dir DIR [--system NAME...] [--trees N...]

No weight has seen the language scored.
"k trees" are sentences i * n // k of the n in the training files, or all n if there are fewer.
"""

import argparse
import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from unittest import mock

import numpy as np
from chart_alone import chart_heads
from word_order import word_order

import induce
from fitting.treebanks import GROUPS, SIXTY, treebank_of
from induce import Grammar, Parse, Sentence, Settings, accuracy, induce_grammar
from induce.corpus.relations import base
from induce.corpus.sentence import without_tree
from induce.grammar.untaught import network_alone
from induce.preferences import FITTED_FOLDS, Preferences
from induce.readers.treebanks import Treebank
from induce.scoring.calibration import calibration
from induce.scoring.labels import labelled_accuracy
from induce.trees.learning import teach
from induce.trees.words import Words

Scores = dict[str, float]


def spaced(sentences: Sequence[Sentence], count: int) -> list[Sentence]:
    count = min(count, len(sentences))
    return [sentences[i * len(sentences) // count] for i in range(count)]


def scores(gold: Sequence[Sentence], parses: Sequence[Parse]) -> Scores:
    heads, labels = [p.heads for p in parses], [p.relations for p in parses]
    return {
        "directed": accuracy(gold, heads)["all"],
        "labelled": labelled_accuracy(gold, heads, labels)["all"],
        "calibration": calibration(gold, heads, [p.head_confidence for p in parses])["error"],
        "of-labels": calibration(gold, heads, [p.relation_confidence for p in parses], labels)[
            "error"
        ],
    }


def doubled_arguments(parses: Sequence[Parse]) -> float:
    """The percentage of verbs that have two subjects, or two objects."""
    kinds, verbs, doubled = {"nsubj": "subject", "csubj": "subject", "obj": "object"}, 0, 0
    for parse in parses:
        arcs = zip(parse.heads, map(kinds.get, map(base, parse.relations)), strict=True)
        twice = {head for (head, kind), count in Counter(arcs).items() if kind and count > 1}
        verbs += parse.universal_tags.count("VERB")
        doubled += sum(parse.universal_tags[head - 1] == "VERB" for head in twice)
    return 100 * doubled / verbs


def taught(treebank: Treebank, trees: list[Sentence], args: argparse.Namespace) -> Grammar:
    return induce_grammar(
        map(without_tree, treebank.train),
        Settings(heads=treebank.heads),
        trees=trees,
        preferences=Preferences.without(treebank.name, args.weights),
    )


def ours(treebank: Treebank, trees: list[Sentence], args: argparse.Namespace) -> Scores:
    started, test = time.process_time(), treebank.test
    grammar = taught(treebank, trees, args)
    seconds, parses = time.process_time() - started, list(grammar.parse(map(without_tree, test)))
    measured = scores(test, parses)
    words = [
        c
        for p in parses
        for c, t in zip(p.head_confidence, p.sentence.tags, strict=True)
        if t != "PUNCT"
    ]
    estimate = grammar.estimated_accuracy(words)
    orders = word_order(grammar, parses, test)
    measured |= {
        "two-of-a-kind": doubled_arguments(parses),
        "order-holds": 100 * orders["covered"] / orders["rows"],
        "order-width": orders["width"] / orders["rows"],
        "grammar-alone": accuracy(test, chart_heads(grammar, test))["all"],
        "derived-heads": float(
            100
            * np.mean(
                [a == b for p in parses for a, b in zip(p.heads, p.derivation_heads, strict=True)]
            )
        ),
        "interval-holds": 100.0 * (estimate["low"] <= measured["directed"] <= estimate["high"]),
        "cpu-seconds": seconds,
    }
    if args.typed:
        parses = list(grammar.parse(Sentence(s.words, ["_"] * len(s)) for s in test))
        measured["own-tags"] = accuracy(test, [p.heads for p in parses])["all"]
        measured["tagger"] = 100 * float(
            np.mean(
                [
                    a == b
                    for p, s in zip(parses, test, strict=True)
                    for a, b in zip(p.sentence.tags, s.tags, strict=True)
                ]
            )
        )
    return measured


def always_chart(treebank: Treebank, trees: list[Sentence], args: argparse.Namespace) -> Scores:
    with mock.patch("induce.training.arc_fit.ENOUGH_HEADS", math.inf):
        grammar = taught(treebank, trees, args)
    return scores(treebank.test, list(grammar.parse(map(without_tree, treebank.test))))


def no_chart(treebank: Treebank, trees: list[Sentence], args: argparse.Namespace) -> Scores:
    model = network_alone(Preferences.without(treebank.name, args.weights), {})
    model = model.after_reading(list(map(without_tree, treebank.train)), str, trees)
    if trees:
        model = teach(model, Words(list(map(without_tree, trees)), str), trees)
    chosen = model.trees(Words(list(map(without_tree, treebank.test)), str))
    heads, labels = [t.heads.tolist() for t in chosen], [t.relations.tolist() for t in chosen]
    return {
        "directed": accuracy(treebank.test, heads)["all"],
        "labelled": labelled_accuracy(treebank.test, heads, labels)["all"],
    }


def udpipe(treebank: Treebank, trees: list[Sentence], args: argparse.Namespace) -> Scores:
    import udpipe_rival

    if not trees:
        return {}
    _, heads, labels = udpipe_rival.tag_and_parse(udpipe_rival.train(trees), treebank.test)
    return {
        "directed": accuracy(treebank.test, heads)["all"],
        "labelled": labelled_accuracy(treebank.test, heads, labels)["all"],
    }


SYSTEMS: dict[str, Callable[[Treebank, list[Sentence], argparse.Namespace], Scores]] = {
    "hdp-ccg": ours,
    "always-chart": always_chart,
    "no-chart": no_chart,
    "udpipe": udpipe,
}


def suggested(treebank: Treebank, args: argparse.Namespace) -> Scores:
    """`suggest`, and random sentences with as many words, from the untaught grammar."""
    chosen = induce.suggest(taught(treebank, [], args), treebank.train, args.suggest)
    gold = {sentence.words: sentence for sentence in treebank.train}
    trees = [gold[parse.sentence.words] for parse in chosen]

    def score(chosen: list[Sentence]) -> float:
        parses = taught(treebank, chosen, args).parse(map(without_tree, treebank.test))
        return accuracy(treebank.test, [parse.heads for parse in parses])["all"]

    words, at_random = sum(map(len, trees)), []
    for seed in range(args.seeds):
        shuffled = [
            treebank.train[index]
            for index in np.random.default_rng(seed).permutation(len(treebank.train))
        ]
        count = np.abs(np.cumsum(list(map(len, shuffled))) - words).argmin() + 1
        at_random.append(score(shuffled[:count]))
    return {
        "words": words,
        "suggested": score(trees),
        "random": float(np.mean(at_random)),
        "random-sd": float(np.std(at_random, ddof=1)),
    }


def show(title: str, languages: Sequence[str], measure: Callable[[str], Scores]) -> None:
    def line(name: str, measured: Scores) -> None:
        print(
            f"{title:20}{name:18}", *(f"{key} {x:5.1f} " for key, x in measured.items()), flush=True
        )

    columns = defaultdict(list)
    for name in languages:
        if measured := measure(name):
            line(name, measured)
        for key, value in measured.items():
            columns[key].append(value)
    if columns:
        line("MEAN", {key: float(np.mean(values)) for key, values in columns.items()})


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument(
        "--weights", default=FITTED_FOLDS, help="a folder of folds from fitting.fit"
    )
    options.add_argument("--lang", nargs="+", choices=[*SIXTY, *GROUPS], default=["eight"])
    options.add_argument("--system", nargs="*", choices=SYSTEMS, default=list(SYSTEMS))
    options.add_argument("--trees", nargs="+", type=int, default=[0, 10, 50, 200, 1000])
    options.add_argument("--typed", action="store_true", help="also parse from the tagger's tags")
    options.add_argument("--suggest", type=int, metavar="N", help="N sentences against random ones")
    options.add_argument("--seeds", type=int, default=3)
    args = options.parse_args()
    induce.configure()
    args.lang = [member for name in args.lang for member in GROUPS.get(name, [name])]
    for system in args.system:
        for count in args.trees:

            def measure(name: str, system: str = system, count: int = count) -> Scores:
                treebank = treebank_of(name, args.data_dir)
                return SYSTEMS[system](treebank, spaced(treebank.train, count), args)

            show(f"{system} {count}", args.lang, measure)
    if args.suggest:
        show(
            f"suggest {args.suggest}",
            args.lang,
            lambda name: suggested(treebank_of(name, args.data_dir), args),
        )


if __name__ == "__main__":
    main()
