"""The sections of a sketch. A new one is a function that lists questions, and an entry here."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from induce.sketch.counting import TextCounts
from induce.sketch.question import Question
from induce.sketch.topics import agreement, constructions, flagging, valency, word_order


class Topic(NamedTuple):
    title: str
    questions: Callable[[TextCounts], Iterable[Question]]
    scope: str
    """What is counted, and what the annotation must show for it."""


TOPICS = {
    "order": Topic(
        "Word order",
        word_order.questions,
        "Every clause counts, main or subordinate. Subjects and objects include pronouns, except "
        "in the order of all three.",
    ),
    "alignment": Topic(
        "Alignment",
        flagging.alignment,
        "A is the subject of a verb that has an object, P that object, and S the subject of a "
        "verb with no object or complement. A transitive verb whose object is left out counts "
        "under S, unless its agreement gives it away. "
        "A phrase's flag is its adposition, or else its case. It sets P apart if over a fifth of "
        "P have it, and their share is three times that of S and of A. For A, twice is enough. "
        "Such a claim is made when its probability is 95%, or 60% if the annotation itself calls "
        "the case accusative or ergative.",
    ),
    "flags": Topic(
        "Cases and markers",
        flagging.flags,
        "Cases come from features or glosses, and markers from the words labelled case.",
    ),
    "valency": Topic(
        "Verbs' frames and valency",
        valency.questions,
        "A frame lists the arguments in a verb's CCG category, whatever their order, and includes "
        "those that are understood. The categories are derived from the trees, checked ones too.",
    ),
    "agreement": Topic(
        "Agreement",
        agreement.questions,
        "This needs features or glosses on both words. It tests that they vary together, and "
        "cannot see whether a feature has an affix of its own.",
    ),
    "noun-phrase": Topic(
        "The noun phrase",
        constructions.noun_phrase,
        "Adjectives, numerals, adpositions and determiners as a whole are under word order.",
    ),
    "negation": Topic(
        "Negation",
        constructions.negation,
        "A negative has the feature Polarity=Neg, the gloss NEG or the label neg.",
    ),
    "questions": Topic(
        "Questions",
        constructions.interrogatives,
        "A question is a sentence with a question mark. A question word has PronType=Int or a "
        "gloss such as who, and a question particle PartType=Int or the gloss Q.",
    ),
    "subordination": Topic(
        "Subordinate and relative clauses",
        constructions.subordination,
        "The position of relative clauses is under word order. Participles that modify a noun "
        "count as relative clauses.",
    ),
}
