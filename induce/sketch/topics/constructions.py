"""The noun phrase, negation, questions and subordination, as far as the annotation shows them.

A feature that the text never has is no evidence that the language lacks it. So an absence is
claimed only of what a tree shows by itself, or where the text does use the feature.
"""

from collections.abc import Iterator

from induce.sketch.counting import TextCounts
from induce.sketch.question import (
    NOMINALS,
    NOUNS,
    Question,
    Share,
    choice_question,
    order_question,
    pattern,
    whether_question,
)

_NEGATIVE = "[Polarity=Neg]|[label=neg]|[2=neg]"
_IS_QUESTION = 'with { Q [form=re".*[?？؟፧].*"] }'
_QUESTION_WORD = "[PronType=Int]|[gloss=who|what|where|why|how|which|when]"
_PARTICLE = "[PartType=Int]|[upos=PART|AUX, gloss=Q]"
_POSSESSIVE = "[upos=PRON|DET, Poss=Yes]|[upos=PRON, 2=poss]|[upos=PRON, flag=Gen]"
_WORD = "upos<>PUNCT|CCONJ|INTJ"


def noun_phrase(counts: TextCounts) -> Iterator[Question]:
    for name, arc, test, typology in (
        ("demonstrative", "det", "[PronType=Dem]|[gloss=this|that|these|those]", ("88A",)),
        ("article", "det", "[PronType=Art]|[gloss=DEF|INDF|the]", ()),
        ("possessive pronoun", "nmod|det", _POSSESSIVE, ()),
        ("genitive", "nmod", f"[{NOUNS}, flag=Gen]|[{NOUNS}, 2=poss]", ("86A",)),
    ):
        among = pattern(f"H [{NOUNS}]; H -[1={arc}]-> D; D {test}")
        yield order_question(name, name, "noun", among, typology)
    among = pattern("H [upos=ADJ]; H -[1=advmod]-> D; D [upos=ADV]; * -[1=amod]-> H")
    yield order_question("degree word", "adverb", "attributive adjective", among, ("91A",))
    if counts.has("Person__psor"):
        yield whether_question(
            "possessed noun",
            "Marking on the possessed noun",
            Share(pattern(f"H [{NOUNS}]; H -[1=nmod]-> D; D [{NOMINALS}]"), "H [Person__psor]"),
            "A noun with a noun or pronoun as its modifier is mostly marked for a possessor.",
            "",
            ("24A",),
        )


def negation(counts: TextCounts) -> Iterator[Question]:
    places = {
        "on the verb itself": "N [upos=VERB]",
        "on an auxiliary": "N [upos=AUX]",
        "by a particle or an adverb": "N [upos=PART|ADV]",
    }
    among = pattern(f"N [upos=VERB|AUX|PART|ADV]; N {_NEGATIVE}")
    sentence = "Negation is mostly marked {}."
    question = choice_question("negative", "The negative", "construction", among, places, sentence)
    yield question._replace(typology=("112A",))
    among = pattern(f"H [upos=VERB]; H -> D; D [upos=AUX|PART|ADV]; D {_NEGATIVE}")
    yield order_question("negative word", "negative word", "verb", among, ("143A",))


def interrogatives(counts: TextCounts) -> Iterator[Question]:
    # Its own preposition does not count as coming before a question word.
    yield whether_question(
        "question word",
        "Question words",
        Share(
            pattern(f"W {_QUESTION_WORD}; W [upos=PRON|DET|ADV]", _IS_QUESTION),
            f"X [{_WORD}|ADP]; X << W",
            wanted=False,
        ),
        "A question word mostly opens its sentence.",
        "A question word mostly does not open its sentence.",
        ("93A",),
    )
    yield whether_question(
        "question particle",
        "Question particles",
        Share(pattern(f"P {_PARTICLE}"), f"X [{_WORD}]; P << X", wanted=False),
        "A question particle mostly ends its sentence.",
        "A question particle mostly does not end its sentence.",
        ("92A", "116A"),
    )
    clause = "H [upos=VERB]; * -[root]-> H; H -[1=nsubj]-> D"
    among = pattern(clause, _IS_QUESTION)
    yield order_question("subject of a question", "subject of a question", "verb", among)


def subordination(counts: TextCounts) -> Iterator[Question]:
    among = pattern("* -[1=advcl]-> H; H -[1=mark]-> D")
    yield order_question("subordinator", "adverbial subordinator", "clause's verb", among, ("94A",))
    has_forms = counts.values("verbform").keys() > {"Fin"}
    for name, arc in (("adverbial clause", "advcl"), ("complement clause", "ccomp")):
        among = pattern(f"H [upos=VERB]; H -[1={arc}]-> D")
        yield order_question(name, name, "main verb", among)
        yield whether_question(
            f"marker of {name}",
            f"Subordinators in {name}s",
            Share(among, "D -[1=mark]-> *"),
            f"The {name} mostly has a subordinator that is a word of its own.",
            f"The {name} mostly has no subordinator that is a word of its own.",
        )
    for name, arc in (("adverbial clause", "advcl"), ("relative clause", "acl")) * has_forms:
        among = pattern(f"V [upos=VERB, VerbForm]; * -[1={arc}]-> V", "without { V -[1=aux]-> * }")
        yield whether_question(
            f"verb of {name}",
            f"The verb of {name}s",
            Share(among, "V [VerbForm<>Fin]"),
            f"Where it has no auxiliary, the {name} mostly has a non-finite verb.",
            f"Where it has no auxiliary, the {name} mostly has a finite verb.",
        )
    among = pattern(f"N [{NOMINALS}]; N -[1=acl]-> V; V [upos=VERB]")
    has_relatives = any("Rel" in value for value in counts.values("prontype"))
    yield whether_question(
        "relative word",
        "Relative words",
        Share(among, 'V -> R; R [PronType=re".*Rel.*"]|[1=mark]'),
        "A relative clause mostly has a relative word or a subordinator.",
        "A relative clause mostly has no relative word or subordinator." * has_relatives,
        ("122A",),
    )
