"""Head schemes: how a treebank's annotation reads dependencies off a derivation.

A functor heads its argument, and a modifier depends on what it modifies. Schemes differ in the
exceptions that they make for function words and coordination.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from induce.ccg.category import N
from induce.ccg.combinators import Rule
from induce.corpus.morphology import universal_of

Repair = Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""A function that gives new heads. It takes the heads [tree, word] with -1 for a root, which words
are coordinators [tree, word], each word's class, and whether each directly follows the last."""


def _follow(heads: np.ndarray, words: np.ndarray) -> np.ndarray:
    return np.take_along_axis(heads, words, 1)


def _flat_names(
    heads: np.ndarray, conj: np.ndarray, tags: np.ndarray, joined: np.ndarray
) -> np.ndarray:
    """Make the first of a connected run of proper nouns head the others and their dependents."""
    words, name = np.arange(len(tags)), np.char.startswith(tags, "PROPN")
    first = np.maximum.accumulate(np.where(name & np.roll(name, 1) & joined, 0, words))
    leaves_run = (heads < 0) | (first[heads] != first)
    tree, word = np.nonzero(leaves_run)
    exits = np.zeros_like(heads)
    np.add.at(exits, (tree, first[word]), 1)
    anchor = np.where(exits[:, first] == 1, first, words)
    moved = np.where(heads < 0, -1, _follow(anchor, heads))
    result = np.where(anchor == words, moved, anchor)
    result[tree, anchor[tree, word]] = moved[tree, word]
    return result


def _last_names(
    heads: np.ndarray, conj: np.ndarray, tags: np.ndarray, joined: np.ndarray
) -> np.ndarray:
    """Flatten names as `_flat_names` does, but with the last of the run as its head."""

    def mirrored(trees: np.ndarray) -> np.ndarray:
        return np.where(trees < 0, -1, len(tags) - 1 - trees)[:, ::-1]

    return mirrored(_flat_names(mirrored(heads), conj, tags[::-1], np.roll(joined[::-1], 1)))


def _coordinator_to_first(
    heads: np.ndarray, conj: np.ndarray, tags: np.ndarray, joined: np.ndarray
) -> np.ndarray:
    """Move each coordinator from the conjunct after it to the first conjunct."""
    grandparents = _follow(heads, heads)
    return np.where(conj & (heads >= 0) & (grandparents >= 0), grandparents, heads)


def _coordinator_opens(
    heads: np.ndarray, conj: np.ndarray, tags: np.ndarray, joined: np.ndarray
) -> np.ndarray:
    """Make a coordinator with no first conjunct, as in "And so it ends", head the sentence."""
    roots = np.where(heads < 0, np.arange(len(tags)), heads)
    for _ in range(len(tags).bit_length()):
        roots = _follow(roots, roots)
    opens = np.diff(roots, prepend=-1) != 0
    tree, word = np.nonzero(opens & (tags == "CCONJ") & (heads >= 0))
    result = heads.copy()
    result[tree, roots[tree, word]], result[tree, word] = word, -1
    return result


def _auxiliary_verbs(
    heads: np.ndarray, conj: np.ndarray, tags: np.ndarray, joined: np.ndarray
) -> np.ndarray:
    """Demote a finite verb to the auxiliary of its bare non-finite one, which takes its arcs."""
    words, marked = np.arange(len(tags)), np.zeros(heads.shape, bool)
    tree, marker = np.nonzero(np.isin(tags, ["PART", "SCONJ", "CCONJ"]) & (heads > words))
    marked[tree, heads[tree, marker]] = True
    main = (tags == "VERB:nonfinite") & ~marked & (heads >= 0) & (tags[heads] == "VERB")
    tree, word = np.nonzero(main)
    _, first = np.unique(tree * len(tags) + heads[tree, word], return_index=True)
    tree, word = tree[first], word[first]
    auxiliary, successor = heads[tree, word], np.tile(words, (len(heads), 1))
    successor[tree, auxiliary] = word
    result = np.where(heads < 0, -1, _follow(successor, heads))
    result[tree, word], result[tree, auxiliary] = result[tree, auxiliary], word
    return result


@dataclass(frozen=True)
class Scheme:
    demoted: frozenset[str] = frozenset()
    """The function words that depend on their argument: `adposition`, `subordinator`, `copula`."""
    coordination: str = "first"
    """What heads a coordination: the `first` or `last` conjunct, or the `coordinator`."""
    auxiliaries_are_verbs: bool = False
    repairs: tuple[Repair, ...] = ()
    """Changes to the finished tree, for conventions that no single rule can express."""

    @property
    def flattens_names(self) -> bool:
        return _flat_names in self.repairs or _last_names in self.repairs

    def head_is_right(self, rule: Rule) -> bool:
        if rule.name == "conj":
            return self.coordination != "coordinator"
        if rule.name == "&":
            return self.coordination != "first"
        return rule.head_right != (rule.role == "argument" and _functor_kind(rule) in self.demoted)


def _functor_kind(rule: Rule) -> str:
    tag = universal_of(rule.head.word_class)
    if rule.head.core.is_modifier or tag in ("ADP", "SCONJ", "PART", "DET", "PRON"):
        return "adposition" if rule.dependent.category == N else "subordinator"
    return "copula" if tag == "AUX" else "verb"


_FUNCTION_WORDS = frozenset({"adposition", "subordinator", "copula"})
SCHEMES = {
    "ud": Scheme(_FUNCTION_WORDS, repairs=(_flat_names,)),
    "ud1": Scheme(_FUNCTION_WORDS, repairs=(_flat_names, _coordinator_to_first)),
    "padt": Scheme(
        _FUNCTION_WORDS, repairs=(_flat_names, _coordinator_opens, _coordinator_to_first)
    ),
    "stanford": Scheme(
        frozenset({"subordinator"}), repairs=(_auxiliary_verbs, _coordinator_to_first)
    ),
    "penn": Scheme(coordination="last", auxiliaries_are_verbs=True, repairs=(_last_names,)),
    "prague": Scheme(coordination="coordinator"),
}
