"""Whole processes, beside the first release and UDPipe, in one run. Use an idle machine.

python benchmarks/whole_runs.py --data-dir DIR [--rounds 3]

The release is installed from this clone's history, and runs on the same versions of all libraries.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median

import udpipe_rival
from teaching import spaced

from induce import Sentence
from induce.readers.treebanks import load_treebank

RELEASE, ROOT = "4c15676", Path(__file__).resolve().parent.parent
FIRST, SECOND = "basque", "basque-ud"
PARSED_WORDS = 50_000
UDPIPE = """
import sys
from ufal.udpipe import Model, Pipeline
model = Model.load(sys.argv[1])
text = open(sys.argv[2], encoding="utf-8").read()
print(Pipeline(model, "conllu", Pipeline.NONE, Pipeline.DEFAULT, "conllu").process(text))
"""


def write(path: Path, sentences: list[Sentence]) -> Path:
    path.write_text("".join("\n".join(own.source) + "\n\n" for own in sentences), "utf-8")
    return path


def repeated(sentences: list[Sentence], words: int) -> list[Sentence]:
    found = []
    for own in cycle(sentences):
        if (words := words - len(own)) < 0:
            break
        found.append(own)
    return found


def timed(words: list[object], folder: Path, **variables: object) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    with tempfile.TemporaryFile() as messages:
        started = time.perf_counter()
        command = [sys.executable, *map(str, words)]
        child = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=messages
        )
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        if child.returncode:
            messages.seek(0)
            raise SystemExit(messages.read().decode())
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument("--rounds", type=int, default=3)
    args = options.parse_args()
    first, second = (load_treebank(name, args.data_dir) for name in (FIRST, SECOND))
    with tempfile.TemporaryDirectory() as name:
        measure(Path(name), first.train, first.test, second.train, second.test, args.rounds)


def measure(
    home: Path,
    train: list[Sentence],
    test: list[Sentence],
    other: list[Sentence],
    other_test: list[Sentence],
    rounds: int,
) -> None:
    for package, source in ("release", f"git+{ROOT.as_uri()}@{RELEASE}"), ("now", ROOT):
        install = "-m", "pip", "install", "--no-deps", "--target", home / package, source
        timed(list(install), home)
    trees, text = spaced(other, 50), repeated(other_test + other, PARSED_WORDS)
    files = {
        name: write(home / f"{name}.conllu", sentences)
        for name, sentences in {
            "a": train, "a-test": test, "b": other, "b-test": other_test,
            "30": trees[:30], "50": trees,
            "text": text, "long": text * 10, "one": text[:1],
        }.items()
    }  # fmt: skip
    (home / "udpipe").write_bytes(udpipe_rival.train(trees))
    on_a = ["--train", files["a"], "--test", files["a-test"], "--heads", "prague", "--out", "a"]
    on_b = ["--train", files["b"], "--test", files["b-test"], "--out", "b"]
    parse, one = ["parse", "b", files["text"]], ["parse", "b", files["one"]]
    # Each is (what is timed, in order; for the release; for this code).
    works = [
        ("first run", on_a, on_a),
        ("new corpus", on_b, on_b),
        ("parse 50,000 words", parse, parse),
        ("one sentence", one, ["parse", "b", "--text", " ".join(text[0].words)]),
        ("30 trees", None, [*on_b, "--trees", files["30"]]),
        ("20 more trees", None, [*on_b, "--trees", files["50"]]),
        ("parse, taught", None, parse),
    ]
    found = defaultdict(list)
    for number in range(rounds):
        for package, column in ("release", 1), ("now", 2):
            where = {"PYTHONPATH": home / package, "HDP_CCG_CACHE": home / f"{package}-{number}"}
            for work in (own for own in works if own[column]):
                found[work[0], package].append(
                    timed(["-m", "induce", *work[column]], home, **where)
                )
        found["parse 50,000 words", "udpipe"].append(
            timed(["-c", UDPIPE, "udpipe", files["text"]], home)
        )
    for work, words in {
        "parse 500,000 words": ["parse", "b", files["long"]],
        "1,000 trees": [*on_b, "--trees", write(home / "1000.conllu", spaced(other, 1000))],
    }.items():
        found[work, "now"].append(timed(["-m", "induce", *words], home, **where))

    seconds = {key: median(own for own, _ in runs) for key, runs in found.items()}
    against = {"20 more trees": "new corpus", "parse, taught": "parse 50,000 words"}
    for (work, package), runs in sorted(found.items()):
        old = seconds.get((against.get(work, work), "release"))
        ratio = f"{old / seconds[work, package]:5.2f} times the release's speed" if old else ""
        memory = max(own for _, own in runs)
        print(f"{work:22}{package:8}{seconds[work, package]:6.1f} s{memory:6.0f} MB  {ratio}")
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
