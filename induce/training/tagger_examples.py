"""The examples that the tagger's weights are fitted to: tagged words, and listed ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.sentence import Sentence
from induce.tagging.evidence.features import FeatureBlock
from induce.tagging.lexicon import FormLexicon
from induce.tagging.tagger import GUESS_WEIGHT, Observed

MOST_EXAMPLES = 24_000
"""How many tagged words the weights are fitted to. The lexicon counts them all."""
_AMBIGUOUS_WORTH = 3
"""How many times more examples are kept of a form that has several tags."""
_PLACES_OF_ENTRY, _WEIGHT_OF_ENTRY = 3, 1.5
"""A listed word stands at a few of its places in the text, which share this weight."""
_WEIGHT_OF_ABSENT, _WEIGHT_WITHOUT_GLOSS = 0.5, 0.4


class TagExamples(NamedTuple):
    """Some words of a text, as seen through some of its features."""

    blocks: list[FeatureBlock]
    prior_scores: Float[np.ndarray, "word universal"]
    words: Int[np.ndarray, " example"]
    possible: Bool[np.ndarray, "example tag"]
    """The user's tags of which each example has one."""
    counts: Float[np.ndarray, " example"]

    def only(self, rows: np.ndarray) -> "TagExamples":
        return TagExamples(*self[:2], self.words[rows], self.possible[rows], self.counts[rows])


def in_text(
    observed: Observed, sentences: Sequence[Sentence], lexicon: FormLexicon, tags: Sequence[str]
) -> TagExamples:
    """The words of `sentences` that are tagged there, and those that a word list has."""
    text, columns = observed.text, {tag: column for column, tag in enumerate(tags)}
    given = np.array([columns.get(tag, -1) for s in sentences for tag in s.given_tags])
    tagged, weights = _most_telling(text.form, given)

    is_listed = np.array([form in lexicon.listed for form in text.forms])
    places = np.flatnonzero(is_listed[text.form] & (given < 0))
    ranks = _ranks(text.form[places])
    count = min((ranks < _PLACES_OF_ENTRY).sum(), MOST_EXAMPLES)
    listed = places[np.argsort(ranks, kind="stable")[:count]]
    forms = text.form[listed]

    of_listed = _possible([lexicon.listed[text.forms[form]] for form in forms], tags)
    return TagExamples(
        observed.blocks,
        observed.prior_scores(),
        np.append(tagged, listed),
        np.vstack([np.eye(len(tags), dtype=bool)[given[tagged]], of_listed]),
        np.append(weights, _WEIGHT_OF_ENTRY / np.bincount(forms)[forms]),
    )


def without_glosses(observed: Observed, examples: TagExamples) -> TagExamples:
    """The glossed examples once more, as plain text has them, so that it can be tagged too."""
    glossed = examples.only(observed.text.gloss[examples.words] > 0)
    return glossed._replace(
        blocks=[block for block in observed.blocks if block.source in ("word", "context")],
        prior_scores=GUESS_WEIGHT * observed.guess,
        counts=_WEIGHT_WITHOUT_GLOSS * glossed.counts,
    )


def out_of_context(
    observed: Observed, listed: Sequence[Iterable[str]], tags: Sequence[str]
) -> TagExamples:
    """Listed words that the text lacks, each observed alone, with the tags in `listed`."""
    return TagExamples(
        [block for block in observed.blocks if block.source in ("word", "gloss")],
        observed.prior_scores(),
        np.arange(len(listed)),
        _possible(listed, tags),
        np.full(len(listed), _WEIGHT_OF_ABSENT),
    )


def _possible(listed: Sequence[Iterable[str]], tags: Sequence[str]) -> Bool[np.ndarray, "word tag"]:
    columns = {tag: column for column, tag in enumerate(tags)}
    possible = np.zeros((len(listed), len(tags)), bool)
    for row, names in enumerate(listed):
        possible[row, [columns[name] for name in names]] = True
    return possible


def _ranks(groups: Int[np.ndarray, " item"]) -> Int[np.ndarray, " item"]:
    """Number the items of each group from 0, in an order that is shuffled but always the same."""
    shuffled = np.random.default_rng(0).permutation(len(groups))
    order = shuffled[np.argsort(groups[shuffled], kind="stable")]
    ranks = np.empty(len(groups), int)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks


def _most_telling(
    forms: Int[np.ndarray, " word"], tags: Int[np.ndarray, " word"]
) -> tuple[Int[np.ndarray, " example"], Float[np.ndarray, " example"]]:
    """The places of the tagged words, with those first that have most to teach, and their weights.

    A word teaches less the more often its form has had its tag, and more if it has had others.
    Where some are left out, the weights restore the proportions of each form's tags.
    """
    places = np.flatnonzero(tags >= 0)
    form = forms[places]
    _, pair, counts = np.unique(
        form * (tags.max() + 1) + tags[places], return_inverse=True, return_counts=True
    )
    is_ambiguous = counts[pair] < 0.97 * np.bincount(form)[form]
    jitter = np.random.default_rng(0).random(len(places))
    worth = np.where(is_ambiguous, _AMBIGUOUS_WORTH, 1) * np.sqrt(counts[pair])
    priority = (_ranks(pair) + jitter) / worth
    kept = np.argsort(priority, kind="stable")[:MOST_EXAMPLES]

    def thinning(group: np.ndarray) -> np.ndarray:
        return np.bincount(group)[group[kept]] / np.bincount(group[kept])[group[kept]]

    return places[kept], thinning(pair) / thinning(form) ** 0.25
