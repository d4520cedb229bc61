"""The commands, as a user runs them, on the toy treebank."""

import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import conllu
import pytest
from catgram.ccg.heads import parse_roots
from nltk.ccg import chart, lexicon
from udtools import udeval

from induce import read_corpus
from induce.output.nltk_lexicon import nltk_token
from induce.system.archive import save_arrays

FILES = {"grammar.npz", "metrics.json", "predictions.conllu", "report.html"}


def trees(text):
    return [[word["head"] for word in sentence] for sentence in conllu.parse(text)]


def official_reading(path):
    """`udeval.load_conllu_file` would leave the file open."""
    with open(path, encoding="utf-8") as stream:
        return udeval.load_conllu(stream, str(path), {})


def is_tree(heads):
    reached = {0}
    while found := {i for i, head in enumerate(heads, 1) if head in reached} - reached:
        reached |= found
    return heads.count(0) == 1 and len(reached) == len(heads) + 1


@pytest.fixture
def file(tmp_path):
    def file(content, name="corpus.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return file


def test_a_run_writes_its_folder_and_the_official_scorer_agrees(toy, toy_run):
    assert {path.name for path in toy_run.iterdir()} == FILES | {".hdp-ccg"}
    metrics = json.loads((toy_run / "metrics.json").read_text())
    assert list(metrics["accuracy"]) == ["10", "15", "20", "all"]
    assert metrics["accuracy"]["all"] > 80 > metrics["baselines"]["attach_right"]["all"]
    assert metrics["coverage"] > 0.9 and metrics["elbo"] and metrics["settings"]["heads"] == "ud"
    assert metrics["held_out"]["log_likelihood_per_word"] < 0
    gold, ours = map(official_reading, (toy, toy_run / "predictions.conllu"))
    official = 100 * udeval.evaluate(gold, ours)["UAS"].f1
    assert official == pytest.approx(metrics["accuracy"]["all"], abs=3)  # it counts punctuation


def test_the_same_seed_gives_the_same_bytes(induce, toy, toy_run, tmp_path):
    printed = induce("--train", toy, "--test", toy, "--out", tmp_path, "--json").out
    assert printed == (toy_run / "metrics.json").read_text()
    for name in FILES:
        assert (tmp_path / name).read_bytes() == (toy_run / name).read_bytes(), name


def test_neither_gold_heads_nor_the_way_of_saving_changes_anything(induce, toy, toy_run, file):
    text = re.sub(r"\t\d+\t[a-z:]+\t_\t_$", "\t_" * 4, toy.read_text(), flags=re.M)
    text = "\ufeff" + text.replace("\n\n", "\n\t\n\n").replace("NOUN", "noun").rstrip()
    corpus = file(text.replace("\n", "\r\n"))
    out = corpus.parent / "run"
    screen = induce("--train", corpus, "--out", out).out
    assert "No accuracy" in screen and re.search(r"subject +before +verb", screen)
    assert (out / "grammar.npz").read_bytes() == (toy_run / "grammar.npz").read_bytes()
    ours, expected = ((run / "predictions.conllu").read_text() for run in (out, toy_run))
    assert trees(ours) == trees(expected)


def test_a_saved_grammar_parses_as_the_run_did(induce, toy, toy_run):
    assert induce("parse", toy_run, toy).out == (toy_run / "predictions.conllu").read_text()


def test_parse_reports_the_unseen_and_gives_every_sentence_a_tree(induce, toy_run, file):
    lines = [
        "she/PRON ate/VERB quinces/NOUN oh/NOVEL",
        "./PUNCT !/PUNCT",
        "and/CCONJ the/DET in/ADP",
        "the/DET dog/NOUN ate/VERB cake/NOUN ,/PUNCT " * 200,
    ]
    done = induce("parse", toy_run / "grammar.npz", file("\n".join(lines)))
    assert [len(heads) for heads in trees(done.out) if is_tree(heads)] == [4, 2, 3, 1000]
    assert re.findall(r"Unseen=\w+", done.out) == ["Unseen=Word", "Unseen=Tag"]
    assert "NOVEL (1)" in done.err


@pytest.mark.data
def test_the_official_scorer_accepts_our_parse_of_each_edge_case(induce, toy_run, tmp_path):
    files = list(Path(__file__).parents[4].glob("shared/formats/valid/*"))
    if not files:
        pytest.skip("needs ../shared")
    for gold in files:
        induce("parse", toy_run, gold, "--out", tmp_path / gold.name)
        loaded = map(official_reading, (gold, tmp_path / gold.name))
        words = udeval.evaluate(*loaded)["Words"]
        assert words.correct == words.gold_total, gold


def test_k_best(induce, toy_run, file):
    text = file("she/PRON saw/VERB the/DET dog/NOUN in/ADP the/DET garden/NOUN")
    done = induce("parse", toy_run, text, "--k-best", 3, "--viterbi", "--format", "json")
    [best] = json.loads(done.out)
    ranked = [best, *best["alternatives"]]
    posteriors = [parse["log_posterior"] for parse in ranked]
    assert posteriors == sorted(posteriors, reverse=True)
    assert len({json.dumps(parse["derivation"]) for parse in ranked}) == 3


def test_catgram_finds_our_roots(induce, toy, toy_run):
    text = induce("parse", toy_run, toy, "--format", "auto").out
    roots = [root.token[1] for root in parse_roots(text.splitlines(), "autofile")]
    parses = json.loads(induce("parse", toy_run, toy, "--format", "json").out)
    assert roots == [parse["derivation_heads"].index(0) + 1 for parse in parses]


@pytest.mark.parametrize("exact", [False, True], ids=["grammar", "corpus"])
def test_nltk_parses_our_sentences_with_the_lexicon(induce, toy, toy_run, exact):
    text = induce("lexicon", toy_run, "--format", "nltk", *["--corpus", toy] * exact).out
    rules = getattr(chart, re.search(r"nltk\.ccg\.chart\.(\w+)", text)[1])
    parser = chart.CCGChartParser(lexicon.fromstring(text), rules)
    sentences = [s.words for s in read_corpus(toy) if exact or len(s) <= 5]
    failed = [s for s in sentences if not next(iter(parser.parse(map(nltk_token, s))), None)]
    assert sentences and not failed


def test_lexicon_by_tag_word_and_category(induce, toy_run):
    def first(*options):
        text = induce("lexicon", toy_run, "--format", "csv", *options).out
        return next(csv.DictReader(io.StringIO(text)))

    row = first("--only", "det")
    assert (row["tag"], row["category"], row["examples"].split()[0]) == ("DET", "N/N", "the")
    assert float(row["low"]) < float(row["probability"]) <= float(row["high"])
    assert first("--by", "word", "--only", "slept")["category"] == "S\\N"
    assert first("--by", "category", "--only", "CONJ")["word"] == "and"
    assert re.search(r"VERB +\(S\\N\)/N", induce("lexicon", toy_run).out)
    assert "no tag 'XYZ'" in induce("lexicon", toy_run, "--only", "XYZ", status=2).err


def test_evaluate(induce, toy, toy_run, file):
    metrics = json.loads((toy_run / "metrics.json").read_text())
    card = json.loads(induce("evaluate", toy, toy_run, toy, "--json").out)
    assert card["accuracy"] == metrics["accuracy"]
    assert card["difference"]["all"]["points"] == pytest.approx(card["accuracy"]["all"] - 100)
    assert "Paired bootstrap" in induce("evaluate", toy, toy_run, toy).out
    cut = file(toy.read_text().partition("\n\n")[0])
    assert "has 1 sentences" in induce("evaluate", toy, cut, status=2).err


def test_samples_follow_the_seed_and_read_back(induce, toy, toy_run, file):
    first, again, other = (
        induce("sample", toy_run, "--format", "tagged", "--seed", seed).out for seed in (1, 1, 2)
    )
    assert first == again != other
    sentences = list(read_corpus(file(first)))
    known = {word.lower() for sentence in read_corpus(toy) for word in sentence.words}
    assert len(sentences) == 5 and {word for s in sentences for word in s.words} <= known | {","}


def test_a_fault_late_in_the_input_leaves_the_old_output(induce, toy, toy_run, file):
    corpus, out = file(toy.read_text() + "\n1\tcut\n"), file("old", "out.conllu")
    error = induce("parse", toy_run, corpus, "--out", out, status=2).err
    assert re.search(r"corpus.txt, line \d+: the row has 2 columns", error)
    assert out.read_text() == "old" and len(list(out.parent.iterdir())) == 2
    assert "Skipped 1 bad" in induce("parse", toy_run, corpus, "--out", out, "--skip-bad").err
    assert out.read_text() == (toy_run / "predictions.conllu").read_text()


@pytest.mark.parametrize(
    ("options", "content", "message"),
    [
        ("", None, "either --lang NAME"),
        ("--lang basq", None, "Did you mean basque"),
        ("--lang hebrew", None, "Download https.* --data-dir"),
        ("--train absent.conllu", None, "absent.conllu: there is no such file"),
        ("", "", "no sentences"),
        ("", b"\x89PNG\0\0\0", "line 1: this is binary"),
        ("", b"I/PRON ate/VERB\n\xf1u/NOUN ate/VERB", "line 2: .*--encoding"),
        ("", "the/DET dog/NOUN", "no verb tag"),
        ("", "I/PRON ate/ADJ cookies/NOUN", "--nouns TAG.*--tag-map FILE"),
        ("", "I/PRON " * 1001, "more than 1,000 words"),
        ("", "".join(f"a/T{n}\n" for n in range(1001)), "more than 1,000 different tags"),
        ("--heads latin", "I/PRON ate/VERB", "--heads cannot be 'latin'"),
        ("--max-length 1", "I/PRON ate/VERB", "Raise --max-length"),
        ("--constraints absent", "I/PRON ate/VERB", "absent: there is no such file"),
        ("--noun-words I --verb-words drank", "I ate it\nshe ate it", "no word 'drank'"),
        ("--noun-words I --verb-words i", "I ate it\nshe ate it", "seed word of two kinds"),
        ("--word-list absent", "I ate it\nshe ate it", "absent: there is no such file"),
        ("--noun-words I --nouns PRON", "I/PRON ate/VERB", "seed words or tags"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_names_the_fix_and_writes_nothing(
    induce, file, tmp_path, monkeypatch, options, content, message
):
    monkeypatch.setenv("HDP_CCG_SOURCE", "none")
    monkeypatch.setenv("HDP_CCG_CACHE", str(tmp_path / "cache"))
    corpus = [] if content is None else ["--train", file(content)]
    done = induce(*corpus, *options.split(), "--out", tmp_path / "run", status=2)
    assert re.search(f"Error: .*{message}", done.err) and not done.out
    assert not (tmp_path / "run").exists()


def test_a_truncated_foreign_or_newer_grammar_is_refused_by_name(induce, toy, toy_run, file):
    truncated = file((toy_run / "grammar.npz").read_bytes()[:5000], "cut.npz")
    newer, hollow = file("", "newer.npz"), file("", "hollow.npz")
    save_arrays(newer, "grammar", 1000, {}, {})
    save_arrays(hollow, "grammar", 1, {}, {})
    causes = {truncated: "truncated", toy: "not a grammar", newer: "newer", hollow: "again"}
    for path, cause in causes.items():
        assert re.search(f"{path.name} .*{cause}", induce("parse", path, toy, status=2).err)


def test_data_lists_sources_and_licences(induce):
    assert re.search(r"basque +(yes|no) +prague +corpora/conll2007 +CC BY", induce("data").out)


def test_the_command_line_starts_without_jax():
    code = "import sys, induce.cli; sys.exit('jax' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_grammar_is_loaded_without_numpyro(toy_run):
    code = "import sys, induce; induce.Grammar.load(sys.argv[1]); exit('numpyro' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, toy_run]).returncode == 0
