"""How well the `# text` lines of treebanks are split into their words and sentences.

python benchmarks/splitting.py DIR...

Each folder in those holds train.conllu and test.conllu. With --tune, the last third of the training
file stands in for the test file. With --letter, a mark such as ' or ? replaces the tenth commonest
letter of each treebank, and so is both a letter and whatever it was before.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from induce import Sentence, read_corpus
from induce.corpus.conllu_lines import FORM, ID, rows_of, token_rows
from induce.corpus.orthography import spelling
from induce.tagging.tokeniser import Tokeniser

TREES, PARAGRAPH = 50, 10
Split = Callable[[str], list[Sentence]]


def text_of(sentences: Sequence[Sentence], per_line: int = PARAGRAPH) -> str:
    texts = [
        next(line[8:].strip() for line in sentence.source if line.startswith("# text ="))
        for sentence in sentences
    ]
    return "\n\n".join(" ".join(texts[n : n + per_line]) for n in range(0, len(texts), per_line))


def spans(sentences: Sequence[Sentence]) -> tuple[Counter[object], Counter[object]]:
    """The words and the sentences, by their places among the characters that are not spaces.

    The words of a range are placed one after another if they spell it, and otherwise at its start.
    """
    words: Counter[object] = Counter()
    ends: Counter[object] = Counter()
    place = 0
    for sentence in sentences:
        start = place
        for row in token_rows(rows_of(sentence)):
            first, _, last = row[ID].partition("-")
            parts = [
                "".join(w.split()) for w in sentence.words[int(first) - 1 : int(last or first)]
            ]
            token, offset = "".join(row[FORM].split()), 0
            for part in parts:
                words[place + offset, spelling(part)] += 1
                if "".join(parts) == token:
                    offset += len(part)
            place += len(token)
        ends[start, place] += 1
    return words, ends


def f1(gold: Counter[object], found: Counter[object]) -> float:
    return 200 * (gold & found).total() / (gold.total() + found.total())


def at_spaces(text: str) -> list[Sentence]:
    lines = filter(None, map(str.split, text.splitlines()))
    return [Sentence(tuple(words), ("_",) * len(words)) for words in lines]


def as_trained(text: str, trees: Sequence[Sentence]) -> Split:
    """Split the training text, and learn from the result, as `induce --train` does."""
    split = Tokeniser.learn(trees, text=text).split(text)
    return Tokeniser.learn([*split, *trees]).split


def splitters(train: list[Sentence]) -> Iterator[tuple[str, Split]]:
    trees = [train[number * len(train) // TREES] for number in range(TREES)]
    yield "At spaces", at_spaces
    yield "Plain text", as_trained(text_of(train), [])
    yield f"And {TREES} trees", as_trained(text_of(train), trees)
    yield "All words", Tokeniser.learn(train).split
    yield "Forms alone", Tokeniser.of_forms({w.lower() for s in train for w in s.words}).split


def respelled(sentence: Sentence, letter: str, mark: str) -> Sentence:
    table = str.maketrans(letter + letter.upper()[0], mark * 2)
    lines = []
    for line in sentence.source:
        if line.startswith("# text ="):
            lines.append(line[:8] + line[8:].translate(table))
        elif line[0] != "#":
            name, form, rest = line.split("\t", 2)
            lines.append(f"{name}\t{form.translate(table)}\t{rest}")
    words = tuple(word.translate(table) for word in sentence.words)
    return replace(sentence, words=words, source=tuple(lines))


def measure(folder: Path, tune: bool, mark: str | None) -> dict[str, list[float]]:
    """Each splitter's F1 of words, of sentences in paragraphs, and of sentences on their lines."""
    train = list(read_corpus(folder / "train.conllu"))
    if tune:
        train, test = train[: 2 * len(train) // 3], train[2 * len(train) // 3 :]
    else:
        test = list(read_corpus(folder / "test.conllu"))
    if mark:
        letters = Counter(filter(str.isalpha, text_of(train).lower()))
        letter = letters.most_common(10)[-1][0]
        train, test = ([respelled(s, letter, mark) for s in part] for part in (train, test))
    words, ends = spans(test)
    scores = {}
    for name, split in splitters(train):
        running, by_line = spans(split(text_of(test))), spans(split(text_of(test, 1)))
        scores[name] = [f1(words, running[0]), f1(ends, running[1]), f1(ends, by_line[1])]
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", type=Path, nargs="+")
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--letter", metavar="MARK")
    options = parser.parse_args()
    print("F1 of words / of sentences in paragraphs / of sentences given one a line")
    for collection in options.collections:
        folders = sorted(file.parent for file in collection.glob("*/train.conllu"))
        scores = {folder.name: measure(folder, options.tune, options.letter) for folder in folders}
        names = list(scores[folders[0].name])
        table = {name: np.array(list(row.values())) for name, row in scores.items()}
        table["Mean"] = np.mean(list(table.values()), axis=0)
        print(f"\n| {collection.name} | {' | '.join(names)} |\n{'|---' * (len(names) + 1)}|")
        for name, row in table.items():
            cells = (" / ".join(f"{score:.1f}" for score in cell) for cell in row)
            print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
