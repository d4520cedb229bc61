"""The English tagger and grammar that `judge` reads with, learned on first use and then cached."""

import logging
from dataclasses import replace
from functools import cache
from pathlib import Path

from entail.text.brown import brown_tokens
from entail.text.english import EnglishTagger, brown_tagger
from entail.text.english_trees import generated_trees
from entail.text.penn import penn_trees
from induce.corpus.sentence import Sentence
from induce.grammar.grammar import Grammar
from induce.system.cache import cache_dir, nltk_resource
from induce.system.lock import made_once
from induce.training.stages import induce_grammar

log = logging.getLogger("entail")

_LONGEST = 30
_GENERATED_FOR_TAGS, _GENERATED_FOR_TREES = 30_000, 4_000


def cached_files() -> tuple[Path, Path]:
    """The files of the tagger and of the grammar."""
    folder = cache_dir() / "entail"
    return folder / "sentence-tagger-1.npz", folder / "grammar-2.npz"


@cache
def sentence_tagger() -> EnglishTagger:
    """The tagger for typed sentences, which has also seen short and plain ones."""
    return brown_tagger(cached_files()[0], lambda: _generated(_GENERATED_FOR_TAGS))


@cache
def english_grammar() -> Grammar:
    with made_once(cached_files()[1]) as path:
        if not path.exists():
            trees = _trees()
            log.info("Learning an English grammar from %s trees, once.", f"{len(trees):,}")
            induce_grammar(trees, trees=trees).save(path)
    return Grammar.load(path)


def _generated(count: int) -> list[Sentence]:
    return list(generated_trees(brown_tokens(nltk_resource("corpora/brown")), count))


def _trees() -> list[Sentence]:
    """Give the Penn trees the tagger's tags, so that the grammar learns its habits."""
    folder = nltk_resource("corpora/treebank")
    trees = [tree for tree in penn_trees(folder) if len(tree[0]) <= _LONGEST]
    tagged = sentence_tagger().tag_all([words for words, _, _ in trees])
    return [
        replace(s, heads=tuple(heads), relations=tuple(relations), lemmas=None, guessed_tags=None)
        for s, (_, heads, relations) in zip(tagged, trees, strict=True)
    ] + _generated(_GENERATED_FOR_TREES)
