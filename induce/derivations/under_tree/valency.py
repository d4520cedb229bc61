"""What a tree leaves open, and the text decides: silent arguments, gaps and selected obliques."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from induce.ccg.category import Category, N
from induce.derivations.under_tree.tree import (
    MODIFIER,
    NOMINAL,
    OBJECT,
    SUBJECT,
    RoleTree,
)

Place = tuple[str, Category]
"""An argument's slash and category."""

CASED_NOUNS = 0.05
"""A language shows case if this share of its nouns have one besides the commonest and genitive."""
SELECTING = 0.01
"""The prior probability that a verb selects a given marker or case."""
LEAST_USES = 3


@dataclass(frozen=True)
class Valency:
    """The habits of a language's verbs. The defaults are for trees that come without a text."""

    shows_case: bool = True
    """Whether nouns carry their case. Where only pronouns have one, as in English, none does."""
    subjects: tuple[Place, Place] = (("\\", N), ("\\", N))
    """The usual subject of a verb without an object, and of one with."""
    usual_object: Place = ("/", N)
    transitive: Mapping[str, float] = field(default_factory=dict)
    """p(an object given the verb). The empty word stands for those that are not listed."""
    selected: Mapping[tuple[str, Category], float] = field(default_factory=dict)
    """p(the verb takes such an oblique as an argument), where that is more likely than not."""
    relatives: frozenset[str] = frozenset()
    """The pronouns that often open a relative clause."""
    marks_transitives: bool = False
    """Whether a finite verb with a subject and an object is nearly always marked as such."""

    @property
    def ergative(self) -> Category | None:
        """The case or marker that only the subjects of transitive verbs have, if there is one."""
        (_, intransitive), (_, transitive) = self.subjects
        is_ergative = transitive != intransitive == self.usual_object[1] and transitive.feature
        return transitive if is_ergative else None

    def has_object(self, verb: str) -> float:
        return self.transitive.get(verb) or self.transitive.get("", 0.5)

    @staticmethod
    def of(trees: Sequence[RoleTree]) -> "Valency":
        shows_case = _shows_case(trees)
        subjects: tuple[Counter[Place], Counter[Place]] = Counter(), Counter()
        objects, obliques = Counter[Place](), Counter[tuple[str, Category]]()
        uses, with_object = Counter[str](), Counter[str]()
        marking = Counter[bool | None]()
        for tree, verb in _verbs(trees):
            form, is_transitive = tree.spelling(verb), bool(tree.having(verb, OBJECT))
            uses[form] += 1
            with_object[form] += is_transitive
            if is_transitive and tree.having(verb, SUBJECT):
                marking[tree.shows_object(verb)] += 1
            for word in tree.children[verb]:
                if tree.tags[word] in NOMINAL:
                    place = "/" if word > verb else "\\", tree.nominal(word, shows_case)
                    if tree.roles[word] == SUBJECT:
                        subjects[is_transitive][place] += 1
                    elif tree.roles[word] == OBJECT:
                        objects[place] += 1
            marked = {tree.nominal(word, shows_case) for word in open_obliques(tree, verb)}
            obliques.update((form, atom) for atom in marked if atom.feature)
        default, share = Valency(), (with_object.total() + 1) / (uses.total() + 2)
        subject = _usual(subjects[0] + subjects[1], default.subjects[0])
        return Valency(
            shows_case,
            (_usual(subjects[0], subject), (subject[0], _usual(subjects[1], subject)[1])),
            _usual(objects, default.usual_object),
            {verb: round((with_object[verb] + share) / (uses[verb] + 1), 3) for verb in uses}
            | {"": share},
            _selected(obliques, uses),
            _relatives(trees),
            marking[True] > 3 * marking[False] + LEAST_USES,
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "shows_case": self.shows_case,
            "places": [(slash, str(atom)) for slash, atom in (*self.subjects, self.usual_object)],
            "transitive": dict(self.transitive),
            "selected": [(verb, str(atom), p) for (verb, atom), p in self.selected.items()],
            "relatives": sorted(self.relatives),
            "marks_transitives": self.marks_transitives,
        }

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> "Valency":
        alone, with_object, usual_object = (
            (slash, Category.parse(atom)) for slash, atom in fields["places"]
        )
        return Valency(
            fields["shows_case"],
            (alone, with_object),
            usual_object,
            fields["transitive"],
            {(verb, Category.parse(atom)): p for verb, atom, p in fields["selected"]},
            frozenset(fields["relatives"]),
            fields["marks_transitives"],
        )


def open_obliques(tree: RoleTree, verb: int) -> list[int]:
    """The dependents with UD's `obl`, which stands for arguments and adjuncts alike."""
    return [word for word in tree.having(verb, MODIFIER) if tree.labels[word] == "obl"]


def _verbs(trees: Sequence[RoleTree]) -> Iterator[tuple[RoleTree, int]]:
    return ((tree, word) for tree in trees for word, tag in enumerate(tree.tags) if tag == "VERB")


def _shows_case(trees: Sequence[RoleTree]) -> bool:
    cases = Counter(
        word.case
        for tree in trees
        for word, tag in zip(tree.morphology, tree.tags, strict=True)
        if tag == "NOUN"
    )
    marked = sorted(count for case, count in cases.items() if case not in ("", "gen"))
    # Where the plainest form has no case at all, every case that is given marks something.
    is_plain = cases[""] > max(marked, default=0)
    return sum(marked if is_plain else marked[:-1]) > CASED_NOUNS * cases.total()


def _usual(places: Counter[Place], default: Place) -> Place:
    """The commonest slash, and the commonest category."""
    slashes, atoms = Counter[str](), Counter[Category]()
    for (slash, atom), count in places.items():
        slashes[slash] += count
        atoms[atom] += count
    return (slashes.most_common(1)[0][0], atoms.most_common(1)[0][0]) if places else default


def _selected(
    obliques: Counter[tuple[str, Category]], uses: Counter[str]
) -> dict[tuple[str, Category], float]:
    """Weigh two accounts of how often a verb has a kind of oblique, by their Bayes factor.

    An adjunct comes with every verb at one rate. An argument has a rate of its own, uniform a
    priori, and must come with at least a third of the verb's uses.
    """
    totals = Counter[Category]()
    for (_, atom), count in obliques.items():
        totals[atom] += count
    selected = {}
    for (verb, atom), count in obliques.items():
        rate, size = (totals[atom] + 1) / (uses.total() + 2), uses[verb]
        if count >= max(LEAST_USES, size / 3, size * rate):
            argument = (
                math.lgamma(count + 1) + math.lgamma(size - count + 1) - math.lgamma(size + 2)
            )
            adjunct = count * math.log(rate) + (size - count) * math.log1p(-rate)
            log_odds = argument - adjunct + math.log(SELECTING / (1 - SELECTING))
            if log_odds > 0:
                selected[verb, atom] = 1 / (1 + math.exp(-log_odds))
    return selected


def _relatives(trees: Sequence[RoleTree]) -> frozenset[str]:
    opening, uses = Counter[str](), Counter[str]()
    for tree in trees:
        for word, tag in enumerate(tree.tags):
            if tag in ("PRON", "SCONJ"):
                uses[tree.spelling(word)] += 1
            elif (pronoun := tree.opening_pronoun(word)) is not None:
                opening[tree.spelling(pronoun)] += 1
    return frozenset(form for form, count in opening.items() if 3 * count > uses[form] > 0)
