"""Read subjects, objects and adjectives off the parses of an induced grammar."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from entail.arguments.patterns import NOMINAL, Relation, arcs_from_tree, clause, is_passive
from entail.arguments.roles import (
    ENGLISH,
    MIN_MEDIAL_SHARE,
    NO_LABELS,
    Conventions,
    Role,
    role_of,
    roles_by_order,
)
from entail.arguments.terms import Term, term_of
from induce.ccg.derivation import Parse
from induce.corpus.relations import are_ud
from induce.corpus.sentence import Sentence
from induce.runtime import jax_setup
from induce.system.write_errors import temporary_folder

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

SAMPLES = 8
"""Derivations drawn from each posterior, for the confidences."""
MAX_STRETCH = 16
"""Parsing is cubic, and arguments lie near their verb, so longer stretches are cut."""
SURE_LABEL = 0.8
"""Where its side does not show a noun's role, its label must have this probability."""
_CUT_BEFORE = ({"SCONJ"}, {"CCONJ", "CONJ"}, {"ADP"}, {"DET", "PRON", "PART"})


def load_grammar(grammar: Grammar | Path | str) -> Grammar:
    """Load a grammar, unless it is loaded already. JAX is imported only here."""
    from induce.grammar.grammar import Grammar

    return Grammar.load(grammar) if isinstance(grammar, Path | str) else grammar


def in_grammar_tags(grammar: Grammar, sentence: Sentence) -> Sentence:
    """Translate a sentence's universal tags into the tag set that the grammar was trained on."""
    table = _grammar_tags(grammar)
    return replace(sentence, tags=tuple(table.get(tag, tag) for tag in sentence.tags))


@lru_cache(maxsize=1)
def conventions_of(grammar: Grammar, english: bool) -> Conventions:
    """Work out a language's conventions from the word order that a grammar has learned."""
    before = {order.dependent: order.before for order in grammar.summary().word_order}
    medial = english or before.get("subject", 0) - before.get("object", 0) > MIN_MEDIAL_SHARE
    # Under another head scheme, a verb's nouns may hang from its auxiliary or their determiners.
    return Conventions(english, medial, "ud" if grammar.settings.heads == "ud" else "none")


@dataclass(frozen=True)
class Parser:
    """A grammar that can be sent to workers on other machines."""

    content: bytes = field(repr=False)
    digest: str
    tags: dict[str, str] = field(repr=False, compare=False)
    configured: bool = field(default_factory=jax_setup.asked.is_set, repr=False, compare=False)
    """Whether workers are to set JAX up, as the process that sends this did."""

    @staticmethod
    def load(path: Path | str) -> Parser:
        file = Path(path) / "grammar.npz" if Path(path).is_dir() else Path(path)
        tags, content = load_grammar(path).tags, file.read_bytes()
        return Parser(content, hashlib.sha256(content).hexdigest()[:16], tags)

    def tag_map_for(self, sentences: Sequence[Sentence]) -> dict[str, str] | None:
        """Return the grammar's map to universal tags, if the sentences are in its tag set."""
        tags = [tag for sentence in sentences for tag in sentence.tags]
        return self.tags if sum(map(self.tags.__contains__, tags)) >= 0.9 * len(tags) else None

    def relations(
        self, given: Sequence[Sentence], universal: Sequence[Sentence], english: bool = True
    ) -> list[list[Relation]]:
        """Each sentence's phrases and arcs, by confidence. The lists differ only in their tags."""
        if self.configured:
            jax_setup.configure()
        grammar = _unpacked(self.content)
        conventions = conventions_of(grammar, english)
        read = (
            given if self.tag_map_for(given) else [in_grammar_tags(grammar, s) for s in universal]
        )
        spans = [(i, span) for i, s in enumerate(universal) for span in stretches(s.tags)]
        parses = grammar.parse((_cut(read[i], span) for i, span in spans), samples=SAMPLES)
        found: list[list[Relation]] = [[] for _ in given]
        for (i, span), parse in zip(spans, parses, strict=True):
            found[i] += from_parse(parse, universal[i], span.start, conventions)
            tree = replace(_cut(universal[i], span), heads=parse.heads, relations=parse.relations)
            found[i] += arcs_from_tree(tree, parse.relation_confidence, span.start)
        return found


def stretches(tags: Sequence[str]) -> Iterator[slice]:
    """Yield the runs between punctuation that could hold a phrase, cut to `MAX_STRETCH` words."""
    marks = [-1, *(word for word, tag in enumerate(tags) if tag == "PUNCT"), len(tags)]
    for before, end in pairwise(marks):
        start = before + 1
        while start < end:
            stop = end
            if end - start > MAX_STRETCH:
                reach = range(start + MAX_STRETCH, start + MAX_STRETCH // 3, -1)
                cuts = (word for kind in _CUT_BEFORE for word in reach if tags[word] in kind)
                stop = next(cuts, reach[0])
            present = set(tags[start:stop])
            if not present.isdisjoint(NOMINAL) and not present.isdisjoint(("VERB", "ADJ")):
                yield slice(start, stop)
            start = stop


def from_parse(
    parse: Parse, sentence: Sentence, start: int = 0, conventions: Conventions = ENGLISH
) -> Iterator[Relation]:
    """`parse` covers the words of `sentence` from `start`; the sentence's tags are universal.

    A verb's nouns are those that the parse labels as its subject and object. Where it has no such
    labels, they are those that the verb's category takes.
    """
    stretch = _cut(sentence, slice(start, start + len(parse.sentence)))
    tags, terms = stretch.tags, list(term_of(parse.derivation, stretch.tags).walk())
    has_labels = any(map(role_of, parse.relations)) or are_ud(set(parse.relations) - NO_LABELS)
    if conventions.labels != "none" and has_labels:
        verbs = (word for word, tag in enumerate(tags) if tag == "VERB")
        roles = {verb: _roles_by_label(parse, verb, conventions) for verb in verbs}
        confidence = parse.relation_confidence
    else:
        roles = {term.position: roles_of(term, parse, stretch, conventions) for term in terms}
        confidence = parse.head_confidence

    def noun(word: int | None, verb: int) -> tuple[int, float] | None:
        if word is None or tags[word] not in NOMINAL:
            return None
        above = parse.heads[word] - 1
        if above not in (verb, -1) and tags[word] == tags[above] == "PROPN":
            word = above  # a head scheme may let the first word of a name stand for it
        return start + word, confidence[word]

    for verb, found in roles.items():
        passive = is_passive(sentence, start + verb, conventions.english)
        subject = None if passive else noun(found.get("subject"), verb)
        yield from clause(start + verb, subject, noun(found.get("object"), verb))
    for term in terms:
        for word in (modifier.position for modifier in term.modifiers):
            if tags[word] == "ADJ" and tags[term.position] in NOMINAL:
                weight = parse.head_confidence[word]
                yield Relation("an", start + word, (start + term.position,), weight)


def roles_of(
    term: Term, parse: Parse, sentence: Sentence, conventions: Conventions
) -> dict[Role, int]:
    """Of the nouns that a verb's category takes. Labels outrank case and word order."""
    nouns = [argument.position for argument in term.arguments]
    labelled = _roles_by_label(parse, term.position, conventions)
    roles = {role: noun for role, noun in labelled.items() if noun in nouns}
    by_side = conventions.verb_medial and len(nouns) == 1
    guessed = roles_by_order(sentence, term.position, nouns, by_side)
    if len(roles) == 1 and len(nouns) == 2:
        guessed = {role: noun for role in guessed for noun in nouns if noun not in roles.values()}
    return {role: noun for role, noun in guessed.items() if noun not in roles.values()} | roles


def _roles_by_label(parse: Parse, verb: int, conventions: Conventions) -> dict[Role, int]:
    """For each role, the verb's likeliest dependent with that label."""
    dependents = [word for word, head in enumerate(parse.heads) if head == verb + 1]
    dependents.sort(key=parse.relation_confidence.__getitem__)
    roles = {role: word for word in dependents if (role := role_of(parse.relations[word]))}
    if len(roles) == 1 and not conventions.verb_medial:
        (word,) = roles.values()
        if parse.relation_confidence[word] < SURE_LABEL * parse.head_confidence[word]:
            return {}
    return roles


def _cut(sentence: Sentence, span: slice) -> Sentence:
    """Cut a stretch from a sentence, without the corpus's tree, which the parser must not see."""
    features = sentence.features and sentence.features[span]
    return Sentence(sentence.words[span], sentence.tags[span], features)


@lru_cache(maxsize=1)
def _grammar_tags(grammar: Grammar) -> dict[str, str]:
    """Map each universal tag to one of the grammar's tags."""
    # Of several tags for one universal tag, the shortest is usually the plainest: NN, VB, JJ.
    tags = grammar.tags
    plainest_last = sorted(tags, key=lambda tag: (tag == tags[tag], -len(tag), tag))
    table = {tags[tag]: tag for tag in plainest_last}
    nearest = {"PROPN": "NOUN", "AUX": "VERB", "SCONJ": "ADP"}
    return {tag: table[near] for tag, near in nearest.items() if near in table} | table


@lru_cache(maxsize=1)
def _unpacked(content: bytes) -> Grammar:
    with temporary_folder() as folder:
        (Path(folder) / "grammar.npz").write_bytes(content)
        return load_grammar(folder)
