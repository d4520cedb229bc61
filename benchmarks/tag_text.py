"""Tag plain English text and print it as CoNLL-U, as input for the training benchmarks.

python benchmarks/tag_text.py 200000 DIR > wiki200k.conllu
"""

import sys
from collections.abc import Iterator
from itertools import islice

from entail.text import reading
from entail.text.english import english_tagger
from induce.corpus.sentence import Sentence
from induce.readers.read import corpus_files
from induce.tagging import tokens


def tagged(paths: list[str]) -> Iterator[Sentence]:
    tagger, lines = english_tagger(), reading.text_lines(corpus_files(paths), "utf-8")
    for piece in reading.text_pieces(lines, reading.PIECE_WORDS):
        yield from tagger.tag_all(list(tokens.sentences(piece)))


if __name__ == "__main__":
    if len(sys.argv) < 3 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    with open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False) as out:
        for sentence in islice(tagged(sys.argv[2:]), int(sys.argv[1])):
            rows = enumerate(zip(sentence.words, sentence.lemmas, sentence.tags, strict=True), 1)
            lines = [f"{i}\t{w}\t{lemma}\t{tag}\t_\t_\t_\t_\t_\t_\n" for i, (w, lemma, tag) in rows]
            out.write("".join(lines) + "\n")
