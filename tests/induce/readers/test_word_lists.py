import logging

import pytest

from induce import InputError
from induce.corpus.word_list import Entry
from induce.readers import word_lists
from induce.readers.word_lists import read_word_list


@pytest.fixture
def read(tmp_path):
    def entries(text, name="list.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_word_list(tmp_path / name, encoding)

    return entries


TAGGED = [Entry("kalu", "NOUN"), Entry("miro", "VERB"), Entry("sa te", "NOUN")]
GLOSSED = [Entry("kalu", "N", "dog"), Entry("miro", "VT", "look at"), Entry("sa te", "N", "egg")]


@pytest.mark.parametrize(
    "text",
    [
        "kalu\tNOUN\nmiro\tVERB\nsa te\tNOUN\n",
        "kalu NOUN\nmiro   verb\nsa te NOUN",
        "\ufeffMy words;\r\n;\r\nWord;Tag\r\nkalu;noun\r\n\r\nmiro;VERB\r\nsa te;NOUN\r\nno;\r\n",
        '# nouns, and a verb\n"kalu","NOUN"\nmiro, VERB\n#later\nsa te,NOUN,,\n',
        "My word list\n\nkalu NOUN\nmiro VERB\nsa te NOUN\n",
        "Field notes, second trip\nkalu,NOUN\nmiro,VERB\nsa te,NOUN\n",
        "word part of speech\nkalu NOUN\nmiro VERB\nsa te NOUN\n",
        'POS,Notes,Headword\nNOUN,"two\nlines",kalu\nVERB,,miro\nNOUN,"a, b",sa te\n',
        "Tavi\tPOS\nkalu\tNOUN\nmiro\tVERB\nsa te\tNOUN\n",
        "# word\ttag\nkalu\tNOUN\nmiro\tVERB\nsa te\tNOUN\n",
        "NOUN\tkalu\nVERB\tmiro\nNOUN\tsa te\n",
        "1,kalu,40,NOUN\n2,miro,31,VERB\n3,sa te,7,NOUN\n",
        "kalu\tNOUN\nmiro  VERB\nsa te\t\tNOUN\nkalu\tNOUN\n",
        "ID,Language_ID,Headword,Part_Of_Speech\ne1,t,kalu,noun\ne2,t,miro,verb\ne3,t,sa te,noun\n",
    ],
)
def test_rows_as_people_save_them(read, text):
    assert read(text) == TAGGED


@pytest.mark.parametrize(
    "text",
    [
        "kalu\tn\tdog\nmiro\tvt\tlook at\nsa te\tn\tegg\n",
        "kalu n dog\nmiro vt look at\nsa te n egg\n",
        "kalu;dog;n\nmiro;look at;vt\nsa te;egg;n\n",
        "English,Tavi,Category\ndog,kalu,n\nlook at,miro,vt\negg,sa te,n\n",
    ],
)
def test_rows_with_glosses_and_the_users_tags(read, text):
    assert read(text) == GLOSSED


def test_a_list_in_another_script_and_encoding(read):
    entries = [Entry("дом", "СУЩ"), Entry("идти", "ГЛ")]
    assert read("Слово;Часть речи\nдом;сущ\nидти;гл\n", encoding="cp1251") == entries


@pytest.mark.parametrize("text", ["a\tn/v\n", "a n, v\nb n\nc n\n", 'a,"n, v"\n', "a;n|v\n"])
def test_a_cell_may_hold_several_tags(read, text):
    assert read(text)[:2] == [Entry("a", "N"), Entry("a", "V")]


def test_a_tag_keeps_its_brackets(read):
    assert read("a\tn (m, f)\n") == [Entry("a", "N (M, F)")]


@pytest.mark.parametrize("separator", "\t ")
def test_marks_may_be_words_and_letters(read, separator):
    forms = ["word", "'ala", '"', "#", "#a", "=", "=ka", "-ni", "tag", "ba2", '"o', "!xo"]
    entries = read("".join(f"{form}{separator}NOUN\n" for form in forms))
    assert entries == [Entry(form, "NOUN") for form in forms]


def test_a_column_that_never_repeats_holds_glosses(read):
    entries = [Entry(f"ka{letter}", "_", f"thing {letter}") for letter in "abcdefghijklm"]
    assert read("".join(f"{entry.form}\t{entry.gloss}\n" for entry in entries)) == entries


def test_a_cldf_wordlist_gives_glosses_for_one_language(read):
    table = "ID,Language_ID,Parameter_ID,Value,Form\n1,t,12_hand,pa (arm),pa\n2,t,13_egg,sa,sa\n"
    assert read(table) == [Entry("pa", "_", "hand"), Entry("sa", "_", "egg")]
    with pytest.raises(InputError, match=r"2 languages \(t, u\)"):
        read(table + "3,u,13_egg,ho,ho\n")


MDF = r"""\_sh v3.0  400  MDF 4.0

\lx kalu1
\a kal
\ps n
\gn chien
\ge dog ; hound
\ps vt
\ge hunt
\ge follow
  closely
\se kalu mo
\ps n
\ge puppy

\lx -ka
\ps sfx
\ge PL

\lx miro
\hm 2
\lc miroa
\va mero, -mro
\ge see
\ps v
"""


def test_a_toolbox_dictionary(read, caplog):
    senses = [("N", "dog"), ("VT", "hunt"), ("VT", "follow closely")]
    with caplog.at_level(logging.INFO, "induce"):
        assert read(MDF) == [
            *(Entry(form, *sense) for form in ("kalu", "kal") for sense in senses),
            Entry("kalu mo", "N", "puppy"),
            *(Entry(form, "V", "see") for form in ("miro", "miroa", "mero")),
        ]
    (line,) = caplog.messages
    assert "6 words" in line and r"\lx, \ps, \ge" in line and "1 marked as affixes" in line


def test_digits_on_most_headwords_are_tones(read):
    entries = read("\\lx ma3\n\\ps n\n\\lx ko1\n\\ps v\n")
    assert entries == [Entry("ma3", "N"), Entry("ko1", "V")]


LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13">
<entry id="kelu"><lexical-unit><form lang="qaa"><text>kelu</text></form></lexical-unit>
  <relation type="_component-lexeme" ref="kalu"><trait name="variant-type" value="Free"/></relation>
</entry>
<entry id="kalu">
  <lexical-unit><form lang="qaa"><text>ka<span lang="qaa">lu</span></text></form>
    <form lang="qaa-Zxxx-x-audio"><text>kalu.wav</text></form></lexical-unit>
  <trait name="morph-type" value="stem"/>
  <citation><form lang="qaa"><text>kalua</text></form></citation>
  <variant><form lang="qaa"><text>kal</text></form></variant>
  <sense><grammatical-info value="Noun"/>
    <gloss lang="fr"><text>chien</text></gloss><gloss lang="en"><text>dog</text></gloss>
    <subsense><definition><form lang="en"><text>rogue</text></form></definition></subsense>
  </sense>
</entry>
<entry><lexical-unit><form lang="qaa"><text>ka</text></form></lexical-unit>
  <trait name="morph-type" value="suffix"/><sense><grammatical-info value="Noun"/></sense></entry>
<entry dateDeleted="2020-01-01"><lexical-unit><form lang="qaa"><text>old</text></form>
  </lexical-unit><sense><grammatical-info value="Verb"/></sense></entry>
</lift>
"""


@pytest.mark.parametrize("name", ["tavi.lift", "tavi.xml"])
def test_a_lift_dictionary(read, name):
    forms = "kalu", "kalua", "kal", "kelu"
    entries = [Entry(form, "NOUN", gloss) for form in forms for gloss in ("dog", "rogue")]
    assert read(LIFT, name) == entries


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no word has a tag"),
        ("kalu\nmiro\n", "no word has a tag"),
        ("word\ttag\nkalu\t\n", "no word has a tag"),
        ("# text = a\n1\ta\t_\tNOUN\t_\t_\t0\troot\t_\t_\n", "is CoNLL-U"),
        ("\\ref 1\n\\tx kalu miro\n\\ge dog see\n", "Give interlinear text to --train"),
        (LIFT[:400], "XML"),
        ("kalu\tNOUN\n\0\n", "line 2: this is binary"),
    ],
)
def test_what_is_no_word_list_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_list_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(word_lists, "MAX_ENTRIES", 2)
    with pytest.raises(InputError, match="at most"):
        read("a n\nb n\nc n\n")
