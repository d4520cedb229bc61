"""Say how much a run knew of its tags, and what would teach it most for least work."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from induce.system.text import counted

_FEW_WORDS = 100
"""Below this many tagged or listed words, and without glosses, the tags are mostly guesses."""
_TAGS_COME_FIRST = 75
"""Below this estimate of the tags' accuracy, tagging words teaches more than correcting trees."""


def tagging_note(metrics: Mapping[str, Any]) -> str:
    """One or two sentences on the tags, or nothing if none was predicted or scored."""
    tagging, sentences = metrics["tagging"], []
    if tagging["predicted"]:
        amounts = {"tagged word": tagging["given"], "listed word": tagging["listed"]}
        sources = [counted(number, kind) for kind, number in amounts.items() if number]
        sources += ["glosses"] if tagging["with_gloss"] else []
        sentences.append(
            f"{counted(tagging['predicted'], 'tag')} predicted from "
            f"{' and '.join(sources) or 'the words alone'}: about "
            f"{tagging['estimated_accuracy']:.0f}% right, by the tagger's estimate."
        )
        if knows_little(metrics):
            sentences.append(
                "This is little better than guessing, so do not rely on the trees, the lexicon "
                "or the word order yet."
            )
    if metrics["tag_accuracy"] is not None:
        sentences.append(
            f"With the gold tags hidden, the tagger gets {metrics['tag_accuracy']:.1f}% right."
        )
    return " ".join(sentences)


def knows_little(metrics: Mapping[str, Any]) -> bool:
    tagging = metrics["tagging"]
    is_unglossed = 2 * tagging["with_gloss"] < tagging["predicted"]
    is_mostly_predicted = 2 * tagging["predicted"] > metrics["words"]
    return (
        is_mostly_predicted and is_unglossed and tagging["given"] + tagging["listed"] < _FEW_WORDS
    )


def next_step(metrics: Mapping[str, Any], out: Path | None, files: list[Path]) -> str:
    """The cheapest way to improve a run from predicted tags, as commands."""
    tagging = metrics["tagging"]
    if 4 * tagging["predicted"] < metrics["words"] or not files:
        return ""
    run = shlex.quote(str(out or "run"))
    text = shlex.quote(str(files[0])) if len(files) == 1 and str(files[0]) != "-" else "FILE..."
    if tagging["estimated_accuracy"] < _TAGS_COME_FIRST:
        task, asked = "tag the 100 words that teach most", "--words 100 --out"
        file, option = _unused("words-to-tag", ".tsv"), "--word-list"
    else:
        task, asked = "correct the 20 trees that teach most", "--out"
        file, option = _unused("to-correct", ".conllu"), "--trees"
    commands = [
        *([] if out else [f"induce --train {text} --out {run}"]),
        f"induce suggest {run} {text} {asked} {file}",
        f"induce --train {text} {option} {file} --out {run}",
    ]
    return "\n  ".join([f"Next: {task}, in {file}, and train again.", *commands])


def _unused(stem: str, suffix: str) -> str:
    """A name that no file in this folder has, so that the advice overwrites no work."""
    name, number = stem + suffix, 1
    while Path(name).exists():
        number += 1
        name = f"{stem}-{number}{suffix}"
    return name
