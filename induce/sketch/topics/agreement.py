"""Agreement: a word's feature follows that of the word that controls it.

Most words are singular and of the third person, so equal values alone would show little. The test
takes one marked value, which the target must have when the controller does, and not otherwise.
"""

from collections.abc import Iterator

from induce.query.scanner import quoted
from induce.sketch.counting import TextCounts
from induce.sketch.question import (
    MOSTLY,
    NOMINALS,
    NOUNS,
    SELDOM,
    Hypothesis,
    Question,
    Share,
    pattern,
)
from induce.sketch.topics.flagging import intransitive

LEAST_SHARE = 0.02
"""A feature on fewer of the targets than this is taken for a slip, or for another use."""
_MARKED = {"Number": "Plur", "Person": "1"}
_NAMES = {"NounClass": "noun class"}
_GRAMBANK = {
    ("adjective", "Gender"): ("GB170",),
    ("adjective", "Number"): ("GB184",),
    ("determiner", "Gender"): ("GB171", "GB172"),
    ("determiner", "Number"): ("GB185", "GB186"),
}
_TARGETS = {"verb": ("V", ""), "auxiliary": ("T", "; V -[1=aux]-> T")}


def questions(counts: TextCounts) -> Iterator[Question]:
    controllers = {
        # What controls a verb's agreement, and the layers of features in which UD records it.
        "subject": ("V -[1=nsubj]-> C", "", ("", "subj", "nom")),
        "transitive subject": ("V -[1=nsubj]-> C; V -[1=obj]-> *", "", ("erg",)),
        "intransitive subject": ("V -[1=nsubj]-> C", intransitive(counts), ("abs",)),
        "object": ("V -[1=obj]-> C", "", ("obj", "acc", "abs")),
    }
    for target, (name, clause) in _TARGETS.items():
        for controller, (arcs, without, layers) in controllers.items():
            words = f"V [upos=VERB]; {arcs}; C [{NOMINALS}]{clause}", without
            for feature in ("Person", "Number", "Gender", "NounClass"):
                layered = [f"{feature}__{layer}" if layer else feature for layer in layers]
                for question in _asked(counts, words, name, layered, feature, target, controller):
                    yield question._replace(typology=("102A",) if feature == "Person" else ())
    for target, arc in (("adjective", "amod"), ("determiner", "det")):
        words = f"C [{NOUNS}]; C -[1={arc}]-> T", ""
        for feature in ("Number", "Gender", "NounClass", "Case"):
            for question in _asked(counts, words, "T", [feature], feature, target, "noun"):
                yield question._replace(typology=_GRAMBANK.get((target, feature), ()))


def _asked(
    counts: TextCounts,
    words: tuple[str, str],
    name: str,
    layered: list[str],
    feature: str,
    target: str,
    controller: str,
) -> Iterator[Question]:
    """Yield the question, if the text marks both words for the feature."""
    if not (layered := list(filter(counts.has, layered))):
        return
    clauses, filters = words[0], list(filter(None, words[1:]))
    among = pattern(clauses, *filters)
    tallies = {each: counts.tally(among, f"{name}.{each}") for each in layered}
    shown = max(tallies, key=lambda each: tallies[each].total())
    values = [value for value, _ in counts.tally(among, f"C.{feature}").most_common(2)]
    if not values or tallies[shown].total() <= LEAST_SHARE * len(counts.matches(among)):
        return
    value = _MARKED.get(feature, values[-1])
    # Glosses often leave out the unmarked value. Elsewhere, a word with no value does not inflect.
    if len(tallies[shown]) > 1:
        clauses += f"; {name} [{shown}]"
    controls, having = f"C [{feature}={quoted(value)}]", f"{name} [{shown}={quoted(value)}]"
    marked = f"{value} on the {target}, if the {controller} is {value}"
    other = f"{value} on the {target}, if the {controller} is not"
    shares = {
        marked: Share(pattern(f"{clauses}; {controls}", *filters), having),
        other: Share(pattern(clauses, *filters, f"without {{ {controls} }}"), having),
    }
    what = _NAMES.get(feature, feature.lower())
    text = f"The {target} agrees with its {controller} in {what}."
    title = f"{target.capitalize()} and {controller}: {what}"
    hypothesis = Hypothesis("agrees", text, {marked: MOSTLY, other: SELDOM})
    yield Question(f"{target}, {controller}, {what}", title, "agreement", shares, [hypothesis])
