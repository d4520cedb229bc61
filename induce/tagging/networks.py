"""The tagger's prior: two small networks, fitted to other languages by `fitting/tagger.py`.

Neither sees a letter or a word, so each serves any language. The first guesses a tag from a word's
frequency, length and company. The second has learned how far to trust each kind of evidence, with
much tagged text or with none. Both run on NumPy's arrays and on JAX's.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float

from induce.system.archive import load_arrays

FITTED_NETWORKS = Path(__file__).parent / "fitted" / "tagger.npz"
KIND, VERSION = "tagger's prior", 1


class Guesser(NamedTuple):
    hidden: Float[Any, "trait unit"]
    hidden_bias: Float[Any, " unit"]
    output: Float[Any, "unit tag"]
    output_bias: Float[Any, " tag"]

    def scores(self, traits: Float[Any, "word trait"]) -> Float[Any, "word tag"]:
        return (traits @ self.hidden + self.hidden_bias).clip(0) @ self.output + self.output_bias


class Weigher(NamedTuple):
    """Scores each tag by the evidence for it, with the same weights for every tag."""

    evidence: Float[Any, "kind unit"]
    situation: Float[Any, "trait unit"]
    tag: Float[Any, "tag unit"]
    output: Float[Any, " unit"]
    direct_evidence: Float[Any, " kind"]
    direct_situation: Float[Any, "trait tag"]

    def scores(
        self, evidence: Float[Any, "word tag kind"], situation: Float[Any, "word trait"]
    ) -> Float[Any, "word tag"]:
        """The first kind of evidence is a third of the log probability that is to be corrected."""
        hidden = evidence @ self.evidence + (situation @ self.situation)[:, None] + self.tag
        direct = evidence @ self.direct_evidence + situation @ self.direct_situation
        return 3 * evidence[..., 0] + direct + hidden.clip(0) @ self.output


class Networks(NamedTuple):
    guesser: Guesser
    weigher: Weigher

    @staticmethod
    def from_arrays(arrays: Mapping[str, np.ndarray]) -> "Networks":
        return Networks(
            Guesser(*(arrays[f"guesser_{name}"] for name in Guesser._fields)),
            Weigher(*(arrays[f"weigher_{name}"] for name in Weigher._fields)),
        )

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {
            f"{network}_{name}": np.asarray(weights, np.float32)
            for network, layers in self._asdict().items()
            for name, weights in layers._asdict().items()
        }


@cache
def fitted_networks(path: Path = FITTED_NETWORKS) -> Networks:
    return Networks.from_arrays(load_arrays(path, KIND, VERSION)[1])


def log_softmax(scores: Float[np.ndarray, "word tag"]) -> Float[np.ndarray, "word tag"]:
    shifted = scores - scores.max(1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(1, keepdims=True))
