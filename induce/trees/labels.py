"""The relation of each arc of a tree."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float, Int

from induce.corpus.relations import UD_RELATIONS, are_ud, base
from induce.trees.pairs import between
from induce.trees.table import NO_WEIGHTS, HashedWeights, Options
from induce.trees.words import Words


def arcs_of(
    words: Words, heads: Int[np.ndarray, " word"], head_final: bool | np.ndarray
) -> Options:
    """Describe the one arc that each word has in the tree `heads`."""
    columns, options = words.in_tree(heads), heads[:, None]
    # Whether other bare nouns of the same head come before and after: a hint of subject or object.
    nouns = words.is_bare_noun(heads)
    first, last = np.full(words.size + 1, words.size), np.full(words.size + 1, -1)
    np.minimum.at(first, heads[nouns], words.index[nouns])
    np.maximum.at(last, heads[nouns], words.index[nouns])
    rank = np.where(first[heads] < words.index, 2, 0) + np.where(last[heads] > words.index, 1, 0)
    arcs = between(words, columns, options)
    arcs |= {"rank": rank[:, None], "order": np.array(head_final)}
    return Options(options, columns, arcs)


@dataclass(frozen=True)
class Labeller:
    universal: HashedWeights
    """Scores UD's relations. A user's label starts with the score of the one that it refines."""
    labels: tuple[str, ...] = UD_RELATIONS
    taught: HashedWeights = NO_WEIGHTS
    trust: float = 0.0
    """The weight of the network's log probabilities."""

    @property
    def refines_ud(self) -> bool:
        return are_ud(self.labels, 0.5)

    @property
    def relations(self) -> list[str]:
        """The relation of UD that each label refines."""
        return [name if name in UD_RELATIONS else "dep" for name in map(base, self.labels)]

    def scores(
        self, arcs: Options, advised: Float[np.ndarray, "word relation"] | float = 0.0
    ) -> Float[np.ndarray, "word label"]:
        """Score each label. `advised` has the network's log probabilities of UD's relations."""
        scores = self.taught.by_label(arcs, len(self.labels))
        if self.refines_ud:
            known = self.relations
            universal = self.universal.by_label(arcs, len(UD_RELATIONS)) + self.trust * advised
            if "obl" not in known:  # UD 1, whose nmod covers both
                nmod, obl = map(UD_RELATIONS.index, ("nmod", "obl"))
                universal[:, nmod] = np.logaddexp(universal[:, nmod], universal[:, obl])
            scores += universal[:, list(map(UD_RELATIONS.index, known))]
            is_root = arcs.heads == len(arcs.heads)
            scores[is_root != (np.array(known) == "root")] = -np.inf
        return scores
