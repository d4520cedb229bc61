from pathlib import Path

import pytest

from entail import Pair, read_pairs
from entail.pairs import files
from induce import InputError

CASES = Path(__file__).parents[2] / "fixtures" / "pairs"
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
        '"first"\t"second"\t"label"\n"sing song"\t"perform music"\tTRUE\n'
        '"perform music"\t"sing song"\tFALSE\n',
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
        ("a,b,T\n".encode("utf-16-le"), "line 1: .*UTF-16"),
    ],
)
def test_faults_name_the_file_the_line_and_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"pairs.csv.*{message}"):
        read(tmp_path, text)


def test_skip_bad_goes_on_and_counts(tmp_path, caplog):
    assert read(tmp_path, ROWS.format(",", "T", "F") + "cut,row\n", skip_bad=True) == CLEAN
    assert "Skipped 1 bad row." in caplog.text


def test_a_named_encoding_is_used(tmp_path):
    content = ROWS.format("\t", "T", "F").encode("utf-16-le")  # with no byte-order mark
    assert read(tmp_path, content, encoding="utf-16-le") == CLEAN


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_ROWS", 10)
    with pytest.raises(InputError, match="more than 10 rows"):
        read(tmp_path, ROWS.format(",", "T", "F") * 50)


OWLS = [Pair("owl", "bird", True, 5.8, "n"), Pair("bird", "owl", False, 1.2, "n")]


@pytest.mark.parametrize("name", ["hyperlex-spaces.txt", "hyperlex-score.tsv"])
def test_hyperlex_as_published(name):
    assert read_pairs(CASES / name) == OWLS


def test_bless_as_published_and_as_repackaged(tmp_path):
    rows = ["attri\tgrey-j", "coord\tcrow-n", "hyper\tanimal-n", "random-v\tsing-v"]
    assert read(tmp_path, "".join(f"owl-n\tbird\t{row}\n" for row in rows)) == [
        Pair("owl", "grey/ADJ", False, shape="n"),
        Pair("owl", "crow", False, shape="n"),
        Pair("owl", "animal", True, shape="n"),
        Pair("owl", "sing/VERB", False, shape="n"),
    ]
    assert [p.entails for p in read_pairs(CASES / "bless-relations.tsv")] == [True] + [False] * 4
    assert read_pairs(CASES / "pos-suffix.tsv")[0] == Pair("dog", "animal", True, shape="n")
    assert read(tmp_path, "rock-n,music,T\nmusic,jazz,F\n")[0].first == "rock-n"


@pytest.mark.parametrize("header", ["", "field,u,v,label\n"])
def test_a_third_column_of_words_is_refused_until_the_columns_are_named(tmp_path, header):
    text = header + "art,sing song,perform music,T\nart,perform music,sing song,F\n"
    with pytest.raises(InputError, match=r"pairs\.csv: .*--columns _,first,second,label"):
        read(tmp_path, text)
    assert read(tmp_path, text, columns="_,first,second,label", input_format="CSV") == CLEAN


def test_what_was_read_is_said(caplog):
    caplog.set_level("INFO", "entail")
    assert read_pairs(CASES / "extra-first-column.csv")[0] == Pair("dog", "animal", True)
    assert "as csv with columns _,first,second,label: 4 pairs, besides a header." in caplog.text


@pytest.mark.parametrize(
    "options", [{"columns": "first,label"}, {"columns": "first,second,x"}, {"input_format": "xml"}]
)
def test_a_layout_that_cannot_be_is_refused(tmp_path, options):
    with pytest.raises(InputError, match="cannot be"):
        read(tmp_path, ROWS.format(",", "T", "F"), **options)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ('"Go," I said, twice\tNo owl hoots\n', None),
        ('"""Go,"" I said, twice",No owl hoots\n', None),
        ('premise;hypothesis\n"""Go,"" I said, twice";No owl hoots\n', None),
        ('7\t"Go," I said, twice\tNo owl hoots\tneutral\n', "neutral"),
        (
            "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment_judgment\r\n"
            '1\t"Go," I said, twice\tNo owl hoots\t1\tCONTRADICTION\r\n',
            "contradicts",
        ),
    ],
)
def test_sentences_with_three_labels_or_none(tmp_path, text, label):
    (tmp_path / "pairs.txt").write_text(text)
    (row,) = files.read_rows(tmp_path / "pairs.txt")
    assert row[:3] == ('"Go," I said, twice', "No owl hoots", label)


def test_a_comma_inside_an_unquoted_sentence_is_not_taken_for_its_end(tmp_path):
    (tmp_path / "pairs.txt").write_text("Owls hoot,Birds call\nOwls, too, fly,Birds fly\n")
    with pytest.raises(InputError, match="line 2"):
        files.read_rows(tmp_path / "pairs.txt")


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
def test_a_quoted_cell_may_have_line_breaks(tmp_path, separator):
    text = ROWS.format(separator, "T", "F").replace("sing song", '"sing\nsong"')
    assert read(tmp_path, text) == CLEAN


def test_a_quotation_that_runs_over_two_rows_does_not_join_them(tmp_path):
    (tmp_path / "pairs.tsv").write_text('"Go home\tHe spoke\nand stay"\tHe went on\n')
    assert [row.first for row in files.read_rows(tmp_path / "pairs.tsv")] == [
        '"Go home',
        'and stay"',
    ]


def test_a_column_of_shapes_needs_a_name(tmp_path):
    text = "owl\tbird\tN\thyp-1\nbird\towl\tN\tr-hyp-1\n"
    with pytest.raises(InputError, match=r"columns 3 and 4.*--columns"):
        read(tmp_path, text)
    pairs = read(tmp_path, text, columns="first,second,shape,label")
    assert pairs == [Pair("owl", "bird", True, shape="n"), Pair("bird", "owl", False, shape="n")]


def test_labels_are_not_taken_for_phrases(tmp_path):
    (tmp_path / "pairs.txt").write_text("sing song,T\nperform music,F\n")
    with pytest.raises(InputError, match="holds labels, not phrases"):
        files.read_rows(tmp_path / "pairs.txt")


def test_a_column_of_batch_numbers_is_not_the_label():
    pairs = read_pairs(CASES / "two-binary-columns.csv")
    assert [pair.entails for pair in pairs] == [True, False, True, True]


TWO_COLUMNS = "oak,tree,0,yes\ntree,oak,1,no\nrose,flower,1,yes\n"


@pytest.mark.parametrize(
    "names", ["round,label", "class,Entails?", "fold,ok", "batch,ok", "group,gold_label"]
)
def test_a_name_decides_between_two_columns_of_labels(tmp_path, names):
    pairs = read(tmp_path, f"first,second,{names}\n{TWO_COLUMNS}")
    assert [pair.entails for pair in pairs] == [True, False, True]


@pytest.mark.parametrize("names", [None, "round,ok", "label,label", "answer,gold", "class,ok"])
def test_two_columns_of_labels_are_refused_where_no_name_decides(tmp_path, names):
    text = (f"first,second,{names}\n" if names else "") + TWO_COLUMNS
    with pytest.raises(InputError, match=r"pairs.csv: columns 3 .*4 .*disagree.*--columns"):
        read(tmp_path, text)
    assert read(tmp_path, text, columns="first,second,_,label")[0].entails


def test_a_leading_column_of_labels_is_not_taken_for_row_numbers(tmp_path):
    with pytest.raises(InputError, match="columns 1 and 4"):
        read(tmp_path, "1,oak,tree,0\n0,tree,oak,1\n1,rose,flower,1\n")


def test_two_columns_of_labels_must_agree_to_the_last_row(tmp_path):
    text = "oak,tree,1,hyper\ntree,oak,0,other\n" * 150
    assert len(read(tmp_path, text)) == 300
    with pytest.raises(InputError, match="columns 3 and 4"):
        read(tmp_path, text + "rose,flower,0,hyper\n")


def test_batch_numbers_alone_are_no_labels(tmp_path):
    (tmp_path / "pairs.csv").write_text("first,second,batch\noak,tree,0\ntree,oak,1\n")
    assert [row.label for row in files.read_rows(tmp_path / "pairs.csv")] == [None, None]


def test_two_columns_with_the_name_of_one_phrase_are_refused(tmp_path):
    with pytest.raises(InputError, match="word1 and premise could each be the first column"):
        read(tmp_path, "word1,premise,second,label\noak,an oak,tree,T\ntree,a tree,oak,F\n")
