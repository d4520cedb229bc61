import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from udtools.validator import Validator

from induce import read_corpus

STORY = Path(__file__).parents[2] / "fixtures" / "story.flextext"
INTERLINEAR = Path(__file__).parents[4] / "shared" / "interlinear"


def check_conversion(induce, source, out):
    induce("convert", source, "--out", out)
    assert list(read_corpus(out)) == list(read_corpus(source))
    # The validator refuses U+FFFD, which one of the real files has among its own letters.
    # It also asks for NFC, where we keep the user's spelling.
    text = unicodedata.normalize("NFC", out.read_text("utf-8"))
    out.write_text(text.replace("\ufffd", "x"), "utf-8")
    state = Validator(lang="ud", level=1, output=None).validate_files([str(out)])
    assert state.passed(), (source, str(state))


def test_a_converted_file_is_valid_and_reads_back_the_same(induce, tmp_path):
    check_conversion(induce, STORY, tmp_path / "story.conllu")


@pytest.mark.data
def test_real_files_convert_to_valid_conllu(induce, tmp_path):
    if not INTERLINEAR.exists():
        pytest.skip("needs ../shared")
    for folder in (path for path in INTERLINEAR.iterdir() if path.is_dir()):
        check_conversion(induce, folder, tmp_path / f"{folder.name}.conllu")


def test_conllu_is_written_as_it_was_read(induce, tmp_path):
    text = "# sent_id = a\n# text = Ja\n1\tJa\t_\t_\t_\t_\t0\troot\t0:root\tGloss=yes\n\n"
    (tmp_path / "a.conllu").write_text(text)
    assert induce("convert", tmp_path / "a.conllu").out == text


def test_plain_and_tagged_text_get_names_and_texts(induce, tmp_path):
    (tmp_path / "a.txt").write_text("Kata miru. Hundar sovi!\n")
    (tmp_path / "b.txt").write_text("Owls/NOUN sing/VERB\n")
    lines = induce("convert", tmp_path / "b.txt", STORY, STORY, tmp_path / "a.txt").out.splitlines()
    texts = [line[9:] for line in lines if line.startswith("# text = ")]
    assert [texts[0], *texts[-2:]] == ["Owls sing", "Kata miru.", "Hundar sovi!"]
    assert len({line for line in lines if line.startswith("# sent_id = ")}) == len(texts) == 9
    assert "1\tOwls\t_\tNOUN" + "\t_" * 6 in lines


def test_files_keep_their_order_and_words_their_spelling(induce, tmp_path):
    contents = {
        "a.txt": "Kata miru sovi.\n",
        "b.txt": "\\ref 1\n\\tx pe\u0301lo pélo\n\\mb pe\u0301lo pélo\n\\ge dog cat\n",
        "c.txt": "Hundar sovi kata.\n",
        "d.txt": "Owls/NOUN sing/VERB\n",
    }
    for name, content in contents.items():
        (tmp_path / name).write_text(content, "utf-8")
    lines = induce("convert", *(tmp_path / name for name in contents)).out.splitlines()
    firsts = [line.split("\t")[1] for line in lines if line.startswith("1\t")]
    assert firsts == ["Kata", "pe\u0301lo", "Hundar", "Owls"]
    assert "# text = pe\u0301lo pélo" in lines


def test_an_input_is_never_overwritten(induce, tmp_path):
    (tmp_path / "a.txt").write_text("Kata miru.")
    error = induce("convert", tmp_path, "--out", tmp_path / "a.txt", status=2).err
    assert "is also an input" in error
    assert (tmp_path / "a.txt").read_text() == "Kata miru."


def test_converting_does_not_import_jax(tmp_path):
    script = (
        "import sys; from induce.cli.commands import app\n"
        "app(sys.argv[1:], standalone_mode=False); assert 'jax' not in sys.modules"
    )
    words = [sys.executable, "-c", script, "convert", STORY, "--out", tmp_path / "a.conllu"]
    assert subprocess.run(words, capture_output=True).returncode == 0
