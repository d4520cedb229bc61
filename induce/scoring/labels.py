"""Labelled accuracy, as the CoNLL 2018 scorer counts it but with punctuation aside.

Subtypes are ignored, so `nmod:poss` is `nmod`. A word with no gold label is not scored.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from induce.corpus.sentence import Sentence
from induce.scoring.accuracy import Trees, percent_by_length, right_heads
from induce.system.errors import InputError

Labels = Sequence[Sequence[str]]
"""For each sentence, the relation of each word."""
_CONFUSIONS = 3


class ScoredArc(NamedTuple):
    head_right: bool
    gold: str
    """Empty if the gold tree gives no label."""
    predicted: str

    @property
    def both_right(self) -> bool | None:
        return (self.head_right and self.gold == self.predicted) if self.gold else None


def labelled_accuracy(
    gold: Sequence[Sentence], trees: Trees, relations: Labels
) -> dict[str, float]:
    """Percent of words with the right head and label, by length as in `accuracy`.

    It is empty if the gold trees have no labels.
    """
    sentences = scored_arcs(gold, trees, relations)
    return percent_by_length([arc.both_right for arc in arcs.values()] for arcs in sentences)


def by_relation(
    gold: Sequence[Sentence], trees: Trees, relations: Labels
) -> dict[str, dict[str, Any]]:
    """For each gold relation, commonest first, counts of `words`, `heads_right` and `both_right`.

    `confusions` counts the three commonest labels given in its place, whatever the head.
    """
    found: dict[str, Counter[ScoredArc]] = defaultdict(Counter)
    for arcs in scored_arcs(gold, trees, relations):
        for arc in arcs.values():
            if arc.gold:
                found[arc.gold][arc] += 1
    rows = {}
    for name, own in sorted(found.items(), key=lambda item: (-item[1].total(), item[0])):
        taken = Counter(sorted(arc.predicted for arc in own.elements() if arc.predicted != name))
        rows[name] = {
            "words": own.total(),
            "heads_right": sum(count for arc, count in own.items() if arc.head_right),
            "both_right": sum(count for arc, count in own.items() if arc.both_right),
            "confusions": dict(taken.most_common(_CONFUSIONS)),
        }
    return rows


def scored_arcs(
    gold: Sequence[Sentence], trees: Trees, relations: Labels
) -> Iterator[dict[int, ScoredArc]]:
    """For each sentence, its scored words by their position from 0."""
    check_one_for_each_word(gold, relations, "labels")
    for hits, sentence, labels in zip(right_heads(gold, trees), gold, relations, strict=True):
        truth = sentence.relations or ("_",) * len(sentence)
        yield {
            i: ScoredArc(hit, "" if truth[i] == "_" else _base(truth[i]), _base(labels[i]))
            for i, hit in hits.items()
        }


def check_one_for_each_word(
    gold: Sequence[Sentence], values: Sequence[Sequence[object]], name: str
) -> None:
    if list(map(len, gold)) != list(map(len, values)):
        raise InputError(
            f"The predicted {name} do not fit the gold sentences' words. "
            "Parse the gold file itself."
        )


def _base(relation: str) -> str:
    return relation.partition(":")[0]
