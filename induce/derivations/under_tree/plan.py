"""What each word of a tree will do in the derivation, and where it joins it."""

from collections.abc import Collection

from induce.ccg.category import PUNCT
from induce.derivations.under_tree.phrase import Constituent
from induce.derivations.under_tree.tree import (
    ARGUMENTS,
    COMPLEMENT,
    MODIFIER,
    PUNCTUATION,
    RELATIVE,
    SUBJECT,
    RoleTree,
    children_of,
)
from induce.derivations.under_tree.valency import Valency, open_obliques

FRAGMENT = "fragment"
MAX_ARGUMENTS = 4
"""A word's arguments beyond these modify it. Only a faulty tree has so many."""


class Plan:
    """The tree that a derivation will give. A word in `given_up` depends on its host."""

    def __init__(
        self, tree: RoleTree, valency: Valency, hosts: list[int], given_up: Collection[int]
    ) -> None:
        self.tree, self.roles, self.heads = tree, list(tree.roles), list(tree.heads)
        self.dependents = self.hosted = tree.children
        self.carriers: dict[int, int] = {}
        """For each displaced word, the dependent of its host that holds its head."""
        self.passing: set[int] = set()
        """The words whose phrases hand up the slot of a displaced word."""
        self.certainty = [1.0] * len(hosts)
        """p(the choices that the tree leaves open about this word's category)."""
        self.valency, self.categories = valency, [PUNCT] * len(hosts)
        self.arguments: dict[int, Constituent] = {}
        """The phrase of each argument, from when its slot is made until that is filled."""
        if hosts is not tree.heads:
            self._displace(hosts, given_up)
        selects = bool(valency.selected)
        for word, dependents in enumerate(self.dependents[:-1]):
            if dependents and (
                (selects and tree.tags[word] == "VERB")
                or len(dependents) > MAX_ARGUMENTS
                or tree.labels[word] == "acl"
            ):
                self._choose_roles(word)

    def having(self, head: int, *roles: str) -> list[int]:
        found = []
        for word in self.dependents[head]:
            if self.roles[word] in roles:
                found.append(word)
        return found

    def displaced(self, head: int, *roles: str) -> list[int]:
        """The displaced dependents of `head` that have one of the roles, nearest first."""
        displaced = [word for word in self.having(head, *roles) if word in self.carriers]
        return sorted(displaced, key=lambda word: abs(word - head))

    def _displace(self, hosts: list[int], given_up: Collection[int]) -> None:
        for word, host in enumerate(hosts):
            if host == self.heads[word]:
                continue
            path = [self.heads[word]]
            while path[-1] >= 0 and hosts[path[-1]] != host:
                path.append(hosts[path[-1]])
            if path[-1] < 0 or word in given_up or self.roles[word] == PUNCTUATION:
                if self.heads[word] < 0:
                    self.roles[word] = FRAGMENT
                elif self.roles[word] != PUNCTUATION:
                    self.roles[word] = MODIFIER
                self.heads[word] = host
            else:
                self.carriers[word] = path[-1]
                self.passing.update(path)
        # Composition moves arguments and modifiers, but no function word or conjunct.
        for word in (*self.carriers, *self.passing):
            if self.roles[word] not in ARGUMENTS and self.roles[word] != FRAGMENT:
                self.roles[word] = MODIFIER
        self.dependents, self.hosted = children_of(self.heads), children_of(hosts)

    def _choose_roles(self, word: int) -> None:
        tree, valency = self.tree, self.valency
        if valency.selected and tree.tags[word] == "VERB":
            for oblique in open_obliques(tree, word):
                key = tree.spelling(word), tree.nominal(oblique, valency.shows_case)
                if key in valency.selected and self.heads[oblique] == word:
                    self.roles[oblique] = COMPLEMENT
                    self.certainty[word] *= valency.selected[key]
        if len(self.dependents[word]) > MAX_ARGUMENTS:
            arguments = sorted(self.having(word, *ARGUMENTS), key=lambda other: abs(other - word))
            subjects = self.having(word, SUBJECT)[:1]
            for extra in [a for a in arguments if a not in subjects][MAX_ARGUMENTS - 1 :]:
                self.roles[extra] = MODIFIER
        pronoun = tree.opening_pronoun(word)
        if pronoun is not None and pronoun in self.hosted[word] and pronoun not in self.carriers:
            is_relative = tree.morphology[pronoun].is_relative
            if is_relative or tree.spelling(pronoun) in valency.relatives:
                self.roles[pronoun] = RELATIVE
