"""Parses and samples as plain text."""

import math
from collections.abc import Iterable, Iterator, Sequence

from induce.ccg.derivation import Derivation, Parse
from induce.ccg.drawing.proof import printable
from induce.ccg.drawing.terminal import draw_text


def text(parses: Iterable[Parse]) -> Iterator[str]:
    for number, best in enumerate(parses, 1):
        ranked = (best, *best.alternatives)
        for rank, parse in enumerate(ranked, 1):
            yield f"# {caption(number, rank, ranked)}\n{parse}\n\n"


def text_samples(derivations: Iterable[Derivation]) -> Iterator[str]:
    for derivation in derivations:
        sentence = printable(" ".join(leaf.word for leaf in derivation.leaves()))
        yield f"# {sentence}\n{draw_text(derivation)}\n\n"


def tagged_samples(derivations: Iterable[Derivation]) -> Iterator[str]:
    """Write lines of `word/TAG`, which can be read back as a corpus."""
    for derivation in derivations:
        tokens = ("_".join(f"{leaf.word}/{leaf.tag}".split()) for leaf in derivation.leaves())
        yield " ".join(tokens) + "\n"


def caption(number: int, rank: int, ranked: Sequence[Parse]) -> str:
    """Describe an analysis, as in `Sentence 3, analysis 2 of 5, posterior 0.12`."""
    parse = ranked[rank - 1]
    parts = [f"Sentence {number}"]
    if len(ranked) > 1:
        parts.append(f"analysis {rank} of {len(ranked)}")
    if not parse.complete:
        parts.append("joined from fragments")
    elif parse.log_posterior is not None:
        parts.append(f"posterior {math.exp(parse.log_posterior):.2g}")
    if parse.taught:
        parts.append("taught")
    if parse.sentence.predicted_tags:
        parts.append("tags predicted")
    pairs = enumerate(zip(parse.heads, parse.derivation_heads, strict=True), 1)
    if moved := [str(word) for word, (head, derived) in pairs if head != derived]:
        parts.append(f"the derivation gives another head to {' '.join(moved)}")
    return ", ".join(parts)
