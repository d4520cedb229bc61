"""Grammars, word classes and spaces of format 2 open whole, and give what they gave."""

import json
from pathlib import Path

import pytest

from entail import Settings, Space, score
from induce import Grammar, Sentence, WordClasses

STORED = Path(__file__).parent / "fixtures" / "release-2"


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_taught_grammar_gives_its_parses_also_once_saved_again(tmp_path):
    stored = records(STORED / "parses.jsonl")
    sentences = [Sentence.from_text(record["text"]) for record in stored]
    Grammar.load(STORED).save(tmp_path / "grammar.npz")
    for grammar in (Grammar.load(STORED), Grammar.load(tmp_path)):
        for parse, record in zip(grammar.parse(sentences), stored, strict=True):
            assert list(parse.heads) == record["heads"]
            assert " ".join(parse.relations) == record["relations"]
            assert " ".join(map(str, parse.categories)) == record["categories"]
            assert grammar.was_taught(parse.sentence) == record["taught"]
        assert grammar.diagnostics["taught"]["facts"] == ["adjective before noun"]
        assert grammar.tag("The dog slept.")[0].tags == ("DET", "NOUN", "VERB", "PUNCT")


def test_word_classes_and_their_grammar_give_their_parses(induce, tmp_path):
    folder, text = STORED / "seeded", tmp_path / "text.txt"
    stored = records(folder / "parses.jsonl")
    assert WordClasses.load(folder / "classes.npz").tags == Grammar.load(folder).tags
    text.write_text("".join(record["words"] + "\n" for record in stored))
    parses = json.loads(induce("parse", folder, text, "--format", "json").out)
    assert [(" ".join(parse["tags"]), parse["heads"]) for parse in parses] == [
        (record["tags"], record["heads"]) for record in stored
    ]


def test_a_space_gives_its_scores():
    space = Space.load(STORED / "space.npz")
    scores = score(space, "sings aria", "performs music", Settings("log"))
    assert (scores.forward, scores.backward) == pytest.approx((1.0, 0.372), abs=5e-4)
