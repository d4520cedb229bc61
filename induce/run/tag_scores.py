"""How well a run's tagger does, and what it had to go on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from induce.ccg.derivation import Parse
from induce.corpus.annotations import fingerprint
from induce.corpus.sentence import NO_TAG, Sentence, without_tags
from induce.corpus.tagsets import guess_universal
from induce.run.corpus import RunCorpus
from induce.tagging.evidence.encoding import NO_GLOSS, glosses_of
from induce.tagging.filling import fill_tags
from induce.tagging.tagger import Tagger

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

_MOST_SCORED, _SENTENCES_AT_ONCE = 50_000, 500


class TagScores:
    """Counts the predicted tags of parses. Their given tags are gold, unless training saw them."""

    def __init__(self, corpus: RunCorpus, grammar: Grammar) -> None:
        self._grammar, self._tags = grammar, {**grammar.tags, **(corpus.tags or {})}
        self._has_gold = corpus.test is not None or corpus.hides_tags
        is_compared = corpus.test is not None and not corpus.hides_tags
        self._seen = _tagged_in_training(corpus.train) if is_compared else set()
        self._hides_tags = corpus.hides_tags
        self._gold: list[Sentence] = []
        self._hidden: list[Sentence] = []
        self._gold_words = self._predicted = self._glossed = 0
        self._doubt = 0.0

    def add(self, parse: Parse) -> None:
        sentence = parse.sentence
        if self._hides_tags and set(sentence.given_tags) != {NO_TAG}:
            # The parse shows the text's tags, in place of those that the parser was given.
            self._hidden.append(self._grammar.annotations.applied(without_tags(sentence)))
            if len(self._hidden) >= _SENTENCES_AT_ONCE:
                self._count_hidden()
        elif sentence.guessed_tags:
            self._count(sentence)
        if (
            self._has_gold
            and self._gold_words < _MOST_SCORED
            and set(sentence.given_tags) != {NO_TAG}
            and sentence not in self._grammar.annotations
            and fingerprint(sentence.words) not in self._seen
        ):
            self._gold.append(sentence)
            self._gold_words += len(sentence)

    def accuracy(self) -> float | None:
        """The percentage of gold universal tags that the tagger gives when they are hidden."""
        tagged = fill_tags(self._grammar.tagger, list(map(without_tags, self._gold)))
        right = [
            self._universal(gold) == self._universal(guess)
            for sentence, guessed in zip(self._gold, tagged, strict=True)
            for gold, guess in zip(sentence.given_tags, guessed.tags, strict=True)
            if gold != NO_TAG
        ]
        return round(100 * sum(right) / len(right), 2) if right else None

    def summary(self) -> dict[str, Any]:
        tagger = self._grammar.tagger
        assert isinstance(tagger, Tagger)
        self._count_hidden()
        readings = (row for tags in tagger.lexicon.given.values() for row in tags.values())
        estimate = 100 * (1 - self._doubt / self._predicted) if self._predicted else None
        return {
            "predicted": self._predicted,
            "with_gloss": self._glossed,
            "estimated_accuracy": estimate and round(estimate, 1),
            "given": sum(count for count, _ in readings),
            "listed": len(tagger.lexicon.listed),
        }

    def _count(self, sentence: Sentence) -> None:
        cells = zip(sentence.given_tags, sentence.tag_doubt, glosses_of(sentence), strict=True)
        for given, doubt, gloss in cells:
            if given == NO_TAG:
                self._predicted += 1
                self._doubt += doubt
                self._glossed += gloss != NO_GLOSS

    def _count_hidden(self) -> None:
        for sentence in fill_tags(self._grammar.tagger, self._hidden):
            self._count(sentence)
        self._hidden.clear()

    def _universal(self, tag: str) -> str:
        return self._tags.get(tag) or guess_universal(tag)


def _tagged_in_training(text: Iterable[Sentence]) -> set[int]:
    """The fingerprints of the sentences from whose tags the tagger may have learned."""
    from induce.training.tagged_text import TAGGED_WORDS

    seen, words = set(), 0
    for sentence in text:
        if tagged := len(sentence) - sentence.tags.count(NO_TAG):
            seen.add(fingerprint(sentence.words))
        if (words := words + tagged) > TAGGED_WORDS:
            break
    return seen
