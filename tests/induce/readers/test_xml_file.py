import gzip
import io
import sys
from pathlib import Path

import pytest

from induce import InputError, read_corpus
from induce.readers import xml_file

STORY = Path(__file__).parents[2] / "fixtures" / "story.flextext"
XML = STORY.read_text("utf-8")
LAUGHS = '<!DOCTYPE document [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>\n<document'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.txt", XML.replace("\n", "\r\n").encode("utf-8-sig")),
        ("wide", XML.replace("utf-8", "utf-16").encode("utf-16")),
        ("latin.xml", XML.replace("utf-8", "iso-8859-1").encode("latin-1", "xmlcharrefreplace")),
        ("small.gz", gzip.compress(XML.encode())),
        ("one-line.xml", (XML.replace("\n", " ") + " " * 1_100_000).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_however_a_file_is_saved_it_reads_the_same(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert list(read_corpus(tmp_path / name)) == list(read_corpus(STORY))


def test_xml_is_read_from_a_pipe(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(XML.encode())))
    assert list(read_corpus("-")) == list(read_corpus(STORY))


def test_a_folder_gives_its_interlinear_files(tmp_path, caplog):
    for name, text in {"a.xml": XML, "a.eaf.001": XML, "info.txt": "Some notes"}.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert list(read_corpus(tmp_path, untagged=True)) == list(read_corpus(STORY))
    assert "a.eaf.001, info.txt" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("The dogs<", "Dogs & cats<", r"line 4: the XML is faulty \(not well-formed"),
        ("</document>", "", "it ends too soon"),
        ("<document", LAUGHS, "line 2: the XML defines its own entities"),
        ("The dogs<", "<a>" * 200, "line 4: the XML is nested more than 100 deep"),
        ("The dogs<", "a" * 4_200_000, "a value of more than 4,000,000 bytes"),
        ("utf-8", "no-such", "encoding cannot be read"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_xml_is_refused_with_its_line(old, new, cause, tmp_path):
    (tmp_path / "bad.xml").write_text(XML.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=cause):
        list(read_corpus(tmp_path / "bad.xml"))


def test_the_limit_on_size_is_of_the_bytes_unpacked(tmp_path, monkeypatch):
    (tmp_path / "a.gz").write_bytes(gzip.compress(XML.encode() + b" " * 50_000))
    monkeypatch.setattr(xml_file, "MAX_BYTES", 20_000)
    with pytest.raises(InputError, match="more than 20,000 bytes"):
        list(read_corpus(tmp_path / "a.gz"))


def test_a_wrongly_named_format_is_refused():
    with pytest.raises(InputError, match="not ELAN's"):
        list(read_corpus(STORY, input_format="eaf"))
