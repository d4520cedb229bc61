import pytest

from entail.arguments.hearst import Matcher
from entail.text.language import Language, english
from induce import InputError, Sentence


def matches(text, patterns=None):
    sentence = Sentence.from_text(text)
    relations = Matcher(patterns or english().patterns)(sentence)
    return {
        (r.shape[1:], sentence.words[r.arguments[0]], sentence.words[r.head]) for r in relations
    }


def test_a_list_of_noun_phrases_gives_each_head():
    text = "night/NOUN birds/NOUN such/ADJ as/ADP barn/NOUN owls/NOUN and/CCONJ the/DET kiwi/NOUN"
    assert matches(text) == {
        ("hypernym", "owls", "birds"),
        ("hypernym", "kiwi", "birds"),
        ("sibling", "owls", "kiwi"),
    }
    assert ("hypernym", "Owls", "birds") in matches("Owls/NOUN OR/CCONJ other/ADJ birds/NOUN")
    assert matches("owls/NOUN hunt/VERB as/ADP such/ADJ") == set()


def test_another_language_brings_its_own_patterns(tmp_path):
    (tmp_path / "fr.toml").write_text(
        '\ufeff[patterns]\r\nnoun_phrase = "DET? NOUN+ ADJ*"\r\nhead = "first"\r\n'
        'hypernym = ["Y comme X..."]\r\n'
    )
    text = "oiseaux/NOUN nocturnes/ADJ comme/ADP le/DET hibou/NOUN grand-duc/NOUN"
    patterns = Language.load(tmp_path / "fr.toml").patterns
    assert matches(text, patterns) == {("hypernym", "hibou", "oiseaux")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[words", "is not TOML"),
        ("[word]\nnegation = []", "'word' is no section"),
        ('[words]\nnegation = "ez"', r"\[words\] cannot hold 'negation'"),
        ('[patterns]\nhypernym = ["X such as X"]', "needs X and Y, once"),
        ('[patterns]\nhead = "left"', "first or last"),
    ],
)
def test_a_faulty_language_file_is_named(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        Matcher(Language.load(tmp_path / "mine.toml").patterns)
