import subprocess
import sys
import zlib
from dataclasses import replace

import numpy as np
import pytest

from induce import InputError, Sentence
from induce.tagging.perceptron import Perceptron, train_perceptron
from induce.tagging.tokens import sentences

STEMS = [a + b for a in ("bal", "kor", "tum", "sev", "pid") for b in "aeiou"]
CORPUS = [
    Sentence.from_text(text)
    for noun, verb in zip(STEMS, reversed(STEMS), strict=True)
    for text in (
        f"the/D {noun}tion/N {verb}ized/V ./P",
        "the/D duck/N swam/V ./P",
        "they/R duck/V ./P",
    )
]


@pytest.fixture(scope="module")
def tagger():
    return train_perceptron(CORPUS)


def test_context_and_endings_decide(tagger):
    tagged = tagger.tag_all(list(sentences("They duck. The duck swam. The gration zorized.")))
    assert ["".join(s.tags) for s in tagged] == ["RVP", "DNVP", "DNVP"]
    assert all(s.predicted_tags and s.features is None for s in tagged)
    assert tagged[0].words == ("They", "duck", ".")
    assert tagger.tag_all([]) == []


def test_known_forms_get_the_commonest_features_of_their_tag():
    def row(features, tags="D N"):
        return Sentence(("die", "See"), tags.split(), ("_", features))

    corpus = [row("Case=Acc"), row("Case=Nom"), row("Case=Nom")] * 3
    corpus += [Sentence(("wir", "see"), ("R", "V"), ("_", "Mood=Ind"))] * 12
    tagged = train_perceptron(corpus).tag_all([["die", "See"], ["wir", "see"], ["die", "Tee"]])
    assert [s.features[1] for s in tagged] == ["Case=Nom", "Mood=Ind", "_"]


def test_a_dictionary_helps_with_unknown_words():
    def describe(form):
        return str(zlib.crc32(form.encode()) % 2)

    words = [a + b for a in STEMS for b in STEMS]
    taught = train_perceptron([Sentence([w], [describe(w)]) for w in words[::2]], describe)
    loaded = Perceptron.from_arrays(taught.to_arrays(), describe)
    tagged = loaded.tag_all([[w] for w in words[1::2]], lemma=lambda form, tag: form[:3] + tag)
    assert [s.tags[0] for s in tagged] == list(map(describe, words[1::2]))
    assert tagged[0].lemmas == ("bal" + describe(words[1]),)
    with pytest.raises(ValueError, match="describe"):
        Perceptron.from_arrays(taught.to_arrays())


def test_a_sample_still_learns_every_form():
    small = train_perceptron(CORPUS, most_words=20)
    assert set(small.forms) == {word for s in CORPUS for word in s.words}
    assert len(small.weights) < len(train_perceptron(CORPUS).weights) / 5


def test_one_word_is_enough_and_none_is_not():
    assert train_perceptron([Sentence.from_text("a/X")]).tag_all([["b"]])[0].tags == ("X",)
    with pytest.raises(InputError, match="no sentences"):
        train_perceptron([])


def test_another_process_learns_the_same_without_jax(tagger):
    script = (
        "import sys, zlib; from induce.corpus.sentence import Sentence\n"
        "from induce.tagging.perceptron import train_perceptron\n"
        f"arrays = train_perceptron({CORPUS!r}).to_arrays()\n"
        "print([zlib.crc32(a.tobytes()) for a in arrays.values()], 'jax' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    sums = [zlib.crc32(array.tobytes()) for array in tagger.to_arrays().values()]
    assert done.stdout.strip() == f"{sums} False", done.stderr


def test_arrays_round_trip(tagger, tmp_path):
    np.savez(tmp_path / "tagger.npz", **tagger.to_arrays())
    with np.load(tmp_path / "tagger.npz", allow_pickle=False) as arrays:
        loaded = Perceptron.from_arrays(arrays)
    words = [s.words for s in CORPUS]
    assert loaded.tag_all(words) == tagger.tag_all(words)


@pytest.mark.parametrize(
    "damage",
    [
        lambda a: a.pop("weights"),
        lambda a: a.update(weights=a["weights"][:, 1:]),
        lambda a: a.update(weights=a["weights"][:0]),
        lambda a: a.update(weights=a["weights"].astype(float)),
        lambda a: a.update(lexicon=a["lexicon"][:-5]),
        lambda a: a.update(
            lexicon=np.frombuffer(a["lexicon"].tobytes().replace(b"[[0,", b"[[9,"), np.uint8)
        ),
    ],
)
def test_damaged_arrays_are_refused(tagger, damage):
    arrays = tagger.to_arrays()
    damage(arrays)
    with pytest.raises(InputError, match="damaged"):
        Perceptron.from_arrays(arrays)


def test_a_stored_tagger_still_knows_a_form_with_an_invisible_character():
    tagger = train_perceptron([Sentence.from_text("owls/NOUN hunt/VERB")])
    stored = replace(tagger, readings={"ow\u00adls": tagger.readings["owls"]}).to_arrays()
    assert list(Perceptron.from_arrays(stored).forms) == ["owls"]
