"""A sketch as a page, Markdown, LaTeX or JSON. The three documents are set from one outline."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from induce.ccg.drawing.proof import is_right_to_left, printable
from induce.output.example import Example, example_of, plain_lines
from induce.output.pages import inlined, template
from induce.output.tex.examples import PACKAGES, gb4e_example
from induce.output.tex.text import document, prose
from induce.query.matching import QueryMatch
from induce.sketch.findings import Measure
from induce.sketch.sketch import Illustrated, Sketch
from induce.sketch.topics import TOPICS
from induce.sketch.typology import cited
from induce.system.text import counted

METHOD = (
    "Each claim is about these texts. Alignment aside, its whole 95% interval bears it out. Mostly "
    "means in over half of the cases, often in over a fifth, and common both ways in over a fifth "
    "each. The intervals allow for the parser's errors, so checking trees narrows them and more "
    "unchecked text hardly does. A parsed example may be misparsed, and a parsed counter-example "
    "often is. Give a query to induce search to find all its cases."
)
_MARKDOWN = re.compile(r"[\\`*_{}\[\]<>|#~&!$@^]|(?<=\w)[:.](?=//|\w+\.\w)")


class Verbatim(str):
    """Text that is written in the document's own language already."""


class ShownFinding(NamedTuple):
    """A finding as the documents show it."""

    title: str
    claim: str
    reason: str
    typology: list[dict[str, str]]
    note: str
    is_detail: bool
    measures: list[Measure]
    basis: list[Measure]
    """The measures that the claim rests on, or else the first."""
    examples: list[tuple[str, Example]]
    """Each with `Example` or `Counter-example`."""


class Section(NamedTuple):
    key: str
    title: str
    scope: str
    claimed: list[ShownFinding]
    unsettled: list[ShownFinding]
    unseen: list[str]
    """The titles of the questions of which the text has no case."""


def _entry(illustrated: Illustrated) -> ShownFinding:
    finding, examples, counter_examples = illustrated
    question, measures, claim = finding
    named = claim.bounds if claim else ()
    is_compared = any(len(hypothesis.bounds) > 1 for hypothesis in question.hypotheses)
    shown = [m for m in measures.values() if m.cases.supporting or is_compared or m.name in named]
    if not is_compared:
        shown.sort(key=lambda measure: -len(measure.cases.supporting))
    return ShownFinding(
        question.title,
        claim.text if claim else "",
        "" if claim else finding.reason,
        list(map(cited, question.typology)),
        question.note,
        question.is_detail,
        shown,
        [measures[name] for name in named] or shown[:1],
        [("Example", example_of(match)) for match in examples]
        + [("Counter-example", example_of(match)) for match in counter_examples],
    )


def _outline(sketch: Sketch) -> dict[str, Any]:
    sections = []
    for key, findings in sketch.sections.items():
        entries = list(map(_entry, findings))
        unsettled = [entry for entry in entries if not entry.claim and entry.measures]
        unseen = [entry.title for entry in entries if not entry.measures]
        claimed = [entry for entry in entries if entry.claim]
        sections.append(
            Section(key, TOPICS[key].title, TOPICS[key].scope, claimed, unsettled, unseen)
        )
    size, checked = sketch.size, sketch.size["checked_sentences"]
    sentences, words = (counted(size[f"{unit}s"], unit) for unit in ("sentence", "word"))
    basis = (
        f"This sketch rests on {sentences} of {words}: "
        f"{checked:,} checked, and {size['sentences'] - checked:,} not. It quotes some of them."
    )
    return {
        "name": sketch.name,
        "basis": basis,
        "method": METHOD,
        "cautions": sketch.cautions,
        "sections": sections,
        "cells": _cells,
        "headings": ("", "Checked", "Parsed", "Estimate", "95% interval"),
    }


def _cells(measure: Measure) -> list[str]:
    sides = measure.cases.checked, measure.cases.parsed.cases
    counts = (f"{part:,.0f} of {part + rest:,.0f}" if part + rest else "–" for part, rest in sides)
    interval = f"{100 * measure.low:.0f}–{100 * measure.high:.0f}%"
    return [measure.name, *counts, f"{measure.share:.0%}", interval]


def html_body(sketch: Sketch) -> str:
    """The sketch without its page, as the editor shows it."""
    helpers = {"is_right_to_left": is_right_to_left, "printable": printable}
    return template("sketch_body.html").render(_outline(sketch) | helpers)


def html(sketch: Sketch) -> str:
    page = template("sketch.html")
    return page.render(name=sketch.name, body=html_body(sketch), styles=inlined("sketch.css"))


def markdown(sketch: Sketch) -> str:
    def escape(value: Any) -> str:
        is_ours = isinstance(value, Verbatim)
        return value if is_ours else _MARKDOWN.sub(r"\\\g<0>", printable(str(value)))

    def block(lines: list[str]) -> Verbatim:
        return Verbatim("\n".join(f"    {printable(line)}".rstrip() for line in lines))

    helpers = {"block": block, "plain_lines": plain_lines}
    return template("sketch.md", escape).render(_outline(sketch) | helpers)


def latex(sketch: Sketch) -> str:
    def escape(value: Any) -> str:
        return value if isinstance(value, Verbatim) else prose(str(value))

    def numbered(kind: str, example: Example) -> Verbatim:
        reference = f"{example.reference}; {example.standing}"
        return Verbatim(gb4e_example(example._replace(reference=f"{kind.lower()}: {reference}")))

    start = Verbatim(document(PACKAGES["gb4e"].preamble))
    helpers = {"start": start, "numbered": numbered}
    return template("sketch.tex", escape).render(_outline(sketch) | helpers)


def as_json(sketch: Sketch) -> str:
    sections = [
        {"key": key, "title": TOPICS[key].title, "scope": TOPICS[key].scope}
        | {"findings": list(map(_finding_json, findings))}
        for key, findings in sketch.sections.items()
    ]
    content = {
        "name": sketch.name,
        **sketch.size,
        "cautions": sketch.cautions,
        "word_order": sketch.word_order,
        "alignment": sketch.alignment,
        "sections": sections,
    }
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def _finding_json(illustrated: Illustrated) -> dict[str, Any]:
    finding, examples, counter_examples = illustrated
    question, measures, claim = finding
    return {
        "key": question.key,
        "question": question.title,
        "typology": list(map(cited, question.typology)),
        "claim": claim and claim.text,
        "answer": claim and claim.answer,
        "bounds": claim and claim.bounds,
        "times": (claim and claim.times) or None,
        "reason": None if claim else finding.reason,
        "note": question.note or None,
        "shares": list(map(_measure_json, measures.values())),
        "examples": list(map(_example_json, examples)),
        "counter_examples": list(map(_example_json, counter_examples)),
    }


def _measure_json(measure: Measure) -> dict[str, Any]:
    sides = {"checked": measure.cases.checked, "parsed": measure.cases.parsed.cases}
    return {
        "name": measure.name,
        **{name: {"count": part, "of": part + rest} for name, (part, rest) in sides.items()},
        **{name: round(getattr(measure, name), 3) for name in ("share", "low", "high")},
        "query": measure.query,
        "counter_query": measure.counter_query,
    }


def _example_json(match: QueryMatch) -> dict[str, Any]:
    sentence, example = match.tree.sentence, example_of(match)
    return {
        "sent_id": match.tree.name,
        "checked": match.tree.is_checked,
        "confidence": round(match.confidence, 2),
        "words": sentence.words,
        "glosses": sentence.morpheme_glosses or sentence.glosses,
        "translations": example.translations,
        "match": match.words,
    }


SKETCH_FORMATS: dict[str, Callable[[Sketch], str]] = {
    "html": html,
    "markdown": markdown,
    "latex": latex,
    "json": as_json,
}
