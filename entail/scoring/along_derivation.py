"""Compose a phrase of any length along its derivation."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from jaxtyping import Float

import induce
from entail.arguments.from_grammar import conventions_of, in_grammar_tags, roles_of
from entail.arguments.roles import Role
from entail.arguments.terms import Term, term_of
from entail.composition import MODELS
from entail.pairs.lookup import spelling_hint
from entail.phrases import CONTENT_TAGS
from entail.scoring.composer import Composer
from entail.space import Space
from induce.ccg.derivation import Derivation
from induce.corpus.sentence import Sentence
from induce.system.errors import InputError

Vector = Float[np.ndarray, " dim"]

MAX_PHRASE_WORDS = 30
_TAGGINGS = 32
_LEAST_SHARE = 0.02
_GRAMMAR_SHARE = 0.3
"""The grammar has seen far fewer words than the space, so its view of a tagging counts for less."""


@dataclass(frozen=True)
class ParsedPhrase:
    """One tagging of a phrase, with its derivation and its weight among the other taggings."""

    derivation: Derivation
    complete: bool
    tags: tuple[str, ...]
    """Each word's universal tag."""
    rows: tuple[int | None, ...]
    """Each word's row in the space. A function word has none."""
    term: Term
    log_weight: float
    roles: dict[Role, int]
    """The positions of the main verb's subject and object, as far as the parse shows them."""

    @property
    def shape(self) -> str:
        """The shape at the root: `svo`, `sv`, `vo`, `v`, or `n` for any other head."""
        return _shape(self.term) if self.tags[self.term.position] == "VERB" else "n"


def analyse_both(
    space: Space, grammar: induce.Grammar, first: str, second: str
) -> tuple[ParsedPhrase, ParsedPhrase]:
    """Find the likeliest taggings and derivations that give both phrases the same shape."""
    sides = [list(_analyses(space, grammar, text)) for text in (first, second)]
    alike = [(u, v) for u, v in product(*sides) if u.shape == v.shape]
    if not alike:
        shapes = [max(side, key=lambda analysis: analysis.log_weight).shape for side in sides]
        raise InputError(
            f"The grammar gives '{first}' and '{second}' different shapes, {shapes[0]} and "
            f"{shapes[1]}. Give both verbs the same arguments, or tag a word, as in signs/VERB."
        )
    # Almost any string can be read as a run of nouns, so a reading with a verb comes first.
    return max(
        alike,
        key=lambda two: (
            all(side.complete for side in two),
            two[0].shape not in ("n", "v"),
            sum(side.log_weight for side in two),
        ),
    )


def compose_along(composer: Composer, analysis: ParsedPhrase) -> Vector:
    """Compose a phrase's vector. Modifiers narrow their heads, and verbs take their arguments."""
    space = composer.space

    def meaning(term: Term) -> Vector:
        row = analysis.rows[term.position]
        if row is None:
            word = analysis.derivation.leaves()[term.position].word
            raise InputError(
                f"The derivation makes '{word}' a head, but a function word has no vector to "
                "compose. Write a noun or a verb in its place."
            )
        vector = composer.words([row])[0]
        for modifier in content(term.modifiers):
            modifier_row = analysis.rows[modifier.position]
            assert modifier_row is not None
            weights = meaning(modifier)
            if space.tags[modifier_row] == "ADJ" and len(
                space.attested["an"].of(modifier_row).counts
            ):
                tensor = composer.apply(
                    "relational", "an", modifier_row, None, [np.ones_like(vector)]
                )
                weights = _narrowed(tensor, weights) if modifier.modifiers else tensor
            vector = _narrowed(vector, weights)
        if not term.arguments:
            return vector
        shape, nouns = _shape(term), [meaning(role) for role in term.roles() if role]
        inner = term is not analysis.term  # must stay a vector, whatever its shape
        model = "multiply" if inner else composer.chosen_model(shape)
        if MODELS[model].needs_phrases:
            shape, arguments = _by_role(analysis)
            nouns = list(map(meaning, arguments))
        return composer.apply(model, shape, row, vector, nouns)

    def content(terms: list[Term]) -> Iterator[Term]:
        for term in terms:
            if analysis.rows[term.position] is None:
                yield from content(term.modifiers)
            else:
                yield term

    return meaning(analysis.term)


def _by_role(analysis: ParsedPhrase) -> tuple[str, list[Term]]:
    """Give the main verb's shape and nouns, for a model that treats subjects and objects apart."""
    arguments = {term.position: term for term in analysis.term.arguments}
    roles = sorted(analysis.roles, reverse=True)  # the subject first
    if len(roles) < min(len(arguments), 2):
        text = " ".join(leaf.word for leaf in analysis.derivation.leaves())
        raise InputError(
            f"The grammar cannot tell the subject from the object in '{text}', and this model "
            "needs to. Use --model add, or leave out --grammar and name the --shape."
        )
    shape = "svo" if len(roles) == 2 else {"subject": "sv", "object": "vo"}[roles[0]]
    return shape, [arguments[analysis.roles[role]] for role in roles]


def _narrowed(head: Vector, modifier: Vector) -> Vector:
    """Multiply the two vectors, scale the product to the head's weight, and cap it by the head.

    Several measures compare magnitudes, and a bare product would make the longer phrase the
    larger, and so the more general.
    """
    both = head.astype(float) * modifier
    scale = head.sum() / both.sum() if both.any() else 0
    return np.minimum(head, both * scale).astype(np.float32)


def _shape(verb: Term) -> str:
    subject, obj = verb.roles()
    return ("sv" if subject else "v") + ("o" if obj else "")


def _analyses(space: Space, grammar: induce.Grammar, text: str) -> Iterator[ParsedPhrase]:
    tokens = text.split()
    if not 1 <= len(tokens) <= MAX_PHRASE_WORDS:
        raise InputError(f"'{text[:60]}' has {len(tokens)} words. Give 1 to {MAX_PHRASE_WORDS}.")
    words, options = zip(*(_readings(space, token) for token in tokens), strict=True)
    taggings: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
    for logs in options:
        longer = ((weight + logs[tag], (*tags, tag)) for weight, tags in taggings for tag in logs)
        taggings = heapq.nlargest(_TAGGINGS, longer)
    conventions = conventions_of(grammar, space.is_english)
    sentences = (in_grammar_tags(grammar, Sentence(words, tags)) for _, tags in taggings)
    for (weight, tags), parse in zip(taggings, grammar.parse(sentences), strict=True):
        rows = tuple(
            space.find(word, tag) if tag in (*CONTENT_TAGS, "PRON") else None
            for word, tag in zip(words, tags, strict=True)
        )
        weight += _GRAMMAR_SHARE * (parse.log_probability or 0)
        term = term_of(parse.derivation, tags)
        roles = roles_of(term, parse, Sentence(words, tags), conventions)
        is_whole = parse.log_probability is not None
        yield ParsedPhrase(parse.derivation, is_whole, tags, rows, term, weight, roles)


def _readings(space: Space, token: str) -> tuple[str, dict[str, float]]:
    """Return the word, and log p(tag given word) in the corpus. `word/TAG` names the tag."""
    word, _, tag = token.rpartition("/")
    if word and tag.upper() in space.tags:
        if tag.upper() in CONTENT_TAGS and space.find(word, tag.upper()) is None:
            raise InputError(f"The space lacks {token}. Try a commoner word, or another tag.")
        return word, {tag.upper(): 0.0}
    counts = space.tag_counts(token)
    if token[:1].islower() and len(counts) > 1:
        del counts["PROPN"]
    if not counts:
        rows = {tag: space.rows.get((token.lower(), tag)) for tag in CONTENT_TAGS}
        known = {tag: row for tag, row in rows.items() if row is not None}
        counts.update({tag: int(space.frequencies[row]) for tag, row in known.items()})
    if not counts:
        raise InputError(
            f"The space lacks the word '{token[:60]}'.{spelling_hint(space, [token])} Try a "
            "commoner word, or build a space from more text."
        )
    shares = {tag: count / counts.total() for tag, count in counts.items()}
    return token, {tag: math.log(share) for tag, share in shares.items() if share >= _LEAST_SHARE}
