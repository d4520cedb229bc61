import bz2
import csv
import gzip
import io
import lzma
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induce import InputError, Sentence, read_corpus

TOY = Path(__file__).parents[2] / "fixtures" / "toy.conllu"
SHARED = Path(__file__).parents[4] / "shared"
TAGGED = [
    Sentence(("I", "ate", "#", "cookies", ",", '"'), ("PRON", "VERB", "SYM", "NOUN", ",", "PUNCT")),
    Sentence(("#", "3/4", "ñu", "slept", ";"), ("SYM", "NUM", "NOUN", "VERB", "PUNCT")),
    Sentence(("1", "word", "sang"), ("NUM", "NOUN", "VERB")),
]


def rows(make, between="\n"):
    return between.join(
        "".join(
            make(i, *pair) + "\n" for i, pair in enumerate(zip(s.words, s.tags, strict=True), 1)
        )
        for s in TAGGED
    )


def spreadsheet(delimiter, *header, quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n")
    writer.writerows(header)
    for sentence in TAGGED:
        writer.writerows([*zip(sentence.words, sentence.tags, strict=True), ("", "")])
    return text.getvalue()


def lines(mark):
    return "".join(
        " ".join(map(mark.join, zip(s.words, s.tags, strict=True))) + "\n" for s in TAGGED
    )


FORMATS = {
    "conllu": "# a comment\n" + rows(lambda i, w, t: f"{i}\t{w}\t_\t{t}\t_\t_\t_\t_\t_\t_"),
    "conllu without blank lines": rows(lambda i, w, t: f"{i}\t{w}\t_\t{t}" + "\t_" * 6, ""),
    "conllu with spaces": rows(lambda i, w, t: f"{i}  {w} _ {t} _ _ _ _ _ _"),
    "conllu with a title": "My corpus\n\n" + rows(lambda i, w, t: f"{i}\t{w}\t_\t{t}" + "\t_" * 6),
    "conll-x of six columns": rows(lambda i, w, t: f"{i}\t{w}\t_\t{t}\t_\t_"),
    "conll-u plus": "# global.columns = ID UPOS FORM\n" + rows(lambda i, w, t: f"{i}\t{t}\t{w}"),
    "numbered": rows(lambda i, w, t: f"{i}\t{w}\t{t}"),
    "tabs": "# a comment\n" + rows(lambda i, w, t: f"{w}\t{t}"),
    "spaces": rows(lambda i, w, t: f"{w:10}{t}"),
    "chunks": rows(lambda i, w, t: f"{w} {t} B-NP"),
    "tag first": "POS\tToken\n" + rows(lambda i, w, t: f"{t}\t{w}"),
    "sentence column": "Sentence #\tWord\tPOS\n"
    + rows(lambda i, w, t: f"{f'from {w}' * (i == 1)}\t{w}\t{t}", ""),
    "commas": spreadsheet(","),
    "semicolons under a title": spreadsheet(";", ("Field notes", ""), ("", ""), ("Word", "Tag")),
    "tabs from a spreadsheet": spreadsheet("\t", ("word", "tag")),
    "all quoted": spreadsheet("\t", quoting=csv.QUOTE_ALL),
    "slashes": "# a comment\n" + lines("/"),
    "underscores": lines("_"),
}
SAVED_AS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.rstrip("\n"),
    "doubled blanks": lambda text: "\n" + text.replace("\n\n", "\n\n\n") + "\n\n",
    "tab-only blanks": lambda text: text.replace("\n\n", "\n\t\t\n"),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "lower-case tags": lambda text: text.replace("NOUN", "noun").replace("VERB", "verb"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="corpus.txt", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_corpus(tmp_path / name, **options))

    return read


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_gives_the_same_sentences_however_it_is_saved(read, form):
    for name, save in SAVED_AS.items():
        assert read(save(FORMATS[form])) == TAGGED, name


def test_conllu_ranges_and_empty_nodes_are_kept_but_are_not_words(read):
    text = (
        "# text = dalla 10 000\n1-2\tdalla\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "1\tda\tda\tADP\tE\t_\t3\tcase\t_\t_\n2\tla\til\tDET\tR\tGender=Fem\t3\tdet\t_\t_\n"
        "2.1\t_\t_\t_\t_\t_\t_\t_\t0:root\t_\n3\t10 000\t_\tNUM\tN\t_\t0\troot\t_\tSpaceAfter=No\n"
    )
    first, second = read(text + "\n" + text)
    assert first == second
    assert (first.words, first.heads) == (("da", "la", "10 000"), (3, 3, 0))
    assert (first.features, first.fine_tags) == (("_", "Gender=Fem", "_"), ("E", "R", "N"))
    assert second.source == tuple(text.splitlines())


def test_three_columns_hold_heads(read):
    [sentence] = read("#\t#\t2\n200\tCD\t0\n")
    assert sentence == Sentence(("#", "200"), ("#", "CD"), heads=(2, 0))


def test_fine_tags_serve_where_coarse_ones_are_missing(read):
    assert read("1\tcats\t_\t_\tNNS\t_\t_\t_\t_\t_\n")[0].tags == ("NNS",)


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_compressed_files(read, suffix, module):
    packed = module.compress(FORMATS["conllu"].encode())
    assert read(packed, f"corpus.conllu.{suffix}") == TAGGED
    with pytest.raises(InputError, match="cut short"):
        read(packed[:-12], f"cut.conllu.{suffix}")


def test_a_folder_gives_its_corpus_files_in_order(tmp_path):
    for name, text in {
        "b.txt": "b/X",
        "a.txt": "a/X",
        "README.md": "Notes",
        ".hidden": "?",
    }.items():
        (tmp_path / name).write_text(text)
    assert [sentence.words for sentence in read_corpus(tmp_path)] == [("a",), ("b",)]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FORMATS["tabs"].encode())))
    assert list(read_corpus("-")) == TAGGED


def test_reading_streams(tmp_path):
    (tmp_path / "long.txt").write_bytes(b"I/PRON ran/VERB\n" * 1000 + b"\xff")
    assert next(read_corpus(tmp_path / "long.txt")).words == ("I", "ran")


@pytest.mark.parametrize("text", ["I ate cookies\nshe drank juice\n", "Yes, I ate\nNo, she did\n"])
def test_plain_text_is_read_only_as_untagged(read, text):
    with pytest.raises(InputError, match="line 1: found no tags"):
        read(text)
    sentences = read(text, untagged=True)
    assert [s.words for s in sentences] == [tuple(line.split()) for line in text.splitlines()]
    assert {tag for s in sentences for tag in s.tags} == {"_"}


@pytest.mark.parametrize("form", ["conllu", "tabs", "slashes", "semicolons under a title"])
def test_tags_that_are_there_are_kept_for_scoring(read, form):
    assert read(FORMATS[form], untagged=True) == TAGGED


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_another_encoding_is_named_not_guessed(read, encoding):
    content = FORMATS["conllu"].encode(encoding)
    line = 11 if encoding == "cp1252" else 1
    with pytest.raises(InputError, match=rf"corpus.txt, line {line}: .*--encoding"):
        read(content)
    assert read(content, encoding=encoding) == TAGGED


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tVERB\t_\t_\t0\troot\t_\t_", "\tVE", "line 5: the row has 4 columns, not 10"),
        ("2\tate\t_\tVERB\t_\t_\t0\troot\t_\t_\n", "", "line 5: word 3 comes where word 2"),
        ("\t0\troot", "\t9\troot", "line 5: head '9' is not one of the sentence's 4 words"),
        ("\t0\troot", "\tx\troot", "line 5: head 'x'"),
        ("2\tate", "x-y\tate\t_\t_\t_\t_\t_\t_\t_\t_\nx\tate", "line 5: 'x-y' is not a word ID"),
        ("2\tate", "two\tate", "line 5: 'two' is not a word ID"),
        ("2\tate", "2\ta\0te", "line 5: this is binary data"),
    ],
)
def test_a_faulty_sentence_is_named_or_skipped(read, caplog, old, new, message):
    text = TOY.read_text().replace(old, new, 1)
    with pytest.raises(InputError, match=f"corpus.txt, {message}"):
        read(text)
    assert read(text, skip_bad=True) == list(read_corpus(TOY))[1:]
    assert "Skipped 1 bad sentence." in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (bytes(range(256)) * 8, "line 1: this is binary data"),
        ("I/PRON ate/VERB cookies\n", "line 1: 'cookies' has no tag"),
        ("sentence,word\n1,I\n1,ate\n", "line 2: 'I' has no tag"),
        ("sentence,tag\n1,PRON\n1,VERB\n", "line 2: the row has no word"),
        ("a/X " * 1001, "line 1: the sentence has more than 1,000 words"),
        ("a\tX\n" * 1001, "line 1001: the sentence has more than 1,000 words"),
        ("".join(f"a/T{n}\n" for n in range(1001)), "line 1001: .* more than 1,000 different tags"),
        ("a" * 1_000_001, "line 1: the line has more than"),
    ],
    ids=range(8),
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("fine_tag", ["_", "vt"])
def test_a_missing_tag_is_unknown_and_another_tag_set_does_not_fill_it(read, fine_tag):
    first = read(TOY.read_text().replace("\tVERB\t_", f"\t_\t{fine_tag}", 1))[0]
    assert first.tags == ("PRON", "_", "NOUN", "PUNCT")


def test_a_tab_in_a_spreadsheet_cell_cannot_add_a_column(read):
    [sentence] = read('word,tag\n"New\tYork",PROPN\n')
    assert sentence.words == ("New York",) and sentence.source[0].count("\t") == 9


def test_the_limit_itself_is_allowed(read):
    assert len(read("a\tX\n" * 1000)[0]) == len(read("a/X " * 1000)[0]) == 1000


def test_missing_file_and_unknown_encoding(read, tmp_path):
    with pytest.raises(InputError, match="no such file"):
        list(read_corpus(tmp_path / "absent"))
    with pytest.raises(InputError, match="'klingon' is not an encoding"):
        read("a/X", encoding="klingon")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*'\t\t\t\n\n 012-._/#,;"a²\0', "word\ttag\n", "\t_" * 7])))
def test_any_text_is_read_or_refused(tmp_path_factory, parts):
    path = tmp_path_factory.getbasetemp() / "generated.txt"
    path.write_text("".join(parts), "utf-8")
    try:
        assert all(all(s.words) and all(s.tags) for s in read_corpus(path))
    except InputError as error:
        assert "generated.txt, line" in str(error)


@pytest.mark.data
def test_valid_conllu_reads_as_the_conllu_library_reads_it():
    conllu = pytest.importorskip("conllu")
    files = [*SHARED.glob("formats/valid/*"), *SHARED.glob("treebanks/*/*test*")]
    if not files:
        pytest.skip("needs ../shared")
    for file in files:
        theirs = [
            [(w["form"], w["upos"], w["head"]) for w in tokens if isinstance(w["id"], int)]
            for tokens in conllu.parse(file.read_text("utf-8"))
        ]
        ours = [list(zip(s.words, s.tags, s.heads, strict=True)) for s in read_corpus(file)]
        assert ours == theirs, file


@pytest.mark.parametrize("named", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("actual", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_names_the_encoding(read, monkeypatch, actual, named):
    content = ("\ufeff" + FORMATS["conllu"]).encode(actual)
    assert read(content, encoding=named) == TAGGED
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert list(read_corpus("-", encoding=named)) == TAGGED


@pytest.mark.parametrize("named", ["cp1252", "latin-1", "shift_jis", "utf-16"])
def test_a_utf8_file_is_not_misread_in_the_encoding_of_the_other_files(read, named):
    assert read(FORMATS["conllu"].encode(), encoding=named) == TAGGED


def test_an_encoding_that_keeps_to_ascii_is_not_taken_for_utf8(read):
    (sentence,) = read("猫/NOUN 寝る/VERB".encode("iso2022_jp"), encoding="iso2022_jp")
    assert sentence.words == ("猫", "寝る")


def test_a_corpus_file_is_not_passed_over_for_how_its_name_starts(tmp_path):
    for name in ("a.conllu", "license-talks.conllu"):
        (tmp_path / name).write_text(FORMATS["conllu"], "utf-8")
    assert list(read_corpus(tmp_path)) == TAGGED * 2
