"""The training loop for natural-gradient SVI."""

from collections.abc import Callable

import jax
import numpy as np

from induce.fit.checkpoint import Checkpoint
from induce.learned.posterior import Posterior
from induce.maths import Chunk, Layout, Prior, all_devices, deal, make_batch, replicate, svi
from induce.settings import Settings
from induce.space.build import GrammarSpace
from induce.space.training_set import EncodedCorpus

TAG_STEPS = 5
"""Words are ignored at first. Otherwise each rare word keeps whichever category it starts with."""
TOLERANCE = 1e-5
FULL_BATCH_WORDS = 120_000
MINIBATCH_WORDS = 30_000
FORGETTING = 0.6
"""Step t of minibatch SVI has rate t ** -FORGETTING (Hoffman et al. 2013, equation 26)."""


def fit_svi(
    space: GrammarSpace,
    corpus: EncodedCorpus,
    settings: Settings,
    prior: Prior,
    checkpoint: Checkpoint,
    progress: Callable[[int, int], None],
) -> Posterior:
    mesh, layout = all_devices(), Layout.for_length(settings.max_length)
    parts = 1 if corpus.words <= FULL_BATCH_WORDS else -(-corpus.words // MINIBATCH_WORDS)
    parts = min(parts, len(corpus))
    warm = 1 + TAG_STEPS
    # However large the corpus, every sentence is seen once.
    total = warm + max(settings.iterations, parts)

    def minibatch(step: int) -> tuple[Chunk, float]:
        epoch, part = divmod(step, parts)
        order = np.random.default_rng([settings.seed, epoch]).permutation(len(corpus))
        chosen = order[part::parts] if parts > 1 else np.arange(len(corpus))
        # Few distinct numbers of chunks mean few compilations.
        multiple = mesh.size * (1 if parts == 1 else -(-8 // mesh.size))
        batch = make_batch(corpus.select(chosen), layout, space.span_bias, multiple)
        return deal(batch, mesh), len(corpus) / len(chosen)

    # The chart stays in single precision; sums of log-gammas need double.
    with jax.enable_x64(True):
        fresh = svi.empty_state(space.structure, prior), np.zeros(total)
        done, (state, elbos) = checkpoint.restore(fresh)
        structure, state = replicate((space.structure, state), mesh)
        elbos, (batch, scale) = np.array(elbos), minibatch(done)
        while done < total and not (parts == 1 and _is_flat(elbos[warm:done])):
            stage = svi.UNIFORM if done == 0 else svi.TAGS if done < warm else svi.FULL
            rate = 1.0 if parts == 1 else max(done - warm + 1, 1) ** -FORGETTING
            step = svi.Step(scale, rate, stage)
            state, elbo = svi.update(structure, state, batch, step, prior, mesh)
            if parts > 1:
                # Packed while the devices work on the last one.
                batch, scale = minibatch(done + 1)
            elbos[done], done = float(elbo), done + 1
            checkpoint.save(done, (state, elbos))
            progress(done, total)
        checkpoint.save(done, (state, elbos), last=True)
        progress(total, total)
        parameters, state = jax.device_get((svi.guide_parameters(structure, state, prior), state))
    concentrations = {name: parameters[name] for name in state.counts}
    trace = tuple(elbos[warm:done].tolist())
    return Posterior(concentrations, state.counts, state.breaks, elbo=trace)


def _is_flat(trace: np.ndarray) -> bool:
    return len(trace) > 1 and trace[-1] - trace[-2] < TOLERANCE * abs(trace[-1])
