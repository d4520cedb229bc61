"""Untaught accuracy on the treebanks, with ablations, word order, errors and the ceiling.

python benchmarks/accuracy.py --data-dir DIR [--lang NAME...] [--variant NAME...]

No weight has seen the language scored.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from ablations import VARIANTS
from ceiling import ceiling
from chart_alone import chart_heads
from word_order import word_order

import induce
from fitting.preferences import up_to
from fitting.treebanks import GROUPS, SIXTY, treebank_of
from induce import Sentence, Settings, induce_grammar
from induce.ccg.category import PUNCT
from induce.compare.sharing import short_sentences
from induce.corpus.sentence import without_tree
from induce.corpus.tagsets import PUNCTUATION_TAGS
from induce.heads import SCHEMES
from induce.hypotheses.prepare import prepare
from induce.preferences import FITTED_FOLDS, Preferences
from induce.readers.treebanks import TREEBANKS, Treebank
from induce.scoring import accuracy as evaluate
from induce.scoring.calibration import calibration
from induce.scoring.labels import by_relation, labelled_accuracy

CEILING_SENTENCES = 100


def errors(gold: Sequence[Sentence], trees: evaluate.Trees) -> dict[str, dict[str, float]]:
    """Points of accuracy lost, for the ten costliest values of each kind."""
    lost: dict[str, Counter[str]] = {kind: Counter() for kind in ("dependent", "head", "relation")}
    words = 0
    for sentence, heads in zip(gold, trees, strict=True):
        assert sentence.heads
        relations = sentence.relations or ["_"] * len(sentence)
        for tag, truth, guess, relation in zip(
            sentence.tags, sentence.heads, heads, relations, strict=True
        ):
            if tag not in PUNCTUATION_TAGS:
                words += 1
                lost["dependent"][tag] += truth != guess
                lost["head"][("root", *sentence.tags)[truth]] += truth != guess
                lost["relation"][relation] += truth != guess
    return {
        kind: {name: round(100 * count / words, 1) for name, count in counts.most_common(10)}
        for kind, counts in lost.items()
    }


def first_words(words: int | None, sentences: list[Sentence]) -> list[Sentence]:
    return sentences[: up_to(words, sentences)] if words else sentences


def measure(treebank: Treebank, variant: str, args: argparse.Namespace) -> dict[str, Any]:
    settings = Settings(heads=treebank.heads, knowledge=args.knowledge, max_length=args.max_length)
    options = VARIANTS[variant](Preferences.without(treebank.name, args.weights))
    train = first_words(args.words, treebank.train)
    gold = first_words(args.words, getattr(treebank, args.split))
    grammar = induce_grammar(map(without_tree, train), settings, **options)
    parses = list(grammar.parse(map(without_tree, gold)))
    trees, labels = [p.heads for p in parses], [p.relations for p in parses]
    full = evaluate.accuracy(gold, trees)
    alone = evaluate.accuracy(gold, chart_heads(grammar, gold))
    neighbours = evaluate.baselines(gold).values()
    clauses = by_relation(gold, trees, labels).get("acl", {})
    estimate = grammar.estimated_accuracy(
        [
            confidence
            for parse in parses
            for confidence, category in zip(parse.head_confidence, parse.categories, strict=True)
            if category != PUNCT
        ]
    )
    result = {
        "scores": {
            "10": full["10"],
            "all": full["all"],
            "grammar 10": alone["10"],
            "grammar all": alone["all"],
            "labelled": labelled_accuracy(gold, trees, labels).get("all", 0),
            "calibration": calibration(gold, trees, [p.head_confidence for p in parses])["error"],
            "estimate": estimate["accuracy"],
            "estimate width": estimate["high"] - estimate["low"],
            "estimate holds": 100.0 if estimate["low"] <= full["all"] <= estimate["high"] else 0.0,
            "neighbour 10": max(baseline["10"] for baseline in neighbours),
            "neighbour all": max(baseline["all"] for baseline in neighbours),
            "coverage": 100
            * sum(parse.log_probability is not None for parse in parses)
            / len(parses),
        },
        "counts": word_order(grammar, parses, gold)
        + Counter(acl=clauses.get("words", 0), acl_right=clauses.get("heads_right", 0)),
        "errors": errors(gold, trees),
    }
    if args.ceiling:
        space = prepare(train, settings, preferences=options["preferences"]).whole_space()
        short = short_sentences(train, 10)
        order = np.random.default_rng(0).permutation(len(short))
        chosen = [short[index] for index in order[:CEILING_SENTENCES]]
        result["scores"]["ceiling"] = ceiling(space, SCHEMES[treebank.heads], chosen)
    return result


def line(language: str, variant: str, scores: dict[str, float]) -> str:
    return f"{language:18}{variant:21}" + "  ".join(f"{key} {x:4.1f}" for key, x in scores.items())


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument(
        "--weights", default=FITTED_FOLDS, help="a folder of folds from fitting.fit"
    )
    options.add_argument(
        "--lang", nargs="+", choices=sorted({*TREEBANKS, *SIXTY, *GROUPS}), default=list(TREEBANKS)
    )
    options.add_argument("--variant", nargs="+", choices=VARIANTS, default=["default"])
    options.add_argument("--knowledge", choices=("universal", "minimal"), default="universal")
    options.add_argument("--max-length", type=int)
    options.add_argument("--split", choices=("train", "test"), default="test", help="what to score")
    options.add_argument("--words", type=int, help="only so many to train on, and to score")
    options.add_argument("--errors", action="store_true", help="by dependent, head and relation")
    options.add_argument("--ceiling", action="store_true", help="on short training sentences")
    options.add_argument("--json", action="store_true", help="one JSON object per line")
    args = options.parse_args()
    induce.configure()

    results: dict[str, dict[str, dict[str, Any]]] = {name: {} for name in args.variant}
    for language in (member for name in args.lang for member in GROUPS.get(name, [name])):
        treebank = treebank_of(language, args.data_dir)
        for name in args.variant:
            results[name][language] = result = measure(treebank, name, args)
            record = json.dumps({"language": language, "variant": name} | result)
            print(record if args.json else line(language, name, result["scores"]), flush=True)
            for kind, lost in result["errors"].items() if args.errors and not args.json else ():
                print(f"    by {kind}:", ", ".join(f"{key} {x}" for key, x in lost.items()))
    for (name, by_language), (group, languages) in product(results.items(), GROUPS.items()):
        if set(languages) <= set(by_language) and not args.json:
            runs = [by_language[language] for language in languages]
            means = {
                key: np.mean([run["scores"][key] for run in runs]) for key in runs[0]["scores"]
            }
            print(line(f"MEAN of {group}", name, means))
            print("    in all:", dict(sum((run["counts"] for run in runs), Counter())))


if __name__ == "__main__":
    main()
