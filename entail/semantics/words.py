"""The content words of a sentence, each with what its function words say of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from entail.semantics.quantity import Quantity

SUBJECTS, COMPLEMENTS = ("nsubj", "csubj"), ("xcomp", "ccomp")
DEGREES = ("more", "less", "as", "at_least_as", "too", "most", "least")
FREQUENCIES = ("sometimes", "often", "usually", "always")
"""From the weakest to the strongest."""
POSSIBILITIES = ("ability", "permission", "possibility")
"""The modals that say that something may be so."""


class FunctionWord(NamedTuple):
    position: int
    form: str
    """In lower case."""
    lemma: str
    tag: str
    relation: str
    rank: int
    """The step of the derivation at which it combines with its content word."""


class Embedding(NamedTuple):
    """What a word says of the clause that it governs: 1 is true, -1 false and 0 neither."""

    kind: str
    if_affirmed: int = 0
    if_denied: int = 0
    polarity: int = 1


@dataclass(eq=False)
class ContentWord:
    """A content word of a sentence, with its place in the tree and its function words."""

    sentence: list[str] = field(repr=False)
    """The tokens of its sentence, in lower case."""
    position: int
    form: str
    lemma: str
    tag: str
    kind: str
    """`noun`, `verb`, `adjective`, `adverb` or `particle`."""
    relation: str = "root"
    parent: ContentWord | None = field(default=None, repr=False)
    children: list[ContentWord] = field(default_factory=list, repr=False)
    rank: int = 0
    """The step of the derivation at which its phrase combines with its parent's."""
    modifies_backward: bool = False
    """Whether its phrase then has a category such as `S\\S`."""
    function_words: list[FunctionWord] = field(default_factory=list)
    marker: str = ""
    """Its adposition or subordinator."""
    connective: str = ""
    """For a conjunct: `and`, `or`, `instead` or `exception`."""
    quantity: Quantity = field(default_factory=Quantity)
    is_definite: bool = False
    only: str = ""
    """The word, such as "only", that excludes all others."""
    degree: str = ""
    """One of `DEGREES`."""
    negations: list[FunctionWord] = field(default_factory=list)
    modals: tuple[str, ...] = ()
    frequency: str = ""
    tense: str = ""
    """`past`, `present` or `future`, where it is known."""
    is_progressive: bool = False
    unlisted: set[str] = field(default_factory=set)
    """Its determiners and particles that the language file does not explain."""
    passive: bool = False
    role: str = "predicate"
    """`agent`, `patient`, `oblique`, `modifier`, `clause` or `predicate`."""
    understood: dict[str, ContentWord] = field(default_factory=dict, repr=False)
    """The `subject` or `object` that it has through a relative, control or coordination."""
    embedding: Embedding | None = None
    """How its parent governs it, if it is a clause that is not simply asserted too."""
    antecedent: ContentWord | None = field(default=None, repr=False)

    def subtree(self, without: Iterable[ContentWord] = ()) -> set[ContentWord]:
        left_out, pending, found = set(without), [self], set()
        while pending:
            found.add(word := pending.pop())
            pending += (child for child in word.children if child not in left_out)
        return found

    def ancestors(self) -> Iterator[ContentWord]:
        word = self.parent
        while word:
            yield word
            word = word.parent

    def dependents(self, *relations: str) -> list[ContentWord]:
        return [child for child in self.children if child.relation in relations]

    def function_lemmas(self, *relations: str) -> list[str]:
        return [word.lemma for word in self.function_words if word.relation in relations]

    @property
    def function_forms(self) -> list[str]:
        return [word.form for word in self.function_words]

    @property
    def subject(self) -> ContentWord | None:
        return next(iter(self.dependents(*SUBJECTS)), None)

    @property
    def logical_subject(self) -> ContentWord | None:
        """Its subject, or else the one that is understood."""
        return self.subject or self.understood.get("subject")

    @property
    def first_conjunct(self) -> ContentWord:
        """The word that heads its list, which is itself if it is no later conjunct."""
        return self.parent if self.relation == "conj" and self.parent else self

    @property
    def root(self) -> ContentWord:
        return [self, *self.ancestors()][-1]

    @property
    def depth(self) -> int:
        return len(list(self.ancestors()))

    @property
    def has_subject(self) -> bool:
        return bool(self.function_lemmas(*SUBJECTS, "expl") or self.subject)

    @property
    def is_predicate(self) -> bool:
        """Whether it heads a clause or a verb phrase."""
        if self.kind == "verb":
            return True
        return bool(self.function_lemmas("cop") or self.subject) or self.relation == "xcomp"

    @property
    def subordinator(self) -> str:
        """Its marker, unless that is the preposition of a predicate such as "is at home"."""
        is_clausal = self.kind == "verb" or not self.function_lemmas("case")
        return self.marker if is_clausal else " ".join(self.marker.split()[:-1])

    @property
    def frequency_rank(self) -> int:
        """Its place in `FREQUENCIES`. What is so at all is so sometimes."""
        return FREQUENCIES.index(self.frequency) if self.frequency else 0

    @property
    def is_denied(self) -> bool:
        return len(self.negations) % 2 == 1

    @property
    def is_plural(self) -> bool:
        return self.kind == "noun" and self.tag != "PRON" and self.form.lower() != self.lemma

    @property
    def is_name(self) -> bool:
        """Whether it names one thing, as "Ana" does and "every Italian" does not."""
        is_bare = self.relation == "nsubj" and not (self.function_words or self.is_plural)
        is_capitalised = self.tag == "PROPN" or (
            self.form[:1].isupper() and (self.position or is_bare)
        )
        if self.kind != "noun" or self.tag in ("PRON", "NUM") or not is_capitalised:
            return False
        is_indefinite = bool(self.function_lemmas("det")) and not self.is_definite
        is_listed = bool(self.dependents("conj")) and not self.is_plural
        return is_listed or not (is_indefinite or self.quantity.text)

    @property
    def is_specific(self) -> bool:
        return self.is_definite or self.is_name or self.tag == "PRON"

    @property
    def is_generic(self) -> bool:
        """Whether it is a bare plural subject that speaks of its kind, as in "dogs bark"."""
        verb, is_bare = self.parent, self.is_plural and not self.function_words
        if not (verb and is_bare and self.relation == "nsubj"):
            return False
        return verb.tense != "past" and not verb.is_progressive

    def move_under(self, parent: ContentWord, relation: str) -> None:
        if self.parent and self is not parent and self not in parent.ancestors():
            self.parent.children.remove(self)
            self.parent, self.relation = parent, relation
            parent.children = sorted([*parent.children, self], key=lambda child: child.position)


def predicate_of(word: ContentWord) -> ContentWord:
    """Find the head of the clause in which a word stands."""
    while word.parent and word.kind != "verb" and not word.has_subject:
        word = word.parent
    return word
