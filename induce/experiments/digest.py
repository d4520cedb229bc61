"""What a run prints: one screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from induce.drawing.terminal import draw_text
from induce.experiments.run import Result
from induce.output import screen
from induce.output.lexicon import lexicon_rows

if TYPE_CHECKING:
    pass

_TAGS_ON_SCREEN = 8


def one_screen(result: Result) -> str:
    """The lexicon, the word order, one derivation and the scores."""
    grammar, metrics = result.grammar, result.metrics
    tags = lexicon_rows(grammar, "tag", 0.02, top=2)
    common = [rows for tag, rows in tags.items() if grammar.tags.get(tag) != "PUNCT"]
    drawings = [draw_text(parse.derivation) for parse in result.examples]
    fitting = (text for text in drawings if max(map(len, text.splitlines())) <= 80)
    sections = [
        f"Lexicon: p(category given tag)\n{screen.lexicon_digest(common[:_TAGS_ON_SCREEN])}",
        f"Word order\n{screen.word_order_table(grammar.summary().word_order)}",
        f"A {metrics['parsed']} sentence\n{next(fitting, drawings[0])}",
    ]
    coverage = (
        f"Coverage: {metrics['coverage']:.1%} of {metrics['sentences']:,} {metrics['parsed']} "
        "sentences got a full derivation."
    )
    if metrics["accuracy"]:
        rows = {"HDP-CCG": metrics["accuracy"], **screen.baseline_rows(metrics["baselines"])}
        sections.append(f"{screen.score_table('Directed accuracy', rows)}\n{coverage}")
    else:
        sections.append(f"No accuracy: these sentences have no gold heads.\n{coverage}")
    return "\n\n".join(sections)
