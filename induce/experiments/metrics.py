"""The content of `metrics.json`."""

from __future__ import annotations

import json
import logging
import math
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from induce.corpus.sentence import Sentence
from induce.experiments.blind import RunCorpus, blind
from induce.parsing.tally import Tally
from induce.scoring import accuracy as evaluate

if TYPE_CHECKING:
    from induce.grammar import Grammar

log = logging.getLogger("induce")


def run_metrics(
    corpus: RunCorpus, grammar: Grammar, tally: Tally, gold: list[Sentence], trees: evaluate.Trees
) -> dict[str, Any]:
    if 0 < len(gold) < tally.sentences:
        log.warning("Only %d of %d sentences have gold heads to score.", len(gold), tally.sentences)
    if corpus.test is None:
        held_out = {"log_likelihood_per_word": None, "note": "No test file was given."}
    else:
        held_out = grammar.held_out(blind(corpus.test, corpus.classes))
    metrics = {
        "corpus": corpus.name,
        "parsed": "training" if corpus.test is None else "test",
        "sentences": tally.sentences,
        "scored_sentences": len(gold),
        "accuracy": evaluate.accuracy(gold, trees) if gold else None,
        "accuracy_interval": evaluate.bootstrap_interval(gold, trees) if gold else None,
        "undirected_accuracy": evaluate.accuracy(gold, trees, directed=False) if gold else None,
        "baselines": evaluate.baselines(gold) if gold else None,
        "coverage": round(tally.complete / tally.sentences, 4),
        "words": tally.words,
        "unseen_words": tally.unseen_words,
        "unseen_tags": dict(tally.unseen_tags.most_common()),
        "held_out": held_out,
        "settings": asdict(grammar.settings),
        "diagnostics": grammar.diagnostics,
        "elbo": list(grammar.elbo),
    }
    return _json_ready(metrics)


def _json_ready(value: Any) -> Any:
    """`value` with null for NaN and infinity, which JSON lacks."""
    if isinstance(value, Mapping):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def metrics_json(metrics: Mapping[str, Any]) -> str:
    return json.dumps(metrics, indent=2, ensure_ascii=False) + "\n"
