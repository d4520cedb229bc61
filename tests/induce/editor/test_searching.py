"""Searching and sketching a project, in the editor and from the command line."""

import json
from urllib.parse import urlencode

import pytest

from induce import search
from induce.editor import snapshot
from induce.editor.parsed import KeptParses

TREE = "1 Dogs _ NOUN _ _ 2 nsubj _ _\n2 bark _ VERB _ _ 0 root _ _\n"


def found(page, **options):
    return page.get(f"sentences?{urlencode(options)}")


def test_a_pattern_is_counted_grouped_and_downloaded(page):
    options = {"query": "V -[obj]-> O", "by": "V.form"}
    answer = found(page, **options)
    assert [row["matched"] for row in answer["sentences"]] == [[2, 4], [1, 3]]
    assert answer["groups"] == [["ate", 1, 0], ["saw", 1, 0]]
    assert answer["summary"] == "2 matches in 2 sentences: 0 in checked trees, 2 in others."
    assert [row["key"] for row in found(page, **options, group="ate")["sentences"]] == [2]
    examples = page.get(f"matches?format=gb4e&{urlencode(options | {'group': 'ate'})}")
    assert examples.count("\\begin{exe}") == 1 and r"{\textbf{cookies}}" in examples
    assert "character 5: expected" in found(page, query="V -[")["fault"]


def test_a_correction_shows_in_the_next_search(page):
    assert found(page, query="V -[obl]-> X")["total"] == 0
    page.edit(2, "label", 3, "obl")
    assert found(page, query="V -[obl]-> X")["total"] == 1
    page.edit(2, "accept")
    assert "1 in checked trees" in found(page, query="V -[obl]-> X")["summary"]
    assert json.loads(page.get("sketch?format=json"))["checked_sentences"] == 1


def test_without_a_model_the_given_cells_are_searched(by_hand, bring):
    bring(TREE, "tree.conllu")
    bring("Cats/NOUN sleep/VERB\n")
    answer = found(by_hand, query="V -[nsubj]-> S")
    assert (answer["total"], answer["unparsed"]) == (1, 1)
    assert "No whole tree is known" in by_hand.get("sketch?format=body")


def test_checked_trees_are_searched_without_a_grammar(project, bring):
    bring(TREE, "tree.conllu")
    assert len(search(project.folder, "V -[nsubj]-> S")) == 1
    assert not (project.folder / "grammar.npz").exists()


def test_a_search_parses_only_what_has_changed(page, project, toy_grammar, monkeypatch):
    parsed, parse = [], KeptParses.parse

    def watched(kept, grammar, teaching, drafts):
        parsed.append(len(drafts))
        parse(kept, grammar, teaching, drafts)

    snapshot.save(project.folder, toy_grammar, project.teaching())
    monkeypatch.setattr(KeptParses, "parse", watched)
    for _ in range(2):
        assert len(search(project.folder, "V -[obj]-> X; X [category=N]")) == 2
    page.edit(2, "label", 3, "obl")
    assert len(search(project.folder, "V -[obj]-> X")) == 1
    assert parsed == [3, 1]


@pytest.mark.parametrize("content", ["", "[]", '{"parses": 1}'])
def test_a_damaged_cache_is_made_again(page, project, toy_grammar, content):
    snapshot.save(project.folder, toy_grammar, project.teaching())
    (project.folder / ".parses.json").write_text(content)
    assert len(search(project.folder, "V -[obj]-> X")) == 2
