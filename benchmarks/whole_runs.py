"""Time and memory of whole commands, beside UDPipe in the same run. Use an idle machine.

python benchmarks/whole_runs.py --data-dir DIR [--rounds 3]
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

ROOT = Path(__file__).resolve().parent.parent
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
    path.write_text("".join("\n".join(sentence.source) + "\n\n" for sentence in sentences), "utf-8")
    return path


def repeated(sentences: list[Sentence], words: int) -> list[Sentence]:
    """Repeat the sentences up to a total of `words` words."""
    text = []
    for sentence in cycle(sentences):
        if (words := words - len(sentence)) < 0:
            break
        text.append(sentence)
    return text


def timed(words: list[object], folder: Path, **variables: object) -> tuple[float, float]:
    """Run Python with these arguments, and return its seconds and its peak memory in MB."""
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
    trees, text = spaced(other, 50), repeated(other_test + other, PARSED_WORDS)
    files = {
        name: write(home / f"{name}.conllu", sentences)
        for name, sentences in {
            "a": train, "a-test": test, "b": other, "b-test": other_test,
            "30": trees[:30], "50": trees, "1000": spaced(other, 1000),
            "text": text, "long": text * 10,
        }.items()
    }  # fmt: skip
    (home / "udpipe").write_bytes(udpipe_rival.train(trees))
    on_a = ["--train", files["a"], "--test", files["a-test"], "--heads", "prague", "--out", "a"]
    on_b = ["--train", files["b"], "--test", files["b-test"], "--out", "b"]
    # They run in this order, each with the compiled code and the grammar that the last one left.
    in_every_round = {
        "first run": on_a,
        "new corpus": on_b,
        "parse 50,000 words": ["parse", "b", files["text"]],
        "one sentence": ["parse", "b", "--text", " ".join(text[0].words)],
        "30 trees": [*on_b, "--trees", files["30"]],
        "20 more trees": [*on_b, "--trees", files["50"]],
        "parse, taught": ["parse", "b", files["text"]],
    }
    in_last_round = {
        "parse 500,000 words": ["parse", "b", files["long"]],
        "1,000 trees": [*on_b, "--trees", files["1000"]],
    }
    runs = defaultdict(list)
    for number in range(1, rounds + 1):
        variables = {"PYTHONPATH": ROOT, "HDP_CCG_CACHE": home / f"cache-{number}"}
        for work, words in (in_every_round | (in_last_round if number == rounds else {})).items():
            runs[work].append(timed(["-m", "induce", *words], home, **variables))
        runs["UDPipe, 50,000 words"].append(timed(["-c", UDPIPE, "udpipe", files["text"]], home))
    for work, measured in runs.items():
        seconds, megabytes = zip(*measured, strict=True)
        print(f"{work:22}{median(seconds):6.1f} s{max(megabytes):6.0f} MB")
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
