"""What is known of an orthography, and how its text is split into sentences and words."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from itertools import islice, pairwise

from induce.corpus.orthography import END_MARKS, INVISIBLE, STOPS, spelling, typed_stops
from induce.corpus.sentence import MAX_SENTENCE_WORDS, NO_TAG, Sentence
from induce.system.text import NO_BREAK
from induce.tagging.fused import FusedWords, Words
from induce.tagging.sentence_ends import (
    TypedToken,
    capitalises,
    learn_names,
    learn_stops,
    sentence_ends,
)
from induce.tagging.split_words import SplitWords
from induce.tagging.tokens import refuse_unsegmented, visible, without_markup
from induce.tagging.unsplit_text import UnsplitText, is_tokenised
from induce.tagging.words import WordSplitter
from induce.tagging.wrapping import unwrapped

_MOST_FORMS = 100_000
_CHUNK = re.compile(rf"(\S+(?:(?<=\d)[{NO_BREAK}]\d\S*)*)(\s*)")
_NOTHING_VISIBLE = re.compile(rf"(?<!\S)[{INVISIBLE}]++(?!\S)")
_AS_FULL_STOPS = str.maketrans(dict.fromkeys(set(STOPS) - set(END_MARKS), "."))


@dataclass(frozen=True)
class Tokeniser:
    """What was learned of an orthography from the user's own words.

    All words but the names are in their `spelling`.
    """

    forms: Mapping[str, int] = field(default_factory=dict)
    """How often each token is one word. It is 0 for one that only unsplit text has."""
    fused: Mapping[str, Words] = field(default_factory=dict)
    """The words of each token that is more often split than whole."""
    clitics: Sequence[str] = field(default_factory=list)
    """The words that are split off at their apostrophe or hyphen, such as `l'`."""
    shares: Mapping[str, float] = field(default_factory=dict)
    """How often each mark is a letter, by its position in the word."""
    stops: Mapping[str, bool] = field(default_factory=dict)
    """Whether a mark ends sentences, where the user's sentences settle that."""
    names: Sequence[str] = field(default_factory=list)
    """The words that always have a capital, so that theirs is no sign of a new sentence."""
    letters: str = ""
    """The marks that the user named as letters."""

    @staticmethod
    def learn(
        sentences: Iterable[Sentence], letters: str = "", forms: Iterable[str] = (), text: str = ""
    ) -> Tokeniser:
        """Learn from sentences, from the `forms` of a word list and from unsplit `text`.

        The sentences' `source` shows their ranges and spaces, and their `morphemes` their clitics.
        """
        split = SplitWords()
        for sentence in sentences:
            split.add_sentence(sentence)
        # A dictionary also lists affixes and phrases.
        split.add_forms(form for form in forms if " " not in form and form == form.strip("-="))
        return Tokeniser._summarised(split, letters, text)

    @staticmethod
    def of_forms(forms: Collection[str]) -> Tokeniser:
        """Learn from the word forms of a corpus alone."""
        split = SplitWords()
        split.add_forms(forms)
        return Tokeniser._summarised(split, "", "")

    @staticmethod
    def _summarised(split: SplitWords, letters: str, text: str) -> Tokeniser:
        whole, fused, clitics, marks = split.summary()
        known = dict(whole.most_common(_MOST_FORMS))
        stops = learn_stops(split.marks, split.final)
        inner = split.inner
        if text:
            unsplit = UnsplitText(visible(without_markup(text)))
            abbreviations = (form for form in unsplit.abbreviations() if form[:-1] not in whole)
            marked = [*unsplit.add_to(marks), *abbreviations]
            seen = dict(unsplit.words.most_common(_MOST_FORMS))
            known = dict.fromkeys(seen, 0) | dict.fromkeys(marked, 1) | known
            stops = dict.fromkeys(unsplit.stops(), True) | stops
            inner = inner | unsplit.inner
        names = learn_names(inner)[:_MOST_FORMS]
        return Tokeniser(known, fused, sorted(clitics), marks.shares(), stops, names, letters)

    def with_letters(self, letters: str) -> Tokeniser:
        """The same tokeniser, which also takes these marks for letters."""
        is_new = not set(letters) <= set(self.letters)
        return replace(self, letters=self.letters + letters) if is_new else self

    def split(self, text: str) -> list[Sentence]:
        """Split text into untagged sentences, whose words are spelled as they were typed."""
        text = _NOTHING_VISIBLE.sub("", without_markup(text).replace("\ufeff", ""))
        if not text.isascii():
            refuse_unsegmented(visible(text), self.forms)
        lines = list(self._lines(text))
        texts = [" ".join(chunk.form for chunk in line) for line in lines]
        is_split, has_capitals = is_tokenised(texts), capitalises("\n".join(texts))
        words_of, names = cache(self._fused_words.split), frozenset(self.names)
        sentences: list[Sentence] = []
        for line, typed in zip(lines, texts, strict=True):
            tokens = self._splitter.tokens(line, is_split)
            stops = {**dict.fromkeys(typed_stops(typed), True), **self.stops}
            for start, end in pairwise([0, *sentence_ends(tokens, stops, names, has_capitals)]):
                sentences += _sentences(tokens[start:end], words_of)
        return sentences

    def to_json(self) -> str:
        stored = {field.name: getattr(self, field.name) for field in fields(self)}
        return json.dumps(stored, separators=(",", ":"))

    @staticmethod
    def from_json(text: str | bytes) -> Tokeniser:
        stored = json.loads(text)
        stored["fused"] = {token: tuple(words) for token, words in stored["fused"].items()}
        return Tokeniser(**stored)

    @cached_property
    def _splitter(self) -> WordSplitter:
        forms = {**self.forms, **dict.fromkeys((*self.fused, *self.clitics), 1)}
        return WordSplitter(forms, self.shares, self.letters)

    @cached_property
    def _fused_words(self) -> FusedWords:
        named = set(spelling(self.letters))
        clitics = [clitic for clitic in self.clitics if named.isdisjoint(clitic)]
        return FusedWords(self.fused, self.forms, clitics)

    def _lines(self, text: str) -> Iterator[list[TypedToken]]:
        """Yield the stretches between the spaces of each line, with wrapped lines joined."""
        lines = text.splitlines()
        chunks = (
            TypedToken(form, space.replace("\t", " "))
            for line in lines
            for form, space in _CHUNK.findall(line.rstrip() + " ")
        )
        for line in unwrapped(map(_with_full_stops, lines), self.forms):
            yield list(islice(chunks, len(_CHUNK.findall(line))))


def _with_full_stops(line: str) -> str:
    for mark in typed_stops(line):
        line = line.replace(mark, ".")
    return line.translate(_AS_FULL_STOPS)


def _sentences(
    tokens: Sequence[TypedToken], words_of: Callable[[str], Words]
) -> Iterator[Sentence]:
    """Yield the tokens as a sentence. Text without stops is cut at the limit, and not refused."""
    words: list[str] = []
    rows: list[str] = []
    start = 0
    for end, (form, space) in enumerate(tokens, 1):
        parts, first = words_of(form), len(words) + 1
        words += parts
        misc = "_" if space else "SpaceAfter=No"
        if len(parts) > 1:
            rows.append(_row(f"{first}-{len(words)}", form, misc))
            misc = "_"
        rows += (_row(str(number), word, misc) for number, word in enumerate(parts, first))
        if end == len(tokens) or len(words) + len(words_of(tokens[end].form)) > MAX_SENTENCE_WORDS:
            typed = "".join(form + space for form, space in tokens[start:end]).rstrip()
            source = (f"# text = {typed}", *rows)
            yield Sentence(tuple(words), (NO_TAG,) * len(words), source=source)
            words, rows, start = [], [], end


def _row(name: str, form: str, misc: str) -> str:
    return f"{name}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}"
