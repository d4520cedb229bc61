"""Parse text with an induced grammar, and turn the parses into trees for `from_tree` to read."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Literal

import induce
from entail.arguments import roles
from entail.arguments.patterns import Relation, arcs_from_tree, from_tree, is_passive
from entail.arguments.roles import ENGLISH, MIN_MEDIAL_SHARE, NO_LABELS, Conventions, Role, role_of
from entail.arguments.terms import Term, term_of
from entail.phrases import NOMINAL
from induce.ccg.derivation import Parse
from induce.corpus.relations import are_ud
from induce.corpus.sentence import Sentence
from induce.runtime import jax_setup
from induce.system.write_errors import temporary_folder

SAMPLES = 8
"""Derivations drawn from each posterior, for the confidences."""
MAX_STRETCH = 16
"""Parsing is cubic, and arguments lie near their verb, so longer stretches are cut."""
SURE_LABEL = 0.8
"""The probability that a noun's label needs, where its side does not show its role."""
_NO_ROLE = "other"  # not `dep`, which `from_tree` takes for a missing label
_CUT_BEFORE = ({"SCONJ"}, {"CCONJ", "CONJ"}, {"ADP"}, {"DET", "PRON", "PART"})


def load_grammar(grammar: induce.Grammar | Path | str) -> induce.Grammar:
    """Load a grammar from its file or its run's folder, unless it is loaded already."""
    return induce.Grammar.load(grammar) if isinstance(grammar, Path | str) else grammar


def in_grammar_tags(grammar: induce.Grammar, sentence: Sentence) -> Sentence:
    """Translate a sentence's universal tags into the tag set that the grammar was trained on."""
    table = _grammar_tags(grammar)
    return replace(sentence, tags=tuple(table.get(tag, tag) for tag in sentence.tags))


@lru_cache(maxsize=1)
def conventions_of(grammar: induce.Grammar, english: bool) -> Conventions:
    """Work out a language's conventions from the word order that a grammar has learned."""
    before = {order.dependent: order.before for order in grammar.summary().word_order}
    medial = english or before.get("subject", 0) - before.get("object", 0) > MIN_MEDIAL_SHARE
    # Under another head scheme, a verb's nouns may hang from its auxiliary or their determiners.
    labels: Literal["ud", "none"] = "ud" if grammar.settings.heads == "ud" else "none"
    return Conventions(english, medial, labels, bool(grammar.annotations.taught))


@dataclass(frozen=True)
class Parser:
    """A grammar that can be sent to workers on other machines."""

    content: bytes = field(repr=False)
    digest: str
    tags: dict[str, str] = field(repr=False, compare=False)
    configured: bool = field(
        default_factory=jax_setup.may_configure.is_set, repr=False, compare=False
    )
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
        """Extract each sentence's phrases and arcs. The two lists differ only in their tags."""
        if self.configured:
            jax_setup.configure()
        grammar = _unpacked(self.content)
        conventions = conventions_of(grammar, english)
        read = (
            given if self.tag_map_for(given) else [in_grammar_tags(grammar, s) for s in universal]
        )
        spans = [(i, span) for i, s in enumerate(universal) for span in stretches(s.tags)]
        parses = grammar.parse((_cut(read[i], span) for i, span in spans), samples=SAMPLES)
        relations: list[list[Relation]] = [[] for _ in given]
        for (i, span), parse in zip(spans, parses, strict=True):
            relations[i] += from_parse(parse, universal[i], span.start, conventions)
        return relations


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
    """Extract phrases and arcs, weighted by confidence, from a parse of the words from `start`.

    A verb's nouns are those that the parse labels as its subject and object. Where it has no such
    labels, they are those that the verb's category takes. The sentence's tags are universal.
    """
    stretch = _cut(sentence, slice(start, start + len(parse.sentence)))
    heads, labels = list(parse.heads), [_NO_ROLE] * len(stretch)
    weights = list(parse.head_confidence)
    has_labels = any(map(role_of, parse.relations)) or are_ud(set(parse.relations) - NO_LABELS)
    if conventions.labels != "none" and has_labels:
        for nouns in _sure_roles(parse, stretch, conventions).values():
            for role, noun in nouns.items():
                labels[noun], weights[noun] = role, parse.relation_confidence[noun]
    else:
        terms = list(term_of(parse.derivation, stretch.tags).walk())
        for term in reversed(terms):  # dependents first, so that a verb can claim any word below it
            for dependent in term.arguments + term.modifiers:
                heads[dependent.position] = term.position + 1
            for role, noun in roles_of(term, parse, stretch, conventions).items():
                above = parse.heads[noun] - 1
                if above >= 0 and stretch.tags[noun] == stretch.tags[above] == "PROPN":
                    noun = above  # a head scheme may let another word of a name stand for it
                heads[noun], labels[noun] = term.position + 1, role
    for word, head in enumerate(heads):  # the word that shows a passive may lie outside the stretch
        if labels[word] == "subject" and is_passive(
            sentence, start + head - 1, conventions.english
        ):
            labels[word] = _NO_ROLE
    tree = replace(stretch, heads=tuple(heads), relations=tuple(labels))
    phrases = from_tree(tree, conventions._replace(labels="other"), weights)
    arcs = arcs_from_tree(_tree(parse, stretch), parse.relation_confidence)
    for shape, head, arguments, weight in chain(phrases, arcs):
        yield Relation(shape, start + head, tuple(start + word for word in arguments), weight)


def roles_of(
    term: Term, parse: Parse, sentence: Sentence, conventions: Conventions
) -> dict[Role, int]:
    """Give roles to the nouns that a verb's category takes. Labels outrank case and word order."""
    nouns = [argument.position for argument in term.arguments]
    sure = _sure_roles(parse, sentence, conventions).get(term.position, {}) if nouns else {}
    labelled = {role: noun for role, noun in sure.items() if noun in nouns}
    unlabelled = [noun for noun in nouns if noun not in labelled.values()]
    by_side = conventions.verb_medial and len(nouns) == 1
    guessed = roles.by_order(sentence, term.position, nouns, by_side)
    if len(labelled) == len(unlabelled) == 1:
        guessed = dict.fromkeys(guessed, unlabelled[0])
    return {role: noun for role, noun in guessed.items() if noun in unlabelled} | labelled


def _sure_roles(parse: Parse, sentence: Sentence, conventions: Conventions) -> roles.OfVerbs:
    """Find each verb's labelled nouns, less a lone one whose label is in doubt."""
    verbs = roles.by_label(_tree(parse, sentence), parse.relation_confidence)
    for nouns in verbs.values():
        word, *others = nouns.values()
        is_sure = parse.relation_confidence[word] >= SURE_LABEL * parse.head_confidence[word]
        is_sure &= conventions.is_taught or _shows_case(parse, sentence, word)
        if not (others or is_sure or conventions.verb_medial):
            nouns.clear()
    return verbs


def _shows_case(parse: Parse, sentence: Sentence, noun: int) -> bool:
    has_marker = (noun + 1, "ADP") in zip(parse.heads, sentence.tags, strict=True)
    return has_marker or bool(sentence.features and "Case=" in sentence.features[noun])


def _tree(parse: Parse, sentence: Sentence) -> Sentence:
    return replace(sentence, heads=parse.heads, relations=parse.relations)


def _cut(sentence: Sentence, span: slice) -> Sentence:
    """Cut a stretch from a sentence, without the corpus's tree, which the parser must not see."""
    features = sentence.features and sentence.features[span]
    return Sentence(sentence.words[span], sentence.tags[span], features)


@lru_cache(maxsize=1)
def _grammar_tags(grammar: induce.Grammar) -> dict[str, str]:
    """Map each universal tag to one of the grammar's tags."""
    # Of several tags for one universal tag, the shortest is usually the plainest: NN, VB, JJ.
    tags = grammar.tags
    plainest_last = sorted(tags, key=lambda tag: (tag == tags[tag], -len(tag), tag))
    table = {tags[tag]: tag for tag in plainest_last}
    nearest = {"PROPN": "NOUN", "AUX": "VERB", "SCONJ": "ADP"}
    return {tag: table[near] for tag, near in nearest.items() if near in table} | table


@lru_cache(maxsize=1)
def _unpacked(content: bytes) -> induce.Grammar:
    with temporary_folder() as folder:
        (Path(folder) / "grammar.npz").write_bytes(content)
        return load_grammar(folder)
