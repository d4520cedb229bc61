"""From tagged sentences to a grammar."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import jax
import numpy as np

from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import universal_tags
from induce.fit import hosts
from induce.fit.checkpoint import Checkpoint
from induce.fit.mcmc import fit_mcmc
from induce.fit.svi import fit_svi
from induce.grammar import Grammar
from induce.heads import SCHEMES
from induce.knowledge.constraints import Constraint
from induce.learned.inspection import sticks
from induce.learned.posterior import Posterior
from induce.maths import Shared, hdp, read_prior
from induce.settings import Settings
from induce.space.build import GrammarSpace, lay_out_space
from induce.space.concentrations import Concentrations, alpha_for
from induce.space.training_set import EncodedCorpus, encode
from induce.space.vocabulary import MAX_WORD_TYPES, Reader
from induce.system import jax_setup
from induce.system.errors import InputError

log = logging.getLogger("induce")

LAST_STICK_LIMIT = 0.05


def induce_grammar(
    sentences: Iterable[Sentence],
    settings: Settings = Settings(),  # noqa: B008
    *,
    tags: Mapping[str, str] | None = None,
    constraints: Sequence[Constraint] = (),
    checkpoint: Path | str | None = None,
    progress: Callable[[int, int], None] | None = None,
    prior: hdp.Prior = hdp.prior,
    keep_checkpoint: bool = False,
) -> Grammar:
    """Learn a grammar. Heads, where the sentences have them, are never read.

    `tags` maps the corpus's tags to universal ones; with it, `sentences` are read once and not
    kept. Training saves its state in the file `checkpoint`, resumes from it, and removes it at the
    end, unless `keep_checkpoint` leaves that to a caller who has yet to save the grammar.
    `progress` is called with the steps done and their total. `prior` stands in for
    `models.hdp.prior`.
    """
    jax_setup.apply()
    space, corpus = prepare(sentences, settings, tags, constraints)
    with hosts.joined():
        conjugate = read_prior(space.structure, prior)
        fingerprint = hashlib.sha256(f"{corpus.digest} {settings}".encode())
        for array in jax.tree.leaves(conjugate):
            fingerprint.update(np.asarray(array).tobytes())
        saved, progress = (
            Checkpoint(checkpoint, fingerprint.hexdigest()),
            progress or (lambda *_: None),
        )
        if settings.inference == "svi":
            posterior = fit_svi(space, corpus, settings, conjugate, saved, progress)
        else:
            posterior = fit_mcmc(space, corpus, settings, prior, saved, progress)
        if not keep_checkpoint:
            saved.remove()
    return Grammar(
        settings, space, replace(posterior, diagnostics=_diagnose(space, corpus, posterior))
    )


def prepare(
    sentences: Iterable[Sentence],
    settings: Settings,
    tags: Mapping[str, str] | None = None,
    constraints: Sequence[Constraint] = (),
) -> tuple[GrammarSpace, EncodedCorpus]:
    if tags is None:
        sentences = list(sentences) if isinstance(sentences, Iterator) else sentences
        tags = universal_tags(sentences)
    if SCHEMES[settings.heads].auxiliaries_are_verbs:
        tags = {tag: "VERB" if universal == "AUX" else universal for tag, universal in tags.items()}
    reader = Reader(dict(tags), settings.knowledge)
    corpus = encode(map(reader.read, sentences), settings.max_length)
    priors = Concentrations(settings.sharing, alpha_for(corpus.words), smoothing=settings.smoothing)
    return lay_out_space(corpus, reader, priors, constraints), corpus


def _diagnose(space: GrammarSpace, corpus: EncodedCorpus, posterior: Posterior) -> dict[str, Any]:
    used = float(posterior.counts["word"].sum())
    if used < 0.5:
        raise InputError(
            "No training sentence has a derivation. Check the tags and constraints, "
            "or raise --max-length."
        )
    last = {stick.name: stick.weights[-1] for stick in sticks(space, posterior)}
    cut_off = corpus.word_counts[np.cumsum([len(w) for w in space.vocabulary.words]) - 1].sum()
    if cut_off > LAST_STICK_LIMIT * corpus.words:
        log.warning(
            "The truncation is too tight: %.0f%% of the training words fall past the %s commonest "
            "and count as unseen. Normalise numbers and names to get more from them.",
            100 * cut_off / corpus.words,
            f"{MAX_WORD_TYPES:,}",
        )
    for name in ("arguments", "tags"):
        if last.get(name, 0) > LAST_STICK_LIMIT:
            log.warning(
                "The truncation is too tight: the last stick for %s keeps %.0f%% of the mass, so "
                "more are expected than the corpus licenses. Train on more sentences.",
                name,
                100 * last[name],
            )
    families, found = space.structure.families, dict(posterior.diagnostics)
    underivable = found.pop("underivable")
    if underivable:
        log.info(
            "%s of %s training sentences have no derivation, and teach nothing.",
            f"{underivable:,}",
            f"{len(corpus):,}",
        )
    return found | {
        "training": {
            "sentences": len(corpus),
            "sentences_without_derivation": underivable,
            "words": corpus.words,
            "words_derived": round(used),
        },
        "grammar": {"symbols": len(space.symbols), "rules": len(space.rules)},
        "concentrations": {
            name: {
                "alpha": [float(family.alpha.min()), float(family.alpha.max())],
                "gamma": [float(family.gamma.min()), float(family.gamma.max())],
            }
            for name, family in families.items()
            if isinstance(family, Shared)
        },
        "last_stick_mass": last,
    }
