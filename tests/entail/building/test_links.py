from math import log

import numpy as np
import pytest

from entail import Settings, Space, build_space, score
from induce import InputError

TAGGED = "grey/ADJ owls/NOUN hunt/VERB mice/NOUN\nowls/NOUN sleep/VERB in/ADP barns/NOUN\n"
TREES = (
    "grey ADJ 2 amod\nowls NOUN 3 nsubj\nhunt VERB 0 root\nmice NOUN 3 obj\n\n"
    "barns NOUN 3 obl\nin ADP 1 case\nsleep VERB 0 root\nowls NOUN 3 nsubj\n"
)


def built(tmp_path, text, **options):
    (tmp_path / "corpus.txt").write_text(text)
    return build_space(tmp_path / "corpus.txt", tmp_path / "space", min_count=1, **options)


@pytest.mark.parametrize(("text", "columns"), [(TAGGED, None), (TREES, "word,tag,head,deprel")])
def test_an_arc_is_a_context_of_both_its_words(tmp_path, text, columns):
    space = built(tmp_path, text, columns=columns)

    def contexts(word, tag):
        row = space.syntax.counts[[space.find(word, tag)]]
        return {space.syntax.names[column] for column in row.indices}

    assert contexts("owls", "NOUN") == {"amod>grey", "nsubj<hunt", "nsubj<sleep"}
    assert contexts("sleep", "VERB") == {"nsubj>owls", "in>barns"}
    # Of 10 uses of a context, owls have 3 and "amod>grey" has 1.
    (owls,) = space.vectors(np.array([space.find("owls", "NOUN")]), "ppmi", contexts="syntactic")
    assert owls[space.syntax.names.index("amod>grey")] == pytest.approx(log(10 / 3))


def test_patterns_are_counted_and_stored(tmp_path):
    space = built(tmp_path, TAGGED + "birds/NOUN such/ADJ as/ADP owls/NOUN\n" * 2)
    owls, birds = (space.find(word, "NOUN") for word in ("owls", "birds"))
    stored = Space.load(tmp_path / "space")
    for patterns in (space.patterns, stored.patterns):
        assert patterns["hypernym"][owls, birds] == patterns["hypernym"].sum() == 2
    assert stored.syntax.names == space.syntax.names
    assert (stored.syntax.counts != space.syntax.counts).nnz == 0
    assert space.embedding.any()
    np.testing.assert_array_equal(stored.embedding, space.embedding)


def test_words_of_one_scene_have_the_nearer_embeddings(space):
    aria, opera, court = (
        space.embedding[space.find(w, "NOUN")] for w in ("aria", "opera", "court")
    )
    assert np.linalg.norm(aria) == pytest.approx(1, abs=0.01)
    assert aria @ opera > aria @ court


def test_phrases_are_scored_in_syntactic_contexts(space):
    settings = Settings("log", contexts="syntactic")
    judgement = score(space, "sings aria", "performs music", settings)
    assert judgement.forward > judgement.backward
    assert "nsubj>soprano" in judgement.covered


def test_a_space_without_arcs_says_how_to_get_syntactic_contexts(tmp_path):
    space = built(tmp_path, "kano/NOUN nasi/NOUN taku/VERB\n")
    with pytest.raises(InputError, match=r"no syntactic contexts.*--grammar"):
        score(space, "kano", "nasi", Settings("log", contexts="syntactic"))
