"""What a corpus shows of each of its tags: its spelling, its words, and what those are like."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import filterfalse

import numpy as np

from induce.corpus.conllu_lines import (
    MAPPED,
    MISC,
    UPOS,
    Row,
    misc_value,
    rows_of,
    users_tags,
    word_rows,
)
from induce.corpus.sentence import MAX_TAGS, NO_TAG, Sentence
from induce.corpus.tag_names import UNIVERSAL, UNKNOWN, Meanings, meanings_of_name
from induce.system.errors import InputError

Guess = Callable[[Sequence[Sentence]], Sequence[np.ndarray]]
"""For each sentence, p(universal tag) as a [word, `UNIVERSAL`] array, whatever tags it has."""

SAMPLED_WORDS = 30_000
"""About the most words that a `Guess` is given."""
_SENTENCES_PER_TAG = 100
_OTHER_MEANING, _UNLISTED_MEANING = 0.5, 0.15
"""The prior odds against a name's likeliest meaning: of its other meanings, and of any tag."""


class TagEvidence:
    """The tags of a corpus, gathered in one pass."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.words: dict[str, Counter[str]] = {}
        self.spellings: dict[str, str] = {}
        self.earlier: dict[str, str] = {}
        """The universal tag that a tag has in a parse of ours."""
        self._examples: dict[str, list[Sentence]] = {}
        pairs: Counter[tuple[str, str]] = Counter()
        sampled, room = {NO_TAG}, 10 * SAMPLED_WORDS
        for sentence in sentences:
            pairs.update(zip(sentence.tags, sentence.words, strict=True))
            for tag in dict.fromkeys(filterfalse(sampled.__contains__, sentence.tags)):
                if tag not in self.words:
                    self._add_tag(tag, word_rows(rows_of(sentence))[sentence.tags.index(tag)])
                self._examples[tag].append(sentence)
                room -= len(sentence)
                if room < 0 or len(self._examples[tag]) == _SENTENCES_PER_TAG:
                    sampled.add(tag)
        if not pairs:
            raise InputError(
                "The corpus has no sentences. Check that the files are the right ones."
            )
        for (tag, word), count in pairs.items():
            if tag != NO_TAG:
                self.words[tag][word] = count

    def _add_tag(self, tag: str, row: Row) -> None:
        if len(self.words) == MAX_TAGS:
            raise InputError(
                f"The corpus has more than {MAX_TAGS:,} different tags. Use coarser ones."
            )
        self.words[tag], self._examples[tag] = Counter(), []
        coarse, fine = users_tags(row)
        self.spellings[tag] = next((cell for cell in (fine, coarse) if cell.upper() == tag), tag)
        written, _, universal = misc_value(row[MISC], MAPPED).rpartition(">")
        if written == fine and universal in UNIVERSAL and universal == row[UPOS] != "X":
            self.earlier[tag] = universal

    def decide(self, tags: Collection[str], guess: Guess | None) -> dict[str, tuple[str, str]]:
        """Choose a universal tag for those of `tags` that allow it, and say how it was chosen."""
        meanings = {tag: meanings_of_name(tag) for tag in tags}
        chosen = {tag: (first, "name") for tag, (first, *_) in meanings.items() if first != UNKNOWN}
        doubtful = [tag for tag in tags if tag not in chosen or len(meanings[tag]) > 1]
        if guess and doubtful:
            for tag, counts in self._expected_counts(doubtful, guess).items():
                scores = counts * _prior(meanings[tag])
                if scores.any():
                    how = "words" if meanings[tag] == (UNKNOWN,) else "name and words"
                    chosen[tag] = UNIVERSAL[scores.argmax()], how
        return chosen

    def _expected_counts(self, tags: Sequence[str], guess: Guess) -> dict[str, np.ndarray]:
        """Sum p(universal tag) over each tag's words, in a sample that the tags share equally."""
        sample: dict[int, Sentence] = {}
        for tag in tags:
            room = SAMPLED_WORDS / len(tags)
            for sentence in self._examples[tag]:
                sample[id(sentence)] = sentence
                if (room := room - len(sentence)) < 0:
                    break
        counts = {tag: np.zeros(len(UNIVERSAL)) for tag in tags}
        sentences = list(sample.values())
        for sentence, guesses in zip(sentences, guess(sentences), strict=True):
            for tag, probabilities in zip(sentence.tags, guesses, strict=True):
                if tag in counts:
                    counts[tag] += probabilities
        return counts


def _prior(meanings: Meanings) -> np.ndarray:
    """Weigh the universal tags by a name's meanings. Words are never taken for punctuation."""
    weights = dict.fromkeys(meanings, _OTHER_MEANING) | {meanings[0]: 1.0, "PUNCT": 0.0}
    unlisted = _UNLISTED_MEANING if UNKNOWN in meanings else 0.0
    return np.array([weights.get(tag, unlisted) for tag in UNIVERSAL])
