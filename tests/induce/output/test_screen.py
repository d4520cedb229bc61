from induce.output.screen import relation_table, run_scores, word_order_table


def cells(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_word_order_gives_the_share_of_the_order_that_it_names():
    after = {"order": "adjective after noun", "first": "adjective", "second": "noun"}
    after |= {"share": 0.2, "low": 0.1, "high": 0.35, "count": 1200}
    after |= {"gold_share": 0.9, "gold_count": 40}
    unclear = after | {"order": "unclear", "share": 0.45, "high": 0.6, "gold_share": None}
    assert cells(word_order_table(word_order=[after, unclear])) == [
        "estimated order share 95% interval cases gold",
        "adjective after noun 80% 65-90 1,200 10% of 40",
        "adjective unclear noun 55% after 40-90 1,200",
    ]
    assert "gold" not in word_order_table(word_order=[unclear])


def test_scores_with_and_without_gold():
    metrics = {"accuracy": None, "estimated_accuracy": {"accuracy": 61.2, "low": 50, "high": 72}}
    metrics |= {"taught": {"not_scored": 0}, "calibration_error": None}
    assert cells(run_scores(metrics)) == [
        "No accuracy: these sentences have no gold heads.",
        "Estimated without gold: 61% (50-72) of heads right.",
    ]
    metrics |= {"accuracy": {"all": 70}, "labelled_accuracy": {"all": 60}, "calibration_error": 0}
    assert cells(run_scores(metrics | {"baselines": {"attach_left": {"all": 20}}}))[1:] == [
        "HDP-CCG - - - 70.0",
        "HDP-CCG, labelled - - - 60.0",
        "baseline: attach left - - - 20.0",
        "Estimated without gold: 61% (50-72) of heads right. Calibration error: 0.0.",
    ]


def test_relation_table():
    row = {"words": 8, "heads_right": 6, "both_right": 2, "confusions": {"obj": 3, "obl": 1}}
    assert cells(relation_table({"nsubj": row}))[1] == "nsubj 8 75.0 25.0 obj 3, obl 1"
