"""Split text into sentences and words: as a given corpus does, or else as English treebanks do."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import chain, islice

from induce.corpus.orthography import END_MARKS, INVISIBLE, spelling
from induce.corpus.sentence import MAX_SENTENCE_WORDS
from induce.system.errors import InputError
from induce.tagging.wrapping import unwrapped

_CLOSING = ")]”"
_ENDS = frozenset(END_MARKS)
_CLOSERS = _ENDS | frozenset(_CLOSING + "）」』")
# Each of these opens a quotation in one language and closes it in another.
_OPENED_BY = {'"': '"', "»": "«", "«": "»", "“": "„", "›": "‹"}
# Joiners, and marks that Hebrew and Armenian write inside words.
_INSIDE_WORDS = "\u200c\u200d\u180e׳״՛՜՞"
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_MARKUP = re.compile(r"^</?doc\b[^\n]*>[ \t]*$", re.MULTILINE)
_BREAK = re.compile(rf"(?<=[^\s{END_MARKS}])[ \t]?\n[ \t]*(?=\S)")
_ABBREVIATIONS = (
    "Mr Mrs Ms Dr Prof St Jr Sr Gen Gov Sen Rep Rev Col Lt Capt Sgt Mt Inc Corp Co Ltd No vs ca cf "
    "al Jan Feb Aug Sept Oct Nov Dec"
).replace(" ", "|")
_LONGEST_FORM = 9
"""The longest known form that is looked for, in runs of letters and marks: `U.S.` has four."""

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u30fa\u30fc"
# Thai, Lao, Tibetan, Burmese and Khmer.
_ABUGIDAS = "\u0e01-\u0e4e\u0e81-\u0ece\u0f0b\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"
_UNSPACED = re.compile(f"[{_HAN}{_KANA}{_ABUGIDAS}]+")
_SPACED = re.compile(f"[{_HAN}{_KANA}{_ABUGIDAS}] +[{_HAN}{_KANA}{_ABUGIDAS}]")
_SAMPLE = 100_000


def sentences(text: str, known: Collection[str] | None = None) -> Iterator[list[str]]:
    """Split plain text or WikiExtractor's output into sentences, each a list of tokens.

    `known` holds the forms of a corpus, and the text is then split the way that corpus is:
    `l'`, `n't`, `U.S.` and hyphenated words stay whole, or do not. Without it, the rules are
    those of English. Contractions that change their letters (`del` for `de el`) are not undone.
    """
    text = _without_markup(text)
    if not text.isascii():
        text = _INVISIBLE.sub("", text.replace("\u200b", " "))
        _refuse_unsegmented(text[:_SAMPLE], known or ())
    return _english(text) if known is None else _Conventions(known).sentences(text)


def as_typed(words: Iterable[str], text: str) -> Iterator[tuple[str, bool]]:
    """Yield each token of `text` as it was typed, and whether the next is joined to it.

    A word gets back the invisible characters that were typed in it or against it.
    """
    text, position = _without_markup(text).replace("\ufeff", ""), 0
    for word in words:
        match = _typed_word(len(word) - word.count(" ")).match(text, position)
        assert match, "tokens hold every visible character of the text, in order"
        position = match.end()
        yield " ".join(match[1].split()), bool(text[position : position + 1].strip())


@cache
def _typed_word(length: int) -> re.Pattern[str]:
    """A pattern for the next `length` visible characters and the invisible ones touching them."""
    hidden, visible = f"[{INVISIBLE}]*+", rf"[^\s{INVISIBLE}]"
    inner = rf"(?:{visible}[\s{INVISIBLE}]*+){{{length - 1}}}"
    return re.compile(rf"(?:{hidden}\s)*+({hidden}{inner}{visible}{hidden})")


def _without_markup(text: str) -> str:
    return _MARKUP.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _english(text: str) -> Iterator[list[str]]:
    for line in _BREAK.sub(" ", text.replace("’", "'")).splitlines():
        words = _english_token(line.isascii()).findall(line)
        yield from _cut(words, [i + 1 for i, word in enumerate(words) if word in _ENDS])


@cache
def _english_token(only_ascii: bool) -> re.Pattern[str]:
    letter = r"\w" if only_ascii else _letter()
    return re.compile(
        rf"""
          [a-z]+(?=[ ,])                      # the commonest case first, for speed
        | (?:[A-Za-z]\.){{2,}} | (?:{_ABBREVIATIONS}|[A-HJ-Z])\.
        | \d+(?:[.,:]\d+)+
        | \w+(?=n't\b) | n't\b | '(?:s|re|ve|ll|d|m)\b
        | {letter}+(?:-{letter}+)*
        | \.{{2,}} | -{{2,}} | \S
        """,
        re.VERBOSE,
    )


@cache
def _letter() -> str:
    r"""A pattern for a letter. `\w` lacks combining marks, such as the vowels of Indic scripts."""
    characters = map(chr, chain(range(0x300, 0x20000), range(0xE0100, 0xE01F0)))
    marks = "".join(c for c in characters if unicodedata.category(c)[0] == "M")
    basic = "".join(c for c in marks if c < "\U00010000")
    # `re` searches characters beyond the basic plane one by one, so they are tried last.
    return rf"(?:[\w{basic}{_INSIDE_WORDS}]|(?=[\U00010000-\U000e01ef])[{marks[len(basic) :]}])"


class _Conventions:
    """A tokeniser that keeps a corpus's forms whole, and splits others as the corpus would."""

    def __init__(self, known: Collection[str]) -> None:
        listed = spelling("\n".join(known))
        self.forms = frozenset(listed.split("\n"))
        # A corpus that splits at hyphens still keeps a few words whole, such as `e-mail`.
        hyphenated = len(re.findall(r"[^\s\d-]-[^\s\d-]", listed))
        self.splits_hyphens = "-" in self.forms and hyphenated < 0.005 * len(self.forms)
        self.splits_initials = not re.search(r"[^\s\d.]\.[^\s\d.]", listed)
        self.has_ordinals = bool(re.search(r"^\d+\.$", listed, re.MULTILINE))
        letter = _letter()
        self.atom = re.compile(rf"{letter}+|\S")
        self.token = re.compile(
            rf"""
              (?P<fixed> https?://\S*[\w/] | \w[\w.+-]{{0,63}}@\w+(?:[.-]\w+)+ | \d+(?:[.,:]\d+)+ )
            | (?P<initials> (?:[^\W\d_]\.){{2,12}} )
            | {letter}+(?:['’·{"" if self.splits_hyphens else "-"}]{letter}+){{0,20}}
            | \.{{2,}} | -{{2,}} | \S
            """,
            re.VERBOSE,
        )

    def sentences(self, text: str) -> Iterator[list[str]]:
        for spaced in unwrapped(text.splitlines(), self.forms):
            line = " ".join(spaced.split())
            words: list[str] = []
            ends, position = [], 0
            while match := self.token.search(line, position):
                position = self._end(line, match)
                words.append(line[match.start() : position])
                if words[-1] in _ENDS and not _runs_on(line, position):
                    ends.append(len(words))
            yield from _cut(words, ends)

    def _end(self, line: str, match: re.Match[str]) -> int:
        """Find where the token that starts with `match` ends, by the corpus's forms."""
        start, end = match.span()
        stops = [atom.end() for atom in islice(self.atom.finditer(line, start), _LONGEST_FORM)]
        for stop in reversed(stops[1:]):
            form = spelling(line[start:stop])
            # The last full stop of a line ends the sentence, even after a word like `no`.
            final = stop == len(line) and form[-1] == "." and form[:-1] in self.forms
            # A corpus that splits off `'s` may still hold an `it's` that stands for `its`.
            stem, mark, clitic = form.partition("'")
            fused = bool(clitic) and stem in self.forms and mark + clitic in self.forms
            if form in self.forms and not (final or fused) and (stop >= end or not match.lastgroup):
                return stop
        word = spelling(match[0])
        if match["initials"] and self.splits_initials and self.forms.issuperset(word):
            return start + 1
        if match.lastgroup:
            return end
        if word.endswith("n't") and len(word) > 3 and "n't" in self.forms:
            return end - 3
        joins = [stop for stop in stops if stop < end and line[stop] in "'’-"]
        for i, stop in enumerate(joins, 1):
            if any(spelling(line[stop:last]) in self.forms for last in (*joins[i:], end)):
                return stop
        if line[end : end + 2] == ". " and match[0].isalnum():
            initial = len(word) == 1 and match[0].isupper() and word not in self.forms
            ordinal = self.has_ordinals and word.isdigit() and line[end + 2 : end + 3].islower()
            return end + 1 if initial or ordinal else end
        return end


def _runs_on(line: str, end: int) -> bool:
    """Whether a full stop is inside a word, or follows an ordinal: `U.S`, `3. mai`."""
    after = line[end : end + 2]
    inside = after[:1].isalnum() and not line[max(end - 3, 0) : end - 1].islower()
    inside = inside or after[:1].islower()
    ordinal = line[end - 2 : end - 1].isdigit() and after[1:].islower()
    return line[end - 1] == "." and (inside or ordinal)


def _cut(words: list[str], ends: list[int]) -> Iterator[list[str]]:
    """Cut after each end and whatever closes it. Text without full stops is cut, not refused."""
    start = 0
    for end in [*ends, len(words)]:
        if end > start:
            while end < len(words) and (words[end] in _CLOSERS or _closes(words, start, end)):
                end += 1
            for piece in range(start, end, MAX_SENTENCE_WORDS):
                yield words[piece : min(piece + MAX_SENTENCE_WORDS, end)]
            start = end


def _closes(words: list[str], start: int, end: int) -> bool:
    mark = words[end]
    if mark not in _OPENED_BY:
        return False
    before = words[max(start, end - MAX_SENTENCE_WORDS) : end]
    if mark == '"':
        return before.count(mark) % 2 == 1
    return end + 1 == len(words) or before.count(_OPENED_BY[mark]) > before.count(mark)


def _refuse_unsegmented(text: str, known: Collection[str]) -> None:
    """Refuse text that is mostly in a script without spaces, unless its words are spaced."""
    runs = _UNSPACED.findall(text)
    if not runs or 2 * sum(map(len, runs)) < sum(map(str.isalpha, text)):
        return
    # Lengths are in syllables, roughly, so that one limit serves every script.
    lengths = [
        sum(1 / 3 if c < "\u3000" else 2 / 3 if c < "\u3400" else 1 for c in run)
        for run in runs
        if run not in known
    ]
    if sum(lengths) > 4 * len(runs) or (max(lengths, default=0) > 2.5 and not _SPACED.search(text)):
        raise InputError(
            f"'{max(runs, key=len)[:20]}' is in a script that puts no spaces between words, and "
            "hdp-ccg does not segment it. Put a space between the words, as in the training corpus."
        )
