"""Give the words of a text line the morphemes, glosses and tags that stand under them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from induce.readers.interlinear.matching import likeness, matches
from induce.readers.interlinear.morphemes import stem
from induce.readers.interlinear.record import BOUNDARIES, Morpheme, Word, is_pseudo_word, segmented

_CONTENT = re.compile(r"[^\W_]|\*\*")
# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese.
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]")


class Cell(NamedTuple):
    """A column of the morpheme line: a word (`hund-ar`) or a morpheme (`-ar`), and its values."""

    form: str
    gloss: str = ""
    tag: str = ""


Analysis = list[Cell]
"""The cells of one word."""


def has_content(token: str) -> bool:
    """Whether a token is more than punctuation. Toolbox's `***` stands for a word or a gloss."""
    return bool(_CONTENT.search(token))


def grouped(forms: Sequence[str], marks: str = BOUNDARIES, lone: bool = True) -> list[list[int]]:
    """Group the indices of morphemes into words: `na- kal -u`, and with `lone` also `kal - u`."""
    groups: list[list[int]] = []
    is_open = False
    for index, form in enumerate(forms):
        binds = lone or bool(form.strip(marks))
        if groups and binds and (is_open or form.startswith(tuple(marks))):
            groups[-1].append(index)
        else:
            groups.append([index])
        is_open = binds and form.endswith(tuple(marks))
    return groups


def analyses_of(cells: Sequence[Cell], tokens: Sequence[str]) -> list[Analysis]:
    """Group cells into words by their boundary marks, as many as the text has if that can be.

    The text may write a clitic apart, and a dash in it joins nothing.
    """
    forms = [cell.form for cell in cells]
    lone = not any(token in ("-", "--") for token in tokens)
    ways = [(BOUNDARIES, True), (BOUNDARIES, False), ("-~", lone)]
    for marks, binds in ways if tokens else ways[:1]:
        analyses = [[cells[i] for i in group] for group in grouped(forms, marks, binds)]
        if sum(map(_is_word, analyses)) == sum(map(has_content, tokens)):
            break
    return analyses


def analysed_words(tokens: Sequence[str], analyses: list[Analysis]) -> tuple[list[Word], str]:
    """Return the tokens as words with their analyses, and how they fail to line up, if they do.

    Without tokens, or in a script without spaces, the analyses are the words.
    """
    typed = set(tokens)
    analyses = [cells for cells in analyses if _is_word(cells) or _form(cells) in typed]
    is_unspaced = len(analyses) > 2 * len(tokens) and _UNSPACED.search("".join(tokens))
    if not tokens or is_unspaced:
        return [analysed(_spelled(cells), cells) for cells in analyses], ""
    words = [Word(token) for token in tokens]
    places = [i for i, token in enumerate(tokens) if has_content(token)]
    analyses = [cells for cells in analyses if has_content(_form(cells))]
    placed = used = 0
    for match in matches([tokens[i] for i in places], list(map(_form, analyses))):
        indices = [places[i] for i in match.words]
        cells = list(chain.from_iterable(analyses[j] for j in match.analyses))
        shares = [cells] if len(indices) == 1 else _shared([tokens[i] for i in indices], cells)
        for index, share in zip(indices, shares, strict=False):
            words[index] = analysed(tokens[index], share)
        placed, used = placed + len(shares), used + (len(match.analyses) if shares else 0)
    if not analyses or (placed, used) == (len(places), len(analyses)):
        return words, ""
    return words, f"words {len(places)}, analyses {len(analyses)}, words matched {placed}"


def analysed(token: str, cells: Analysis) -> Word:
    """Return a token with the morphemes of its cells."""
    morphemes = [part for cell in cells for part in _morphemes(cell, len(cells) > 1)]
    if not any(part.form.strip("*") for part in morphemes):
        morphemes = []
    gloss, tag = cells[0][1:] if len(cells) == 1 else ("", "")
    is_on_morphemes = any(part.tag for part in morphemes)
    return Word(token, gloss, "" if is_on_morphemes else tag, morphemes=morphemes)


def _morphemes(cell: Cell, is_part: bool) -> Iterator[Morpheme]:
    parts = segmented(*cell) if cell.form.strip(BOUNDARIES) else []
    if is_part and parts:
        if cell.gloss and not parts[0].gloss:
            parts = [Morpheme(*cell)]
        elif cell.tag and not parts[0].tag:
            stem(parts).tag = cell.tag
    yield from parts


def _shared(tokens: list[str], cells: Analysis) -> list[Analysis]:
    """Share one analysis between two words, at a morpheme's edge or as one `sa_te` for both."""
    if len(cells) == 1 and len(forms := re.split("[_ ]", cells[0].form)) == 2:
        glosses = cells[0].gloss.split() if cells[0].gloss.count(" ") == 1 else [cells[0].gloss] * 2
        return [[Cell(*half, cells[0].tag)] for half in zip(forms, glosses, strict=True)]
    morphemes = (part for cell in cells for part in _morphemes(cell, True))
    parts = [Cell(part.form, part.gloss.strip("-"), part.tag.strip("-")) for part in morphemes]
    halves = ([parts[:cut], parts[cut:]] for cut in range(1, min(len(parts), 20)))
    return max(halves, key=lambda two: sum(map(likeness, tokens, map(_form, two))), default=[])


def _form(cells: Analysis) -> str:
    return "".join(cell.form for cell in cells)


def _spelled(cells: Analysis) -> str:
    return re.sub("[-=~]", "", _form(cells)) or _form(cells)


def _is_word(cells: Analysis) -> bool:
    form = _form(cells)
    return has_content(form) and (form[0] == "*" or not (form == "ZERO" or is_pseudo_word(form)))
