"""What the user has said of each word form: its tags in sentences and in lists, and its gloss."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from induce.corpus.orthography import spelling
from induce.corpus.sentence import NO_TAG, Sentence
from induce.corpus.word_list import Entry
from induce.tagging.evidence.encoding import NO_GLOSS, glosses_of
from induce.tagging.glosses import gloss_language

_COMMON = 3


@dataclass(frozen=True)
class FormLexicon:
    """Forms are as `spelling` gives them."""

    given: dict[str, dict[str, tuple[int, str]]]
    """For each form and tag in the sentences: its count, and its commonest features."""
    listed: dict[str, list[str]]
    """The tags that a word list gives each form."""
    glosses: dict[str, str]
    """The commonest gloss of each form."""
    settled: dict[str, list[str]]
    """The only tags of the words that the user has corrected or listed, by `settled_key`."""
    gloss_language: str

    @staticmethod
    def of(
        sentences: Sequence[Sentence], corrected: Sequence[Sentence], entries: Sequence[Entry]
    ) -> FormLexicon:
        """Read the given tags of `sentences`, among which are the `corrected` ones."""
        glosses = usual_glosses(sentences, entries)
        cells = chain.from_iterable(
            zip(s.words, s.given_tags, s.features or "_" * len(s), strict=True) for s in sentences
        )
        given: dict[str, dict[str, tuple[int, str]]] = defaultdict(dict)
        for (word, tag, features), count in Counter(cells).most_common():
            if tag != NO_TAG:
                before, commonest = given[spelling(word)].get(tag, (0, features))
                given[spelling(word)][tag] = before + count, commonest
        listed: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            if entry.tag != NO_TAG:
                listed[spelling(entry.form)].add(entry.tag)

        words = [(form, NO_GLOSS) for form in listed] + [
            (spelling(word), gloss)
            for s in corrected
            for word, tag, gloss in zip(s.words, s.given_tags, glosses_of(s), strict=True)
            if tag != NO_TAG
        ]
        settled = {
            settled_key(form, glosses.get(form, gloss) if gloss == NO_GLOSS else gloss): sorted(
                {*given.get(form, ()), *listed.get(form, ())}
            )
            for form, gloss in words
        }
        sorted_lists = {form: sorted(tags) for form, tags in listed.items()}
        language = gloss_language(glosses.values())
        return FormLexicon(dict(given), sorted_lists, glosses, settled, language)

    def extended(self, corrected: Sequence[Sentence], entries: Sequence[Entry]) -> FormLexicon:
        """A copy that also knows these sentences, and has `entries` for its whole word list."""
        new, given = FormLexicon.of(corrected, corrected, entries), dict(self.given)
        for form, tags in new.given.items():
            given[form] = known = dict(given.get(form, {}))
            for tag, (count, features) in tags.items():
                before, commonest = known.get(tag, (0, features))
                known[tag] = before + count, commonest
        glosses, settled = new.glosses | self.glosses, {}
        unlisted = self.listed.keys() - new.listed.keys()
        for key in chain(self.settled, new.settled):
            form, _, gloss = key.partition("\t")
            if form not in unlisted:
                key = settled_key(form, glosses.get(form, gloss) if gloss == NO_GLOSS else gloss)
                settled[key] = sorted({*given.get(form, ()), *new.listed.get(form, ())})
        return FormLexicon(given, new.listed, glosses, settled, self.gloss_language)

    def usual_tags(self, form: str) -> list[str]:
        """The tags that a common form has over a twentieth of the time, commonest first."""
        counts = {tag: count for tag, (count, _) in self.given.get(form, {}).items()}
        if (total := sum(counts.values())) < _COMMON:
            return []
        return sorted(
            (tag for tag in counts if 20 * counts[tag] > total), key=lambda tag: (-counts[tag], tag)
        )[:3]

    def to_json(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    @staticmethod
    def from_json(text: bytes) -> FormLexicon:
        return FormLexicon(**json.loads(text))


def settled_key(form: str, gloss: str) -> str:
    """A form with another gloss is another word, which the user's tags do not settle."""
    return f"{form}\t{gloss}"


def usual_glosses(sentences: Iterable[Sentence], entries: Iterable[Entry]) -> dict[str, str]:
    """The commonest gloss of each form in the sentences, or else its first in a dictionary."""
    glossed = (s for s in sentences if s.glosses or s.morpheme_glosses)
    pairs = Counter(chain.from_iterable(zip(s.words, glosses_of(s), strict=True) for s in glossed))
    glosses: dict[str, str] = {}
    ranked = (pair for pair, _ in pairs.most_common())
    for word, gloss in chain(ranked, ((entry.form, entry.gloss) for entry in entries)):
        if gloss != NO_GLOSS:
            glosses.setdefault(spelling(word), gloss)
    return glosses
