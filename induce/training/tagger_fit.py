"""Fit the tagger to all that the user has given."""

from collections.abc import Mapping, Sequence
from itertools import chain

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
from induce.tagging.evidence.features import FeatureWeights, feature_matrix
from induce.tagging.evidence.profile import DIMENSIONS, Profile
from induce.tagging.lexicon import FormLexicon
from induce.tagging.networks import Networks, fitted_networks
from induce.tagging.tagger import (
    TAGS,
    Observed,
    Tagger,
    first_pass,
    given_numbers,
    universal_number,
)
from induce.training.tagger_examples import TagExamples, in_text, out_of_context, without_glosses

_MOST_CELLS = 400_000
"""The most examples times tags, for the weights of the user's own tags."""
_FEW_EXAMPLES = 2_500
"""Up to this many examples, a feature that only one of them has still gets a weight."""
_STRONG = 1.2
"""A feature with this value, such as the form itself, gets a weight however rare it is."""
_MOST_ABSENT = 6_000
"""How many of the listed words that the text lacks are examples."""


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
        used = set(chain(*lexicon.given.values(), *lexicon.listed.values()))
        known = {tag: tags.get(tag) or guess_universal(tag) for tag in sorted(used)}
        universal = np.array(list(map(universal_number, known.values())), int)
        observed = self._observed.with_usual_tags(lexicon)
        examples = self._examples(observed, sentences, lexicon, list(known))
        weights, finer = (
            universal_weights(examples, universal),
            _finer_weights(examples, universal),
        )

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
    ) -> list[TagExamples]:
        examples = [in_text(observed, sentences, lexicon, tags)]
        if len(observed.text.glosses) > 1:
            examples.append(without_glosses(observed, examples[0]))
        absent = sorted(lexicon.listed.keys() - set(observed.text.forms))
        if absent := absent[:: len(absent) // _MOST_ABSENT + 1]:
            alone = [Sentence((form,), (NO_TAG,), morphemes=(form,)) for form in absent]
            apart = self._observe(EncodedText(alone, lexicon.glosses))
            examples.append(out_of_context(apart, [lexicon.listed[form] for form in absent], tags))
        return examples


def guess_tags(sentences: Sequence[Sentence]) -> list[Float[np.ndarray, "word tag"]]:
    """p(universal tag) of each word, from its gloss and its use, whatever tag it has."""
    untagged = list(map(without_tags, sentences))
    return TaggerTraining(untagged).fit({}).probabilities(untagged)


def universal_weights(
    examples: Sequence[TagExamples], universal: Int[np.ndarray, " tag"]
) -> FeatureWeights:
    """Fit the weights that correct the prior's scores of the universal tags."""
    possible = np.vstack([part.possible for part in examples]) @ np.eye(TAGS, dtype=bool)[universal]
    offsets = np.vstack([part.prior_scores[part.words] for part in examples])
    return _fit(examples, offsets, possible)


def _finer_weights(
    examples: Sequence[TagExamples], universal: Int[np.ndarray, " tag"]
) -> FeatureWeights | None:
    """Fit the weights that choose among the user's tags under one universal tag, if any need to."""
    are_alike = universal[:, None] == universal
    if not (has_rival := are_alike.sum(1) > 1).any():
        return None
    most = _MOST_CELLS // len(universal)
    examples = [part.only(np.flatnonzero(part.possible @ has_rival)[:most]) for part in examples]
    possible = np.vstack([part.possible for part in examples])
    return _fit(examples, np.where(possible @ are_alike, 0, -30).astype(np.float32), possible)


def _fit(
    examples: Sequence[TagExamples],
    offsets: Float[np.ndarray, "example class"],
    possible: Bool[np.ndarray, "example class"],
) -> FeatureWeights:
    present = [
        block.keys[np.unique(block.row[part.words])].ravel()
        for part in examples
        for block in part.blocks
    ]
    table = keys.distinct(np.concatenate(present))
    if not len(table):
        return FeatureWeights(table, np.zeros((0, possible.shape[1]), np.float16))
    matrices = [feature_matrix(table, part.blocks, part.words) for part in examples]
    features = sparse.vstack(matrices, "csr")
    if len(possible) > _FEW_EXAMPLES:
        uses, largest = (
            np.bincount(features.indices, minlength=len(table)),
            features.max(0).toarray(),
        )
        is_kept = (uses > 1 + len(possible) // 10_000) | (largest.ravel() >= _STRONG)
        table, features = table[is_kept], features[:, is_kept]
    counts = np.concatenate([part.counts for part in examples])
    weights = regression_mode(Labelled(features, offsets, possible, counts))
    return FeatureWeights(table, weights.astype(np.float16))
