"""Numbered interlinear examples, for LaTeX and for word processors."""

import shutil
import subprocess
from dataclasses import replace

import pytest
from handmade import chain, cookies, tree

from induce import Sentence, search, sketch_grammar
from induce.output import FORMATS, writer
from induce.output.matches import MATCH_FORMATS
from induce.output.sketch import SKETCH_FORMATS
from induce.tagging.glosses.reading import typeset_runs

AWKWARD = [
    *("+", "@", "[", "]", "//", "a//b", "~", "<x>", "{", "}", "\\", r"\xe", "%", "#1", "$", "&"),
    *("_^", "--", "''", "!`", "*", "two words", "a b", "\x7f", "ɨ̃ʔ", "ŋа", "كَتَبَ", "😀", "w" * 900),
]


def glossed(words, glosses, morphemes=None, translation="It's so."):
    rows = [f"{n}\t" + "\t".join("_" * 9) for n in range(1, len(words) + 1)]
    source = ("# sent_id = tale_3", f"# text_en = {translation}", *rows)
    sentence = Sentence(words, ("X",) * len(words), glosses=glosses, morphemes=morphemes)
    return replace(sentence, source=source, sent_id="tale_3")


def written(format, sentence, query="global {}"):
    return "".join(MATCH_FORMATS[format](search([sentence], query)))


@pytest.fixture
def sentence():
    words = ("Ni", "tokal", "mepi", "!")
    made = glossed(words, ("1sg", "eat-PST", "_", "_"), ("ni", "toka-l", "mepi", "_"))
    return replace(made, tags=("PRON", "VERB", "NOUN", "PUNCT"))


def test_gb4e(sentence):
    assert written("gb4e", sentence, "X [gloss=PST]").split("% not parsed\n")[1].splitlines()[
        :7
    ] == [
        r"\begin{exe}",
        r"\ex",
        r"\glll Ni {\textbf{tokal}} mepi!\\",
        r"ni {\textbf{toka-l}} mepi\\",
        r"{\textsc{1sg}} eat-\textsc{pst} {}\\",
        r"\glt `It's so.' (tale\_3)",
        r"\end{exe}",
    ]


def test_expex_and_a_table(sentence):
    assert "\\gla Ni tokal mepi! //\n\\glb ni toka-l mepi //\n" in written("expex", sentence)
    table = written("html", replace(sentence, words=("<i>", *sentence.words[1:])))
    assert 'eat-<span style="font-variant: small-caps">pst</span>' in table
    assert table.count("<tr>") == 3 and "(1)" in table and "<i>" not in table


def test_tags_and_features_stand_in_for_glosses():
    verb = "Number=Sing|Person=3|Person[obj]=1|Tense=Past"
    text = written("text", tree(f"dogs/NOUN/2/nsubj/Case=Erg|Number=Plur bit/VERB/0/root/{verb}"))
    assert text.splitlines()[2] == "NOUN.ERG.PL  VERB.PST.3SG.1.OBJ"


@pytest.mark.parametrize(
    ("gloss", "small"),
    [
        ("big.dog-ERG.pl", ["ERG", "pl"]),
        ("I", []),
        ("Mary=3SG", ["3SG"]),
        ("future", []),
        ("дом-МН", ["МН"]),
        ("12", []),
    ],
)
def test_only_grammatical_glosses_are_in_small_capitals(gloss, small):
    runs = typeset_runs(gloss)
    assert [text for text, is_small in runs if is_small] == small
    assert "".join(text for text, _ in runs) == gloss


def test_parse_writes_examples(induce, toy_run):
    words = "parse", toy_run, "--text", "I/PRON ate/VERB figs/NOUN", "--format"
    assert "\\gll I ate figs\\\\" in induce(*words, "gb4e").out
    assert (
        "\\depedge[edge height=3.5ex]{2}{1}{nsubj}" in induce(*words, "expex", "--draw", "tree").out
    )
    assert "goes with --format gb4e" in induce(*words, "text", "--draw", "tree", status=2).err


def printed(source, engine, folder):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"needs {engine} and pdftotext")
    (folder / "a.tex").write_text(source, "utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "a.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return subprocess.check_output(["pdftotext", "-layout", folder / "a.pdf", "-"], text=True)


@pytest.mark.external
@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
@pytest.mark.parametrize("package", ["gb4e", "expex"])
def test_examples_compile_whatever_the_words_hold(engine, package, tmp_path):
    parses = [chain([f"w{number}" for number in range(size)]) for size in (1, 50, 300)]
    for word in AWKWARD:
        parse = cookies((word, "ate", word))
        sentence = glossed(
            parse.sentence.words, (word, f"{word}-PL", "_"), None, f"{word} a {word}"
        )
        parses.append(replace(parse, sentence=sentence, relations=(word, "root", "obj")))
    text = printed("".join(writer(package, ["tree", "derivation"])(parses)), engine, tmp_path)
    assert f"({len(parses)})" in text
    for word in ("+", "@", "[", "a//b", r"\xe", "#1", "<x>"):
        assert f"‘{word} a {word}’" in text and text.count(word) >= 6
    assert "No examples" in printed("".join(FORMATS[package]([])), engine, tmp_path)


@pytest.mark.external
@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_a_sketch_compiles(engine, tmp_path):
    clause = tree("dog/NOUN/3/nsubj to/ADP/1/case ran/VERB/0/root")
    text = [replace(clause, words=(word, word, "ran")) for word in AWKWARD] * 12
    source = SKETCH_FORMATS["latex"](replace(sketch_grammar(text), name="a_b%"))
    assert "The subject mostly comes before the verb." in printed(source, engine, tmp_path)
