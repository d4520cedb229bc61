"""The relations of Universal Dependencies."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from induce.corpus.orthography import commonest_forms, spelling

UD_RELATIONS = (
    *("acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound"),
    *("conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat"),
    *("goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan"),
    *("parataxis", "punct", "reparandum", "root", "vocative", "xcomp"),
)
NO_RELATION = "_"
MAX_LABELS = 512
CASE_BEARERS = frozenset(["det", "amod", "nummod", "flat", "compound", "fixed", "conj"])
"""The dependents that may bear a phrase's case, where its last word does."""
_OLDER = {
    "dobj": "obj",
    "nsubjpass": "nsubj",
    "csubjpass": "csubj",
    "auxpass": "aux",
    "name": "flat",
    "mwe": "fixed",
    "neg": "advmod",
    "foreign": "flat",
}
"""UD 2's names for UD 1's relations."""
_BY_NAME = {"nsubj": re.compile(r"su?b?j|su?b$|su$"), "obj": re.compile(r"d?obj|od$")}


@lru_cache(1 << 12)
def base(relation: str) -> str:
    """Return a relation without its subtype, in lower case, and as UD 2 spells it."""
    name = relation.partition(":")[0].lower()
    return _OLDER.get(name, name)


def ud_name(relation: str) -> str:
    """The `base` of a label of UD's, or of a user's own for subjects and objects; else empty."""
    if (name := base(relation)) in UD_RELATIONS:
        return name
    return next((known for known, spelled in _BY_NAME.items() if spelled.match(name)), "")


def are_ud(relations: Collection[str], share: float = 0.9) -> bool:
    return sum(base(name) in UD_RELATIONS for name in relations) >= share * max(len(relations), 1)


def are_ud1(relations: Iterable[str]) -> bool:
    """Whether these are the labels of UD 1, whose `nmod` also covers what UD 2 calls `obl`."""
    names = {relation.partition(":")[0].lower() for relation in set(relations)}
    return "obl" not in names and not names.isdisjoint(_OLDER)


def one_spelling(relations: Collection[str]) -> dict[str, str]:
    """Map each label to the one spelling of all that differ from it only in case or Unicode form.

    Give every use of each label, since the commonest spelling wins: a user's `SBJ` stays `SBJ`.
    UD's labels go into lower case, unless the user writes them with capitals throughout.
    """
    counts = Counter(relation for relation in relations if relation != NO_RELATION)
    chosen = commonest_forms(counts)
    if are_ud(list(counts.elements()), 0.7):
        is_lower = 2 * sum(name.islower() for name in counts.elements()) >= counts.total()
        chosen |= {
            name: name
            for name in chosen
            if base(name) in UD_RELATIONS and (is_lower or name in counts)
        }
    return {relation: chosen.get(spelling(relation), relation) for relation in set(relations)}


def label_set(relations: Collection[str]) -> tuple[str, ...]:
    """List the labels among `relations`. If they are UD's, add those that the trees lack."""
    spelled = one_spelling(relations)
    given = [spelled[relation] for relation in relations if relation != NO_RELATION]
    if given and not are_ud(given, 0.7):
        return tuple(sorted(set(given)))
    covered = {base(relation) for relation in given if ":" not in relation}
    if "nmod" in covered and are_ud1(given):
        covered.add("obl")
    return tuple(sorted({*given, *(name for name in UD_RELATIONS if name not in covered)}))
