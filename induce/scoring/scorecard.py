"""`induce evaluate`: one or two files of predictions against a gold file."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from induce.corpus.sentence import RANK_COMMENT, Sentence
from induce.drawing.terminal import terminal_word
from induce.output.screen import baseline_rows, score_table, table
from induce.scoring import accuracy as evaluate
from induce.system.errors import InputError


def trees_for(gold: Sequence[Sentence], predicted: Sequence[Sentence], name: str) -> evaluate.Trees:
    """The heads of `predicted`, once it is certain that it holds the sentences of `gold`.

    Of the analyses that `--k-best` wrote, the first is scored.
    """
    predicted = [sentence for sentence in predicted if not _is_runner_up(sentence)]
    trees = []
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
        trees.append(guess.heads)
    if len(gold) != len(predicted) or not gold:
        raise InputError(
            f"{name} has {len(predicted):,} sentences, and the gold file {len(gold):,}. "
            "Give a gold file and a parse of all of it."
        )
    return trees


def scorecard(
    gold: Sequence[Sentence], trees: evaluate.Trees, other: evaluate.Trees | None, seed: int
) -> dict[str, Any]:
    def scores(heads: evaluate.Trees) -> dict[str, Any]:
        by_tag = evaluate.accuracy_by_tag(gold, heads)
        return {
            "accuracy": evaluate.accuracy(gold, heads),
            "accuracy_interval": evaluate.bootstrap_interval(gold, heads, seed=seed),
            "undirected_accuracy": evaluate.accuracy(gold, heads, directed=False),
            "by_tag": {tag: {"accuracy": a, "words": n} for tag, (a, n) in by_tag.items()},
        }

    card = {"sentences": len(gold), **scores(trees), "baselines": evaluate.baselines(gold)}
    if other is not None:
        differences = evaluate.paired_bootstrap(gold, trees, other, seed=seed)
        card["other"] = scores(other)
        card["difference"] = {key: value._asdict() for key, value in differences.items()}
    return card


def scorecard_text(card: Mapping[str, Any]) -> str:
    systems = {"predicted": card, **({"other": card["other"]} if "other" in card else {})}
    rows: dict[str, Mapping[str, Any]] = {}
    for name, scores in systems.items():
        rows[name] = scores["accuracy"]
        rows[f"{name}, 95% interval"] = {
            key: f"{low:.1f}-{high:.1f}" for key, (low, high) in scores["accuracy_interval"].items()
        }
        rows[f"{name}, undirected"] = scores["undirected_accuracy"]
    sections = [score_table("Directed accuracy", rows | baseline_rows(card["baselines"]))]
    if "difference" in card:
        forms = {
            "predicted - other": "{points:+.1f}",
            "95% interval": "{low:+.1f} to {high:+.1f}",
            "p-value": "{p_value:.3f}",
        }
        rows = {
            name: {key: form.format(**values) for key, values in card["difference"].items()}
            for name, form in forms.items()
        }
        sections.append(score_table("Paired bootstrap", rows))
    by_tag = [["Tag", "words", *systems]] + [
        [
            terminal_word(tag),
            f"{row['words']:,}",
            *(f"{scores['by_tag'][tag]['accuracy']:.1f}" for scores in systems.values()),
        ]
        for tag, row in card["by_tag"].items()
    ]
    return "\n\n".join([*sections, table(by_tag, "<>" + ">" * len(systems))])


def _is_runner_up(sentence: Sentence) -> bool:
    ranks = (line for line in sentence.source if line.startswith(RANK_COMMENT))
    return any(line != f"{RANK_COMMENT}1" for line in ranks)


def _spelling(sentence: Sentence) -> list[str]:
    return [unicodedata.normalize("NFC", word).casefold() for word in sentence.words]
