"""The order of heads and dependents, for the pairings that `metrics.json` has and a few more."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from induce.preferences.word_order import HEAD_TAGS, PAIRINGS
from induce.sketch.counting import TextCounts
from induce.sketch.question import (
    NOMINALS,
    NOUNS,
    Question,
    choice_question,
    order_question,
    pattern,
)

PAIRED = [name for name in PAIRINGS if name != "participle"]
"""The keys of the questions that are rows of `word_order`."""
_WALS = {
    **{"subject": "82A", "object": "83A", "adposition": "85A", "noun modifier": "86A"},
    **{"adjective": "87A", "numeral": "89A", "relative clause": "90A"},
}


def questions(counts: TextCounts) -> Iterator[Question]:
    among = pattern(f"V [upos=VERB]; V -[1=nsubj]-> S; V -[1=obj]-> O; S [{NOUNS}]; O [{NOUNS}]")
    orders = {
        "".join(order): "; ".join(map(" << ".join, pairwise(order)))
        for order in permutations("SOV")
    }
    sentence = "A clause with two nouns as subject and object mostly has the order {}."
    question = choice_question(
        "clause", "Subject, object and verb", "order", among, orders, sentence
    )
    yield question._replace(typology=("81A",))
    for name in PAIRED:
        head, relations, tags = PAIRINGS[name]
        labels = "|".join(relation for relation in relations if relation != "dobj")
        words = f"H [upos={'|'.join(HEAD_TAGS[head])}]; D [upos={'|'.join(tags)}]"
        typology = (_WALS[name],) if name in _WALS else ()
        yield order_question(name, name, head, pattern(f"{words}; H -[1={labels}]-> D"), typology)
    for name, relation, test, typology in (
        ("object pronoun", "obj", "upos=PRON", ()),
        ("oblique", "obl", NOMINALS, ("84A",)),
    ):
        among = pattern(f"H [upos=VERB]; D [{test}]; H -[1={relation}]-> D")
        yield order_question(name, name, "verb", among, typology)
    yield order_question("copula", "copula", "predicate", pattern("H -[1=cop]-> D"))
