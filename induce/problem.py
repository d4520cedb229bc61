"""A corpus as the arguments of the NumPyro model, and NumPyro's results as a grammar."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress

import jax
import jax.numpy as jnp
import numpy as np

from induce.corpus.sentence import NO_TAG, Sentence, without_tree
from induce.derivations.under_tree import Valency
from induce.grammar.explanation import derives_under_trees
from induce.grammar.grammar import Grammar
from induce.grammar.parts import Parts
from induce.grammar.untaught import untaught_arcs
from induce.hypotheses.prepare import prepare
from induce.inference.counting import ChartCounter, derivable
from induce.inference.labels import coordinates
from induce.inference.posterior import Posterior
from induce.maths import (
    BREAKS,
    Cells,
    Layout,
    cell_counts,
    chart_weights,
    make_batch,
    read_prior,
    svi,
)
from induce.preferences import Preferences
from induce.preferences.constraints import Constraint
from induce.runtime import jax_setup
from induce.settings import Settings
from induce.training.lexicon_fit import role_trees


class Problem:
    """A corpus as the `structure` and `batch` that `models.hdp.model` takes.

    The arguments are those of `induce_grammar`.
    """

    def __init__(
        self,
        sentences: Iterable[Sentence],
        settings: Settings = Settings(),  # noqa: B008
        *,
        tags: Mapping[str, str] | None = None,
        constraints: Sequence[Constraint] = (),
        preferences: Preferences | None = None,
    ) -> None:
        jax_setup.apply()
        self._text = list(map(without_tree, sentences))
        builder = prepare(self._text, settings, tags, constraints, preferences)
        self._preferences = preferences
        self._space, corpus = builder.whole_space(), builder.corpus
        self._settings, self.structure = settings, self._space.structure
        tokens = corpus.select(range(len(corpus)))
        usable = list(compress(tokens, derivable(self._space, tokens)))
        self.underivable = len(tokens) - len(usable)
        """How many sentences have no derivation, and so are not in `batch`."""
        self.batch = make_batch(
            usable, Layout.for_length(settings.max_length), self._space.span_bias
        )
        self._counter = ChartCounter(self._space, usable)

    @property
    def coords(self) -> dict[str, list[str]]:
        """The labels of the model's dimensions, for `arviz.from_numpyro(mcmc, coords=...)`."""
        return coordinates(self._space)

    def guide_start(self) -> Cells:
        """A `start` for `models.hdp.guide`: the counts of derivations drawn uniformly."""
        prior = read_prior(self.structure)
        state = svi.empty_state(prior)
        start = svi.guide_parameters(prior, state._replace(counts=self._counts(state.counts)))
        return {name: jnp.asarray(value) for name, value in start.items()}

    def from_guide(self, parameters: Cells) -> Grammar:
        """The grammar with the `params` that `numpyro.infer.SVI` found for `models.hdp.guide`."""
        return self._grammar({name.removeprefix("q_"): v for name, v in parameters.items()})

    def from_draws(self, draws: Cells) -> Grammar:
        """The grammar whose Dirichlets have the means and spread of draws of `MCMC` or the like."""
        fitted = {name: np.mean(v, 0) for name, v in draws.items() if name.endswith(BREAKS)}
        for name, family in self.structure.families.items():
            row, probabilities = family.rows.row, np.exp(np.asarray(draws[name], float))
            mean = np.maximum(probabilities.mean(0), np.finfo(np.float32).tiny)
            most, spread = (np.bincount(row, v) for v in (mean * (1 - mean), probabilities.var(0)))
            total = np.clip(most / np.maximum(spread, 1e-12) - 1, 1, 1e6)
            fitted[name] = mean * total[row]
        return self._grammar(fitted)

    def _grammar(self, fitted: Cells) -> Grammar:
        concentrations = {name: np.asarray(fitted[name], float) for name in self.structure.families}
        breaks = {name: np.asarray(v) for name, v in fitted.items() if name.endswith(BREAKS)}
        posterior = Posterior(concentrations, {}, breaks)
        counts = self._counts(jax.tree.map(np.log, posterior.means(self.structure)))
        posterior = replace(posterior, counts=counts)
        arcs = untaught_arcs(self._settings, self._space, posterior, self._preferences)
        tagged = [sentence for sentence in self._text if NO_TAG not in sentence.tags]
        arcs = arcs.after_reading(tagged, self._space.tagset.universal)
        grammar = Grammar(self._settings, self._space, posterior, Parts(arcs))
        if derives_under_trees(self._settings, arcs.overrules):
            # The lexicon stays that of the posterior that was handed in.
            grammar = grammar.with_parts(valency=Valency.of(role_trees(grammar, tagged)))
        return grammar.with_parts(word_order=grammar.word_order_in(tagged))

    def _counts(self, log_probabilities: Cells) -> Cells:
        weights = chart_weights(self.structure, log_probabilities)
        return cell_counts(self.structure, self._counter(weights).counts)
