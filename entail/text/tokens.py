"""Split English text into sentences and words, the way the UD treebanks do."""

import re
from collections.abc import Iterator

from induce.corpus.sentence import MAX_SENTENCE_WORDS

_ABBREVIATIONS = (
    "Mr Mrs Ms Dr Prof St Jr Sr Gen Gov Sen Rep Rev Col Lt Capt Sgt Mt Inc Corp Co Ltd No vs ca cf "
    "al Jan Feb Aug Sept Oct Nov Dec"
).replace(" ", "|")
_TOKEN = re.compile(
    rf"""
      [a-z]+(?=[ ,])                      # the commonest case first, for speed
    | (?:[A-Za-z]\.){{2,}} | (?:{_ABBREVIATIONS}|[A-HJ-Z])\.
    | \d+(?:[.,:]\d+)+
    | \w+(?=n't\b) | n't\b | '(?:s|re|ve|ll|d|m)\b
    | \w+(?:-\w+)*
    | \.{{2,}} | -{{2,}} | \S
    """,
    re.VERBOSE,
)
_MARKUP = re.compile(r"^</?doc\b[^\n]*>[ \t]*$", re.MULTILINE)
# A line break ends a sentence, unless it falls mid-sentence in wrapped text.
_WRAPPED = re.compile(r"(?<=[^\s.!?])[ \t]?\n[ \t]*(?=\S)")
_ENDS = frozenset(".!?")
_CLOSERS = frozenset(".!?)]”")


def sentences(text: str) -> Iterator[list[str]]:
    """The sentences of plain text or of WikiExtractor's output, each as a list of tokens."""
    text = _MARKUP.sub("", text.replace("’", "'"))
    for line in _WRAPPED.sub(" ", text).splitlines():
        words = _TOKEN.findall(line)
        start = 0
        for end in [i + 1 for i, word in enumerate(words) if word in _ENDS]:
            if end > start:
                while end < len(words) and (
                    words[end] in _CLOSERS
                    or (words[end] == '"' and words[start:end].count('"') % 2)
                ):
                    end += 1
                yield from _limited(words[start:end])
                start = end
        yield from _limited(words[start:])


def _limited(words: list[str]) -> Iterator[list[str]]:
    """Text without full stops is cut, not refused."""
    for start in range(0, len(words), MAX_SENTENCE_WORDS):
        yield words[start : start + MAX_SENTENCE_WORDS]
