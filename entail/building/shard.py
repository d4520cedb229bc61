"""A piece of a corpus after tagging and parsing, as arrays."""

from __future__ import annotations

import json
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from jaxtyping import Float, Int

from entail.arguments.patterns import Relation
from entail.phrases import ROLES
from induce.corpus.sentence import Sentence
from induce.system.atomic import atomic_write
from induce.system.errors import InputError

PHRASE_SHAPES = [shape for shape, roles in ROLES.items() if len(roles) > 1]
_MARKS = {
    **dict.fromkeys(("Polarity=Neg", "Negative=Neg", "PronType=Neg", "PronType=Tot"), "operator"),
    **dict.fromkeys(("PronType=Art", "PronType=Dem"), "article"),
}
_LISTS = ("readings", "kinds", "marks")


@dataclass(frozen=True)
class Shard:
    readings: list[tuple[str, str, str]]
    """Each distinct (form, lemma, universal tag) of the text."""
    tokens: Int[np.ndarray, " token"]
    """The text, as indices into `readings`."""
    lengths: Int[np.ndarray, " sentence"]
    relations: Int[np.ndarray, "relation 4"]
    """An index into `kinds`, then the positions of the head and of two arguments or -1."""
    weights: Float[np.ndarray, " relation"]
    kinds: list[str]
    """The relations' shapes, `PHRASE_SHAPES` first."""
    marks: list[tuple[str, str, int]]
    """How often its morphology marks a form as an `operator` or as an `article`."""

    @staticmethod
    def of(analysed: Iterable[tuple[Sentence, Iterable[Relation]]]) -> Shard:
        text: list[tuple[str, str, str]] = []
        lengths, rows, weights = [], [], []
        kinds = {shape: kind for kind, shape in enumerate(PHRASE_SHAPES)}
        marks: Counter[tuple[str, str]] = Counter()
        for sentence, relations in analysed:
            marks.update(_marks(sentence))
            start = len(text)
            for shape, head, arguments, weight in relations:
                second = start + arguments[1] if len(arguments) == 2 else -1
                kind = kinds.setdefault(shape, len(kinds))
                rows.append((kind, start + head, start + arguments[0], second))
                weights.append(weight)
            text.extend(zip(sentence.words, _lemmas(sentence), sentence.tags, strict=True))
            lengths.append(len(sentence))
        index = {reading: i for i, reading in enumerate(dict.fromkeys(text))}
        return Shard(
            [(form.lower(), lemma.lower(), tag) for form, lemma, tag in index],
            np.fromiter(map(index.__getitem__, text), np.int32, len(text)),
            np.array(lengths, np.int32),
            np.array(rows, np.int32).reshape(-1, 4),
            np.array(weights, np.float32),
            list(kinds),
            [(form, mark, count) for (form, mark), count in marks.items()],
        )

    def save(self, path: Path) -> None:
        lists: dict[str, Any] = {
            name: np.frombuffer(json.dumps(getattr(self, name)).encode(), np.uint8)
            for name in _LISTS
        }
        with atomic_write(path, "wb") as file:
            np.savez(file, **vars(self) | lists)

    @staticmethod
    def load(path: Path) -> Shard:
        """Read what `save` wrote. No code in the file is run."""
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
                lists = {name: json.loads(arrays[name].tobytes()) for name in _LISTS}
                lists["readings"] = list(map(tuple, lists["readings"]))
                return Shard(**{**arrays, **lists})
        except (EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile):
            raise InputError(f"{path} is a damaged shard. Delete it, and build again.") from None


def _marks(sentence: Sentence) -> Iterator[tuple[str, str]]:
    for word, features in zip(sentence.words, sentence.features or (), strict=False):
        if features != "_":
            for mark in {_MARKS[feature] for feature in features.split("|") if feature in _MARKS}:
                yield word.lower(), mark


def _lemmas(sentence: Sentence) -> Sequence[str]:
    pairs = zip(sentence.words, sentence.lemmas or sentence.words, strict=True)
    return [word if lemma == "_" else lemma for word, lemma in pairs]
