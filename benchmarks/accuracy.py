"""Directed accuracy on the treebanks, with ablations, a breakdown of errors, and the ceiling.

python benchmarks/accuracy.py --data-dir DIR [--lang NAME...] [--variant NAME...] [--errors]
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from ceiling import ceiling

from induce import Grammar, Sentence, Settings, induce_grammar, preferences
from induce.ccg.category import Category
from induce.ccg.combinators import Rule
from induce.corpus.sentence import without_tree
from induce.corpus.tagsets import PUNCTUATION_TAGS
from induce.corpus.treebanks import TREEBANKS, Treebank, UdSource, load_treebank
from induce.experiments.blind import parse_blind
from induce.fit.setup import prepare
from induce.heads import SCHEMES
from induce.knowledge.weights import KNOWLEDGE, Universal
from induce.scoring import accuracy as evaluate


class NoMorphology(Universal):
    def word_class(self, universal: str, tag: str, features: str) -> str:
        return super().word_class(universal, "", "_")


class NoTypeChanging(Universal):
    def rule(self, rule: Rule, punctuated: bool = False) -> float:
        return 0.0 if rule.changed else super().rule(rule, punctuated)


class NoBrackets(Universal):
    span_bias = replace(preferences.SPANS, dependent_crossing=1.0, head_crossing=1.0)

    def rule(self, rule: Rule, punctuated: bool = False) -> float:
        return super().rule(rule)


class NoShortBias(Universal):
    span_bias = replace(preferences.SPANS, head_power=0.0, dependent_power=0.0)


class Unranked(Universal):
    def category(self, category: Category, name: str) -> float:
        return float(super().category(category, name) > 0)


class Variant(NamedTuple):
    settings: tuple[tuple[str, Any], ...] = ()
    universal: Universal = Universal()
    viterbi: bool = False
    repairs: bool = True


VARIANTS = {
    "default": Variant(),
    "viterbi": Variant(viterbi=True),
    "no-repairs": Variant(repairs=False),
    "no-short-bias": Variant(universal=NoShortBias()),
    "no-brackets": Variant(universal=NoBrackets()),
    "unranked-categories": Variant(universal=Unranked()),
    "no-morphology": Variant(universal=NoMorphology()),
    "no-type-changing": Variant(universal=NoTypeChanging()),
    "minimal": Variant(settings=(("knowledge", "minimal"),)),
}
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


def trainer(treebank: Treebank) -> Callable[..., Grammar]:
    @lru_cache(1)
    def train(settings: Settings, universal: Universal) -> Grammar:
        return induce_grammar(list(map(without_tree, treebank.train)), settings)

    return train


def measure(
    treebank: Treebank, train: Callable[..., Grammar], variant: Variant, gold: list[Sentence]
) -> dict[str, Any]:
    scheme, started = SCHEMES[treebank.heads], time.perf_counter()
    scheme = scheme if variant.repairs else replace(scheme, repairs=())
    with (
        patch.dict(KNOWLEDGE, universal=variant.universal),
        patch.dict(SCHEMES, {treebank.heads: scheme}),
    ):
        grammar = train(Settings(heads=treebank.heads, **dict(variant.settings)), variant.universal)
        parses = list(parse_blind(grammar, gold, viterbi=variant.viterbi))
    trees = [parse.heads for parse in parses]
    return {
        "accuracy": evaluate.accuracy(gold, trees),
        "coverage": round(100 * sum(parse.complete for parse in parses) / len(parses), 1),
        "seconds": round(time.perf_counter() - started, 1),
        "baselines": evaluate.baselines(gold),
        "errors": errors(gold, trees),
    }


def best_possible(treebank: Treebank, variant: Variant) -> float:
    with patch.dict(KNOWLEDGE, universal=variant.universal):
        space, _ = prepare(treebank.train, Settings(heads=treebank.heads, **dict(variant.settings)))
        short = [s for s in treebank.train if len(space.reader.read(s).words) <= 10]
        chosen = np.random.default_rng(0).permutation(len(short))[:CEILING_SENTENCES]
        return ceiling(space, SCHEMES[treebank.heads], [short[index] for index in chosen])


def line(language: str, variant: str, result: dict[str, Any]) -> str:
    text = f"{language:14}{variant:20}" + "".join(f"{x:7.1f}" for x in result["accuracy"].values())
    if "baselines" in result:
        left, right = (side["10"] for side in result["baselines"].values())
        text += f"{left:7.1f}{right:7.1f}{result['coverage']:7.1f}{result['seconds']:7.0f}"
    return text + (f"  ceiling {result['ceiling']}" if "ceiling" in result else "")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data-dir")
    options.add_argument("--lang", nargs="+", choices=TREEBANKS, default=list(TREEBANKS))
    options.add_argument("--variant", nargs="+", choices=VARIANTS, default=["default"])
    options.add_argument("--split", choices=("train", "test"), default="test", help="what to score")
    options.add_argument("--errors", action="store_true", help="by dependent, head and relation")
    options.add_argument("--ceiling", action="store_true", help="on short training sentences")
    options.add_argument("--json", action="store_true", help="one JSON object per line")
    args = options.parse_args()

    if not args.json:
        print(" " * 34, *(f"{x:>6}" for x in (*evaluate.LENGTHS, "left", "right", "cover", "sec")))
    ud: dict[str, list[dict[str, float]]] = {}
    for language in args.lang:
        treebank = load_treebank(language, args.data_dir)
        train = trainer(treebank)
        for name in args.variant:
            result = measure(treebank, train, VARIANTS[name], getattr(treebank, args.split))
            if args.ceiling:
                result["ceiling"] = best_possible(treebank, VARIANTS[name])
            if isinstance(TREEBANKS[language], UdSource):
                ud.setdefault(name, []).append(result["accuracy"])
            record = json.dumps({"language": language, "variant": name} | result)
            print(record if args.json else line(language, name, result), flush=True)
            for kind, lost in result["errors"].items() if args.errors and not args.json else ():
                print(f"    by {kind}:", ", ".join(f"{key} {x}" for key, x in lost.items()))
    for name, scores in ud.items() if not args.json else ():
        mean = {key: np.mean([own[key] for own in scores]) for key in evaluate.LENGTHS}
        print(line(f"mean of {len(scores)} UD", name, {"accuracy": mean}))


if __name__ == "__main__":
    main()
