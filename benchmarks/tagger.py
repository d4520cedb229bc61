"""The tagger beside each form's commonest tag.

python benchmarks/tagger.py ../shared/more-treebanks
"""

import io
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from induce import Sentence, read_corpus
from induce.tagging.perceptron import train_perceptron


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
    start = time.process_time()
    tagger = train_perceptron(train)
    seconds = time.process_time() - start
    np.savez_compressed(stored := io.BytesIO(), **tagger.to_arrays())
    gold = np.array([tag for s in test for tag in s.tags])
    guessed = [tag for s in tagger.tag_all([s.words for s in test]) for tag in s.tags]
    scores = [100 * np.mean(gold == tags) for tags in (commonest_tag(train, test), guessed)]
    return [sum(map(len, train)) / 1000, *scores, seconds, stored.tell() / 1000]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print("| | Thousand words | Commonest tag | Perceptron | CPU s | kB |")
    print("|---" * 6 + "|")
    rows = {f.name: measure(f) for f in sorted(Path(sys.argv[1]).iterdir()) if f.is_dir()}
    for name, row in {**rows, "Mean": np.nanmean(list(rows.values()), axis=0)}.items():
        print(f"| {name} | " + " | ".join(f"{value:.1f}" for value in row) + " |")
