"""What Universal Dependencies has against a tree, in plain words."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from induce.corpus.relations import NO_RELATION, UD_RELATIONS, are_ud, base
from induce.corpus.sentence import Sentence
from induce.trees.conventions import ADVERBIAL, EARLY_COORDINATOR, OBLIQUE, breaches

_SAID = {
    OBLIQUE: "A noun that is no predicate takes nmod, not obl.",
    ADVERBIAL: "An adjective on a noun is amod, not advmod.",
    EARLY_COORDINATOR: "A coordinator hangs on the conjunct that follows it.",
    "tag": "A word tagged {1} cannot be {0}.",
    "before": "A {0} must follow its head.",
    "under": "Its head is {0}, a function word, which takes no {1}.",
    "second": "Its head already has one {0}.",
}
_FEATURE = re.compile(
    r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?=[A-Z0-9][A-Za-z0-9]*(,[A-Z0-9][A-Za-z0-9]*)*"
)


def objections(tree: Sentence, universal: Callable[[str], str]) -> list[tuple[int, str]]:
    """Each word that breaks a rule, with the rule. A tree in other labels than UD's breaks none."""
    if not are_ud([label for label in tree.given_relations if label != NO_RELATION], 0.5):
        return []
    found = [*_of_cells(tree), *_of_marks(tree, universal)]
    for word, ban in breaches(tree, universal):
        kind, *names = ban.split()
        found.append((word, _SAID.get(ban) or _SAID[kind].format(*names)))
    return sorted(found)


def _of_cells(tree: Sentence) -> Iterator[tuple[int, str]]:
    heads = tree.given_heads
    for word, (head, label) in enumerate(zip(heads, tree.given_relations, strict=True)):
        if head == 0 and heads.index(0) < word:
            yield word, "A sentence has only one root."
        if label == NO_RELATION:
            continue
        if label.partition(":")[0] not in UD_RELATIONS:
            yield word, f"{label} is not one of UD's relations."
        elif head is not None and (head == 0) != (base(label) == "root"):
            yield word, "The root, and no other word, has the label root."
    for word, cell in enumerate(tree.features or ()):
        for item in cell.split("|"):
            if item != "_" and not _FEATURE.fullmatch(item):
                yield word, f"{item} is not spelled as UD's features are, such as Case=Erg."


def _of_marks(tree: Sentence, universal: Callable[[str], str]) -> Iterator[tuple[int, str]]:
    if tree.heads is None:
        return
    words, heads = np.arange(1, len(tree) + 1), np.array(tree.heads)
    low, high = np.minimum(words, heads), np.maximum(words, heads)
    crosses = (low[:, None] < low) & (low < high[:, None]) & (high[:, None] < high)
    for word in np.flatnonzero(crosses.any(0) | crosses.any(1)).tolist():
        if universal(tree.tags[word]) == "PUNCT":
            yield word, "The arc of a punctuation mark may not cross another."
