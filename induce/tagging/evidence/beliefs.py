"""What a first tagging of the whole text shows: the tags of each affix, and of each context.

This is how the tagger learns from words that nobody has tagged.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float, Int

from induce.tagging.evidence import keys
from induce.tagging.evidence.encoding import EncodedText
from induce.tagging.evidence.profile import Profile

_LEAST_NEIGHBOUR = 3
"""How often a form must occur for the tags beside it to be kept."""
_TAGGED_WEIGHT = 4
"""How many forms of the text one that the user has tagged outweighs."""
_SUFFIXES, _PREFIXES = 5, 6


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Tables over the forms of a `Profile`. A `ratio` is log p(tag given something) / p(tag)."""

    profile: Profile
    of_forms: Float[np.ndarray, "form tag"]
    """p(tag given form), times the form's weight."""
    transitions: Float[np.ndarray, "side neighbour tag"]
    """p(tag given the neighbour's tag) / p(tag). The last neighbour is the sentence's edge."""
    beside_forms: Float[np.ndarray, "side common_form tag"]
    """The ratio given that a form is the neighbour."""
    of_contexts: Float[np.ndarray, "kind form tag"]
    """The mean ratio over all the places of a form, by its neighbours' tags and by their forms."""

    @staticmethod
    def of(
        text: EncodedText,
        profile: Profile,
        probabilities: Float[np.ndarray, "word tag"],
        is_tagged: np.ndarray,
    ) -> Beliefs:
        """Gather the tables from p(tag) of each word. `is_tagged` marks the text's forms."""
        size, rows = len(profile.forms), profile.rows_of(text.forms)
        common = 1 + int((profile.counts >= _LEAST_NEIGHBOUR).sum())
        overall = probabilities.mean(0) + 1e-4

        def by_form(forms: np.ndarray, values: np.ndarray) -> np.ndarray:
            return keys.sums_by(np.where(rows < 0, size, rows)[forms], values, size + 1)[:size]

        transitions, beside = [], []
        for neighbours, forms in zip(_beside(text, probabilities), text.forms_beside, strict=True):
            joint = neighbours.T @ probabilities
            share = ((joint.sum(1) + 0.1) / (joint.sum() + 0.1 * len(joint)))[:, None]
            transitions.append((joint + 10 * share) / (joint.sum(0) + 10) / share)
            counts = by_form(forms, probabilities)[:common] + 3 * overall
            beside.append(np.log(counts / counts.sum(1, keepdims=True) / overall))
        weights = np.ones(size + 1)
        weights[rows[is_tagged]] = _TAGGED_WEIGHT
        of_forms = (
            by_form(text.form, probabilities) * (weights[:-1] / profile.counts.clip(1))[:, None]
        )
        tables = np.array(transitions, np.float32), np.array(beside, np.float16)
        by_tags, by_forms = _in_context(text, rows, probabilities, *tables)
        means = [
            by_form(text.form, ratios.sum(0)) / (profile.counts[:, None] + 2)
            for ratios in (by_tags, by_forms)
        ]
        return Beliefs(profile, of_forms.astype(np.float16), *tables, np.array(means, np.float16))

    def of_words(
        self,
        text: EncodedText,
        rows: Int[np.ndarray, " form"],
        probabilities: Float[np.ndarray, "word tag"],
    ) -> list[Float[np.ndarray, "word tag"]]:
        """Each word's ratios, by its neighbours here, by those elsewhere, and by its spelling."""
        here = _in_context(text, rows, probabilities, self.transitions, self.beside_forms)
        of_forms = [
            *np.where(rows[:, None] < 0, 0, self.of_contexts[:, rows]),
            *self._by_spelling(text.forms, rows),
        ]
        return [*here[0], *here[1], *(ratios[text.form] for ratios in of_forms)]

    @cached_property
    def shares(self) -> Float[np.ndarray, "kind tag"]:
        """Each tag's share of the forms, and of the words."""
        means = self._of_forms / (self._of_forms.sum(1, keepdims=True) + 1e-6)
        totals = np.array([self._of_forms.sum(0), self.profile.counts @ means])
        return totals / totals.sum(1, keepdims=True) + 1e-4

    def _by_spelling(self, forms: list[str], rows: np.ndarray) -> list[np.ndarray]:
        """The ratios by the other forms with the same ending, start, and runs of letters."""
        base, itself = self.shares[0], np.where(rows[:, None] < 0, 0, self._of_forms[rows])
        table, sums = self._pieces
        *chains, runs = (keys.places_in(table, pieces) for pieces in _pieces(forms))

        def counts(places: np.ndarray) -> np.ndarray:
            return (sums[places] - itself).clip(0)

        ratios = []
        for chain in chains:
            # Each affix is smoothed towards the next shorter one.
            estimate = np.broadcast_to(base, itself.shape)
            for places in chain.T:
                estimate = _smoothed(counts(places), estimate)
            ratios.append(np.log(estimate / base))
        total = sum(np.log(_smoothed(counts(places), base) / base) for places in runs.T)
        return [*ratios, total / np.sqrt(1 + (runs >= 0).sum(1))[:, None] / 2]

    @cached_property
    def _of_forms(self) -> np.ndarray:
        return self.of_forms.astype(np.float32)

    @cached_property
    def _pieces(self) -> tuple[np.ndarray, np.ndarray]:
        """The keys of the forms' pieces, and the tags of each. A last row, of zeros, is for -1."""
        pieces = np.hstack(_pieces(list(self.profile.forms)))
        table = keys.distinct(pieces)
        return table, np.pad(keys.incidence(table, pieces).T @ self._of_forms, [(0, 1), (0, 0)])


def _smoothed(counts: np.ndarray, mean: np.ndarray) -> np.ndarray:
    return (counts + 2 * mean) / (counts.sum(1, keepdims=True) + 2)


def _pieces(forms: list[str]) -> list[keys.Keys]:
    bare = list(map(keys.without_accents, forms))
    runs = keys.substrings(bare, (4,))
    return [keys.suffixes(forms, _SUFFIXES), keys.prefixes(bare, _PREFIXES), runs]


def _beside(text: EncodedText, probabilities: np.ndarray) -> list[np.ndarray]:
    """p(tag) of the word on each side, with one more tag for the edge."""
    padded = np.pad(probabilities, [(0, 1), (0, 1)])
    padded[-1, -1] = 1
    return [padded[side] for side in text.beside]


def _in_context(
    text: EncodedText,
    rows: np.ndarray,
    probabilities: np.ndarray,
    transitions: np.ndarray,
    beside_forms: np.ndarray,
) -> tuple[Float[np.ndarray, "side word tag"], Float[np.ndarray, "side word tag"]]:
    """Each word's ratios given its neighbours' tags, and given their forms."""
    by_tags = np.log(np.array(_beside(text, probabilities)) @ transitions)
    padded = np.pad(beside_forms.astype(np.float32), [(0, 0), (0, 1), (0, 0)])
    places = np.where(rows < beside_forms.shape[1], rows, -1)
    return by_tags, np.array([padded[n, places[side]] for n, side in enumerate(text.forms_beside)])
