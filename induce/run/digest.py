"""What a run prints: one screen."""

from __future__ import annotations

import textwrap

from induce.ccg.drawing.terminal import draw_text
from induce.output import screen
from induce.output.lexicon import lexicon_rows
from induce.output.tagging_note import tagging_note
from induce.run.experiment import Result

_TAGS_ON_SCREEN = 8


def one_screen(result: Result) -> str:
    """The lexicon, the word order, one derivation and the scores."""
    grammar, metrics = result.grammar, result.metrics
    tags = lexicon_rows(grammar, "tag", 0.02, top=2)
    common = [rows for tag, rows in tags.items() if grammar.tags.get(tag) != "PUNCT"]
    drawings = [
        draw_text(parse.derivation, parse.heads, parse.relations) for parse in result.examples
    ]
    fitting = (text for text in drawings if max(map(len, text.splitlines())) <= 80)
    sections = [
        f"Lexicon: p(category given tag)\n{screen.lexicon_digest(common[:_TAGS_ON_SCREEN])}",
        f"Word order\n{screen.word_order_table(metrics['word_order'])}",
        f"A {metrics['parsed']} sentence\n{next(fitting, drawings[0])}",
    ]
    coverage = (
        f"Coverage: {metrics['coverage']:.1%} of {metrics['sentences']:,} {metrics['parsed']} "
        "sentences got a full derivation."
    )
    scores = [screen.run_scores(metrics), textwrap.fill(tagging_note(metrics), 80), coverage]
    return "\n\n".join([*sections, "\n".join(filter(None, scores))])
