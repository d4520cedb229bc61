"""What `report.html` says, read as text."""

import csv
import html
import io
import json
import re
from dataclasses import replace

import pytest
from handmade import chain, cookies

from induce.output.report import ReportSample, data
from induce.output.report.plots import objective_plot
from induce.output.report.training import convergence, settings_used


def prose(page):
    body = page[page.index("<body>") : page.index("<script")]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def embedded(page):
    return json.loads(re.search('type="application/json">(.*?)</script>', page, re.DOTALL)[1])


def test_it_says_what_was_known(report, known_metrics):
    text = prose(report())
    for expected in (
        "prior, which was fitted to",
        "50 taught trees, of 700 words: 2 partial, 1 that the grammar cannot derive.",
        "1 fact of word order: adjective after noun.",
        "adjective after noun (given) 80% 65–90 12,345 ✗ 10% of 4,000",
        "relative clause after noun, but unclear 80% 65–90 12,345 10% of 4,000",
        "Baseline: attach left",
    ):
        assert expected in text
    assert "leave out" not in text
    taught = known_metrics["taught"] | {"not_scored": 3}
    assert "leave out 3 sentences that you taught" in prose(report(taught=taught))
    settings = known_metrics["settings"] | {"knowledge": "minimal"}
    text = prose(report(settings=settings, taught=taught | {"trees": 0}))
    assert "The minimal prior" in text and "No trees were taught" in text and "fitted" not in text


def test_without_gold_it_gives_an_estimate_and_marks_nothing(report):
    scores = ("accuracy", "baselines", "labelled_accuracy", "by_relation", "calibration")
    page = report([cookies()], **dict.fromkeys(scores))
    assert "About 63% of heads are right, probably between 52% and 74%" in prose(page)
    assert "marks" not in embedded(page)["sentences"][0]


def test_it_says_how_much_of_the_text_it_holds(report):
    assert "holds 6 of your sentences in full (75 words)" in prose(report())
    assert "--no-sentences" in prose(report())


def test_a_run_can_write_a_page_without_sentences(induce, toy, tmp_path):
    induce("--train", toy, "--no-sentences", "--out", tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "holds none of your sentences" in prose(page) and embedded(page)["words"]
    assert embedded(page)["sentences"] == [] and "toy-1" not in page
    assert '<a href="#sentences"' not in page


def test_a_taught_sentence_is_not_marked_against_its_gold_tree(report, known_parses):
    (sentence,) = embedded(report([replace(known_parses[2], taught=True)]))["sentences"]
    assert sentence["taught"] and "marks" not in sentence


def test_errors_are_those_that_the_scores_count(report):
    def marks(**changes):
        return {s["id"]: s["marks"] for s in embedded(report(**changes))["sentences"]}

    assert marks().items() >= {"right": "000", "label": "002", "head": "001"}.items()
    assert marks(labelled_accuracy=None)["label"] == "000"


def test_words_are_not_markup_or_formulas(induce, toy, tmp_path, report):
    words = {"dog": "</script><script>", "cat": "<img src=x>", "cake": "=1+1"}
    text = toy.read_text()
    for word, spelling in words.items():
        text = text.replace(f"\t{word}\t", f"\t{spelling}\t")
    (tmp_path / "<i>.conllu").write_text(text)
    induce("--train", tmp_path / "<i>.conllu", "--out", tmp_path / "run")
    row = {"words": 2, "heads_right": 1, "both_right": 0, "confusions": {'"><img>': 1}}
    written = (tmp_path / "run" / "report.html").read_text("utf-8")
    for page in (written, report(by_relation={"<i>": row})):
        assert page.count("<script") == 2 and not re.search("<img|<i>", page)
    assert set(words.values()) <= {entry[0] for entry in embedded(written)["words"]}
    listed = induce("lexicon", tmp_path / "run", "--by", "word", "--format", "csv").out
    assert {"'=1+1", words["cat"]} <= {row[0] for row in csv.reader(io.StringIO(listed))}


def test_the_page_is_bounded_and_says_what_it_left_out(report, monkeypatch):
    monkeypatch.setattr(data, "WORD_BYTES", 200)
    page = report([cookies(("ж" * 5000, "a", "b"))] * 600, sentences=600)
    assert len(page.encode()) < 3_000_000
    assert f"holds {len(embedded(page)['sentences'])} of the 600 sentences" in prose(page)
    assert re.search(r"The \d+ rarest words are not on this page", prose(page))
    assert "This page holds" not in prose(report())


def test_the_sample_is_bounded_and_keeps_the_least_confident():
    parse = cookies()
    parses = [replace(parse, head_confidence=(i / 1000,) * 3) for i in range(1000)][::-1]
    kept = [round(1000 * p.head_confidence[0]) for p in ReportSample(parses, 180).parses]
    assert len(kept) == 60 and kept == sorted(kept, reverse=True)
    assert kept[-20:] == list(range(20))[::-1]
    assert 400 < sum(kept[:40]) / 40 < 600
    assert ReportSample(parses[:60], 180).parses == parses[:60]
    assert len(ReportSample([chain(["a"] * 50)] * 9, 30).parses) == 2


def chains(r_hat, ess):
    return {"mcmc": {"log_likelihood": {"r_hat": r_hat, "ess": ess}}}


@pytest.mark.parametrize(
    ("elbo", "diagnostics", "converged", "reason"),
    [
        ([-200, -100, -100], {}, True, "stopped rising after 3 passes"),
        ([-200, -101, -100], {}, False, "raised the objective by 1%"),
        ([-200], {}, False, "one pass"),
        ([-200, None], {}, False, "not finite"),
        ([-100, -100], {"training": {"words": 10**7}}, None, "minibatches"),
        ([], chains(1.01, 80), True, "R-hat at most 1.01"),
        ([], chains(1.5, 80), False, "disagree on the log likelihood"),
        ([], chains(1.01, 4), False, "only 4 independent"),
        ([], chains(None, None), None, "too few"),
    ],
)
def test_convergence_in_words(elbo, diagnostics, converged, reason):
    settings = {"inference": "mcmc" if "mcmc" in diagnostics else "svi"}
    diagnostics = {"training": {"words": 100}} | diagnostics
    verdict = convergence({"settings": settings, "elbo": elbo, "diagnostics": diagnostics})
    assert verdict.converged is converged and reason in verdict.reason


def test_only_the_settings_in_use_are_listed(known_metrics):
    settings = known_metrics["settings"]
    by_svi = set(settings_used(settings))
    other = set(settings_used(settings | {"inference": "mcmc", "sharing": False}))
    assert by_svi - other == {"iterations"}
    assert other - by_svi == {"chains", "warmup", "draws", "thinning", "extensions", "smoothing"}


@pytest.mark.parametrize("trace", [[-5.0, -5.0], [-1e9, None, -3.0], [-1.0, -0.999] * 5000])
def test_the_curve_stays_in_its_frame(trace):
    points = re.search('points="(.*?)"', objective_plot(trace))[1].split()
    assert 2 <= len(points) <= 401
    for x, y in (map(float, point.split(",")) for point in points):
        assert 0 < x < 360 and 10 <= y <= 160
