import pytest

from induce import Category, Settings
from induce.preferences.weights import BANNED, SEEDS, Minimal
from induce.system.errors import InputError


def weight(category, name):
    return Minimal().category(Category.parse(category), name)


def test_the_training_length_follows_the_knowledge_unless_it_is_given():
    assert (Settings().max_length, Settings(knowledge="minimal").max_length) == (20, 10)
    assert Settings(knowledge="minimal", max_length=20).max_length == 20
    with pytest.raises(InputError, match="--max-length cannot be 0"):
        Settings(knowledge="minimal", max_length=0)


def test_a_noun_is_sooner_an_argument_than_a_modifier_of_its_verb():
    as_argument = weight("S\\N", "VERB") * weight("N", "NOUN")
    assert as_argument > 10 * weight("S", "VERB") * weight("S/S", "NOUN")
    assert weight("N", "NUM") > weight("N/N", "NUM") > weight("S/S", "NUM")


@pytest.mark.parametrize("name", ["", *SEEDS])
def test_only_the_ban_favours_a_slash(name):
    for text in "S\\N", "(S\\N)/S", "N/N", "S/S", "(S\\S)/N", "(N\\N)/N", "(S\\S)/S":
        mirrored = text.translate(str.maketrans("/\\", "\\/"))
        is_banned = Category.parse(mirrored) in BANNED
        assert weight(mirrored, name) == (0 if is_banned else weight(text, name))
