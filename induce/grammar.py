"""A learned grammar: what users hold, save and parse with."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from induce.ccg.category import Category
from induce.ccg.derivation import Derivation, Parse
from induce.corpus.sentence import Sentence
from induce.heads import SCHEMES
from induce.learned.generation import generate
from induce.learned.inspection import summarise
from induce.learned.intervals import category_given
from induce.learned.posterior import Posterior
from induce.learned.storage import load_grammar, save_grammar
from induce.learned.summary import Summary
from induce.maths import Weights, chart_weights
from induce.parsing.decode import Analyser
from induce.parsing.leaves import Leaves
from induce.parsing.stream import parse_stream
from induce.parsing.tally import Tally
from induce.settings import CHART_LIMIT, Settings
from induce.space.grammar_space import GrammarSpace
from induce.system import jax_setup
from induce.system.errors import InputError

HELD_OUT_LENGTH = 20
MAX_K_BEST = 1000
MAX_SAMPLES = 4096


class Grammar:
    """Made by `induce_grammar` or `Grammar.load`. It parses with the posterior mean."""

    def __init__(self, settings: Settings, space: GrammarSpace, posterior: Posterior) -> None:
        self.settings, self._space, self._posterior = settings, space, posterior

    @staticmethod
    def load(path: Path | str) -> "Grammar":
        """From a `grammar.npz`, or the folder of a run."""
        return Grammar(*load_grammar(Path(path) / "grammar.npz" if Path(path).is_dir() else path))

    def save(self, path: Path | str) -> None:
        save_grammar(path, self.settings, self._space, self._posterior)

    @property
    def tags(self) -> dict[str, str]:
        """The universal tag of each tag of the training corpus."""
        return dict(self._space.reader.tags)

    @property
    def elbo(self) -> list[float]:
        """The objective before each step of SVI. With minibatches each is an estimate."""
        return list(self._posterior.elbo)

    @property
    def diagnostics(self) -> dict[str, Any]:
        return dict(self._posterior.diagnostics)

    def parse(
        self,
        sentences: Iterable[Sentence],
        k_best: int = 1,
        samples: int = 64,
        viterbi: bool = False,
    ) -> Iterator[Parse]:
        """A parse of each sentence, in order, reading only a little ahead.

        `samples` derivations drawn from the posterior give the confidences. The parse is the
        derivation with the most arcs right in expectation, or with `viterbi`, the likeliest.
        """
        for name, value, most in (
            ("--k-best", k_best, MAX_K_BEST),
            ("--samples", samples, MAX_SAMPLES),
        ):
            if not 1 <= value <= most:
                raise InputError(f"{name} cannot be {value}. Choose a number from 1 to {most:,}.")
        # One draw from each equal slice of (0, 1) makes the shares steadier than chance would.
        rng, shape = np.random.default_rng(self.settings.seed), (samples, CHART_LIMIT, 2)
        slices = rng.permuted(np.broadcast_to(np.arange(samples)[:, None, None], shape), axis=0)
        uniforms = ((slices + rng.random(shape)) / samples).astype(np.float32)
        scheme = SCHEMES[self.settings.heads]
        analyser = Analyser(self._space, self._weights, scheme, uniforms, k_best, viterbi)
        return parse_stream(analyser, self._leaves, sentences)

    def held_out(self, sentences: Iterable[Sentence]) -> dict[str, Any]:
        """The log-likelihood of the sentences of at most 20 words that have a full derivation.

        Probabilities are renormalised over what the grammar licenses, so that runs with and
        without sharing compare.
        """
        space, tally = self._space, Tally()
        licensed = Grammar(self.settings, space, self._posterior.licensed(space.structure))
        short = (s for s in sentences if len(space.reader.read(s).words) <= HELD_OUT_LENGTH)
        for parse in licensed.parse(short):
            tally.add(parse)
        return tally.likelihood()

    def summary(self) -> Summary:
        """The lexicon, word order, sticks and type-changing rules, as plain data."""
        return summarise(self._space, self._posterior)

    def category_given(
        self, by: Literal["tag", "word"], min_probability: float = 0.0
    ) -> dict[tuple[str, Category], tuple[float, float, float]]:
        """p(category given the tag or word), and the ends of its 95% credible interval."""
        return category_given(self._space, self._posterior, by, min_probability)

    def sample(self, count: int = 1, seed: int = 0) -> list[Derivation]:
        """Generate sentences, with their derivations."""
        return generate(self._space, self._weights, self.settings, count, seed)

    @cached_property
    def _weights(self) -> Weights:
        jax_setup.apply()
        structure = self._space.structure
        logs = {name: np.log(mean) for name, mean in self._posterior.means(structure).items()}
        return chart_weights(structure, logs)

    @cached_property
    def _leaves(self) -> Leaves:
        return Leaves(self._space, self._weights.leaves)
