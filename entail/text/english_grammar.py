"""The English grammar that `judge` parses with, learned on first use and then cached."""

import logging
from dataclasses import replace
from functools import cache
from pathlib import Path

from entail.text.english import english_tagger
from entail.text.penn import penn_trees
from induce.corpus.sentence import Sentence
from induce.grammar.grammar import Grammar
from induce.system.cache import cache_dir, nltk_resource
from induce.system.lock import made_once
from induce.training.stages import induce_grammar

log = logging.getLogger("entail")

_LONGEST = 22


def grammar_file() -> Path:
    return cache_dir() / "entail" / "grammar-1.npz"


@cache
def english_grammar() -> Grammar:
    with made_once(grammar_file()) as path:
        if not path.exists():
            trees = _trees()
            log.info("Learning an English grammar from %s trees, once.", f"{len(trees):,}")
            induce_grammar(trees, trees=trees).save(path)
    return Grammar.load(path)


def _trees() -> list[Sentence]:
    """Read the Penn trees with the tagger's tags, so that the grammar learns its habits."""
    folder = nltk_resource("corpora/treebank")
    trees = [tree for tree in penn_trees(folder) if len(tree[0]) <= _LONGEST]
    tagged = english_tagger().tag_all([words for words, _, _ in trees])
    return [
        replace(sentence, heads=tuple(heads), relations=tuple(relations), guessed_tags=None)
        for sentence, (_, heads, relations) in zip(tagged, trees, strict=True)
    ]
