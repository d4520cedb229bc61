"""Verbs' frames and valency classes, read from their CCG categories."""

from collections.abc import Iterator

from induce.query.features import VALENCIES
from induce.query.scanner import quoted
from induce.sketch.counting import TextCounts
from induce.sketch.question import Question, choice_question, pattern

FRAMES, VERBS, LEAST_USES, CATEGORIES = 5, 20, 8, 3
_TAKES = dict(
    zip(
        VALENCIES,
        ("one argument", "two arguments", "three or more arguments", "a clause"),
        strict=True,
    )
)


def questions(counts: TextCounts) -> Iterator[Question]:
    for valency, takes in _TAKES.items():
        among = pattern(f"V [upos=VERB, valency={valency}]")
        frames = counts.tally(among, "V.frame").most_common(FRAMES)
        if [frame for frame, _ in frames] == ["N"]:
            continue  # That the one argument is a noun phrase says nothing of this language.
        choices = {frame: f"V [frame={quoted(frame)}]" for frame, _ in frames}
        sentence = f"A verb that takes {takes} mostly has the frame {{}}."
        title = f"Frames of {valency} verbs"
        question = choice_question(f"{valency} frames", title, "valency", among, choices, sentence)
        yield question._replace(note=_categories(counts, among))
    classes = {valency: f"V [valency={valency}]" for valency in VALENCIES}
    for verb, uses in counts.tally(pattern("V [upos=VERB, valency]"), "V.stem").most_common(VERBS):
        if uses >= LEAST_USES:
            among = pattern(f"V [upos=VERB, stem={quoted(verb)}, valency]")
            question = choice_question(f"verb {verb}", verb, "verb", among, classes, "{}")
            hypotheses = [
                each._replace(text=f"The verb {verb} mostly takes {_TAKES[each.answer]}.")
                for each in question.hypotheses
            ]
            note = _categories(counts, among)
            yield question._replace(hypotheses=hypotheses, is_detail=True, note=note)


def _categories(counts: TextCounts, among: str) -> str:
    commonest = counts.tally(among, "V.category").most_common(CATEGORIES)
    listed = ", ".join(f"{category} ({count:,})" for category, count in commonest)
    return listed and f"Commonest categories: {listed}."
