"""The comments by which an exported sentence carries its status, its flag and its note."""

from dataclasses import replace

from induce.corpus.sentence import Sentence
from induce.editor.draft import Draft

_STATUS, _FLAG, _NOTE = "# ccg_status = ", "# ccg_flag = yes", "# ccg_note = "


def remarks_of(draft: Draft) -> list[str]:
    status = _STATUS + ("checked" if draft.status == "checked" else "unchecked")
    remarks = status, _FLAG if draft.flagged else "", draft.note and _NOTE + draft.note
    return list(filter(None, remarks))


def with_remarks(draft: Draft) -> Sentence:
    count = len(draft.comments)
    lines = (*draft.lines[:count], *remarks_of(draft), *draft.lines[count:])
    return replace(draft.sentence, source=lines)


def with_remarks_read(draft: Draft) -> Draft:
    """Move an exported sentence's flag and note out of its comments."""
    notes = [line.removeprefix(_NOTE) for line in draft.lines if line.startswith(_NOTE)]
    lines = tuple(line for line in draft.lines if not line.startswith((_STATUS, _FLAG, _NOTE)))
    return replace(draft, lines=lines, flagged=_FLAG in draft.lines, note=" ".join(notes))
