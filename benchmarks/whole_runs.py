"""Time and memory of whole commands, beside UDPipe and an older version. Use an idle Linux machine.

python benchmarks/whole_runs.py --data-dir DIR [--older CHECKOUT] [--rounds 3] [--only GROUP...]

The systems take turns at each piece of work, on the same cores. `judge` needs NLTK's corpora in the
cache, which `induce data` fetches.
"""

import argparse
import contextlib
import hashlib
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil
import udpipe_rival
from teaching import spaced

from induce import Sentence
from induce.readers.treebanks import load_treebank
from induce.system.cache import nltk_folder

ROOT = Path(__file__).resolve().parent.parent
FIRST, SECOND = "basque", "basque-ud"
NEW_WORDS, PARSED_WORDS = 12_000, 50_000
PAIR = "No animal is sleeping", "No dog is sleeping"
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


def timed(words: list[object], folder: Path, **variables: object) -> tuple[float, float, str]:
    """Run Python. Return its seconds, the peak MB of all its processes, and its output's hash."""
    environment, peak = os.environ | {name: str(value) for name, value in variables.items()}, 0
    with tempfile.TemporaryFile() as messages, tempfile.TemporaryFile() as output:
        started, command = time.perf_counter(), [sys.executable, *map(str, words)]
        child = psutil.Popen(command, cwd=folder, env=environment, stdout=output, stderr=messages)
        while child.returncode is None:
            with contextlib.suppress(psutil.Error):  # a process may end at any moment
                family = [child, *child.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            with contextlib.suppress(psutil.TimeoutExpired):
                child.wait(0.25)
        seconds = time.perf_counter() - started
        if child.returncode:
            messages.seek(0)
            raise SystemExit(messages.read().decode())
        output.seek(0)
        return seconds, peak / 2**20, hashlib.file_digest(output, "sha256").hexdigest()


class Bench:
    """Each version has a folder, with its own cache and runs."""

    def __init__(self, home: Path, versions: dict[str, Path], data_dir: str | None) -> None:
        self.home, self.versions = home, versions
        self.results: dict[tuple[str, str], list[tuple[float, float, str]]] = defaultdict(list)
        first, second = (load_treebank(name, data_dir) for name in (FIRST, SECOND))
        new, text = (
            repeated(second.train, NEW_WORDS),
            repeated(second.test + second.train, PARSED_WORDS),
        )
        self.trees, self.sentence = spaced(new, 50), " ".join(text[0].words)
        corpora = {"first": first.train, "first-test": first.test, "new": new, "trees": self.trees}
        corpora |= {"text": text, "long": text * 10}
        self.files = {name: write(home / f"{name}.conllu", part) for name, part in corpora.items()}
        self.cache = "cache"
        for name in versions:
            (home / name).mkdir()

    def each(self, work: str | None, *words: object, only: str | None = None) -> None:
        """Run a command with each version, and keep its figures if the `work` has a name."""
        for name, root in self.versions.items():
            cache = self.home / name / self.cache
            if not cache.exists():
                cache.mkdir(0o700)
                (cache / "nltk_data").symlink_to(nltk_folder(""))
            if only in (None, name):
                measured = timed(["-m", *words], cache.parent, PYTHONPATH=root, HDP_CCG_CACHE=cache)
                self.results[work or "", name].append(measured)

    def train(self, work: str | None, out: str, *options: object) -> None:
        self.each(work, "induce", "--train", self.files["new"], *options, "--out", out)

    def training(self, number: int) -> None:
        self.cache = f"cache-{number}"
        first = "--train", self.files["first"], "--test", self.files["first-test"]
        self.each("A first run", "induce", *first, "--heads", "prague", "--out", f"first-{number}")
        self.train("A new corpus", f"untaught-{number}")
        self.train("A new corpus with 50 trees", f"taught-{number}", "--trees", self.files["trees"])

    def parsing(self, number: int) -> None:
        if not number:
            (self.home / "udpipe").write_bytes(udpipe_rival.train(self.trees))
            self.train(None, "untaught")
            self.train(None, "taught", "--trees", self.files["trees"])
        parse, cores = ("induce", "parse"), psutil.Process().cpu_affinity()
        self.each("One typed sentence", *parse, "taught", "--text", self.sentence)
        self.each("50,000 words, untaught", *parse, "untaught", self.files["text"])
        self.each("50,000 words", *parse, "taught", self.files["text"])
        for title, used in ("one core", cores[:1]), (f"{len(cores)} cores", cores):
            psutil.Process().cpu_affinity(used)
            work = f"500,000 words, {title}"
            # An older version is slow, and hardly gains from more cores.
            self.each(work, *parse, "taught", self.files["long"], only="now" if number else None)
            rival = ["-c", UDPIPE, "udpipe", self.files["long"]]
            if len(used) == 1:
                self.results[work, "UDPipe"].append(timed(rival, self.home))
        hashes = {
            runs[-1][2]
            for key, runs in self.results.items()
            if "500," in key[0] and key[1] == "now"
        }
        assert len(hashes) == 1, "the number of cores changed the output"

    def judging(self, number: int) -> None:
        if not number:
            self.each("judge, first run", "entail", "judge", *PAIR)
        self.each("judge, one pair", "entail", "judge", *PAIR)


GROUPS: dict[str, Callable[[Bench, int], None]] = {
    group.__name__: group for group in (Bench.training, Bench.parsing, Bench.judging)
}


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument("--older", type=Path, help="a checkout of another commit")
    options.add_argument("--rounds", type=int, default=3)
    options.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    args = options.parse_args()
    versions = {"now": ROOT} | ({"older": args.older.resolve()} if args.older else {})
    with tempfile.TemporaryDirectory() as home:
        bench = Bench(Path(home), versions, args.data_dir)
        for group in args.only:
            for number in range(args.rounds):
                GROUPS[group](bench, number)
    for (work, system), runs in bench.results.items():
        seconds, megabytes, _ = zip(*runs, strict=True)
        each = " ".join(f"{value:.1f}" for value in seconds)
        if work:
            print(f"{work:28}{system:8}{median(seconds):6.1f} s{max(megabytes):6.0f} MB  ({each})")


if __name__ == "__main__":
    main()
