"""The tables of `induce evaluate`."""

from collections.abc import Mapping
from typing import Any

from induce.ccg.drawing.terminal import terminal_word
from induce.output.screen import baseline_rows, relation_table, score_table, table


def scorecard_text(card: Mapping[str, Any]) -> str:
    systems = {"predicted": card, **({"other": card["other"]} if "other" in card else {})}
    rows: dict[str, Mapping[str, Any]] = {}
    for name, scores in systems.items():
        rows[name] = scores["accuracy"]
        rows[f"{name}, 95% interval"] = {
            key: f"{low:.1f}-{high:.1f}" for key, (low, high) in scores["accuracy_interval"].items()
        }
        rows[f"{name}, undirected"] = scores["undirected_accuracy"]
        if scores["labelled_accuracy"]:
            rows[f"{name}, labelled"] = scores["labelled_accuracy"]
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
    sections.append(table(by_tag, "<>" + ">" * len(systems)))
    if card["by_relation"]:
        sections.append(relation_table(card["by_relation"]))
    return "\n\n".join(sections)
