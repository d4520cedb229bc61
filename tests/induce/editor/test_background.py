"""Learning behind the page, and a project as a grammar."""

import time

import conllu
import pytest

from induce import Grammar, InputError
from induce.editor import background, snapshot
from induce.editor.retraining import retrain_here


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def learning(project, bring, toy, open_page, monkeypatch):
    """A page over the toy text, with its background running and its trainings counted."""
    monkeypatch.setattr(background, "_TICK", 0.02)
    bring(toy.read_text(), with_trees=False)
    page = open_page(project, None)
    page.trainings, page.fault = 0, None

    def retrain(folder, stop):
        if page.fault:
            raise page.fault
        yield from retrain_here(folder)
        page.trainings += 1

    page.background._retrain = retrain
    return page


def test_it_learns_at_once_reports_a_failure_and_follows_with_a_grammar(learning, project):
    page, status = learning, learning.background.status
    page.fault = InputError("The text has no verbs.")
    with page.background:
        wait_for(lambda: status()["error"] == "The text has no verbs.")
        assert page.edit(1, "note", value="still saved")["model"] == 0
        page.fault = None
        page.post("learn")
        wait_for(lambda: page.trainings == 1 and status()["model"] and not status()["error"])
        assert page.get("state")["progress"]["estimate"]["accuracy"] > 50
        assert page.get("next")["sentence"]["key"] == page.background.survey.order[0]

        def subjects(view):
            return [n for n, word in enumerate(view["words"]) if word["label"].startswith("nsubj")]

        for taught in range(1, background.FEWEST + 1):
            assert page.trainings == 1
            view = page.get("next")["sentence"]
            for word in subjects(view):
                page.edit(view["key"], "label", word, "nsubj:agent")
            page.edit(view["key"], "accept")
            wait_for(lambda: not status()["behind"]["sentences"])
            if taught == 3:
                view = page.get("next")["sentence"]
                assert view["words"][subjects(view)[0]]["label"] == "nsubj:agent"
        wait_for(lambda: page.trainings == 2)
    assert snapshot.learned_from(project.folder) == project.teaching().digest
    assert len(Grammar.load(project.folder).annotations) == background.FEWEST


def test_a_project_serves_as_a_grammar_and_exports(learning, project, induce, monkeypatch):
    learning.edit(1, "label", 0, "vocative")
    words = " ".join(project.teaching().drafts[1].sentence.words)
    assert "learned again" in (first := induce("parse", project.folder, "--text", words)).err
    assert conllu.parse(first.out)[0][0]["deprel"] == "vocative"
    monkeypatch.delattr(snapshot, "train")  # The saved grammar now serves.
    learning.edit(1, "note", value="odd")
    assert "NOUN" in induce("lexicon", project.folder).out
    exported = conllu.parse(induce("export", project.folder).out)
    assert len(exported) == len(project.teaching().drafts)
    assert exported[0][0]["misc"]["Given"] == "Label" and exported[0].metadata["ccg_note"] == "odd"
    assert all(
        word["head"] is not None for tree in exported for word in tree if word["upos"] != "_"
    )
    assert (
        "No sentence has been checked"
        in induce("export", project.folder, "--checked", status=2).err
    )
    file = project.folder / "project.sqlite"
    assert "destroy" in induce("export", project.folder, "--out", file, status=2).err


def test_a_run_exports_its_text_with_what_it_was_taught(induce, toy, tmp_path):
    taught = "1\tOwls\t_\tNOUN\t_\t_\t2\tvocative\t_\t_\n2\thoot\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
    (trees := tmp_path / "trees.conllu").write_text(taught)
    induce("--train", toy, "--trees", trees, "--out", run := tmp_path / "run")
    *text, last = conllu.parse(induce("export", run).out)
    predicted = conllu.parse((run / "predictions.conllu").read_text())
    assert [[w["head"] for w in tree] for tree in text] == [
        [w["head"] for w in t] for t in predicted
    ]
    assert last[0]["deprel"] == "vocative"
    assert len(conllu.parse(induce("export", run, "--checked").out)) == 1


def test_the_command_makes_no_project_from_bad_input(induce, tmp_path, toy):
    assert "no such file" in induce("edit", tmp_path / "new", tmp_path / "missing", status=2).err
    assert not (tmp_path / "new").exists()
    (tmp_path / "notes.txt").write_text("mine")
    assert "Name a new folder first" in induce("edit", tmp_path, status=2).err
    assert "Name a new folder first" in induce("edit", toy, status=2).err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
