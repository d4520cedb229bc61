"""What a labelled tree says: content words, their roles, and the operators that scope over them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from entail.text.language import Language
from induce.corpus.sentence import Sentence

_CLASSES = dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM", "X", "SYM", "INTJ"), "noun")
_CLASSES |= {"VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
_SUBJECTS, _COMPLEMENTS = ("nsubj", "csubj"), ("xcomp", "ccomp")
_OBLIQUES, _CLAUSES = ("obl", "nmod", "iobj"), ("advcl", "parataxis", "conj", *_COMPLEMENTS)


@dataclass(eq=False)
class ContentWord:
    at: int
    form: str
    lemma: str
    tag: str
    kind: str
    """`noun`, `verb`, `adjective`, `adverb` or `particle`."""
    relation: str = "root"
    parent: ContentWord | None = field(default=None, repr=False)
    children: list[ContentWord] = field(default_factory=list, repr=False)
    helpers: list[tuple[str, str]] = field(default_factory=list)
    """The relation and lemma of each of its function words."""
    marker: str = ""
    """Its adposition or conjunction."""
    quantifier: str = "plain"
    """One of `QUANTIFIERS`, or a number as it is written."""
    unlisted: set[str] = field(default_factory=set)
    """Its determiners and particles that the language file does not explain."""
    passive: bool = False
    role: str = "predicate"
    """`agent`, `patient`, `oblique`, `modifier`, `clause` or `predicate`."""

    def subtree(self, without: Iterable[ContentWord] = ()) -> set[ContentWord]:
        left_out = set(without)
        return {self}.union(*(child.subtree() for child in self.children if child not in left_out))

    def dependents(self, *relations: str) -> list[ContentWord]:
        return [child for child in self.children if child.relation in relations]

    @property
    def has_subject(self) -> bool:
        helped = any(relation in (*_SUBJECTS, "expl") for relation, _ in self.helpers)
        return helped or bool(self.dependents(*_SUBJECTS))


@dataclass(frozen=True, eq=False)
class Operator:
    word: str
    scope: set[ContentWord]
    sign: int = -1
    """-1 turns entailment round in its scope, and 0 stops it."""
    denies: str | None = None
    """For a negation: a `phrase`, a `predicate`, or a whole `clause` with its subject."""


@dataclass(frozen=True, eq=False)
class Meaning:
    words: list[ContentWord]
    links: dict[tuple[ContentWord, ContentWord], str]
    """A word's role beside a verb or noun, also where a passive, relative or conjunct hides it."""
    operators: list[Operator]


def meaning_of(sentence: Sentence, language: Language) -> Meaning:
    """`sentence` has universal tags, lemmas, heads and UD relations."""
    tree = _Tree(sentence, language)
    for word in tree.words.values():
        word.passive = tree.is_passive(word)
    links: dict[tuple[ContentWord, ContentWord], str] = {}
    for word in sorted(tree.words.values(), key=_depth):
        _link(word, links, language)
    return Meaning(list(tree.words.values()), links, list(tree.operators()))


class _Tree:
    """The content words of a sentence, with each function word handed to one of them."""

    def __init__(self, sentence: Sentence, language: Language) -> None:
        assert sentence.heads and sentence.relations and sentence.lemmas
        self.sentence, self.language, self.lemmas = sentence, language, sentence.lemmas
        self.heads = [head - 1 for head in sentence.heads]
        self.labels = sentence.relations
        self.relations = [label.partition(":")[0] for label in sentence.relations]
        places = range(len(sentence))
        kinds = {at: kind for at in places if (kind := self._kind(at))}
        kinds = kinds or {self.heads.index(-1): "particle"}
        self.words = {
            at: ContentWord(at, sentence.words[at], self.lemmas[at], sentence.tags[at], kind)
            for at, kind in kinds.items()
        }
        self.stand_ins = {at: self._stand_in(at) for at in places}
        for at, word in self.words.items():
            while self.heads[at] >= 0 and self.stand_ins[self.heads[at]] is word:
                at = self.heads[at]
            if self.heads[at] >= 0:
                word.relation, word.parent = self.relations[at], self.host(self.heads[at])
                word.parent.children.append(word)
        for at in places:
            if at not in self.words:
                self._hand_over(at, self.host(at))

    def host(self, at: int) -> ContentWord:
        while (word := self.stand_ins[at]) is None:
            at = self.heads[at]
        return word

    def _below(self, at: int) -> list[int]:
        return [own for own, head in enumerate(self.heads) if head == at]

    def _is(self, kind: str, at: int) -> bool:
        return self.language.has(kind, self.sentence.words[at].lower(), self.lemmas[at])

    def _has_feature(self, at: int, feature: str) -> bool:
        return bool(self.sentence.features and feature in self.sentence.features[at].split("|"))

    def _quantifier(self, at: int) -> str | None:
        if self.heads[at] < 0 or self.sentence.tags[at] == "VERB":
            return None
        form, numbers = self.sentence.words[at].lower(), self.language.words.get("number", [])
        form = dict(zip(map(str, count(1)), numbers, strict=False)).get(form, form)
        listed = self.language.quantifier(form)
        counts = self.sentence.tags[at] == "NUM" and self.relations[at] == "nummod"
        return listed or (form if counts else None)

    def _negates(self, at: int) -> bool:
        if self._is("denial", at):
            governs = any(self.relations[own] == "xcomp" for own in self._below(at))
            return governs or self.sentence.tags[at] in ("ADP", "SCONJ")
        marked = self._has_feature(at, "Polarity=Neg") and self.sentence.tags[at] != "ADJ"
        return self._is("negation", at) or marked

    def _kind(self, at: int) -> str | None:
        tag = self.sentence.tags[at]
        negated_verb = tag == "VERB" and self._has_feature(at, "Polarity=Neg")
        if (
            (self._negates(at) and not negated_verb)
            or self._is("empty", at)
            or self._quantifier(at)
        ):
            return None
        if tag in _CLASSES:
            return _CLASSES[tag]
        stranded = tag == "ADP" and self.relations[at] not in ("case", "mark", "fixed")
        return (
            "particle" if stranded or self._is("hedge", at) or self._is("condition", at) else None
        )

    def _stand_in(self, at: int) -> ContentWord | None:
        """A function word that heads content words gives its place to one: `won` for `failed`."""
        if at in self.words:
            return self.words[at]
        ranked = sorted(
            self._below(at),
            key=lambda own: (
                self.relations[own] not in _COMPLEMENTS,
                self.relations[own] in _SUBJECTS,
            ),
        )
        return next(filter(None, map(self._stand_in, ranked)), None)

    def _hand_over(self, at: int, word: ContentWord) -> None:
        tag = self.sentence.tags[at]
        word.helpers.append((self.relations[at], self.lemmas[at]))
        if quantifier := self._quantifier(at):
            # "No" is "not any", and "few" is "not many".
            quantifier = {"no": "plain", "few": "many"}.get(quantifier, quantifier)
            word.quantifier = word.quantifier if quantifier == "plain" else quantifier
        elif self._is("empty", at) and self.relations[at] != "case":
            return
        elif self.relations[at] == "case" or (self.relations[at] == "mark" and tag != "PART"):
            plain = self.language.words.get("accompaniment", [""])[0]
            own = plain if self._negates(at) else self.sentence.words[at].lower()
            word.marker = f"{word.marker} {own}".strip()
        elif tag == "DET" or (tag == "PART" and "negation" not in self.language.words):
            word.unlisted |= set() if self._negates(at) else {self.lemmas[at]}

    def is_passive(self, word: ContentWord) -> bool:
        language = self.language
        if word.kind != "verb" or word.form.lower().endswith(
            (*language.words.get("active_ending", ()),)
        ):
            return False
        labelled = any(self.labels[own].endswith(":pass") for own in self._below(word.at))
        if labelled or self._has_feature(word.at, "Voice=Pass"):
            return True
        helpers = [lemma for relation, lemma in word.helpers if relation in ("aux", "cop")]
        if helpers or word.has_subject or not language.words.get("active_ending"):
            return language.has("passive_auxiliary", *helpers)
        if word.relation == "conj" and word.parent:
            return word.parent.passive
        return word.relation in ("acl", "amod") and word.form.lower() != word.lemma

    def operators(self) -> Iterator[Operator]:
        for at, form in enumerate(self.sentence.words):
            word, quantifier = self.host(at), self._quantifier(at)
            if quantifier in ("no", "few"):
                yield self._denial_of_noun(form, word)
            elif quantifier in ("every", "most"):
                yield Operator(form, word.subtree(), -1 if quantifier == "every" else 0)
            elif quantifier == "only":
                yield Operator(form, _clause(_predicate_of(word), True), 0)
            elif self._is("condition", at) and word.parent:
                yield Operator(form, word.parent.subtree([word]))
            elif self._negates(at) and self.relations[at] in ("case", "mark"):
                yield Operator(form, word.subtree(), denies="phrase")
            elif self._negates(at):
                # "Not every dog barks" denies the clause.
                after = at + 1 < len(self.heads) and self._quantifier(at + 1) not in (None, "plain")
                if after and self.host(at + 1).relation in (*_SUBJECTS, "root"):
                    yield Operator(
                        form, _clause(_predicate_of(self.host(at + 1)), True), denies="clause"
                    )
                else:
                    yield _denial_of_predicate(form, word)

    def _denial_of_noun(self, form: str, noun: ContentWord) -> Operator:
        if self.language.has("accompaniment", noun.marker):
            return Operator(form, noun.subtree(), denies="phrase")
        verb = _predicate_of(noun)
        if any(noun in own.subtree() for own in verb.dependents(*_SUBJECTS)):
            return Operator(form, _clause(verb, True), denies="clause")
        return _denial_of_predicate(form, verb)


def _denial_of_predicate(form: str, word: ContentWord) -> Operator:
    while word.parent and word.kind in ("adverb", "particle") and not word.has_subject:
        word = word.parent
    whole = word.parent is None and not word.dependents(*_SUBJECTS)  # "There is no dog"
    return Operator(form, _clause(word, whole), denies="clause" if whole else "predicate")


def _predicate_of(word: ContentWord) -> ContentWord:
    while word.parent and word.kind != "verb" and not word.has_subject:
        word = word.parent
    return word


def _clause(predicate: ContentWord, with_subject: bool) -> set[ContentWord]:
    """Without conjuncts that are clauses of their own."""
    apart = [] if with_subject else predicate.dependents(*_SUBJECTS)
    for own in predicate.dependents("conj", "parataxis"):
        finite = any(relation in ("aux", "cop") for relation, _ in own.helpers)
        if own.has_subject or (finite and not with_subject):
            apart.append(own)
    return predicate.subtree(apart)


def _depth(word: ContentWord) -> int:
    return 0 if word.parent is None else 1 + _depth(word.parent)


def _link(
    word: ContentWord, links: dict[tuple[ContentWord, ContentWord], str], language: Language
) -> None:
    """Give `word` its role. Its ancestors have theirs."""
    head, relation = word.parent, word.relation
    if head is None:
        return
    is_clause = word.has_subject or any(own == "cop" for own, _ in word.helpers)
    if relation == "conj" and not is_clause and "verb" not in (word.kind, head.kind):
        word.role, word.marker = head.role, word.marker or head.marker
        links.update({(h, word): role for (h, own), role in links.items() if own is head})
    elif relation in _SUBJECTS:
        word.role = "patient" if head.passive else "agent"
        links.update(_predication(head, word))
    elif word.kind == "verb" or relation in (*_CLAUSES, "acl"):
        word.role = "modifier" if relation in ("amod", "compound") else "clause"
        if word.dependents(*_SUBJECTS):
            links.update({(word, head): "patient"} if relation == "acl" else {})
        else:
            for subject in _shared_subjects(word, head):
                links.update(_predication(word, subject))
    elif relation == "obj":
        word.role = links[head, word] = "patient"
    elif relation in _OBLIQUES or word.marker:
        verb = _predicate_of(head)
        if verb.passive and language.has("agent_marker", word.marker):
            word.role, word.marker, head = "agent", "", verb
        elif head.kind == "noun" and language.has("possessive_marker", word.marker):
            word.role, word.marker = "modifier", ""
        else:
            word.role = "oblique"
        links[head, word] = word.role
    else:
        word.role = links[head, word] = "modifier"


def _shared_subjects(clause: ContentWord, head: ContentWord) -> list[ContentWord]:
    """What a clause without a subject is said of."""
    if clause.relation == "xcomp" and head.dependents("obj"):
        return head.dependents("obj")
    if head.kind == "noun" and (clause.relation not in _CLAUSES or not head.dependents(*_SUBJECTS)):
        return [head]
    if subjects := head.dependents(*_SUBJECTS):
        return subjects
    return _shared_subjects(head, head.parent) if head.parent else []


def _predication(
    predicate: ContentWord, subject: ContentWord
) -> dict[tuple[ContentWord, ContentWord], str]:
    """So that "the dog is black" has the link of "the black dog"."""
    if predicate.kind == "verb":
        role = "patient" if predicate.passive else "agent"
        return {(predicate, own): role for own in (subject, *subject.dependents("conj"))}
    return {(subject, predicate): "oblique" if predicate.marker else "modifier"}
