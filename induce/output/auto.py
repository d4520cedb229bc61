"""CCGbank's AUTO format: a header line, then the derivation on one line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from induce.ccg.derivation import Derivation, Parse

_BRACKETS = str.maketrans({"(": "-LRB-", ")": "-RRB-", "<": "-LAB-", ">": "-RAB-"})


def auto(parses: Iterable[Parse]) -> Iterator[str]:
    for number, best in enumerate(parses, 1):
        ranked = (best, *best.alternatives)
        for parse in ranked:
            yield f"ID={number} PARSER=HDP-CCG NUMPARSE={len(ranked)}\n"
            yield parse.derivation.fold(_node) + "\n"


def auto_samples(derivations: Iterable[Derivation]) -> Iterator[str]:
    for number, derivation in enumerate(derivations, 1):
        yield f"ID={number} PARSER=HDP-CCG NUMPARSE=1\n{derivation.fold(_node)}\n"


def _node(node: Derivation, children: list[str]) -> str:
    # CCGbank writes S\N[conj], without brackets.
    plain = replace(node.category, conjunct=False)
    category = f"{plain}[conj]" if node.category.conjunct else plain
    if children:
        return f"(<T {category} {node.head} {len(children)}> {' '.join(children)} )"
    tag = _field(node.tag)
    return f"(<L {category} {tag} {tag} {_field(node.word)} {category}>)"


def _field(text: str) -> str:
    return re.sub(r"\s", "_", text.translate(_BRACKETS)) or "_"
