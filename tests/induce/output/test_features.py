"""Atoms with features, in any script, in the formats that other programs read."""

import shutil
import subprocess

import pytest
from catgram.ccg.heads import node_re, parse_roots
from handmade import leaf, node, parse_of
from nltk.ccg import chart, lexicon
from rich.cells import cell_len

from induce import Category
from induce.grammar.summary import LexicalEntry, Summary
from induce.output import FORMATS
from induce.output.nltk_lexicon import lexicon_of_derivations, lexicon_of_grammar, nltk_feature

MARKERS = ("to", "à", "を", "में", "ל", "в", "3", "ça")


def clause(marker):
    """Make a parse of `big dog home to and park to went`."""
    phrase, verb = f"PP[{marker}]", f"(S\\N[erg])\\PP[{marker}]"
    home, park = (
        node(phrase, "<", leaf(noun, "N"), leaf(marker, f"{phrase}\\N"))
        for noun in ("home", "park")
    )
    both = node(
        phrase, "&", home, node(f"{phrase}[conj]", "conj", leaf("and", "conj"), park, head=1)
    )
    subject = node("N[erg]", ">", leaf("big", "N/N"), leaf("dog", "N[erg]"), head=1)
    predicate = node("S\\N[erg]", "<", both, leaf("went", verb), head=1)
    return parse_of(node("S", "<", subject, predicate, head=1))


def accepts(lines, rules, words):
    parser = chart.CCGChartParser(lexicon.fromstring("".join(lines)), rules)
    return next(iter(parser.parse(words)), None) is not None


@pytest.mark.parametrize("marker", MARKERS)
def test_catgram_reads_features(marker):
    parse = clause(marker)
    lines = "".join(FORMATS["auto"]([parse])).splitlines()
    [root] = parse_roots(lines, "autofile")
    assert tuple(root.token) == ("went", 8)
    read = [Category.parse(match[2]) for match in node_re.finditer(lines[1])]
    assert sorted(read, key=str) == sorted((n.category for n in parse.derivation.nodes()), key=str)


def test_nltk_tells_markers_of_any_script_apart():
    parses = list(map(clause, MARKERS))
    assert len(set(map(nltk_feature, MARKERS))) == len(MARKERS)
    for parse in parses:
        lines = lexicon_of_derivations([parse.derivation])
        assert accepts(lines, chart.ApplicationRuleSet, parse.sentence.words)
    lines = [*lexicon_of_derivations([parses[2].derivation]), "to => PP[to]\\N\n"]
    assert "# [ODICJC] stands for [を].\n" in lines
    assert accepts(lines, chart.ApplicationRuleSet, ["dog", "home", "を", "went"])
    assert not accepts(lines, chart.ApplicationRuleSet, ["dog", "home", "to", "went"])


@pytest.mark.parametrize(
    "text, is_accepted",
    [
        ("dog home を went", True),
        ("big dog home を went", True),
        ("home を went", True),
        ("dog home を park を went", True),
        ("big home home を went", False),
    ],
)
def test_the_nltk_lexicon_of_a_grammar_keeps_case_through_a_modifier(text, is_accepted):
    leaves = clause("を").derivation.leaves()
    entries = tuple(LexicalEntry(leaf.word, leaf.tag, leaf.category, 1.0) for leaf in leaves)
    changes = [("S\\N[erg]", "S"), ("PP[を]", "PP[を][conj]")]
    summary = Summary(entries, (), (), tuple((*map(Category.parse, c), 1.0) for c in changes))
    lines = lexicon_of_grammar(summary, 0.01)
    assert accepts(lines, chart.ApplicationRuleSet, text.split()) == is_accepted


def test_a_chain_of_changed_nouns_keeps_its_categories_short():
    phrase = leaf("w0", "N[gen]")
    for number in range(1, 30):
        phrase = node(
            "N[gen]", ">", node("N/N", "TC", phrase), leaf(f"w{number}", "N[gen]"), head=1
        )
    lines = list(lexicon_of_derivations([phrase]))
    assert max(map(len, lines[1:])) < 500
    assert accepts(lines, chart.ApplicationRuleSet, [f"w{number}" for number in range(30)])


def test_wide_letters_fit_their_columns():
    lines = str(clause("について").derivation).splitlines()
    assert max(map(cell_len, lines)) == cell_len(lines[1])


def test_latex_sets_a_feature_in_its_own_script():
    text = "".join(FORMATS["latex"]([clause("में")]))
    assert r"\textsf{PP{[}\inscript{ Devanagari}{Devanagari}{में}{]}}" in text


@pytest.mark.external
@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_latex_compiles_with_features(engine, tmp_path):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"needs {engine} and pdftotext")
    (tmp_path / "a.tex").write_text("".join(FORMATS["latex"](map(clause, MARKERS))), "utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    printed = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True)
    assert "(S\\N[erg])\\PP[to]" in printed and "PP[à]" in printed
