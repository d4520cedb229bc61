"""The training text and the user's annotations, with a tag on every word."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain

from induce.corpus.annotations import Annotations
from induce.corpus.merging import merge_tagging
from induce.corpus.retagging import in_tagset
from induce.corpus.sentence import NO_TAG, Sentence, blocks, without_tags, without_tree
from induce.corpus.tagsets import require_noun_and_verb, universal_tags
from induce.system.errors import InputError
from induce.tagging.classes import WordClasses
from induce.tagging.corrected_classes import CorrectedClasses
from induce.tagging.filling import fill_tags
from induce.tagging.tagger import Tagger, has_given_tags, train_tagger

LEXICON_WORDS, TAGGER_WORDS = 300_000, 60_000
"""How many words of the text give the tagger its forms, and how many its weights."""


class TaggedText:
    """A training text in which corrected tags replace its own, and a tagger fills in the rest.

    Word classes, if given, replace the text's tags first. With `tags` or `classes` the text is read
    once, and is held in memory only until the tagger has words enough.
    """

    def __init__(
        self,
        sentences: Iterable[Sentence],
        annotations: Annotations,
        tags: Mapping[str, str] | None = None,
        classes: WordClasses | None = None,
    ) -> None:
        self._classes = classes
        if classes:
            source: WordClasses | CorrectedClasses = classes
            if any(map(has_given_tags, annotations)):
                source, self._classes = CorrectedClasses(classes, annotations), None
            tags = source.tags
            sentences = (replace(without_tags(s), tags=source.tag(s).tags) for s in sentences)
        elif tags is None:
            sentences = list(sentences) if isinstance(sentences, Iterator) else sentences
            tags = universal_tags(chain(sentences, annotations))
        require_noun_and_verb(tags)
        self.tags = tags
        """The universal tag of each tag."""
        resplit = map(annotations.resplit, map(without_tree, sentences))
        self._rest = (in_tagset(annotations.applied(sentence), tags) for sentence in resplit)
        self.start: list[Sentence] = []
        """The first sentences, which are held in memory."""
        tagged_words = 0
        for sentence in self._rest:
            self.start.append(sentence)
            tagged_words += len(sentence) - sentence.tags.count(NO_TAG)
            if tagged_words > LEXICON_WORDS:
                break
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

    @cached_property
    def tagger(self) -> Tagger | WordClasses:
        """What tags new text: the word classes, or else a tagger trained on the given tags."""
        if self._classes:
            return self._classes
        others = self._others
        if not any(map(has_given_tags, chain(self._annotated, others))):
            # The whole text was tagged by another tagger, which is then all there is to learn from.
            others = [replace(sentence, guessed_tags=None) for sentence in self.start]
        if not any(map(has_given_tags, chain(self._annotated, others))):
            raise InputError("No word of the corpus has a tag. Tag some sentences.")
        return train_tagger(others, most_words=TAGGER_WORDS, corrected=self._annotated)

    def sentences(self) -> Iterator[Sentence]:
        for block in blocks(chain(self.start, self._rest)):
            yield from self._filled(block)

    def annotated(self) -> list[Sentence]:
        return self._filled(self._annotated)

    def _filled(self, sentences: list[Sentence]) -> list[Sentence]:
        is_complete = not any(NO_TAG in sentence.tags for sentence in sentences)
        return sentences if is_complete else fill_tags(self.tagger, sentences)


def _completed(given: Sentence, in_text: Sentence | None) -> Sentence:
    if in_text is None:
        return given
    tagged = merge_tagging(in_text, given)
    names = ("tags", "guessed_tags", "features", "lemmas", "fine_tags")
    return replace(given, **{name: getattr(tagged, name) for name in names})
