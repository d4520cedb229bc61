"""The content of `metrics.json`."""

from __future__ import annotations

import json
import logging
import math
from array import array
from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from induce.ccg.category import PUNCT
from induce.ccg.derivation import Parse
from induce.corpus.relations import NO_RELATION, are_ud
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import guess_universal
from induce.experiments.blind import RunCorpus, blind
from induce.parsing.tally import Tally
from induce.scoring import accuracy as evaluate
from induce.scoring.calibration import calibration
from induce.scoring.labels import by_relation, labelled_accuracy
from induce.scoring.word_order import OrderTally

if TYPE_CHECKING:
    from induce.grammar import Grammar

log = logging.getLogger("induce")


class RunScores:
    """Keeps of each parse only what the metrics need."""

    def __init__(self, corpus: RunCorpus, grammar: Grammar) -> None:
        self._corpus, self._grammar, self.tally = corpus, grammar, Tally()
        self._orders = OrderTally(lambda tag: corpus.tags.get(tag) or guess_universal(tag))
        self._gold: list[Sentence] = []
        self._arcs: list[tuple[Any, Any, Any]] = []
        self._confidences, self._taught = array("f"), 0

    def add(self, parse: Parse) -> None:
        own = parse.sentence
        self.tally.add(parse)
        self._orders.add(parse)
        stated = zip(parse.head_confidence, parse.categories, strict=True)
        self._confidences.extend(p for p, category in stated if category != PUNCT)
        if own.heads is not None:
            self._gold.append(
                Sentence(own.words, own.tags, heads=own.heads, relations=own.relations)
            )
            self._arcs.append((parse.heads, parse.relations, parse.head_confidence))
        if own.heads is not None or self._corpus.test is not None:
            self._taught += self._grammar.was_taught(own)

    def metrics(self) -> dict[str, Any]:
        corpus, grammar, tally, gold = self._corpus, self._grammar, self.tally, self._gold
        parsed = "training" if corpus.test is None else "test"
        if 0 < len(gold) < tally.sentences:
            log.warning(
                "Only %d of %d sentences have gold heads to score.", len(gold), tally.sentences
            )
        if self._taught:
            log.warning(
                "%d of the %d %s sentences were also taught, so the scores are too high. "
                "Give --test sentences that are not among the --trees.",
                self._taught,
                tally.sentences,
                parsed,
            )
        if corpus.test is None:
            held_out = {"log_likelihood_per_word": None, "note": "No test file was given."}
        else:
            held_out = grammar.held_out(blind(corpus.test, corpus.classes))
        trees, labels, confidences = ([own[at] for own in self._arcs] for at in range(3))
        bins = calibration(gold, trees, confidences) if gold else {"bins": None, "error": None}
        has_labels = self._labels_compare()
        metrics = {
            "corpus": corpus.name,
            "parsed": parsed,
            "sentences": tally.sentences,
            "scored_sentences": len(gold),
            "accuracy": evaluate.accuracy(gold, trees) if gold else None,
            "accuracy_interval": evaluate.bootstrap_interval(gold, trees) if gold else None,
            "undirected_accuracy": evaluate.accuracy(gold, trees, directed=False) if gold else None,
            "labelled_accuracy": labelled_accuracy(gold, trees, labels) or None
            if has_labels
            else None,
            "by_relation": by_relation(gold, trees, labels) or None if has_labels else None,
            "baselines": evaluate.baselines(gold) if gold else None,
            "calibration_error": bins["error"],
            "calibration": bins["bins"],
            "estimated_accuracy": grammar.estimated_accuracy(self._confidences),
            "word_order": self._orders.rows(),
            "taught": grammar.diagnostics["taught"] | {"also_scored": self._taught},
            "coverage": round(tally.complete / tally.sentences, 4),
            "words": tally.words,
            "unseen_words": tally.unseen_words,
            "unseen_tags": dict(tally.unseen_tags.most_common()),
            "held_out": held_out,
            "weights_left_out": corpus.preferences.left_out,
            "settings": asdict(grammar.settings),
            "diagnostics": grammar.diagnostics,
            "elbo": list(grammar.elbo),
        }
        return _json_ready(metrics)

    def _labels_compare(self) -> bool:
        """Untaught, the parser knows only UD's labels, which another set would score as wrong."""
        labels = [
            label for own in self._gold for label in own.relations or () if label != NO_RELATION
        ]
        return bool(labels) and (bool(self._corpus.trees) or are_ud(labels, 0.6))


def _json_ready(value: Any) -> Any:
    """`value` with null for NaN and infinity, which JSON lacks."""
    if isinstance(value, Mapping):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def metrics_json(metrics: Mapping[str, Any]) -> str:
    return json.dumps(metrics, indent=2, ensure_ascii=False) + "\n"
