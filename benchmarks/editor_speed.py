"""How long the editor keeps its user waiting. Use an idle machine.

python benchmarks/editor_speed.py --data-dir DIR [--words 12000 120000] [--sentences 40]

A real server has a project of untagged Czech. A user corrects and accepts sentences as the editor
offers them, with a pause before each request, while grammars are trained in the background.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import requests
from simulated_user import next_correction
from whole_runs import repeated, timed

from induce import Sentence
from induce.readers.treebanks import load_treebank

PAUSE = 0.15


class Server:
    def __init__(self, *words: object) -> None:
        command = [sys.executable, "-m", "induce", "edit", *map(str, words), "--no-browser"]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self._root, _, token = self.process.stdout.readline().strip().partition("/?token=")
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.headers["Authorization"] = f"Bearer {token}"

    def ask(self, path: str, **body: object) -> Any:
        method = "POST" if body else "GET"
        answer = self._session.request(method, f"{self._root}/api/{path}", json=body or None)
        answer.raise_for_status()
        return answer.json()

    def wait_until(self, holds: Callable[[dict[str, Any]], object]) -> None:
        while not holds(learning := self.ask("state")["learning"]):
            if learning["error"]:
                raise SystemExit(learning["error"])
            time.sleep(0.05)

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate()


def measure(home: Path, gold: list[Sentence], sentences: int) -> dict[str, list[float]]:
    blocks = (
        "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(s.words, 1))
        for s in gold
    )
    (text := home / "text.conllu").write_text("\n".join(blocks), "utf-8")
    times: defaultdict[str, list[float]] = defaultdict(list)

    def clock(name: str, since: float) -> None:
        times[name].append(time.perf_counter() - since)

    started, server = time.perf_counter(), Server(home / "project", text)
    clock("a new project shows its text", started)
    server.wait_until(lambda learning: learning["model"])
    clock("and its first proposal", started)
    server.wait_until(lambda learning: learning["surveyed"])
    view = server.ask("next")["sentence"]
    for _ in range(sentences):
        path, tree = f"sentences/{view['key']}", gold[view["key"] - 1]
        while True:
            cells = ([word[name] for word in view["words"]] for name in ("tag", "head", "label"))
            action, word, value = next_correction(tree, *cells) or ("accept", 0, None)
            time.sleep(PAUSE)
            started = time.perf_counter()
            body = {"revision": view["revision"], "shown": view["words"], "word": word}
            view = server.ask(path, action=action, value=value, **body)["sentence"]
            clock("the next sentence is shown" if action == "accept" else "a correction", started)
            if action == "accept":
                break
        server.wait_until(lambda learning: not learning["behind"]["sentences"])
        view = server.ask(f"sentences/{view['key']}")["sentence"]
        clock("an accepted sentence affects the next proposal", started)
    server.stop()

    started, server = time.perf_counter(), Server(home / "project", text)
    server.ask("next")
    clock("it opens again", started)
    server.wait_until(lambda learning: learning["model"])
    server.ask("next")
    clock("and proposes again", started)
    server.stop()

    timed(
        ["-m", "induce", "export", "project", "--checked", "--format", "given", "--out", "trees"],
        home,
    )
    run = ["-m", "induce", "--train", text, "--trees", "trees", "--test", "trees", "--out", "run"]
    times["a new run on those trees"].append(timed(run, home)[0])
    return times


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument("--words", type=int, nargs="+", default=[12_000, 120_000])
    options.add_argument("--sentences", type=int, default=40)
    args = options.parse_args()
    treebank = load_treebank("czech", args.data_dir)
    for words in args.words:
        with tempfile.TemporaryDirectory() as home:
            times = measure(Path(home), repeated(treebank.train, words), args.sentences)
        print(f"{words:,} words: seconds (median, 95th percentile, most), and cases")
        for name, values in times.items():
            print(
                f"  {name:48}",
                *(f"{q:6.2f}" for q in np.percentile(values, [50, 95, 100])),
                len(values),
            )


if __name__ == "__main__":
    main()
