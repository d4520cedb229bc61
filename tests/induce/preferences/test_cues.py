from induce import Sentence, induce_grammar
from induce.preferences.cues import Cues


def test_subordinators_and_adpositions_have_cues_of_their_own():
    cues = Cues()
    for _ in range(20):
        cues.add(["PRON", "NOUN", "ADP", "VERB", "SCONJ", "NOUN", "VERB"], [0, 0, 0, 0, 1, 0, 0])
    assert cues.value("edge", "SCONJ") > 0.5 > -0.5 > cues.value("phrase", "ADP")


def test_a_postposition_shows_even_where_punctuation_comes_before_it():
    cues = Cues()
    for _ in range(20):
        cues.add(["NOUN", "ADP", "NOUN", "ADP", "VERB"], [0, 1, 0, 0, 0])
    assert cues.value("phrase", "ADP") < -0.5


def test_a_subordinator_may_open_its_clause_in_a_language_with_postpositions():
    text = "she/PRON house/NOUN in/ADP said/VERB ,/PUNCT because/SCONJ dog/NOUN slept/VERB"
    (parse,) = induce_grammar([Sentence.from_text(text)] * 30).parse(text)
    assert (parse.derivation_heads[2], parse.derivation_heads[5]) == (2, 8)
