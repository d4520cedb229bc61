"""The tagger: it weighs the user's tags, glosses, word lists and untagged text, and a prior.

It first chooses a universal tag, in two passes. The first adds weights fitted to the user's tags to
what other languages and the gloss suggest. The second weighs that against the tags of like words in
the whole text. Where the user has several tags for the universal one, it then chooses among those.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.sentence import Sentence, blocks, with_guesses
from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.evidence.beliefs import Beliefs
from induce.tagging.evidence.encoding import EncodedText
from induce.tagging.evidence.features import (
    FeatureBlock,
    FeatureWeights,
    feature_blocks,
    usual_tag_blocks,
)
from induce.tagging.evidence.profile import Description, Profile
from induce.tagging.glosses import gloss_log_probabilities
from induce.tagging.lexicon import FormLexicon, settled_key
from induce.tagging.networks import Guesser, Networks, log_softmax

TAGS = len(UNIVERSAL)
GUESS_WEIGHT, GUESS_WEIGHT_BESIDE_GLOSS, GLOSS_WEIGHT = 0.7, 0.25, 1.0
"""The exponents of the guesser's and the gloss's probabilities in the first pass."""
_PUNCT = UNIVERSAL.index("PUNCT")
_MOST_COUNTED = 30
"""A form's counts are scaled down to this total, so that a large corpus is like a small one."""
_BARRED = -1e4


def universal_number(universal: str) -> int:
    """The place of a universal tag in `UNIVERSAL`. A tag of unknown kind counts as X."""
    return UNIVERSAL.index(universal if universal in UNIVERSAL else "X")


class Observed(NamedTuple):
    """A text, with the features of its words and the prior's view of them."""

    text: EncodedText
    described: Description
    blocks: list[FeatureBlock]
    guess: Float[np.ndarray, "word tag"]
    """log p(tag) from the guesser."""
    of_glosses: Float[np.ndarray, "gloss tag"]
    """log p(tag given gloss). Gloss 0 is none."""

    @staticmethod
    def of(text: EncodedText, profile: Profile, guesser: Guesser, language: str) -> Observed:
        described, of_glosses = profile.describe(text), np.zeros((1, TAGS), np.float32)
        if len(text.glosses) > 1:
            of_glosses = gloss_log_probabilities(text.glosses, language).astype(np.float32)
        guess = log_softmax(guesser.scores(described.traits)).clip(-9)
        features = feature_blocks(text, described, np.exp(of_glosses))
        return Observed(text, described, features, guess, of_glosses)

    def with_usual_tags(self, lexicon: FormLexicon) -> Observed:
        usual = list(map(lexicon.usual_tags, self.text.forms))
        return self._replace(blocks=[*self.blocks, *usual_tag_blocks(self.text, usual)])

    @property
    def gloss_ratios(self) -> Float[np.ndarray, "word tag"]:
        return (self.of_glosses.clip(-9) - self.of_glosses[0].clip(-9))[self.text.gloss]

    def prior_scores(self) -> Float[np.ndarray, "word tag"]:
        """The score of each tag before the user's tags are seen.

        The gloss model's own preference for common tags is halved, as the guess has one too.
        """
        with_gloss = GUESS_WEIGHT_BESIDE_GLOSS * self.guess
        with_gloss += GLOSS_WEIGHT * (self.gloss_ratios + 0.5 * self.of_glosses[0].clip(-9))
        return np.where(self.text.gloss[:, None] > 0, with_gloss, GUESS_WEIGHT * self.guess)


@dataclass(frozen=True, eq=False)
class Tagger:
    tags: dict[str, str]
    """The tags that it can give, with the universal tag of each."""
    lexicon: FormLexicon
    networks: Networks
    weights: FeatureWeights
    """The weights for universal tags."""
    finer_weights: FeatureWeights | None
    """The weights for the first of `tags`, if any of those share a universal tag."""
    beliefs: Beliefs
    bias: Float[np.ndarray, " tag"]
    """What is added to each universal tag's score when one is chosen."""

    def tag(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Give each word without a tag one, with its confidence. Every given cell stays."""
        return [tagged for block in blocks(sentences) for tagged in self._tag_block(block)]

    def probabilities(self, sentences: Sequence[Sentence]) -> list[Float[np.ndarray, "word tag"]]:
        """For each sentence, p(universal tag) of each word, in the order of `UNIVERSAL`."""
        result = []
        for block in blocks(sentences):
            observed = self.observe(block)
            result += np.split(self._probabilities(observed, block), observed.text.ends[:-1])
        return result

    def observe(self, sentences: Sequence[Sentence]) -> Observed:
        text, language = EncodedText(sentences, self.lexicon.glosses), self.lexicon.gloss_language
        observed = Observed.of(text, self.beliefs.profile, self.networks.guesser, language)
        return observed.with_usual_tags(self.lexicon)

    def evidence(
        self, observed: Observed, given: Int[np.ndarray, " word"]
    ) -> tuple[Float[np.ndarray, "word tag kind"], Float[np.ndarray, "word trait"]]:
        """The inputs of the second pass. `given` has each word's universal tag, or -1."""
        text = observed.text
        logs, first = first_pass(observed, self.weights, given)
        counts, listed = (table[text.form] for table in self._known(text.forms))
        counts /= (counts.sum(1, keepdims=True) / _MOST_COUNTED).clip(1)
        total, has_gloss = counts.sum(1, keepdims=True), text.gloss[:, None] > 0
        of_tags, amounts = self._amounts
        evidence = [
            *(logs.clip(-10) / 3, np.exp(logs), counts / (total + 1), np.log1p(counts), listed),
            *(
                observed.gloss_ratios / 3,
                np.where(has_gloss, np.exp(observed.of_glosses)[text.gloss], 0),
            ),
            *self.beliefs.of_words(text, observed.described.rows, first),
            *(np.broadcast_to(values, logs.shape) for values in of_tags),
        ]
        padded = np.pad(first, [(0, 1), (0, 0)])
        situation = [
            *(observed.described.traits, np.log1p(total), total > 0, has_gloss),
            *(listed.max(1, keepdims=True), np.broadcast_to(amounts, (text.size, len(amounts)))),
            -(np.exp(logs) * logs).sum(1, keepdims=True),
            *(padded[side] for side in text.beside),
        ]
        return np.stack(evidence, 2, dtype=np.float32), np.hstack(situation, dtype=np.float32)

    def _probabilities(self, observed: Observed, sentences: Sequence[Sentence]) -> np.ndarray:
        inputs = self.evidence(observed, given_numbers(sentences, self.tags))
        return np.exp(log_softmax(self.networks.weigher.scores(*inputs)))

    def _tag_block(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        observed = self.observe(sentences)
        text, probabilities = observed.text, self._probabilities(observed, sentences)
        allowed = self._allowed(text)
        is_open = allowed @ np.eye(TAGS)[self._universal] > 0
        scores = np.log(probabilities + 1e-12) + self.bias
        universal = np.where(is_open, scores, _BARRED).argmax(1)
        confidence = probabilities[np.arange(text.size), universal]
        finer = np.where(allowed & (self._universal == universal[:, None]), 0, _BARRED)
        if self.finer_weights:
            finer += self._finer_scores(observed, self.finer_weights)
        names = tuple(np.array(list(self.tags), object)[finer.argmax(1)])
        # A known form also gets its commonest features under its tag.
        features = tuple(
            self.lexicon.given.get(text.forms[form], {}).get(tag, (0, "_"))[1]
            for form, tag in zip(text.form.tolist(), names, strict=True)
        )
        tagged, stated = [], tuple(confidence.astype(float).round(3).clip(max=0.999).tolist())
        for sentence, end in zip(sentences, text.ends.tolist(), strict=True):
            span = slice(end - len(sentence), end)
            guess = Sentence(
                sentence.words, names[span], features[span], tag_confidence=stated[span]
            )
            tagged.append(with_guesses(sentence, guess))
        return tagged

    def _allowed(self, text: EncodedText) -> Bool[np.ndarray, "word tag"]:
        """Which of `tags` each word may take. A mark has those seen with it, or is punctuation."""
        pairs, pair = np.unique(text.form * len(text.glosses) + text.gloss, return_inverse=True)
        allowed, lexicon = np.ones((len(pairs), len(self.tags)), bool), self.lexicon
        for row, (form, gloss) in enumerate(zip(*np.divmod(pairs, len(text.glosses)), strict=True)):
            tags = lexicon.settled.get(settled_key(text.forms[form], text.glosses[gloss]))
            if tags or (
                text.is_mark[form] and (tags := list(lexicon.given.get(text.forms[form], ())))
            ):
                allowed[row] = False
                allowed[row, [self._columns[tag] for tag in tags]] = True
            elif text.is_mark[form]:
                allowed[row] = self._universal == _PUNCT
        return allowed[pair]

    def _finer_scores(self, observed: Observed, weights: FeatureWeights) -> np.ndarray:
        """Score the user's tags. Those that a form has had come before the rest."""
        text, fitted = observed.text, weights.weights.shape[1]
        of_forms = np.zeros((len(text.forms), len(self.tags)), np.float32)
        for row, form in enumerate(text.forms):
            for tag in self.lexicon.listed.get(form, ()):
                of_forms[row, self._columns[tag]] = 4
            for tag, (count, _) in self.lexicon.given.get(form, {}).items():
                of_forms[row, self._columns[tag]] = 4 + np.log(count) / 2
        scores = of_forms[text.form]
        scores[:, :fitted] += weights.scores(observed.blocks)
        return scores

    def _known(self, forms: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """How often the sentences give each form each universal tag, and whether a list does."""
        counts, listed = np.zeros((2, len(forms), TAGS), np.float32)
        universal = dict(zip(self.tags, self._universal.tolist(), strict=True))
        for row, form in enumerate(forms):
            for tag, (count, _) in self.lexicon.given.get(form, {}).items():
                counts[row, universal[tag]] += count
            for tag in self.lexicon.listed.get(form, ()):
                listed[row, universal[tag]] = 1
        return counts, listed / listed.sum(1, keepdims=True).clip(1)

    @cached_property
    def _amounts(self) -> tuple[list[np.ndarray], np.ndarray]:
        """How much the user has given of each tag and how open it is; and how much in all."""
        counts, listed = self._known(list({*self.lexicon.given, *self.lexicon.listed}))
        totals = counts.sum(0)
        of_tags = [
            np.log((totals + 0.2) / (totals.sum() + 0.2 * TAGS)).clip(-9) / 3,
            np.log1p((counts + listed > 0).sum(0).clip(max=1000)) / 2,
            ((counts == 1).sum(0) + 0.5) / (totals + 1),
            *np.log(self.beliefs.shares) / 3,
        ]
        return of_tags, np.log1p([min(totals.sum(), 10_000), min(listed.sum(), 1000)]) / 5

    @cached_property
    def _universal(self) -> Int[np.ndarray, " tag"]:
        return np.array(list(map(universal_number, self.tags.values())))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {tag: column for column, tag in enumerate(self.tags)}


def given_numbers(
    sentences: Sequence[Sentence], tags: Mapping[str, str]
) -> Int[np.ndarray, " word"]:
    """The number of each word's given universal tag, or -1."""
    numbers = {tag: universal_number(universal) for tag, universal in tags.items()}
    return np.array([numbers.get(tag, -1) for s in sentences for tag in s.given_tags])


def first_pass(
    observed: Observed, weights: FeatureWeights, given: Int[np.ndarray, " word"]
) -> tuple[Float[np.ndarray, "word tag"], Float[np.ndarray, "word tag"]]:
    """log p(tag) of each word, and p(tag) with the given tags taken as certain."""
    logs = log_softmax(observed.prior_scores() + weights.scores(observed.blocks))
    certain = np.eye(TAGS, dtype=np.float32)[given]
    return logs, np.where(given[:, None] < 0, np.exp(logs), certain)
