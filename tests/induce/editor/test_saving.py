"""Nothing that was saved is lost, and nothing is overwritten unseen."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from induce import InputError
from induce.editor.project import Project
from induce.editor.store import PROJECT_FILE, VERSION

FIXTURES = Path(__file__).parents[2] / "fixtures"
EDITS = [
    (1, "head", 1, 5),
    (1, "split-word", 1, "do g"),
    (1, "merge", 0, None),
    (2, "accept", 0, None),
    (2, "split-sentence", 2, None),
    (1, "join", 0, None),
    (3, "note", 0, "odd"),
]


def test_every_edit_is_undone_and_redone_after_a_restart(page, project, open_page):
    states = [project.teaching().drafts]
    for edit in EDITS:
        page.edit(*edit)
        states.append(project.teaching().drafts)
    for direction, expected in ("undo", states[-2::-1]), ("redo", states[1:]):
        with Project(project.folder) as reopened:
            again = open_page(reopened, None)
            for state in expected:
                again.travel(direction)
                assert reopened.teaching().drafts == state


def test_a_new_edit_ends_what_could_be_redone(page):
    page.edit(1, "flag", value=True)
    page.travel("undo")
    page.edit(2, "flag", value=True)
    assert page.get("state")["redo"] is None and not page.view(1)["flagged"]


@pytest.mark.parametrize("servers", [1, 2])
def test_a_stale_tab_overwrites_nothing(page, project, open_page, servers):
    with Project(project.folder) as second:
        other = page if servers == 1 else open_page(second, None)
        stale, step = other.view(1), other.get("state")["undo"]["number"]
        page.edit(1, "tag", 0, "PRON")
        assert "another tab" in other.edit(1, "tag", 0, "NUM", 409, view=stale)
        other.post("undo", 409, step=step)
        other.edit(2, "tag", 0, "NUM")
        assert [other.view(1)["words"][0]["tag"], page.view(2)["words"][0]["tag"]] == [
            "PRON",
            "NUM",
        ]


def test_a_full_disk_is_reported_and_loses_nothing(page, project):
    page.edit(1, "note", value="kept")
    database = project._store._database
    database.execute("PRAGMA max_page_count = 1")  # SQLite then reports a full disk
    assert "Free some space" in page.edit(1, "note", value="x" * 9000, status=507)
    assert page.view(1)["note"] == "kept" and page.get("state")["undo"]["what"] == "write a note"
    assert "# ccg_note = kept" in page.get("export?format=given")
    database.execute("PRAGMA max_page_count = 100000")
    assert len(page.edit(1, "note", value="x" * 9000)["note"]) == 9000


def test_a_project_that_was_deleted_does_not_pass_for_saved(page, project):
    view = page.view(1)
    (project.folder / PROJECT_FILE).unlink()
    assert "still there" in page.edit(1, "flag", value=True, status=507, view=view)


def test_a_fault_of_the_parser_leaves_the_edit_saved(page, monkeypatch):
    monkeypatch.setattr("induce.editor.sentence_view.proposals", lambda *_: 1 / 0)
    view = page.edit(1, "head", 0, 2)
    assert "ZeroDivisionError" in view["error"] and view["words"][0]["head"] == 2


def test_a_newer_a_damaged_and_another_programs_file_are_refused_untouched(project, tmp_path):
    newer, other, damaged = project.folder / PROJECT_FILE, tmp_path / PROJECT_FILE, tmp_path / "d"
    for path, statement in (
        (newer, f"PRAGMA user_version = {VERSION + 1}"),
        (other, "CREATE TABLE t (a)"),
    ):
        with closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    damaged.mkdir()
    (damaged / PROJECT_FILE).write_text("not a database " * 99)
    for folder, message in (
        (project.folder, "Upgrade"),
        (tmp_path, "no project"),
        (damaged, "damaged"),
    ):
        before = (folder / PROJECT_FILE).read_bytes()
        with pytest.raises(InputError, match=message):
            Project(folder)
        assert (folder / PROJECT_FILE).read_bytes() == before


def test_a_project_of_format_1_opens_whole(tmp_path, open_page):
    shutil.copytree(FIXTURES / "project-1", tmp_path / "old")
    with Project(tmp_path / "old") as project:
        page = open_page(project, None)
        assert page.get("export?format=given") == (tmp_path / "old/given.conllu").read_text("utf-8")
        assert [entry[:2] for entry in project.teaching().word_list] == [("ne", "ADP")]
        assert page.travel("redo")["step"]["what"] == "skip a sentence"
        while page.get("state")["undo"]:
            page.travel("undo")
        assert not project.teaching().drafts
