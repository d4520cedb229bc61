"""Join a word's morphemes, find its stem, and split off its clitics."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from induce.readers.interlinear.record import BOUNDARIES, Morpheme, Word, value

_NOT_KNOWN = "_"
_BOUNDARY = re.compile(f"[{BOUNDARIES}]")
_LEXICAL = re.compile(r"(?<![^\W_])[^\W\d_]{2}")


def boundary(before: Morpheme, after: Morpheme, letters: str = "") -> str:
    """Return the mark that stands between two morphemes."""
    marks = before.form[-1:] + after.form[:1]
    if before.kind == "proclitic" or after.kind == "enclitic":
        return "="
    return next((mark for mark in "=~" if mark in marks and mark not in letters), "-")


def joined(morphemes: Sequence[Morpheme], cells: Iterable[str], edges: str, letters: str) -> str:
    """Join one cell for each morpheme with their boundary marks, without `edges` of their own."""
    parts = [cell.strip(edges + " ") for cell in cells]
    if not any(parts):
        return ""
    marks = ["", *(boundary(*pair, letters) for pair in pairwise(morphemes))]
    return "".join(mark + (part or _NOT_KNOWN) for mark, part in zip(marks, parts, strict=True))


def one_cell(morpheme: Morpheme, cell: str) -> str:
    """Write `look-at` as `look.at` under a morpheme without a hyphen, so that both split alike."""
    cell, form = value(cell.strip(BOUNDARIES)), morpheme.form.strip(BOUNDARIES)
    is_parallel = len(_BOUNDARY.findall(cell)) == len(_BOUNDARY.findall(form))
    return cell if is_parallel else _BOUNDARY.sub(".", cell)


def stem(morphemes: Sequence[Morpheme]) -> Morpheme:
    """Return the morpheme that is likeliest to be the stem: by type, marks, gloss and length."""

    def evidence(morpheme: Morpheme) -> tuple[bool, ...]:
        is_affix = morpheme.kind == "affix" or morpheme.form != morpheme.form.strip("-~")
        is_clitic = morpheme.kind.endswith("clitic") or morpheme.form != morpheme.form.strip("=")
        is_lexical = any(not start.isupper() for start in _LEXICAL.findall(morpheme.gloss))
        return morpheme.kind == "stem", not is_affix, is_lexical, not is_clitic

    return max(morphemes, key=lambda morpheme: (evidence(morpheme), len(morpheme.form)))


def split_clitics(word: Word, letters: str) -> list[Word]:
    """Return a host and its clitics as words, or the word alone if their glosses are unclear."""
    morphemes = word.morphemes
    cuts = [i for i, pair in enumerate(pairwise(morphemes), 1) if boundary(*pair, letters) == "="]
    if not cuts or " " in word.form:
        return [word]
    groups = [morphemes[start:end] for start, end in pairwise([0, *cuts, len(morphemes)])]
    edges = "".join(mark for mark in BOUNDARIES if mark not in letters)
    forms = ["".join(_sounded(part.form.strip(edges)) for part in group) for group in groups]
    glosses = [gloss.strip() for gloss in word.gloss.strip("=").split("=")]
    if len(glosses) != len(groups):
        if word.gloss and not any(part.gloss for part in morphemes):
            return [word]
        glosses = [""] * len(groups)
    if not all(forms):
        return [word]
    tags = word.tag.strip("=").split("=")
    if len(tags) != len(groups):
        host = stem(morphemes)
        tags = [word.tag if any(part is host for part in group) else "" for group in groups]
    return [
        Word(form, gloss, tag, morphemes=group)
        for form, gloss, tag, group in zip(
            _as_spelled(word.form, forms), glosses, tags, groups, strict=True
        )
    ]


def _sounded(form: str) -> str:
    return "" if form in ("0", "∅", "Ø") else form


def _as_spelled(token: str, forms: list[str]) -> list[str]:
    """Cut the token into its words, if it shows where. Otherwise they keep their `forms`."""
    if len(pieces := token.split("=")) == len(forms) and all(pieces):
        return pieces
    ends = [0, *accumulate(map(len, forms))]
    pieces = [token[start:end] for start, end in pairwise(ends)]
    is_sum = ends[-1] == len(token) and token.lower() == "".join(forms).lower()
    return pieces if is_sum else forms
