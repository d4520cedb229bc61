"""What a release offered still works: its names, flags, JSON keys and stored files."""

import json
import shutil
from pathlib import Path

import pytest
import released
from numpyro import handlers

from induce import Grammar, Problem, Sentence, induce_grammar, preferences, read_corpus
from models import hdp

STORED = Path(__file__).parent / "fixtures" / "release-1"
INTERFACE = json.loads((STORED / "interface.json").read_text())


def test_every_call_of_the_release_is_still_accepted():
    now = released.calls()
    for name, before in INTERFACE["calls"].items():
        assert name in now
        if before is not None:
            given = [own.rstrip("=") for own in now[name]]
            positional = [own.rstrip("=") for own in before if own[0] != "*"]
            assert given[: len(positional)] == positional, name
            assert {own.strip("*=") for own in before} <= {own.strip("*") for own in given}, name
            assert {own for own in now[name] if own[-1] != "="} <= set(before), name


@pytest.mark.parametrize("kind", ["flags", "tables"])
def test_no_flag_or_table_entry_is_gone(kind):
    now = getattr(released, kind)()
    for name, before in INTERFACE[kind].items():
        assert set(before) <= set(now[name]), name
    assert preferences.SPANS.head_power > 0


def test_no_json_key_is_gone(induce, entail, toy, toy_run, tmp_path):
    (tmp_path / "pairs.csv").write_text("sings aria,performs music,T\nperforms music,sings aria,F")
    on_space = "--space", STORED / "space.npz", "--json"
    printed = {
        "metrics": (toy_run / "metrics.json").read_text(),
        "parse": induce("parse", toy_run, toy, "--format", "json", "--k-best", 2).out,
        "evaluate": induce("evaluate", toy, toy_run, toy_run, "--json").out,
        "sample": induce("sample", toy_run, "--format", "json").out,
        "entail": entail("--pairs", tmp_path / "pairs.csv", *on_space).out,
        "score": entail("score", "sings aria", "performs music", *on_space).out,
    }
    for name, before in json.loads((STORED / "json-keys.json").read_text()).items():
        assert set(before) <= released.keys(json.loads(printed[name])), name


def test_the_model_keeps_its_site_names(toy):
    problem = Problem(read_corpus(toy))
    prior = handlers.substitute(hdp.prior, problem.guide_start())
    families = ["root", "expansion", "argument", "combinator", "punctuation", "tag", "word"]
    assert set(handlers.trace(prior).get_trace(problem.structure)) == {
        *families,
        *("argument_breaks", "tag_breaks", "word_breaks"),
    }


def test_an_old_grammar_gives_the_trees_that_it_gave_also_once_saved_again(tmp_path):
    stored = [json.loads(line) for line in (STORED / "parses.jsonl").read_text().splitlines()]
    Grammar.load(STORED / "grammar.npz").save(tmp_path / "again.npz")
    for path in (STORED / "grammar.npz", tmp_path / "again.npz"):
        parses = Grammar.load(path).parse(Sentence.from_text(own["text"]) for own in stored)
        for parse, own in zip(parses, stored, strict=True):
            assert list(parse.heads) == own["heads"], own["text"]
            assert " ".join(map(str, parse.categories)) == own["categories"], own["text"]


def test_an_old_checkpoint_is_resumed_or_reported(toy, toy_grammar, tmp_path, caplog):
    caplog.set_level("INFO", "induce")
    checkpoint = shutil.copy(STORED / "checkpoint.npz", tmp_path)
    grammar = induce_grammar(read_corpus(toy), checkpoint=checkpoint)
    assert "Resuming" in caplog.text or "starts afresh" in caplog.text
    assert grammar.elbo == pytest.approx(toy_grammar.elbo, rel=1e-4)
