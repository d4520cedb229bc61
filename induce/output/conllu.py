"""CoNLL-U: the input's own lines, with the predicted tree and the categories filled in."""

import re
from collections.abc import Iterable, Iterator, Sequence

from induce.ccg.category import PUNCT
from induce.ccg.derivation import Parse
from induce.corpus.layout import CONLLU_NAMES, DECLARATION
from induce.corpus.sentence import RANK_COMMENT, Sentence
from induce.corpus.tagsets import UNIVERSAL

_OUR_MISC = (
    *("CCG=", "CCGConfidence=", "HeadConfidence=", "LabelConfidence=", "HeadPosterior="),
    *("DerivationHead=", "Fragments=", "Unseen="),
)
_SENT_ID = re.compile(r"#\s*sent_id\b[\s=:]*(.*)")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_SAID_ONCE = re.compile(r"#\s*(newdoc|newpar|parallel_id)\b")
_STANDARD = len(CONLLU_NAMES)


def conllu(parses: Iterable[Parse]) -> Iterator[str]:
    """Give all the parses of one file in one call, so that each has a `sent_id` of its own."""
    names = _SentenceNames()
    extras: list[str] | None = None
    for best in parses:
        if extras is None:
            extras = _extra_columns(best.sentence)
            if extras:
                yield DECLARATION + " ".join([*CONLLU_NAMES, *extras]) + "\n"
        name = names.unique(_stated(_SENT_ID, best.sentence))
        for rank, parse in enumerate((best, *best.alternatives), 1):
            rows = _rows(parse, extras)
            lines = [f"{RANK_COMMENT}{rank}"] if best.alternatives else []
            own = name if rank == 1 else names.unique(f"{name}-rank{rank}")
            lines += _comments(parse.sentence, own, rows, is_repeat=rank > 1)
            yield "\n".join([*lines, *map("\t".join, rows)]) + "\n\n"


class _SentenceNames:
    """Sentences without a name are numbered, and a name that is taken gets a suffix."""

    def __init__(self) -> None:
        self._numbered = 0
        self._uses: dict[str, int] = {}

    def unique(self, given: str) -> str:
        if not given:
            self._numbered += 1
            while str(self._numbered) in self._uses:
                self._numbered += 1
            return str(self._numbered)
        name = stem = "_".join(given.split())
        while name in self._uses or self._is_a_number_given_out(name):
            self._uses[stem] = self._uses.get(stem, 1) + 1
            name = f"{stem}-{self._uses[stem]}"
        self._uses[name] = 1
        return name

    def _is_a_number_given_out(self, name: str) -> bool:
        return bool(re.fullmatch(r"[1-9][0-9]{0,11}", name)) and int(name) <= self._numbered


def _stated(comment: re.Pattern[str], sentence: Sentence) -> str:
    """The last value. An earlier one belongs to a sentence that was commented out."""
    found = [match[1].strip() for line in sentence.source if (match := comment.match(line))]
    return found[-1] if found else ""


def _comments(sentence: Sentence, name: str, rows: list[list[str]], is_repeat: bool) -> list[str]:
    ours = {
        _SENT_ID: f"# sent_id = {name}",
        _TEXT: f"# text = {_stated(_TEXT, sentence) or _text(rows)}",
    }
    lines = []
    for line in sentence.source:
        if line[0] != "#" or line.startswith((RANK_COMMENT, DECLARATION)):
            continue
        if kind := next((kind for kind in (_SENT_ID, _TEXT) if kind.match(line)), None):
            lines += [ours.pop(kind)] if kind in ours else []
        elif not (is_repeat and _SAID_ONCE.match(line)):
            lines.append(line)
    return [*lines, *ours.values()]


def _text(rows: list[list[str]]) -> str:
    """The tokens, with a range in place of its words."""
    parts, covered = [], 0
    for cells in rows:
        first, _, last = cells[0].partition("-")
        if int(first) > covered:
            parts.append(cells[1] + " " * ("SpaceAfter=No" not in cells[9].split("|")))
            covered = int(last or first)
    return "".join(parts).rstrip()


def _extra_columns(sentence: Sentence) -> list[str]:
    first = sentence.source[0] if sentence.source else ""
    is_plus = first.startswith(DECLARATION)
    return first.removeprefix(DECLARATION).split()[_STANDARD:] if is_plus else []


def _rows(parse: Parse, extras: Sequence[str]) -> list[list[str]]:
    """DEPS and empty nodes are left out: they are the input's own analysis, and not ours."""
    sentence, categories = parse.sentence, parse.categories
    own_extras, rows = _extra_columns(sentence), []
    for line in sentence.source or _bare_rows(sentence):
        cells = line.split("\t")
        if line[0] == "#" or "." in cells[0]:
            continue
        given = dict(zip(own_extras, cells[_STANDARD:], strict=False)) if own_extras else {}
        kept = [given.pop(name, "_") for name in extras]
        misc = [own for own in cells[9].split("|") if own != "_" and not own.startswith(_OUR_MISC)]
        # A file has one set of columns, which its first sentence has settled.
        misc += [f"{name}={c}".replace("|", r"\p") for name, c in given.items() if c != "_"]
        arc = ["_", "_"]
        if cells[0].isdigit():
            i = int(cells[0]) - 1
            is_punct = parse.relations[i] == "dep" and categories[i] == PUNCT
            arc = [str(parse.heads[i]), "punct" if is_punct else parse.relations[i]]
            cells[3] = _tag(sentence, i, cells)
            is_new = sentence.predicted_tags and "PredictedTag=Yes" not in misc
            misc += f"CCG={categories[i]}", *_remarks(parse, i), *["PredictedTag=Yes"] * is_new
        rows.append([*cells[:6], *arc, "_", "|".join(misc) or "_", *kept])
    return rows


def _tag(sentence: Sentence, i: int, cells: list[str]) -> str:
    if sentence.predicted_tags or cells[3] == cells[4] == "_":
        return sentence.tags[i]
    return cells[3].upper() if cells[3].upper() in UNIVERSAL else cells[3]


def _remarks(parse: Parse, i: int) -> Iterator[str]:
    yield (
        f"CCGConfidence={parse.category_confidence[i]:.2f}|"
        f"HeadConfidence={parse.head_confidence[i]:.2f}|"
        f"LabelConfidence={parse.relation_confidence[i]:.2f}|"
        f"HeadPosterior={parse.head_posterior[i]:.2f}"
    )
    if parse.derivation_heads[i] != parse.heads[i]:
        yield f"DerivationHead={parse.derivation_heads[i]}"
    if parse.heads[i] == 0 and not parse.complete:
        yield "Fragments=Yes"
    if i in parse.unseen_tags or i in parse.unseen_words:
        yield "Unseen=Tag" if i in parse.unseen_tags else "Unseen=Word"


def _bare_rows(sentence: Sentence) -> Iterator[str]:
    empty = ("_",) * len(sentence)
    columns = (
        sentence.words,
        sentence.lemmas,
        sentence.tags,
        sentence.fine_tags,
        sentence.features,
    )
    for number, cells in enumerate(zip(*(c or empty for c in columns), strict=True), 1):
        safe = [re.sub(r"[\t\r\n]", " ", cell) or "_" for cell in cells]
        yield "\t".join([str(number), *safe, "_", "_", "_", "_"])
