"""Split the punctuation off the words of a line, by what is known of the orthography."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, takewhile

from induce.corpus.orthography import spelling
from induce.tagging.letters import (
    ADDRESS,
    FINAL,
    INITIAL,
    MAY_BE_LETTERS,
    has_letters,
    letter_share,
    positions,
    runs,
    shape,
)
from induce.tagging.sentence_ends import TypedToken, initial
from induce.tagging.tokens import as_typed, visible

_MARK = re.compile(r"\.{2,}|-{2,}|፡፡|::|\|\||.")
_INITIALS = re.compile(r"(?:[^\W\d_]\.){2,12}(?!\w)")
_ENCLOSING = frozenset("()[]\"“”„«»‘’',")
_BRACKETS = {")": "(", "]": "[", "}": "{"}
_PIECE = re.compile(r"\w+|.")
_LONGEST_FORM = 12
"""The longest known form that is looked for, in runs of letters and marks: `U.S.` has four."""
_LEAST_SHARE = (0.2, 0.5, 0.97)
"""A mark stays in its word if it is a letter more often than this, by how many signs there are that
it is punctuation here: the word is known without it, and it stands where punctuation would."""


class WordSplitter:
    """Splits at the marks that are no letters, and keeps known forms such as `e-mail` whole."""

    def __init__(self, forms: Mapping[str, int], shares: Mapping[str, float], letters: str) -> None:
        self._forms, self._shares, self._letters = forms, shares, frozenset(shape(letters))
        marked = [form for form, count in forms.items() if count and not form.isalpha()]
        self._starts = {
            start for form in marked for start in accumulate(_PIECE.findall(form)[:_LONGEST_FORM])
        }
        listed = "\n".join(marked)
        self._splits_initials = "." in forms and not re.search(r"[^\s\d.]\.[^\s\d.]", listed)
        self._has_ordinals = bool(re.search(r"^\d+\.$", listed, re.MULTILINE))

    def tokens(self, chunks: Sequence[TypedToken], is_tokenised: bool) -> list[TypedToken]:
        """Split the stretches between a line's spaces, unless it is tokenised already."""
        if is_tokenised:
            return list(self._with_known_forms(chunks, abbreviates=False))
        tokens = []
        quoted = _quoted(chunks)
        for index, chunk in enumerate(chunks):
            if chunk.form.isalpha():
                tokens.append(chunk)
                continue
            is_end = index + 1 == len(chunks) or initial(chunks[index + 1].form).isupper()
            expected = ("?!:|" if is_end else "") + ("'`" if index in quoted else "")
            shown = chunk.form if chunk.form.isascii() else visible(chunk.form)
            forms = [form for part in shown.split(" ") for form in self._split(part, expected)]
            if shown != chunk.form:
                forms = list(as_typed(forms, chunk.form))
            tokens += [
                *(TypedToken(form, "") for form in forms[:-1]),
                TypedToken(forms[-1], chunk.space),
            ]
        return list(self._with_known_forms(tokens, abbreviates=True))

    def _split(self, chunk: str, expected: str) -> list[str]:
        """Split text without spaces. The `expected` marks stand where punctuation would."""
        parts = runs(chunk)
        if len(parts) == 1:
            return [chunk] if chunk and _ENCLOSING.isdisjoint(chunk) else _MARK.findall(chunk)
        offsets = [0, *accumulate(map(len, parts))]
        cuts = {0, len(chunk)}
        for index, position in positions(parts):
            start, end = offsets[index : index + 2]
            if index in (0, len(parts) - 1) or not self._joins(parts, index, position):
                number = "number " if position.startswith("number") else ""
                if index > 0:
                    start += self._kept(parts, index, number + FINAL, expected)
                if index < len(parts) - 1:
                    end = max(start, end - self._kept(parts, index, number + INITIAL, expected))
                if start == end and 0 < index < len(parts) - 1:
                    start, end = offsets[index : index + 2]
                cuts.update(accumulate(map(len, _MARK.findall(chunk[start:end])), initial=start))
        fixed = ADDRESS.match(chunk, offsets[1]) or self._initials(chunk, offsets[1])
        if fixed:
            cuts = {cut for cut in cuts if not fixed.start() < cut < fixed.end()} | {fixed.end()}
        return [chunk[start:end] for start, end in pairwise(sorted(cuts))]

    def _initials(self, chunk: str, start: int) -> re.Match[str] | None:
        match = _INITIALS.match(chunk, start)
        if match and self._splits_initials and all(map(self._forms.get, spelling(match[0]))):
            return None
        return match

    def _joins(self, parts: Sequence[str], index: int, position: str) -> bool:
        """Whether the marks between two runs of letters are letters too."""
        before, marks, after = parts[index - 1 : index + 2]
        signs = self._are_known(before, after) + (before[-1].islower() and after[0].isupper())
        if marks.startswith(("..", "--")) and marks[0] not in self._letters:
            return False
        if marks in ("'", "’"):
            signs = 0
        elif not MAY_BE_LETTERS.issuperset(marks):
            signs = 1  # The majority decides.
        return all(self._is_letter(mark, position, signs) for mark in shape(marks))

    def _kept(self, parts: Sequence[str], index: int, position: str, expected: str) -> int:
        """How many marks of a run belong to the word before or after them."""
        is_final = position.endswith(FINAL)
        marks = shape(parts[index] if is_final else parts[index][::-1])
        stem = "".join(parts[1:-1]) if len(parts) < _LONGEST_FORM else ""
        is_known = self._are_known(stem)
        if marks[1:] in (".", ",") and marks[0] != "'":
            expected = ""  # One stop is enough.

        def is_kept(mark: str) -> bool:
            if is_final and mark in _BRACKETS and mark not in self._letters:
                opener = _BRACKETS[mark]
                is_open = stem.count(opener) > stem.count(mark) and marks.index(mark) == 0
                return is_open and self._is_letter(opener, "medial", 1)
            return self._is_letter(mark, position, is_known + (mark in expected))

        kept = len(list(takewhile(is_kept, marks[:_LONGEST_FORM])))
        return min(kept, 1) if marks[0] in _BRACKETS else kept

    def _are_known(self, *words: str) -> bool:
        return all(spelling(word) in self._forms for word in words)

    def _is_letter(self, mark: str, position: str, signs: int) -> bool:
        is_named = mark in self._letters and not position.startswith("number")
        return is_named or letter_share(self._shares, mark, position) > _LEAST_SHARE[signs]

    def _with_known_forms(
        self, tokens: Sequence[TypedToken], abbreviates: bool
    ) -> Iterator[TypedToken]:
        """Join the tokens that make one known form, an initial or an ordinal."""
        spelled = [spelling(token.form) for token in tokens]
        start = 0
        while start < len(tokens):
            end, form = start + 1, spelled[start]
            for index in range(start + 1, min(start + _LONGEST_FORM, len(tokens))):
                if form not in self._starts:
                    break
                # The last full stop of a line ends the sentence, even after a word like `no`.
                is_last = index + 1 == len(tokens) and spelled[index] == "." and form in self._forms
                form += " " * len(tokens[index - 1].space[:1]) + spelled[index]
                if self._forms.get(form) and not is_last:
                    end = index + 1
            if abbreviates and end == start + 1 and self._takes_stop(tokens[start : start + 3]):
                end += 1
            if end == start + 1:
                yield tokens[start]
            else:
                typed = "".join(form + " " * len(space[:1]) for form, space in tokens[start:end])
                yield TypedToken(typed.rstrip(" "), tokens[end - 1].space)
            start = end

    def _takes_stop(self, tokens: Sequence[TypedToken]) -> bool:
        """Whether the first of three tokens is an initial or an ordinal, as in `J. Li`."""
        if len(tokens) < 3 or tokens[0].space or tokens[1].form != "." or not tokens[1].space:
            return False
        word, following = tokens[0].form, tokens[2].form
        if word.isdecimal():
            return self._has_ordinals and (following[0].islower() or len(word) < 3)
        is_capital = len(word) == 1 and word.isupper() and has_letters(following)
        return is_capital and not self._are_known(word)


def _quoted(chunks: Sequence[TypedToken]) -> set[int]:
    """The indices of the chunks that may open and close a quotation in single marks."""
    quoted, opening = set(), None
    for index, (form, _) in enumerate(chunks):
        if form.lstrip('("“')[:1] in ("'", "‘", "`"):
            opening = index
        if opening is not None and form.rstrip('.,;:?!)"”')[-1:] in ("'", "’"):
            quoted |= {opening, index}
            opening = None
    return quoted
