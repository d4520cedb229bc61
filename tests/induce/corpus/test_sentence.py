import pytest

from induce import InputError, Sentence


def test_a_sentence_checks_its_columns():
    assert Sentence(["a"], ["noun"]) == Sentence(("a",), ("NOUN",))
    with pytest.raises(InputError, match="2 words has 1 tags"):
        Sentence(("a", "b"), ("X",))
