"""Sketches of small made-up languages whose grammar is known."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from handmade import tree

from benchmarks.search import counts
from fitting.sketch import fit
from induce import search, sketch_grammar
from induce.output.conllu import annotations_conllu
from induce.output.sketch import SKETCH_FORMATS
from induce.query.tree import TextTree
from induce.sketch.intervals import squeezed
from induce.sketch.sketch import make_sketch
from induce.trees.order_share import Parsed, Sides, estimate

SHARED = Path(__file__).parents[4] / "shared" / "treebanks"


def language(s, a, p, copies=15, agrees=True):
    """Verb-final clauses in which S, A and P have these cases, and the verb follows its subject."""
    sentences = []
    for number in ("Sing", "Plur") * copies:
        verb = f"Number={number if agrees else 'Sing'}"
        sentences += [
            tree(f"dog/NOUN/2/nsubj/Case={s}|Number={number} ran/VERB/0/root/{verb}"),
            tree(
                f"man/NOUN/4/nsubj/Case={a}|Number={number} dog/NOUN/4/obj/Case={p}|Number=Sing "
                f"not/PART/4/advmod/Polarity=Neg saw/VERB/0/root/{verb}"
            ),
        ]
    return sentences


def answers(sketch):
    return {f.question.key: f.claim.answer for f in sketch.findings if f.claim}


def as_parses(sentences, confidence):
    trees = [TextTree.of(sentence, number) for number, sentence in enumerate(sentences)]
    rows = [[[*row[:9], f"LabelConfidence={confidence}"] for row in each.rows] for each in trees]
    return [TextTree((), each, is_proposed=True) for each in rows]


@pytest.mark.parametrize(
    ("cases", "alignment"),
    [
        (("Abs", "Erg", "Abs"), "ergative"),
        (("Nom", "Nom", "Acc"), "accusative"),
        (("Nom", "Erg", "Acc"), "split"),
        (("Nom", "Nom", "Nom"), None),
    ],
)
def test_alignment(cases, alignment):
    assert sketch_grammar(language(*cases)).alignment == alignment


def test_a_transitive_verb_without_its_object_is_not_intransitive():
    man, saw = "man/NOUN/2/nsubj/Case=Erg", "saw/VERB/0/root/Person=3|Person[obj]=3"
    ran = "dog/NOUN/2/nsubj/Case=Abs ran/VERB/0/root/Person=3"
    text = [f"{man} {saw} dog/NOUN/2/obj/Case=Abs", ran, *[f"{man} {saw}"] * 3] * 20
    assert sketch_grammar(list(map(tree, text))).alignment == "ergative"


def test_what_is_claimed():
    assert answers(sketch_grammar(language("Nom", "Nom", "Acc"))) == {
        "clause": "SOV",
        "subject": "before",
        "object": "before",
        "accusative nouns": "accusative",
        "flag of subject of an intransitive verb (S)": "Nom",
        "flag of subject of a transitive verb (A)": "Nom",
        "flag of object (P)": "Acc",
        "use of Nom": "a subject",
        "use of Acc": "an object",
        "verb, subject, number": "agrees",
        "negative": "by a particle or an adverb",
        "negative word": "before",
    }


def test_equal_values_alone_are_no_agreement():
    text = language("Nom", "Nom", "Acc", agrees=False)
    assert "verb, subject, number" not in answers(sketch_grammar(text))


def test_glosses_serve_as_features_and_own_labels_as_relations():
    def glossed(sentence):
        cases = [re.findall("Case=(...)", cell) for cell in sentence.features]
        glosses = [
            "-".join([w, *map(str.upper, c)]) for w, c in zip(sentence.words, cases, strict=True)
        ]
        labels = [{"nsubj": "SBJ"}.get(label, label.upper()) for label in sentence.relations]
        return replace(sentence, features=None, glosses=glosses, relations=labels)

    assert sketch_grammar(list(map(glossed, language("Abs", "Erg", "Abs")))).alignment == "ergative"


def test_bare_values_serve_as_cases():
    def bare(sentence):
        cases = (re.sub(r"\w+=", "", cell).upper() for cell in sentence.features)
        return replace(sentence, features=tuple(cases))

    assert sketch_grammar(list(map(bare, language("Abs", "Erg", "Abs")))).alignment == "ergative"


@pytest.mark.data
@pytest.mark.parametrize(
    ("folder", "alignment"), [("UD_Basque-BDT", "ergative"), ("UD_Turkish-IMST", "accusative")]
)
def test_gold_treebanks(folder, alignment):
    if not (SHARED / folder).is_dir():
        pytest.skip("needs ../shared")
    (file,) = (SHARED / folder).glob("*test*.conllu")
    assert sketch_grammar(file).alignment == alignment
    assert all(ours == theirs for _, ours, theirs in counts(file))


def test_a_few_sentences_claim_nothing():
    sketch = sketch_grammar(language("Abs", "Erg", "Abs", copies=1))
    assert sketch.claims == [] and sketch.alignment is None
    assert "too few cases" in SKETCH_FORMATS["markdown"](sketch)


def test_parses_count_apart_and_for_less_than_checked_trees():
    text = language("Nom", "Nom", "Acc")
    mixed = [TextTree.of(sentence, 1) for sentence in text[:10]] + as_parses(text[10:], 0.6)
    measures = [
        next(f.measures["before"] for f in sketch.findings if f.question.key == "subject")
        for sketch in (
            make_sketch("", as_parses(text, 0.3)),
            make_sketch("", mixed),
            sketch_grammar(text),
        )
    ]
    assert (measures[1].cases.checked, measures[1].cases.parsed.cases) == ((10, 0), (50, 0))
    assert measures[0].low < measures[1].low < measures[2].low


def test_a_run_has_the_rows_of_its_metrics_and_queries_that_give_its_counts(induce, toy_run):
    sketch = json.loads(induce("sketch", toy_run, "--format", "json").out)
    rows = json.loads((toy_run / "metrics.json").read_text())["word_order"]
    findings = {f["key"]: f for section in sketch["sections"] for f in section["findings"]}
    assert sketch["word_order"] == rows
    for row in rows:
        before = findings[row["first"]]["shares"][0]
        assert [before[end] for end in ("share", "low", "high")] == [
            row[end] for end in ("share", "low", "high")
        ]
    assert findings["object"]["typology"][0]["id"] == "WALS 83A"
    assert findings["bivalent frames"]["answer"] == "N N"
    for finding in findings.values():
        assert bool(finding["examples"]) == bool(finding["claim"]) != bool(finding["reason"])
        for share in finding["shares"]:
            count, total = (share["checked"][key] + share["parsed"][key] for key in ("count", "of"))
            assert len(search(toy_run, share["query"])) == count
            assert len(search(toy_run, share["counter_query"])) == total - count


def test_words_stay_text(induce, tmp_path):
    word = r"<b>[a](b)*_\x{%"
    text = [replace(s, words=(word, *s.words[1:])) for s in language(word, word, "Acc")]
    (tmp_path / "a.conllu").write_text("".join(annotations_conllu(text)))
    for name in ("s.html", "s.md", "s.tex"):
        induce("sketch", tmp_path / "a.conllu", "--out", tmp_path / name)
    page, markdown, latex = ((tmp_path / f"s.{end}").read_text() for end in ("html", "md", "tex"))
    assert "<b>" not in page and "flagged by &lt;b&gt;" in page
    prose = "".join(line for line in markdown.splitlines() if not line.startswith("    "))
    assert "<b>" not in prose and r"flagged by \<b\>\[a\](b)\*\_" in prose
    assert r"\x" not in latex and r"\textbackslash{}x\{\%" in latex


def test_fitted_intervals_hold_as_often_as_they_say():
    random, rows = np.random.default_rng(0), []
    for odds in random.normal(0, 1.5, 300):
        seen, true = (round(200 / (1 + np.exp(-x))) for x in (odds, odds + random.normal(0, 0.6)))
        parsed = Parsed(Sides(seen, 200 - seen), Sides(seen / 2, 100 - seen / 2))
        rows.append((parsed, Sides(true, 200 - true)))
    fitted = fit([(("all",), parsed.features, Sides(), gold) for parsed, gold in rows[:150]])
    intervals = [estimate(parsed, Sides(), fitted["all"], squeezed)[1:] for parsed, _ in rows[150:]]
    held = [
        low <= gold.before / 200 <= high
        for (low, high), (_, gold) in zip(intervals, rows[150:], strict=True)
    ]
    assert 0.9 <= np.mean(held) < 1
