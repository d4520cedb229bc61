"""Say what a run's tags were predicted from, and how far they can be trusted."""

from collections.abc import Mapping
from typing import Any

from induce.system.text import counted

_FEW_WORDS = 100
"""Below this many tagged or listed words, and without glosses, the tags are mostly guesses."""
_FAIRLY_SURE = 80
"""From this estimate on, a few examples have been enough, as in a text with few distinct words."""


def tagging_note(metrics: Mapping[str, Any]) -> str:
    """One or two sentences on the tags, or nothing if none was predicted or scored."""
    tagging, sentences = metrics["tagging"], []
    if tagging["predicted"]:
        amounts = {"tagged word": tagging["given"], "listed word": tagging["listed"]}
        sources = [counted(number, kind) for kind, number in amounts.items() if number]
        sources += ["glosses"] if tagging["with_gloss"] else []
        listed = ", ".join([*sources[:-2], " and ".join(sources[-2:])]) or "the words alone"
        sentences.append(
            f"{counted(tagging['predicted'], 'tag')} predicted from {listed}: about "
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
    """Whether most tags were predicted, from no glosses and few examples or none."""
    tagging = metrics["tagging"]
    if 2 * tagging["predicted"] <= metrics["words"]:
        return False
    examples = tagging["given"] + tagging["listed"]
    is_unglossed = 2 * tagging["with_gloss"] < tagging["predicted"]
    is_unsure = examples < _FEW_WORDS and tagging["estimated_accuracy"] < _FAIRLY_SURE
    return is_unglossed and (examples == 0 or is_unsure)
