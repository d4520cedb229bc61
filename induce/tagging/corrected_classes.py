"""Corrected tags beside seed words: together with the word classes, they tag the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from induce.corpus.orthography import spelling
from induce.corpus.review import given_cells, is_unchecked
from induce.corpus.sentence import NO_TAG, Sentence
from induce.corpus.tagsets import UNKNOWN, guess_universal
from induce.tagging.classes import WordClasses
from induce.tagging.tagger import Tagger, train_tagger

_CLASS_TAG = re.compile(r"(?:(NOUN|VERB|CCONJ)|X)-[0-9]+")
_VOTES_OF_LABEL = 1.5
"""The votes of a class's own label, so that it takes two corrected words to rename it."""
_WORDS_FOR_TAGGER = 150
"""The number of corrected tags from which a tagger that sees the classes beats voting on them."""


def without_class_numbers(sentence: Sentence) -> Sentence:
    """Read `NOUN-3` as NOUN, and `X-3` as no tag: another run numbers its classes differently."""
    if not any(map(_CLASS_TAG.fullmatch, sentence.tags)):
        return sentence
    given = given_cells(sentence)
    if is_unchecked(sentence) and not given.has_arcs:
        return sentence
    tags = [
        (match[1] or NO_TAG) if (match := _CLASS_TAG.fullmatch(tag)) else tag for tag in given.tags
    ]
    return replace(given, tags=tuple(tags))


class CorrectedClasses:
    """Tags a word as the user has, or else as they have tagged the other words of its class."""

    def __init__(self, classes: WordClasses, annotations: Iterable[Sentence]) -> None:
        self._classes, corrected = classes, list(annotations)
        class_of = {spelling(word): name for name, ws in classes.members().items() for word in ws}
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in corrected:
            cells = zip(sentence.words, sentence.tags, classes.tag(sentence).tags, strict=True)
            for word, tag, word_class in cells:
                if tag != NO_TAG:
                    counts[spelling(word)][tag] += 1
                    class_of.setdefault(spelling(word), word_class)
        self._by_word = {word: tags.most_common(1)[0][0] for word, tags in counts.items()}

        labels, seeds = classes.tags, list(map(spelling, classes.seeds))
        self.tags = _universal_tags(counts, {word: labels[class_of[word]] for word in counts})
        """The universal tag of each tag that `tag` can give."""
        names = self._names_of_labels(seeds)
        unvoted = {
            word_class: word_class if label == UNKNOWN else names.get(label, label)
            for word_class, label in labels.items()
        }
        self.tags = {unvoted[name]: label for name, label in labels.items()} | self.tags
        seeded = {
            seed: unvoted[class_of[seed]]
            for seed in seeds
            if seed not in self._by_word and labels[class_of[seed]] != UNKNOWN
        }
        self._by_word |= seeded

        votes = {
            name: defaultdict(float, {tag: 0 if labels[name] == UNKNOWN else _VOTES_OF_LABEL})
            for name, tag in unvoted.items()
        }
        for word, tag in self._by_word.items():
            votes[class_of[word]][tag] += 1
        self._by_class = {name: max(tags, key=tags.__getitem__) for name, tags in votes.items()}

        self._tagger: Tagger | None = None
        if sum(tags.total() for tags in counts.values()) >= _WORDS_FOR_TAGGER:
            corrected += (Sentence((seed,), (tag,)) for seed, tag in seeded.items())
            self._tagger = train_tagger(
                (), lambda form: class_of.get(spelling(form), ""), corrected=corrected
            )

    def tag(self, sentence: Sentence) -> Sentence:
        """Tag the words, whatever tags they have."""
        if self._tagger:
            return Sentence(sentence.words, self._tagger.tag_all([sentence.words])[0].tags)
        classed = zip(sentence.words, self._classes.tag(sentence).tags, strict=True)
        tags = (self._by_word.get(spelling(word)) or self._by_class[name] for word, name in classed)
        return Sentence(sentence.words, tuple(tags))

    def _names_of_labels(self, seeds: list[str]) -> dict[str, str]:
        """The user's name for each universal tag: that of most seeds, or else of most words."""
        of_words, of_seeds = Counter(self._by_word.values()), Counter(map(self._by_word.get, seeds))
        ranked = sorted(
            of_words, key=lambda tag: (tag == self.tags[tag], of_seeds[tag], of_words[tag])
        )
        return {self.tags[tag]: tag for tag in ranked}


def _universal_tags(
    counts: Mapping[str, Counter[str]], labels: Mapping[str, str]
) -> dict[str, str]:
    """Map tags to universal ones. A tag of no known set takes the label of most of its words."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tags in counts.items():
        for tag in tags:
            votes[tag][labels[word]] += 1
    known = {tag: guess_universal(tag) for tag in votes}
    return {
        tag: votes[tag].most_common(1)[0][0] if universal == UNKNOWN else universal
        for tag, universal in known.items()
    }
