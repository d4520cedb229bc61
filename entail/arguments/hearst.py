"""Find phrases such as "birds such as owls", by patterns that a language file gives (Hearst 1992).

A pattern is a row of items. An item is words or universal tags parted by `|`, with `?`, `*` or `+`
after it, or else a slot: `X` and `Y` are noun phrases, and `X...` is a list of them.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from entail.arguments.patterns import Relation
from entail.phrases import NOMINAL
from entail.text.language import PATTERN_KINDS
from induce.corpus.sentence import Sentence
from induce.system.errors import InputError

_TAGS = ("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
         "PUNCT", "SCONJ", "SYM", "VERB")  # fmt: skip
_LETTERS = {tag: chr(ord("a") + index) for index, tag in enumerate(_TAGS)}
_FIRST_WORD = 0x100
# Bounded, so that a long run of nouns costs linear time.
_REPEATS = {"?": "?", "*": "{0,5}", "+": "{1,5}"}


class Matcher:
    """Writes a sentence with one letter a word, so that regular expressions can read it.

    A word that a pattern names has a letter of its own there, and no longer counts as its tag.
    """

    def __init__(self, patterns: Mapping[str, Any]) -> None:
        self._words: dict[str, str] = {}
        self._head = patterns.get("head", "last")
        if self._head not in ("first", "last"):
            raise InputError("In [patterns], head is the noun phrase's first or last noun.")
        phrase = patterns.get("noun_phrase", "DET? ADJ* NOUN|PROPN+")
        self._phrase = re.compile(f"(?>{''.join(map(self._item, phrase.split()))})")
        self._separator = self._item(patterns.get("separator", ","))
        self._patterns = [
            (kind, *self._compile(text, kind))
            for kind in PATTERN_KINDS
            for text in patterns.get(kind, ())
        ]

    def __call__(self, sentence: Sentence) -> Iterator[Relation]:
        """Yield each match as `=kind`, with Y as its head. Without an X, Y stands for both."""
        tags = [_LETTERS.get(tag, "_") for tag in sentence.tags]
        letters = map(self._words.get, map(str.lower, sentence.words))
        named = {word: letter for word, letter in enumerate(letters) if letter}
        present = {*tags, *named.values()}
        for kind, required, pattern in self._patterns:
            if any(map(present.isdisjoint, required)):
                continue
            spelled = tags.copy()
            for word, letter in named.items():
                if letter in pattern.pattern:
                    spelled[word] = letter
            text = "".join(spelled)
            for match in pattern.finditer(text):
                for broad in self._heads(sentence, text, *match.span("Y")):
                    span = match.span("X" if kind != "general" else "Y")
                    for narrow in self._heads(sentence, text, *span):
                        yield Relation(f"={kind}", broad, (narrow,))

    def _heads(self, sentence: Sentence, text: str, start: int, end: int) -> Iterator[int]:
        for phrase in self._phrase.finditer(text, start, end):
            nouns = [word for word in range(*phrase.span()) if sentence.tags[word] in NOMINAL]
            yield from nouns[-1:] if self._head == "last" else nouns[:1]

    def _compile(self, text: str, kind: str) -> tuple[list[set[str]], re.Pattern[str]]:
        """Return sets of letters, of which any match has one each, and the pattern's regex."""
        phrase = self._phrase.pattern
        slots = {
            "Y": f"(?P<Y>{phrase})",
            "X": f"(?P<X>{phrase})",
            "X...": f"(?P<X>{phrase}(?:{self._separator}{{1,2}}{phrase}){{0,8}})",
        }
        items = text.split()
        wanted = ["Y"] if kind == "general" else ["X", "Y"]
        if sorted(item[0] for item in items if item in slots) != wanted:
            raise InputError(f"The {kind} pattern '{text}' needs {' and '.join(wanted)}, once.")
        parts = [slots.get(item) or self._item(item) for item in items]
        required = [set(part[1:-1]) for part in parts if part.endswith("]")]
        return required, re.compile("".join(parts))

    def _item(self, item: str) -> str:
        repeat = _REPEATS.get(item[-1], "") if len(item) > 1 else ""
        letters = [
            _LETTERS.get(name)
            or self._words.setdefault(name.lower(), chr(_FIRST_WORD + len(self._words)))
            for name in (item[:-1] if repeat else item).split("|")
        ]
        return f"[{''.join(letters)}]{repeat}"
