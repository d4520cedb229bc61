"""Adding files never doubles a sentence, and never undoes a correction."""

import io

import pytest

from induce import InputError
from induce.editor import importing
from induce.readers.read import CorpusReader

WORDS = "Dogs bark.\nCats purr.\nYes.\nOwls hoot.\nYes.\n"


def tree(first, label="nsubj", name="a"):
    return (
        f"# sent_id = {name}\n1 {first} _ NOUN _ _ 2 {label} _ _\n2 bark _ VERB _ _ 0 root _ _\n"
        "3 . _ PUNCT _ _ 2 punct _ _\n\n"
    )


def texts(drafts):
    return [" ".join(draft.sentence.words) for draft in drafts]


def upload(page, files, status=200, **form):
    sent = [(io.BytesIO(content), name) for name, content in files.items()]
    response = page.client.post("/api/files", data={"files": sent, **form})
    assert response.status_code == status, response.text
    return " ".join(response.json["messages"]) if status == 200 else response.json["error"]


@pytest.mark.parametrize("name", ["story.txt", "renamed.txt"])
def test_a_file_given_again_adds_only_what_is_new(by_hand, bring, name):
    bring(WORDS, "story.txt")
    by_hand.edit(1, "form", 0, "Hounds")
    by_hand.edit(2, "join")
    edited = bring(WORDS, name)
    assert texts(edited) == ["Hounds bark .", "Cats purr . Yes .", "Owls hoot .", "Yes ."]
    assert texts(bring(WORDS + "Yes.\nFrogs croak.\n", name))[4:] == ["Yes .", "Frogs croak ."]


def test_a_folder_given_again_names_a_new_file_that_is_passed_over(project, tmp_path, caplog):
    (folder := tmp_path / "texts").mkdir()
    (folder / "a.conllu").write_text("1\tYes" + "\t_" * 8 + "\n", "utf-8")
    importing.add(project, importing.read_texts(project, CorpusReader(), [folder]))
    (folder / "later.txt").write_text(WORDS, "utf-8")
    assert not importing.read_texts(project, CorpusReader(), [folder]).texts
    assert "later.txt" in caplog.text


def test_a_project_among_its_texts_is_not_read_as_one(project):
    (project.folder.parent / "story.txt").write_text(WORDS, "utf-8")
    (drafts,) = importing.read_texts(
        project, CorpusReader(), [project.folder.parent]
    ).texts.values()
    assert len(drafts) == 5


def test_another_text_keeps_a_sentence_that_the_first_has_too(bring):
    bring(WORDS)
    assert texts(bring("Rain fell.\nYes.\nSnow came.\n"))[5:] == [
        "Rain fell .",
        "Yes .",
        "Snow came .",
    ]


def test_trees_go_to_their_sentences_and_the_others_are_added(bring):
    bring(WORDS)
    drafts = bring(tree("Dogs") + tree("Seals", name="b"))
    assert [draft.status for draft in drafts] == ["checked", *["open"] * 4, "checked"]
    assert drafts[0].sentence.heads == (2, 0, 2) and drafts[0].name == "text1-1"


def test_trees_can_be_left_out(bring):
    (draft,) = bring(tree("Dogs"), with_trees=False)
    assert draft.status == "open" and not draft.is_taught and draft.tags[0] == "NOUN"


def test_a_revised_file_replaces_its_own_cells_but_not_the_editors(by_hand, bring):
    bring(tree("Dogs") + tree("Seals", name="b"), "trees.conllu")
    by_hand.edit(1, "label", 0, "obj")
    mine, theirs = bring(tree("Dogs", "obl") + tree("Seals", "obl", "b"), "trees.conllu")
    assert (mine.sentence.relations[0], theirs.sentence.relations[0]) == ("obj", "obl")
    assert mine.flagged and mine.note == "trees.conllu has the label obl for ‘Dogs’."


def test_an_export_comes_back_with_its_guesses_still_guesses(page, project, bring):
    page.edit(1, "accept")
    page.edit(2, "head", 2, 4)
    page.edit(2, "flag", value=True)
    page.edit(3, "note", value="odd")
    before, exported = list(project.teaching().drafts.values()), page.get("export")
    assert [d.sentence.given_heads for d in bring(exported)] == [
        draft.sentence.given_heads for draft in before
    ]
    while page.get("state")["undo"]:
        page.travel("undo")
    assert "Added 3 sentences" in upload(page, {"all.conllu": exported.encode()})
    for old, new in zip(before, project.teaching().drafts.values(), strict=True):
        assert (old.status, old.flagged, old.note) == (new.status, new.flagged, new.note)
        assert old.sentence.given_heads == new.sentence.given_heads


def test_an_upload_may_be_undone_and_made_again(by_hand, project, caplog):
    caplog.set_level("INFO", "induce")
    files = {"../../ŋa story.txt": WORDS.encode("utf-16")}
    assert "Read ŋa story.txt as plain text: 5 sentences" in upload(by_hand, files)
    by_hand.travel("undo")
    assert not project.teaching().drafts
    assert "Added 5 sentences" in upload(by_hand, files)
    assert "already had" in upload(by_hand, files)


def test_a_faulty_upload_adds_nothing_and_names_its_line(by_hand, project):
    faulty = "1\ta\t_\tNOUN\t_\t_\t7\tobj\t_\t_\n2\tb\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
    error = upload(by_hand, {"good.txt": WORDS.encode(), "bad.conllu": faulty.encode()}, 400)
    assert error.startswith("bad.conllu, line 1") and not project.teaching().drafts


def test_a_word_list_never_replaces_a_tag_given_here(by_hand, project):
    by_hand.post("words", form="bark", value="VERB", revision=0)
    said = upload(by_hand, {"list.tsv": b"bark\tNOUN\nowls\tNOUN\n"}, kind="words")
    assert "Listed 1 word" in said and "Kept the project's tags for 1 word" in said
    assert [entry[:2] for entry in project.teaching().word_list] == [
        ("bark", "VERB"),
        ("owls", "NOUN"),
    ]


def test_limits(by_hand, bring, monkeypatch):
    monkeypatch.setattr(importing, "MAX_WORDS", 15)
    bring(WORDS)
    with pytest.raises(InputError, match="15 words at most"):
        bring("Rain fell.\n")
    monkeypatch.setattr("induce.editor.app.MAX_UPLOAD_BYTES", 1000)
    assert "command line" in upload(by_hand, {"big.txt": b"a " * 1000}, 413)
