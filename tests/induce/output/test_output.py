import json
import re
import shutil
import subprocess
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import conllu
import pytest
from catgram.ccg.heads import node_re, parse_roots
from handmade import AWKWARD, chain, cookies, every_rule
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.ccg import chart, lexicon

from induce import read_corpus
from induce.ccg.drawing.svg import draw_svg
from induce.output import FORMATS
from induce.output.nltk_lexicon import lexicon_of_derivations, nltk_token

LONG = chain(["word"] * 1000)


def written(format, *parses):
    return "".join(FORMATS[format](parses))


def svg_texts(thing):
    texts = ElementTree.fromstring(thing._repr_svg_()).findall(".//{*}text")
    return {text.text: int(text.get("x")) for text in texts}


def test_conllu_flags_fragments_and_the_unseen():
    parse = cookies(complete=False, unseen_words=(0, 2), unseen_tags=(2,))
    misc = [word["misc"] for word in conllu.parse(written("conllu", parse))[0]]
    assert [(m.get("Unseen"), m.get("Fragments")) for m in misc] == [
        ("Word", None),
        (None, "Yes"),
        ("Tag", None),
    ]


words = st.text(st.characters(exclude_categories=["C", "Z"]), min_size=1) | st.sampled_from(AWKWARD)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(words, words, words), min_size=1, max_size=3))
def test_conllu_write_then_read(tmp_path_factory, sentences):
    parses = list(map(cookies, sentences))
    path = tmp_path_factory.getbasetemp() / "written.conllu"
    path.write_text(written("conllu", *parses), "utf-8")
    read = [(s.words, s.tags, s.heads) for s in read_corpus(path)]
    assert read == [(p.sentence.words, p.sentence.tags, p.heads) for p in parses]


def test_catgram_reads_auto(caplog):
    text = written("auto", cookies(), every_rule(), chain(AWKWARD))
    roots = [(*root.token, str(root.cat)) for root in parse_roots(text.splitlines(), "autofile")]
    assert roots == [("ate", 2, "S"), ("sing", 5, "S"), (AWKWARD[-1], len(AWKWARD), "N")]
    leaves = [match[4] for match in node_re.finditer(text.splitlines()[-1]) if match[1] == "L"]
    assert leaves[1:6] == ["\\input{x}", "=1+1", "-LRB-", "-RRB-", "a_b"]
    assert not caplog.text


def test_json():
    best = cookies(alternatives=(cookies(complete=False, log_posterior=None),))
    first, second = json.loads(written("json", best, chain(AWKWARD)))
    assert (first["heads"], first["categories"]) == ([2, 0, 2], ["N", "(S\\N)/N", "N"])
    assert (first["log_probability"], first["head_confidence"]) == (-3, [0.75] * 3)
    assert first["derivation"][-2] == {"category": "S\\N", "rule": ">", "span": [1, 3]}
    assert first["alternatives"][0]["log_posterior"] is None
    assert second["words"] == list(AWKWARD)
    assert json.loads(written("json")) == []


def test_text():
    assert "2:dep" in str(cookies())
    assert str(cookies().derivation).splitlines() == [
        "I    ate    cookies",
        "-  -------  -------",
        "N  (S\\N)/N     N",
        "   --------------->",
        "         S\\N",
        "------------------<",
        "         S",
    ]
    assert "\x1b" not in str(cookies(("\x1b[2J", "ate", "it")))


def test_labels_are_in_every_format_that_has_arcs():
    parse = cookies(relations=("nsubj", "root", "obj:<a_b>"), derivation_heads=(2, 0, 1))
    assert written("text", parse).splitlines()[:5] == [
        "# Sentence 1, posterior 0.61, the derivation gives another head to 3",
        "   1        2          3",
        "   I       ate      cookies",
        "2:nsubj  0:root   2:obj:<a_b>",
        "-------  -------  -----------",
    ]
    (record,) = json.loads(written("json", parse))
    assert (record["relations"], record["derivation_heads"]) == (list(parse.relations), [2, 0, 1])
    assert r"2:obj:\textless{}a\_b\textgreater{}" in written("latex", parse)
    drawing = ElementTree.fromstring(draw_svg(parse.derivation, parse.heads, (), parse.relations))
    assert tuple(label.text for label in drawing.findall("*[@class='relation']")) == parse.relations


def test_the_pieces_of_a_long_sentence_keep_its_numbering():
    last = written("text", chain(["a"] * 40)).split("\n\n")[-3].splitlines()
    assert last[0].split() == [str(number) for number in range(11, 41)]
    assert last[2].split()[-2:] == ["40:dep", "0:root"]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_writes_the_alternatives(format):
    other = replace(chain(["I", "ate", "cookies"]), sentence=cookies().sentence)
    assert "N/N" not in written(format, cookies())
    # A numbered example has no categories, but names its analysis.
    mark = "1-rank2" if format in ("gb4e", "expex", "html") else "N/N"
    assert mark in written(format, cookies(alternatives=(other,)))


@pytest.mark.parametrize("format", FORMATS)
def test_the_deepest_derivation_is_written_whole(format):
    text = re.sub('# text = .*|"word": ', "", written(format, LONG))
    # Each word but the last is also a predicate with one filler.
    expected = {"predicates": 2 * 999, "json": 1000 + 2 * 999}.get(format, 1000)
    assert len(re.findall(r"\bword\b", text)) == expected


def test_svg_keeps_words_as_text_and_follows_the_script():
    assert set(AWKWARD) <= set(svg_texts(chain(AWKWARD)))
    english, hebrew = svg_texts(cookies()), svg_texts(cookies(("היא", "שתתה", "מיץ")).derivation)
    assert english["I"] < english["ate"] < english["cookies"]
    assert hebrew["היא"] > hebrew["שתתה"] > hebrew["מיץ"]
    assert LONG._repr_svg_().count('class="arc"') == 1000


def test_nltk_tree_and_graph():
    parse = cookies()
    assert parse.derivation.to_nltk()[1].label() == "S\\N"
    assert chain(AWKWARD).derivation.to_nltk().leaves() == list(AWKWARD)
    assert list(parse.to_dependency_graph().triples()) == [
        (("ate", "VERB"), "dep", ("I", "PRON")),
        (("ate", "VERB"), "dep", ("cookies", "NOUN")),
    ]


def nltk_parses(parse):
    entries = lexicon.fromstring("".join(lexicon_of_derivations([parse.derivation])))
    parser = chart.CCGChartParser(entries, chart.ApplicationRuleSet)
    return list(parser.parse(map(nltk_token, parse.sentence.words)))


@pytest.mark.parametrize("parse", [every_rule(), chain(AWKWARD)], ids=["rules", "words"])
def test_nltk_parses_with_the_lexicon_of_a_derivation(parse):
    assert list(map(unquote, nltk_parses(parse)[0].leaves())) == list(parse.sentence.words)


@settings(derandomize=True, deadline=None)
@given(st.text(":-=>#% a1{}\u2028", min_size=1, max_size=5))
def test_any_word_survives_the_nltk_lexicon(word):
    [tree] = nltk_parses(chain([word]))
    assert unquote(tree.leaves()[0]) == word


@pytest.mark.external
@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_latex_compiles_and_words_stay_text(engine, tmp_path):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"needs {engine} and pdftotext")
    awkward = [cookies((word, "ate", word)) for word in AWKWARD]
    text = written("latex", every_rule(), *awkward, chain(["W" * 500] * 50), LONG)
    (tmp_path / "a.tex").write_text(text, "utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    printed = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True)
    for word in ("<script>alert(1)</script>", "\\input{x}", "=1+1", "[1cm]", "%41", "(S\\N)/N"):
        assert word in printed
