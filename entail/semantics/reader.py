"""Parse typed text into derivations, one for each sentence or independent clause."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

import induce
from entail.arguments.from_grammar import in_grammar_tags
from entail.pairs.lookup import likeliest_shape
from entail.phrases import CONTENT_TAGS, ROLES
from entail.semantics.clauses import clauses
from entail.semantics.ellipsis import without_ellipsis
from entail.semantics.mending import TagMender
from entail.semantics.tokens import Token, joined
from entail.space import Space
from entail.text import english_grammar
from entail.text.language import Language
from induce.corpus.sentence import Sentence
from induce.system.errors import InputError
from induce.tagging import tokens as tokeniser

_TAGGED = re.compile(rf"(\w[^\s/]*)/({'|'.join(CONTENT_TAGS)})\b")
_MINUS = re.compile(r"(?<![^\s(])[-−](?=\d)")
_ONE_WORD = re.compile(rf"([^\W_][^\s/_]*?)(?:/({'|'.join(CONTENT_TAGS)}))?[.!?]?")


def is_one_word(text: str) -> bool:
    return bool(_ONE_WORD.fullmatch(text.strip()))


class ParsedClause(NamedTuple):
    """One parsed sentence or clause."""

    sentence: Sentence
    """Its tokens as they were typed, with universal tags, lemmas, heads and relations."""
    parse: induce.Parse | None = None
    """None for a single word."""
    has_ellipsis: bool = False
    """Whether a verb phrase that it left out has been filled in."""


@dataclass(eq=False)
class TextReader:
    """Tags, lemmatises and parses the texts of pairs."""

    space: Space
    language: Language
    grammar: induce.Grammar | None
    """The parser. None stands for the English one, which is loaded when it is first needed."""
    is_english: bool

    def single_words(self, first: str, second: str, shape: str | None) -> list[list[ParsedClause]]:
        """Read two single words in the class that suits both. Return [] if a text is longer."""
        matches = [_ONE_WORD.fullmatch(text.strip()) for text in (first, second)]
        words = [
            match.groups() for match in matches if match and " " not in self._respelled(match[1])
        ]
        if len(words) < 2:
            return []
        if shape not in ("n", "v", "a"):
            shape = likeliest_shape(self.space, *(word for word, _ in words))
        sides = [[Token(word, word, tag or ROLES[str(shape)][0])] for word, tag in words]
        return [[ParsedClause(self._sentence(side, (0,), ("root",)))] for side in sides]

    def fault(self, text: str) -> str | None:
        """Say why a text cannot be split into words, if it cannot."""
        if text.isascii() or is_one_word(text):
            return None
        try:
            if self.is_english or self.grammar is None:
                tokeniser.refuse_unsegmented(text)
            else:
                self.grammar.tag(text)
        except InputError as error:
            return str(error)
        return None

    def readings(self, texts: Sequence[str]) -> list[list[ParsedClause]]:
        if not texts:
            return []
        plain = [self._respelled(_TAGGED.sub(r"\1", text)).replace("_", " ") for text in texts]
        plain = [new if new.strip() else text for new, text in zip(plain, texts, strict=True)]
        if self.grammar and not self.is_english:
            tagged = [self._other(self.grammar, text) for text in plain]
        else:
            tagged = self._english(plain)
        pieces = list(map(self._pieces, tagged, texts))
        shown = (self._shown(tokens) for tokens, _ in chain(*pieces))
        parses = (self.grammar.parse if self.grammar else english_grammar.parse_english)(shown)
        return [
            [
                ParsedClause(
                    self._sentence(tokens, parse.heads, parse.relations), parse, was_filled
                )
                for (tokens, was_filled), parse in zip(text, islice(parses, len(text)), strict=True)
            ]
            for text in pieces
        ]

    def _english(self, texts: list[str]) -> list[list[list[Token]]]:
        texts = [_MINUS.sub("minus-", text) for text in texts]
        split = [
            [
                self._joined([Token(word, word) for word in words])
                for words in list(tokeniser.sentences(text)) or [[text]]
            ]
            for text in texts
        ]
        shown = [[token.stand_in for token in tokens] for tokens in chain(*split)]
        tags = chain.from_iterable(s.tags for s in english_grammar.sentence_tagger().tag_all(shown))

        def tagged(token: Token) -> Token:
            guess = next(tags)
            return token._replace(tag=token.tag or guess)

        return [[list(map(tagged, tokens)) for tokens in text] for text in split]

    def _other(self, grammar: induce.Grammar, text: str) -> list[list[Token]]:
        """Tag with the grammar's own tagger. A joined token is shown as its last word."""
        sentences = []
        for sentence in grammar.tag(text) or [Sentence((text,), ("X",))]:
            tags = (grammar.tags.get(tag, tag) for tag in sentence.tags)
            features = sentence.features or "_" * len(sentence)
            tokens = self._joined(list(map(Token, sentence.words, sentence.words, tags, features)))
            sentences.append(
                [t._replace(stand_in=(t.form.split() or [t.form])[-1]) for t in tokens]
            )
        return sentences

    def _joined(self, tokens: list[Token]) -> list[Token]:
        return list(joined(tokens, self.language, self._mender.may_be_verb))

    def _pieces(self, sentences: list[list[Token]], text: str) -> list[tuple[list[Token], bool]]:
        """List a text's clauses, and whether each had words left out."""
        named = dict(_TAGGED.findall(text))
        sentences = [self._mender.mended(tokens, named) for tokens in sentences]
        if not self.is_english:
            return [(tokens, False) for tokens in sentences]
        pieces: list[tuple[list[Token], bool]] = []
        for clause in chain.from_iterable(clauses(tokens, self.language) for tokens in sentences):
            filled = without_ellipsis(clause, pieces[-1][0] if pieces else [], self.language)
            pieces.append((filled or clause, bool(filled)))
        return pieces

    def _shown(self, tokens: list[Token]) -> Sentence:
        _, words, tags, features = zip(*tokens, strict=True)
        has_features = set(features) != {"_"}
        sentence = Sentence(words, tags, features if has_features else None)
        return in_grammar_tags(self.grammar, sentence) if self.grammar else sentence

    def _sentence(
        self, tokens: list[Token], heads: tuple[int, ...], relations: tuple[str, ...]
    ) -> Sentence:
        words, _, tags, features = zip(*tokens, strict=True)
        lemmas = tuple(map(self._mender.lemma, words, tags))
        return replace(Sentence(words, tags, features, lemmas), heads=heads, relations=relations)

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

    @cached_property
    def _mender(self) -> TagMender:
        return TagMender(self.space, self.language, self.is_english)
