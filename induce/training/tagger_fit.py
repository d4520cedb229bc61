"""Fit the tagger to all that the user has given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int
from scipy import sparse

from induce.corpus.sentence import NO_TAG, Sentence, without_tags
from induce.corpus.tagsets import UNIVERSAL, guess_universal
from induce.corpus.word_list import Entry
from induce.maths import Labelled, regression_mode
from induce.tagging.evidence import keys
from induce.tagging.evidence.beliefs import Beliefs
from induce.tagging.evidence.encoding import EncodedText
from induce.tagging.evidence.features import FeatureBlock, FeatureWeights, feature_matrix
from induce.tagging.evidence.profile import DIMENSIONS, Profile
from induce.tagging.lexicon import FormLexicon
from induce.tagging.networks import Networks, fitted_networks
from induce.tagging.tagger import (
    GUESS_WEIGHT,
    TAGS,
    Observed,
    Tagger,
    first_pass,
    given_numbers,
    universal_number,
)

MOST_EXAMPLES = 24_000
"""How many tagged words the weights are fitted to. The lexicon counts them all."""
_MOST_CELLS = 400_000
"""The most examples times tags, for the weights of the user's own tags."""
_FEW_EXAMPLES = 2_500
"""Up to this many examples, a feature that only one of them has still gets a weight."""
_AMBIGUOUS_WORTH = 3
_PLACES_OF_ENTRY, _WEIGHT_OF_ENTRY = 3, 1.5
_WEIGHT_WITHOUT_GLOSS = 0.4
"""Each glossed example also counts without its gloss, so that plain text can be tagged too."""


class _Examples(NamedTuple):
    """Some words of a text, as seen through some of its features."""

    blocks: list[FeatureBlock]
    prior_scores: Float[np.ndarray, "word tag"]
    words: Int[np.ndarray, " example"]
    possible: Bool[np.ndarray, "example tag"]
    counts: Float[np.ndarray, " example"]


class TaggerTraining:
    """A text, ready for a tagger to be fitted to its given tags or to a part of them."""

    def __init__(
        self,
        sentences: Sequence[Sentence],
        entries: Sequence[Entry] = (),
        corrected: Sequence[Sentence] = (),
        networks: Networks | None = None,
        dimensions: int = DIMENSIONS,
    ) -> None:
        """`corrected` are more sentences, in which a tag settles that form's tag everywhere."""
        self._others, self._corrected, self._entries = sentences, corrected, entries
        self._networks = networks or fitted_networks()
        self._lexicon = lexicon = FormLexicon.of([*corrected, *sentences], corrected, entries)
        text = EncodedText([*corrected, *sentences], lexicon.glosses)
        self._profile = Profile.of(text, dimensions)
        self._observed = self._observe(text)

    def fit(self, tags: Mapping[str, str], corrected: Sequence[Sentence] | None = None) -> Tagger:
        """Fit a tagger. `corrected` may be the same sentences again, with some tags hidden."""
        sentences, lexicon = [*(corrected or self._corrected), *self._others], self._lexicon
        if corrected:
            lexicon = FormLexicon.of(sentences, corrected, self._entries)
        used = {
            tag for table in (lexicon.given, lexicon.listed) for ts in table.values() for tag in ts
        }
        known = {tag: tags.get(tag) or guess_universal(tag) for tag in sorted(used)}
        universal = np.array(list(map(universal_number, known.values())), int)
        observed = self._observed.with_usual_tags(lexicon)
        examples = self._examples(observed, sentences, lexicon, list(known))
        weights = _fit(examples, np.eye(TAGS, dtype=bool)[universal], MOST_EXAMPLES)
        finer = None
        if len(set(universal)) < len(universal):
            finer = _fit(examples, universal[:, None] == universal, _MOST_CELLS // len(known), True)

        text = observed.text
        probabilities = first_pass(observed, weights, given_numbers(sentences, known))[1]
        is_tagged = np.array(
            [form in lexicon.given or form in lexicon.listed for form in text.forms]
        )
        beliefs = Beliefs.of(text, self._profile, probabilities, is_tagged)
        # A universal tag serves for each kind of word that the user has no tag for.
        covered = {UNIVERSAL[number] for number in universal}
        others = {tag: tag for tag in UNIVERSAL if tag not in covered and tags.get(tag, tag) == tag}
        bias = np.zeros(TAGS, np.float32)
        return Tagger(known | others, lexicon, self._networks, weights, finer, beliefs, bias)

    def _observe(self, text: EncodedText) -> Observed:
        return Observed.of(
            text, self._profile, self._networks.guesser, self._lexicon.gloss_language
        )

    def _examples(
        self,
        observed: Observed,
        sentences: Sequence[Sentence],
        lexicon: FormLexicon,
        tags: list[str],
    ) -> list[_Examples]:
        text = observed.text
        columns = {tag: column for column, tag in enumerate(tags)}

        def rows(tag_lists: Sequence[Sequence[str]]) -> np.ndarray:
            possible = np.zeros((len(tag_lists), len(tags)), bool)
            for row, names in enumerate(tag_lists):
                possible[row, [columns[name] for name in names]] = True
            return possible

        given = np.array([columns.get(tag, -1) for s in sentences for tag in s.given_tags])
        tagged, weights = _most_telling(text.form, given)
        # A listed word stands at a few of its places in the text, or else alone.
        is_listed = np.array([form in lexicon.listed for form in text.forms])
        open_places = np.flatnonzero(is_listed[text.form] & (given < 0))
        ranks = _ranks(text.form[open_places])
        listed = open_places[ranks < _PLACES_OF_ENTRY][
            np.argsort(ranks[ranks < _PLACES_OF_ENTRY], kind="stable")
        ][:MOST_EXAMPLES]
        forms = text.form[listed]
        words = np.append(tagged, listed)
        possible = np.vstack(
            [
                np.eye(len(tags), dtype=bool)[given[tagged]],
                rows([lexicon.listed[text.forms[form]] for form in forms]),
            ]
        )
        counts = np.append(weights, _WEIGHT_OF_ENTRY / np.bincount(forms)[forms])
        examples = [_Examples(observed.blocks, observed.prior_scores(), words, possible, counts)]

        if (glossed := text.gloss[words] > 0).any():
            blocks = [block for block in observed.blocks if block.source in ("word", "context")]
            cells = words[glossed], possible[glossed], _WEIGHT_WITHOUT_GLOSS * counts[glossed]
            examples.append(_Examples(blocks, GUESS_WEIGHT * observed.guess, *cells))
        absent = sorted(lexicon.listed.keys() - set(text.forms))
        if absent := absent[:: len(absent) // (MOST_EXAMPLES // 4) + 1]:
            alone = [Sentence((form,), (NO_TAG,), morphemes=(form,)) for form in absent]
            apart = self._observe(EncodedText(alone, lexicon.glosses))
            blocks = [block for block in apart.blocks if block.source in ("word", "gloss")]
            cells = (
                np.arange(len(absent)),
                rows([lexicon.listed[form] for form in absent]),
                np.full(len(absent), 0.5),
            )
            examples.append(_Examples(blocks, apart.prior_scores(), *cells))
        return examples


def guess_tags(sentences: Sequence[Sentence]) -> list[Float[np.ndarray, "word tag"]]:
    """p(universal tag) of each word, from its gloss and its use, whatever tag it has."""
    untagged = list(map(without_tags, sentences))
    return TaggerTraining(untagged).fit({}).probabilities(untagged)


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
    priority = (
        (_ranks(pair) + jitter)
        / np.where(is_ambiguous, _AMBIGUOUS_WORTH, 1)
        / np.sqrt(counts[pair])
    )
    kept = np.argsort(priority, kind="stable")[:MOST_EXAMPLES]

    def thinning(group: np.ndarray) -> np.ndarray:
        return np.bincount(group)[group[kept]] / np.bincount(group[kept])[group[kept]]

    return places[kept], thinning(pair) / thinning(form) ** 0.25


def _fit(
    examples: Sequence[_Examples],
    classes: Bool[np.ndarray, "tag class"],
    most: int,
    is_finer: bool = False,
) -> FeatureWeights:
    """Fit weights for the universal tags, or for the user's tags within each universal one."""
    kept = []
    for part in examples:
        # A tag that is alone under its universal one leaves nothing to choose.
        is_useful = part.possible @ (classes.sum(1) > (1 if is_finer else 0))
        rows = np.flatnonzero(is_useful)[:most]
        kept.append(
            part._replace(
                words=part.words[rows], possible=part.possible[rows], counts=part.counts[rows]
            )
        )
    present = [
        block.keys[np.unique(block.row[part.words])].ravel()
        for part in kept
        for block in part.blocks
    ]
    table = keys.distinct(np.concatenate(present))
    if not len(table):
        return FeatureWeights(table, np.zeros((0, classes.shape[1]), np.float16))
    features = sparse.vstack(
        [feature_matrix(table, part.blocks, part.words) for part in kept], "csr"
    )
    if features.shape[0] > _FEW_EXAMPLES:
        is_shared = (
            np.bincount(features.indices, minlength=len(table)) > 1 + features.shape[0] // 10_000
        )
        table, features = table[is_shared], features[:, is_shared]
    possible = np.vstack([part.possible for part in kept])
    if is_finer:
        offsets = np.where(possible @ classes, 0, -30).astype(np.float32)
    else:
        possible = possible @ classes
        offsets = np.vstack([part.prior_scores[part.words] for part in kept])
    counts = np.concatenate([part.counts for part in kept])
    weights = regression_mode(Labelled(features, offsets, possible, counts))
    return FeatureWeights(table, weights.astype(np.float16))
