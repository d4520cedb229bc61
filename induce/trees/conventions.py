"""What Universal Dependencies forbids in a tree, as its validator checks at level 3.

Each ban is a short text, such as `tag det ADJ`. One that the user's own trees break is waived.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from jaxtyping import Bool, Int

from induce.corpus.relations import NO_RELATION, UD_RELATIONS, base
from induce.corpus.sentence import Sentence
from induce.corpus.tag_names import UNIVERSAL


def _all_but(names: Iterable[str], excepted: str) -> str:
    return " ".join(name for name in names if name not in excepted.split())


_TAGS = {
    "advmod": "ADV ADJ CCONJ DET PART SYM",
    "aux": "AUX",
    "case": _all_but(UNIVERSAL, "PROPN ADJ PRON DET NUM AUX"),
    "cc": _all_but(UNIVERSAL, "NOUN PROPN ADJ PRON DET NUM VERB AUX INTJ"),
    "cop": "AUX PRON DET SYM",
    "det": "DET PRON",
    "expl": "PRON DET PART",
    "fixed": _all_but(UNIVERSAL, "PROPN"),
    "goeswith": "",
    "mark": _all_but(UNIVERSAL, "NOUN PROPN ADJ PRON DET NUM AUX INTJ"),
    "nummod": "NUM NOUN SYM",
    "punct": "PUNCT",
}
"""The tags that a relation's dependent may have. `goeswith` also needs cells that we never fill."""
_ALWAYS = "goeswith reparandum conj punct"
_DEPENDENTS = {
    **dict.fromkeys(("case", "mark", "clf"), f"{_ALWAYS} fixed cc advmod obl"),
    **dict.fromkeys(("aux", "cop"), f"{_ALWAYS} fixed cc"),
    "det": f"{_ALWAYS} fixed cc advmod obl det case clf flat compound discourse parataxis",
    "cc": f"{_ALWAYS} fixed",
    "fixed": _ALWAYS,
    "goeswith": "",
    "punct": "punct",
}
"""The relations by which a function word may have dependents."""
_HEAD_FIRST = ("conj", "fixed", "flat", "goeswith", "appos")
NOMINAL_TAGS = ("NOUN", "PROPN", "PRON")
_NOMINAL = ("nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod")
_OF_CLAUSES = ("cop", "nsubj", "csubj")
OBLIQUE = "obl under a nominal"
EARLY_COORDINATOR, ADVERBIAL = "cc on the first conjunct", "advmod ADJ under a nominal"
"""The guidelines forbid these, though the validator does not check them."""


def _slot(label: str) -> str:
    """The slot that a head has only one of, if this label fills one."""
    if base(label) in ("nsubj", "csubj") and not label.lower().endswith(":outer"):
        return "subject"
    return "object" if base(label) == "obj" else ""


def _bans_on_tag(relation: str, tag: str) -> bool:
    if tag == "PUNCT":
        return relation not in ("punct", "root")
    return relation in _TAGS and tag not in _TAGS[relation].split()


def _bans_under(above: str, relation: str) -> bool:
    return above in _DEPENDENTS and relation not in _DEPENDENTS[above].split()


def external_tag(tag: str, features: str) -> str:
    """The tag by which a word is attached: that of its whole fixed expression, if it has one."""
    given = features.partition("ExtPos=")[2].partition("|")[0]
    return given if given in UNIVERSAL else tag


def broken_bans(tree: Sentence, universal: Callable[[str], str]) -> Iterator[str]:
    return (ban for _, ban in breaches(tree, universal))


def breaches(tree: Sentence, universal: Callable[[str], str]) -> Iterator[tuple[int, str]]:
    """Name each ban that the known cells of a tree break, after the word that breaks it."""
    labels, heads = tree.given_relations, tree.given_heads
    relations, tags = list(map(base, labels)), list(map(universal, tree.tags))
    predicates = {head for head, name in zip(heads, relations, strict=True) if name in _OF_CLAUSES}
    filled = set()
    for word, (head, relation) in enumerate(zip(heads, relations, strict=True)):
        if relation not in UD_RELATIONS:
            continue
        tag = external_tag(tags[word], tree.features[word] if tree.features else "")
        if _bans_on_tag(relation, tag) and tree.given_tags[word] != NO_RELATION:
            yield word, f"tag {relation} {tag}"
        if not head:
            continue
        above = relations[head - 1]
        if relation in _HEAD_FIRST and word < head:
            yield word, f"before {relation}"
        if _bans_under(above, relation):
            yield word, f"under {above} {relation}"
        later = zip(heads[word:], relations[word:], strict=True)
        if relation == "cc" and head <= word and (head, "conj") in later:
            yield word, EARLY_COORDINATOR
        if relation == "fixed" and tags[head - 1] == "PROPN":
            yield word, "tag fixed PROPN"
        is_nominal = tags[head - 1] in NOMINAL_TAGS and above in _NOMINAL
        if is_nominal and head not in predicates:
            if relation == "obl":
                yield word, OBLIQUE
            if relation == "advmod" and tag == "ADJ":
                yield word, ADVERBIAL
        if slot := _slot(labels[word]):
            if (head, slot) in filled:
                yield word, f"second {slot}"
            filled.add((head, slot))


class Bans:
    """The bans that are not `waived`, as tables over a set of labels."""

    def __init__(self, labels: Sequence[str], waived: Iterable[str]) -> None:
        self._labels, self._waived = labels, frozenset(waived)
        self._relations = list(map(base, labels))

    def among(self, *relations: str) -> Bool[np.ndarray, " label"]:
        return np.isin(self._relations, relations)

    @cached_property
    def on_tag(self) -> Bool[np.ndarray, "tag label"]:
        return self._table("tag {1} {0}", UNIVERSAL, lambda tag, name: _bans_on_tag(name, tag))

    @cached_property
    def under(self) -> Bool[np.ndarray, "head_label label"]:
        return self._table("under {0} {1}", self._relations, _bans_under)

    @cached_property
    def before_head(self) -> Bool[np.ndarray, " label"]:
        return self.among(*(name for name in _HEAD_FIRST if f"before {name}" not in self._waived))

    @cached_property
    def slots(self) -> list[tuple[Bool[np.ndarray, " label"], bool]]:
        """The labels of a subject and of an object, and whether the user's trees ever have two."""
        filled = np.array(list(map(_slot, self._labels)))
        return [(filled == s, f"second {s}" in self._waived) for s in ("subject", "object")]

    def under_nouns(
        self,
        labels: Int[np.ndarray, " word"],
        heads: Int[np.ndarray, " word"],
        is_nominal: Bool[np.ndarray, " word"],
        is_adjective: Bool[np.ndarray, " word"],
    ) -> Bool[np.ndarray, "word label"]:
        """The labels in use that only a predicate's dependents may have, under a noun that is none.

        A root's head is past the last word.
        """
        is_predicate = np.isin(np.arange(len(heads)), heads[self.among(*_OF_CLAUSES)[labels]])
        is_plain = np.append(is_nominal & self.among(*_NOMINAL)[labels] & ~is_predicate, False)
        banned = np.zeros((len(heads), len(self._labels)), bool)
        for ban, relation, words in (OBLIQUE, "obl", True), (ADVERBIAL, "advmod", is_adjective):
            if ban not in self._waived:
                columns = self.among(relation)
                banned[columns[labels] & is_plain[heads] & words] |= columns
        return banned

    def coordinators_on_later_conjuncts(
        self, labels: Int[np.ndarray, " word"], heads: Int[np.ndarray, " word"]
    ) -> Int[np.ndarray, " word"]:
        """The heads, with each coordinator between two conjuncts on the second."""
        index, conjuncts = np.arange(len(heads)), np.flatnonzero(self.among("conj")[labels])
        if EARLY_COORDINATOR in self._waived or not len(conjuncts):
            return heads
        keys = heads * len(heads) + index
        conjuncts = conjuncts[np.argsort(keys[conjuncts])]
        following = conjuncts[np.searchsorted(keys[conjuncts], keys) % len(conjuncts)]
        is_between = (heads < index) & (index < following) & (heads[following] == heads)
        return np.where(self.among("cc")[labels] & is_between, following, heads)

    def _table(
        self, name: str, rows: Sequence[str], is_banned: Callable[[str, str], bool]
    ) -> np.ndarray:
        return np.array(
            [
                [is_banned(r, c) and name.format(r, c) not in self._waived for c in self._relations]
                for r in rows
            ]
        )
