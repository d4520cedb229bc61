"""Expected counts of some sentences, from every core and process."""

from collections.abc import Sequence
from functools import cached_property

import jax
import numpy as np
import scipy
from jaxtyping import Bool, Float

from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.sizes import TRAINING_CHART_LENGTH, blank_arguments
from induce.maths import (
    Chunk,
    Counts,
    Layout,
    Tokens,
    Weights,
    chart_weights,
    count_chunk,
    gather,
    pack,
    partition,
    per_token,
)
from induce.runtime.programs import Program, on_all_cores

_count_chunk = Program(count_chunk)


def compile_counter() -> None:
    """Compile the counting pass for any pruned grammar, which can be done during warm-up."""
    _count_chunk.compiled(*blank_arguments(TRAINING_CHART_LENGTH))


class ChartCounter:
    """A function from the chart's weights to expected counts, with each sentence `repeats` times.

    A sentence that no weights could derive is left out. If any other comes out impossible, the
    log-likelihood is -inf.
    """

    def __init__(
        self, space: GrammarSpace, sentences: Sequence[Tokens], repeats: Sequence[float] = ()
    ) -> None:
        self._space, self._sentences = space, sentences
        self._repeats = np.array(repeats, float) if len(repeats) else np.ones(len(sentences))
        self._checked = np.zeros(len(sentences), bool)
        self.derivable: Bool[np.ndarray, " sentence"] = np.ones(len(sentences), bool)
        """Whether each sentence has a derivation. It is all True until the first call."""

    def __call__(self, weights: Weights) -> Counts:
        totals, counts = self.run(weights)
        doubtful = np.flatnonzero(np.isneginf(totals) & ~self._checked)
        if len(doubtful):
            failed = [self._sentences[index] for index in doubtful.tolist()]
            self.derivable[doubtful], self._checked[doubtful] = derivable(self._space, failed), True
        return Counts((totals * self._repeats)[self.derivable].sum(), counts)

    def run(self, weights: Weights) -> tuple[Float[np.ndarray, " sentence"], Weights]:
        """Return each sentence's log weight, and the expected counts of them all."""
        rules, totals = self._space.chart_rules, np.zeros(len(self._sentences))
        counts = Weights(*(np.zeros(table.shape) for table in weights))

        def count(job: tuple[list[int], Chunk]) -> tuple[np.ndarray, Weights]:
            by_token, chunk = per_token(weights, job[1])
            return _count_chunk(rules, by_token.padded(rules.capacity), chunk)

        results = on_all_cores(count, self._jobs)
        for (group, chunk), (logs, chunk_counts) in zip(self._jobs, results, strict=True):
            totals[group], times = logs[: len(group)], self._repeats[group[0]]
            used = int(chunk.lengths.sum())
            rows, row = np.unique(chunk.words[:used], return_inverse=True)
            by_row = scipy.sparse.csr_array((np.full(used, times), (row, np.arange(used))))
            counts.leaves[rows] += by_row @ chunk_counts.leaves[:used, : len(weights.root)]
            for total, padded in zip(counts[:2], chunk_counts[:2], strict=True):
                total += times * padded[: len(total)]
        if jax.process_count() > 1:
            totals, counts = jax.tree.map(lambda by_rank: by_rank.sum(0), gather((totals, counts)))
        return totals, counts

    @cached_property
    def _jobs(self) -> list[tuple[list[int], Chunk]]:
        """This process's chunks, each with the indices of its sentences, which repeat equally."""
        lengths = np.array([len(sentence.words) for sentence in self._sentences], int)
        layout = Layout.for_length(int(lengths.max(initial=TRAINING_CHART_LENGTH)))
        groups = []
        for times in np.unique(self._repeats):
            alike = np.flatnonzero(self._repeats == times)
            groups += [alike[group].tolist() for group in partition(lengths[alike], layout)]
        return [
            (group, pack([self._sentences[i] for i in group], layout, self._space.span_bias))
            for group in groups[jax.process_index() :: jax.process_count()]
        ]


def derivable(space: GrammarSpace, sentences: Sequence[Tokens]) -> Bool[np.ndarray, " sentence"]:
    """Tell which sentences have a derivation. Only fixed factors decide that, no probability."""
    families = space.structure.families
    flat = {name: np.zeros(len(family.rows.row)) for name, family in families.items()}
    return np.isfinite(ChartCounter(space, sentences).run(chart_weights(space.structure, flat))[0])
