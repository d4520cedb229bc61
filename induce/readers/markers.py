"""Recognise the markup and the stops that end sentences and documents."""

import re
from collections.abc import Sequence

DOCUMENT_START = "-DOCSTART-"
STOPS = frozenset({".", "!", "?", "。", "！", "？", "।", "؟", "۔"})
_CLOSERS = frozenset({")", "]", "''", "”", "’", "»", "」", "』", "）", "-RRB-"})

_ELEMENT = r"""<[/?!]?[^\W\d](?:[^<>"]|"[^"]*")*>|<!--[^>]*-->"""
_MARKUP = re.compile(rf"(?:(?:{_ELEMENT}) ?)+")
_SENTENCE = re.compile(r"</?(s|sent|sentence|seg)[\s/>]", re.IGNORECASE)
_DOCUMENT = re.compile(
    r"</?(p|u|div\d?|head|title|text|doc|document|article|file|body|corp(us|ora))[\s/>]",
    re.IGNORECASE,
)
_RULE = re.compile(r"={10,}")

SENTENCE, DOCUMENT, OTHER = "sentence marker", "document marker", "markup line"


def marker(line: str) -> str | None:
    """Return the kind of marker that the whole line is, if any. All but OTHER end a sentence."""
    line = line.strip()
    if line[:1] not in '<E-"=':
        return None
    line = line.rstrip(",;\t")
    if line == "EOS":
        return SENTENCE
    if line.lstrip('"').startswith(DOCUMENT_START) or _RULE.fullmatch(line):
        return DOCUMENT
    if not (line.endswith(">") and _MARKUP.fullmatch(line)):
        return None
    return SENTENCE if _SENTENCE.search(line) else DOCUMENT if _DOCUMENT.search(line) else OTHER


def without_sentence_tags(line: str) -> str:
    """Strip the markup from a line such as `<s> owls hunt </s>`."""
    text = line.strip()
    return text[3:-4] if text.startswith("<s>") and text.endswith("</s>") else line


def follows_stop(words: Sequence[str], word: str) -> bool:
    """Whether `word` starts a sentence after `words`. Closing quotes stay with their stop."""
    last = next((w for w in reversed(words) if w not in _CLOSERS and w != '"'), "")
    if last not in STOPS or word in STOPS or word in _CLOSERS:
        return False
    return word != '"' or words.count('"') % 2 == 0
