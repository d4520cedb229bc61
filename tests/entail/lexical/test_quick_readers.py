"""What `judge` uses in place of JAX and of NLTK's reader gives what they give."""

import numpy as np
import pytest

from entail.lexical.inclusion import inclusion_scores
from entail.lexical.wordnet_files import ANTONYM, DERIVED, HYPERNYM, PART_OF, SIMILAR, WordNetFiles
from entail.measures import MEASURES
from entail.pairs.hypernyms import _reader
from induce.system.cache import nltk_folder


def test_each_measure_equals_its_jitted_namesake():
    random = np.random.default_rng(0)
    both = (random.integers(0, 4, (2, 12, 40)) * (random.random((2, 12, 40)) < 0.5)).astype("f")
    both[0, 0], both[:, 1], both[:, 2] = 0, 0, np.arange(40) == 3
    for name, (forward, backward) in inclusion_scores(both).items():
        np.testing.assert_allclose(forward, MEASURES[name](*both), atol=1e-5, err_msg=name)
        np.testing.assert_allclose(backward, MEASURES[name](*both[::-1]), atol=1e-5, err_msg=name)


@pytest.mark.data
def test_wordnets_entries_are_those_of_nltk():
    if not (folder := nltk_folder("corpora/wordnet")).is_dir():
        pytest.skip("WordNet has not been fetched")
    files = WordNetFiles(folder)
    every = list(files.senses())
    for sense in every[::300]:
        assert sense in files.senses(sense.lemma)
        ours = files.synset(sense.part_of_speech, sense.offset)
        theirs = _reader().synset_from_pos_and_offset(sense.part_of_speech, sense.offset)
        assert (ours.words, ours.kind) == (theirs.lemma_names(), theirs.lexname())
        linked = theirs.hypernyms() + theirs.part_holonyms() + theirs.similar_tos()
        found = ours.linked(HYPERNYM, PART_OF, SIMILAR)
        assert sorted(s.words for s in found) == sorted(s.lemma_names() for s in linked)
        assert {(one, other) for one, _, other in ours.word_links(ANTONYM, DERIVED)} == {
            (lemma.name(), other.name())
            for lemma in theirs.lemmas()
            for other in lemma.antonyms() + lemma.derivationally_related_forms()
        }
    assert sum(len(list(files.senses(lemma))) for lemma in {s.lemma for s in every}) == len(every)
