"""The two fits behind the tags of glosses, on invented counts."""

from collections import Counter

import pytest

from fitting.gloss_lexicon import fit_lexicon
from fitting.glosses import fit_departures
from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.glosses.lexicon import GlossLexicon
from induce.tagging.glosses.model import GlossModel


@pytest.fixture(scope="module")
def lexicon():
    stems = [first + second for first in "bcdfg" for second in ("al", "em", "ir", "on")]
    endings = {"ize": "VERB", "ness": "NOUN", "ful": "ADJ"}
    counts = {stem + ending: {tag: 5.0} for stem in stems for ending, tag in endings.items()}
    counts |= {"maize": {"NOUN": 5.0}, "blick": {"NOUN": 5.0, "VERB": 4.0}}
    return GlossLexicon(fit_lexicon({"en": counts}))


def test_counts_tag_a_known_word_and_spelling_a_new_one(lexicon):
    tags = [
        UNIVERSAL[lexicon.word(word, "en").argmax()] for word in ("maize", "zorbize", "zorbful")
    ]
    assert tags == ["NOUN", "VERB", "ADJ"]


def test_what_texts_share_is_learned_and_stored(lexicon, tmp_path):
    texts = 20 * [Counter({("blick", "VERB"): 100, ("maize", "NOUN"): 100})]
    GlossModel(lexicon, fit_departures(texts, lexicon)).save(tmp_path)
    before = lexicon.word("blick", "en")[UNIVERSAL.index("VERB")]
    after = GlossModel.load(tmp_path).log_probabilities(["blick", "maize"], "en")
    assert before <= 0.5
    assert [UNIVERSAL[tag] for tag in after.argmax(1)] == ["VERB", "NOUN"]
