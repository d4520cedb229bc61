import random
import textwrap
from itertools import product
from pathlib import Path

import pytest

from induce.readers.source import CorpusFile
from induce.tagging.plain_text import read_prose
from induce.tagging.tokeniser import Tokeniser
from induce.tagging.wrapping import unwrapped

TRANSCRIPT = Path(__file__).parents[2] / "fixtures" / "cases" / "transcript.txt"
WORDS = ["tama'", "miko", "'ulu", "pélo", "ritu'", "sa'e", "mo:ti", "ka", "nopanopa"]


def made_up(count, lengths, words=WORDS):
    draw = random.Random(0)
    return [" ".join(draw.choices(words, k=draw.choice(lengths))) for _ in range(count)]


def sentences(lines):
    return ["".join(s.words) for s in Tokeniser.of_forms(WORDS).split("\n".join(lines))]


def unspaced(lines):
    return [line.replace(" ", "") for line in lines]


def test_no_choice_of_final_stops_merges_a_transcript():
    lines = TRANSCRIPT.read_text("utf-8").splitlines()
    for stops in product(["", ".", " ?"], repeat=len(lines)):
        marked = list(map(str.__add__, lines, stops))
        assert list(unwrapped(marked)) == marked


@pytest.mark.parametrize("lengths", [range(1, 25), [11]], ids=["varied", "even"])
@pytest.mark.parametrize("letters", [[], ["!nama", "se?em"], ["po?"], ["yes."]])
@pytest.mark.parametrize("stopped", [0, 0.02, 0.3, 0.9])
@pytest.mark.parametrize("case", [str, str.capitalize])
def test_a_long_transcript_keeps_its_lines(lengths, letters, stopped, case):
    draw = random.Random(1)
    lines = [
        case(line) + ("." if draw.random() < stopped else "")
        for line in made_up(200, lengths, WORDS * 3 + letters)
    ]
    assert list(unwrapped(lines)) == lines


@pytest.mark.parametrize("width", [40, 72, 120])
@pytest.mark.parametrize("case", [str, str.capitalize])
@pytest.mark.parametrize(("size", "gap"), [(60, []), (4, [""]), (1, [""]), (1, [])])
def test_wrapped_prose_is_joined(width, case, size, gap):
    prose = [case(line) + "." for line in made_up(60, range(3, 40))]
    paragraphs = (" ".join(prose[start : start + size]) for start in range(0, 60, size))
    lines = [line for text in paragraphs for line in (*textwrap.wrap(text, width), *gap)]
    assert sentences(lines) == unspaced(prose)


def test_a_title_and_a_list_keep_their_lines_beside_a_short_wrapped_paragraph():
    lines = [
        "The Owl",
        "The old owl that lives in the barn behind our house went",
        "out at dusk. It came back with a mouse, which it gave to the",
        "smallest of its young.",
    ]
    assert list(unwrapped(lines)) == [lines[0], " ".join(lines[1:])]
    listed = ["an owl that lives in the barn behind the house of my aunt", "a mouse"]
    assert list(unwrapped([*lines, "", *listed]))[-2:] == listed


def test_a_long_file_is_not_cut_inside_a_sentence():
    prose = [line + "." for line in made_up(1200, range(3, 40))]
    lines = enumerate(textwrap.wrap(" ".join(prose), 72), 1)
    passages = []

    def tag(text):
        passages.append(text)
        return Tokeniser.of_forms(WORDS).split(text)

    read = read_prose(lines, CorpusFile("prose.txt", "utf-8", True), tag)
    assert ["".join(sentence.words) for sentence in read] == unspaced(prose)
    assert len(passages) > 1
