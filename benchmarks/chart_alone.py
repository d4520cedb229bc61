"""The trees of the chart's derivations, without the network and the arc model."""

from collections.abc import Sequence
from functools import partial

from induce import Grammar, Sentence
from induce.corpus.sentence import blocks, without_tree
from induce.derivations.pieces import SAMPLES


def chart_heads(grammar: Grammar, sentences: Sequence[Sentence]) -> list[list[int]]:
    """The trees that it chooses from as many draws as it takes where there is no network."""
    parse = partial(grammar._chart_parser, samples=SAMPLES)
    parsed = map(parse, blocks(map(without_tree, sentences)))
    return [parse.heads.tolist() for block in parsed for parse in block]
