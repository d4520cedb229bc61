import pytest

from induce.corpus.morphology import word_class


@pytest.mark.parametrize(
    ("universal", "tag", "features", "expected"),
    [
        ("NOUN", "NOUN", "Case=Nom|Number=Sing", "NOUN"),
        ("NOUN", "NOUN", "Case=Ine", "NOUN:obl"),
        ("NOUN", "NOUN", "Case=Acc,Nom", "NOUN"),
        ("NOUN", "IZE", "GEN|NUMS", "NOUN:gen"),
        ("NOUN", "NOUN", "Case=Gen|Definite=Cons", "NOUN:gen:construct"),
        ("PRON", "PRON", "PronType=Int,Rel", "PRON:relative"),
        ("PRON", "PRON", "Poss=Yes", "PRON:gen"),
        ("VERB", "VBN", "_", "VERB:nonfinite"),
        ("VERB", "VERB", "VerbForm=Fin", "VERB"),
    ],
)
def test_morphology_refines_a_tag(universal, tag, features, expected):
    assert word_class(universal, tag, features) == expected
