"""Add the files that the page sends."""

import logging
import os
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from werkzeug.datastructures import FileStorage

from induce.editor.importing import Addition, add, read_texts
from induce.editor.project import Project
from induce.readers.read import CorpusReader
from induce.readers.word_lists import read_word_list
from induce.system.errors import InputError
from induce.system.write_errors import temporary_folder

log = logging.getLogger("induce")

MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES = 100_000_000, 500
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]|^[.-]+')


def add_uploads(
    project: Project, files: Sequence[FileStorage], form: Mapping[str, str]
) -> list[str]:
    """Add them all or none, and return what was said of them."""
    if not files:
        raise InputError("Choose a file to add.")
    options = {name: form[name].strip() for name in ("encoding", "tiers") if form.get(name)}
    with temporary_folder() as folder, _messages() as messages:
        paths = [_saved(file, Path(folder)) for file in files]
        try:
            reader = CorpusReader(options.get("encoding", "utf-8"), tiers=options.get("tiers"))
            if form.get("kind") == "words" or all(path.suffix.lower() == ".lift" for path in paths):
                addition = Addition(word_list=read_word_list(paths, reader.encoding))
            else:
                # The tables of a CLDF dataset are read through its metadata.
                is_dataset = any(path.suffix == ".json" for path in paths)
                paths = [Path(folder)] if is_dataset else paths
                addition = read_texts(project, reader, paths, form.get("kind") != "text")
        except InputError as error:
            raise InputError(str(error).replace(folder + os.sep, "")) from None
        summary = add(project, addition)
    return [*(message.replace(folder + os.sep, "") for message in messages), summary]


def _saved(file: FileStorage, folder: Path) -> Path:
    """Save a file under its own name, of which only the last part counts."""
    name = _UNSAFE.sub("_", re.split(r"[/\\]", file.filename or "")[-1])[-60:] or "text"
    if (path := folder / name).exists():
        raise InputError(f"Two of the files are called {name}. Add them one after the other.")
    file.save(path)
    return path


@contextmanager
def _messages() -> Iterator[list[str]]:
    """Collect what this thread logs."""
    messages: list[str] = []
    thread, handler = threading.get_ident(), logging.Handler()

    def keep(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            messages.append(record.getMessage())
        return False

    handler.addFilter(keep)
    log.addHandler(handler)
    try:
        yield messages
    finally:
        log.removeHandler(handler)
