"""From typed text to labelled trees with universal tags and lemmas."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from entail.arguments.from_grammar import in_grammar_tags
from entail.arguments.patterns import CONTENT_TAGS, NOMINAL
from entail.pairs.lookup import likeliest_shape, tag_share
from entail.phrases import ROLES
from entail.space import Space
from entail.text.english import english_tagger
from entail.text.language import Language
from induce.corpus.sentence import Sentence
from induce.tagging import tokens

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

_TAGGED = re.compile(rf"(\w[^\s/]*)/({'|'.join(CONTENT_TAGS)})\b")
_ONE_WORD = re.compile(rf"([^\W_][^\s/_]*?)(?:/({'|'.join(CONTENT_TAGS)}))?[.!?]?")
# How often a word must be a verb, to be read as one where the tagger found none.
_AGREEING_VERB, _BARE_VERB = 0.1, 0.4


@dataclass(eq=False)
class TextReader:
    space: Space
    language: Language
    grammar: Grammar | None
    """None for the English one, which is loaded only when there is a phrase to parse."""
    is_english: bool

    def single_words(self, first: str, second: str, shape: str | None) -> list[Sentence] | None:
        """Two words get the class that suits both. None if either text is longer."""
        found = [_ONE_WORD.fullmatch(text.strip()) for text in (first, second)]
        words = [own.groups() for own in found if own and " " not in self._respelled(own[1])]
        if len(words) < 2:
            return None
        if shape not in ("n", "v", "a"):
            shape = likeliest_shape(self.space, *(word for word, _ in words))
        sides = [Sentence((word,), (tag or ROLES[str(shape)][0],)) for word, tag in words]
        return [replace(self._with_lemmas(s), heads=(0,), relations=("root",)) for s in sides]

    def trees(self, texts: Sequence[str]) -> list[Sentence]:
        if not texts:
            return []
        if self.grammar is None:
            from entail.text.english_grammar import english_grammar

            self.grammar = english_grammar()
        plain = [self._respelled(_TAGGED.sub(r"\1", text)).replace("_", " ") for text in texts]
        plain = [own if own.strip() else text for own, text in zip(plain, texts, strict=True)]
        if self.is_english:
            split = [list(chain(*tokens.sentences(text))) or [text] for text in plain]
            given = universal = english_tagger().tag(split)
        else:
            given = [_joined(self.grammar.tag(text), text) for text in plain]
            tags = self.grammar.tags
            universal = [replace(s, tags=tuple(tags.get(t, t) for t in s.tags)) for s in given]
        mended = list(map(self._mended, universal, texts))
        asked = (
            own
            if not self.is_english and before.tags == after.tags
            else in_grammar_tags(self.grammar, after)
            for own, before, after in zip(given, universal, mended, strict=True)
        )
        return [
            replace(sentence, heads=parse.heads, relations=parse.relations)
            for sentence, parse in zip(mended, self.grammar.parse(asked), strict=True)
        ]

    def _respelled(self, text: str) -> str:
        spellings = self.language.spellings
        text = " ".join(text.replace("’", "'").split())
        text = text.lower() if text.isupper() else text  # or every word would be a name
        return self._spelled.sub(lambda m: spellings.get(m[0].lower(), m[0]), text)

    @cached_property
    def _spelled(self) -> re.Pattern[str]:
        longest_first = sorted(self.language.spellings, key=len, reverse=True) or ["\0"]
        return re.compile(
            rf"(?<![\w-])(?:{'|'.join(map(re.escape, longest_first))})(?![\w-])", re.I
        )

    def _mended(self, sentence: Sentence, text: str) -> Sentence:
        """With the user's own tags, a verb where one is likely, and `in front of` as one word."""
        named = dict(_TAGGED.findall(text))
        pairs = zip(sentence.words, sentence.tags, strict=True)
        tags = [named.get(word) or self._checked(word, tag) for word, tag in pairs]
        sentence = replace(sentence, tags=tuple(tags))
        if not {"VERB", "AUX"}.intersection(tags):
            verbs = {at: self._as_verb(sentence, at) for at in range(len(tags))}
            best = max(verbs, key=verbs.__getitem__)
            if verbs[best] >= 1 and sentence.words[best] not in named:
                tags[best] = "VERB"
                # What the tagger took for modifiers of a noun is now the subject.
                if best and tags[best - 1] in ("ADJ", "X"):
                    tags[best - 1] = "NOUN"
        words, features = list(sentence.words), list(sentence.features or "_" * len(tags))
        for marker in self._long_markers:
            for at in reversed(range(len(words) - len(marker))):
                if [word.lower() for word in words[at : at + len(marker)]] == marker:
                    span = slice(at, at + len(marker))
                    words[span], tags[span], features[span] = [" ".join(marker)], ["ADP"], ["_"]
        kept = tuple(features) if sentence.features else None
        return self._with_lemmas(Sentence(tuple(words), tuple(tags), kept))

    def _checked(self, word: str, tag: str) -> str:
        """A grammar's tagger has seen far less text than the space, which may overrule it."""
        if self.is_english or not any(map(str.isalpha, word)):
            return tag
        if counts := self.space.tag_counts(word):
            return tag if tag in counts else counts.most_common(1)[0][0]
        # Taken for a function word, an unknown one would be passed over.
        listed = self.language.quantifier(word.lower()) or self.language.has(
            "negation", word.lower()
        )
        return tag if tag in CONTENT_TAGS or listed else "NOUN"

    def _as_verb(self, sentence: Sentence, at: int) -> float:
        """At least 1 if the word should be the verb. Taggers read "dog chases cat" as nouns."""
        words, tags = sentence.words, sentence.tags
        if tags[at] not in (*NOMINAL, "ADJ", "ADP") or len(words) < 2:
            return 0
        mistagged = tags[at - 1] == "ADJ" and tag_share(self.space, words[at - 1], "NOUN") >= 0.5
        if at and tags[at - 1] not in (*NOMINAL, "PRON", "X") and not mistagged:
            return 0
        # A subject and its verb agree where just one of them is inflected.
        agrees = at > 0 and self._inflected(words[at], "VERB") != self._inflected(
            words[at - 1], "NOUN"
        )
        least = _AGREEING_VERB if agrees and tags[at] != "ADP" else _BARE_VERB
        return tag_share(self.space, words[at], "VERB") / least

    def _inflected(self, word: str, tag: str) -> bool:
        return self._lemma(word, tag) != word.lower()

    @cached_property
    def _long_markers(self) -> list[list[str]]:
        listed = {m for groups in self.language.markers.values() for group in groups for m in group}
        return sorted((m.split() for m in listed if " " in m), key=lambda m: (-len(m), m))

    def _with_lemmas(self, sentence: Sentence) -> Sentence:
        return replace(sentence, lemmas=tuple(map(self._lemma, sentence.words, sentence.tags)))

    def _lemma(self, word: str, tag: str) -> str:
        tag = "NOUN" if tag == "PROPN" else tag
        if self.is_english:
            return english_tagger().lemmatiser.lemma(word, tag)
        row = self.space.find(word, tag)
        return word.lower() if row is None else self.space.lemmas[row]


def _joined(parts: list[Sentence], text: str) -> Sentence:
    if len(parts) < 2:
        return parts[0] if parts else Sentence((text,), ("X",))
    words, tags = (tuple(chain(*(getattr(s, name) for s in parts))) for name in ("words", "tags"))
    return Sentence(words, tags)
