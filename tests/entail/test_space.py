import gzip
import lzma
import pickle
from collections import Counter
from math import log
from pathlib import Path

import numpy as np
import pytest

from entail import Space, build_space
from entail.space import FORMAT_VERSION
from induce import InputError
from induce.system.archive import load_arrays, save_arrays


def built(tmp_path, text, **options):
    (tmp_path / "corpus.txt").write_text(text)
    return build_space(tmp_path / "corpus.txt", min_count=1, **options)


def contexts(space, row):
    counts = space.counts[[row]].toarray()[0]
    return {space.lemmas[word]: n for word, n in zip(space.contexts, counts, strict=True) if n}


def test_counts_are_those_of_a_plain_window(tmp_path):
    random, kinds = np.random.default_rng(0), ["a/NOUN", "b/NOUN", "c/VERB", "d/DET", ",/PUNCT"]
    lines = [random.choice(kinds, random.integers(1, 12)).tolist() for _ in range(60)]
    space = built(tmp_path, "\n".join(map(" ".join, lines)), window=2)
    expected = {word: Counter() for word in "abcd"}
    for line in lines:
        words = [token[0] for token in line if token[0] != ","]
        for position, word in enumerate(words):
            expected[word].update(
                words[max(position - 2, 0) : position] + words[position + 1 : position + 3]
            )
    for row, word in enumerate(space.lemmas):
        assert space.totals[row] == expected[word].total()
        assert contexts(space, row) == {w: n for w, n in expected[word].items() if w != "d"}


def test_weightings_worked_out(tmp_path):
    space = built(
        tmp_path, "cats/NOUN purr/VERB\n" * 4 + "dogs/NOUN purr/VERB\ndogs/NOUN bark/VERB"
    )
    rows = np.array([space.find(word, "NOUN") for word in ("cats", "dogs")])
    purr = space.contexts.tolist().index(space.find("purr", "VERB"))
    # Of 12 co-occurrences, cats have 4, dogs 2 and purr 5. The largest count is 4.
    ppmi = np.array([log(4 * 12 / (4 * 5)), log(1 * 12 / (2 * 5))])
    for name, values in {"log": np.log([5, 2]), "ppmi": ppmi, "lmi": ppmi * [4, 1] / 2}.items():
        np.testing.assert_allclose(space.vectors(rows, name)[:, purr], values, rtol=1e-6)
    np.testing.assert_allclose(space.entropies(rows), [0, log(2)])


def test_a_holistic_vector_counts_around_the_whole_phrase(tmp_path):
    line = "far/ADV cats/NOUN eat/VERB raw/ADJ fish/NOUN often/ADV here/ADV\n"
    space = built(tmp_path, line * 2, window=1)
    (row,) = space.attested["vo"].rows
    assert contexts(space, row) == {"cats": 2, "raw": 2, "often": 2}


def test_compression_folders_line_ends_and_tag_case_change_nothing(
    corpus, space, tmp_path, same_space
):
    lines = corpus.read_bytes().lower().replace(b"\n", b"\r\n").splitlines(keepends=True)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"\xef\xbb\xbf" + b"".join(lines[:50])))
    (tmp_path / "b.txt.xz").write_bytes(lzma.compress(b"".join(lines[50:]).strip()))
    same_space(build_space(tmp_path, min_count=1), space)


def test_a_saved_space_comes_back(space, space_folder, same_space):
    same_space(Space.load(space_folder), space)
    assert not (space_folder / ".shards").exists()


class Payload:
    def __init__(self, mark):
        self.mark = mark

    def __reduce__(self):
        return Path.touch, (self.mark,)


def test_damaged_foreign_and_newer_files_are_refused_by_name(space, tmp_path):
    space.save(tmp_path)
    meta, arrays = load_arrays(tmp_path / "space.npz", "space", FORMAT_VERSION)
    (tmp_path / "cut.npz").write_bytes((tmp_path / "space.npz").read_bytes()[:1500])
    (tmp_path / "pickle.npz").write_bytes(pickle.dumps(Payload(tmp_path / "ran")))
    np.savez(tmp_path / "objects.npz", __header__=np.array([Payload(tmp_path / "ran")]))
    save_arrays(tmp_path / "other.npz", "grammar", 1, {}, {})
    save_arrays(tmp_path / "newer.npz", "space", FORMAT_VERSION + 1, meta, arrays)
    odd = arrays | {"contexts": arrays["contexts"] + 99}
    save_arrays(tmp_path / "odd.npz", "space", FORMAT_VERSION, meta, odd)
    save_arrays(tmp_path / "bare.npz", "space", FORMAT_VERSION, meta | {"source": {}}, arrays)
    for name, cause in {
        "cut": "truncated",
        "pickle": "not a space file",
        "objects": "not a space file",
        "other": "is a grammar file",
        "newer": "newer",
        "odd": "damaged",
        "bare": "damaged",
        "absent": "no such",
    }.items():
        with pytest.raises(InputError, match=f"{name}.npz.*{cause}"):
            Space.load(tmp_path / f"{name}.npz")
    assert not (tmp_path / "ran").exists()
