"""A grammar with enough trees parses without its chart, until something asks for that."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from induce import Grammar, Sentence, induce_grammar, read_corpus
from induce.ccg.checking import heads_of
from induce.corpus.sentence import with_heads, without_tree
from induce.derivations.under_tree import RoleTree, derive
from induce.derivations.under_tree.builder import MAX_DEPTH, within_depth

TOY = Path(__file__).parents[2] / "fixtures" / "toy.conllu"
NEW = Sentence.from_text("the/DET zebra/NOUN drank/VERB old/ADJ juice/NOUN ./PUNCT")


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    gold, path = list(read_corpus(TOY)), tmp_path_factory.mktemp("taught") / "grammar.npz"
    induce_grammar(map(without_tree, gold), trees=gold).save(path)
    return path


def test_only_a_grammar_with_few_trees_reads_the_chart(file, toy_grammar):
    assert toy_grammar.arcs.reads_chart and not Grammar.load(file).arcs.reads_chart


def test_the_chart_runs_only_for_the_sentences_weight(file):
    grammar = Grammar.load(file)
    (parse,) = grammar.parse([NEW])
    assert parse.heads == heads_of(parse.derivation) == (2, 3, 0, 5, 3, 3)
    assert parse.unseen_words == (1,) and min(parse.head_posterior) > 0.5
    assert not grammar._chart
    (of_chart,) = grammar.chart_parses([NEW])
    assert parse.log_probability == pytest.approx(of_chart.log_probability)
    assert pickle.loads(pickle.dumps(parse)).chart_weight == parse.log_probability


def test_samples_give_the_charts_posterior_and_change_no_tree(file):
    grammar = Grammar.load(file)
    (plain,), (sampled,) = grammar.parse([NEW]), grammar.parse([NEW], samples=4)
    assert (sampled.heads, sampled.head_confidence) == (plain.heads, plain.head_confidence)
    assert all(4 * share == round(4 * share) for share in sampled.head_posterior)
    assert sampled.head_posterior != plain.head_posterior


def test_the_charts_other_derivations_are_still_to_be_had(file):
    grammar = Grammar.load(file)
    (best,), (likeliest,) = grammar.parse([NEW], k_best=3), grammar.parse([NEW], viterbi=True)
    assert len(best.alternatives) == 2 and best.heads == next(grammar.parse([NEW])).heads
    assert likeliest.heads == likeliest.derivation_heads and likeliest.log_posterior < 0


def test_given_heads_are_kept(file):
    given = with_heads(NEW, [None, 5, None, None, None, None], None)
    assert next(Grammar.load(file).parse([given], keep_heads=True)).heads[1] == 5


def test_a_tree_that_is_too_deep_is_raised_until_it_can_be_derived():
    size = 2 * MAX_DEPTH
    chain = Sentence(["very"] * size, ["ADV"] * size)
    heads = within_depth(list(range(size)))
    assert heads[: MAX_DEPTH - 1] == list(range(MAX_DEPTH - 1))
    assert derive(RoleTree(chain, chain.tags, heads, ["root"] + ["advmod"] * (size - 1)))


def test_a_deep_derivation_survives_pickling(file):
    long = Sentence(NEW.words * 160, NEW.tags * 160)
    derivation = next(Grammar.load(file).parse([long])).derivation
    steps = [(node.category, node.rule, node.word) for node in derivation.nodes()]
    again = pickle.loads(pickle.dumps(derivation))
    assert [(node.category, node.rule, node.word) for node in again.nodes()] == steps


@pytest.mark.parametrize(
    "words",
    [
        ["parse", "GRAMMAR", "--text", "The zebra slept."],
        ["--help"],
        ["convert", TOY],
        ["search", TOY, "V -[obj]-> O"],
        ["evaluate", TOY, TOY],
        ["--train", TOY, "--inference", "guess"],
        ["parse", "GRAMMAR", TOY, "--k-best", "5000"],
    ],
    ids=lambda words: " ".join(word for word in words if isinstance(word, str)),
)
def test_these_commands_import_no_jax(file, words):
    arguments = [file if word == "GRAMMAR" else word for word in words]
    command = [sys.executable, "-X", "importtime", "-m", "induce", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=TOY.parents[2])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == (2 if words[-1] in ("guess", "5000") else 0)
    assert "typer" in imported and "jax" not in imported
