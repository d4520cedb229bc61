"""The tagger on fully tagged treebanks, beside a perceptron and each form's commonest tag.

python benchmarks/tagger.py DIR
"""

import io
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from induce import Sentence, read_corpus
from induce.corpus.annotations import Annotations
from induce.corpus.sentence import NO_TAG
from induce.grammar.arrays import flatten
from induce.tagging.filling import fill_tags
from induce.tagging.perceptron import train_perceptron
from induce.tagging.stored import tagger_to_arrays
from induce.training.tagged_text import TaggedText

TAGGERS = {
    "Perceptron": train_perceptron,
    "Tagger": lambda train: TaggedText(train, Annotations()).tagger,
}


def commonest_tag(train: list[Sentence], test: list[Sentence]) -> list[str]:
    """Give each form its commonest tag, and an unknown one that of the forms seen once."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in train:
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            seen[word.lower()][tag] += 1
    rare = Counter(tag for tags in seen.values() if tags.total() == 1 for tag in tags)
    return [seen.get(w.lower(), rare).most_common(1)[0][0] for s in test for w in s.words]


def measure(folder: Path) -> list[float]:
    files = sorted(folder.glob("*.conllu"))
    train = list(read_corpus([f for f in files if "test" not in f.name]))
    test = list(read_corpus([f for f in files if "test" in f.name]))
    gold = np.array([tag for s in test for tag in s.tags])
    row = [sum(map(len, train)) / 1000, 100 * np.mean(gold == commonest_tag(train, test))]
    for learn in TAGGERS.values():
        start = time.process_time()
        tagger = learn(train)
        trained = time.process_time()
        tagged = fill_tags(tagger, [Sentence(s.words, [NO_TAG] * len(s)) for s in test])
        speed = len(gold) / (time.process_time() - trained) / 1000
        np.savez_compressed(stored := io.BytesIO(), **flatten(tagger_to_arrays(tagger)[1]))
        right = 100 * np.mean(gold == [tag for s in tagged for tag in s.tags])
        row += [right, trained - start, speed, stored.tell() / 1000]
    return row


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    columns = (f"{name} | Training, CPU s | Thousand words a second | kB" for name in TAGGERS)
    print(f"| | Thousand words | Commonest tag | {' | '.join(columns)} |")
    print("|---" * 11 + "|")
    rows = {f.name: measure(f) for f in sorted(Path(sys.argv[1]).iterdir()) if f.is_dir()}
    for name, row in {**rows, "Mean": np.nanmean(list(rows.values()), axis=0)}.items():
        print(f"| {name} | " + " | ".join(f"{value:.1f}" for value in row) + " |")
