"""DEPS in our CoNLL-U: what the validator asks of it, and whose graph it holds."""

import io
import random
from dataclasses import replace

import pytest
from handmade import chain, tree
from udtools.validator import Validator

from induce import Sentence, read_corpus
from induce.corpus.annotations import Annotations
from induce.corpus.relations import UD_RELATIONS
from induce.grammar.given import Given
from induce.output.conllu import conllu

GAPPED = """\
# sent_id = a
# text = Ana eats figs Bo the proposal
1\tAna\t_\tPROPN\t_\t_\t2\tnsubj\t2:nsubj\t_
2\teats\t_\tVERB\t_\t_\t0\troot\t0:root\t_
3\tfigs\t_\tNOUN\t_\t_\t2\tobj\t2:obj\t_
4\tBo\t_\tPROPN\t_\t_\t2\tconj\t4.1:nsubj\t_
4.1\teats\t_\tVERB\t_\t_\t_\t_\t2:conj\tCopyOf=2
5\tthe\t_\tDET\t_\t_\t6\tdet\t6:det\t_
6\tproposal\t_\tNOUN\t_\t_\t4\torphan\t4.1:obj\t_

"""
THEIRS = ["2:nsubj", "0:root", "2:obj", "4.1:nsubj", "2:conj", "6:det", "4.1:obj"]
OURS = ["2:nsubj", "0:root", "2:obj", "2:conj", "6:det", "4:dep"]
PLAIN = tree("Ana/PROPN/2/nsubj ran/VERB/0/root")
CONTROL = tree("Ana/PROPN/2/nsubj tried/VERB/0/root running/VERB/2/xcomp")


def parsed(sentence, arcs=None, given=False):
    """Make a parse of `sentence` with the tree of `arcs`, or else with its own."""
    arcs, positions = arcs or sentence, tuple(range(len(sentence))) if given else ()
    parse = replace(chain(sentence.words), heads=arcs.heads, relations=arcs.relations)
    return replace(parse, sentence=sentence, given_heads=positions, given_relations=positions)


def written(*parses, **more):
    return "".join(conllu(parses, **more))


def deps(text):
    return [line.split("\t")[8] for line in text.splitlines() if "\t" in line]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "in.conllu").write_text(text)
        return next(read_corpus(tmp_path / "in.conllu"))

    return read


@pytest.fixture
def faults(tmp_path):
    def faults(text):
        """List the validator's complaints at level 3."""
        (tmp_path / "out").write_text(text, "utf-8")
        said = io.StringIO()
        Validator(lang="ud", level=3, output=said).validate_files([str(tmp_path / "out")])
        return said.getvalue().splitlines()

    return faults


def taught(sentence, *trees):
    """Write `sentence` as a grammar does that was taught these trees."""
    given = Given.of(sentence, Annotations(trees), keep_heads=False)
    return written(parsed(given.sentence, given.kept, given=True))


def test_the_graph_of_any_tree_is_valid(faults):
    draw, parses = random.Random(0), []
    labels = [name for name in UD_RELATIONS if name != "root"]
    labels += ["conj", "xcomp", "acl", "acl:relcl", "nsubj", "case", "obl:tmod"] * 6
    words = ["of", "İN", "de la", "'s", "在", "में", "3", "a-b", "_", "ǅ", "ℵ"]
    features = ["_", "PronType=Rel", "Case=Erg", "VerbForm=Part"]
    for _ in range(400):
        order, heads = draw.sample(range(1, 9), 8), [0] * 8
        for index, word in enumerate(order[1:], 1):
            heads[word - 1] = draw.choice(order[:index])
        sentence = Sentence(
            *(draw.choices(cells, k=8) for cells in (words, ["VERB", "NOUN", "PRON"], features)),
            heads=heads,
            relations=[draw.choice(labels) if head else "root" for head in heads],
        )
        parses.append(parsed(sentence))
    said = faults(written(*parses))
    assert [line for line in said if "L2 " in line or "ENHANCED" in line or "edeps" in line] == []
    assert any("L3 SYNTAX" in line for line in said)


def test_a_file_with_nothing_to_enhance_has_no_graph(faults):
    alone, both = written(parsed(PLAIN)), written(parsed(PLAIN), parsed(CONTROL))
    assert deps(alone) == ["_", "_"] and "DepsProposal" not in alone
    assert deps(both) == ["2:nsubj", "0:root", "2:nsubj|3:nsubj:xsubj", "0:root", "2:xcomp"]
    assert faults(alone) == faults(both) == []


@pytest.mark.parametrize("label, cell", [("nsubj", "2:nsubj"), ("SBJ", "_")])
def test_sentences_are_not_held_back_for_ever(monkeypatch, label, cell):
    monkeypatch.setitem(conllu.__globals__, "BLOCK_WORDS", 6)
    parses = iter([parsed(replace(PLAIN, relations=(label, "root")))] * 5)
    assert deps(next(conllu(parses)))[0] == cell
    assert len(list(parses)) == 2


def test_sentences_to_correct_have_no_graph():
    assert set(deps(written(parsed(CONTROL), to_check=True))) == {"_"}


def test_a_given_graph_is_kept_with_its_empty_nodes(read, faults):
    theirs = parsed(read(GAPPED), given=True)
    text = written(parsed(replace(theirs.sentence, source=(), sent_id="b")), theirs)
    assert deps(text) == OURS + THEIRS and "\t2:conj\tCopyOf=2\n" in text and faults(text) == []
    assert deps(written(parsed(read(written(theirs)), given=True))) == THEIRS
    assert [edges[0] for edges in theirs.enhanced[2:4]] == [(2, "obj"), (2, "conj")]


def test_a_gold_graph_is_not_copied_even_where_the_parser_finds_its_tree(read):
    assert deps(written(parsed(read(GAPPED)))) == OURS


def test_blank_cells_of_a_given_graph_are_filled(read):
    assert deps(written(parsed(read(GAPPED.replace("6:det", "_")), given=True))) == THEIRS


@pytest.mark.parametrize("name", ["a", "another"])
def test_a_taught_graph_comes_back(read, name):
    gold = read(GAPPED)
    stored = Annotations.from_json(Annotations([gold]).to_json(), ())
    assert deps(taught(Sentence(gold.words, gold.tags, sent_id=name), *stored)) == THEIRS


def test_a_graph_lasts_as_long_as_its_tree(read):
    gold = read(GAPPED)
    same = replace(gold, source=())
    changed = replace(same, relations=("nsubj", "root", "iobj", "conj", "det", "orphan"))
    redone = [cell.replace("obj", "iobj") for cell in OURS]
    assert deps(taught(same, gold, same)) == THEIRS
    assert deps(taught(same, gold, changed)) == deps(taught(gold, changed)) == redone


def test_our_graph_is_redone_once_its_tree_is_corrected(read):
    text = written(parsed(CONTROL)).replace("\t2\txcomp\t", "\t2\tadvcl\t")
    for stale in text, text.replace("2:nsubj|3:nsubj:xsubj", "2:nsubj|3:obj"):
        assert set(deps(taught(CONTROL, read(stale)))) == {"_"}
        kept = written(parsed(read(stale), given=True), parsed(CONTROL))
        assert deps(kept)[:3] == ["2:nsubj", "0:root", "2:advcl"]


def test_a_correction_to_our_graph_is_the_users(read):
    text = written(parsed(CONTROL)).replace("3:nsubj:xsubj", "3:obj")
    for _ in range(2):
        text = written(parsed(read(text)))
        assert deps(text)[0] == "2:nsubj|3:obj"
    checked = read("# checked = yes\n" + text)
    assert deps(taught(CONTROL, checked))[0] == "2:nsubj|3:obj"


def test_the_command_keeps_a_graph_only_with_its_tree(induce, toy_run, tmp_path):
    (tmp_path / "in.conllu").write_text(GAPPED)
    command = "parse", toy_run, tmp_path / "in.conllu"
    assert deps(induce(*command, "--keep-heads").out) == THEIRS
    assert "4.1" not in induce(*command).out
    rows = induce(*command, "--keep-heads", "--format", "predicates").out.splitlines()
    assert ["2", "eats", "3", "figs", "obj"] in [
        cells[:2] + cells[5:8] for cells in (row.split("\t") for row in rows)
    ]
