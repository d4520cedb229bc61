import numpy as np

from induce.tagging.evidence import keys


def test_the_hashes_that_stored_taggers_hold_never_change():
    assert keys.key_of("ñá\ud800") == 149424873
    assert keys.named(keys.keys_of(["dog", ""]), "form").tolist() == [[3036947718], [0]]
    assert keys.prefixes(["ña"], 3).tolist() == [[2232664042, 2661971693, 0]]
    assert keys.suffixes(["ña"], 3).tolist() == [[37591402, 571791798, 0]]
    assert keys.substrings(["ña"], (2, 3)).tolist() == [
        [225947175, 2493569351, 2836974830, 3157152902, 1200086004]
    ]


def test_forms_share_just_the_keys_of_the_pieces_that_they_share():
    walked, talked, walks = keys.suffixes(["walked", "talked", "walks"], 6)
    assert (walked == talked).tolist() == [True] * 5 + [False] and not (walked == walks).any()
    assert not set(walked) & set(keys.prefixes(["deklaw"], 6)[0])
    alone, among = (keys.substrings(forms, (2, 4))[0] for forms in (["ab"], ["ab", "x" * 50]))
    assert keys.distinct(alone).tolist() == keys.distinct(among).tolist()


def test_a_table_passes_over_keys_that_it_lacks():
    table, rows = np.uint32([3, 7]), np.uint32([[7, 0, 9], [3, 3, 1]])
    assert keys.incidence(table, rows, 0.5).toarray().tolist() == [[0, 0.5], [1, 0]]
    assert keys.incidence(table[:0], rows).shape == (2, 0)
