"""Check that the sentences which a layout gives look like a corpus."""

from collections.abc import Sequence
from itertools import pairwise

from induce.corpus.orthography import is_punctuation
from induce.corpus.sentence import Sentence
from induce.readers.layout import FileLayout
from induce.readers.markers import follows_stop
from induce.system.text import mostly

_LONGEST_ALONE = 100


def implausibility(sentences: Sequence[Sentence], layout: FileLayout, is_all: bool) -> str | None:
    """Say what is implausible in a file's first sentences, or in all of them if `is_all`."""
    if layout.format == "conllu" or layout.family == "brackets" or not sentences:
        return None
    if _count_up([word for sentence in sentences for word in sentence.words]):
        return "the words are row numbers. Name the columns, as in --columns _,word,tag."
    if layout.format == "text" and _count_up([sentence.words[0] for sentence in sentences]):
        return "each sentence starts with its number. Remove the numbers."
    if len(sentences) > 2 and mostly((len(sentence) == 1 for sentence in sentences), 0.85):
        return f"nearly every sentence is one word long. {_how_to_split(layout)}"
    if is_all and len(sentences) == 1 and _is_several(sentences[0], layout):
        size = len(sentences[0])
        return f"the whole file is one sentence, of {size:,} words. {_how_to_split(layout)}"
    return None


def _count_up(words: Sequence[str]) -> bool:
    numbers = [int(word) if word.isdecimal() and len(word) < 10 else -2 for word in words]
    return len(words) > 2 and mostly((b == a + 1 for a, b in pairwise(numbers)), 0.6)


def _is_several(sentence: Sentence, layout: FileLayout) -> bool:
    words = sentence.words
    stops = sum(
        follows_stop(words[max(position - 3, 0) : position], word)
        and not is_punctuation(word)
        and not (words[position - 1] != "." and word[0].islower())  # "Stop!" she said
        for position, word in enumerate(words)
    )
    if "line" in layout.ends or "id" in layout.columns:
        return stops > 1
    return stops > 0 or (len(words) > _LONGEST_ALONE and len(set(sentence.tags)) > 1)


def _how_to_split(layout: FileLayout) -> str:
    if layout.format == "text":
        return (
            "Give one sentence a line with spaces between its words, or for one word a line, "
            "pass --input-format vertical."
        )
    format = "vertical" if layout.family == "rows" else "wrapped"
    return (
        "Put a blank line after each sentence and nowhere else, or pass --input-format "
        f"{format} to end one at each full stop. --columns can name a column of sentence numbers."
    )
