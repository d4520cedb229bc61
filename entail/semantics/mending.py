"""Correct a tagger's tags by the space and the language file, and find lemmas."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from entail.pairs.lookup import tag_share
from entail.phrases import CONTENT_TAGS, NOMINAL
from entail.semantics.tokens import Token
from entail.space import Space
from entail.text import english
from entail.text.english import is_english_word
from entail.text.language import Language

# How often a word must be a verb, to be read as one where the tagger found none.
_AGREEING_VERB, _BARE_VERB = 0.1, 0.4
_NAME_SHARE = 0.05
"""How often a word must be a name, to be read as one where it opens a sentence alone."""
_CLOSED_TAGS = {"DET", "PRON", "ADP", "SCONJ", "CCONJ", "AUX", "PART", "NUM"}
_BEFORE_CONJUNCT = (("CCONJ", "NOUN"), ("CCONJ", "DET"))
_NOTHING = Token("", "")
_IN_SUBJECT = ("DET", "ADJ", "NUM", "PRON", "PART", *NOMINAL)


@dataclass(frozen=True, eq=False)
class TagMender:
    space: Space
    language: Language
    is_english: bool

    def mended(self, tokens: list[Token], named: Mapping[str, str]) -> list[Token]:
        """Apply the tags that the user has `named`, check the others, and find a missing verb."""
        words = [token.form for token in tokens]
        check = self._in_english if self.is_english else self._by_space
        tags = [named.get(word) or check(tokens, index) for index, word in enumerate(words)]
        openers = [
            index
            for index, tag in enumerate(tags)
            if index and tag == "SCONJ" and words[index] not in ("as", "like", "than")
        ]
        for start, end in pairwise([0, *openers, len(tags)]):
            if start in openers and "," in words[start:end]:
                end = words.index(",", start)
            elif start == 0 and tags[0] == "SCONJ" and "," in words[:end]:
                end = words.index(",")
            if {"VERB", "AUX"}.intersection(tags[start:end]):
                continue
            score, best = max((self._verb_score(words, tags, i), -i) for i in range(start, end))
            if score >= 1 and words[best := -best] not in named:
                tags[best] = "VERB"
                # What the tagger took for modifiers of a noun is now the subject.
                if best and tags[best - 1] in ("ADJ", "X"):
                    tags[best - 1] = "NOUN"
        return [token._replace(tag=tag) for token, tag in zip(tokens, tags, strict=True)]

    def lemma(self, word: str, tag: str) -> str:
        tag = "NOUN" if tag == "PROPN" else tag
        if self.is_english:
            lemmatiser = english.lemmatiser()
            is_graded = tag in ("ADJ", "ADV") and lemmatiser.positive(word)
            return is_graded or lemmatiser.lemma(word, tag)
        row = self.space.find(word, tag)
        return word.lower() if row is None else self.space.lemmas[row]

    def may_be_verb(self, word: str) -> bool:
        is_listed = self.language.has("passive_auxiliary", word) or self.language.has("light", word)
        return is_listed or tag_share(self.space, word, "VERB") >= 2 * _AGREEING_VERB

    def _in_english(self, tokens: list[Token], index: int) -> str:
        """Correct the tagger where a closed-class word beside a token settles its tag."""
        language, token, word = self.language, tokens[index], tokens[index].form.lower()
        if len(word) == 1 and unicodedata.category(word) in ("Sc", "Sm", "So", "No"):
            return "SYM"
        padded = [_NOTHING, _NOTHING, *tokens, _NOTHING, _NOTHING]
        two_before, before, _, after, two_after = padded[index : index + 5]
        if "standard_marker" in language.kinds("degree", after.form.lower()) and word == token.form:
            is_graded = two_before.tag in ("AUX", "PART") and language.kind("degree", before.form)
            if is_graded or (token.tag in NOMINAL and self.lemma(word, "ADJ") != word):
                return "ADJ"
        if token.tag == "PROPN" and word == token.form and before.tag in ("DET", "NUM"):
            return "NOUN"
        is_last = after.tag in ("VERB", "AUX") or (after.tag, two_after.tag) in _BEFORE_CONJUNCT
        if token.tag == "ADJ" and before.tag == "DET" and is_last:  # "an Italian won"
            is_noun = word != token.form or tag_share(self.space, word, "NOUN") > _AGREEING_VERB
            return "NOUN" if is_noun else "ADJ"
        is_floating = before.tag in (*NOMINAL, "PRON", "AUX") and after.tag == "VERB"
        if is_floating and language.kind("quantifiers", word) == "every":  # "they all sang"
            return "ADV"
        if not index and language.connective(word) == "condition" and token.tag != "ADP":
            return "SCONJ"
        if word == "that" and before.tag == "CCONJ" and after.tag in ("PROPN", "PRON"):
            return "SCONJ"
        if token.tag == "ADP" and self._opens_clause(tokens, index):
            return "SCONJ"
        return "PROPN" if word != token.form and self._is_name(token, before, after) else token.tag

    def _is_name(self, token: Token, before: Token, after: Token) -> bool:
        """Whether a capitalised word is a name. Taggers go astray at the start of a sentence."""
        word, counts = token.form, self.space.tag_counts(token.form)
        is_function_word = counts.keys() & _CLOSED_TAGS and token.tag in _CLOSED_TAGS
        if is_function_word or word != token.stand_in or not word[0].isupper():
            return False
        if len(word) > 1 and word.isupper():
            return True
        if before.form not in ("", '"', ":"):
            return token.tag in ("VERB", "ADV", "X")
        if not is_english_word(word.lower().rpartition("-")[2]):
            return True
        is_alone = (
            after.tag not in (*NOMINAL, "ADJ", "DET") and self.lemma(word, "NOUN") == word.lower()
        )
        share = counts["PROPN"] / counts.total() if counts else 1
        return is_alone and token.tag != "ADV" and share > _NAME_SHARE

    def _opens_clause(self, tokens: list[Token], index: int) -> bool:
        """Whether a preposition such as "before" has a verb after it, and so is a subordinator."""
        word, rest = tokens[index].form.lower(), tokens[index + 1 :]
        if rest and rest[0].is_gerund:
            return not rest[1:] or rest[1].tag != "NOUN" or self.language.has("denial", word)
        if self.language.connective(word) not in ("before", "after") and word not in (
            "until",
            "since",
            "than",
        ):
            return False
        verb = next((token for token in rest if token.tag not in _IN_SUBJECT), _NOTHING)
        has_verb = any(token.tag in ("VERB", "AUX") for token in tokens[:index])
        is_finite = verb.tag in ("VERB", "AUX") and not verb.is_gerund
        return is_finite and (has_verb or not index)

    def _by_space(self, tokens: list[Token], index: int) -> str:
        """Correct a tag by the space, which has seen far more text than a grammar's tagger."""
        word, _, tag, _ = tokens[index]
        if " " in word or not any(map(str.isalpha, word)):
            return tag
        if counts := self.space.tag_counts(word):
            return tag if tag in counts else counts.most_common(1)[0][0]
        # Taken for a function word, an unknown one would be passed over.
        form = word.lower()
        listed = self.language.kind("quantifiers", form) or self.language.has("negation", form)
        return tag if tag in CONTENT_TAGS or listed else "NOUN"

    def _verb_score(self, words: list[str], tags: list[str], index: int) -> float:
        """Score a word as the verb, with 1 as enough. Taggers read "dog chases cat" as nouns."""
        if tags[index] not in (*NOMINAL, "ADJ", "ADP") or len(words) < 2:
            return 0
        mistagged = (
            tags[index - 1] == "ADJ" and tag_share(self.space, words[index - 1], "NOUN") >= 0.5
        )
        if index and tags[index - 1] not in (*NOMINAL, "PRON", "X", "ADV") and not mistagged:
            return 0
        # A subject and its verb agree where just one of them is inflected.
        is_inflected = self._inflected(words[index], "VERB")
        agrees = index > 0 and is_inflected != self._inflected(words[index - 1], "NOUN")
        least = _AGREEING_VERB if agrees and tags[index] != "ADP" else _BARE_VERB
        return tag_share(self.space, words[index], "VERB") / least

    def _inflected(self, word: str, tag: str) -> bool:
        return self.lemma(word, tag) != word.lower()
