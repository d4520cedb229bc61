from dataclasses import replace
from functools import partial

import entail_reference as reference
import numpy as np
import pytest

from entail import Settings, score
from entail.composition import Head, compose
from entail.phrases import Phrase
from entail.scoring.composer import Composer, models_for
from induce import InputError


def composed(head, nouns, verb_vector=False):
    models = models_for("svo" if len(nouns) == 2 else "vo")
    phrases = compose(models, head, tuple(noun[None] for noun in nouns), verb_vector)
    return {name: np.asarray(vectors[0]) for name, vectors in phrases.items()}


def random_case(seed, arity):
    random = np.random.default_rng(seed)

    def sparse(*shape):
        values = random.integers(1, 4, (*shape, 6))
        return np.float32(np.where(random.random((*shape, 6)) < 0.45, values, 0))

    counts = np.float32(random.integers(1, 4, 3))
    return Head(sparse(), tuple(sparse(arity, 3)), counts, sparse(2), sparse(2)), tuple(
        sparse(arity)
    )


def features(vector):
    return set(np.flatnonzero(vector))


def union(vectors):
    return set().union(*map(features, vectors))


def test_values_worked_out_for_one_argument():
    f = np.float32
    head = Head(f([1, 2]), (f([[3, 4], [0, 1]]),), f([1, 2]), f([[1, 0]]), f([[2.2, 1.1]]))
    worked = {
        "verb": [1, 2],
        "add": [5, 5],
        "multiply": [4, 6],
        "min": [1, 2],
        "max": [4, 3],
        "least-squares": [8, 4],  # 4 / (1 + 0.1) of the one holistic vector
        "relational": [3 * 4, 6 * 3],
        "projective": [0.96 * 0.6, 0.96 * 0.8 + 2 * 0.6],  # the cosines are 24/25 and 3/5
    }
    actual = composed(head, [f([4, 3])])
    assert actual.keys() == worked.keys()
    for name, values in worked.items():
        np.testing.assert_allclose(actual[name], values, rtol=1e-5, err_msg=name)


def test_values_worked_out_for_subject_and_object():
    f, none = np.float32, np.zeros((1, 2), np.float32)
    head = Head(f([1, 2]), (f([[3, 4]]), f([[0, 1]])), f([2]), none, none)  # matrix [[0,6],[0,8]]
    worked = {
        "verb": [1, 2],
        "add": [8, 9],
        "multiply": [12, 24],
        "min": [1, 2],
        "max": [4, 4],
        "relational": [0, 6 * 16, 0, 8 * 12],
        "projective": [2 * 0.96 * 0.8 * 0.3, 2 * 0.96 * 0.8 * 0.9],
        "copy-subject": [4 * 24, 3 * 32],
        "copy-object": [0, 48 * 4],
        "frobenius-add": [96, 288],
        "frobenius-multiply": [0, 96 * 192],
    }
    actual = composed(head, [f([4, 3]), f([3, 4])])
    assert actual.keys() == worked.keys()
    for name, values in worked.items():
        np.testing.assert_allclose(actual[name], values, rtol=1e-5, err_msg=name)


@pytest.mark.parametrize("verb_vector", [False, True])
@pytest.mark.parametrize("arity", [1, 2])
def test_every_model_agrees_with_explicit_tensors(arity, verb_vector):
    for seed in range(40):
        head, nouns = random_case(seed, arity)
        for name, vector in composed(head, nouns, verb_vector).items():
            expected = reference.compose(name, head, nouns, verb_vector)
            np.testing.assert_allclose(vector, expected, rtol=1e-4, atol=1e-4, err_msg=name)


def test_feature_sets_with_one_argument():
    for seed in range(200):
        head, (noun,) = random_case(seed, 1)
        plain, with_verb = (
            {name: features(v) for name, v in composed(head, [noun], verb_vector).items()}
            for verb_vector in (False, True)
        )
        assert plain["add"] == plain["max"] == features(head.vector) | features(noun)
        assert plain["multiply"] == plain["min"] == features(head.vector) & features(noun)
        assert plain["relational"] == union(head.seen[0]) & features(noun)  # equation 8
        assert plain["projective"] == union(x for x in head.seen[0] if x @ noun)  # 15
        assert with_verb["projective"] == features(head.vector) & plain["projective"]  # 20


def test_feature_sets_with_subject_and_object():
    for seed in range(200):
        head, (s, o) = random_case(seed, 2)
        actual = {name: features(v) for name, v in composed(head, [s, o]).items()}
        seen = list(zip(*head.seen, strict=True))

        def cells(a, b):
            return {6 * i + j for i in features(a) for j in features(b)}

        assert actual["relational"] == set().union(*(cells(*x) for x in seen)) & cells(s, o)  # 9
        assert actual["copy-subject"] == features(s) & union(a for a, b in seen if b @ o)  # 11
        assert actual["copy-object"] == features(o) & union(b for a, b in seen if a @ s)
        assert actual["frobenius-add"] == actual["copy-subject"] | actual["copy-object"]  # 12
        assert actual["frobenius-multiply"] == actual["copy-subject"] & actual["copy-object"]
        assert actual["projective"] == union(a + b for a, b in seen if a @ s and b @ o)  # 17


@pytest.mark.parametrize("shape", ["vo", "svo"])
def test_padding_and_batching_change_no_vector(space, shape):
    rows = np.random.default_rng(0).permutation(space.attested[shape].words)[:20].tolist()
    phrases = [Phrase.of(shape, head, tuple(nouns)) for head, *nouns in rows]
    actual = Composer(space, Settings("log")).phrases(phrases, models_for(shape))
    vectors = partial(space.vectors, weighting="log")
    for row, phrase in enumerate(phrases):
        head = reference.head_of(space, shape, phrase.head, vectors)
        for name in actual:
            expected = reference.compose(name, head, vectors(np.array(phrase.arguments)))
            np.testing.assert_allclose(actual[name][row], expected, rtol=1e-3, atol=1e-3)


def test_overflow_is_refused_and_never_scored(space):
    huge = replace(space, counts=space.counts * 1e9, totals=space.totals * 10**9)
    with pytest.raises(InputError, match="overflows"):
        score(
            huge, "poet writes letter", "poet writes document", Settings(model="frobenius-multiply")
        )
