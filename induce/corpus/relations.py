"""The relations of Universal Dependencies."""

from collections.abc import Collection
from functools import lru_cache

UD_RELATIONS = (
    *("acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound"),
    *("conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat"),
    *("goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan"),
    *("parataxis", "punct", "reparandum", "root", "vocative", "xcomp"),
)
NO_RELATION = "_"
_OLDER = {
    "dobj": "obj",
    "nsubjpass": "nsubj",
    "csubjpass": "csubj",
    "auxpass": "aux",
    "name": "flat",
    "mwe": "fixed",
    "neg": "advmod",
}


@lru_cache(1 << 12)
def base(relation: str) -> str:
    """Without its subtype, in lower case, and as UD 2 spells it."""
    name = relation.partition(":")[0].lower()
    return _OLDER.get(name, name)


def are_ud(relations: Collection[str], share: float = 0.9) -> bool:
    return sum(base(own) in UD_RELATIONS for own in relations) >= share * max(len(relations), 1)


def label_set(relations: Collection[str]) -> tuple[str, ...]:
    """The labels among `relations`. If they are UD's, a few trees will lack some: those join."""
    given = [own for own in relations if own != NO_RELATION]
    if given and not are_ud(given, 0.7):
        return tuple(sorted(set(given)))
    covered = {base(own) for own in given if ":" not in own}
    return tuple(sorted({*given, *(own for own in UD_RELATIONS if own not in covered)}))
