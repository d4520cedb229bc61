"""NLTK's sample of the Penn Treebank as UD trees, to teach the English grammar.

The rules are rough: they get right the arguments, modifiers and conjuncts that `judge` compares.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_BE = frozenset(["be", "is", "are", "am", "was", "were", "been", "being", "'s", "'re", "'m"])
_PUNCTUATION = frozenset([",", ".", ":", "``", "''", "-LRB-", "-RRB-"])
_SPELLINGS = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LCB-": "(", "-RCB-": ")"}
_CLAUSES = ("S", "SQ", "SINV", "SBAR", "SBARQ", "VP", "RRC")
_NOUN_PHRASES = ("NP", "NX", "NAC", "WHNP")
# For each phrase, the starts of the labels that may head it, by priority, and from which end.
_HEADS = {
    **dict.fromkeys(("S", "SQ", "SINV", "SBARQ", "RRC"), ("VP PRD S ADJP VB NP", 1)),
    **dict.fromkeys(("PP", "WHPP"), ("NP WHNP S PP ADJP ADVP", 1)),
    **dict.fromkeys(("ADJP", "WHADJP"), ("JJ VB ADJP NN CD", -1)),
    **dict.fromkeys(("ADVP", "WHADVP"), ("RB ADVP JJ IN", -1)),
    **dict.fromkeys(_NOUN_PHRASES, ("NN|NX $ NP PRP CD JJ", -1)),
    "SBAR": ("S", 1),
    "VP": ("VB VP ADJP NN", 1),
    "QP": ("$ CD", -1),
}
_WORD_LABELS = {"DT": "det", "PDT": "det", "WDT": "det", "PRP$": "nmod", "WP$": "nmod", "CC": "cc",
                "CONJP": "cc", "POS": "case", "MD": "aux", "EX": "expl", "PRT": "compound",
                "RP": "compound", "CD": "nummod", "QP": "nummod", "PRN": "parataxis"}  # fmt: skip


@dataclass(eq=False)
class _Node:
    label: str
    marks: list[str]
    """Function tags, such as SBJ."""
    children: list[_Node]
    head: int
    """The position of its head word."""
    last_tag: str


def penn_trees(folder: Path) -> Iterator[tuple[list[str], list[int], list[str]]]:
    """The words, heads and relations of each sentence."""
    from nltk import Tree

    for path in sorted(folder.glob("combined/*.mrg")):
        for wrapped in Tree.fromstring(f"(FILE {path.read_text('ascii')})"):
            yield dependencies(wrapped[0])


def dependencies(tree: Any) -> tuple[list[str], list[int], list[str]]:
    """Convert one of NLTK's trees to words, heads and relations. Heads count from 1."""
    words: list[str] = []
    arcs: dict[int, tuple[int, str]] = {}

    def convert(phrase: Any) -> _Node | None:
        if isinstance(phrase[0], str):
            if phrase.label() == "-NONE-":
                return None
            words.append(_SPELLINGS.get(phrase[0], phrase[0]))
            return _Node(phrase.label(), [], [], len(words) - 1, phrase.label())
        label, *marks = phrase.label().replace("=", "-").split("-")
        children = [node for node in map(convert, phrase) if node]
        if not children:
            return None
        conjuncts = _conjuncts(children)
        head = conjuncts[0] if conjuncts else _head(label, children, words)
        for child in children:
            if child is not head:
                later = [conjunct for conjunct in conjuncts[1:] if conjunct.head >= child.head]
                is_between = later and child.head > head.head and child is not later[0]
                parent = later[0] if is_between else head
                relation = "conj" if child in conjuncts else _relation(label, child, head, words)
                arcs[child.head] = parent.head + 1, relation
        return _Node(label, marks, children, head.head, children[-1].last_tag)

    convert(tree)
    heads, relations = zip(*(arcs.get(i, (0, "root")) for i in range(len(words))), strict=True)
    return words, list(heads), list(relations)


def _conjuncts(children: list[_Node]) -> list[_Node]:
    """Find the children of the kind that stands both before a coordinator and after it."""
    content = [child for child in children if child.label not in _PUNCTUATION]
    coordinators = (i for i in range(1, len(content)) if content[i].label in ("CC", "CONJP"))
    if (coordinator := next(coordinators, None)) is None:
        return []
    kind = content[coordinator - 1].label[:2]
    alike = [child for child in content if child.label[:2] == kind]
    # "Black and white dogs" has a head of its own beside its conjuncts.
    modifies = kind in ("JJ", "CD") and content[-1].label.startswith("NN")
    return alike if alike[-1].head > content[coordinator].head and not modifies else []


def _head(label: str, children: list[_Node], words: list[str]) -> _Node:
    first = children[0]
    if label == "VP":
        below = next((child for child in children if child.label == "VP"), None)
        predicate = next((child for child in children if "PRD" in child.marks), None)
        existential = words[max(first.head - 1, 0)].lower() == "there"
        if below:
            return below
        if predicate and words[first.head].lower() in _BE and not existential:
            return predicate
    if label in _NOUN_PHRASES and first.label == "NP" and first.last_tag != "POS":
        return first
    order, step = _HEADS.get(label, ("", 1))
    for wanted in order.split():
        for child in children[::step]:
            if child.label.startswith(tuple(wanted.split("|"))) or wanted in child.marks:
                return child
    return next((child for child in children[::step] if child.label not in _PUNCTUATION), first)


def _relation(parent: str, child: _Node, head: _Node, words: list[str]) -> str:
    label, nominal = child.label, parent in _NOUN_PHRASES
    if label in _PUNCTUATION:
        return "punct"
    if "SBJ" in child.marks:
        return "expl" if child.last_tag == "EX" else "nsubj" if label == "NP" else "csubj"
    if label in _WORD_LABELS:
        return _WORD_LABELS[label]
    if label in ("IN", "TO") or (parent == "PP" and child.head < head.head and label[:2] == "VB"):
        return "mark" if head.label in _CLAUSES else "case"
    if label.startswith(("RB", "WRB", "ADVP", "WHADVP")):
        return "advmod"
    if label.startswith("VB") and not nominal:
        return "cop" if "PRD" in head.marks else "aux"
    if label in _CLAUSES or (label == "PP" and child.children[-1].label in _CLAUSES):
        if nominal:
            return "acl"
        if child.marks or label == "PP" or parent not in ("VP", "ADJP"):
            return "advcl"
        has_subject = label == "SBAR" or any("SBJ" in node.marks for node in child.children)
        return "ccomp" if has_subject else "xcomp"
    if label in ("PP", "WHPP"):
        return "nmod" if nominal else "obl"
    if label.startswith(("JJ", "ADJP", "VB")):
        return "amod" if nominal else "xcomp"
    if label == "WHNP":
        return "obj" if any("SBJ" in node.marks for node in head.children) else "nsubj"
    if label != "NP":
        return "compound"
    if nominal:
        return "nmod" if child.last_tag == "POS" else "appos"
    if "PRD" in child.marks:
        return "nsubj" if words[head.head].lower() in _BE else "xcomp"
    return "obj" if parent == "VP" and not child.marks else "obl"
