"""The English tagger and parser that `judge` reads with, learned on first use and then cached.

It needs trees and their derivations, and so no chart and no lexicon.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from entail.text.brown import brown_tokens
from entail.text.english import EnglishTagger, brown_tagger
from entail.text.english_trees import generated_trees
from entail.text.penn import penn_trees
from induce.ccg.derivation import Parse
from induce.corpus.sentence import Sentence, without_tree
from induce.corpus.tag_names import UNIVERSAL
from induce.derivations.under_tree import RoleTree, Valency
from induce.grammar.arrays import flatten, nest
from induce.grammar.parts import Parts
from induce.grammar.pipeline import Pipeline
from induce.grammar.untaught import network_alone
from induce.hypotheses.vocabulary import TagSet
from induce.network.coding import coded
from induce.runtime.threads import working_ahead
from induce.system.archive import load_arrays, save_arrays
from induce.system.cache import cache_dir, nltk_resource
from induce.system.lock import made_once
from induce.trees.stored import from_arrays, to_arrays
from induce.trees.words import Words

log = logging.getLogger("entail")

_LONGEST = 30
_GENERATED_FOR_TAGS, _GENERATED_FOR_TREES = 30_000, 4_000
PARSER_STEPS = 3
_KIND, _VERSION = "English parser", 1


def cached_files() -> tuple[Path, Path]:
    """The files of the tagger and of the parser."""
    folder = cache_dir() / "entail"
    return folder / "sentence-tagger-1.npz", folder / f"parser-{_VERSION}.npz"


@cache
def sentence_tagger() -> EnglishTagger:
    """The tagger for typed sentences, which has also seen short and plain ones."""
    return brown_tagger(cached_files()[0], _generated)


def parse_english(sentences: Iterable[Sentence]) -> Iterator[Parse]:
    """Parse sentences that have universal tags."""
    pipeline = _pipeline()
    return chain.from_iterable(working_ahead(pipeline.parse, pipeline.blocks(sentences)))


def learn_parser(step_done: Callable[[], None] = lambda: None) -> None:
    """Learn the tagger and then the parser, in `PARSER_STEPS` steps, unless they are cached."""
    with made_once(cached_files()[1]) as path:
        if path.exists():
            return
        from induce.trees.learning import teach

        sentence_tagger()
        step_done()
        trees = _trees()
        _generated.cache_clear()
        step_done()
        # The network reads every tree. The arc model, which is slow to fit, needs only some.
        untaught, some = network_alone(None, {}).after_reading(trees, str, trees), trees[::2]
        arcs = teach(untaught, Words([*map(without_tree, some)], str), some)
        assert arcs.network
        meta, arrays = to_arrays(replace(arcs, network=arcs.network.taught(coded(trees))))
        roles = [
            RoleTree(tree, tree.tags, tree.heads or (), tree.given_relations) for tree in trees
        ]
        meta["valency"] = Valency.of(roles).to_json()
        save_arrays(path, _KIND, _VERSION, meta, flatten(arrays))
        step_done()


@cache
def _pipeline() -> Pipeline:
    if not cached_files()[1].exists():
        log.info("Learning an English parser, once.")
        learn_parser()
    meta, arrays = load_arrays(cached_files()[1], _KIND, _VERSION)
    parts = Parts(from_arrays(meta, nest(arrays)), valency=Valency.from_json(meta["valency"]))
    return Pipeline(TagSet({tag: tag for tag in UNIVERSAL}, "universal"), parts, None)


@cache
def _generated() -> list[Sentence]:
    brown = brown_tokens(nltk_resource("corpora/brown"))
    return list(generated_trees(brown, _GENERATED_FOR_TAGS))


def _trees() -> list[Sentence]:
    """Give the Penn trees the tagger's tags, so that the parser learns its habits."""
    folder = nltk_resource("corpora/treebank")
    trees = [tree for tree in penn_trees(folder) if len(tree[0]) <= _LONGEST]
    tagged = sentence_tagger().tag_all([words for words, _, _ in trees])
    return [
        replace(s, heads=tuple(heads), relations=tuple(relations), lemmas=None, guessed_tags=None)
        for s, (_, heads, relations) in zip(tagged, trees, strict=True)
    ] + _generated()[:_GENERATED_FOR_TREES]
