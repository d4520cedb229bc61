"""Tokens are joined, clauses cut apart and ellipses filled in, before anything is parsed."""

import pytest

from entail.semantics.clauses import clauses
from entail.semantics.ellipsis import without_ellipsis
from entail.semantics.tokens import Token, joined
from entail.text.language import english

TAGS = {
    "VERB": "saw sang left went said wants promised sing knows",
    "AUX": "is has have did",
    "ADP": "by on than",
    "PART": "not",
    "DET": "a the",
    "NOUN": "dog car train cat",
    "ADJ": "taller",
    "ADV": "so too why then",
    "PRON": "she",
    "CCONJ": "and or",
    "SCONJ": "if that before",
    "PUNCT": ", .",
}
TAG_OF = {word: tag for tag, words in TAGS.items() for word in words.split()}


def tokens(text):
    words = text.split()
    tags = [TAG_OF.get(word, "PROPN") for word in words]
    tags = [
        tag if word != "to" else "ADP" if "".join(words[index + 1 :][:1]).istitle() else "PART"
        for index, (word, tag) in enumerate(zip(words, tags, strict=True))
    ]
    return list(map(Token, words, words, tags))


def spelled(sentence):
    return " ".join(token.form for token in sentence)


@pytest.mark.parametrize(
    "text",
    [
        "at_least_three_of_the dogs used_to sing",
        "she is going to town in_front_of a_few dogs",
        "the rope is used to pull the most famous cart",
        "not all dogs are able_to sing instead_of two_hundred cats",
    ],
)
def test_phrases_become_one_token(text):
    words = text.replace("_", " ").split()
    found = joined([Token(word, word) for word in words], english(), {"sing", "pull"}.__contains__)
    assert [token.form.replace(" ", "_") for token in found] == text.split()


@pytest.mark.parametrize(
    "text",
    [
        "Ana sang |, Bo left |, and Cy sang .",
        "Ana saw Bo , Cy and Di |, Ed and Flo have left",
        "Ana is taller than Bo and Cy |and Di is taller than Ed",
        "Ana sang |and if Bo sang then Cy left",
        "if Ana sang and Bo sang , Cy left",
        "Ana sang , if Bo left",
        "Ana said that Bo sang and Cy left",
        "Ana sang or Bo left",
        "Ana , Bo and Cy sang",
    ],
)
def test_a_cut_falls_between_whole_clauses(text):
    expected = [part.lstrip(", ").removeprefix("and ").strip() for part in text.split("|")]
    assert list(map(spelled, clauses(tokens(text.replace("|", "")), english()))) == expected


@pytest.mark.parametrize(
    ("earlier", "clause", "filled"),
    [
        ("Ana saw a dog .", "so did Bo .", "Bo saw a dog"),
        ("Ana saw a dog", "Bo did not", "Bo did not saw a dog"),
        ("Ana sang on Monday", "Bo did on Friday", "Bo sang on Friday"),
        ("", "Ana left before Bo did", "Ana left before Bo left"),
        ("Ana promised to sing", "she did", "she sing"),
        ("Ana sang", "Bo wants to", "Bo wants to sang"),
        (
            "",
            "Ana went to Rome by car , and Bo by train",
            "Ana went to Rome by car , and Bo went to Rome by train",
        ),
        ("", "Ana saw a dog , and Bo a cat", "Ana saw a dog , and Bo saw a cat"),
        ("Ana sang .", "on Friday .", "Ana sang on Friday"),
        ("Ana saw a dog .", "and a cat .", "Ana saw a cat"),
        ("Ana left .", "Bo knows why .", "Bo knows why Ana left"),
        ("Ana sang .", "Bo saw a dog .", None),
        ("Ana saw a dog .", "the cat", None),
    ],
)
def test_what_is_left_out_is_filled_in(earlier, clause, filled):
    found = without_ellipsis(tokens(clause), tokens(earlier), english())
    assert (found and spelled(found)) == filled
