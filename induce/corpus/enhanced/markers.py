"""Labels that name their case, adposition or conjunction, such as `obl:in:loc` and `conj:and`."""

import re
import unicodedata
from functools import lru_cache

from induce.corpus.enhanced.tree import BasicTree, read_features

NOMINAL = ("nmod", "obl")
_MARKED = {
    "case": (*NOMINAL, "acl", "advcl"),
    "mark": (*NOMINAL, "acl", "advcl"),
    "cc": ("conj",),
}
_CHANGED = frozenset([*_MARKED["case"], "conj", "orphan"])
_LETTERS = ("Ll", "Lm", "Lo", "Mn", "Mc", "Me")
_EXTENSIBLE = re.compile(r"[a-z]+(:[a-z]+)?")
_UNMARKED_CASES = ("Nom", "Abs")


class LabelMarkers:
    """The function words of a tree, by the word that each marks."""

    def __init__(self, tree: BasicTree) -> None:
        self._tree = tree
        self._adpositions: dict[int, str] = {}
        self._coordinators: dict[int, str] = {}
        for word, kind in enumerate(tree.kinds):
            if kind in _MARKED and (name := self._name(word)):
                head = tree.heads[word]
                if kind == "cc":
                    self._coordinators[self._conjunct_of(word)] = name
                elif head in self._adpositions:
                    self._adpositions[head] += f"_{name}"
                else:
                    self._adpositions[head] = name

    def labels(self) -> list[str]:
        """Extend each label of the tree."""
        tree, labels = self._tree, list(self._tree.labels)
        for word, kind in enumerate(tree.kinds):
            if kind not in _CHANGED:
                continue
            if kind in _MARKED["case"]:
                labels[word] = self.label(word, labels[word])
            elif kind == "conj":
                labels[word] = _extended(labels[word], self._coordinator(word), "")
            elif kind == "orphan":
                labels[word] = "dep"
        return labels

    def label(self, word: int, label: str, marked: int = 0) -> str:
        """Extend a label for `word`. If it has no marker, it shares that of the word `marked`."""
        marker = self._adpositions.get(word) or self._adpositions.get(marked, "")
        features = self._tree.sentence.features
        return _marked(label, marker, features[word - 1] if features else "_")

    def _conjunct_of(self, coordinator: int) -> int:
        """A coordinator hangs on the conjunct after it or, as in UD 1, on the first one."""
        tree, head = self._tree, self._tree.heads[coordinator]
        later = (word for word in tree.children[head] if word > coordinator > head)
        return next((word for word in later if tree.kinds[word] == "conj"), head)

    def _coordinator(self, conjunct: int) -> str:
        """In "a, b and c", `b` takes the coordinator of `c`."""
        if conjunct in self._coordinators:
            return self._coordinators[conjunct]
        tree = self._tree
        for sister in tree.children[tree.heads[conjunct]]:
            if sister > conjunct and sister in self._coordinators and tree.kinds[sister] == "conj":
                return self._coordinators[sister]
        return ""

    def _name(self, word: int) -> str:
        """Return a marker's lemma, or else the forms of a fixed expression."""
        tree, sentence = self._tree, self._tree.sentence
        if tree.kinds[word + 1 : word + 2] == ("fixed",):
            parts = [word, *(c for c in tree.children[word] if tree.kinds[c] == "fixed")]
            return _spelled(" ".join(sentence.words[part - 1] for part in parts))
        lemma = sentence.lemmas[word - 1] if sentence.lemmas else "_"
        return _spelled(sentence.words[word - 1] if lemma == "_" else lemma)


@lru_cache(1 << 12)
def _spelled(marker: str) -> str:
    """Spell a marker as a label may hold it: in letters that are not capitals, or not at all."""
    parts = re.split(r"[\s_=-]+", unicodedata.normalize("NFC", marker.lower()))
    if all(unicodedata.category(letter) in _LETTERS for part in parts for letter in part):
        return "_".join(filter(None, parts))
    return ""


@lru_cache(1 << 14)
def _marked(label: str, marker: str, features: str) -> str:
    kind = label.partition(":")[0]
    if kind not in _MARKED["case"] or label.endswith((":relcl", ":poss")):
        return label
    return _extended(
        label, marker, read_features(features).get("Case", "") if kind in NOMINAL else ""
    )


@lru_cache(1 << 12)
def _extended(label: str, marker: str, case: str) -> str:
    if not _EXTENSIBLE.fullmatch(label):
        return label
    shown = (
        case.lower() if case.isascii() and case.isalpha() and case not in _UNMARKED_CASES else ""
    )
    return ":".join(filter(None, (label, marker, shown)))
