"""Labelled accuracy, as the CoNLL 2018 scorer counts it but with punctuation aside.

Subtypes and letter case are ignored, so `Nmod:poss` is `nmod`. A word with no gold label is not
scored. Labels of UD 1, in either tree, are scored under their names in UD 2.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from induce.corpus.orthography import spelling
from induce.corpus.relations import NO_RELATION, UD_RELATIONS, are_ud, are_ud1, base, one_spelling
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import guess_universal
from induce.scoring.accuracy import Trees, percent_by_length, right_heads, word_positions
from induce.system.errors import InputError

Labels = Sequence[Sequence[str]]
"""The relation of each word of each sentence."""
_CONFUSIONS = 3
_NEGATIONS = {"DET": "det", "AUX": "aux"}
"""What UD 1's `neg` became for these tags. For the others it became `advmod`."""
_NOMINAL_TAGS = frozenset({"NOUN", "PROPN", "PRON", "NUM"})
_OF_PREDICATES = frozenset({"cop", "nsubj", "csubj"})


class ScoredArc(NamedTuple):
    head_right: bool
    gold: str
    """The gold label, or empty if the gold tree gives none."""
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
    return percent_by_length(
        [
            arcs[position].both_right if position in arcs else None
            for position in word_positions(sentence)
        ]
        for arcs, sentence in zip(sentences, gold, strict=True)
    )


def by_relation(
    gold: Sequence[Sentence], trees: Trees, relations: Labels
) -> dict[str, dict[str, Any]]:
    """Count `words`, `heads_right` and `both_right` for each gold relation, commonest first.

    `confusions` counts the three commonest labels given in its place, whatever the head.
    """
    by_gold: dict[str, Counter[ScoredArc]] = defaultdict(Counter)
    for arcs in scored_arcs(gold, trees, relations):
        for arc in arcs.values():
            if arc.gold:
                by_gold[arc.gold][arc] += 1
    rows = {}
    for name, counts in sorted(by_gold.items(), key=lambda item: (-item[1].total(), item[0])):
        wrong = Counter(sorted(arc.predicted for arc in counts.elements() if arc.predicted != name))
        rows[name] = {
            "words": counts.total(),
            "heads_right": sum(count for arc, count in counts.items() if arc.head_right),
            "both_right": sum(count for arc, count in counts.items() if arc.both_right),
            "confusions": dict(wrong.most_common(_CONFUSIONS)),
        }
    return rows


def scored_arcs(
    gold: Sequence[Sentence], trees: Trees, relations: Labels
) -> Iterator[dict[int, ScoredArc]]:
    """Yield the scored arcs of each sentence, by their words' positions from 0.

    Give all the sentences in one call: together they show which labels each side uses.
    """
    check_one_for_each_word(gold, relations, "labels")
    names = _LabelNames(
        [label for sentence in gold for label in sentence.relations or () if label != NO_RELATION],
        [label for labels in relations for label in labels if label != NO_RELATION],
    )
    for hits, sentence, labels in zip(right_heads(gold, trees), gold, relations, strict=True):
        yield {
            position: ScoredArc(hit, *names.pair(sentence, position, labels[position]))
            for position, hit in hits.items()
        }


class _LabelNames:
    """The names under which gold and predicted labels are compared."""

    def __init__(self, gold: Sequence[str], predicted: Sequence[str]) -> None:
        self._is_ud = are_ud(gold, 0.6)
        self._has_ud1_gold, self._has_ud1_parses = are_ud1(gold), are_ud1(predicted)
        # Where the two sides spell a label differently, the gold trees' spelling is shown.
        self._written: dict[str, str] = {}
        for labels in (predicted, gold):
            chosen = one_spelling(list(map(_without_subtype, labels))).values()
            self._written |= {spelling(name): name for name in chosen}

    def pair(self, sentence: Sentence, position: int, predicted: str) -> tuple[str, str]:
        """The names of a word's gold and predicted label. They are equal if the label is right."""
        gold = sentence.relations[position] if sentence.relations else NO_RELATION
        tag = sentence.tags[position]
        name = "" if gold == NO_RELATION else self._name(gold, tag)
        guess = self._name(predicted, tag)
        if (name, guess) == ("nmod", "obl") and self._has_ud1_gold:
            return name, (guess if _modifies_noun(sentence, position) else name)
        if (name, guess) == ("obl", "nmod") and self._has_ud1_parses:
            return name, name
        return name, guess

    def _name(self, label: str, tag: str) -> str:
        name = spelling(_without_subtype(label))
        if not self._is_ud or base(name) not in UD_RELATIONS:
            return self._written.get(name, name)
        return _NEGATIONS.get(guess_universal(tag), base(name)) if name == "neg" else base(name)


def _modifies_noun(sentence: Sentence, position: int) -> bool:
    """Whether the word's head is a noun that is no predicate, where UD 2 also says `nmod`."""
    head = sentence.given_heads[position]
    if not head or guess_universal(sentence.tags[head - 1]) not in _NOMINAL_TAGS:
        return False
    arcs = zip(sentence.given_heads, sentence.relations or (), strict=True)
    return _OF_PREDICATES.isdisjoint(base(label) for other, label in arcs if other == head)


def check_one_for_each_word(
    gold: Sequence[Sentence], values: Sequence[Sequence[object]], name: str
) -> None:
    if list(map(len, gold)) != list(map(len, values)):
        raise InputError(
            f"The predicted {name} do not fit the gold sentences' words. "
            "Parse the gold file itself."
        )


def _without_subtype(relation: str) -> str:
    return relation.partition(":")[0]
