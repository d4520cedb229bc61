"""Accuracy from what a field linguist has: words or glosses, a word list, and a few trees.

python benchmarks/field.py DIR [--given NAME...] [--system NAME...] [--development]

DIR has a folder for each treebank, with train.conllu and test.conllu. Each is scored with
weights that never saw its language.
The trees are sentences i * n // 50 of the n in the training file, with universal tags, heads and
labels. The other sentences have only their words, and perhaps their glosses. --development scores
the last quarter of the training file in place of the test file.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from teaching import spaced

import induce
from fitting.tagger import commonest_words, hidden
from fitting.treebanks import language_of
from induce import Sentence, accuracy, induce_grammar, read_corpus
from induce.corpus.orthography import is_mark, spelling
from induce.corpus.word_list import Entry
from induce.preferences import Preferences
from induce.scoring.accuracy import baselines, word_positions
from induce.scoring.calibration import calibration
from induce.scoring.labels import labelled_accuracy

Scores = dict[str, float]


class Condition(NamedTuple):
    trees: int
    listed: int = 0
    has_glosses: bool = False
    has_tags: bool = False


CONDITIONS = {
    "words-trees": Condition(50),
    "words-trees-list": Condition(50, 100),
    "glosses-trees": Condition(50, has_glosses=True),
    "glosses": Condition(0, has_glosses=True),
    "words-list": Condition(0, 100),
    "words": Condition(0),
    "tags-trees": Condition(50, has_tags=True),
}


class Task(NamedTuple):
    """What a system is given, and the gold trees of `test`."""

    text: list[Sentence]
    trees: list[Sentence]
    word_list: list[Entry]
    test: list[Sentence]
    gold: list[Sentence]
    preferences: Preferences


def is_glossed(sentences: Sequence[Sentence]) -> bool:
    glosses = [gloss for s in sentences for gloss in s.glosses or "_" * len(s)]
    return 2 * glosses.count("_") < len(glosses)


def task_of(folder: Path, condition: Condition, development: bool) -> Task | None:
    train = list(read_corpus(folder / "train.conllu"))
    if development:
        train, gold = train[: len(train) * 3 // 4], train[len(train) * 3 // 4 :]
    else:
        gold = list(read_corpus(folder / "test.conllu"))
    if condition.has_glosses and not (is_glossed(train) and is_glossed(gold)):
        return None

    def shown(sentence: Sentence, with_tags: bool = False) -> Sentence:
        if condition.has_tags:
            return Sentence(sentence.words, sentence.tags, sentence.features)
        bare = hidden(sentence, with_tags)
        return bare if condition.has_glosses else replace(bare, glosses=None)

    chosen = spaced(train, condition.trees)
    trees = [replace(shown(s, True), heads=s.heads, relations=s.relations) for s in chosen]
    word_list = commonest_words(train, trees, condition.listed)
    weights = Preferences.without(language_of(folder))
    return Task(list(map(shown, train)), trees, word_list, list(map(shown, gold)), gold, weights)


def tag_accuracy(gold: Sequence[Sentence], tags: Sequence[Sequence[str]]) -> float:
    pairs = [
        pair for s, row in zip(gold, tags, strict=True) for pair in zip(s.tags, row, strict=True)
    ]
    return 100 * float(np.mean([right == guess for right, guess in pairs]))


def _scores(gold: Sequence[Sentence], tags: list, heads: list, labels: list) -> Scores:
    return {
        "tags": tag_accuracy(gold, tags),
        "directed": accuracy(gold, heads)["all"],
        "labelled": labelled_accuracy(gold, heads, labels)["all"],
    }


def ours(task: Task) -> Scores:
    grammar = induce_grammar(
        task.text, trees=task.trees, word_list=task.word_list, preferences=task.preferences
    )
    # A sentence that recurs in the trees would come back as it was taught.
    gold, parses = zip(
        *((s, p) for s, p in zip(task.gold, grammar.parse(task.test), strict=True) if not p.taught),
        strict=True,
    )
    heads, labels = [p.heads for p in parses], [p.relations for p in parses]
    words = [(p, word) for s, p in zip(gold, parses, strict=True) for word in word_positions(s)]
    return _scores(gold, [p.universal_tags for p in parses], heads, labels) | {
        "tag-confidence": 100 - 100 * np.mean([d for p in parses for d in p.sentence.tag_doubt]),
        "head-confidence": 100 * np.mean([p.head_confidence[word] for p, word in words]),
        "label-confidence": 100 * np.mean([p.relation_confidence[word] for p, word in words]),
        "calibration-error": calibration(gold, heads, [p.head_confidence for p in parses])["error"],
    }


def udpipe(task: Task) -> Scores:
    """UDPipe's tagger and parser, trained on the trees. It can use neither glosses nor a list."""
    import udpipe_rival

    if not task.trees or task.word_list:
        return {}
    tags_too = task.test[0].tags[0] == "_"
    model = udpipe_rival.train(task.trees, with_tagger=tags_too)
    return _scores(task.gold, *udpipe_rival.tag_and_parse(model, task.test, tags_too))


def simple(task: Task) -> Scores:
    """Each form's commonest tag, or else NOUN; and each word attached to the better neighbour."""
    seen: dict[str, list[str]] = defaultdict(list)
    for form, tag, *_ in [
        *task.word_list,
        *(pair for s in task.trees for pair in zip(s.words, s.tags, strict=True)),
    ]:
        seen[spelling(form)].append(tag)

    def commonest(word: str) -> str:
        tags = seen.get(spelling(word)) or ["PUNCT" if is_mark(word) else "NOUN"]
        return max(tags, key=tags.count)

    return {
        "tags": tag_accuracy(task.gold, [list(map(commonest, s.words)) for s in task.gold]),
        "directed": max(scores["all"] for scores in baselines(task.gold).values()),
    }


SYSTEMS: dict[str, Callable[[Task], Scores]] = {"hdp-ccg": ours, "udpipe": udpipe, "simple": simple}


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("data", type=Path, metavar="DIR")
    options.add_argument("--given", nargs="+", choices=CONDITIONS, default=list(CONDITIONS))
    options.add_argument("--system", nargs="+", choices=SYSTEMS, default=["hdp-ccg"])
    options.add_argument("--development", action="store_true")
    args = options.parse_args()
    induce.configure()
    for given in args.given:
        for system in args.system:
            rows = []
            for folder in sorted(args.data.glob("UD_*")):
                task = task_of(folder, CONDITIONS[given], args.development)
                if task and (scores := SYSTEMS[system](task)):
                    rows.append(scores)
                    show(f"{given} {system} {folder.name}", [scores])
            if rows:
                show(f"{given} {system} mean of {len(rows)}", rows)


def show(title: str, rows: Sequence[Scores]) -> None:
    means = (f"{name} {np.mean([row[name] for row in rows]):.1f}" for name in rows[0])
    print(f"{title}:", *means, flush=True)


if __name__ == "__main__":
    main()
