"""Three ways to spend the same number of tags: on suggested words, common words, or sentences.

python benchmarks/word_suggestions.py DIR [--words N] [--trees N...] [--development]

DIR is as for field.py, and the text has no glosses. The training file's tags stand in for a user,
who gives each word type its commonest tag. Punctuation is free, and is not counted.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from field import Condition, Task, ours, show, task_of

import induce
from fitting.tagger import commonest_words
from induce import Sentence, induce_grammar, read_corpus, suggest_words
from induce.corpus.orthography import spelling


def choices(task: Task, gold: list[Sentence], count: int) -> dict[str, Task]:
    entries = {entry.form: entry for entry in commonest_words(gold, (), 10**6)}
    grammar = induce_grammar(task.text, trees=task.trees, preferences=task.preferences)
    chosen = suggest_words(grammar, task.text, count)
    taught = {tree.words for tree in task.trees}
    sentences, left = [], count
    for number in np.random.default_rng(0).permutation(len(gold)):
        words, tags = gold[number].words, []
        if left and words not in taught:
            for tag in gold[number].tags:
                tags.append(tag if left else "_")
                left -= 1 if left and tag != "PUNCT" else 0
            sentences.append(Sentence(words, tuple(tags)))
    return {
        "suggested": task._replace(word_list=[entries[spelling(word.form)] for word in chosen]),
        "commonest": task._replace(word_list=commonest_words(gold, task.trees, count)),
        "sentences": task._replace(trees=task.trees + sentences),
    }


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("data", type=Path, metavar="DIR")
    options.add_argument("--words", type=int, default=100)
    options.add_argument("--trees", type=int, nargs="+", default=[0, 50])
    options.add_argument("--development", action="store_true")
    args = options.parse_args()
    induce.configure()
    for trees in args.trees:
        rows = defaultdict(list)
        for folder in sorted(args.data.glob("UD_*")):
            task = task_of(folder, Condition(trees), args.development)
            gold = list(read_corpus(folder / "train.conllu"))[: len(task.text)]
            for name, given in choices(task, gold, args.words).items():
                rows[name].append(ours(given))
                show(f"{trees} trees, {name}, {folder.name}", rows[name][-1:])
        for name, scores in rows.items():
            show(f"{trees} trees, {name}, mean of {len(scores)}", scores)


if __name__ == "__main__":
    main()
