"""Join a word's morphemes, find its stem, and split off its clitics."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from induce.readers.interlinear.record import BOUNDARIES, Morpheme, Word, value

_NOT_KNOWN = "_"
_BOUNDARY = re.compile(f"[{BOUNDARIES}]")
_LEXICAL = re.compile(r"(?<![^\W_])[^\W\d_]{2}")


def boundary(before: Morpheme, after: Morpheme, letters: str = "") -> str:
    """Return the mark that stands between two morphemes."""
    if before.kind == "proclitic" or after.kind == "enclitic":
        return "="
    for mark in "=~":
        if mark in (before.form[-1:], after.form[:1]) and mark not in letters:
            return mark
    return "-"


def joined_tiers(morphemes: Sequence[Morpheme], letters: str) -> list[str]:
    """Join the forms, the glosses as typed, the glosses and the tags, by the boundary marks."""
    cells = [_cells(part.form, part.gloss, part.tag, letters) for part in morphemes]
    if len(cells) == 1:
        return list(cells[0])
    pattern = "%s".join(["", *[boundary(*pair, letters) for pair in pairwise(morphemes)], ""])
    return [
        pattern % tuple([cell or _NOT_KNOWN for cell in tier]) if any(tier) else ""
        for tier in zip(*cells, strict=True)
    ]


@lru_cache(1 << 16)
def _cells(form: str, gloss: str, tag: str, letters: str) -> tuple[str, str, str, str]:
    form = " ".join(form.strip(_edges(letters)).split())
    gloss, tag = (value(value(cell).strip(BOUNDARIES)) for cell in (gloss, tag))

    def one_cell(cell: str) -> str:
        """Write `look-at` as `look.at` under a form without a hyphen, so that both split alike."""
        is_parallel = len(_BOUNDARY.findall(cell)) == len(_BOUNDARY.findall(form))
        return cell if is_parallel else _BOUNDARY.sub(".", cell)

    return form, gloss, one_cell(gloss), one_cell(tag)


@lru_cache
def _edges(letters: str) -> str:
    return "".join(mark for mark in BOUNDARIES if mark not in letters)


def stem(morphemes: Sequence[Morpheme]) -> Morpheme:
    """Return the morpheme that is likeliest to be the stem: by type, marks, gloss and length."""
    return max(morphemes, key=lambda part: _signs_of_stem(part.form, part.gloss, part.kind))


@lru_cache(1 << 16)
def _signs_of_stem(form: str, gloss: str, kind: str) -> tuple[int, ...]:
    is_affix = kind == "affix" or form != form.strip("-~")
    is_clitic = kind.endswith("clitic") or form != form.strip("=")
    is_lexical = any(not start.isupper() for start in _LEXICAL.findall(gloss))
    return kind == "stem", not is_affix, is_lexical, not is_clitic, len(form)


def split_clitics(word: Word, letters: str) -> list[Word]:
    """Return a host and its clitics as words, or the word alone if their glosses are unclear."""
    morphemes = word.morphemes
    cuts = [i for i, pair in enumerate(pairwise(morphemes), 1) if boundary(*pair, letters) == "="]
    if not cuts or " " in word.form:
        return [word]
    groups = [morphemes[start:end] for start, end in pairwise([0, *cuts, len(morphemes)])]
    edges = _edges(letters) + " "
    forms = ["".join(_sounded(part.form.strip(edges)) for part in group) for group in groups]
    glosses = [gloss.strip() for gloss in word.gloss.strip("=").split("=")]
    if len(glosses) != len(groups):
        if word.gloss and not any(part.gloss for part in morphemes):
            return [word]
        glosses = [""] * len(groups)
    if not all(map(str.strip, forms)):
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
