"""Check a search's counts against loops over another library's trees, and time the command.

python benchmarks/search.py DIR [--speed]

DIR has the folders field and treebanks, all of whose files are counted. --speed instead times whole
commands on 100,000 words of English: as a gold file, a run from words alone, and two projects.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import conllu

import induce
from induce.editor.importing import add, read_texts
from induce.editor.project import Project
from induce.editor.retraining import retrain_here
from induce.readers.read import CorpusReader

WORDS, REPEATS = 100_000, 5
TIMED = (
    "V -[nsubj]-> S; V -[obj]-> O; O << S",
    "X [upos=NOUN] without { X -[det]-> D }",
    "H -> D",
    "hous",
)

Word = dict[str, Any]


def under(words: list[Word], head: Word, *labels: str) -> list[Word]:
    return [w for w in words if w["head"] == head["id"] and (not labels or w["deprel"] in labels)]


def feature(word: Word, name: str) -> str | None:
    return (word["feats"] or {}).get(name)


def arcs(words: list[Word]) -> Iterator[tuple[Word, Word]]:
    return ((words[word["head"] - 1], word) for word in words if word["head"])


def is_below(words: list[Word], word: Word, top: Word) -> bool:
    head = word["head"]
    return bool(head) and (head == top["id"] or is_below(words, words[head - 1], top))


LOOPS: dict[str, Callable[[list[Word]], int]] = {
    "V [upos=VERB]; V -[nsubj]-> S; V -[obj]-> O; O << S": lambda words: sum(
        o["id"] < s["id"]
        for v in words
        if v["upos"] == "VERB"
        for s in under(words, v, "nsubj")
        for o in under(words, v, "obj")
    ),
    "V [upos=VERB] without { V -[1=nsubj]-> S }": lambda words: sum(
        v["upos"] == "VERB" and all(w["deprel"].split(":")[0] != "nsubj" for w in under(words, v))
        for v in words
    ),
    "A [upos=ADJ|DET]; N [upos=NOUN]; A < N": lambda words: sum(
        a["upos"] in ("ADJ", "DET") and n["upos"] == "NOUN" for a, n in pairwise(words)
    ),
    "H -[^punct|case]-> D; D [upos<>NOUN]; length(H,D) > 3; H [upos]": lambda words: sum(
        d["deprel"] not in ("punct", "case") and d["upos"] != "NOUN" and abs(h["id"] - d["id"]) > 3
        for h, d in arcs(words)
    ),
    "H -[conj]-> A; H -[conj]-> B": lambda words: sum(
        len(under(words, h, "conj")) * (len(under(words, h, "conj")) - 1) for h in words
    ),
    "N [upos=NOUN] with { N -[1=acl]-> V; V -> X }": lambda words: sum(
        any(v["deprel"].split(":")[0] == "acl" and under(words, v) for v in under(words, n))
        for n in words
        if n["upos"] == "NOUN"
    ),
    "V [upos=VERB]; V ->> P; P [upos=PRON]": lambda words: sum(
        v["upos"] == "VERB" and is_below(words, p, v)
        for p in words
        if p["upos"] == "PRON"
        for v in words
    ),
    'X [lemma=re"a.*"]|[form="the"|"de"]': lambda words: sum(
        x["form"] in ("the", "de") or (x["lemma"][0] == "a") for x in words
    ),
}
OF_FEATURES: dict[str, Callable[[list[Word]], int]] = {
    "V -[nsubj]-> S; S [Case=Erg|Nom]; V << S": lambda words: sum(
        s["deprel"] == "nsubj" and feature(s, "Case") in ("Erg", "Nom") and v["id"] < s["id"]
        for v, s in arcs(words)
    ),
    "N -[amod]-> A; N.Number = A.Number": lambda words: sum(
        a["deprel"] == "amod" and feature(a, "Number") == (feature(n, "Number") or "")
        for n, a in arcs(words)
    ),
}
"""These are left out where glosses stand in for features, which a loop would not see."""


def counts(file: Path) -> Iterator[tuple[str, int, int]]:
    """Each query, with the search's count and the loop's."""
    text = file.read_text("utf-8")
    trees = [[w for w in tree if isinstance(w["id"], int)] for tree in conllu.parse(text)]
    for query, loop in (LOOPS | ({} if "Gloss=" in text else OF_FEATURES)).items():
        yield query, len(induce.search(file, query)), sum(map(loop, trees))


def compare(data: Path) -> None:
    files = sorted(f for group in ("field", "treebanks") for f in data.glob(f"{group}/*/*.conllu"))
    rows = [(file, *row) for file in files for row in counts(file)]
    for file, query, ours, theirs in rows:
        if ours != theirs:
            print(f"{file}: {query}: {ours}, and by the loop {theirs}")
    equal, matches = sum(row[2] == row[3] for row in rows), sum(row[3] for row in rows)
    print(
        f"{equal} of {len(rows)} counts are equal, in {len(files)} files with {matches:,} matches."
    )


def command(*words: object) -> float:
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "induce", *map(str, words)], check=True, capture_output=True
    )
    return time.perf_counter() - started


def speed(data: Path, folder: Path) -> None:
    blocks, lines, words = [], [], 0
    for tree in conllu.parse(next(data.glob("treebanks/UD_English*/*train*")).read_text("utf-8")):
        if words < WORDS:
            forms = [word["form"] for word in tree if isinstance(word["id"], int)]
            blocks.append(tree.serialize())
            lines.append(" ".join(forms) + "\n")
            words += len(forms)
    gold, plain = folder / "gold.conllu", folder / "plain.txt"
    gold.write_text("".join(blocks), "utf-8")
    plain.write_text("".join(lines), "utf-8")
    command("--train", plain, "--input-format", "text", "--out", folder / "run")
    for name in ("checked project", "parsed project"):
        with Project(folder / name, may_create=True) as project:
            add(project, read_texts(project, CorpusReader(), [gold], name == "checked project"))
    induce.configure()
    list(retrain_here(folder / "parsed project"))
    for name in (gold.name, "run", "checked project", "parsed project"):
        times = [
            statistics.median(
                command("search", folder / name, q, "--count") for _ in range(REPEATS)
            )
            for q in TIMED
        ]
        print(f"{name}, {words:,} words:", *(f"{seconds:.2f}" for seconds in times), flush=True)
    seconds = command("search", folder / "run", TIMED[0], "--format", "gb4e")
    print(f"the first query, as gb4e: {seconds:.2f}")
    print(f"a sketch: {command('sketch', folder / 'parsed project'):.1f}")


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("data", type=Path, metavar="DIR")
    options.add_argument("--speed", action="store_true")
    args = options.parse_args()
    if not args.speed:
        return compare(args.data)
    with tempfile.TemporaryDirectory() as folder:
        speed(args.data, Path(folder))


if __name__ == "__main__":
    main()
