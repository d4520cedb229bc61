"""Corrected tags beside seed words: they name the word classes, as more and better seeds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from induce.corpus.orthography import spelling
from induce.corpus.review import given_cells, is_unchecked
from induce.corpus.sentence import NO_TAG, Sentence
from induce.corpus.tagsets import UNKNOWN, guess_universal
from induce.plain_text.classes import WordClasses

_CLASS_TAG = re.compile(r"(?:(NOUN|VERB|CCONJ)|X)-[0-9]+")
_VOTES_OF_LABEL = 1.5
"""It takes two corrected words to rename a class of nouns, verbs or coordinators."""


def without_class_numbers(sentence: Sentence) -> Sentence:
    """Read `NOUN-3` as NOUN, and `X-3` as no tag: another run numbers its classes differently."""
    found = list(map(_CLASS_TAG.fullmatch, sentence.tags))
    if not any(found) or (is_unchecked(sentence) and not given_cells(sentence).has_arcs):
        return sentence
    sentence = given_cells(sentence)
    tags = [
        (match[1] or NO_TAG) if (match := _CLASS_TAG.fullmatch(tag)) else tag
        for tag in sentence.tags
    ]
    return replace(sentence, tags=tuple(tags))


class CorrectedClasses:
    """Tags a word as the user has, or else as they have tagged most words of its class."""

    def __init__(
        self, classes: WordClasses, annotations: Iterable[Sentence], seeds: Iterable[str]
    ) -> None:
        self._classes = classes
        by_word: dict[str, Counter[str]] = defaultdict(Counter)
        class_of: dict[str, str] = {}
        for sentence in annotations:
            cells = zip(sentence.words, sentence.tags, classes.tag(sentence).tags, strict=True)
            for word, tag, word_class in cells:
                if tag != NO_TAG:
                    by_word[spelling(word)][tag] += 1
                    class_of[spelling(word)] = word_class
        self._by_word = {word: tags.most_common(1)[0][0] for word, tags in by_word.items()}

        labels = classes.tags
        self.tags = self._universal_tags(by_word, class_of)
        """The universal tag of each tag that `tag` can give."""
        # A class's label goes by the user's name for it, such as NN for NOUN: the one that they
        # gave to most seed words, or else to most words.
        seeds = list(map(spelling, seeds))
        uses, of_seeds = Counter(self._by_word.values()), Counter(map(self._by_word.get, seeds))
        names = {self.tags[tag]: tag for tag in sorted(uses, key=lambda t: (of_seeds[t], uses[t]))}
        names |= {tag: tag for tag in uses if tag in labels.values()}
        votes: dict[str, dict[str, float]] = {}
        for word_class, label in labels.items():
            name = word_class if label == UNKNOWN else names.get(label, label)
            votes[word_class] = defaultdict(
                float, {name: 0 if label == UNKNOWN else _VOTES_OF_LABEL}
            )
            self.tags.setdefault(name, label)
        for seed in seeds:
            (word_class,) = classes.tag(Sentence((seed,), (NO_TAG,))).tags
            if labels[word_class] != UNKNOWN:
                self._by_word.setdefault(seed, next(iter(votes[word_class])))
                class_of.setdefault(seed, word_class)
        for word, word_class in class_of.items():
            votes[word_class][self._by_word[word]] += 1
        self._by_class = {name: max(tags, key=tags.__getitem__) for name, tags in votes.items()}

    def tag(self, sentence: Sentence) -> Sentence:
        """The words alone, tagged."""
        tagged = self._classes.tag(sentence)
        tags = [
            self._by_word.get(spelling(word)) or self._by_class[word_class]
            for word, word_class in zip(tagged.words, tagged.tags, strict=True)
        ]
        return replace(tagged, tags=tuple(tags))

    def _universal_tags(
        self, by_word: dict[str, Counter[str]], class_of: dict[str, str]
    ) -> dict[str, str]:
        """A tag of no known set takes the label of most of its words' classes."""
        labels, of_classes = defaultdict[str, Counter[str]](Counter), self._classes.tags
        for word, tags in by_word.items():
            for tag in tags:
                labels[tag][of_classes[class_of[word]]] += 1
        known = {tag: guess_universal(tag) for tag in labels}
        return {
            tag: labels[tag].most_common(1)[0][0] if universal == UNKNOWN else universal
            for tag, universal in known.items()
        }
