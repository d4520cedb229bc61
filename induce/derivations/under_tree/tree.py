"""A labelled tree, read for what each word does in a derivation."""

from collections.abc import Sequence
from functools import lru_cache

from induce.ccg.category import PP, Category, N
from induce.corpus.orthography import spelling
from induce.corpus.relations import CASE_BEARERS, ud_name
from induce.corpus.sentence import Sentence
from induce.derivations.under_tree.morphology import morphology

SUBJECT, OBJECT, COMPLEMENT, EXPLETIVE = "subject", "object", "complement", "expletive"
CASE, MARK, RELATIVE, COPULA, AUXILIARY = "case", "mark", "relative", "copula", "auxiliary"
CONJUNCT, COORDINATOR, MODIFIER, PUNCTUATION = "conjunct", "coordinator", "modifier", "punctuation"
ARGUMENTS = frozenset([SUBJECT, OBJECT, COMPLEMENT])
MARKERS = frozenset([CASE, MARK, RELATIVE])
NOMINAL = frozenset(["NOUN", "PROPN", "PRON"])
VERBAL = frozenset(["VERB", "AUX"])

_ROLES = {
    **dict.fromkeys(["nsubj", "csubj"], SUBJECT),
    **dict.fromkeys(["obj", "ccomp"], OBJECT),
    **dict.fromkeys(["iobj", "xcomp", "obl:arg", "obl:agent"], COMPLEMENT),
    **{"expl": EXPLETIVE, "case": CASE, "mark": MARK, "cop": COPULA, "aux": AUXILIARY},
    **{"conj": CONJUNCT, "cc": COORDINATOR},
}
_BY_TAG = {"ADP": "case", "SCONJ": "mark", "CCONJ": "cc", "AUX": "aux"}


_label = lru_cache(1 << 12)(ud_name)


@lru_cache(1 << 12)
def _role(relation: str) -> str:
    return _ROLES.get(relation.lower()) or _ROLES.get(ud_name(relation), MODIFIER)


_noun = lru_cache(1 << 10)(N.with_feature)


class RoleTree:
    """Words count from 0, and a root's head is -1. `tags` are universal."""

    def __init__(
        self,
        sentence: Sentence,
        tags: Sequence[str],
        heads: Sequence[int],
        relations: Sequence[str],
    ) -> None:
        self.sentence, self.tags, self.relations = sentence, tags, relations
        self.heads = [head - 1 for head in heads]
        features = sentence.features or ("_",) * len(tags)
        self.morphology = list(map(morphology, tags, sentence.tags, features))
        self.labels, self.roles = list(map(_label, relations)), list(map(_role, relations))
        self.children = children_of(self.heads)
        if "" in self.labels:
            self._guess_labels()
        for word, tag in enumerate(tags):
            if tag == "PUNCT" and not self.children[word]:
                self.roles[word] = PUNCTUATION
            elif self.roles[word] == EXPLETIVE:
                stands_in = ":" not in relations[word] and not self.having(heads[word] - 1, SUBJECT)
                self.roles[word] = SUBJECT if stands_in else COMPLEMENT

    def having(self, head: int, *roles: str) -> list[int]:
        """The dependents of `head` that have one of the roles."""
        found = []
        for word in self.children[head]:
            if self.roles[word] in roles:
                found.append(word)
        return found

    def spelling(self, word: int) -> str:
        return spelling(self.sentence.words[word])

    def shows_object(self, verb: int) -> bool | None:
        """Whether a verb or its auxiliary is marked as transitive. None if neither is finite."""
        is_finite = False
        for word in verb, *self.having(verb, AUXILIARY):
            if self.morphology[word].is_transitive:
                return True
            is_finite = is_finite or not self.morphology[word].form
        return False if is_finite else None

    def case_bearer(self, word: int) -> int:
        """The word that shows this phrase's case: its head, or its last word, as in Basque."""
        if not self.morphology[word].case:
            for child in reversed(self.children[word]):
                bears = self.labels[child] in CASE_BEARERS
                if child > word and bears and self.morphology[child].case:
                    return child
        return word

    def noun(self, word: int, shows_case: bool) -> Category:
        """The atom of a noun phrase, before any adposition."""
        if not shows_case:
            return N
        return _noun(self.morphology[word].case or self.morphology[self.case_bearer(word)].case)

    def nominal(self, word: int, shows_case: bool) -> Category:
        """The atom of a noun phrase, with its outermost adposition if it has one."""
        if markers := self.having(word, CASE):
            return PP.with_feature(self.spelling(max(markers, key=lambda m: abs(m - word))))
        return self.noun(word, shows_case)

    def opening_pronoun(self, word: int) -> int | None:
        """The pronoun, if any, that stands between a clause and the noun that it modifies."""
        if self.labels[word] != "acl":
            return None
        follows = self.heads[word] < word
        for child in self.children[word][:: 1 if follows else -1]:
            if self.roles[child] != PUNCTUATION:
                is_bare = not self.children[child] and self.tags[child] in ("PRON", "DET", "SCONJ")
                is_argument = self.roles[child] in ARGUMENTS and (child < word) == follows
                return child if is_bare and is_argument else None
        return None

    def _guess_labels(self) -> None:
        """Where a label is not UD's, take the role that the tags suggest."""
        for word, head in enumerate(self.heads):
            if self.labels[word] or head < 0:
                self.labels[word] = self.labels[word] or "root"
                continue
            tag, below = self.tags[word], {self.tags[child] for child in self.children[word]}
            if self.tags[head] in ("ADP", "SCONJ") and tag in NOMINAL | VERBAL:
                label = "obj"
            elif self.tags[head] in VERBAL and tag in NOMINAL and "ADP" not in below:
                label = "obj" if self.having(head, SUBJECT) else "nsubj"
            elif tag in _BY_TAG and below.isdisjoint(NOMINAL | VERBAL):
                label = _BY_TAG[tag]
            else:
                label = "dep"
            self.labels[word], self.roles[word] = label, _role(label)


def children_of(heads: Sequence[int]) -> list[list[int]]:
    """Each word's dependents, from left to right. One more list, the last, has the roots."""
    children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads):
        children[head].append(word)
    return children
