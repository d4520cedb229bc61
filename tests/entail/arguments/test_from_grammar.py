import pytest
from handmade import parse_of

from entail import build_space
from entail.arguments.from_grammar import MAX_STRETCH, from_parse, stretches
from induce import Category, Derivation, Sentence


def word(text, category):
    form, tag = text.split("/")
    return Derivation(Category.parse(category), "lex", word=form, tag=tag)


def node(category, rule, left, right, head):
    return Derivation(Category.parse(category), rule, (left, right), head)


def relations(derivation, heads, confidence):
    parse = parse_of(
        derivation, heads=heads, head_confidence=confidence, category_confidence=confidence
    )
    sentence = parse.sentence
    return {
        " ".join(
            [r.shape, *(sentence.words[position] for position in (r.head, *r.arguments))]
        ): r.weight
        for r in from_parse(parse, sentence)
        if not r.shape.startswith(">")
    }


def test_arguments_follow_the_category_and_carry_their_confidence():
    fish = node("N", ">", word("raw/ADJ", "N/N"), word("fish/NOUN", "N"), 1)
    eat = node("S\\N", "<", fish, word("eat/VERB", "(S\\N)\\N"), 1)
    verb_last = node("S", "<", word("cats/NOUN", "N"), eat, 1)
    assert relations(verb_last, (4, 3, 4, 0), (0.5, 0.75, 0.25, 1)) == {
        "sv eat cats": 0.5,
        "vo eat fish": 0.25,
        "svo eat cats fish": 0.125,
        "an raw fish": 0.75,
    }


@pytest.mark.parametrize("head", [0, 1])
def test_the_noun_of_an_adposition_is_no_object_under_any_head_scheme(head):
    place = node("S\\S", ">", word("on/ADP", "(S\\S)/N"), word("mats/NOUN", "N"), head)
    clause = node("S", "<", word("cats/NOUN", "N"), word("sleep/VERB", "S\\N"), 1)
    assert relations(node("S", "<", clause, place, 0), (2, 0, 4, 2), (1,) * 4) == {
        "sv sleep cats": 1
    }


def test_a_name_is_known_by_the_word_that_heads_it_in_the_tree():
    name = node("N", ">", word("Ann/PROPN", "N/N"), word("Lee/PROPN", "N"), 1)
    clause = node("S", "<", name, word("sings/VERB", "S\\N"), 1)
    assert relations(clause, (3, 1, 0), (1, 1, 1)) == {"sv sings Ann": 1}


def test_a_stretch_keeps_its_place_and_a_passive_is_seen_beyond_it():
    def extracted(text):
        sentence = Sentence.from_text(text)
        clause = node("S", "<", word("fish/NOUN", "N"), word("fed/VERB", "S\\N"), 1)
        stretch = Sentence(sentence.words[2:4], sentence.tags[2:4])
        parse = parse_of(
            clause,
            sentence=stretch,
            head_confidence=(1, 1),
            category_confidence=(1, 1),
            relations=("nsubj", "root"),
        )
        return list(from_parse(parse, sentence, 2))

    assert extracted("yes/INTJ ,/PUNCT fish/NOUN fed/VERB on/ADP flies/NOUN") == [
        ("sv", 3, (2,), 1)
    ]
    assert extracted("yes/INTJ ,/PUNCT fish/NOUN fed/VERB by/ADP hand/NOUN") == []


def test_stretches_are_short_and_can_hold_a_phrase():
    tags = ["NOUN", "PUNCT", *["NOUN", "VERB", "ADP"] * 30, "PUNCT", "PRON", "VERB"]
    spans = list(stretches(tags))
    assert spans[0].start == 2
    assert spans[-1].stop <= 92
    assert sum(span.stop - span.start for span in spans) >= 89
    assert all(span.stop - span.start <= MAX_STRETCH for span in spans)


@pytest.mark.slow
def test_a_grammar_supplies_the_arguments(corpus, space, toy_run):
    parsed = build_space(corpus, grammar=toy_run, min_count=1, jobs=1)
    assert parsed.source["grammar"]
    signs = parsed.attested["svo"].of(parsed.find("signs", "VERB"))
    commonest = {tuple(parsed.lemmas[w] for w in words[1:]) for words in signs.words[:4]}
    assert commonest == {(s, o) for s in ("lawyer", "person") for o in ("contract", "document")}
    assert 2 < signs.counts[0] <= 4  # each occurs four times
