"""Projects on disk, and an editor whose model is the toy grammar."""

from itertools import count

import pytest

from induce.editor.app import Editor
from induce.editor.background import Background, WarmModel
from induce.editor.importing import add, read_texts
from induce.editor.project import Project
from induce.readers.read import CorpusReader

TEXT = """\
The/DET dog/NOUN saw/VERB the/DET cat/NOUN ./PUNCT
She/PRON ate/VERB big/ADJ cookies/NOUN
Dogs/NOUN bark/VERB
"""


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "project", may_create=True) as project:
        yield project


@pytest.fixture
def bring(project, tmp_path):
    """Add a text to the project as a file. Spaces in the rows of CoNLL-U stand for tabs."""
    numbers = count(1)

    def bring(text, name=None, with_trees=True):
        lines = [
            "\t".join(line.split()) if line[:1].isdigit() else line for line in text.split("\n")
        ]
        path = tmp_path / (name or f"text{next(numbers)}.txt")
        path.write_text("\n".join(lines), "utf-8")
        add(project, read_texts(project, CorpusReader(), [path], with_trees))
        return list(project.teaching().drafts.values())

    return bring


class Page:
    """Makes the requests that the page makes."""

    def __init__(self, project, grammar):
        self.background = Background(project)
        self.background.model = grammar and WarmModel(grammar, project.teaching(), 1)
        self.editor = Editor(project, self.background)
        self.client = self.editor.app.test_client()
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.editor.guard.token}"

    def get(self, path, status=200):
        response = self.client.get(f"/api/{path}")
        assert response.status_code == status, response.text
        return response.json if response.is_json else response.text

    def post(self, path, status=200, **body):
        response = self.client.post(f"/api/{path}", json=body)
        assert response.status_code == status, response.text
        return response.json

    def view(self, key):
        return self.get(f"sentences/{key}")["sentence"]

    def edit(self, key, action, word=0, value=None, status=200, view=None, **more):
        view = view or self.view(key)
        body = {"revision": view["revision"], "shown": view["words"], "word": word, "value": value}
        answer = self.post(f"sentences/{key}", status, action=action, **body | more)
        return answer["sentence" if status == 200 else "error"]

    def travel(self, direction):
        return self.post(direction, step=self.get("state")[direction]["number"])


@pytest.fixture
def open_page():
    return Page


@pytest.fixture
def page(project, bring, toy_grammar):
    bring(TEXT)
    return Page(project, toy_grammar)


@pytest.fixture
def by_hand(project):
    """A page with no model."""
    return Page(project, None)
