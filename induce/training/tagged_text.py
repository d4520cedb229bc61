"""The training text and the user's annotations, with a tag on every word."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np

from induce.corpus.annotations import Annotations
from induce.corpus.conllu_lines import INTERLINEAR
from induce.corpus.merging import merge_tagging
from induce.corpus.retagging import in_tagset
from induce.corpus.sentence import NO_TAG, Sentence, blocks, without_tags, without_tree
from induce.corpus.tagsets import UNIVERSAL, require_noun_and_verb, universal_tags
from induce.corpus.word_list import Entry, listed_sentences
from induce.system.errors import InputError
from induce.tagging.evidence.profile import DIMENSIONS
from induce.tagging.filling import fill_tags
from induce.tagging.tagger import Tagger, universal_number
from induce.tagging.tokeniser import Tokeniser
from induce.training.tagger_fit import TaggerTraining, guess_tags
from induce.trees.learning import FOLDS

TAGGED_WORDS, UNTAGGED_WORDS = 300_000, 150_000
"""How many words of the text the tagger learns from, in sentences with tags and without."""
TOKENISER_WORDS = 100_000
_HELD_OUT_WORDS = 20_000
"""The most words of the trees that are tagged again as if they had no tags."""
_NEEDED = (("NOUN", "PROPN", "PRON"), ("VERB", "AUX"))


class TaggedText:
    """A training text in which corrected tags replace its own, and a tagger fills in the rest.

    With `tags` the text is read once, and is held in memory only until the tagger has tags enough.
    """

    def __init__(
        self,
        sentences: Iterable[Sentence],
        annotations: Annotations,
        tags: Mapping[str, str] | None = None,
        word_list: Sequence[Entry] = (),
        letters: str = "",
        dimensions: int = DIMENSIONS,
    ) -> None:
        if tags is None:
            sentences = list(sentences) if isinstance(sentences, Iterator) else sentences
            given = chain(sentences, annotations, listed_sentences(word_list))
            tags = universal_tags(given, guess=guess_tags)
        self._given_tags, self._word_list, self._dimensions = tags, word_list, dimensions
        self._as_read: list[Sentence] = []
        resplit = map(annotations.resplit, map(without_tree, self._noted(sentences)))
        self._rest = (in_tagset(annotations.applied(sentence), tags) for sentence in resplit)
        self.start: list[Sentence] = []
        """The first sentences, which are held in memory."""
        tagged_words = 0
        for sentence in self._rest:
            self.start.append(sentence)
            tagged_words += len(sentence) - sentence.tags.count(NO_TAG)
            if tagged_words > TAGGED_WORDS:
                break
        if not self.start:
            raise InputError(
                "The corpus has no sentences. Check that the files are the right ones."
            )
        forms = (entry.form for entry in word_list)
        self.tokeniser = Tokeniser.learn(chain(annotations, self._as_read), letters, forms)
        self._as_read.clear()

        # An annotation may leave out cells that the text has.
        in_text = {
            found.words: sentence
            for sentence in self.start
            if (found := annotations.find(sentence))
        }
        self._annotated = [
            in_tagset(_completed(given, in_text.get(given.words)), tags) for given in annotations
        ]
        self._others = [sentence for sentence in self.start if sentence not in annotations]
        self.untagged_share = 1 - tagged_words / sum(map(len, self.start))
        """The share of the text's words that have no tag until the tagger gives one."""

    @cached_property
    def tags(self) -> dict[str, str]:
        """The universal tag of each tag, whether the user gave it or the tagger."""
        tags = dict(self._given_tags)
        if self._lacks_tags:
            used = {tag for sentence in self._tagging[1] for tag in sentence.tags}
            tags = {tag: name for tag, name in self.tagger.tags.items() if tag in used} | tags
        require_noun_and_verb(tags)
        return dict(sorted(tags.items())) if self._lacks_tags else tags

    @property
    def tagger(self) -> Tagger:
        return self._tagging[0]

    @cached_property
    def tagged_start(self) -> list[Sentence]:
        return self._tagging[1][: len(self.start)] if self._lacks_tags else self._filled(self.start)

    def sentences(self) -> Iterator[Sentence]:
        yield from self.tagged_start
        for block in blocks(self._rest):
            yield from self._filled(block)

    def annotated(self) -> list[Sentence]:
        return self._filled(self._annotated)

    def retagged_trees(self) -> list[Sentence]:
        """The first trees, each with the tags of a tagger that never saw its own.

        The parser learns from these how new text is tagged, errors and all.
        """
        numbers = [n for n, sentence in enumerate(self._annotated) if sentence.has_arcs]
        lengths = np.cumsum([len(self._annotated[number]) for number in numbers])
        numbers = numbers[: np.searchsorted(lengths, _HELD_OUT_WORDS)]
        retagged: dict[int, Sentence] = {}
        for fold in (numbers[start::FOLDS] for start in range(min(FOLDS, len(numbers)))):
            hidden = {number: without_tags(self._annotated[number]) for number in fold}
            corrected = [hidden.get(n, sentence) for n, sentence in enumerate(self._annotated)]
            tagger = replace(self._training.fit(self._given_tags, corrected), bias=self.tagger.bias)
            retagged.update(zip(fold, fill_tags(tagger, list(hidden.values())), strict=True))
        return [retagged[number] for number in numbers]

    @cached_property
    def _lacks_tags(self) -> bool:
        return any(NO_TAG in sentence.tags for sentence in chain(self.start, self._annotated))

    @cached_property
    def _training(self) -> TaggerTraining:
        others = self._others
        if not any(map(_has_given_tags, chain(self._annotated, others))):
            # If another tagger tagged the text, its tags are all there is to learn from.
            others = [replace(sentence, guessed_tags=None) for sentence in others]
        tagged = list(filter(_has_given_tags, others))
        untagged = [sentence for sentence in others if not _has_given_tags(sentence)]
        untagged = untagged[:: sum(map(len, untagged)) // UNTAGGED_WORDS + 1]
        return TaggerTraining(
            tagged + untagged, self._word_list, self._annotated, dimensions=self._dimensions
        )

    @cached_property
    def _tagging(self) -> tuple[Tagger, list[Sentence]]:
        """The tagger, and the start of the text and the annotations as it tags them.

        On new text it gives no kind of tag that the grammar will lack.
        """
        tagger, text = self._training.fit(self._given_tags), [*self.start, *self._annotated]
        tagged = fill_tags(tagger, text) if self._lacks_tags else text
        universal = {**tagger.tags, **self._given_tags}

        def used() -> set[str]:
            tags = {tag for sentence in tagged for tag in sentence.tags}
            return {UNIVERSAL[universal_number(universal.get(tag, tag))] for tag in tags}

        for names in _NEEDED if self._lacks_tags else ():
            if used().isdisjoint(names):
                tagger = _favouring(tagger, names[0], text)
                tagged = fill_tags(tagger, text)
        is_used = np.isin(UNIVERSAL, list(used()))
        return replace(tagger, bias=np.where(is_used, tagger.bias, np.float32(-100))), tagged

    def _filled(self, sentences: list[Sentence]) -> list[Sentence]:
        is_complete = not any(NO_TAG in sentence.tags for sentence in sentences)
        return fill_tags(None if is_complete else self.tagger, sentences)

    def _noted(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Pass the sentences on, and keep the first with their lines, for the tokeniser."""
        words = 0
        for sentence in sentences:
            if (words := words + len(sentence)) <= TOKENISER_WORDS:
                self._as_read.append(sentence)
            yield sentence


def _favouring(tagger: Tagger, universal: str, text: Sequence[Sentence]) -> Tagger:
    """Raise a tag's score until its likeliest words take it, as a grammar needs some of it."""
    logs = np.log(np.vstack(tagger.probabilities(text)) + 1e-12)
    is_open = np.array([tag == NO_TAG for sentence in text for tag in sentence.tags])
    number, bias = universal_number(universal), tagger.bias.copy()
    bias[number] += np.quantile((logs.max(1) - logs[:, number])[is_open], 0.15) + 0.01
    return replace(tagger, bias=bias)


def _has_given_tags(sentence: Sentence) -> bool:
    return any(tag != NO_TAG for tag in sentence.given_tags)


def _completed(given: Sentence, in_text: Sentence | None) -> Sentence:
    if in_text is None:
        return given
    tagged = merge_tagging(in_text, given)
    names = ("tags", "guessed_tags", "features", "lemmas", "fine_tags", *INTERLINEAR)
    return replace(given, **{name: getattr(tagged, name) for name in names})
