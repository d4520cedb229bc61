"""The alternatives to each cell of a parse, for a person who corrects it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from induce.ccg.derivation import Parse
from induce.tagging.filling import AnyTagger
from induce.tagging.tagger import Tagger, universal_number
from induce.trees.model import ArcModel, softmax
from induce.trees.words import Words

T = TypeVar("T")


class WordChoices(NamedTuple):
    """Values with their probabilities, which are not calibrated."""

    tags: list[tuple[str, float]]
    heads: list[tuple[int, float]]
    labels: list[tuple[str, float]]
    """These are for the head that the parse has."""


def word_choices(
    parse: Parse, words: Words, arcs: ArcModel, tagger: AnyTagger | None
) -> list[WordChoices]:
    weighed = arcs.weigh(words, arcs.advice(words))
    heads = words.numbers(weighed.options.heads.T).T.tolist()
    labels = softmax(arcs.label_scores(words, words.places([parse.heads]), weighed.advice), 1)
    by_tag = tagger.probabilities([parse.sentence])[0] if isinstance(tagger, Tagger) else None
    return [
        WordChoices(
            ranked_tags(tagger, by_tag[word].tolist()) if isinstance(tagger, Tagger) else [],  # type: ignore[index]
            _ranked(zip(heads[word], weighed.probabilities[word].tolist(), strict=True)),
            _ranked(zip(arcs.labeller.labels, labels[word].tolist(), strict=True)),
        )
        for word in range(words.size)
    ]


def ranked_tags(tagger: Tagger, by_universal: list[float]) -> list[tuple[str, float]]:
    """Share each universal tag's probability equally among the tagger's tags of that kind."""
    kinds = {tag: universal_number(universal) for tag, universal in tagger.tags.items()}
    rivals = Counter(kinds.values())
    return _ranked((tag, by_universal[kind] / rivals[kind]) for tag, kind in kinds.items())


def _ranked(pairs: Iterable[tuple[T, float]]) -> list[tuple[T, float]]:
    return sorted((pair for pair in pairs if pair[1] > 0), key=lambda pair: -pair[1])
