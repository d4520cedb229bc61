"""Spaces of older formats open whole, give what they gave, and are saved in the current format."""

from pathlib import Path

import pytest

from entail import Settings, Space, judge, score
from entail.migrations import MIGRATIONS
from entail.space import FORMAT_VERSION
from induce import InputError
from induce.system.archive import load_arrays, save_arrays

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = FIXTURES / "release-1" / "space.npz"
FORMAT_2 = FIXTURES / "release-2" / "space.npz"
# The code of format 2 loaded FORMAT_1 and saved it: it has the number 2, but none of the new parts.
RELABELLED = FIXTURES / "release-2" / "space-from-format-1.npz"


def test_every_older_format_has_a_migration():
    assert list(MIGRATIONS) == list(range(1, FORMAT_VERSION))


# The numbers are those that the code of format 2 gave.
@pytest.mark.parametrize(
    ("path", "backward", "odds"),
    [(FORMAT_1, 0.39303, 2.583), (RELABELLED, 0.39303, 2.583), (FORMAT_2, 0.37215, 4.806)],
)
def test_scores_and_verdicts_stay_also_once_saved_again(path, backward, odds, tmp_path):
    Space.load(path).save(tmp_path)
    for space in (Space.load(path), Space.load(tmp_path)):
        scores = score(space, "sings aria", "performs music", Settings("log"))
        assert (scores.forward, scores.backward) == pytest.approx((1, backward), abs=1e-4)
        grammar = FIXTURES / "release-2" / "grammar.npz"
        verdict = judge("aria", "music", space=space, grammar=grammar, wordnet=False)
        # The odds of keeping the truth against losing it are what the space itself gives.
        ((_, keeps, reverses, _),) = verdict.steps
        assert verdict.verdict == "entails"
        assert keeps / (1 - keeps - reverses) == pytest.approx(odds, 1e-3)
        assert space.is_english


@pytest.mark.parametrize("path", [FORMAT_1, RELABELLED, FORMAT_2])
def test_an_upgraded_space_is_saved_with_every_part_of_a_new_one(path, space, tmp_path):
    def parts(space):
        space.save(tmp_path)
        meta, arrays = load_arrays(tmp_path / "space.npz", "space", FORMAT_VERSION)  # no migration
        return {*meta, *meta["source"], *arrays}

    assert parts(Space.load(path)) == parts(space)


@pytest.mark.parametrize("path", [FORMAT_1, RELABELLED])
def test_window_counts_are_kept_and_missing_arcs_are_named(path, toy_grammar, caplog):
    space = Space.load(path)
    opera = space.context_names().index("opera")
    assert space.counts[space.find("aria", "NOUN"), opera] == 4
    judge("aria", "music", space=space, grammar=toy_grammar, wordnet=False)
    assert "no syntactic contexts, so words are compared by their windows" in caplog.text
    with pytest.raises(InputError, match="no syntactic contexts"):
        score(space, "aria", "music", Settings("log", contexts="syntactic"))


@pytest.mark.parametrize(("recorded", "expected"), [({}, False), ({"english": True}, True)])
def test_function_words_show_the_language_unless_it_is_recorded(recorded, expected, tmp_path):
    meta, arrays = load_arrays(FORMAT_2, "space", 2)
    meta["forms"] = [(form[::-1], word, count) for form, word, count in meta["forms"]]
    meta["source"] |= recorded
    save_arrays(tmp_path / "space.npz", "space", 2, meta, arrays)
    assert Space.load(tmp_path).is_english is expected


def test_a_damaged_file_of_an_older_format_is_refused_by_name(tmp_path):
    meta, arrays = load_arrays(FORMAT_1, "space", 1)
    save_arrays(tmp_path / "space.npz", "space", 1, meta | {"tags": []}, arrays)
    with pytest.raises(InputError, match=r"space\.npz is a damaged space"):
        Space.load(tmp_path)
