"""Split English text as its treebanks do, and prepare text in any script for splitting."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import chain

from induce.corpus.orthography import END_MARKS, INVISIBLE
from induce.corpus.sentence import MAX_SENTENCE_WORDS
from induce.system.errors import InputError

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

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u30fa\u30fc"
# Thai, Lao, Tibetan, Burmese and Khmer.
_ABUGIDAS = "\u0e01-\u0e4e\u0e81-\u0ece\u0f0b\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"
_UNSPACED = re.compile(f"[{_HAN}{_KANA}{_ABUGIDAS}]+")
_SPACED = re.compile(f"[{_HAN}{_KANA}{_ABUGIDAS}] +[{_HAN}{_KANA}{_ABUGIDAS}]")
_SAMPLE = 100_000


def sentences(text: str) -> Iterator[list[str]]:
    """Split English text or WikiExtractor's output into sentences, each a list of tokens."""
    text = without_markup(text)
    if not text.isascii():
        text = visible(text)
        refuse_unsegmented(text)
    return _english(text)


def visible(text: str) -> str:
    """Drop the invisible characters. A zero-width space becomes a space."""
    return _INVISIBLE.sub("", text.replace("\u200b", " "))


def as_typed(words: Iterable[str], text: str) -> Iterator[str]:
    """Give each token of `text` back the invisible characters that were typed in or against it."""
    position = 0
    for word in words:
        match = _typed_word(len("".join(word.split()))).match(text, position)
        assert match, "tokens hold every visible character of the text, in order"
        position = match.end()
        yield match[1]


@cache
def _typed_word(length: int) -> re.Pattern[str]:
    """A pattern for the next `length` visible characters and the invisible ones touching them."""
    hidden, shown = f"[{INVISIBLE}]*+", rf"[^\s{INVISIBLE}]"
    inner = rf"(?:{shown}[\s{INVISIBLE}]*+){{{length - 1}}}"
    return re.compile(rf"(?:{hidden}\s)*+({hidden}{inner}{shown}{hidden})")


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _english(text: str) -> Iterator[list[str]]:
    for line in _BREAK.sub(" ", text.replace("’", "'")).splitlines():
        words = _english_token(line.isascii()).findall(line)
        yield from _cut(words, [i + 1 for i, word in enumerate(words) if word in _ENDS])


@cache
def _english_token(only_ascii: bool) -> re.Pattern[str]:
    letter = r"\w" if only_ascii else letter_pattern()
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
def letter_pattern() -> str:
    r"""A pattern for a letter. `\w` lacks combining marks, such as the vowels of Indic scripts."""
    characters = map(chr, chain(range(0x300, 0x20000), range(0xE0100, 0xE01F0)))
    marks = "".join(c for c in characters if unicodedata.category(c)[0] == "M")
    basic = "".join(c for c in marks if c < "\U00010000")
    # `re` searches characters beyond the basic plane one by one, so they are tried last.
    return rf"(?:[\w{basic}{_INSIDE_WORDS}]|(?=[\U00010000-\U000e01ef])[{marks[len(basic) :]}])"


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


def refuse_unsegmented(text: str, known: Container[str] = ()) -> None:
    """Refuse text that is mostly in a script without spaces, unless its words are spaced."""
    text = text[:_SAMPLE]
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
