"""A word list or dictionary: what the user knows of words, apart from any sentence."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from induce.corpus.sentence import NO_TAG, Sentence

MAX_ENTRIES = 500_000


class Entry(NamedTuple):
    """One reading of a word. A word with several tags has an entry for each.

    `tag` is in upper case, and `tag` and `gloss` are `_` where they are not known. The `form` of a
    dictionary's entry may be a stem, which the text has only inside longer words.
    """

    form: str
    tag: str
    gloss: str = "_"


def listed_sentences(word_list: Iterable[Entry]) -> Iterator[Sentence]:
    """Each tagged entry as a sentence of one word, so that its tag is mapped with the text's."""
    for entry in word_list:
        if entry.tag != NO_TAG:
            yield Sentence((entry.form,), (entry.tag,), glosses=(entry.gloss,))


class SuggestedWord(NamedTuple):
    """A word type for the user to tag, with the tagger's guess and how often the text has it.

    `gloss` is the one that the text gives it, or `_`, and `examples` are phrases of the text.
    """

    form: str
    tag: str
    confidence: float
    count: int  # type: ignore[assignment]
    gloss: str = "_"
    examples: tuple[str, ...] = ()
