"""The formats of corpus files, the names of their columns, and how one file is laid out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from induce.system.errors import InputError
from induce.system.text import SEPARATOR_NAMES, plain_name

UNREAD = "_"
CONLLU = ("id", "word", "lemma", "tag", "xpos", "feats", "head", "deprel", "deps", "misc")
WORD_ID = re.compile(r"[0-9]{1,9}([-.][0-9]{1,9})?")

_ROLES = {
    name: role
    for role, names in {
        "sentence": "sentence sent sentenceid sentid sentenceno sentencenumber sentno sentenceidx "
        "document documentid doc docid",
        "id": "id index tokenid wordid",
        "word": "form word words token tokens wordform",
        "lemma": "lemma",
        "tag": "upos upostag cpos cpostag pos tag tags partofspeech",
        "xpos": "xpos xpostag postag",
        "feats": "feats feat features morphology",
        "head": "head headtokenid",
        "deprel": "deprel relation",
        "deps": "deps",
        "misc": "misc",
    }.items()
    for name in names.split()
}
# What the well-known formats call the columns that are of no use here.
_UNREAD_NAMES = re.compile(
    r"|ignore|skip|other|x|chunk|ner?|entity|reading|p(lemma|pos|feats?|head|deprel)|(fill|a)?preds?"
)


@dataclass(frozen=True)
class FileLayout:
    """A file's format and columns, and all else that a reader needs to know of it."""

    format: str
    family: Literal["rows", "lines", "brackets", "interlinear"] = "rows"
    columns: tuple[str, ...] = ()
    """Each column's role: one of CONLLU, `sentence`, UNREAD, or a CoNLL-U Plus name in capitals."""
    separator: str = ""
    """What stands between the cells of a row, or between a word and its tag."""
    start: int = 0
    """How many lines at the top are titles, comments and the header."""
    header: tuple[str, ...] = ()
    width: int = 0
    """How many cells most rows have, empty ones included."""
    ragged: bool = False
    """Whether a row may go on past `columns`."""
    ends: tuple[Literal["line", "gap", "stop"], ...] = ("gap",)
    """What ends a sentence, besides markup and numbering: a line end, a blank line, a full stop."""
    tags: frozenset[str] = frozenset()
    """The tags of the first lines, which tell a word `#` from a comment."""
    joined_marks: bool = False
    """Whether plain text has its punctuation against the words, to be split off."""

    @property
    def is_tagged(self) -> bool:
        return "tag" in self.columns or "xpos" in self.columns

    def __str__(self) -> str:
        if self.joined_marks:
            return f"{self.format} (punctuation split off)"
        is_conllu = (self.format, self.columns) == ("conllu", CONLLU)
        if self.format == "text" or self.family == "interlinear" or is_conllu:
            return self.format
        if self.family == "lines" and self.separator:
            details = self.separator.join(self.columns)
        else:
            details = ",".join(self.columns)
            if self.family == "rows" and len(self.columns) > 1:
                details += f" between {SEPARATOR_NAMES[self.separator]}"
        if "stop" in self.ends:
            details += "; a sentence ends at . ! or ?"
        return f"{self.format} ({details})"


def _rows(format: str, columns: str = "", separator: str = "") -> FileLayout:
    return FileLayout(format, "rows", tuple(columns.split()), separator, ragged=bool(columns))


INPUT_FORMATS = {
    layout.format: layout
    for layout in (
        FileLayout("conllu", "rows", CONLLU),
        _rows("conll2003", "word tag _ _"),
        _rows("conll2009", "id word lemma _ tag _ feats _ head _ deprel"),
        _rows("columns"),
        _rows("csv", separator=","),
        _rows("tsv", separator="\t"),
        _rows("vertical"),
        _rows("chasen", "word _ lemma tag", "\t"),
        _rows("mecab", "word tag", "\t"),
        FileLayout("tagged", "lines", ends=("line",)),
        FileLayout("wrapped", "lines"),
        FileLayout("brackets", "brackets", ("tag", "word")),
        FileLayout("text", "lines", ("word",), ends=("line",)),
        *(
            FileLayout(name, "interlinear", ("word", "xpos"))
            for name in ("flextext", "toolbox", "eaf", "cldf", "sigmorphon")
        ),
    )
}
"""The part of a layout that each `--input-format` settles. The rest is taken from the file."""
_OTHER_NAMES = {
    **dict.fromkeys(("conllx", "conllup", "conlluplus"), "conllu"),
    **dict.fromkeys(("treetagger", "cwb", "vrt"), "vertical"),
    **dict.fromkeys(("penn", "ptb"), "brackets"),
    **dict.fromkeys(("shoebox", "sfm"), "toolbox"),
    **{"plain": "text", "flex": "flextext", "elan": "eaf"},
}
HOW_TO_NAME = (
    f"Name the format with --input-format ({', '.join(INPUT_FORMATS)}), or the columns with "
    "--columns, such as word,tag or id,word,_,tag."
)


class UnknownFormat(InputError):
    """The file is no corpus in any format that is read."""


def format_named(name: str | None) -> str | None:
    key = re.sub(r"[-_ ]", "", (name or "auto").lower())
    key = _OTHER_NAMES.get(key, key)
    if key != "auto" and key not in INPUT_FORMATS:
        raise InputError(
            f"--input-format cannot be '{name}'. Choose from {', '.join(INPUT_FORMATS)}."
        )
    return None if key == "auto" else key


def role_of(name: str) -> str:
    """Return what a column of this name holds, or UNREAD."""
    return _ROLES.get(plain_name(name), UNREAD)


def columns_named(names: str | Sequence[str] | None) -> tuple[str, ...]:
    """Return the roles that `--columns` names, as `word,tag`, as `word tag` or in a sequence."""
    if names is None:
        return ()
    names = re.split(r"\s*[,;]\s*|\s+", names.strip()) if isinstance(names, str) else list(names)
    roles = list(map(role_of, names))
    for column, (name, role) in enumerate(zip(names, roles, strict=True)):
        if role == UNREAD and not _UNREAD_NAMES.fullmatch(plain_name(name)):
            raise InputError(
                f"--columns cannot have '{name}'. Choose from {', '.join(CONLLU)} and sentence, "
                "and write _ for a column that is not to be read."
            )
        if role not in (UNREAD, "sentence") and role in roles[:column]:
            raise InputError(f"--columns names the {role} twice. Write _ for one of the two.")
    if "word" not in roles:
        raise InputError("--columns does not say where the word is. Write such as word,tag.")
    return tuple(roles)
