import json

import numpy as np
import pytest

from entail import Settings, score
from entail.scoring.along_derivation import analyse_both, compose_along
from entail.scoring.composer import Composer
from induce import InputError

LOG = Settings("log")


def test_score_shows_the_derivations_that_it_follows(entail, space, space_folder, toy_run):
    phrases = "rich lawyer signs long contract", "person writes document"
    options = "--space", space_folder, "--weighting", "log", "--grammar", toy_run
    judgement = json.loads(entail("score", *phrases, *options, "--json").out)
    assert judgement["forward"] > judgement["backward"]
    assert "signs/VERB" in judgement["readings"][0]
    assert "(S\\N)/N" in judgement["derivations"][1]
    assert judgement["derivations"][0] in entail("score", *phrases, *options).out


def test_without_modifiers_it_is_the_fixed_shape(space, toy_grammar):
    phrases, settings = (
        ("lawyer signs contract", "person writes document"),
        Settings("log", model="copy-object"),
    )
    along, fixed = (score(space, *phrases, settings, grammar=g) for g in (toy_grammar, None))
    assert (along.forward, along.backward) == pytest.approx((fixed.forward, fixed.backward))


def test_an_adjective_narrows_its_noun(space, toy_grammar):
    sides = analyse_both(space, toy_grammar, "young person", "person")
    young, any_person = (compose_along(Composer(space, LOG), side) for side in sides)
    assert (young <= any_person).all()
    assert 0 < np.count_nonzero(young) < np.count_nonzero(any_person)


@pytest.mark.parametrize(
    ("first", "message"),
    [
        ("soprano sings aria", "different shapes"),
        ("zebra sings", "lacks"),
        ("aria " * 31, "31 words"),
    ],
)
def test_phrases_that_cannot_be_compared(space, toy_grammar, first, message):
    with pytest.raises(InputError, match=message):
        score(space, first, "person performs", LOG, grammar=toy_grammar)
