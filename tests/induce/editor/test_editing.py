"""Corrections, as the page makes them."""

import pytest

from induce.editor import typed
from induce.system.errors import InputError

TREE = """\
# sent_id = a
# text = Dogs chase cats
1 Dogs dog NOUN _ _ 2 nsubj 2:nsubj _
2 chase chase VERB _ _ 0 root 0:root _
3 cats cat NOUN _ _ 2 obj 2:obj Mine=1
"""


def cells(view, name):
    return [word[name] for word in view["words"]]


def test_a_proposal_is_whole_and_none_of_its_arcs_is_stored(page, project):
    view = page.view(1)
    assert cells(view, "head") == [2, 3, 0, 5, 3, 3] and cells(view, "given") == [["tag"]] * 6
    assert view["words"][1]["choices"]["head"][0][0] == 3
    assert view["words"][1]["choices"]["label"][0][0] == "nsubj"
    assert not project.teaching().taught


def test_the_rest_is_parsed_around_a_correction_and_only_that_is_taught(page, project):
    view = page.edit(1, "head", 1, 0)
    heads = cells(view, "head")
    assert heads[1] == 0 and heads.count(0) == 1 and view["words"][1]["label"] == "root"
    assert view["words"][1]["given"] == ["tag", "head"]
    (taught,) = project.teaching().taught
    assert taught.sentence.given_heads == (None, 0, None, None, None, None)
    assert taught.sentence.relations is None


def test_a_label_alone_draws_its_word_to_a_head_that_suits_it(page):
    assert page.view(1)["words"][4]["head"] == 3
    assert page.edit(1, "label", 4, "appos")["words"][4]["head"] == 2


@pytest.mark.parametrize(("word", "head", "freed"), [(1, 1, 0), (2, 0, 1)])
def test_a_given_arc_gives_way_only_when_the_user_agrees(by_hand, bring, word, head, freed):
    bring(TREE)
    before = by_hand.view(1)
    assert "You have said" in by_hand.edit(1, "head", word, head, 422)
    assert by_hand.view(1) == before
    view = by_hand.edit(1, "head", word, head, frees=True)
    assert cells(view, "head")[word] == head and cells(view, "head")[freed] is None
    assert (before["status"], view["status"]) == ("checked", "open")


def test_mending_a_checked_tree_keeps_it_checked_and_drops_its_old_deps(by_hand, bring, project):
    bring(TREE)
    by_hand.edit(1, "lemma", 0, "hound")
    assert project.teaching().drafts[1].rows[0][8] == "2:nsubj"
    assert by_hand.edit(1, "label", 2, "OBL")["status"] == "checked"
    assert project.teaching().drafts[1].rows[2][6:] == ["2", "obl", "_", "Mine=1"]


def test_what_is_accepted_is_the_tree_that_was_shown(page, project):
    view = page.view(2)
    view["words"][2] |= {"head": 2, "label": "xcomp"}
    assert page.edit(2, "accept", view=view)["key"] != 2
    sentence = project.teaching().checked[2].sentence
    assert sentence.heads == (2, 0, 2, 2) and sentence.relations[2] == "xcomp"


@pytest.mark.parametrize("cell", [{"head": 4}, {"tag": "X"}, {"head": 9}, {"label": ""}])
def test_a_tree_that_is_faulty_or_moves_a_given_cell_is_not_accepted(page, project, cell):
    view = page.edit(2, "head", 0, 2)
    view["words"][0] |= cell
    page.edit(2, "accept", view=view, status=400)
    assert not project.teaching().checked


def test_progress_counts_what_was_accepted_unchanged(page):
    page.edit(3, "accept")
    page.edit(2, "tag", 3, "propn")
    page.edit(2, "accept")
    progress = page.get("state")["progress"]
    assert (progress["checked_words"], progress["words"]) == (6, 12)
    tally = {"accepted_sentences": 2, "sentences": 1, "accepted_words": 6, "words": 5}
    assert progress["unchanged"] == tally


def test_skipping_flagging_and_noting_teach_nothing(page, project):
    before = project.teaching().digest
    page.edit(1, "flag", value=True)
    page.edit(1, "note", value="Ask\nthe speaker")
    page.edit(1, "skip")
    assert project.teaching().digest == before
    assert [page.view(1)[name] for name in ("status", "note")] == ["skipped", "Ask the speaker"]
    assert page.get("next?but=2")["sentence"]["key"] == 3
    for name in "flagged", "noted", "skipped":
        assert [row["key"] for row in page.get(f"sentences?filter={name}")["sentences"]] == [1]


def test_a_repeated_sentence_is_proposed_its_twins_tree_as_a_guess(page, bring):
    page.edit(3, "label", 0, "vocative")
    page.edit(3, "accept")
    bring("Cats/NOUN purr/VERB\nDogs/NOUN bark/VERB\nOwls/NOUN hoot/VERB\n")
    first = page.view(5)["words"][0]
    assert (first["label"], first["given"]) == ("vocative", ["tag"])


def test_a_feature_for_one_word_leaves_the_others_those_of_their_glosses(by_hand, bring):
    bring("1 hundar _ _ _ _ _ _ _ Gloss=dog-PL\n2 sov _ _ _ _ _ _ _ Gloss=sleep.PST\n")
    view = by_hand.edit(1, "features", 1, "Voice=Act Tense = Past")
    assert cells(view, "features") == ["Number=Plur", "Tense=Past|Voice=Act"]


def test_a_tag_of_the_users_own_is_changed_where_it_stands(by_hand, bring, project):
    bring("1 sova _ _ n _ _ _ _ _\n2 hund _ _ n _ _ _ _ _\n3 ser _ _ vt _ _ _ _ _\n")
    by_hand.edit(1, "tag", 0, "vt")
    sentence = project.teaching().drafts[1].sentence
    assert sentence.tags == ("VT", "N", "VT") and sentence.fine_tags[0].upper() == "VT"


def test_objections_are_shown_and_block_nothing(page):
    page.edit(2, "label", 0, "det")
    page.edit(2, "label", 3, "aux")
    view = page.edit(2, "label", 2, "whim")
    assert [3, "A word tagged NOUN cannot be aux."] in view["objections"]
    assert [2, "whim is not one of UD's relations."] in view["objections"]
    page.edit(2, "accept")
    assert page.view(2)["status"] == "checked"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("DÓG", {1: [1], 3: [0]}),
        ("word:dog", {1: [1]}),
        ("tag:noun cook", {2: [3]}),
        ("tag:verb word:dog", {}),
        ("label:obl", {2: [3]}),
        ("feature:erg", {2: [0]}),
        ('"loud noise"', {3: []}),
        ('(" [', {}),
    ],
)
def test_searching(page, query, expected):
    page.edit(2, "label", 3, "obl:arg")
    page.edit(2, "features", 0, "Case=Erg")
    page.edit(3, "translation", value="They make a loud noise")
    rows = page.client.get("/api/sentences", query_string={"query": query}).json["sentences"]
    assert {row["key"]: row["matched"] for row in rows} == expected


def test_untagged_words_come_first_with_their_glosses(by_hand, bring, project):
    bring("\\t ni sa ni\n\\g I go I\n\\l I go, I do\n\n\\t ko ni\n\\g see me\n\\l See me\n")
    assert by_hand.get("state")["progress"]["words_first"]
    word = by_hand.get("words")["words"][0]
    assert (word["form"], word["count"], word["glosses"]) == ("ni", 3, ["I", "me"])
    assert word["examples"][0]["translation"] == "I go, I do"
    by_hand.post("words", form="Ni", value="pron, det", revision=0)
    assert [entry.tag for entry in project.teaching().word_list] == ["DET", "PRON"]
    assert [word["form"] for word in by_hand.get("words")["words"]] == ["sa", "ko"]
    by_hand.post("words", 409, form="ni", value="NOUN", revision=0)


def test_typed_cells():
    assert typed.features("Case=Erg,Abs, Number=Sing") == "Case=Erg,Abs|Number=Sing"
    assert typed.label(" sbj ", ["SBJ"]) == "SBJ" and typed.label("NSUBJ:Pass", []) == "nsubj:pass"
    assert typed.one_line("a\tb\u2028c", "word") == "a b c"
    for text in "ergative", "Case=\0", "Case=\ud800", "A=b|" * 200:
        with pytest.raises(InputError):
            typed.features(text)
