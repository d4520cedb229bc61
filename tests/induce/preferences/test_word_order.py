import pytest

from induce import InputError, Sentence, induce_grammar
from induce.preferences.word_order import read_word_order


@pytest.mark.parametrize(
    "text",
    [
        "adjective after noun\nobject before verb\n",
        "\ufeffWord order\r\n\r\nAdjectives follows nouns  # mostly\r\nverb after object\r\n",
        "adjective;after;noun\nobject\tbefore\tverb\n",
        "estimated order  share\nadjective after noun  91%  82-100  51\n"
        "adverb unclear verb  28% before\nobject before verb  100%  89-100  32\n",
    ],
)
def test_a_file_as_people_write_it(tmp_path, text):
    (tmp_path / "order").write_bytes(text.encode())
    assert read_word_order(tmp_path / "order") == {"adjective": False, "object": True}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["", "adjectve after noun"], "line 2: .* Did you mean 'adjective after noun'"),
        (["object before verb", "verb before object"], "line 2: an earlier line"),
    ],
)
def test_faults(lines, message):
    with pytest.raises(InputError, match=message):
        read_word_order(lines)


@pytest.mark.parametrize("side", ["before", "after"])
def test_a_fact_settles_what_the_text_leaves_open(side):
    text = [Sentence.from_text(f"a{n % 5}/NOUN big/ADJ b{n % 7}/NOUN saw/VERB") for n in range(30)]
    grammar = induce_grammar(text, word_order=[f"adjective {side} noun"])
    assert next(grammar.parse(text)).derivation_heads[1] == {"before": 3, "after": 1}[side]
    row = next(row for row in grammar.summary().word_order if row.dependent == "adjective")
    assert (row.before > 0.5) == (side == "before")


def test_a_first_line_that_states_an_order_is_not_passed_over_as_a_heading():
    with pytest.raises(InputError, match="line 1: 'word order: sov' is not"):
        read_word_order(["Word order: SOV", "adjective after noun"])
