"""Time and peak memory of reading interlinear text, against its size.

python benchmarks/interlinear.py [--words 25000 100000 400000] [--formats eaf flextext toolbox]

The texts are generated: ten words to a sentence, with a reference and a translation, and two
morphemes to a word, each with a gloss and a tag. A fresh process reads each into a list.
"""

import argparse
import json
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

LENGTH = 10
TRANSLATION = "It is the translation of a sentence."

Word = tuple[tuple[str, str, str], ...]
"""The form, gloss and tag of each morpheme."""


def sentences(words: int) -> Iterator[list[Word]]:
    """Draw stems by Zipf's law, so that the vocabulary grows with the text."""
    generator, letters = random.Random(0), str.maketrans("0123456789", "aeioukmnst")
    for _ in range(words // LENGTH):
        stems = [str(int(50_000 ** generator.random())).translate(letters) for _ in range(LENGTH)]
        suffixes = generator.choices(["ka", "mi", "su", "to", "ne"], k=LENGTH)
        yield [
            ((stem, stem[::-1], "nv"[len(stem) % 2]), (f"-{suffix}", suffix.upper(), "sfx"))
            for stem, suffix in zip(stems, suffixes, strict=True)
        ]


def spelled(word: Word) -> str:
    return "".join(form.strip("-") for form, _, _ in word)


def flextext(words: int) -> Iterator[str]:
    def items(**values: str) -> str:
        return "".join(f'<item type="{k}" lang="en">{text}</item>\n' for k, text in values.items())

    yield "<document><interlinear-text><paragraphs><paragraph><phrases>\n"
    for number, sentence in enumerate(sentences(words)):
        yield f"<phrase>{items(segnum=str(number), gls=TRANSLATION)}<words>\n"
        for word in sentence:
            parts = (
                f"<morph>{items(txt=form, gls=gloss, msa=tag)}</morph>" for form, gloss, tag in word
            )
            yield f"<word>{items(txt=spelled(word))}<morphemes>"
            yield f"{''.join(parts)}</morphemes></word>\n"
        yield "</words></phrase>\n"
    yield "</phrases></paragraph></paragraphs></interlinear-text></document>\n"


def eaf(words: int) -> Iterator[str]:
    def annotation(tag: str, name: str, links: str, text: str) -> str:
        value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        return f'<ANNOTATION><{tag} ANNOTATION_ID="{name}" {links}>{value}</{tag}></ANNOTATION>\n'

    def tier(name: str, parent: str, texts: Iterator[str], each: int = 1) -> Iterator[str]:
        yield f'<TIER TIER_ID="{name}" PARENT_REF="{parent}">\n'
        for index, text in enumerate(texts):
            before = f' PREVIOUS_ANNOTATION="{name}{index - 1}"' if index % each else ""
            links = f'ANNOTATION_REF="{parent}{index // each}"{before}'
            yield annotation("REF_ANNOTATION", f"{name}{index}", links, text)
        yield "</TIER>\n"

    def cells(column: int) -> Iterator[str]:
        return (part[column] for sentence in sentences(words) for word in sentence for part in word)

    count = words // LENGTH
    yield "<ANNOTATION_DOCUMENT><TIME_ORDER>\n"
    yield from (f'<TIME_SLOT TIME_SLOT_ID="t{i}" TIME_VALUE="{i}000"/>\n' for i in range(count + 1))
    yield '</TIME_ORDER><TIER TIER_ID="ref">\n'
    for i in range(count):
        links = f'TIME_SLOT_REF1="t{i}" TIME_SLOT_REF2="t{i + 1}"'
        yield annotation("ALIGNABLE_ANNOTATION", f"ref{i}", links, f"text.{i}")
    yield "</TIER>\n"
    yield from tier("ft", "ref", iter([TRANSLATION] * count))
    yield from tier("tx", "ref", (spelled(word) for s in sentences(words) for word in s), LENGTH)
    yield from tier("mb", "tx", cells(0), 2)
    yield from tier("ge", "mb", cells(1))
    yield from tier("ps", "mb", cells(2))
    yield "</ANNOTATION_DOCUMENT>\n"


def toolbox(words: int) -> Iterator[str]:
    yield "\\_sh v3.0  400  Text\n"
    for number, sentence in enumerate(sentences(words)):
        yield f"\n\\ref text.{number}\n\\tx {''.join(f'{spelled(w):16}' for w in sentence)}\n"
        for column, marker in enumerate(("mb", "ge", "ps")):
            yield f"\\{marker} {''.join(f'{part[column]:8}' for w in sentence for part in w)}\n"
        yield f"\\ft {TRANSLATION}\n"


WRITERS = {"eaf": eaf, "flextext": flextext, "toolbox": toolbox}


def measure(path: Path) -> dict[str, Any]:
    from induce import read_corpus

    started, processor = time.perf_counter(), time.process_time()
    corpus = list(read_corpus(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "format": path.name,
        "glossed_words": sum(len(sentence.morpheme_glosses or ()) for sentence in corpus),
        "file_megabytes": round(path.stat().st_size / 2**20),
        "seconds": round(time.perf_counter() - started, 1),
        "cpu_seconds": round(time.process_time() - processor, 1),
        "peak_megabytes": peak // (2**20 if sys.platform == "darwin" else 2**10),
        "load_average": round(os.getloadavg()[0], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[25_000, 100_000, 400_000])
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    options = parser.parse_args()
    for name in options.formats:
        for words in options.words:
            with tempfile.TemporaryDirectory() as folder:
                with (path := Path(folder, name)).open("w", encoding="utf-8") as file:
                    file.writelines(WRITERS[name](words))
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    print(json.dumps(pool.submit(measure, path).result()), flush=True)


if __name__ == "__main__":
    main()
