"""Which of a verb's nouns is its subject, and which its object: by label, case or word order."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from entail.phrases import NOMINAL
from induce.corpus.relations import are_ud, base
from induce.corpus.sentence import Sentence

Role = Literal["subject", "object"]
OfVerbs = dict[int, dict[Role, int]]
"""For the position of each verb, the positions of its subject and object."""
NO_LABELS = frozenset(["_", "dep", "root", "punct"])
"""Labels that say nothing of a word's role."""

# UD's names, and those of the CoNLL shared tasks' treebanks. A subtype such as `nsubj:pass` or
# `obj:lvc` marks a noun that lacks the usual role.
_LABELS: dict[Role, re.Pattern[str]] = {
    "subject": re.compile(r"(n|nc)?subj(ect)?|sbj|sb|su|suj|ss"),
    "object": re.compile(r"(d|nc)?obj(ect)?|obj1|acc|oa|oo"),
}
# The nominative and the absolutive show no role: many languages put objects in them too.
_CASES: dict[str, Role | None] = {"Erg": "subject", "Acc": "object", "Nom": None, "Abs": None}
_CASE = re.compile(r"(?:^|\|)Case=(\w+)(?:\||$)")
MIN_MEDIAL_SHARE = 2 / 3


class Conventions(NamedTuple):
    """What holds throughout a corpus. The defaults are those of an English treebank of UD."""

    english: bool = True
    verb_medial: bool = True
    """Whether a verb stands between its subject and its object, so that a side shows a role."""
    labels: Literal["ud", "other", "none"] = "ud"
    """The scheme of any labels; `none` if no label is known as a subject's or an object's."""
    is_taught: bool = True
    """Whether the labels rest on trees of this language, and not on other languages' alone."""

    @staticmethod
    def of(sample: Sequence[Sentence], english: bool) -> Conventions:
        """Infer them from sentences with universal tags, and with trees if the corpus has any."""
        labels = [label for sentence in sample for label in sentence.relations or ()]
        labels = [label for label in labels if base(label) not in NO_LABELS]
        sides = Counter(
            nouns[0] < verb < nouns[-1]
            for sentence in sample
            for verb, nouns in bare_nouns(sentence).items()
            if len(nouns) > 1
        )
        medial = english or sides[True] > MIN_MEDIAL_SHARE * sides.total()
        if not labels or are_ud(labels):  # later sentences may have some
            return Conventions(english, medial, "ud")
        return Conventions(english, medial, "other" if any(map(role_of, set(labels))) else "none")


ENGLISH = Conventions()


def role_of(label: str) -> Role | None:
    return next((role for role, names in _LABELS.items() if names.fullmatch(label.lower())), None)


def by_label(tree: Sentence, weights: Sequence[float]) -> OfVerbs:
    """Find each verb's subject and object by the labels of a tree whose arcs have `weights`.

    Of rivals the heaviest wins, then a noun, and then the last subject or the first object.
    """
    assert tree.heads and tree.relations
    candidates = [
        (
            weights[word],
            tree.tags[word] in NOMINAL,
            word if role == "subject" else -word,
            word,
            role,
        )
        for word, role in enumerate(map(role_of, tree.relations))
        if role and tree.heads[word] and tree.tags[tree.heads[word] - 1] == "VERB"
    ]
    roles: OfVerbs = {}
    for *_, word, role in sorted(candidates):
        roles.setdefault(tree.heads[word] - 1, {})[role] = word
    return roles


def bare_nouns(sentence: Sentence) -> dict[int, list[int]]:
    """List, for each verb of a tree, its nouns and pronouns with no adposition or oblique case."""
    heads, tags = [head - 1 for head in sentence.heads or ()], sentence.tags
    with_adposition = {head for word, head in enumerate(heads) if tags[word] == "ADP"}
    nouns = defaultdict(list)
    for word, head in enumerate(heads):
        is_bare = word not in with_adposition and (_case(sentence, word) or "Nom") in _CASES
        is_noun = tags[word] in (*NOMINAL, "PRON")
        if head >= 0 and tags[head] == "VERB" and is_noun and is_bare:
            nouns[head].append(word)
    return nouns


def by_order(
    sentence: Sentence, verb: int, nouns: Sequence[int], verb_medial: bool
) -> dict[Role, int]:
    """Give roles to a verb's bare nouns, where no label does. Case outranks word order.

    Where subjects and objects stand on one side of the verb, a lone noun may be either, and gets
    no role. Of two, the first is the subject, as it is in nearly all such languages.
    """
    roles = {role: noun for noun in nouns if (role := _CASES.get(_case(sentence, noun)))}
    unmarked = sorted(set(nouns) - set(roles.values()))
    by_side: dict[Role, list[int]] = {
        "subject": [noun for noun in reversed(unmarked) if noun < verb],
        "object": [noun for noun in unmarked if noun > verb],
    }
    if roles:
        other: Role = "object" if "subject" in roles else "subject"
        return ({other: unmarked[0]} if unmarked else {}) | roles
    if verb_medial:
        return {role: side[0] for role, side in by_side.items() if side}
    return {"subject": unmarked[0], "object": unmarked[-1]} if len(unmarked) > 1 else {}


def _case(sentence: Sentence, word: int) -> str:
    match = _CASE.search(sentence.features[word]) if sentence.features else None
    return match[1] if match else ""
