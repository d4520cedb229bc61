"""Sharing against no sharing: train both on a treebank, and measure what sharing gains."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from induce.ccg.derivation import Parse
from induce.compare.plain_em import plain_em
from induce.corpus.sentence import Sentence, without_tree
from induce.corpus.tagsets import PUNCTUATION_TAGS, universal_tags
from induce.grammar.grammar import HELD_OUT_LENGTH, Grammar
from induce.grammar.inspection import sticks
from induce.grammar.parts import Parts
from induce.grammar.untaught import untaught_arcs
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.labels import terminal_name
from induce.inference.posterior import Posterior
from induce.inference.repeats import entries_of
from induce.preferences import Preferences
from induce.readers.treebanks import Treebank
from induce.scoring import accuracy as evaluate
from induce.scoring.bootstrap import interval, resampled_ratio
from induce.settings import Settings
from induce.system.errors import InputError
from induce.system.outputs import output_file
from induce.training.stages import induce_grammar

log = logging.getLogger("induce")

FORMAT = 3
FREQUENCY_EDGES = (0, 10, 100, 1000)
VERBS_SHOWN = 12

Comparison = dict[str, Any]
"""The results for one treebank, `--knowledge` setting and amount of text, ready for JSON."""


@dataclass(frozen=True)
class _Run:
    smoothing: float
    space: GrammarSpace
    posterior: Posterior
    parses: list[Parse]

    @property
    def trees(self) -> evaluate.Trees:
        return [parse.heads for parse in self.parses]


def short_sentences(sentences: Sequence[Sentence], longest: int) -> list[Sentence]:
    return [sentence for sentence in sentences if 0 < _length(sentence) <= longest]


def compare(
    treebank: Treebank,
    settings: Settings,
    smoothings: Sequence[float],
    fraction: float = 1.0,
    folder: Path | None = None,
) -> Comparison:
    """Train on a random `fraction` of the text. A result is kept in `folder`, and read from there
    when the same one is asked for again. No weight has seen the treebank's language."""
    preferences = Preferences.without(treebank.name)
    inputs = (FORMAT, version("hdp-ccg"), settings, list(smoothings), treebank.train, treebank.test)
    digest = hashlib.sha256(repr(inputs).encode())
    for weights in sorted(filter(Path.is_file, preferences.folder.iterdir())):
        digest.update(weights.read_bytes())
    key = digest.hexdigest()
    file = folder and folder / f"{treebank.name}-{settings.knowledge}-{fraction:g}.json"
    if file and (stored := _read_result(file)).get("key") == key:
        log.info("Read %s. Delete it to train again.", file)
        return stored
    comparison = {
        "language": treebank.name,
        "knowledge": settings.knowledge,
        "fraction": fraction,
        "weights_left_out": list(preferences.left_out),
        **_measure(treebank, settings, preferences, smoothings, fraction),
        "format": FORMAT,
        "key": key,
    }
    if file:
        with output_file(file) as stream:
            json.dump(comparison, stream, indent=1)
    return comparison


def _read_result(file: Path) -> Comparison:
    try:
        return dict(json.loads(file.read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}


def _measure(
    treebank: Treebank,
    settings: Settings,
    preferences: Preferences,
    smoothings: Sequence[float],
    fraction: float,
) -> Comparison:
    test, usable = short_sentences(treebank.test, HELD_OUT_LENGTH), treebank.train
    if not short_sentences(test, 10):
        raise InputError(f"{treebank.name} has no test sentence of at most 10 words to score.")
    tags = universal_tags(usable)
    if fraction < 1:
        usable = short_sentences(usable, settings.max_length) or usable
        order = np.random.default_rng(settings.seed).permutation(len(usable))
        usable = [usable[index] for index in order[: max(round(fraction * len(usable)), 1)]]
    train, blind = list(map(without_tree, usable)), list(map(without_tree, test))
    share = f"{fraction:.0%}"

    def run(variant: Settings) -> _Run:
        system = "sharing" if variant.sharing else f"no sharing, smoothing {variant.smoothing:g}"
        log.info("%s, %s, %s of the text: %s", treebank.name, variant.knowledge, share, system)
        grammar = induce_grammar(train, variant, tags=tags, preferences=preferences)
        # The two priors are compared on the chart's own categories.
        parses = list(grammar.with_parts(valency=None).parse(blind))
        return _Run(variant.smoothing, grammar._space, grammar._posterior, parses)

    shared = run(replace(settings, sharing=True))
    rivals = [run(replace(settings, sharing=False, smoothing=value)) for value in smoothings]
    plain = [parse.heads for parse in plain_em(train, settings, tags, preferences).parse(blind)]
    posterior = shared.posterior.licensed(shared.space.structure)
    arcs = untaught_arcs(settings, shared.space, posterior, preferences)
    parts = Parts(arcs.after_reading(train, shared.space.tagset.universal))
    licensed = Grammar(settings, shared.space, posterior, parts)
    rescored = replace(shared, parses=list(licensed.parse(blind)))
    likelihood, likeliest = _likelihoods(rescored, shared, rivals, settings.seed)
    return {
        "training_sentences": len(short_sentences(train, settings.max_length)),
        "accuracy": _accuracies(test, shared, rivals, plain, settings.seed),
        "log_likelihood_per_word": likelihood,
        "gain_by_frequency": list(_gain_by_frequency(shared, likeliest)),
        "verbs": _verbs(shared),
    }


def _cross_choose(rivals: list[_Run], score: Callable[[int, _Run], float]) -> list[_Run]:
    """Choose for the even and the odd test sentences the rival that is best on the other half."""
    return [max(rivals, key=partial(score, 1 - half)) for half in (0, 1)]


def _smoothings(chosen: list[_Run]) -> Comparison:
    return {"smoothing": chosen[0].smoothing, "smoothing_by_half": [r.smoothing for r in chosen]}


def _accuracies(
    test: list[Sentence], shared: _Run, rivals: list[_Run], plain: evaluate.Trees, seed: int
) -> Comparison:
    halves = [test[half::2] for half in (0, 1)]

    def score(run: _Run) -> float:
        return evaluate.accuracy(test, run.trees)["10"]

    def with_interval(trees: evaluate.Trees) -> dict[str, float]:
        low, high = evaluate.bootstrap_interval(test, trees, seed=seed)["10"]
        return {"value": evaluate.accuracy(test, trees)["10"], "low": low, "high": high}

    def gain_over(trees: evaluate.Trees) -> dict[str, float]:
        gain = evaluate.paired_bootstrap(test, shared.trees, trees, seed=seed)["10"]
        return {"value": gain.points, "low": gain.low, "high": gain.high}

    def score_on(half: int, run: _Run) -> float:
        if not short_sentences(halves[half], 10):
            return 0.0
        return evaluate.accuracy(halves[half], run.trees[half::2])["10"]

    chosen = _cross_choose(rivals, score_on)
    smoothed = [chosen[index % 2].parses[index].heads for index in range(len(test))]
    return {
        "sentences": len(short_sentences(test, 10)),
        "sharing": with_interval(shared.trees),
        "no_sharing": with_interval(smoothed),
        "gain": gain_over(smoothed),
        "plain_em": with_interval(plain),
        "gain_over_plain_em": gain_over(plain),
        **_smoothings(chosen),
        "by_smoothing": {f"{run.smoothing:g}": score(run) for run in rivals},
        **{name: scores["10"] for name, scores in evaluate.baselines(test).items()},
    }


def _likelihoods(
    licensed: _Run, shared: _Run, rivals: list[_Run], seed: int
) -> tuple[Comparison, list[_Run]]:
    """Compare likelihoods on the sentences that every run derives, and give each half's rival."""
    runs = licensed, *rivals, shared
    logs = np.array([[parse.log_probability for parse in run.parses] for run in runs], float)
    derived = np.isfinite(logs).all(0)
    if not derived.any():
        raise InputError("No test sentence has a derivation. Train on more of the text.")
    logs, words = logs[:, derived], np.array([_length(p.sentence) for p in shared.parses])[derived]
    sharing, *others, as_parsed = (logs.sum(1) / words.sum()).tolist()
    half_of = np.flatnonzero(derived) % 2
    by_smoothing = {run.smoothing: row for run, row in zip(rivals, logs[1:-1], strict=True)}
    chosen = _cross_choose(
        rivals, lambda half, run: by_smoothing[run.smoothing][half_of == half].sum()
    )
    smoothed = np.choose(half_of, [by_smoothing[run.smoothing] for run in chosen])
    rival = float(smoothed.sum() / words.sum())
    low, high = interval(resampled_ratio(np.stack([logs[0] - smoothed, words], 1), seed))
    return {
        "words": int(words.sum()),
        "sharing": sharing,
        "sharing_with_unlicensed_mass": as_parsed,
        "no_sharing": rival,
        "gain": {"value": sharing - rival, "low": float(low), "high": float(high)},
        **_smoothings(chosen),
        "by_smoothing": {f"{r.smoothing:g}": v for r, v in zip(rivals, others, strict=True)},
    }, chosen


def _gain_by_frequency(shared: _Run, rivals: list[_Run]) -> Iterator[Comparison]:
    """The gain in log p(word given category and tag), by how often training used that pair.

    Only test words to which both systems give the same category count, so neither chooses.
    """
    gains: list[list[float]] = [[] for _ in FREQUENCY_EDGES]
    for half, rival in enumerate(rivals):
        for uses, gain in _word_gains(shared, rival, slice(half, None, 2)):
            gains[np.searchsorted(FREQUENCY_EDGES[1:], uses, side="right")].append(gain)
    for edge, band in zip(FREQUENCY_EDGES, gains, strict=True):
        yield {"from": edge, "words": len(band), "gain": float(np.mean(band)) if band else None}


def _word_gains(shared: _Run, rival: _Run, sentences: slice) -> Iterator[tuple[float, float]]:
    """Yield for each word how often training used its category and tag, and its gain."""
    space, vocabulary = shared.space, shared.space.vocabulary
    ours, theirs = (r.posterior.means(r.space.structure)["word"] for r in (shared, rival))
    rows = {(row.terminal, row.category): row for row in space.word_rows}
    their_rows = {(row.terminal, row.category): row for row in rival.space.word_rows}
    used = {key: shared.posterior.counts["word"][row.cells].sum() for key, row in rows.items()}
    for parse, other in zip(shared.parses[sentences], rival.parses[sentences], strict=True):
        reading, categories = space.tagset.read(parse.sentence), parse.categories
        words = zip(reading.positions, reading.terminals, reading.words, strict=True)
        for position, terminal, word in words:
            key = terminal, categories[position]
            if key in rows and key in their_rows and other.categories[position] == key[1]:
                rank = vocabulary.row(terminal, word) - entries_of(space, rows[key]).start
                cell, their_cell = rows[key].cells.start + rank, their_rows[key].cells.start + rank
                yield used[key], np.log(ours[cell] / theirs[their_cell])


def _verbs(run: _Run) -> Comparison | None:
    """The commonest verb tag's base, and the words of two usual categories and a rare one."""
    space, counts = run.space, run.posterior.counts["word"]
    verbs = [t for t in space.vocabulary.terminals if space.tagset.universal(t.tag) == "VERB"]
    rows = [row for row in space.word_rows if row.terminal in verbs[:1]]
    if not rows:
        return None
    rows.sort(key=lambda row: -counts[row.cells].sum())
    usual = sorted(rows, key=lambda row: str(row.category) not in ("S\\N", "(S\\N)/N"))[:2]
    rare = [r for r in rows if counts[r.cells].sum() >= 3 and all(r is not u for u in usual)][-1:]
    name, shown = terminal_name(verbs[0]), min(VERBS_SHOWN, len(rows[0].words) - 1)
    base = next(stick for stick in sticks(space, run.posterior) if stick.name == f"words of {name}")
    means = run.posterior.means(space.structure)["word"]
    return {
        "tag": name,
        "words": list(base.labels[:shown]),
        "base": list(base.weights[:shown]),
        "categories": [
            {
                "category": str(row.category),
                "count": float(counts[row.cells].sum()),
                "probabilities": means[row.cells][:shown].tolist(),
            }
            for row in usual + rare
        ],
    }


def _length(sentence: Sentence) -> int:
    return sum(tag not in PUNCTUATION_TAGS for tag in sentence.tags)
