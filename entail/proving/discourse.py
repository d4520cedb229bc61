"""What a text has mentioned so far, and what its current sentence takes for granted."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from entail.proving.formulas import ACTUAL, Formula, Term
from entail.proving.theory import Theory
from entail.semantics.quantity import Quantity
from entail.semantics.words import ContentWord
from entail.text.language import Language

_OF_CLAUSE = ("conj", "nsubj", "csubj", "advcl", "parataxis")


@dataclass(eq=False)
class Discourse:
    theory: Theory
    language: Language
    has_several_premises: bool
    asked_of_past: set[str]
    """The predicates that the conclusion has in the past tense: true of one who has stopped."""
    is_goal: bool = False
    """Whether the sentence is to be proved. Then it presupposes nothing and introduces nobody."""
    referents: dict[ContentWord, Term] = field(default_factory=dict)
    groups: dict[ContentWord, tuple[Term, Formula]] = field(default_factory=dict)
    """For "three boys sang": a variable, and the formula that holds of just those boys."""
    presupposed: list[Formula] = field(default_factory=list)
    translated: set[ContentWord] = field(default_factory=set)

    def may_presuppose(self, free_variables: list[Term]) -> bool:
        return not (self.is_goal or free_variables)

    def earlier(self, noun: ContentWord, is_asserted: bool) -> ContentWord | None:
        """Find the last thing mentioned of which all was said that a definite phrase says."""
        wanted = description(noun)
        is_unique = any(
            word.degree or self.language.kind("degree", word.lemma) for word in noun.children
        )
        for other in reversed(self.referents):
            is_alike = (other.lemma, other.is_plural) == (noun.lemma, noun.is_plural)
            # The last train need not be the last direct train.
            is_strict = is_unique or (self.is_goal and other.is_definite and not is_asserted)
            fits = wanted == description(other) if is_strict else wanted <= description(other)
            if is_alike and fits and other not in noun.ancestors():
                return other
        return None

    def name(self, noun: ContentWord) -> Term:
        parts = sorted([noun, *name_parts(noun)], key=lambda word: word.position)
        key = " ".join(word.lemma if word.tag == "NUM" else word.form.lower() for word in parts)
        term = self.theory.apply("thing", key)
        self.translated.update(parts)
        if noun.is_name:
            self.theory.names.setdefault(term, noun)
        return term

    def donkeys(self, phrase: ContentWord, clause: ContentWord) -> dict[ContentWord, Term]:
        """Give a variable to each indefinite of `phrase` with a pronoun elsewhere in `clause`."""
        inside = phrase.subtree()
        pronouns = (word for word in clause.subtree() - inside if word.tag == "PRON")
        nouns = {word.antecedent for word in pronouns} & (inside - {phrase})
        return {
            noun: self.theory.variable("x")
            for noun in sorted(filter(None, nouns), key=lambda word: word.position)
            if noun.quantity == Quantity() and not (noun.is_definite or noun.is_name)
        }

    def shifted(self, key: str, world: Term = ACTUAL) -> Term:
        """The world of which a word such as "will" or "alleged" makes its phrase true."""
        return self.theory.apply("shift", key, world)

    def opaque(self, word: ContentWord, without: Iterable[ContentWord] = ()) -> str:
        """Spell out a phrase whose inner logic is not followed, so that only its like matches."""
        words = sorted(word.subtree(without), key=lambda other: other.position)
        self.translated.update(words)
        return " ".join(map(_spelled, words))


def name_parts(noun: ContentWord) -> list[ContentWord]:
    """List the words that are part of a name: "west Boston" does not name Boston."""
    parts = noun.dependents("compound", "flat", "amod")
    return [word for part in parts for word in part.subtree()]


def description(noun: ContentWord) -> set[str]:
    """List the lemmas of a noun phrase, with each pronoun as its antecedent."""
    words = noun.subtree(noun.dependents(*_OF_CLAUSE))
    return {(word.antecedent or word).lemma for word in words}


def _spelled(word: ContentWord) -> str:
    marks = word.marker, word.quantity.text, word.degree, word.frequency, word.only, *word.modals
    return " ".join(filter(None, [*marks, "not" * word.is_denied, word.lemma]))
