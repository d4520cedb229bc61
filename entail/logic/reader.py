"""Parse typed text into labelled trees with universal tags and lemmas."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import induce
from entail.arguments.from_grammar import in_grammar_tags
from entail.pairs.lookup import likeliest_shape, tag_share
from entail.phrases import CONTENT_TAGS, NOMINAL, ROLES
from entail.space import Space
from entail.text.english import english_tagger
from entail.text.language import Language
from induce.corpus.sentence import Sentence
from induce.tagging import tokens

_TAGGED = re.compile(rf"(\w[^\s/]*)/({'|'.join(CONTENT_TAGS)})\b")
_ONE_WORD = re.compile(rf"([^\W_][^\s/_]*?)(?:/({'|'.join(CONTENT_TAGS)}))?[.!?]?")
# How often a word must be a verb, to be read as one where the tagger found none.
_AGREEING_VERB, _BARE_VERB = 0.1, 0.4


@dataclass(eq=False)
class TextReader:
    """Tags, lemmatises and parses the texts of pairs."""

    space: Space
    language: Language
    grammar: induce.Grammar | None
    """The parser. None stands for the English one, which is loaded when it is first needed."""
    is_english: bool

    def single_words(self, first: str, second: str, shape: str | None) -> list[Sentence] | None:
        """Read two single words in the class that suits both. Return None if a text is longer."""
        matches = [_ONE_WORD.fullmatch(text.strip()) for text in (first, second)]
        words = [
            match.groups() for match in matches if match and " " not in self._respelled(match[1])
        ]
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
        plain = [new if new.strip() else text for new, text in zip(plain, texts, strict=True)]
        if self.is_english:
            split = [list(chain(*tokens.sentences(text))) or [text] for text in plain]
            given = universal = english_tagger().tag_all(split)
        else:
            given = [_joined(self.grammar.tag(text), text) for text in plain]
            tags = self.grammar.tags
            universal = [replace(s, tags=tuple(tags.get(t, t) for t in s.tags)) for s in given]
        mended = list(map(self._mended, universal, texts))
        for index, sentence in enumerate(mended):
            if self.is_english or sentence.tags != universal[index].tags:
                given[index] = in_grammar_tags(self.grammar, sentence)
        pairs = zip(mended, self.grammar.parse(given), strict=True)
        return [replace(s, heads=parse.heads, relations=parse.relations) for s, parse in pairs]

    def _respelled(self, text: str) -> str:
        spellings = self.language.spellings
        text = " ".join(text.replace("’", "'").split())
        text = text.lower() if text.isupper() else text  # or every word would be a name
        return self._spelled.sub(lambda m: spellings.get(m[0].lower(), m[0]), text)

    @cached_property
    def _spelled(self) -> re.Pattern[str]:
        longest_first = sorted(self.language.spellings, key=len, reverse=True) or ["\0"]
        choices = "|".join(map(re.escape, longest_first))
        return re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.I)

    def _mended(self, sentence: Sentence, text: str) -> Sentence:
        """Apply the user's tags, find a missing verb, and join `in front of` into one word."""
        named = dict(_TAGGED.findall(text))
        pairs = zip(sentence.words, sentence.tags, strict=True)
        tags = [named.get(word) or self._checked(word, tag) for word, tag in pairs]
        sentence = replace(sentence, tags=tuple(tags))
        if not {"VERB", "AUX"}.intersection(tags):
            scores = [self._verb_score(sentence, index) for index in range(len(tags))]
            best = scores.index(max(scores))
            if scores[best] >= 1 and sentence.words[best] not in named:
                tags[best] = "VERB"
                # What the tagger took for modifiers of a noun is now the subject.
                if best and tags[best - 1] in ("ADJ", "X"):
                    tags[best - 1] = "NOUN"
        words, features = list(sentence.words), list(sentence.features or "_" * len(tags))
        for marker in self._long_markers:
            for start in reversed(range(len(words) - len(marker))):
                if [word.lower() for word in words[start : start + len(marker)]] == marker:
                    span = slice(start, start + len(marker))
                    words[span], tags[span], features[span] = [" ".join(marker)], ["ADP"], ["_"]
        kept = tuple(features) if sentence.features else None
        return self._with_lemmas(Sentence(tuple(words), tuple(tags), kept))

    def _checked(self, word: str, tag: str) -> str:
        """Correct a tag by the space, which has seen far more text than a grammar's tagger."""
        if self.is_english or not any(map(str.isalpha, word)):
            return tag
        if counts := self.space.tag_counts(word):
            return tag if tag in counts else counts.most_common(1)[0][0]
        # Taken for a function word, an unknown one would be passed over.
        form = word.lower()
        listed = self.language.quantifier(form) or self.language.has("negation", form)
        return tag if tag in CONTENT_TAGS or listed else "NOUN"

    def _verb_score(self, sentence: Sentence, index: int) -> float:
        """Score a word as the verb, with 1 as enough. Taggers read "dog chases cat" as nouns."""
        words, tags = sentence.words, sentence.tags
        if tags[index] not in (*NOMINAL, "ADJ", "ADP") or len(words) < 2:
            return 0
        mistagged = (
            tags[index - 1] == "ADJ" and tag_share(self.space, words[index - 1], "NOUN") >= 0.5
        )
        if index and tags[index - 1] not in (*NOMINAL, "PRON", "X") and not mistagged:
            return 0
        # A subject and its verb agree where just one of them is inflected.
        is_inflected = self._inflected(words[index], "VERB")
        agrees = index > 0 and is_inflected != self._inflected(words[index - 1], "NOUN")
        least = _AGREEING_VERB if agrees and tags[index] != "ADP" else _BARE_VERB
        return tag_share(self.space, words[index], "VERB") / least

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
