"""Compare the constants of `--knowledge minimal` with others, on training files alone.

python benchmarks/minimal.py [--lang NAME...] [--only VARIANT...] [--data-dir DIR]

Each grammar is learned without heads, and scored on its own training sentences of at most 10 words.
"""

import argparse
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from statistics import mean
from unittest.mock import patch

from induce import Settings, accuracy, configure, induce_grammar
from induce.ccg.category import N, S
from induce.ccg.lexicon import InductionLimits
from induce.compare.sharing import short_sentences
from induce.corpus.sentence import without_tree
from induce.preferences import weights
from induce.preferences.span_bias import SpanBias
from induce.readers.treebanks import Treebank, load_treebank
from induce.settings import TRAINING_LENGTHS

LANGUAGES = "arabic swedish basque english czech danish hebrew japanese portuguese turkish"
MOST_SENTENCES = 2_000

_constant, _attribute = partial(patch.object, weights), partial(patch.object, weights.Minimal)
VARIANTS: dict[str, Callable[[], AbstractContextManager]] = {
    "shipped": nullcontext,
    "length-20": partial(patch.dict, TRAINING_LENGTHS, minimal=20),
    "no-brackets": partial(_attribute, "span_bias", SpanBias(head_power=0.15)),
    "no-verb-arguments": partial(_constant, "PER_VERB_ARGUMENT", 1.0),
    "free-clauses": partial(_constant, "CLAUSAL_ARGUMENT", 1.0),
    "free-noun-adverbs": partial(_constant, "NOUN_AS_ADVERB", weights.NOUN_AS_ADJECTIVE),
    "no-ban": partial(_constant, "BANNED", ()),
    "determiners-are-nouns": partial(patch.dict, weights.SEEDS, DET=N),
    "auxiliaries-are-verbs": partial(patch.dict, weights.SEEDS, AUX=S),
    "modifiers-of-modifiers": partial(_attribute, "limits", InductionLimits(2, 2, True)),
}


def score(treebank: Treebank) -> float:
    settings = Settings(knowledge="minimal", heads=treebank.heads)
    text = short_sentences(treebank.train, settings.max_length)[:MOST_SENTENCES]
    gold = short_sentences(text, 10)
    grammar = induce_grammar(list(map(without_tree, text)), settings)
    return accuracy(gold, [parse.heads for parse in grammar.parse(map(without_tree, gold))])["10"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", nargs="+", default=LANGUAGES.split())
    parser.add_argument("--only", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--data-dir")
    options = parser.parse_args()
    configure()
    treebanks = [load_treebank(name, options.data_dir) for name in options.lang]
    print("variant", *options.lang, "mean", sep="\t")
    for name in options.only:
        with VARIANTS[name]():
            scores = list(map(score, treebanks))
        print(name, *(f"{value:.1f}" for value in [*scores, mean(scores)]), sep="\t", flush=True)


if __name__ == "__main__":
    main()
