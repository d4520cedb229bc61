"""The features of the model that is fitted to the user's own tags, and its weights.

A feature's value is the standard deviation of its weight's prior, so that one prior serves all.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

import numpy as np
import scipy
from jaxtyping import Float, Int, UInt32

from induce.corpus.orthography import spelling
from induce.tagging.evidence import keys
from induce.tagging.evidence.encoding import EncodedText
from induce.tagging.evidence.profile import Description
from induce.tagging.glosses import read_gloss

SCALES = dict(
    form=1.4, suffix=1.0, prefix=0.85, substring=3.4, shape=0.6, embedding=1.7,
    form_beside=0.5, affix_beside=0.4, embedding_beside=1.1, pair=0.4, usual_tags=0.3, morpheme=0.8,
    gloss=1.2, stem=1.5, stem_ending=0.7, abbreviation=1.3, gloss_tags=1.5, gloss_beside=0.5,
    gloss_tags_beside=1.1,
)  # fmt: skip
_MOST_PIECES = 8
_BOUNDARY = re.compile(r"[-=~<> ]+")


class FeatureBlock(NamedTuple):
    """Some features, with a row for each distinct thing described, and the row of each word."""

    source: Literal["word", "gloss", "context", "glosses beside"]
    keys: keys.Keys
    values: Float[np.ndarray, "..."] | float
    row: Int[np.ndarray, " word"]


class FeatureWeights(NamedTuple):
    keys: UInt32[np.ndarray, " feature"]
    weights: Float[np.ndarray, "feature tag"]

    def scores(self, blocks: Iterable[FeatureBlock]) -> Float[np.ndarray, "word tag"]:
        weights = self.weights.astype(np.float32)
        return sum(  # type: ignore[return-value]
            (keys.incidence(self.keys, block.keys, block.values) @ weights)[block.row]
            for block in blocks
        )

    def plus(self, other: "FeatureWeights") -> "FeatureWeights":
        table = np.union1d(self.keys, other.keys)
        weights = np.zeros((len(table), self.weights.shape[1]), np.float16)
        for part in self, other:
            weights[np.searchsorted(table, part.keys)] += part.weights
        return FeatureWeights(table, weights)


def feature_matrix(
    table: UInt32[np.ndarray, " feature"],
    blocks: Iterable[FeatureBlock],
    words: Int[np.ndarray, " word"],
) -> scipy.sparse.csr_array:
    """The features of some words, with a column for each key of a sorted table."""
    return sum(
        keys.incidence(table, block.keys, block.values)[block.row[words]] for block in blocks
    )


def feature_blocks(
    text: EncodedText, described: Description, gloss_tags: Float[np.ndarray, "gloss tag"]
) -> list[FeatureBlock]:
    """All the features of a text's words. `gloss_tags` is p(tag given gloss)."""
    blocks = [*_spelling_blocks(text, described), *_context_blocks(text, described)]
    if len(text.segmentations) > 1:
        pieces = _ragged([_BOUNDARY.split(spelling(parts)) for parts in text.segmentations])
        pieces[0] = 0
        # A morpheme shares the weight of the same letters as a word, such as a dictionary's stem.
        morphemes = keys.named(pieces, "form")
        blocks.append(FeatureBlock("gloss", morphemes, SCALES["morpheme"], text.segmentation))
    if len(text.glosses) > 1:
        blocks += _gloss_blocks(text, gloss_tags)
    return blocks


def usual_tag_blocks(text: EncodedText, usual: Sequence[Sequence[str]]) -> Iterator[FeatureBlock]:
    """The features from the tags that each form usually has, commonest first, if it is common."""
    likeliest = keys.keys_of(
        tags[0] if tags else "rare" if form else "edge"
        for form, tags in zip(text.forms, usual, strict=True)
    )
    choices = keys.keys_of(" ".join(tags) or "rare" for tags in usual)[text.form]
    forms = keys.keys_of(text.forms)[text.form]
    left, right = (
        keys.named(likeliest[side], name)
        for name, side in zip("<>", text.forms_beside, strict=True)
    )
    beside = np.hstack([left, right, keys.named(left, right)])
    features = np.hstack([beside, keys.named(beside, choices), keys.named(beside[:, :2], forms)])
    yield FeatureBlock("context", features, SCALES["usual_tags"], np.arange(text.size))


def _spelling_blocks(text: EncodedText, described: Description) -> Iterator[FeatureBlock]:
    forms, bare = text.forms, list(map(keys.without_accents, text.forms))
    runs = keys.substrings(bare, (2, 3, 4))
    shapes = [
        [f"length {min(len(form), 10) // 2}" for form in forms],
        [f"count {count}" for count in np.log2(described.counts.clip(1)).astype(int).tolist()],
        [f"digits {any(map(str.isdigit, form))}" for form in forms],
        [f"mark {is_mark}" for is_mark in text.is_mark.tolist()],
    ]
    yield _joined(
        "word",
        text.form,
        (keys.named(keys.keys_of(forms), "form"), SCALES["form"]),
        (keys.suffixes(forms, 4), SCALES["suffix"]),
        (keys.prefixes(bare, 4), SCALES["prefix"]),
        (runs, SCALES["substring"] / np.sqrt(np.count_nonzero(runs, 1))[:, None]),
        (np.hstack(list(map(keys.keys_of, shapes))), SCALES["shape"]),
        _dense("embedding", SCALES["embedding"] * described.embedding),
    )
    case = np.where(text.has_capital, np.where(text.opens, 1, 2), 0)
    yield FeatureBlock("word", keys.keys_of(["lower", "opening", "capital"]), SCALES["shape"], case)


def _context_blocks(text: EncodedText, described: Description) -> Iterator[FeatureBlock]:
    forms = keys.keys_of(f" {form}" for form in text.forms)
    affixes = np.hstack([keys.suffixes(text.forms, 2), keys.prefixes(text.forms, 2)[:, 1:]])
    for name, side in zip(("left", "right"), text.forms_beside, strict=True):
        yield _joined(
            "context",
            side,
            (keys.named(forms, name), SCALES["form_beside"]),
            (keys.named(affixes, name), SCALES["affix_beside"]),
            _dense(name, SCALES["embedding_beside"] * described.embedding),
        )
        beside = np.hstack([forms, affixes[:, 1:2]])[side]
        pairs = keys.named(keys.named(beside, name), forms[text.form])
        yield FeatureBlock("context", pairs, SCALES["pair"], np.arange(text.size))


def _gloss_blocks(
    text: EncodedText, tags: Float[np.ndarray, "gloss tag"]
) -> Iterator[FeatureBlock]:
    glosses = list(map(read_gloss, text.glosses[1:]))
    stems = ["", *(gloss.stem for gloss in glosses)]
    whole = keys.keys_of(["", *text.glosses[1:]])
    has_stem = keys.keys_of(["", *(f"stem {bool(gloss.stem)}" for gloss in glosses)])
    names = keys.named(_ragged([(), *(gloss.abbreviations for gloss in glosses)]), has_stem)
    tags = np.vstack([np.zeros_like(tags[:1]), tags[1:]])
    yield _joined(
        "gloss",
        text.gloss,
        (keys.named(whole, "gloss"), SCALES["gloss"]),
        (keys.named(keys.keys_of(stems), "stem"), SCALES["stem"]),
        (keys.named(keys.suffixes(stems, 3), "stem"), SCALES["stem_ending"]),
        (np.hstack([names, has_stem]), SCALES["abbreviation"]),
        _dense("gloss", SCALES["gloss_tags"] * tags),
    )
    for name, side in zip(("left gloss", "right gloss"), text.glosses_beside, strict=True):
        yield _joined(
            "glosses beside",
            side,
            (keys.named(names, name), SCALES["gloss_beside"]),
            _dense(name, SCALES["gloss_tags_beside"] * tags),
        )


def _ragged(rows: Sequence[Sequence[str]]) -> keys.Keys:
    columns = zip_longest(*(row[:_MOST_PIECES] for row in rows), fillvalue="")
    return np.hstack([keys.keys_of([""] * len(rows)), *map(keys.keys_of, columns)])


def _dense(name: str, values: Float[np.ndarray, "row column"]) -> tuple[keys.Keys, np.ndarray]:
    names = keys.keys_of(f"{name} {column}" for column in range(values.shape[1]))
    return np.broadcast_to(names.T, values.shape), values


def _joined(
    source: Literal["word", "gloss", "context", "glosses beside"],
    row: Int[np.ndarray, " word"],
    *parts: tuple[keys.Keys, np.ndarray | float],
) -> FeatureBlock:
    values = [np.broadcast_to(np.float32(value), part.shape) for part, value in parts]
    return FeatureBlock(source, np.hstack([part for part, _ in parts]), np.hstack(values), row)
