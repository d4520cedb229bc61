"""The loop of suggesting, correcting and teaching, on the toy treebank."""

import json
import pickle
from dataclasses import replace
from itertools import pairwise

import pytest

from induce import (
    Grammar,
    InputError,
    Sentence,
    Settings,
    accuracy,
    induce_grammar,
    read_corpus,
    suggest,
)
from induce.corpus import annotations

ON_THE_NOUN = "she/PRON saw/VERB the/DET {}/NOUN in/ADP the/DET {}/NOUN"
NOUNS = ["dog", "cat", "bird", "park", "house", "cake", "man"]


def phrases(**tree):
    pairs = pairwise(NOUNS)
    return [replace(Sentence.from_text(ON_THE_NOUN.format(*pair)), **tree) for pair in pairs]


def determiners_as_heads(sentence):
    """A convention that no derivation of ours follows, with labels of the user's own."""
    heads = list(sentence.heads)
    for word, tag in enumerate(sentence.tags):
        if tag == "DET":
            noun = heads[word]
            heads[word], heads[noun - 1] = heads[noun - 1], word + 1
    return replace(sentence, heads=heads, relations=[f"Rel{tag}" for tag in sentence.tags])


@pytest.fixture(scope="module")
def gold(toy):
    return list(read_corpus(toy))


@pytest.fixture(scope="module")
def taught(gold):
    return induce_grammar(gold, trees=map(determiners_as_heads, gold[::2]))


@pytest.mark.parametrize("inference", ["svi", pytest.param("mcmc", marks=pytest.mark.slow)])
def test_one_arc_in_each_tree_changes_the_lexicon(gold, toy_grammar, inference):
    *trees, new = phrases(partial_heads=[None] * 6 + [4])
    assert next(toy_grammar.parse([new])).derivation_heads[6] == 2
    grammar = induce_grammar(
        gold, Settings(inference=inference, warmup=10, draws=10, extensions=0), trees=trees
    )
    (parse,) = grammar.parse([new])
    assert parse.heads[6] == 4 and str(parse.categories[4]) == r"(N\N)/N"
    assert grammar.diagnostics["taught"]["partial"] == len(trees)


def test_the_users_conventions_and_labels_are_learned(gold, taught):
    wanted = list(map(determiners_as_heads, gold[1::2]))
    pairs = list(zip(taught.parse(gold[1::2]), wanted, strict=True))
    assert sum(parse.heads == tree.heads for parse, tree in pairs) >= 0.7 * len(pairs)
    assert sum(parse.relations == tree.relations for parse, tree in pairs) >= 0.9 * len(pairs)
    assert all(parse.heads == parse.derivation_heads for parse, _ in pairs)


def test_a_taught_grammar_is_stored_whole(gold, taught, tmp_path):
    taught.save(tmp_path / "grammar.npz")
    again = Grammar.load(tmp_path)
    for text in (gold, "The dog slept."):
        assert list(again.parse(text)) == list(taught.parse(text))
    assert list(pickle.loads(pickle.dumps(again)).parse(gold)) == list(taught.parse(gold))
    assert again.was_taught(gold[0]) and not again.was_taught(gold[1])


def test_heads_of_the_text_reach_neither_training_nor_parsing(gold, toy_grammar):
    misleading = list(map(determiners_as_heads, gold))
    found, expected = induce_grammar(misleading).parse(misleading), toy_grammar.parse(gold)
    assert [parse.heads for parse in found] == [parse.heads for parse in expected]


def test_subtypes_join_uds_labels_and_odd_trees_are_counted(gold):
    labels = ["nsubj:mine", "root", "det", "obj", "case", "det", "obl"]
    trees = phrases(heads=[2, 0, 4, 2, 7, 7, 2], relations=labels)
    crossed = replace(Sentence.from_text("a/DET ate/VERB dog/NOUN"), heads=[3, 0, 2])
    stuck = replace(Sentence.from_text("saw/VERB old/ADJ she/PRON men/NOUN"), heads=[0, 4, 1, 1])
    long = replace(Sentence.from_text("she/PRON slept/VERB " * 60), heads=[2, 0] + [2] * 118)
    grammar = induce_grammar(gold, trees=[*trees, crossed, stuck, long])
    counts = grammar.diagnostics["taught"]
    assert (counts["trees"], counts["non_projective"], counts["underivable"]) == (9, 2, 1)
    (parse,) = grammar.parse("she/PRON ate/VERB the/DET old/ADJ cake/NOUN")
    assert parse.relations == ("nsubj:mine", "root", "det", "amod", "obj")


@pytest.mark.parametrize(
    ("heads", "message"),
    [([2, 1], "run in a circle"), ([0, 9], "not among"), (None, "no sentence")],
)
def test_a_faulty_tree_is_refused(gold, heads, message):
    with pytest.raises(InputError, match=message):
        induce_grammar(gold, trees=[Sentence(["a", "dog"], ["_", "_"], heads=heads)])


@pytest.mark.parametrize(
    "given", [[None] * 6 + [4], [4, None, 7, None, None, None, 1], [0, 0, *[None] * 5]]
)
def test_given_heads_and_labels_are_kept(toy_grammar, given):
    sentence = phrases(partial_heads=given, relations=["_"] * 6 + ["mine"])[0]
    (parse,) = toy_grammar.parse([sentence], keep_heads=True)
    assert parse.relations[6] == "mine" and parse.heads.count(0) == max(given.count(0), 1)
    for wanted, head, confidence in zip(given, parse.heads, parse.head_confidence, strict=True):
        assert confidence < 1 if wanted is None else (head, confidence) == (wanted, 1)


def test_suggestions_are_new_distinct_and_doubtful(gold, taught, toy_grammar):
    chosen = suggest(taught, gold * 2, 100)
    assert sorted(p.sentence.words for p in chosen) == sorted(
        {s.words for s in gold} - {s.words for s in gold[::2]}
    )

    def confidence(parses):
        stated = [p for parse in parses for p in parse.relation_confidence]
        return sum(stated) / len(stated)

    assert confidence(suggest(toy_grammar, gold, 5)) < confidence(toy_grammar.parse(gold))


def test_too_many_trees_are_refused_before_the_rest_is_read(gold, monkeypatch):
    monkeypatch.setattr(annotations, "MAX_ANNOTATED_WORDS", 100)
    trees = iter(gold)
    with pytest.raises(InputError, match=r"toy.conllu, line \d+: more than 100 words"):
        induce_grammar(gold, trees=trees)
    assert len(list(trees)) > 20


def test_a_head_scheme_that_is_not_uds_is_taught_too(gold):
    wanted = list(map(determiners_as_heads, gold))
    grammar = induce_grammar(gold, Settings(heads="prague"), trees=wanted[::2])
    assert accuracy(wanted[1::2], [parse.heads for parse in grammar.parse(gold[1::2])])["all"] > 85


def test_the_loop_on_the_command_line(induce, toy, toy_run, tmp_path):
    todo, facts = tmp_path / "todo.conllu", tmp_path / "order.txt"
    suggested = induce("suggest", toy_run, toy, "--count", 4).out
    todo.write_text(suggested.replace("# checked = no", "# checked = yes"))
    facts.write_text("adjective before noun\n")
    run = induce("--train", toy, "--trees", todo, "--word-order", facts, "--out", tmp_path)
    assert "Left out of the scores and the estimate: 4 training sentences" in run.err
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert metrics["taught"]["trees"] == 4 and metrics["taught"]["facts"] == [
        "adjective before noun"
    ]
    assert metrics["labelled_accuracy"].keys() == metrics["accuracy"].keys()
    assert 0 < metrics["calibration_error"] < 10
    row = next(row for row in metrics["word_order"] if row["first"] == "object")
    assert row["order"] == "object after verb" and row["high"] < 0.5 and row["gold_share"] == 0

    done = {sentence.words for sentence in read_corpus(todo)}
    induce("suggest", tmp_path, toy, "--count", 99, "--out", tmp_path / "next.conllu")
    assert not done & {sentence.words for sentence in read_corpus(tmp_path / "next.conllu")}
    card = json.loads(induce("evaluate", toy, tmp_path, "--json").out)
    assert card["labelled_accuracy"] == metrics["labelled_accuracy"]
    assert card["by_relation"] == metrics["by_relation"]


def test_keep_heads_on_the_command_line(induce, toy_run, tmp_path):
    rows = [
        "1\tshe\t_\tPRON\t_\t_\t3\tmine",
        "2\tate\t_\tVERB\t_\t_\t_\t_",
        "3\tcake\t_\tNOUN\t_\t_\t_\t_",
    ]
    (tmp_path / "part.conllu").write_text("".join(f"{row}\t_\t_\n" for row in rows))
    kept, free = (
        induce("parse", toy_run, tmp_path / "part.conllu", *flag).out
        for flag in (["--keep-heads"], [])
    )
    assert "\t3\tmine\t" in kept and "mine" not in free
