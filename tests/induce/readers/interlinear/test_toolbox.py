import logging
import re

import pytest

from induce import InputError
from induce.readers.interlinear import toolbox
from induce.readers.read import read_corpus


@pytest.fixture
def read(tmp_path, caplog):
    def sentences(text, saved_as="utf-8", **options):
        caplog.set_level(logging.INFO, "induce")
        (tmp_path / "text").write_bytes(text.encode(saved_as))
        return list(read_corpus(tmp_path / "text", **options))

    return sentences


def glossed(sentence):
    return " ".join(map("{}/{}".format, sentence.words, sentence.glosses or "_" * len(sentence)))


def in_columns(rows, width=len):
    """Pad the cells of each marker's row to columns."""
    sizes = [max(map(width, column)) + 1 for column in zip(*rows.values(), strict=True)]
    lines = []
    for marker, row in rows.items():
        cells = (cell + " " * (size - width(cell)) for cell, size in zip(row, sizes, strict=True))
        lines.append(f"\\{marker} {''.join(cells)}\n")
    return "".join(lines)


TEXT = r"""\_sh v3.0  400  Text
\id The dogs
\genre tale

\ref dogs.1
\ELANBegin 00:01:02.500
\ELANEnd 64
\ELANParticipant A
\tx Kaluni     namiro
\mb kalu -ni   na-  miro
\gn chien -PL  PST- voir
\ge dog  -PL   PST- see
\ps n    -sfx  pfx- v

\tx sate.
\mb sate
\gn oeuf
\ge egg
\ps n

\ft The dogs saw
the egg.
\nt told twice
\ref dogs.2
\tx

\ref dogs.3
\tx Pela tomuni wesi hado dalu.
\mb pela tomu - ni wesi hado dalu
\gn femme maison - PL deux faire bien
\ge woman house - PL two make well
\ps n n - sfx num v adv
\ft It was the woman that built two houses, and she built them well.
"""
GLOSSED = [
    "Kaluni/dog-PL namiro/PST-see sate/egg ./_",
    "Pela/woman tomuni/house-PL wesi/two hado/make dalu/well ./_",
]


def test_a_text_keeps_all_that_it_says(read, caplog):
    first, second = read(TEXT)
    assert [glossed(first), glossed(second)] == GLOSSED
    assert first.morphemes[:3] == ("kalu-ni", "na-miro", "sate")
    assert [tag.lower() for tag in first.fine_tags[:3]] == ["n", "v", "n"]
    assert {
        *("# newdoc id = The_dogs", "# sent_id = dogs.1", "# speaker = A", "# genre = tale"),
        *("# AlignBegin = 62500", "# AlignEnd = 64000", "# text_en = The dogs saw the egg."),
        *("# nt = told twice", "# gn = oeuf"),
    } <= set(first.source)
    (line,) = caplog.messages
    assert all(part in line for part in ("words=tx", "gloss=ge", "tag=ps", "1 empty record"))


@pytest.mark.parametrize(
    "markers",
    [
        "ref t m gn g p f",
        "rf text mph gr gls pos fte",
        "id trs mot gf gl ps eng",
        "ref tx mb g gs ps ft",
        "satz wort teile frz glosse art frei",
    ],
)
def test_markers_differ_by_project(read, markers):
    names = dict(zip(["ref", "tx", "mb", "gn", "ge", "ps", "ft"], markers.split(), strict=True))
    body = TEXT[TEXT.index("\\ref") :]
    text = re.sub(r"\\(\w+)", lambda marker: "\\" + names.get(marker[1], marker[1]), body)
    sentences = read("\ufeff" + text.replace("\n", "\r\n"))
    assert list(map(glossed, sentences)) == GLOSSED
    assert [sentence.sent_id for sentence in sentences] == ["dogs.1", "dogs.3"]
    assert sentences[0].fine_tags[1].lower() == "v"
    assert "# text_en = The dogs saw the egg." in sentences[0].source


def test_an_export_from_elan_has_its_tiers_names_and_pseudo_words(read):
    record = (
        "\\block {0}\n\\ELANBegin {0}.5\n\\utterance_id a.{0}\n\\ELANEnd {0}.75\n"
        "\\utterance Kaluni miro.\n\\gramm_units # kalu-ni 0 miro\n"
        "\\rp_gloss # dog-PL 0_it see\n\\id 1 2 3 4\n\n"
    )
    sentences = read(record.format(1) + record.format(2))
    assert list(map(glossed, sentences)) == ["Kaluni/dog-PL miro/see ./_"] * 2
    assert {"# sent_id = a.2", "# AlignBegin = 2500"} <= set(sentences[1].source)


def test_tiers_overrule_the_choice(read):
    first, _ = read(TEXT, tiers="gloss=gn,tag=")
    assert first.glosses[:2] == ("chien-PL", "PST-voir") and not first.fine_tags
    assert read(TEXT, tiers="words=mb")[0].words == ("kaluni", "namiro", "sate")
    with pytest.raises(InputError, match=r"no tier is named 'gx'.*tx, mb"):
        read(TEXT, tiers="gloss=gx")


@pytest.mark.parametrize("width", [len, lambda cell: len(cell.encode())])
def test_columns_place_an_empty_cell_and_a_gloss_of_two_words(read, width):
    forms = ["ŋóló", "pɛ́", "mirɔ", "sa"]
    rows = {"tx": forms, "mb": forms, "ge": ["dog", "", "look at", "egg"]}
    (sentence,) = read("\\ref 1\n" + in_columns(rows, width))
    assert [gloss.replace("_", " ").strip() for gloss in sentence.glosses] == rows["ge"]


def test_columns_place_morphemes_without_hyphens_in_another_script(read):
    rows = {"tx": ["калуни", "", "миро"], "mb": ["kalu", "ni", "miro"], "ge": ["dog", "PL", "see"]}
    assert glossed(read("\\ref 1\n" + in_columns(rows))[0]) == "калуни/dog-PL миро/see"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("kalu miro sate|kalu miro sate|dog egg", "kalu/_ miro/_ sate/_"),
        ("kalu miro sate|kalu sate|dog egg", "kalu/dog miro/_ sate/egg"),
        ("kaluni miro|kalu -ni|dog -PL", "kaluni/dog-PL miro/_"),
        ("ehm kalu sate|kalu sate miro|dog egg see", "ehm/_ kalu/dog sate/egg"),
        ("kaluni miro sa|kalu -ni miro sa|dog see -PL egg", "kaluni/_ miro/_ sa/_"),
    ],
)
def test_no_gloss_shifts_onto_another_word(read, caplog, lines, expected):
    words, morphemes, glosses = lines.split("|")
    (sentence,) = read(f"\\ref odd.7\n\\tx {words}\n\\mb {morphemes}\n\\ge {glosses}\n")
    assert glossed(sentence) == expected
    assert f"# ge = {glosses}" in sentence.source
    assert "line 1 (odd.7)" in caplog.text


def test_lines_may_wrap_at_different_words(read, caplog):
    text = (
        "\\ref 1\n\\tx kalu miro\n\\mb kalu\n\\ge dog\n\n\\tx sate\n\\mb miro sate\n\\ge see\negg\n"
    )
    assert glossed(read(text)[0]) == "kalu/dog miro/see sate/egg"
    assert "line up" not in caplog.text


def test_tags_may_be_on_words_while_glosses_are_on_morphemes(read):
    (sentence,) = read("\\ref 1\n\\tx namiro sa\n\\mb na- miro sa\n\\ge PST- see egg\n\\ps v n\n")
    assert [tag.lower() for tag in sentence.fine_tags] == ["v", "n"]


def test_tags_that_ran_together_are_parted(read):
    record = "\\ref 1\n\\tx kaluni miro\n\\mb kalu -ni miro\n\\ge dog -PL see\n\\ps {}\n"
    sentences = read(2 * record.format("n -sfx v") + record.format("n -sfxv"))
    assert sentences[2].fine_tags == sentences[0].fine_tags


def test_a_record_may_have_only_its_transcription(read):
    text = "\\ref 1\n\\trs Kalu miro.\n\\tx kalu miro\n\\ge dog see\n\\ref 2\n\\trs Sate, pela!\n"
    first, second = read(text)
    assert first.glosses[:2] == ("dog", "see") and second.words == ("Sate", ",", "pela", "!")


def test_without_references_a_record_ends_with_its_translation(read):
    text = "\\tx kalu\n\\ge dog\n\\tx miro\n\\ge see\n\\ft a\n\n\\tx sate\n\\ge egg\n\\ft b\n"
    assert list(map(glossed, read(text))) == ["kalu/dog miro/see", "sate/egg"]


def test_the_advice_on_a_legacy_encoding_works(read):
    text = "\\ref 1\n\\tx kälu mi\x81o\n\\ge dog see\n"
    for encoding in ("utf-8", "cp1252"):
        with pytest.raises(InputError, match=r"line 2.*--encoding.*latin-1"):
            read(text, "latin-1", encoding=encoding)
    assert read(text, "latin-1", encoding="latin-1")[0].words == ("kälu", "mi\x81o")


def test_a_dictionary_is_sent_to_word_list(read):
    text = (
        "\\lx kalu\n\\ge dog\n\\xv kalu miro\n\\xe It sees.\n\\lx sa\n\\xv sa hado\n\\xe It is.\n"
    )
    with pytest.raises(InputError, match=r"--word-list.*--tiers words=xv"):
        read(text)
    sentences = read(text, tiers="words=xv")
    assert [sentence.words for sentence in sentences] == [("kalu", "miro"), ("sa", "hado")]


def test_a_file_without_words_or_past_the_limit_is_refused(read, monkeypatch):
    with pytest.raises(InputError, match="--tiers words=NAME"):
        read("\\_sh v3.0\n\\ref 1\n\\dt 2020\n")
    monkeypatch.setattr(toolbox, "MAX_SIZE", 100)
    with pytest.raises(InputError, match="Split it"):
        read(TEXT)


@pytest.mark.parametrize(
    ("tiers", "expected"),
    [
        (
            "\\m kalu-ni - miro\n\\p N-SFX - V\n\\g dog-PL - see",
            "Kaluni/dog-PL ,/_ -/_ miro/see ./_",
        ),
        ("\\g dog-PL see", "Kaluni/dog-PL ,/_ -/_ miro/see ./_"),
        ("\\m kalu-ni miro\n\\g ", "Kaluni/_ ,/_ -/_ miro/_ ./_"),
    ],
)
def test_sigmorphon_in_both_tracks_and_covered(read, caplog, tiers, expected):
    sentences = read(f"\\t Kaluni, - miro.\n{tiers}\n\n" * 2 + "\\t Sa\n\\l The egg.\n")
    assert list(map(glossed, sentences)) == [expected, expected, "Sa/_"]
    assert "as sigmorphon" in caplog.text and "line up" not in caplog.text
