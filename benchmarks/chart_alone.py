"""The trees of the chart's derivations, without the network and the arc model."""

from collections.abc import Sequence

from induce import Grammar, Sentence
from induce.corpus.sentence import blocks, without_tree


def chart_heads(grammar: Grammar, sentences: Sequence[Sentence]) -> list[list[int]]:
    parsed = map(grammar._chart_parser, blocks(map(without_tree, sentences)))
    return [parse.heads.tolist() for block in parsed for parse in block]
