"""Near hypernyms of English nouns and verbs in their common senses, from WordNet."""

import warnings
from functools import cache
from typing import Any, TypeAlias

from entail.lexical.wordnet import wordnet
from induce.system.archive import load_arrays, save_arrays
from induce.system.cache import cache_dir, nltk_resource
from induce.system.lock import made_once

Hypernyms: TypeAlias = dict[str, dict[str, list[str]]]
"""For `NOUN` and `VERB`, each lemma's hypernyms, nearest first.

`TRANSITIVE`, if present, replaces `VERB` where the verb has an object.
"""

COMMON_SHARE = 0.5
"""A sense is common if it has this share of the word's uses in WordNet's sense-tagged text."""
MIN_USES = 3
"""Fewer tagged uses than this do not show which of several senses is the common one."""
# Two steps above a temple is a building, but two steps above a verb or an abstract noun, little of
# its meaning is left. These are WordNet's files of concrete nouns.
_CONCRETE = frozenset(
    f"noun.{kind}" for kind in ("animal", "artifact", "body", "food", "object", "person", "plant")
)
# Nearly everything entails these, so a pair with one of them tests nothing.
_VACUOUS = frozenset([
    "thing", "entity", "object", "whole", "unit", "matter", "abstraction", "attribute", "relation",
    "part", "portion", "group", "collection", "condition", "status", "quality", "knowledge", "fact",
    "phenomenon", "organism", "individual", "someone", "somebody", "unfortunate", "cause", "act",
    "be", "have", "do", "exist", "affect", "alter", "modify", "change",
])  # fmt: skip
# WordNet's sentence frames that have a direct object, such as "Somebody ----s something".
_OBJECT_FRAMES = frozenset([8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31])


@cache
def wordnet_hypernyms() -> Hypernyms:
    with made_once(cache_dir() / "entail" / "hypernyms-1.npz") as path:
        if not path.exists():
            tables = {"NOUN": _hypernyms("n"), "VERB": _hypernyms("v")}
            tables["TRANSITIVE"] = _hypernyms("v", transitive=True)
            save_arrays(path, "hypernyms", 1, tables, {})
    return load_arrays(path, "hypernyms", 1)[0]


@cache
def _reader() -> Any:
    """NLTK's reader, which knows the synsets' names and the verbs' frames."""
    from nltk.corpus.reader import WordNetCorpusReader

    with warnings.catch_warnings(action="ignore"):  # that it has no other languages
        return WordNetCorpusReader(str(nltk_resource("corpora/wordnet")), None)


def _hypernyms(pos: str, transitive: bool = False) -> dict[str, list[str]]:
    uses = wordnet().uses[pos]

    @cache
    def common_senses(word: str) -> list[Any]:
        if not word.isalpha() or len(word) < 3 or word in _VACUOUS:
            return []
        counts = {offset: count for offset, (_, count) in uses.get(word, {}).items()}
        least = COMMON_SHARE * sum(counts.values())
        least = max(least, MIN_USES) if len(counts) > 1 else least
        offsets = [offset for offset, count in counts.items() if count >= least]
        senses = [_reader().synset_from_pos_and_offset(pos, offset) for offset in offsets]
        return [s for s in senses if not transitive or _OBJECT_FRAMES.intersection(s.frame_ids())]

    def above(word: str) -> list[str]:
        names: list[str] = []
        senses = [sense for sense in common_senses(word) if word in sense.lemma_names()]
        synonyms = {name for sense in senses for name in sense.lemma_names()}
        for _ in range(2 if all(sense.lexname() in _CONCRETE for sense in senses) else 1):
            senses = sorted({parent for sense in senses for parent in sense.hypernyms()})
            names += [
                name
                for sense in senses
                for name in sense.lemma_names()
                if name.islower() and name not in synonyms and sense in common_senses(name)
            ]
        return list(dict.fromkeys(names))

    table = {word: above(word) for word in sorted(uses)}
    one_way = {w: [h for h in table[w] if w not in table.get(h, ())] for w in table}
    return {word: names for word, names in one_way.items() if names}
