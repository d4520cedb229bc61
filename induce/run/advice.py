"""Say what would teach a run most for least work."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_TAGS_COME_FIRST = 75
"""Below this estimate of the tags' accuracy, tagging words teaches more than correcting trees."""
_OF_READING = ("--encoding", "--skip-bad", "--input-format", "--columns", "--tiers", "--letters")
_KEPT_IN_RUN = ("--trees", "--word-list", "--word-order", "--constraints")
_NOT_REPEATED = ("--train", "--out", "--forget", "--json")


def next_step(metrics: Mapping[str, Any], options: Mapping[str, list[str]]) -> str:
    """The cheapest way to improve a run from predicted tags, as commands.

    `options` are those of the run's command, each with its values.
    """
    tagging, files = metrics["tagging"], options.get("--train")
    if 4 * tagging["predicted"] < metrics["words"] or not files:
        return ""
    (run,) = options.get("--out") or [_unused("run", "")]
    # In a folder of training text, the file would be read as more text, unless it is in the run.
    is_among_texts = any(Path.cwd().is_relative_to(Path(name).resolve()) for name in files)
    folder = Path(run if is_among_texts else "")
    if tagging["estimated_accuracy"] < _TAGS_COME_FIRST:
        task, asked = "tag the 100 words that teach most", ["--words", "100"]
        file, option = _unused(folder / "words-to-tag", ".tsv"), "--word-list"
    else:
        task, asked = "correct the 20 trees that teach most", []
        file, option = _unused(folder / "to-correct", ".conllu"), "--trees"

    def spelled(names: list[str]) -> list[str]:
        return [word for name in names for word in (name, *options[name])]

    text = ["FILE" if name == "-" else name for name in files]
    others = [name for name in options if name not in _NOT_REPEATED]
    reading = spelled([name for name in others if name in _OF_READING])
    not_kept = spelled([name for name in others if name not in _KEPT_IN_RUN])
    commands = [
        *([] if "--out" in options else [["--train", *text, *spelled(others), "--out", run]]),
        ["suggest", run, *text, *reading, *asked, "--out", file],
        ["--train", *text, *not_kept, option, file, "--out", run],
    ]
    lines = (f"induce {shlex.join(command)}" for command in commands)
    return "\n  ".join([f"Next: {task}, in {file}, and train again.", *lines])


def _unused(stem: Path | str, suffix: str) -> str:
    """A name that no file has, so that the advice overwrites no work."""
    name, number = f"{stem}{suffix}", 1
    while Path(name).exists():
        number += 1
        name = f"{stem}-{number}{suffix}"
    return name
