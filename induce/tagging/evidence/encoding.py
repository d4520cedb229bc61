"""Sentences as arrays of indices into their distinct forms, glosses and morphemes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from jaxtyping import Int

from induce.corpus.orthography import composed, is_mark, spelling
from induce.corpus.sentence import Sentence

EDGE = ""
"""The form that stands before and after each sentence. It is always form 0."""
NO_GLOSS = "_"


def glosses_of(sentence: Sentence) -> tuple[str, ...]:
    """The gloss of each word. Its morphemes' glosses say more than its own, and so come first."""
    blank = (NO_GLOSS,) * len(sentence)
    pairs = zip(sentence.morpheme_glosses or blank, sentence.glosses or blank, strict=True)
    return tuple(of_word if of_parts == NO_GLOSS else of_parts for of_parts, of_word in pairs)


def numbered(items: Iterable[str], first: str) -> tuple[list[str], Int[np.ndarray, " item"]]:
    """The distinct items, with `first` as number 0, and the number of each item."""
    numbers = {first: 0}
    codes = np.fromiter((numbers.setdefault(item, len(numbers)) for item in items), np.int64)
    return list(numbers), codes


class EncodedText:
    """The words of some sentences, end to end. One more place, at index `size`, is every edge."""

    def __init__(self, sentences: Sequence[Sentence], usual_glosses: Mapping[str, str]) -> None:
        """A word without a gloss takes the one that `usual_glosses` has for its form."""
        written, as_written = numbered(chain.from_iterable(s.words for s in sentences), EDGE)
        self.forms, spelled = numbered(map(spelling, written), EDGE)
        self.form = spelled[as_written]
        self.size = size = len(self.form)
        self.is_mark = np.array([bool(form) and is_mark(form) for form in self.forms])
        self.has_capital = np.array([composed(word)[:1].isupper() for word in written])[as_written]

        self.ends = np.cumsum([len(sentence) for sentence in sentences])
        before, after = np.arange(size) - 1, np.arange(size) + 1
        before[[0, *self.ends[:-1]]] = after[self.ends - 1] = size
        self.beside = before, after
        """The places to the left and to the right of each word."""
        self.forms_beside = tuple(np.append(self.form, 0)[side] for side in self.beside)
        self.opens = (self.forms_beside[0] == 0) | self.is_mark[self.forms_beside[0]]
        """Whether each word follows an edge or a mark, where a capital says little."""

        usual = [usual_glosses.get(form, NO_GLOSS) for form in self.forms]
        given = zip(
            chain.from_iterable(map(glosses_of, sentences)), self.form.tolist(), strict=True
        )
        glosses = (usual[form] if gloss == NO_GLOSS else gloss for gloss, form in given)
        self.glosses, self.gloss = numbered(glosses, NO_GLOSS)
        self.glosses_beside = tuple(np.append(self.gloss, 0)[side] for side in self.beside)
        parts = chain.from_iterable(s.morphemes or "_" * len(s) for s in sentences)
        self.segmentations, self.segmentation = numbered(parts, "_")
