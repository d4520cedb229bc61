"""The editor's web application: the page, and the requests that it makes."""

from __future__ import annotations

import logging
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flask import Flask, abort, request, send_from_directory
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from induce import output
from induce.corpus.sentence import NO_TAG
from induce.editor import browsing
from induce.editor.background import Background
from induce.editor.cells import Clash
from induce.editor.edits import edit_sentence, field_of, tag_word
from induce.editor.exporting import EXPORT_FORMATS, export_project
from induce.editor.guard import Guard
from induce.editor.project import Project, Teaching
from induce.editor.retraining import reason
from induce.editor.searching import ProjectSearch
from induce.editor.sentence_view import sentence_view
from induce.editor.store import Outdated, StorageError
from induce.editor.uploads import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES, add_uploads
from induce.editor.word_view import usual_cells, words_view
from induce.output.matches import MATCH_FORMATS
from induce.system.errors import InputError

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

log = logging.getLogger("induce")

Json = dict[str, Any]

_MAX_REQUEST_BYTES = 2_000_000
_SHARED = Path(output.__file__).parent / "templates"
_FAULTS = {Clash: 422, Outdated: 409, StorageError: 507, InputError: 400, OSError: 507}
_MOVES_ON = ("accept", "skip")


class Editor:
    """Each request that changes the project answers only once the change is on disk."""

    def __init__(self, project: Project, background: Background) -> None:
        self._project, self._background = project, background
        self.app = app = Flask(__name__)
        app.config.update(
            MAX_CONTENT_LENGTH=_MAX_REQUEST_BYTES, MAX_FORM_PARTS=MAX_UPLOAD_FILES + 9
        )
        self.guard = Guard(app)
        app.register_error_handler(Exception, _fault)
        for method, rule, answer in (
            ("GET", "/", self.page),
            ("GET", "/shared/<any('elements.js', 'drawing.js', 'sketch.css'):name>", self.shared),
            ("GET", "/api/state", self.state),
            ("GET", "/api/next", self.next),
            ("GET", "/api/sentences", self.sentences),
            ("GET", "/api/sentences/<int:key>", self.sentence),
            ("POST", "/api/sentences/<int:key>", self.edit),
            ("GET", "/api/matches", self.matches),
            ("GET", "/api/sketch", self.sketch),
            ("GET", "/api/words", self.words),
            ("POST", "/api/words", self.tag),
            ("GET", "/api/usual", self.usual),
            ("GET", "/api/slips", self.slips),
            ("POST", "/api/<any(undo, redo):direction>", self.travel),
            ("POST", "/api/files", self.upload),
            ("GET", "/api/export", self.export),
            ("POST", "/api/learn", self.learn),
        ):
            app.add_url_rule(rule, view_func=answer, methods=[method])  # type: ignore[arg-type]

    def page(self) -> Response:
        return self.app.send_static_file("index.html")

    def shared(self, name: str) -> Response:
        return send_from_directory(_SHARED, name)

    def state(self) -> Json:
        project = self._project
        teaching, (undo, redo) = project.teaching(), project.steps()
        watched = request.args.get("sentence", type=int)
        return {
            "project": project.folder.resolve().name,
            "revision": project.revision,
            "sentence_revision": teaching.revisions.get(watched or 0),
            "undo": undo and undo._asdict(),
            "redo": redo and redo._asdict(),
            "learning": self._background.status(),
            "progress": browsing.progress(teaching, self._background.survey),
            "upload_limit": MAX_UPLOAD_BYTES,
        }

    def next(self) -> Json:
        return {"sentence": self._next(request.args.get("but", type=int))}

    def sentences(self) -> Json:
        teaching, given = self._project.teaching(), request.args.get
        found: dict[int, list[int]] = {key: [] for key in _filtered(teaching)}
        counts: Json = {}
        if (given("query", "") + given("by", "")).strip():
            try:
                search = self._search(teaching)
                found, counts = search.marked_words(), search.counts()
            except InputError as error:  # While a query is being typed, most of it is faulty.
                found, counts = {}, {"fault": str(error)}
        survey, order = self._background.survey, given("order", "text")
        return browsing.sentences_view(teaching, survey, found, order, _offset()) | counts

    def matches(self) -> Response:
        write = MATCH_FORMATS[_format(MATCH_FORMATS)]
        return _file("".join(write(self._search(self._project.teaching()).matches)))

    def sketch(self) -> Response:
        from induce.output.sketch import SKETCH_FORMATS, html_body
        from induce.sketch.sketch import make_sketch

        writers = {"body": html_body, **SKETCH_FORMATS}
        write, trees = writers[_format(writers)], self._background.trees(self._project.teaching())
        return _file(write(make_sketch(self._project.folder.resolve().name, [*trees.values()])))

    def sentence(self, key: int) -> Json:
        if (view := self._view(key)) is None:
            abort(404, "That sentence is no longer in the project.")
        return {"sentence": view}

    def edit(self, key: int) -> Json:
        edit_sentence(self._project, key, body := _body())
        moves_on = body["action"] in _MOVES_ON
        try:
            view = self._next(key) if moves_on else self._view(key)
            return {"sentence": view, "state": self.state()}
        finally:
            draft = self._project.teaching().drafts.get(key)
            if moves_on or (draft and draft.status == "checked"):
                self._background.wake()

    def words(self) -> Json:
        query, listed = request.args.get("query", "").strip(), "listed" in request.args
        survey = self._background.survey
        return words_view(self._project, survey, self._grammar, query, listed, _offset())

    def tag(self) -> Json:
        change = tag_word(self._project, _body())
        self._background.wake()
        ((key, rows),), state = change.records.items(), self.state()
        tags = [tag for _, tag, _ in rows or () if tag != NO_TAG]
        return {"state": state, "revision": self._project.revision_of(*key), "tags": tags}

    def usual(self) -> Json:
        form, tag = (request.args.get(name, "") for name in ("form", "tag"))
        return usual_cells(self._project.teaching(), form, tag)

    def slips(self) -> Json:
        return {"slips": browsing.slips_view(self._project.teaching(), self._background.survey)}

    def travel(self, direction: str) -> Json:
        step = self._project.travel(field_of(_body(), "step", int), back=direction == "undo")
        self._background.wake()
        return {"step": step._asdict(), "state": self.state()}

    def upload(self) -> Json:
        request.max_content_length = MAX_UPLOAD_BYTES
        messages = add_uploads(self._project, request.files.getlist("files"), request.form)
        self._background.wake()
        return {"messages": messages, "state": self.state()}

    def export(self) -> Response:
        def grammar() -> Grammar:
            if model := self._background.awaited_model():
                return model.grammar
            raise InputError("Learning has failed, so export the format with only what you gave.")

        teaching, format = self._project.teaching(), _format(EXPORT_FORMATS)
        return _file("".join(export_project(teaching, grammar, format, "checked" in request.args)))

    def learn(self) -> Json:
        self._background.retry()
        return {"state": self.state()}

    @property
    def _grammar(self) -> Grammar | None:
        model = self._background.model
        return model.grammar if model else None

    def _search(self, teaching: Teaching) -> ProjectSearch:
        trees, given = self._background.trees(teaching), request.args.get
        chosen = {key: trees[key] for key in _filtered(teaching)}
        return ProjectSearch(chosen, given("query", ""), given("by", "").strip(), given("group"))

    def _next(self, but: int | None) -> Json | None:
        key = browsing.next_sentence(self._project.teaching(), self._background.survey, but)
        return None if key is None else self._view(key)

    def _view(self, key: int) -> Json | None:
        """A fault of the parser leaves the sentence open to editing by hand."""
        teaching, model = self._project.teaching(), self._background.model
        if key not in teaching.drafts:
            return None
        try:
            view = sentence_view(teaching, key, model.grammar if model else None)
        except Exception as error:
            view = sentence_view(teaching, key, None) | {"error": reason(error)}
        return view | {"model": model.number if model else 0}


def _body() -> Json:
    if not isinstance(body := request.get_json(), dict):
        raise InputError("The request is not a JSON object. Reload the page.")
    return body


def _filtered(teaching: Teaching) -> list[int]:
    return browsing.filtered(teaching, request.args.get("filter", "all"))


def _format(names: Collection[str]) -> str:
    """The format that is asked for, or else the first."""
    if (format := request.args.get("format", next(iter(names)))) not in names:
        raise InputError(f"The format is one of {', '.join(names)}.")
    return format


def _file(text: str) -> Response:
    """It is made whole first, so that a fault cannot pass for a short file."""
    return Response(text, mimetype="text/plain")


def _offset() -> int:
    return max(request.args.get("offset", 0, type=int), 0)


def _fault(error: Exception) -> Response | tuple[Json, int]:
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or ""
        if status == 413 and request.endpoint == "upload":
            message = (
                f"The page takes {MAX_UPLOAD_FILES} files and {MAX_UPLOAD_BYTES // 10**6} MB at "
                "once. Add more from the command line: induce edit PROJECT FILE..."
            )
    else:
        status = next((code for kind, code in _FAULTS.items() if isinstance(error, kind)), 500)
        message = reason(error)
        if status >= 500:
            log.warning("%s", message)
    if not request.path.startswith("/api/"):
        return Response(message, status, mimetype="text/plain")
    return {"error": message}, status
