"""What is wrong with the user's trees, and what in them a derivation cannot follow."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

from induce.arcs.table import MAX_LABELS
from induce.corpus.relations import label_set
from induce.corpus.sentence import Sentence
from induce.corpus.trees import crossing, on_cycle, word_heads
from induce.fit.counting import derivable
from induce.space.grammar_space import GrammarSpace
from induce.system.errors import InputError
from induce.system.text import counted
from induce.teaching.evidence import Frames
from induce.teaching.lessons import Lessons

log = logging.getLogger("induce")

MAX_TREE_WORDS, MOST_USED_WORDS = 5_000_000, 400_000


def check_tree(tree: Sentence, place: str = "A sentence") -> None:
    heads, place = tree.given_heads, tree.place or place
    if any(head is not None and not 0 <= head <= len(tree) for head in heads):
        raise InputError(
            f"{place}: a head is not among the {len(tree)} words. Correct it, or write _."
        )
    if word := on_cycle(heads):
        raise InputError(
            f"{place}: the heads run in a circle through word {word}, '{tree.words[word - 1]}'. "
            "Correct one of them, or write _."
        )


def usable_trees(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Those that give any head or label. Of two with the same words, the later one counts."""
    trees: dict[tuple[str, ...], Sentence] = {}
    words, bare, place, changed = 0, 0, "", 0
    for number, own in enumerate(sentences, 1):
        check_tree(own, f"Tree {number}")
        place = place or own.place or "Tree 1"
        if (words := words + len(own)) > MAX_TREE_WORDS:
            raise InputError(f"The trees have over {MAX_TREE_WORDS:,} words. Teach a part of them.")
        if set(own.given_heads) == {None} and set(own.relations or "_") == {"_"}:
            bare += 1
        else:
            changed += trees.setdefault(own.words, own) != own
            trees[own.words] = own
    if bare and not trees:
        raise InputError(
            f"{place}: no sentence there has a head or a label to learn from. Give --trees "
            "CoNLL-U with HEAD and DEPREL filled in, and text without trees to --train."
        )
    if bare:
        log.warning("Left out of the trees: %s with no head or label.", counted(bare, "sentence"))
    if changed:
        log.warning(
            "Taught again with another tree: %s. The last tree counts.",
            counted(changed, "sentence"),
        )
    if (
        len(label_set({label for own in trees.values() for label in own.relations or ()}))
        > MAX_LABELS
    ):
        raise InputError(f"The trees have over {MAX_LABELS} labels. Check which column is DEPREL.")
    kept, share = list(trees.values()), MOST_USED_WORDS / max(sum(map(len, trees)), 1)
    if share < 1:
        kept = [kept[int(at / share)] for at in range(int(share * len(kept)))]
        log.warning(
            "To save memory, %d of the %d trees are used, evenly spaced.", len(kept), len(trees)
        )
    return kept


def tree_counts(trees: Sequence[Sentence], lessons: Lessons, space: GrammarSpace) -> dict[str, Any]:
    """`underivable` counts among the trees that the grammar learned from."""
    strict = Frames(space.symbols, against_span=0)
    tokens = [own.tokens._replace(evidence=strict(own.tree)) for own in lessons.pieces]
    found = derivable(space, tokens)
    arcs = (word_heads(own.given_heads, space.reader.read(own).positions) for own in trees)
    return {
        "trees": len(trees),
        "words": sum(map(len, trees)),
        "partial": sum(own.heads is None for own in trees),
        "non_projective": sum(bool(crossing(own).any()) for own in arcs),
        "underivable": len(
            {own.number for own, ok in zip(lessons.pieces, found, strict=True) if not ok}
        ),
    }
