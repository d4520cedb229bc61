"""Find the arcs of the user's trees that their other trees speak against."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from induce.corpus.relations import UD_RELATIONS
from induce.corpus.retagging import in_tagset
from induce.corpus.sentence import Sentence
from induce.grammar.grammar import Grammar
from induce.network.coding import TAG, coded
from induce.tagging.filling import fill_tags
from induce.trees.learning import held_out_opinion

LEAST_MARGIN = 0.5
"""How much likelier than the user's arc another must be."""


class Slip(NamedTuple):
    tree: int
    word: int
    head: int
    label: str
    """The arc that the network prefers. Its label is empty where the trees' are not UD's."""
    margin: float


def likely_slips(grammar: Grammar, trees: Sequence[Sentence], count: int) -> list[Slip]:
    """The most doubted arcs of whole trees, each judged by a network that has not read its tree."""
    network = grammar.arcs.network
    if not (network and trees):
        return []
    tagged = fill_tags(grammar.tagger, [in_tagset(tree, grammar.tags) for tree in trees])
    known = coded(tagged, grammar.universal)
    opinion = held_out_opinion(network, known, known, range(len(trees)))
    index, lengths = np.arange(len(known.tag)), np.bincount(known.sentence)[known.sentence]
    first, rows = known.first, np.cumsum(lengths) - lengths
    best = first + [opinion.arcs[r : r + n].argmax() for r, n in zip(rows, lengths, strict=True)]
    of_given, of_best = (network.label_scores(opinion, heads) for heads in (known.heads, best))
    is_labelled = (known.label >= 0) & grammar.arcs.labeller.refines_ud
    given = opinion.arcs[rows + known.heads - first]
    given += np.where(is_labelled, of_given[index, known.label], 0)
    rival = opinion.arcs[rows + best - first] + np.where(is_labelled, of_best.max(1), 0)
    margins = np.where(known.tag == TAG["PUNCT"], 0, np.exp(rival) - np.exp(given))
    return [
        Slip(
            int(known.sentence[word]),
            int(word - first[word]),
            0 if best[word] == word else int(best[word] - first[word] + 1),
            UD_RELATIONS[of_best[word].argmax()] if is_labelled[word] else "",
            float(margins[word]),
        )
        for word in np.argsort(-margins, kind="stable")[:count].tolist()
        if margins[word] >= LEAST_MARGIN
    ]
