"""The content of `metrics.json`."""

from __future__ import annotations

import json
import logging
import math
from array import array
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from induce.ccg.category import PUNCT
from induce.ccg.derivation import Parse
from induce.corpus.relations import NO_RELATION, are_ud
from induce.corpus.review import HOW_TO_MARK, is_unchecked
from induce.corpus.sentence import Sentence, without_tags
from induce.run.corpus import RunCorpus
from induce.run.tag_scores import TagScores
from induce.scoring import accuracy as evaluate
from induce.scoring.calibration import calibration
from induce.scoring.labels import by_relation, labelled_accuracy
from induce.scoring.tally import Tally
from induce.system.text import counted

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

log = logging.getLogger("induce")


class RunScores:
    """The scores of a run, for which only a little of each parse is kept."""

    def __init__(self, corpus: RunCorpus, grammar: Grammar) -> None:
        self._corpus, self._grammar, self.tally = corpus, grammar, Tally()
        self._orders = grammar.order_tally(corpus.tags)
        self._tag_scores = TagScores(corpus, grammar)
        self._gold: list[Sentence] = []
        self._arcs: list[tuple[Any, Any, Any]] = []
        self._confidences = array("f")
        self._taught = self._unchecked = 0

    def add(self, parse: Parse) -> None:
        """Count a parse. A taught sentence counts in no score and no estimate."""
        self.tally.add(parse)
        self._orders.add(parse)
        self._tag_scores.add(parse)
        if parse.taught:
            self._taught += 1
            return
        stated = zip(parse.head_confidence, parse.categories, strict=True)
        self._confidences.extend(p for p, category in stated if category != PUNCT)
        if is_unchecked(parse.sentence):
            self._unchecked += 1
        elif evaluate.has_gold_heads(parse.sentence):
            self._gold.append(
                replace(parse.sentence, features=None, lemmas=None, fine_tags=None, source=())
            )
            self._arcs.append((parse.heads, parse.relations, parse.head_confidence))

    def metrics(self) -> dict[str, Any]:
        corpus, grammar, tally, gold = self._corpus, self._grammar, self.tally, self._gold
        parsed = "training" if corpus.test is None else "test"
        if self._taught and all(len(evaluate.word_positions(sentence)) < 2 for sentence in gold):
            # What is left of a text that was all taught has no heads to get wrong.
            gold.clear()
            self._arcs.clear()
        self._log_left_out(parsed)
        if corpus.test is None:
            held_out = {"log_likelihood_per_word": None, "note": "No test file was given."}
        else:
            held_out = grammar.held_out(
                map(without_tags, corpus.test) if corpus.hides_tags else corpus.test
            )
        estimate = grammar.estimated_accuracy(self._confidences) if self._confidences else None
        taught = grammar.diagnostics["taught"] | {
            "unchecked": corpus.annotations.unchecked,
            "not_scored": self._taught,
            "also_scored": sum(map(grammar.annotations.is_taught, gold)),
        }
        trees, labels, confidences = ([arcs[field] for arcs in self._arcs] for field in range(3))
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
            "labelled_accuracy": (has_labels and labelled_accuracy(gold, trees, labels)) or None,
            "by_relation": (has_labels and by_relation(gold, trees, labels)) or None,
            "tag_accuracy": self._tag_scores.accuracy(),
            "tagging": self._tag_scores.summary(),
            "baselines": evaluate.baselines(gold) if gold else None,
            "calibration_error": bins["error"],
            "calibration": bins["bins"],
            "estimated_accuracy": estimate,
            "word_order": self._orders.rows(),
            "taught": taught,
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

    def _log_left_out(self, parsed: str) -> None:
        if self._taught:
            log.info(
                "Left out of the scores and the estimate: %s, whose trees were taught.",
                counted(self._taught, f"{parsed} sentence"),
            )
        if self._unchecked:
            log.info(
                "Left out of the scores: %s whose trees are the parser's own. %s",
                counted(self._unchecked, f"{parsed} sentence"),
                HOW_TO_MARK,
            )
        others = self.tally.sentences - self._taught - self._unchecked
        if 0 < len(self._gold) < others:
            log.warning(
                "Only %d of %d sentences have gold heads to score.", len(self._gold), others
            )

    def _labels_compare(self) -> bool:
        """Whether the gold labels can be scored. Untaught, the parser knows only UD's."""
        labels = [r for tree in self._gold for r in tree.given_relations if r != NO_RELATION]
        has_own_labels = any(tree.relations for tree in self._corpus.annotations)
        return bool(labels) and (has_own_labels or are_ud(labels, 0.6))


def _json_ready(value: Any) -> Any:
    """`value` with null for NaN and infinity, which JSON lacks."""
    if isinstance(value, Mapping):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def metrics_json(metrics: Mapping[str, Any]) -> str:
    return json.dumps(metrics, indent=2, ensure_ascii=False) + "\n"
