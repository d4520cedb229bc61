"""Mend, split and merge words, and split and join sentences. The rest of the tree stays."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from induce.corpus.conllu_lines import (
    FEATS,
    FORM,
    INTERLINEAR,
    LEMMA,
    MISC,
    SENT_ID,
    misc_items,
    misc_value,
    set_misc,
    word_rows,
)
from induce.corpus.sentence import NO_TAG
from induce.editor.draft import Draft
from induce.editor.words import ROOT, TEXT, LinkedWord, linked, relinked, text_of
from induce.system.errors import InputError

_OF_MORPHEMES = (*INTERLINEAR.values(), "MPos")
_BOUNDARY = re.compile(r"([-=~])")
_SAID_ONCE = re.compile(r"#\s*(newdoc|newpar|parallel_id)\b")
_AS_READ = "# text_original = "


def respell(draft: Draft, word: int, form: str) -> Draft:
    """Mend a typo. Every other cell stays."""
    if not form:
        raise InputError("A word cannot be empty. To remove one, merge it with its neighbour.")
    rows = draft.rows
    word_rows(rows)[word][FORM] = form
    comments = [
        f"# text = {text_of(rows)}" if TEXT.match(line) else line for line in draft.comments
    ]
    lines = (*comments, *map("\t".join, rows))
    return _with_text_kept(draft, replace(draft, lines=lines))


def split_word(draft: Draft, place: int, forms: Sequence[str]) -> Draft:
    """Replace a word by several. The longest keeps its tag, its arc and its dependents.

    If they do not spell it, as `de el` does not spell `del`, it stays as a range over them.
    """
    if len(forms) < 2:
        raise InputError("Type the word with a space wherever it should be split.")
    words = linked(draft)
    old = words[place]
    whole, main = list(old.row), forms.index(max(forms, key=len))
    parts = [old if number == main else LinkedWord() for number in range(len(forms))]
    space, token = misc_value(whole[MISC], "SpaceAfter"), old.token
    if not token and "".join(forms) != old.form:
        token = ["_", old.form, *"_" * (MISC - FORM)]
        set_misc(token, {"SpaceAfter": space})
    for part, form, cells in zip(parts, forms, _shared_out(whole[MISC], forms), strict=True):
        part.row[FORM], part.token = form, token
        after = "_" if token else space if part is parts[-1] else "No"
        set_misc(part.row, cells | {"SpaceAfter": after})
    words[place : place + 1] = parts
    return _with_text_kept(draft, relinked(draft, words, draft.comments))


def merge_words(draft: Draft, place: int) -> Draft:
    """Merge a word with the next. The higher of the two keeps its tag and its arc."""
    words = linked(draft)
    if place + 1 >= len(words):
        raise InputError("That is the last word. Choose the first of the two to merge.")
    first, second = words[place : place + 2]
    if first.token is not second.token:
        raise InputError("One of those is part of a longer token. Merge that token's words first.")
    is_lower = second in first.ancestors() or (not first.head and first not in second.ancestors())
    kept, gone = (second, first) if is_lower or second.head is ROOT else (first, second)
    form, last = first.form + second.form, second.row
    if (token := first.token) and sum(word.token is token for word in words) == 2:
        form, last, kept.token = token[FORM], token, None
    cells = {name: _joined(name, first, second) for name in _OF_MORPHEMES}
    cells["SpaceAfter"] = misc_value(last[MISC], "SpaceAfter")
    names = {item.partition("=")[0] for item in misc_items(kept.row)}
    others = [item for item in misc_items(gone.row) if item.partition("=")[0] not in names]
    if kept.tag == NO_TAG:
        kept.tag, kept.row[LEMMA : FEATS + 1] = gone.tag, gone.row[LEMMA : FEATS + 1]
    kept.row[FORM], kept.row[MISC] = form, "|".join(misc_items(kept.row) + others) or "_"
    set_misc(kept.row, cells)
    words.remove(gone)
    for word in words:
        word.head = kept if word.head is gone else word.head
    return _with_text_kept(draft, relinked(draft, words, draft.comments))


def split_sentence(draft: Draft, place: int, name: str) -> tuple[Draft, Draft]:
    """Start a new sentence, with this `name`, at a word. Both have the old one's translation."""
    words = linked(draft)
    if not 0 < place < len(words):
        raise InputError("A sentence already starts there. Choose the new sentence's first word.")
    if words[place].token and words[place].token is words[place - 1].token:
        raise InputError("That word is inside a token. Choose one that starts a token.")
    comments = [
        f"# sent_id = {name}" if SENT_ID.match(line) else line
        for line in draft.comments
        if not _SAID_ONCE.match(line)
    ]
    second = relinked(replace(draft, note=""), words[place:], comments)
    return relinked(draft, words[:place], draft.comments), second


def join_sentences(first: Draft, second: Draft) -> Draft:
    """Make one sentence of two. The second's root is left to the parser, if the first has one."""
    words, later = linked(first), linked(second)
    for word in later if any(word.head is ROOT for word in words) else ():
        if word.head is ROOT:
            word.detach()
    joined = replace(
        first,
        flagged=first.flagged or second.flagged,
        note=" ".join(dict.fromkeys(filter(None, (first.note, second.note)))),
    )
    return relinked(joined, words + later, _joined_comments(first.comments, second.comments))


def _shared_out(misc: str, forms: Sequence[str]) -> list[dict[str, str]]:
    """Give each form its morphemes and their glosses, if it is split where they are."""
    morphemes = _BOUNDARY.split(misc_value(misc, "MSeg"))
    ends = list(accumulate(map(len, morphemes[::2])))
    cuts = list(accumulate(len(_BOUNDARY.sub("", form)) for form in forms))
    cells: list[dict[str, str]] = [{} for _ in forms]
    if len(morphemes) < 2 or not set(cuts) <= set(ends):
        return cells
    places = [0, *(2 * ends.index(cut) + 2 for cut in cuts)]
    for name in _OF_MORPHEMES:
        if len(pieces := _BOUNDARY.split(misc_value(misc, name))) == len(morphemes):
            for cell, start, end in zip(cells, places, places[1:], strict=False):
                cell[name] = "".join(pieces[start : end - 1])
    return cells


def _joined(name: str, *words: LinkedWord) -> str:
    cells = (misc_value(word.row[MISC], name) for word in words)
    return "-".join(cell for cell in cells if cell != "_") or "_"


def _joined_comments(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """Keep the first's name and start, and the second's end. Other values stand side by side."""
    lines = list(first)
    places = {line.partition("=")[0].strip(): n for n, line in enumerate(lines) if "=" in line}
    for line in second:
        name, _, value = map(str.strip, line.partition("="))
        if line in first or SENT_ID.match(line) or _SAID_ONCE.match(line):
            continue
        if name not in places:
            lines.append(line)
        elif name.endswith("AlignEnd"):
            lines[places[name]] = line
        elif not name.endswith("AlignBegin"):
            lines[places[name]] += f" {value}"
    return lines


def _with_text_kept(old: Draft, new: Draft) -> Draft:
    """Note the text as it was read, the first time that it changes."""
    before, after = (
        [match[1] for line in draft.comments if (match := TEXT.match(line))] for draft in (old, new)
    )
    if before == after or any(line.startswith(_AS_READ) for line in new.comments):
        return new
    count = len(new.comments)
    return replace(new, lines=(*new.lines[:count], _AS_READ + before[-1], *new.lines[count:]))
