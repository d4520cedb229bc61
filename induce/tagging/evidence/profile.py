"""What untagged text shows of each word form: how often it occurs, and in what company."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy
from jaxtyping import Bool, Float, Int

from induce.tagging.evidence import keys
from induce.tagging.evidence.encoding import EncodedText

DIMENSIONS = 32
MOST_FORMS = 20_000
"""How many of the commonest forms are kept. A rarer one is known by its spelling alone."""
_LANDMARKS = 150
"""A neighbour counts as itself if it is among this many common forms, and else as its affixes."""
_AFFIX_WEIGHT = 0.4


class Description(NamedTuple):
    """What a profile says of a text's words."""

    rows: Int[np.ndarray, " form"]
    """The row of each form in the profile, or -1."""
    counts: Float[np.ndarray, " form"]
    embedding: Float[np.ndarray, "form dimension"]
    traits: Float[np.ndarray, "word trait"]
    """Measures that mean the same in every language, such as frequency and length."""


@dataclass(frozen=True, eq=False)
class Profile:
    forms: tuple[str, ...]
    """The edge of the sentence, and then the forms, commonest first."""
    counts: Int[np.ndarray, " form"]
    usage: Float[np.ndarray, "form measure"]
    """How far each form's capitals and neighbours depart from those of the average word."""
    embedding: Float[np.ndarray, "form dimension"]
    affixes: np.ndarray
    """The sorted keys of short affixes, by which a form without a row is embedded."""
    affix_embedding: Float[np.ndarray, "affix dimension"]

    @staticmethod
    def of(text: EncodedText, dimensions: int = DIMENSIONS) -> Profile:
        counts = np.bincount(text.form, minlength=len(text.forms))
        kept = np.append(0, np.argsort(-counts[1:], kind="stable")[:MOST_FORMS] + 1)
        forms = tuple(text.forms[form] for form in kept)
        usage = _usage(text, counts)[kept].astype(np.float16)
        return Profile(forms, counts[kept], usage, *_embed(text, counts, kept, dimensions))

    def rows_of(self, forms: list[str]) -> Int[np.ndarray, " form"]:
        return np.array([self._rows.get(form, -1) for form in forms])

    def describe(self, text: EncodedText) -> Description:
        rows = self.rows_of(text.forms)
        is_known = rows >= 0
        counts = np.where(is_known, self.counts[rows], 0).astype(np.float32)
        by_affixes = keys.incidence(self.affixes, _affixes(text.forms)) @ self._affix_embedding
        embedding = np.where(is_known[:, None], self.embedding[rows], _unit(by_affixes))

        # In a text of a few sentences, no word can be told to be common.
        size = self.counts.sum() + 500
        frequency = np.log((counts + 0.5) / size * 1e4) / 3
        lengths = _lengths(text.forms)
        of_forms = [
            frequency,
            np.log1p(np.where(is_known, rows, len(self.forms))) / 5,
            counts <= 1,
            np.log((lengths + 1) / (self._mean_length + 1)),
            lengths <= 2,
            text.is_mark,
            [any(map(str.isdigit, form)) for form in text.forms],
            [any(map(str.isalpha, form)) for form in text.forms],
            np.full(len(rows), np.log(len(self.forms) / self.counts.sum() ** 0.8)),
            np.full(len(rows), np.log(min(size, 10_000) / 3000)),
            *np.where(is_known[:, None], self.usage[rows], 0).T,
            *np.where(lengths[:, None] > 3, self._family_sizes(text.forms, is_known), 0).T,
        ]
        in_place = [text.has_capital & ~text.opens, text.has_capital & text.opens]
        for side in text.forms_beside:
            is_word = (side > 0) & ~text.is_mark[side]
            in_place += side == 0, text.is_mark[side], np.where(is_word, frequency[side], 0)
        traits = [np.array(of_forms, np.float32).T[text.form], np.array(in_place, np.float32).T]
        return Description(rows, counts, embedding.astype(np.float32), np.hstack(traits))

    def _family_sizes(
        self, forms: list[str], is_known: Bool[np.ndarray, " form"]
    ) -> Float[np.ndarray, "form part"]:
        """The log of how many forms share each part of a form, less the mean of that log."""
        table, sizes, mean = self._families
        places = keys.places_in(table, _parts(forms))
        shared = np.where(places < 0, 0, sizes[places]) + np.where(is_known, 0, 1)[:, None]
        return (np.log(shared.clip(1)) - mean) / 2

    @cached_property
    def _families(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        parts = _parts(list(self.forms))
        table, places, sizes = np.unique(parts, return_inverse=True, return_counts=True)
        return table, sizes, np.log(np.where(parts == 0, 1, sizes[places])).mean(0)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {form: row for row, form in enumerate(self.forms)}

    @cached_property
    def _mean_length(self) -> float:
        return float(_lengths(list(self.forms)) @ self.counts / self.counts.sum())

    @cached_property
    def _affix_embedding(self) -> np.ndarray:
        return self.affix_embedding.astype(np.float32)


def _lengths(forms: list[str]) -> np.ndarray:
    return np.array([len(keys.without_accents(form)) for form in forms]).clip(max=30)


def _parts(forms: list[str]) -> keys.Keys:
    """Each form's two- and four-letter affixes, and what is left without the shorter ones."""
    stems = [
        keys.named(keys.keys_of(form[:-2] for form in forms), "start"),
        keys.named(keys.keys_of(form[2:] for form in forms), "end"),
    ]
    return np.hstack([keys.suffixes(forms, 4)[:, 1::2], keys.prefixes(forms, 4)[:, 1::2], *stems])


def _affixes(forms: list[str]) -> keys.Keys:
    """Each form's affixes of up to three letters that leave a stem."""
    has_stem = np.array(list(map(len, forms)))[:, None] > [1, 2, 3, 1, 2, 3]
    return np.where(has_stem, np.hstack([keys.suffixes(forms, 3), keys.prefixes(forms, 3)]), 0)


def _usage(text: EncodedText, counts: np.ndarray) -> Float[np.ndarray, "form measure"]:
    size, frequency = len(counts), np.log(counts + 0.5) / 3

    def departure(values: np.ndarray) -> np.ndarray:
        values = values.astype(float)
        return np.bincount(text.form, values - values.mean(), size) / (counts + 1)

    measures = [departure(text.has_capital & ~text.opens)]
    for side in text.forms_beside:
        is_word = (side > 0) & ~text.is_mark[side]
        is_rare = is_word & (counts[side] <= 2)
        for values in side == 0, text.is_mark[side], np.where(is_word, frequency[side], 0), is_rare:
            measures.append(departure(values) / (values.std() + 0.1))
        variety = np.bincount(np.unique(text.form * size + side) // size, minlength=size)
        measures.append(np.log((variety + 1) / (counts + 1)))
    return np.column_stack(measures)


def _embed(
    text: EncodedText, counts: np.ndarray, kept: np.ndarray, dimensions: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Embed the kept forms by an SVD of their neighbours and affixes, and so too the affixes."""
    size, affixes = len(counts), _affixes(text.forms)
    is_landmark = np.isin(np.arange(size), kept[:_LANDMARKS])
    is_break = text.is_mark | (np.arange(size) == 0)
    as_neighbour = np.column_stack(
        [
            np.where(is_landmark, keys.keys_of(f" {form}" for form in text.forms)[:, 0], 0),
            np.where(is_break, keys.key_of("break"), 0),
            np.where((is_landmark | is_break)[:, None], 0, affixes[:, [1, 4]]),
        ]
    ).astype(np.uint32)
    neighbours = keys.incidence(keys.distinct(as_neighbour), as_neighbour)
    pairs = (
        scipy.sparse.csr_array((np.ones(text.size), (text.form, side)), (size, size))[kept]
        for side in text.forms_beside
    )
    company = scipy.sparse.hstack([side @ neighbours for side in pairs], "csr")
    table = keys.distinct(affixes[kept])
    spelled = keys.incidence(table, affixes[kept])
    is_shared = spelled.sum(0) > 1
    table, spelled = table[is_shared], spelled[:, is_shared]
    company, scales = company.sqrt() * _rarity(company), _rarity(spelled)
    rows = scipy.sparse.hstack([_unit(company), _AFFIX_WEIGHT * _unit(spelled * scales)], "csr")
    basis = _leading_directions(rows * np.sqrt(np.log1p(counts[kept]))[:, None], dimensions)
    of_affixes = basis[company.shape[1] :] * scales[:, None]
    return _unit(rows @ basis).astype(np.float16), table, of_affixes.astype(np.float16)


def _rarity(counts: scipy.sparse.csr_array) -> np.ndarray:
    """A weight for each column: less for a common one, and none for one that links no forms."""
    totals = counts.sum(0)
    return np.where(totals > 1, (totals + 5.0) ** -0.25, 0)


def _leading_directions(rows: scipy.sparse.sparray, count: int) -> np.ndarray:
    """The first right singular vectors, by a randomised SVD, and zeros if there are too few."""
    rows = rows.tocsr()
    basis = np.random.default_rng(0).standard_normal((rows.shape[1], count + 10))
    for _ in range(4):
        basis = np.linalg.qr(rows.T @ (rows @ basis))[0]
    projected = rows @ basis
    directions = (basis @ np.linalg.eigh(projected.T @ projected)[1])[:, ::-1][:, :count]
    return np.pad(directions, [(0, 0), (0, count - directions.shape[1])])


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows * (1 / np.sqrt((rows * rows).sum(1) + 1e-12))[:, None]
