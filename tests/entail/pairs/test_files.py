import pytest

from entail import Pair, read_pairs
from entail.pairs import files
from induce import InputError

CLEAN = [Pair("sing song", "perform music", True), Pair("perform music", "sing song", False)]
ROWS = "sing song{0}perform music{0}{1}\nperform music{0}sing song{0}{2}\n"


def read(tmp_path, text, **options):
    path = tmp_path / "pairs.csv"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_pairs(path, **options)


@pytest.mark.parametrize(
    "text",
    [
        ROWS.format(",", "T", "F"),
        ROWS.format("\t", "1", "0").strip(),
        ROWS.format(" , ", "yes", "No").replace("sing song", "sing\xa0 song"),
        ROWS.format(";", "1,0", "0,0"),
        "\ufeff" + ROWS.format(";", "TRUE", "FALSE").replace("\n", "\r\n;;\r\n\r\n"),
        ROWS.format(",", "t,,", "f,,").replace("\n", "\r"),
        "Phrase 1;Phrase 2;Entails\n" + ROWS.format(";", "T", "F"),
        "narrow,broad,LABEL\n" + ROWS.format(",", "T", "F"),
        "premise,hypothesis,verdict\n" + ROWS.format(",", "T", "F"),
        "sep=;\nMy pairs, May;;\n;;\nfirst;second;label\n" + ROWS.format(";", "T", "F"),
        "My pairs\n" + ROWS.format(",", "T", "F"),
        ',"sing song","perform music","T"\n,"perform music","sing song","F"\n',
        "id,label,second,first\n1,T,perform music,sing song\n2,F,sing song,perform music\n",
    ],
)
def test_a_file_as_saved_reads_like_a_clean_one(tmp_path, text):
    assert read(tmp_path, text) == CLEAN


def test_a_first_row_with_words_like_column_names_is_a_pair(tmp_path):
    assert len(read(tmp_path, "class,answer,T\nleft,right,F\n")) == 2
    assert len(read(tmp_path, "left,right,F\nclass,answer,T\n")) == 2


def test_word_pairs_with_relations_and_grades(tmp_path):
    text = "word1\tword2\tpos\tlabel\tscore\nowl\tbird\tN\thyp-1\t9,5\nrun\tjog\tV\tr-hyp-2\t2\n"
    assert read(tmp_path, text) == [
        Pair("owl", "bird", True, 9.5, "n"),
        Pair("run", "jog", False, 2.0, "v"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no pairs"),
        ("first,second,label\n", "has no pairs"),
        ("a b,c d,T\ne f,g h,1\n", "every pair is labelled True"),
        ("a b,c d,T\n\ne f,g h\n", "line 3: the row needs two phrases and a label"),
        ("a b,c d,Tru\ne f,g h,F\n", "line 1: 'Tru' is not a label"),
        ("a b,c d,T\ne f g,h i,F\n", "line 2: .* different shapes"),
        ("a b c d,e f g h,T\n", "line 1: .* has 4 words"),
        ("first,second,label,score\na,b,T,nan\n", "line 2: the score 'nan'"),
        (b"a,b,T\ncaf\xe9,b,F\n", "line 2: byte 0xE9 .* --encoding"),
        ("a,b,T\n".encode("utf-16"), "line 1: .*UTF-16"),
    ],
)
def test_faults_name_the_file_the_line_and_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"pairs.csv.*{message}"):
        read(tmp_path, text)


def test_skip_bad_goes_on_and_counts(tmp_path, caplog):
    assert read(tmp_path, ROWS.format(",", "T", "F") + "cut,row\n", skip_bad=True) == CLEAN
    assert "Skipped 1 bad row." in caplog.text


def test_a_named_encoding_is_used(tmp_path):
    assert read(tmp_path, ROWS.format("\t", "T", "F").encode("utf-16"), encoding="utf-16") == CLEAN


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_ROWS", 10)
    with pytest.raises(InputError, match="more than 10 rows"):
        read(tmp_path, ROWS.format(",", "T", "F") * 50)
