from pathlib import Path

import pytest

from induce import InputError, read_corpus

CASES = Path(__file__).parents[2] / "fixtures" / "cases"


@pytest.fixture
def heads(tmp_path):
    """Each sentence is written as `head:label head:label`, and comes back as its heads."""

    def read(*sentences, number="{}"):
        rows = (
            "".join(
                "{}\tword\t_\tNOUN\t_\t_\t{}\t{}\t_\t_\n".format(number.format(n), *arc.split(":"))
                for n, arc in enumerate(sentence.split(), 1)
            )
            for sentence in sentences
        )
        (tmp_path / "trees.conllu").write_text("\n".join(rows))
        return [sentence.given_heads for sentence in read_corpus(tmp_path / "trees.conllu")]

    return read


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("all-zero", [(None,) * 4, (2, 0, None)]),
        ("minus-one", [(2, 0, None)]),
        ("heads-as-floats", [(2, 0, 4, 2, 4, 7, 2, 2), (2, 0, 2, 2)]),
    ],
)
def test_heads_as_other_tools_write_them(name, expected):
    assert [sentence.given_heads for sentence in read_corpus(CASES / f"{name}.conllu")] == expected


@pytest.mark.parametrize("gap", ["_", "-", "", "-1", "-1.0", "nan", "NaN", "<NA>", "None"])
def test_every_way_to_leave_a_head_out(heads, gap):
    assert heads(f"{gap}:_ {gap}:_ {gap}:_") == [(None, None, None)]
    assert heads(f"2.0:nsubj 0.0:root {gap}:{gap.strip('-1.0')}") == [(2, 0, None)]


def test_ids_may_be_floats_too(heads):
    assert heads("2.0:nsubj 0.0:root", "0.0:root 1.0:obj", number="{}.0") == [(2, 0), (0, 1)]


def test_a_single_root_needs_no_label_and_labelled_roots_stay(heads):
    assert heads("2:_ 0:_ 2:_", "0:root 0:root 0:_") == [(2, 0, 2), (0, 0, None)]


def test_a_sentence_of_one_word_is_annotated_if_its_neighbour_is(heads):
    assert heads("0:_", "0:_ 0:_", "0:_") == [(None,), (None, None), (None,)]
    assert heads("0:_", "2:_ 0:_", "0:_") == [(0,), (2, 0), (0,)]
    assert heads("0:_ 0:_", "0:root") == [(None, None), (0,)]


@pytest.mark.parametrize("sentence", ["1:_ -1:_ 1:_", "-1:root 0:obj"])
def test_words_counted_from_0_are_not_misread(heads, sentence):
    with pytest.raises(InputError, match="Count the words from 1"):
        heads(sentence)
