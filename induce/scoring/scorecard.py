"""`induce evaluate`: one or two files of predictions against a gold file."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

from induce.corpus.orthography import spelling
from induce.corpus.review import HOW_TO_MARK, is_marked_as_taught, is_unchecked
from induce.corpus.sentence import RANK_COMMENT, Sentence
from induce.readers.head_column import without_decimals
from induce.readers.layout import CONLLU
from induce.scoring import accuracy as evaluate
from induce.scoring.labels import by_relation, labelled_accuracy
from induce.system.errors import InputError
from induce.system.text import counted

log = logging.getLogger("induce")


def parses_of(gold: Sequence[Sentence], predicted: Sequence[Sentence], name: str) -> list[Sentence]:
    """Return the parses in `predicted`, after checking that they are of the sentences of `gold`.

    Of the analyses that `--k-best` wrote, the first is scored.
    """
    predicted = [_with_roots(sentence) for sentence in predicted if not _is_runner_up(sentence)]
    for truth, guess in zip(gold, predicted, strict=False):
        # Parsers respell a few words, such as ( as -LRB-, so only most need agree.
        shared = sum(map(str.__eq__, _spelling(truth), _spelling(guess)))
        if len(truth) != len(guess) or (len(truth) > 2 and 2 * shared < len(truth)):
            raise InputError(
                f"{guess.place}: the words differ from those at {truth.place}. Parse the gold "
                "file itself, and read both in the right --encoding."
            )
        if guess.heads is None:
            lack = "lacks some heads" if guess.partial_heads else "has no heads"
            raise InputError(f"{guess.place}: the sentence {lack}. Give a parser's output.")
    if len(gold) != len(predicted) or not gold:
        raise InputError(
            f"{name} has {len(predicted):,} sentences, and the gold file {len(gold):,}. "
            "Give a gold file and a parse of all of it."
        )
    return predicted


def scorable(gold: Sequence[Sentence], *systems: Sequence[Sentence]) -> list[list[Sentence]]:
    """Drop taught sentences and unchecked gold from the gold and from each system's parses."""
    taught = [any(map(is_marked_as_taught, parses)) for parses in zip(*systems, strict=True)]
    unchecked = list(map(is_unchecked, gold))
    kept = [not any(reasons) for reasons in zip(taught, unchecked, strict=True)]
    notes = []
    if any(taught):
        notes.append(f"Left out: {counted(sum(taught), 'sentence')} whose trees were taught.")
    if any(unchecked):
        count = counted(sum(unchecked), "gold sentence")
        notes.append(f"Left out: {count} whose trees are the parser's own. {HOW_TO_MARK}")
    if notes and not any(len(evaluate.word_positions(s)) > 1 for s in compress(gold, kept)):
        raise InputError(" ".join(["No sentence is left to score. Give other gold trees.", *notes]))
    for note in notes:
        log.info("%s", note)
    return [list(compress(sentences, kept)) for sentences in (gold, *systems)]


def scorecard(
    gold: Sequence[Sentence], trees: Sequence[Sentence], other: Sequence[Sentence] | None, seed: int
) -> dict[str, Any]:
    def heads_of(parses: Sequence[Sentence]) -> evaluate.Trees:
        return [parse.heads or () for parse in parses]

    def scores(parses: Sequence[Sentence]) -> dict[str, Any]:
        heads, labels = heads_of(parses), [parse.relations or "_" * len(parse) for parse in parses]
        by_tag = evaluate.accuracy_by_tag(gold, heads)
        return {
            "accuracy": evaluate.accuracy(gold, heads),
            "accuracy_interval": evaluate.bootstrap_interval(gold, heads, seed=seed),
            "undirected_accuracy": evaluate.accuracy(gold, heads, directed=False),
            "labelled_accuracy": labelled_accuracy(gold, heads, labels) or None,
            "by_relation": by_relation(gold, heads, labels) or None,
            "by_tag": {tag: {"accuracy": a, "words": n} for tag, (a, n) in by_tag.items()},
        }

    card = {
        "sentences": sum(map(evaluate.has_gold_heads, gold)),
        **scores(trees),
        "baselines": evaluate.baselines(gold),
    }
    if other is not None:
        differences = evaluate.paired_bootstrap(gold, heads_of(trees), heads_of(other), seed=seed)
        card["other"] = scores(other)
        card["difference"] = {key: value._asdict() for key, value in differences.items()}
    return card


def _with_roots(sentence: Sentence) -> Sentence:
    """Read a parser's head 0 without a label as a root, however many the sentence has."""
    if sentence.heads is not None:
        return sentence
    rows = (line.split("\t") for line in sentence.source)
    cells = [without_decimals(row[CONLLU.index("head")]) for row in rows if row[0].isdecimal()]
    if not cells or not all(map(str.isdecimal, cells)):
        return sentence
    return replace(sentence, heads=tuple(map(int, cells)), partial_heads=None)


def _is_runner_up(sentence: Sentence) -> bool:
    ranks = (line for line in sentence.source if line.startswith(RANK_COMMENT))
    return any(line != f"{RANK_COMMENT}1" for line in ranks)


def _spelling(sentence: Sentence) -> list[str]:
    return [spelling(word).casefold() for word in sentence.words]
