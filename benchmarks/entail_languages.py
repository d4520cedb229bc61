"""Which corpora `entail build` takes for English, as tagged text and as plain text.

    python benchmarks/entail_languages.py FILE...

A CoNLL-U file is tried with its tags and without, whole and in pieces of three sentences. Any other
file is read as plain text.
"""

import sys
from pathlib import Path
from statistics import fmean

from entail.text.english import is_english_word
from entail.text.is_english import foreign_passage, function_word_counts, is_english
from entail.text.reading import text_lines
from induce import read_corpus


def passes(lines: list[str]) -> bool:
    return foreign_passage(lines, is_english_word) is None


def main(paths: list[Path]) -> None:
    print("file; share of English function words; English when tagged, plain; share of pieces")
    for path in paths:
        if path.suffix != ".conllu":
            print(f"{path.name:44} plain: {passes(list(text_lines([path], 'utf-8')))}")
            continue
        sentences = list(read_corpus(path))
        lines = [" ".join(sentence.words) for sentence in sentences]
        words = ((w, t, 1) for s in sentences for w, t in zip(s.words, s.tags, strict=True))
        english, total = function_word_counts(words)
        pieces = [slice(start, start + 3) for start in range(0, len(sentences), 3)]
        print(
            f"{path.name:44} {english / max(total, 1):.2f}",
            f"{is_english(sentences)!s:5} {passes(lines)!s:5}",
            f"{fmean(is_english(sentences[piece]) for piece in pieces):.2f}",
            f"{fmean(passes(lines[piece]) for piece in pieces):.2f}",
        )


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:]))) if sys.argv[1:] else sys.exit(__doc__)
