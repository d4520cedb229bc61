import json
from dataclasses import replace

import pytest

from induce import Grammar, induce_grammar, read_corpus


def test_the_summary_and_the_metrics_have_one_estimate(toy_run):
    rows = json.loads((toy_run / "metrics.json").read_text())["word_order"]
    orders = Grammar.load(toy_run).summary().word_order
    assert [(o.dependent, o.before, o.count) for o in orders] == [
        (row["first"], row["share"], row["count"]) for row in rows
    ]
    assert {"subject", "object", "determiner"} <= {order.dependent for order in orders}


@pytest.mark.slow
def test_taught_labels_decide_which_noun_is_the_subject(toy):
    swap = {"nsubj": "obj", "obj": "nsubj"}
    trees = [
        replace(tree, relations=[swap.get(label, label) for label in tree.relations])
        for tree in read_corpus(toy)
    ]
    orders = induce_grammar(trees, trees=trees).summary().word_order
    before = {order.dependent: order.before for order in orders}
    # A share is an estimate, which a few dozen cases leave just short of certainty.
    assert (before["subject"], before["object"]) == pytest.approx((0, 1), abs=0.01)
