import json
import logging

import pytest

from induce import InputError
from induce.readers.read import read_corpus

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
HEADER = "ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text\n"


def glossed(path, **options):
    sentences = read_corpus(path, **options)
    return [" ".join(map("{}/{}".format, s.words, s.glosses or "_" * len(s))) for s in sentences]


def dataset(folder, url="lines.csv", component="ExampleTable"):
    properties = {"Nr": "id", "Satz": "primaryText", "Teile": "analyzedWord", "Glosse": "gloss"}
    columns = [
        {"name": name, "propertyUrl": TERMS + term, "separator": "|" if index > 1 else None}
        for index, (name, term) in enumerate(properties.items())
    ]
    table = {"url": url, "dc:conformsTo": TERMS + component, "tableSchema": {"columns": columns}}
    metadata = {
        "dc:conformsTo": TERMS + "Generic",
        "dialect": {"delimiter": ";"},
        "tables": [table],
    }
    folder.mkdir(exist_ok=True)
    (folder / "cldf-metadata.json").write_text(json.dumps(metadata, indent=1))
    (folder / "lines.csv").write_text(
        "Nr;Satz;Teile;Glosse\n1;Kaluni miro;kalu-ni|miro;dog-PL|see\n"
    )
    (folder / "languages.csv").write_text("ID;Name\ntavi;Tavi\n")
    return folder


@pytest.mark.parametrize("name", ["", "cldf-metadata.json", "lines.csv"])
def test_the_metadata_gives_the_table_its_columns_and_its_dialect(tmp_path, name):
    assert glossed(dataset(tmp_path) / name) == ["Kaluni/dog-PL miro/see"]


@pytest.mark.parametrize(
    ("analysis", "gloss"),
    [
        ("kalu-ni\tmiro", "dog-PL\tsee"),
        (r"kalu\t-ni\tmiro", r"dog\t-PL\tsee"),
        ("kalu-ni miro", "dog-PL see"),
        ("#\tkalu-ni\t0\tmiro\t%", "#\tdog-PL\t0_it\tsee\t%"),
        ("kalu\tni\tmiro", "dog\tPL\tsee"),
        ("", "dog-PL\tsee"),
    ],
)
def test_a_table_without_metadata(tmp_path, analysis, gloss):
    row = f'e1,"Kaluni, miro.",{analysis},{gloss},"The dogs\nsee it."\n'
    (path := tmp_path / "t.csv").write_bytes(
        f"\ufeff{HEADER}{row},,,,\n".replace("\n", "\r\n").encode()
    )
    assert glossed(path) == ["Kaluni/dog-PL ,/_ miro/see ./_"]
    (sentence,) = read_corpus(path)
    assert sentence.sent_id == "e1" and sentence.source[2].endswith(" = The dogs see it.")


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("na miro sa,na-miro\tsa,PST-see\tegg", "na/PST miro/see sa/egg"),
        ("sa te miro,sa_te\tmiro,egg\tsee", "sa/egg te/egg miro/see"),
        (",kalu-ni\tmiro,dog-PL\tsee", "kaluni/dog-PL miro/see"),
        ("狗看蛋,狗\t看\t蛋,dog\tsee\tegg", "狗/dog 看/see 蛋/egg"),
    ],
)
def test_the_text_may_part_its_words_otherwise(tmp_path, row, expected):
    (tmp_path / "t.csv").write_text(f"{HEADER}1,{row},\n", encoding="utf-8")
    assert glossed(tmp_path / "t.csv") == [expected]


def test_a_row_with_too_few_glosses_keeps_its_words_and_is_named(tmp_path, caplog):
    (tmp_path / "t.csv").write_text(f"{HEADER}e9,kalu miro sa,kalu\tmiro\tsa,dog\tegg,\n")
    assert glossed(tmp_path / "t.csv") == ["kalu/_ miro/_ sa/_"]
    assert "line 2 (e9): words 3, glosses 2" in caplog.text


@pytest.mark.parametrize("row", ['1,"kalu,kalu,dog,a', "1,kalu, miro,kalu miro,dog see,a"])
def test_a_row_with_faulty_quotes_is_refused(tmp_path, row):
    (tmp_path / "t.csv").write_text(f"{HEADER}{row}\n2,sa,sa,egg,b\n")
    with pytest.raises(InputError, match=r"line 2.*Check its quotes"):
        glossed(tmp_path / "t.csv")


def test_times_speakers_and_other_columns_are_kept(tmp_path, caplog):
    header = "Primary_Text,Speaker,Audio_Start,Audio_End,Text_ID,Language_ID,Comment\n"
    (tmp_path / "t.csv").write_text(f"{header}kalu,A,40,900,dogs,tavi,loud\nsa,A,,,dogs,oru,\n")
    with caplog.at_level(logging.INFO, "induce"):
        first, _ = read_corpus(tmp_path / "t.csv")
    comments = "speaker = A", "AlignBegin = 40", "newdoc id = dogs", "Comment = loud"
    assert {f"# {comment}" for comment in comments} <= set(first.source)
    assert "examples of 2 languages" in caplog.text


@pytest.mark.parametrize("url", ["../lines.csv", "%2e%2e/lines.csv", "link.csv", "file:lines.csv"])
def test_no_table_is_read_outside_the_folder(tmp_path, url):
    dataset(tmp_path)
    folder = dataset(tmp_path / "inner", url)
    (folder / "link.csv").symlink_to(tmp_path / "lines.csv")
    with pytest.raises(InputError, match="outside the dataset's folder"):
        glossed(folder / "cldf-metadata.json")


def test_faulty_datasets_are_refused(tmp_path):
    metadata = tmp_path / "cldf-metadata.json"
    with pytest.raises(InputError, match=r"no ExampleTable.*--word-list"):
        glossed(dataset(tmp_path, component="FormTable") / metadata.name)
    with pytest.raises(InputError, match=r"gone.csv is not beside it"):
        glossed(dataset(tmp_path, "gone.csv") / metadata.name)
    metadata.write_text(metadata.read_text().replace("tableSchema", "schema"))
    with pytest.raises(InputError, match="does not describe its tables"):
        glossed(metadata)
    metadata.write_text(metadata.read_text()[:-9])
    with pytest.raises(InputError, match="the JSON is faulty"):
        glossed(metadata)
