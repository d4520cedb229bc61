"""Morphemes, glosses, translations, speakers and times reach every output."""

import json
import shutil
import subprocess
from dataclasses import replace

import pytest
from handmade import AWKWARD, chain, cookies

from induce import read_corpus
from induce.corpus.metadata import metadata_of
from induce.output import FORMATS

GLOSSED = """\
# sent_id = story.3
# text = ni tokal mepi
# speaker = A
# AlignBegin = 62500
# AlignEnd = 64000
# text_en = I ate 100% of <them>
# text_ortho = ni tokal mepi
1\tni\t_\t_\tpro\t_\t_\t_\t_\tGloss=1SG|MSeg=ni
2\ttokal\t_\t_\tvt\t_\t_\t_\t_\tGloss=ate|MSeg=tok-al|MGloss=eat-PST|MPos=vt-sfx
3\tmepi\t_\t_\tn\t_\t_\t_\t_\t_

"""


@pytest.fixture
def glossed(tmp_path):
    (tmp_path / "in.conllu").write_text(GLOSSED)
    [sentence] = read_corpus(tmp_path / "in.conllu")
    return cookies(sentence.words, sentence=sentence)


def written(format, *parses):
    return "".join(FORMATS[format](parses))


def test_conllu(glossed):
    lines = written("conllu", glossed).splitlines()
    assert lines[:7] == GLOSSED.splitlines()[:7]
    assert "\tGloss=ate|MSeg=tok-al|MGloss=eat-PST|MPos=vt-sfx|" in lines[8]


def test_json(glossed):
    record, plain = json.loads(written("json", glossed, cookies()))
    expected = {
        **{"sent_id": "story.3", "speaker": "A", "times": [62500, 64000]},
        "translations": {"en": "I ate 100% of <them>"},
        "universal_tags": ["PRON", "VERB", "NOUN"],
        "fine_tags": ["pro", "vt", "n"],
        "glosses": ["1SG", "ate", None],
        "morphemes": ["ni", "tok-al", None],
        "morpheme_glosses": [None, "eat-PST", None],
        "morpheme_tags": [None, "vt-sfx", None],
    }
    assert {key: record[key] for key in expected} == expected
    assert plain.keys() == record.keys() and plain["glosses"] is None


def test_text(glossed):
    lines = written("text", glossed).rstrip().splitlines()
    assert lines[2:7] == [
        " ni     tokal   mepi",
        " ni    tok-al",
        "       eat-PST",
        " 1SG     ate",
        " pro     vt       n",
    ]
    assert lines[-2:] == ["‘I ate 100% of <them>’", "(story.3, A, 1:02.5–1:04.0)"]


def test_latex_and_svg(glossed):
    text = written("latex", glossed)
    assert r"{\scriptsize eat-PST}" in text and r" 100\% " in text and "<them>" not in text
    assert ">eat-PST</text>" in glossed._repr_svg_()


def test_times_and_translations_as_treebanks_give_them(glossed):
    rows = [
        f"{n}\ta" + "\t_" * 7 + f"\tAlignBegin={n}00|AlignEnd={n}90".replace("=3", "=X")
        for n in (1, 2, 3)
    ]
    source = "# speaker_id = S1", "# text[fra] = a = b", "# text[phon] = c", *rows
    metadata = metadata_of(replace(glossed.sentence, source=source))
    assert metadata == ({"fra": "a = b"}, "S1", (100, 290))


@pytest.mark.external
@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_glosses_stay_text_in_latex(engine, tmp_path):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"needs {engine} and pdftotext")
    parses = []
    for parse, glosses in (chain(["a"] * 25), AWKWARD), (chain(["W" * 99] * 30), ["W" * 500] * 30):
        rows = (f"{n}\ta" + "\t_" * 8 for n in range(1, len(glosses) + 1))
        source = f"# text_en = {' '.join(AWKWARD)}", "# speaker = \\bye", *rows
        parses.append(
            replace(parse, sentence=replace(parse.sentence, glosses=glosses, source=source))
        )
    (tmp_path / "a.tex").write_text(written("latex", *parses), "utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "a.tex"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    printed = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True)
    assert printed.count("\\input{x}") == 3 and "(\\bye)" in printed


def test_only_a_predicted_tag_has_a_confidence(glossed):
    guessed = {"guessed_tags": ("_", "VT", "_"), "tag_confidence": (0.2, 0.831, 1.0)}
    parse = replace(glossed, sentence=replace(glossed.sentence, **guessed))
    text = written("conllu", parse)
    assert text.count("TagConfidence") == 1 and "PredictedTag=Yes|TagConfidence=0.831" in text
    assert json.loads(written("json", parse))[0]["tag_confidence"] == [1, 0.831, 1]
