"""A learned grammar: what users hold, save and parse with."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import numpy as np

from induce.ccg.category import Category
from induce.ccg.derivation import Derivation, Parse
from induce.corpus.annotations import Annotations
from induce.corpus.sentence import BLOCK_WORDS, Sentence, blocks
from induce.derivations.decode import SAMPLES
from induce.derivations.generation import generate
from induce.derivations.parser import ChartParser
from induce.grammar.given import Given
from induce.grammar.inspection import summarise
from induce.grammar.intervals import category_given
from induce.grammar.parts import Parts, untaught_arcs
from induce.grammar.storage import load_grammar, save_grammar
from induce.grammar.summary import Summary
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior
from induce.runtime.programs import working_ahead
from induce.settings import Settings
from induce.system.errors import InputError
from induce.tagging.plain_text import fill_tags, read_typed

HELD_OUT_LENGTH = 20
MAX_K_BEST = 1000
MAX_SAMPLES = 4096


class Grammar:
    """Made by `induce_grammar` or `Grammar.load`. It parses with the posterior mean."""

    def __init__(
        self,
        settings: Settings,
        space: GrammarSpace,
        posterior: Posterior,
        parts: Parts | None = None,
    ) -> None:
        self.settings, self._space, self._posterior = settings, space, posterior
        self._parts = parts or Parts(untaught_arcs(settings, space, posterior))

    @staticmethod
    def load(path: Path | str) -> "Grammar":
        """From a `grammar.npz`, or the folder of a run."""
        return Grammar(*load_grammar(Path(path) / "grammar.npz" if Path(path).is_dir() else path))

    def save(self, path: Path | str) -> None:
        save_grammar(path, self.settings, self._space, self._posterior, self._parts)

    @property
    def tags(self) -> dict[str, str]:
        """The universal tag of each tag of the training corpus."""
        return dict(self._space.tagset.tags)

    @property
    def annotations(self) -> Annotations:
        """The sentences that it was taught, with just the cells that the user gave."""
        return self._parts.annotations

    @property
    def elbo(self) -> list[float]:
        """The objective before each step of SVI. With minibatches each is an estimate."""
        return list(self._posterior.elbo)

    @property
    def diagnostics(self) -> dict[str, Any]:
        return dict(self._posterior.diagnostics)

    def parse(
        self,
        sentences: Iterable[Sentence] | str,
        k_best: int = 1,
        samples: int | None = None,
        viterbi: bool = False,
        keep_heads: bool = False,
    ) -> Iterator[Parse]:
        """A parse of each sentence, in order, reading only a little ahead. Text is tagged first.

        `samples` derivations are drawn from the posterior. The parse has the derivation, and the
        tree, with the most arcs right in expectation; with `viterbi`, the likeliest derivation and
        its tree. With `keep_heads`, the heads and labels that a sentence gives are kept.
        A sentence that the grammar was taught always comes back with the cells that were taught.
        """
        if samples is None:
            samples = SAMPLES
        for name, value, most in (
            ("--k-best", k_best, MAX_K_BEST),
            ("--samples", samples, MAX_SAMPLES),
        ):
            if not 1 <= value <= most:
                raise InputError(f"{name} cannot be {value}. Choose a number from 1 to {most:,}.")
        if keep_heads and (viterbi or k_best > 1):
            raise InputError("--keep-heads gives one tree. Leave out --viterbi and --k-best.")

        def analyse(group: list[Given], keep: bool) -> Iterator[Parse]:
            seen = [given.visible() for given in group]
            drafts = self._chart_parser(seen, k_best, samples, viterbi, keep)
            drafts = [
                draft._replace(parse=given.marked(draft.parse))
                for draft, given in zip(drafts, group, strict=True)
            ]
            parses = self._parts.arcs(drafts, self._space.tagset.universal, keep, viterbi)
            for parse, given in zip(parses, group, strict=True):
                yield parse.about(given.sentence, given.taught)

        def parse_block(block: list[Sentence]) -> list[Parse]:
            known = [Given.of(sentence, self.annotations, keep_heads) for sentence in block]
            tagged = fill_tags(self._parts.tagger, [given.sentence for given in known])
            known = [g._replace(sentence=s) for g, s in zip(known, tagged, strict=True)]
            free = analyse([given for given in known if given.kept is None], keep=False)
            kept = analyse([given for given in known if given.kept is not None], keep=True)
            return [next(free if given.kept is None else kept) for given in known]

        if isinstance(sentences, str):
            sentences = map(self.annotations.resplit, self.tag(sentences))
        return chain.from_iterable(
            working_ahead(parse_block, blocks(sentences, BLOCK_WORDS // k_best))
        )

    def tag(self, text: str) -> list[Sentence]:
        """The sentences of plain text, split into words and tagged as the training corpus is."""
        return read_typed(self._parts.tagger, text, self.tags)

    def was_taught(self, sentence: Sentence) -> bool:
        """Whether a tree of this sentence was among those that the grammar learned from."""
        return self.annotations.has_tree(sentence)

    def estimated_accuracy(self, confidences: Sequence[float]) -> dict[str, float]:
        """The percentage of heads that are right, given their confidences, with a 95% interval."""
        return self._parts.arcs.calibration.estimate(np.asarray(confidences))

    def held_out(self, sentences: Iterable[Sentence]) -> dict[str, Any]:
        """The log-likelihood of the sentences of at most 20 words that have a full derivation.

        Probabilities are renormalised over what the grammar licenses, so that runs with and
        without sharing compare. Sentences whose trees were taught are left out.
        """
        structure, sums = self._space.structure, np.zeros(3)
        chart_parser = ChartParser(
            self._space, self._posterior.licensed(structure).means(structure), self.settings
        )
        untaught = (sentence for sentence in sentences if not self.annotations.is_taught(sentence))
        for block in blocks(map(self.annotations.applied, untaught), 4 * BLOCK_WORDS):
            for total, length in chart_parser.log_weights(
                fill_tags(self._parts.tagger, block), HELD_OUT_LENGTH
            ):
                sums += total, length, 1
        total, words, count = sums.tolist()
        return {
            "log_likelihood_per_word": total / words if words else None,
            "sentences": int(count),
            "words": int(words),
            "note": "Natural logarithm. Preferences and span factors leave the weights "
            "unnormalised, so compare only runs with the same --knowledge and training text.",
        }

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
        return generate(self._space, self._chart_parser.weights, self.settings, count, seed)

    @cached_property
    def _chart_parser(self) -> ChartParser:
        return ChartParser(self._space, self._posterior.means(self._space.structure), self.settings)
