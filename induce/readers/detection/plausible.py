"""Whether what a layout gives can be a corpus."""

from collections.abc import Sequence
from itertools import pairwise

from induce.corpus.orthography import is_punctuation
from induce.corpus.sentence import Sentence
from induce.readers.detection.columns import mostly
from induce.readers.layout import FileLayout
from induce.readers.markers import follows_stop

_LONGEST_ALONE = 100


def doubt(sentences: Sequence[Sentence], layout: FileLayout, is_all: bool) -> str | None:
    """What is implausible in a file's first sentences, and the flags that settle it.

    `is_all` says that the file has no others.
    """
    if layout.format == "conllu" or layout.family == "brackets" or not sentences:
        return None
    as_it_is = f"If it is right, pass --input-format {layout.format}."
    if _count_up([word for sentence in sentences for word in sentence.words]):
        return (
            f"the words are row numbers. Name the columns, as in --columns _,word,tag. {as_it_is}"
        )
    if layout.format == "text" and _count_up([sentence.words[0] for sentence in sentences]):
        return f"each sentence starts with its number. Remove the numbers. {as_it_is}"
    if len(sentences) > 2 and mostly((len(sentence) == 1 for sentence in sentences), 0.85):
        return f"nearly every sentence is one word long. {_at_stops(layout)} {as_it_is}"
    if is_all and len(sentences) == 1 and _is_several(sentences[0], layout):
        return (
            f"the whole file is one sentence, of {len(sentences[0]):,} words. {_at_stops(layout)} "
            f"{as_it_is}"
        )
    return None


def _count_up(words: Sequence[str]) -> bool:
    numbers = [int(w) if w.isdecimal() and len(w) < 10 else -2 for w in words]
    return len(words) > 2 and mostly((b == a + 1 for a, b in pairwise(numbers)), 0.6)


def _is_several(sentence: Sentence, layout: FileLayout) -> bool:
    words = sentence.words
    stops = sum(
        follows_stop(words[max(at - 3, 0) : at], word)
        and not is_punctuation(word)
        and not (words[at - 1] != "." and word[0].islower())  # "Stop!" she said
        for at, word in enumerate(words)
    )
    if "line" in layout.ends or "id" in layout.columns:
        return stops > 1
    return stops > 0 or (len(words) > _LONGEST_ALONE and len(set(sentence.tags)) > 1)


def _at_stops(layout: FileLayout) -> str:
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
