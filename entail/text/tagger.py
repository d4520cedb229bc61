"""A tagger for English that labels a whole shard of text with a few matrix products.

Each word is a sum of embeddings (its form, endings, shape and WordNet classes), and one hidden
layer reads a window of five words. NLTK's taggers loop over tokens in Python, which is too slow
for tens of millions of words.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float, Int

from entail.text.lemmas import Lemmatiser
from induce.corpus.sentence import Sentence

TAGS = ("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
        "PUNCT", "SCONJ", "VERB", "X")  # fmt: skip
_REACH = 2
_EMBEDDING, _HIDDEN = 32, 96
_BATCH, _EPOCHS, _LEARNING_RATE = 1024, 3, 0.01
_BLOCK, _FORMS_KEPT = 2048, 300_000
_REPEATS, _DIGITS, _ALPHANUMERIC = re.compile(r"(.)\1+"), re.compile(r"\d"), re.compile(r"[\w&%$]")


class Network(NamedTuple):
    embeddings: Float[np.ndarray, "feature embedding"]
    """Row 0 stands for a feature that training did not see."""
    hidden: Float[np.ndarray, "window*embedding hidden"]
    bias: Float[np.ndarray, " hidden"]
    output: Float[np.ndarray, "hidden tag"]

    def scores(self, windows: Any) -> Any:
        """From embedded windows to a score for each tag; for NumPy and JAX arrays alike."""
        hidden = windows.reshape(len(windows), -1) @ self.hidden + self.bias
        return (hidden * (hidden > 0)) @ self.output


@dataclass(frozen=True)
class Tagger:
    features: dict[str, int]
    network: Network
    lemmatiser: Lemmatiser
    _known: dict[str, list[int]] = field(default_factory=dict, repr=False, compare=False)
    """The embedding rows of forms met so far. Working them out costs more than the network."""

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
        """The sentences with universal tags (UD 2) and lemmas."""
        forms, text = _encode(sentences)
        embedded = self.network.embeddings[np.array(list(map(self._rows, forms)))].sum(axis=1)
        windows = _windows(text)
        tags = np.empty(len(windows), np.int64)
        for start in range(0, len(windows), _BLOCK):
            block = slice(start, start + _BLOCK)
            tags[block] = self.network.scores(embedded.take(windows[block], axis=0)).argmax(-1)
        marks = np.array([_ALPHANUMERIC.search(form) is None and form != "'" for form in forms])
        tags[marks[windows[:, _REACH]]] = TAGS.index("PUNCT")

        readings, reading = np.unique(windows[:, _REACH] * len(TAGS) + tags, return_inverse=True)
        lemma_of = [
            self.lemmatiser.lemma(forms[code // len(TAGS)], TAGS[code % len(TAGS)])
            for code in readings.tolist()
        ]
        all_lemmas = tuple(np.array(lemma_of, object)[reading])
        all_tags = tuple(np.array(TAGS, object)[tags])
        tagged, start = [], 0
        for words in sentences:
            span = slice(start, start := start + len(words))
            tagged.append(Sentence(tuple(words), all_tags[span], lemmas=all_lemmas[span]))
        return tagged

    def _rows(self, form: str) -> list[int]:
        rows = self._known.get(form)
        if rows is None:
            rows = [self.features.get(name, 0) for name in _features(form, self.lemmatiser)]
            if len(self._known) < _FORMS_KEPT:
                self._known[form] = rows
        return rows


def train_tagger(sentences: Sequence[Sentence], lemmatiser: Lemmatiser) -> Tagger:
    """Fit a tagger, with a fixed seed, to sentences whose tags are among `TAGS`."""
    import jax  # Workers only tag, and start faster without it.
    import jax.numpy as jnp
    from jax.example_libraries.optimizers import adam

    # Some corpora are all in lower case, so the tagger must manage without capitals too.
    forms, text = _encode(
        [s.words if i % 6 else [word.lower() for word in s.words] for i, s in enumerate(sentences)]
    )
    described = [_features(form, lemmatiser) for form in forms]
    seen: Counter[str] = Counter()
    for names, count in zip(described, np.bincount(text).tolist(), strict=True):
        seen.update(dict.fromkeys(names, count))
    # Rare features are left out, so that the network learns what to do with unknown words.
    features = {name: i + 1 for i, name in enumerate(name for name in seen if seen[name] >= 4)}
    rows = jnp.asarray(np.array([[features.get(name, 0) for name in row] for row in described]))
    windows = _windows(text)
    gold = np.array([TAGS.index(tag) for sentence in sentences for tag in sentence.tags])

    random = np.random.default_rng(0)
    shapes = [(len(features) + 1, _EMBEDDING), ((2 * _REACH + 1) * _EMBEDDING, _HIDDEN),
              (_HIDDEN,), (_HIDDEN, len(TAGS))]  # fmt: skip
    start = Network(*(random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes))
    steps = max(_EPOCHS * len(gold) // _BATCH, 100)
    initialise, update, current = adam(lambda step: _LEARNING_RATE * (1 - step / steps))

    def loss(network: Network, window: jax.Array, tags: jax.Array) -> jax.Array:
        scores = network.scores(network.embeddings[rows[window]].sum(axis=2))
        return -(jax.nn.log_softmax(scores) * jax.nn.one_hot(tags, len(TAGS))).sum(-1).mean()

    @jax.jit
    def learn(step: int, state: Any, window: jax.Array, tags: jax.Array) -> Any:
        return update(step, jax.grad(loss)(current(state), window, tags), state)

    state = initialise(start)
    for step, batch in enumerate(np.resize(random.permutation(len(gold)), (steps, _BATCH))):
        state = learn(step, state, windows[batch], gold[batch])
    return Tagger(features, Network(*map(np.asarray, current(state))), lemmatiser)


def _features(form: str, lemmatiser: Lemmatiser) -> list[str]:
    word = form.lower()
    shape = "".join("A" if c.isupper() else "a" if c.isalpha() else c for c in form[:12])
    readings = lemmatiser.readings(word.rpartition("-")[2])
    classes = " ".join(sorted(readings, key=lambda tag: -readings[tag]))
    return [
        f"word {word}",
        f"two {word[-2:]}",
        f"three {word[-3:]}",
        "shape " + _REPEATS.sub(r"\1", _DIGITS.sub("0", shape)),
        f"classes {classes} {any(readings.values())}",
    ]


def _encode(sentences: Sequence[Sequence[str]]) -> tuple[list[str], Int[np.ndarray, " token"]]:
    """The distinct forms, and the text as indices into them. Form 0 pads each sentence."""
    padding = [""] * _REACH
    text = [*padding, *chain.from_iterable((*words, *padding) for words in sentences)]
    index = {form: i for i, form in enumerate(dict.fromkeys(text))}
    return list(index), np.fromiter(map(index.__getitem__, text), np.int64, len(text))


def _windows(text: Int[np.ndarray, " token"]) -> Int[np.ndarray, "word window"]:
    return text[np.flatnonzero(text)[:, None] + np.arange(-_REACH, _REACH + 1)]
