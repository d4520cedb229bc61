import json

import pytest

from entail.text import reading
from induce import InputError
from induce.readers.read import CorpusReader
from induce.tagging import tokens

TEXT = "R&amp;D costs &lt; 5&amp;nbsp;euros.&lt;br&gt;Fish &amp; chips &copy stay."
CLEAN = ["Food", "R&D costs < 5\xa0euros. Fish & chips &copy stay."]


def lines(tmp_path, text):
    (tmp_path / "wiki_00").write_text(text)
    assert not reading.is_tagged(tmp_path / "wiki_00", CorpusReader())
    return [line for line in reading.text_lines([tmp_path / "wiki_00"], "utf-8") if line]


def test_wikiextractor_3_in_both_of_its_forms(tmp_path):
    marked = f'<doc id="1" url="?curid=1" title="Food">\nFood\n\n{TEXT}\n</doc>\n'
    assert lines(tmp_path, marked)[1:-1] == CLEAN
    article = {"id": "1", "revid": "2", "url": "?curid=1", "title": "Food", "text": TEXT}
    assert lines(tmp_path, f"{json.dumps(article)}\n\n" * 2) == CLEAN * 2


@pytest.mark.parametrize("second", ['{"id": "2"}', '{"text": "cut', '{"text": 5}', "[]"])
def test_a_line_of_json_without_text_is_named(tmp_path, second):
    with pytest.raises(InputError, match="wiki_00, line 2"):
        lines(tmp_path, '{"text": "Owls hoot."}\n' + second)


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("owls hunt mice\nmice hide\ndo they?\n", [3, 2, 3]),
        ("Owls hunt. The mice that live in the barn\nhide from them.\n", [3, 11]),
    ],
)
def test_a_line_is_a_sentence_unless_the_text_is_wrapped(tmp_path, text, lengths):
    (tmp_path / "text.txt").write_text(text)
    (piece,) = reading.text_pieces(reading.text_lines([tmp_path / "text.txt"], "utf-8"), 100)
    assert list(map(len, tokens.sentences(piece))) == lengths


def test_prose_is_not_taken_for_tagged_text(tmp_path, corpus):
    (tmp_path / "prose.txt").write_text("Well, yes\nCats, dogs\nFirst, we eat and/or sleep.\n")
    assert not reading.is_tagged(tmp_path / "prose.txt", CorpusReader())
    assert reading.is_tagged(corpus, CorpusReader())


def test_interlinear_text_is_read_if_most_of_its_words_have_tags(toy, tmp_path):
    story = toy.with_name("story.flextext")
    assert reading.is_tagged(story, CorpusReader())
    with pytest.raises(InputError, match="most words of the corpus have no tag"):
        list(reading.tagged_pieces([story], CorpusReader(), 100))
    (tmp_path / "a.txt").write_text("\\t Kata miru ni.\n\\m kata miru ni\n\\p n v ***\n")
    (piece,) = reading.tagged_pieces([tmp_path / "a.txt"], CorpusReader(), 100)
    assert piece[0].tags == ("N", "V", "X", "PUNCT")
