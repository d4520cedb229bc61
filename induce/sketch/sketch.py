"""Put the findings of every topic together, with their examples."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from induce.corpus.relations import UD_RELATIONS, ud_name
from induce.query.matching import QueryMatch
from induce.query.tree import TextTree
from induce.sketch.counting import TextCounts
from induce.sketch.examples import ExampleChooser
from induce.sketch.findings import Finding, answer
from induce.sketch.topics import TOPICS
from induce.sketch.topics.word_order import PAIRED
from induce.system.text import counted
from induce.trees.word_order import LEAST_CASES, pairing_row

EXAMPLES, COUNTER_EXAMPLES = 2, 1

OrderRows = Sequence[Mapping[str, Any]]


class Illustrated(NamedTuple):
    """A finding, with examples for and against the first share of its claim."""

    finding: Finding
    examples: list[QueryMatch]
    counter_examples: list[QueryMatch]


@dataclass(frozen=True)
class Sketch:
    """`induce.output.sketch.SKETCH_FORMATS` has its writers."""

    name: str
    size: dict[str, int]
    """The numbers of `sentences`, `words`, `checked_sentences` and `checked_words`."""
    cautions: list[str]
    sections: dict[str, list[Illustrated]]
    """The findings under each key of `TOPICS`."""
    word_order: OrderRows
    """The rows of `metrics.json`."""

    @property
    def findings(self) -> list[Finding]:
        return [entry.finding for entries in self.sections.values() for entry in entries]

    @property
    def claims(self) -> list[str]:
        return [finding.claim.text for finding in self.findings if finding.claim]

    @property
    def alignment(self) -> str | None:
        """`accusative`, `ergative`, `split` if flags show both, or None if they show neither."""
        claims = (entry.finding.claim for entry in self.sections["alignment"])
        answers = {claim.answer for claim in claims if claim}
        return "split" if len(answers) > 1 else next(iter(answers), None)


def make_sketch(
    name: str, trees: Sequence[TextTree], word_order: OrderRows | None = None
) -> Sketch:
    """`word_order` has the rows of a run. Without them, they are estimated like any other share."""
    counts, chooser = TextCounts(trees), ExampleChooser()
    rows = {row["first"]: row for row in word_order or ()}
    sections: dict[str, list[Illustrated]] = {}
    for key, topic in TOPICS.items():
        sections[key] = []
        for question in topic.questions(counts):
            finding = answer(question, counts, rows.get(question.key))
            sections[key].append(_illustrated(finding, chooser))
    checked = [tree for tree in trees if tree.is_checked]
    size = {
        "sentences": len(trees),
        "words": sum(map(len, trees)),
        "checked_sentences": len(checked),
        "checked_words": sum(map(len, checked)),
    }
    if word_order is None:
        word_order = list(_order_rows([entry.finding for entry in sections["order"]]))
    return Sketch(name, size, list(_cautions(counts)), sections, word_order)


def _illustrated(finding: Finding, chooser: ExampleChooser) -> Illustrated:
    if finding.claim is None:
        return Illustrated(finding, [], [])
    supporting, others, *_ = finding.measures[next(iter(finding.claim.bounds))].cases
    examples = chooser.choose(supporting, 1 if finding.question.is_detail else EXAMPLES)
    return Illustrated(finding, examples, chooser.choose(others, COUNTER_EXAMPLES))


def _order_rows(findings: Sequence[Finding]) -> Iterator[dict[str, Any]]:
    for question, measures, _ in findings:
        before = measures.get("before")
        if question.key in PAIRED and before and before.cases.total >= LEAST_CASES:
            estimate = before.share, before.low, before.high
            counts = before.cases.total, int(sum(before.cases.checked))
            yield pairing_row(question.key, estimate, *counts)


def _cautions(counts: TextCounts) -> Iterator[str]:
    known = sum(count for label, count in counts.labels.items() if ud_name(label) in UD_RELATIONS)
    if unparsed := sum(not tree.is_parsed for tree in counts.trees):
        yield f"No whole tree is known, and so little counts, in {counted(unparsed, 'sentence')}."
    if 2 * known < counts.labels.total():
        yield (
            "Most labels are not those of Universal Dependencies, and a sketch can ask only about "
            "those. A search takes any label."
        )
    if counts.has_guessed_tags:
        yield "Most tags are the tagger's guesses. Tagging words makes the parses surer."
    if not counts.values("values"):
        yield "The text has no features or grammatical glosses, so case and agreement do not show."
    if not counts.values("category"):
        yield "The text has no CCG categories, so valency does not show. Runs and projects do."
