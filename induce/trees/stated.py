"""What the user has stated of the language, as factors on the network's arcs and labels.

The grammar has heard these statements already, but the network cannot read them.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.orthography import spelling
from induce.corpus.relations import UD_RELATIONS
from induce.network.coding import TAG, CodedText, code
from induce.preferences.constraints import Constraint
from induce.preferences.word_order import HEAD_TAGS, PAIRINGS, Facts, Pairing
from induce.trees.advice import Advice
from induce.trees.words import Words

AGAINST_FACT = 0.01
"""The factor on a labelled arc that goes against a fact of word order."""
_NEVER_DRAWN = 0.002


def _relations(pairing: Pairing) -> Bool[np.ndarray, " relation"]:
    """The labels that a fact covers. An adjective on a noun cannot escape it by another label."""
    is_told_by_tags = pairing.head == "noun" and {"NOUN", "VERB"}.isdisjoint(pairing.tags)
    return np.isin(UD_RELATIONS, UD_RELATIONS if is_told_by_tags else pairing.relations)


class Stated(NamedTuple):
    word_order: tuple[tuple[str, bool], ...] = ()
    tags: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()
    """The tags and the words whose categories are constrained."""

    @staticmethod
    def of(facts: Facts, constraints: Iterable[Constraint]) -> "Stated":
        named = [(constraint.kind, constraint.name) for constraint in constraints]
        return Stated(
            tuple(facts.items()),
            tuple(name.upper() for kind, name in named if kind == "tag"),
            tuple(spelling(name) for kind, name in named if kind == "word"),
        )

    def vetted(self, guesses: CodedText) -> CodedText:
        """Forget the guessed heads that go against a fact, which would confirm themselves."""
        has_head = guesses.has_head.copy()
        for name, before in self.word_order:
            pairing = PAIRINGS[name]
            has_tag = np.isin(guesses.tag, [TAG[tag] for tag in pairing.tags])
            is_case = has_tag & _relations(pairing)[guesses.label]
            has_head &= ~is_case | ((guesses.reach > 0) == before)
        return guesses._replace(has_head=has_head)

    def of_labels(
        self, words: Words, heads: Int[np.ndarray, " word"]
    ) -> Float[np.ndarray, "word relation"]:
        """The log factor on each of UD's relations, for these arcs."""
        factors = np.zeros((words.size, len(UD_RELATIONS)), np.float32)
        for name, before in self.word_order:
            pairing = PAIRINGS[name]
            has_head = np.append(words.has(*HEAD_TAGS[pairing.head]), False)[heads]
            is_against = words.has(*pairing.tags) & has_head & ((words.index < heads) != before)
            factors[np.ix_(is_against, _relations(pairing))] = np.log(AGAINST_FACT)
        return factors

    def of_heads(
        self, words: Words, options: Int[np.ndarray, "word option"], advice: Advice
    ) -> Float[np.ndarray, "word option"]:
        """The log factor on each arc. Under a constraint, the grammar has an equal say."""
        factors = np.zeros(options.shape, np.float32)
        for column, heads in enumerate(options.T if self.word_order else ()):
            labelled = advice.of_labels(heads) + self.of_labels(words, heads)
            factors[:, column] = np.log(np.exp(labelled).sum(1))
        if self.tags or self.forms:
            tags = [tag.upper() for sentence in words.sentences for tag in sentence.tags]
            has_tag = np.append(np.isin(tags, self.tags), False)
            has_form = np.isin(words.columns["form"][:-1], list(map(code, self.forms)))
            is_in_sentence = np.isin(words.first, words.first[has_form])
            near = np.flatnonzero(is_in_sentence | has_tag[:-1] | has_tag[words.derived.heads])
            factors[near] += np.log(
                words.derived.arc_posterior(near[:, None], options[near]) + _NEVER_DRAWN
            )
        return factors
