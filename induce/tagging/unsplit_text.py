"""What plain text shows of its orthography before anyone has split it into words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from induce.corpus.orthography import CLOSERS, STOPS, spelling, typed_stops
from induce.tagging.letters import (
    ADDRESS,
    COMMON,
    FINAL,
    INITIAL,
    MAY_BE_LETTERS,
    MEDIAL,
    MarkCounts,
    Use,
    has_letters,
    runs,
    shape,
)
from induce.tagging.sentence_ends import capitalises, initial, inner_words

_PAUSES = frozenset(STOPS + ",،、，፣") - MAY_BE_LETTERS
_PUNCTUATION = _PAUSES - {"."} | frozenset(';"“”„«»')
_ENDINGS = "?!:|"
_ABBREVIATED = re.compile(r"(?<![\w'’.-])([^\W\d_]{1,4})(?![\w'’-])(\.(?!\.)(?=( ?.?)))?")
_CLEAR_SIGN = 20
"""How many marks that stand alone make up for one that is clearly written against its word."""
_LONG_TEXT = 200
"""Prose of so many words has some stops or commas."""
_WEIGHT = 2
"""As how many of the user's own words the verdict of unsplit text counts."""


def is_tokenised(lines: Sequence[str]) -> bool:
    """Whether a text has spaces around its punctuation, or has none, as a transcript may."""
    alone = joined = bracketed = words = 0.0
    for line in lines:
        chunks = line.split()
        words += len(chunks)
        endings = (*STOPS, *typed_stops(line))
        for chunk, following in zip_longest(chunks, chunks[1:], fillvalue=""):
            if chunk.isalpha():
                continue
            edges = {chunk[0], chunk[-1]}
            if not has_letters(chunk):
                if chunk in _PAUSES or (not following and chunk in "?!"):
                    alone += 1
                elif not following and _PUNCTUATION.isdisjoint(chunk) and chunk != ")":
                    alone += 0.5
            elif edges & _PUNCTUATION or (not following and chunk.endswith(endings)):
                joined += _CLEAR_SIGN
            elif edges & {"(", ")"}:
                bracketed += _CLEAR_SIGN
            elif chunk[-1] == ".":
                joined += 1  # It may be an abbreviation.
            elif chunk[-1] in "?!" and initial(following).isupper():
                joined += 2  # It may be a letter.
            elif "፡" in chunk:
                joined += _CLEAR_SIGN  # Ethiopic may have it in place of spaces.
    is_unpunctuated = words >= _LONG_TEXT and joined <= words / 100
    return is_unpunctuated or (alone > 0 and alone >= joined + bracketed)


class UnsplitText:
    """The words of a text, and the marks that behave as their letters.

    A letter comes back whenever its word does, while punctuation falls on words by chance. So each
    word that recurs votes, by the share of its other occurrences that have the mark too.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self.words: Counter[str] = Counter()
        """The words that are found with no mark at their ends that could be a letter."""
        self._stems: Counter[str] = Counter()
        """All words, without the marks at their ends."""
        self.inner: set[str] = set()
        """The words that are found where no sentence starts."""
        self._marked: dict[Use, Counter[str]] = defaultdict(Counter)
        self._at_ends: dict[str, Counter[str]] = defaultdict(Counter)
        self._before_pause: Counter[str] = Counter()
        self._quotations = 0
        """How often a single quotation mark clearly closes something: `'so'`, `so,'`."""
        self._line_ends: Counter[str] = Counter()
        for chunks in filter(None, map(str.split, text.splitlines())):
            self._line_ends[runs(chunks[-1])[-1]] += 1
            self.inner.update(chunk.rstrip(STOPS + ",;") for chunk in inner_words(chunks))
            for chunk, following in zip_longest(chunks, chunks[1:], fillvalue=""):
                if len(parts := runs(chunk)) > 1 and not ADDRESS.search(chunk[:200]):
                    self._add(parts, following)

    def _add(self, parts: list[str], following: str) -> None:
        stem, before, after = spelling("".join(parts[1:-1])), shape(parts[0]), shape(parts[-1])
        if not any(map(str.isalpha, stem)):
            return
        self._stems[stem] += 1
        if len(stem) > 1 and MAY_BE_LETTERS.isdisjoint(before[-1:] + after[:1]):
            self.words[stem] += 1
        self._quotations += "'" in after[1:] or (before[-1:] == "'" and after[:1] == "'")
        if before:
            self._marked[before[-1], INITIAL][stem] += 1
        for mark in set(shape("".join(parts[2:-1:2]))):
            self._marked[mark, MEDIAL][stem] += 1
        if after:
            mark = after[0]
            self._marked[mark, FINAL][stem] += 1
            if mark in _ENDINGS and after[1:] in (".", ","):
                self._before_pause[mark] += 1
            elif mark in _ENDINGS and (after[1:] or not following or initial(following).isupper()):
                self._at_ends[mark][stem] += 1

    def add_to(self, counts: MarkCounts) -> Iterator[str]:
        """Add the text's verdict on each mark, and yield words that clearly have such a letter."""
        for (mark, position), stems in self._marked.items():
            if position == MEDIAL:
                share = float(mark in {*MAY_BE_LETTERS, *".()[]"} and self._is_inside_words(mark))
            else:
                share = self._edge_share(mark, position) if mark in MAY_BE_LETTERS else 0
            for stem, count in stems.items() if position != MEDIAL else ():
                is_steady = count > 4 and self._is_no_quotation(mark, position)
                at_ends = self._at_ends[mark][stem] if position == FINAL else 0
                if is_steady or (share > 0.5 and count - at_ends > 1):
                    yield mark + stem if position == INITIAL else stem + mark
            if share > 0.5:
                weight = _WEIGHT
                if position == MEDIAL and not counts.cut[mark, position]:
                    weight = len(stems)
                counts.kept[mark, position] += weight * share
                counts.cut[mark, position] += weight * (1 - share)
            elif position != MEDIAL and mark in MAY_BE_LETTERS - {"=", "⸗"}:
                counts.cut[mark, position] += _WEIGHT * (1 - share) / 4

    def _is_no_quotation(self, mark: str, position: str) -> bool:
        """Whether this is an apostrophe, and far more common than the text's quotations."""
        return mark == "'" and 5 * self._quotations < self._marked[mark, position].total()

    def _is_inside_words(self, mark: str) -> bool:
        share = len(self._marked.get((mark, MEDIAL), ())) / len(self._stems)
        return share > (COMMON if mark in MAY_BE_LETTERS else 10 * COMMON)

    def _edge_share(self, mark: str, position: str) -> float:
        """How likely it is that a mark at one end of a word is a letter."""
        if position == INITIAL and mark in "!?:=⸗":
            return 1  # No punctuation opens so.
        is_known = self._is_inside_words(mark) or (
            mark in "!?" and len(self._marked.get((mark, INITIAL), ())) > COMMON * len(self._stems)
        )
        letter, punctuation = (1.0, 0.0) if is_known else (0.0, 2.0)
        at_ends = self._at_ends[mark] if position == FINAL else Counter()
        for stem, count in self._marked[mark, position].items():
            if at_ends[stem] == count:
                punctuation += 1 if self._stems[stem] > count or not is_known else 0.25
            elif self._stems[stem] > 1:
                vote = (count - 1) / (self._stems[stem] - 1)
                letter, punctuation = letter + vote, punctuation + 1 - vote
        if position == FINAL:
            letter += self._before_pause[mark]
        if is_known and self._is_no_quotation(mark, position):
            letter *= 3  # The votes against come from pairs such as `ka` and `ka'`.
        share = letter / (letter + punctuation)
        # A question word or a verb of saying draws its mark as steadily as if it were a letter.
        return 0 if mark in _ENDINGS and not is_known and share < 0.75 else share

    def stops(self) -> Iterator[str]:
        """Yield the mark that ends most lines, such as a transcript's `//`, if there is one."""
        for marks, count in self._line_ends.most_common(1):
            if count > max(4, self._line_ends.total() / 2) and marks.strip(CLOSERS + ",،-"):
                yield marks

    def abbreviations(self) -> Iterator[str]:
        """Yield the short words that nearly always have a full stop, and seldom end a sentence."""
        if not capitalises(self._text):
            return
        counts: Counter[str] = Counter()
        inside: Counter[str] = Counter()
        for word, stop, following in _ABBREVIATED.findall(self._text):
            counts[word.lower()] += 1
            is_title = word.istitle() and len(word) < 4 and following[1:].isupper()
            runs_on = following[1:].islower() or following[1:].isdigit() or following[:1] == ","
            inside[word.lower()] += bool(stop) and (is_title or runs_on)
        for word, count in inside.items():
            if count > 1 and 2 * count > counts[word]:
                yield spelling(word) + "."
