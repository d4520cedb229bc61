"""A report on parses whose errors are known, over the toy grammar."""

import json
from dataclasses import replace

import pytest
from handmade import chain, cookies

from induce.output.report import render_report
from induce.scoring.calibration import calibration
from induce.scoring.labels import by_relation, labelled_accuracy

LABELS = ("nsubj", "root", "obj")


def graded(parse, name, heads=None, relations=None, **changes):
    gold = {"heads": heads or parse.heads, "relations": relations or parse.relations}
    sentence = replace(parse.sentence, sent_id=name, **gold)
    return replace(parse, sentence=sentence, **changes)


@pytest.fixture(scope="session")
def known_parses():
    def eats(*words):
        return cookies(words, relations=LABELS)

    return [
        graded(eats("I", "ate", "cookies"), "right", None, ("nsubj:x", "root", "obj")),
        graded(eats("we", "slept", "days"), "label", None, ("nsubj", "root", "obl")),
        graded(
            eats("cats", "saw", "obj"),
            "head",
            (2, 0, 1),
            head_confidence=(0.9, 0.8, 0.1),
            relation_confidence=(0.85, 0.8, 0.05),
            unseen_words=(0,),
            derivation_heads=(3, 0, 2),
        ),
        graded(eats("هُوَ", "كَتَبَ", "كُتُبٌ"), "arabic"),
        graded(eats("<img src=x>", "</script>", 'a "b"'), "<i>", complete=False),
        graded(chain([f"word{i}" for i in range(60)]), "long"),
    ]


@pytest.fixture(scope="session")
def known_metrics(toy_run, known_parses):
    gold, trees, labels, stated = (
        [getattr(parse, name) for parse in known_parses]
        for name in ("sentence", "heads", "relations", "head_confidence")
    )
    calibrated = calibration(gold, trees, stated)
    order = {"order": "adjective after noun", "first": "adjective", "second": "noun"}
    order |= {"share": 0.2, "low": 0.1, "high": 0.35, "count": 12345}
    order |= {"gold_share": 0.9, "gold_count": 4000}
    taught = {"trees": 50, "partial": 2, "non_projective": 0, "underivable": 1, "words": 700}
    return json.loads((toy_run / "metrics.json").read_text()) | {
        "corpus": "<i>.conllu",
        "sentences": len(gold),
        "labelled_accuracy": labelled_accuracy(gold, trees, labels),
        "by_relation": by_relation(gold, trees, labels),
        "calibration": calibrated["bins"],
        "calibration_error": calibrated["error"],
        "estimated_accuracy": {"accuracy": 63.2, "low": 52.0, "high": 73.9},
        "word_order": [order, order | {"order": "unclear", "first": "relative clause"}],
        "taught": taught | {"not_scored": 0, "tagged_only": 0, "facts": ["adjective after noun"]},
    }


@pytest.fixture(scope="session")
def report(toy_grammar, known_metrics, known_parses):
    """`report(key=value)` gives the page with those metrics changed."""

    def report(parses=known_parses, grammar=toy_grammar, **changes):
        return render_report(grammar, known_metrics | changes, parses)

    return report
