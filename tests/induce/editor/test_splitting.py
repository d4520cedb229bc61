"""Splitting and joining keep the rest of the tree."""

from contextlib import suppress

import conllu
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from induce import InputError
from induce.corpus.trees import check_tree
from induce.editor import cells, splitting

TEXT = """\
# newdoc id = story
# sent_id = a
# text = Vino del norte, dogs ran.
# text_en = One
# AlignBegin = 10
# AlignEnd = 20
1 Vino venir VERB _ _ 0 root _ _
2-3 del _ _ _ _ _ _ _ _
2 de de ADP _ _ 4 case _ Gloss=of
3 el el DET _ _ 4 det _ Gloss=the
4 norte norte NOUN _ _ 1 obl _ SpaceAfter=No
5 , , PUNCT _ _ 7 punct _ _
6 dogs dog NOUN _ _ 7 nsubj _ MSeg=dog-s|Gloss=hound-PL
7 ran run VERB _ _ 1 parataxis _ SpaceAfter=No
8 . . PUNCT _ _ 1 punct _ _

# sent_id = b
# text = Stop now
# text_en = Two
# AlignBegin = 20
# AlignEnd = 30
1 Stop stop VERB _ _ 0 root _ _
2 now now ADV _ _ 1 advmod _ _
"""


@pytest.fixture
def drafts(bring):
    return bring(TEXT)


def test_a_word_split_between_its_morphemes_shares_out_its_gloss(drafts):
    draft = splitting.split_word(drafts[0], 5, ["dog", "s"])
    sentence = draft.sentence
    assert sentence.given_heads == (0, 4, 4, 1, 8, 8, None, 1, 1) and draft.status == "open"
    assert sentence.glosses[5:7] == ("hound", "PL") and sentence.tags[5:7] == ("NOUN", "_")
    assert draft.comments == drafts[0].comments


def test_words_that_do_not_spell_their_token_get_a_range_and_lose_it_again(drafts):
    split = splitting.split_word(drafts[0], 3, ["nord", "te"])
    assert split.rows[4] == ["4-5", "norte", *"_" * 7, "SpaceAfter=No"]
    assert split.comments == drafts[0].comments
    assert splitting.merge_words(split, 3).lines == drafts[0].lines


def test_the_higher_of_two_merged_words_keeps_its_arc(drafts):
    draft = splitting.merge_words(drafts[0], 5)
    assert draft.sentence.heads == (0, 4, 4, 1, 6, 1, 1) and draft.status == "checked"
    assert draft.sentence.relations[5] == "parataxis" and draft.sentence.glosses[5] == "hound-PL"
    assert "# text = Vino del norte, dogsran." in draft.comments
    assert "# text_original = Vino del norte, dogs ran." in draft.comments


def test_a_typo_changes_only_the_form_and_the_text(drafts):
    draft = splitting.respell(splitting.respell(drafts[1], 1, "nwo"), 1, "here")
    assert draft.sentence.heads == (0, 1) and draft.status == "checked"
    texts = [line for line in draft.comments if line.startswith(("# text =", "# text_o"))]
    assert texts == ["# text = Stop here", "# text_original = Stop now"]


def test_a_split_sentence_loses_only_the_arcs_across_the_cut(drafts):
    first, second = splitting.split_sentence(drafts[0], 5, "a-part2")
    assert first.sentence.given_heads == (0, 4, 4, 1, None)
    assert second.sentence.given_heads == (2, None, None)
    assert second.sentence.relations == ("nsubj", "_", "_")
    assert second.comments[:3] == ["# sent_id = a-part2", "# text = dogs ran.", "# text_en = One"]
    with pytest.raises(InputError, match="inside a token"):
        splitting.split_sentence(drafts[0], 2, "c")


def test_joined_sentences_keep_both_trees_and_translations(drafts):
    draft = splitting.join_sentences(*drafts)
    assert draft.sentence.given_heads == (*drafts[0].sentence.heads, None, 9)
    assert draft.comments[1:] == [
        *("# sent_id = a", "# text = Vino del norte, dogs ran. Stop now", "# text_en = One Two"),
        *("# AlignBegin = 10", "# AlignEnd = 30"),
    ]


def test_the_parts_of_a_sentence_stay_in_the_order_of_the_text(by_hand, drafts, project):
    by_hand.edit(1, "split-sentence", 5)
    by_hand.edit(3, "split-sentence", 1)
    by_hand.edit(1, "split-sentence", 1)
    parts = project.teaching().drafts.values()
    assert [draft.sentence.words[0] for draft in parts] == ["Vino", "de", "dogs", "ran", "Stop"]
    assert len({draft.name for draft in parts}) == 5


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 30), st.integers(0, 30)), max_size=12))
def test_any_run_of_edits_leaves_a_tree_that_conllu_reads(drafts, steps):
    draft = drafts[0]
    for kind, word, other in steps:
        word, other = word % len(draft.tags), other % (len(draft.tags) + 1)
        with suppress(InputError):
            match kind:
                case 0:
                    draft = splitting.split_word(draft, word, ["a", "bc"])
                case 1 | 2:
                    draft = splitting.merge_words(draft, word)
                case 3:
                    draft = splitting.join_sentences(*splitting.split_sentence(draft, word, "c"))
                case 4:
                    draft = splitting.join_sentences(draft, drafts[1])
                case 5:
                    draft = cells.set_head(draft, word, other, frees=True)
        check_tree(draft.sentence)
        assert draft.sentence.given_heads.count(0) <= 1
    (read,) = conllu.parse("\n".join(draft.lines) + "\n\n")
    numbers = [token["id"] for token in read if isinstance(token["id"], int)]
    assert numbers == list(range(1, len(draft.tags) + 1))
