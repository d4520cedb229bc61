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
    """A content word of a sentence, with its place in the tree and its function words."""

    position: int
    form: str
    lemma: str
    tag: str
    kind: str
    """`noun`, `verb`, `adjective`, `adverb` or `particle`."""
    relation: str = "root"
    parent: ContentWord | None = field(default=None, repr=False)
    children: list[ContentWord] = field(default_factory=list, repr=False)
    function_words: list[tuple[str, str]] = field(default_factory=list)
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

    def function_lemmas(self, *relations: str) -> list[str]:
        return [lemma for relation, lemma in self.function_words if relation in relations]

    @property
    def has_subject(self) -> bool:
        return bool(self.function_lemmas(*_SUBJECTS, "expl") or self.dependents(*_SUBJECTS))


Links = dict[tuple[ContentWord, ContentWord], str]
"""The role of each (head, word), also where a passive, a relative or a conjunct hides it."""


@dataclass(frozen=True, eq=False)
class Operator:
    """A negation, quantifier or conditional, with the words that it scopes over."""

    word: str
    scope: set[ContentWord]
    polarity: int = -1
    """The monotonicity of its scope: -1 turns entailment round, and 0 stops it."""
    denies: str | None = None
    """What a negation denies: a `phrase`, a `predicate`, or a whole `clause` with its subject."""


@dataclass(frozen=True, eq=False)
class Meaning:
    """A sentence's content words, the links between them, and its operators."""

    words: list[ContentWord]
    links: Links
    operators: list[Operator]


def meaning_of(sentence: Sentence, language: Language) -> Meaning:
    """Read the meaning of a sentence that has universal tags, lemmas, heads and UD relations."""
    tree = _Tree(sentence, language)
    for word in tree.words.values():
        word.passive = tree.is_passive(word)
    links: Links = {}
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
        kinds = {index: kind for index in places if (kind := self._kind(index))}
        kinds = kinds or {self.heads.index(-1): "particle"}
        rows = list(zip(sentence.words, self.lemmas, sentence.tags, strict=True))
        self.words = {index: ContentWord(index, *rows[index], kinds[index]) for index in kinds}
        self.stand_ins = {index: self._stand_in(index) for index in places}
        for index, word in self.words.items():
            while self.heads[index] >= 0 and self.stand_ins[self.heads[index]] is word:
                index = self.heads[index]
            if self.heads[index] >= 0:
                word.relation, word.parent = self.relations[index], self.host(self.heads[index])
                word.parent.children.append(word)
        for index in places:
            if index not in self.words:
                self._hand_over(index, self.host(index))

    def host(self, index: int) -> ContentWord:
        """Find the content word that stands for a word, or for its nearest ancestor."""
        while (word := self.stand_ins[index]) is None:
            index = self.heads[index]
        return word

    def _below(self, index: int) -> list[int]:
        return [child for child, head in enumerate(self.heads) if head == index]

    def _is(self, kind: str, index: int) -> bool:
        return self.language.has(kind, self.sentence.words[index].lower(), self.lemmas[index])

    def _has_feature(self, index: int, feature: str) -> bool:
        return bool(self.sentence.features and feature in self.sentence.features[index].split("|"))

    def _quantifier(self, index: int) -> str | None:
        if self.heads[index] < 0 or self.sentence.tags[index] == "VERB":
            return None
        form, numbers = self.sentence.words[index].lower(), self.language.words.get("number", [])
        form = dict(zip(map(str, count(1)), numbers, strict=False)).get(form, form)
        listed = self.language.quantifier(form)
        counts = self.sentence.tags[index] == "NUM" and self.relations[index] == "nummod"
        return listed or (form if counts else None)

    def _negates(self, index: int) -> bool:
        if self._is("denial", index):
            governs = any(self.relations[child] == "xcomp" for child in self._below(index))
            return governs or self.sentence.tags[index] in ("ADP", "SCONJ")
        marked = self._has_feature(index, "Polarity=Neg") and self.sentence.tags[index] != "ADJ"
        return self._is("negation", index) or marked

    def _kind(self, index: int) -> str | None:
        tag = self.sentence.tags[index]
        negated_verb = tag == "VERB" and self._has_feature(index, "Polarity=Neg")
        is_negation = self._negates(index) and not negated_verb
        if is_negation or self._is("empty", index) or self._quantifier(index):
            return None
        if tag in _CLASSES:
            return _CLASSES[tag]
        stranded = tag == "ADP" and self.relations[index] not in ("case", "mark", "fixed")
        governs = self._is("hedge", index) or self._is("condition", index)
        return "particle" if stranded or governs else None

    def _stand_in(self, index: int) -> ContentWord | None:
        """Find the content word that takes a function word's place: "win" in "fail to win"."""
        if index in self.words:
            return self.words[index]
        # A complement is preferred, and a subject comes last.
        ranks = dict.fromkeys(_COMPLEMENTS, -1) | dict.fromkeys(_SUBJECTS, 1)
        ranked = sorted(self._below(index), key=lambda child: ranks.get(self.relations[child], 0))
        return next(filter(None, map(self._stand_in, ranked)), None)

    def _hand_over(self, index: int, word: ContentWord) -> None:
        tag = self.sentence.tags[index]
        word.function_words.append((self.relations[index], self.lemmas[index]))
        if quantifier := self._quantifier(index):
            # "No" is "not any", and "few" is "not many".
            quantifier = {"no": "plain", "few": "many"}.get(quantifier, quantifier)
            word.quantifier = word.quantifier if quantifier == "plain" else quantifier
        elif self._is("empty", index) and self.relations[index] != "case":
            return
        elif self.relations[index] == "case" or (self.relations[index] == "mark" and tag != "PART"):
            plain = self.language.words.get("accompaniment", [""])[0]
            marker = plain if self._negates(index) else self.sentence.words[index].lower()
            word.marker = f"{word.marker} {marker}".strip()
        elif tag == "DET" or (tag == "PART" and "negation" not in self.language.words):
            word.unlisted |= set() if self._negates(index) else {self.lemmas[index]}

    def is_passive(self, word: ContentWord) -> bool:
        active_endings = tuple(self.language.words.get("active_ending", ()))
        if word.kind != "verb" or word.form.lower().endswith(active_endings):
            return False
        labelled = any(self.labels[child].endswith(":pass") for child in self._below(word.position))
        if labelled or self._has_feature(word.position, "Voice=Pass"):
            return True
        auxiliaries = word.function_lemmas("aux", "cop")
        if auxiliaries or word.has_subject or not active_endings:
            return self.language.has("passive_auxiliary", *auxiliaries)
        if word.relation == "conj" and word.parent:
            return word.parent.passive
        return word.relation in ("acl", "amod") and word.form.lower() != word.lemma

    def operators(self) -> Iterator[Operator]:
        for index, form in enumerate(self.sentence.words):
            word, quantifier = self.host(index), self._quantifier(index)
            if quantifier in ("no", "few"):
                yield self._denial_of_noun(form, word)
            elif quantifier in ("every", "most"):
                yield Operator(form, word.subtree(), -1 if quantifier == "every" else 0)
            elif quantifier == "only":
                yield Operator(form, _clause(_predicate_of(word), True), 0)
            elif self._is("condition", index) and word.parent:
                yield Operator(form, word.parent.subtree([word]))
            elif self._negates(index) and self.relations[index] in ("case", "mark"):
                yield Operator(form, word.subtree(), denies="phrase")
            elif self._negates(index):
                of_clause = self._denial_of_quantifier(form, index + 1)
                yield of_clause or _denial_of_predicate(form, word)

    def _denial_of_quantifier(self, form: str, following: int) -> Operator | None:
        """Deny the whole clause if a subject's quantifier follows, as in "not every dog barks"."""
        if following == len(self.heads) or self._quantifier(following) in (None, "plain"):
            return None
        if (noun := self.host(following)).relation not in (*_SUBJECTS, "root"):
            return None
        return Operator(form, _clause(_predicate_of(noun), True), denies="clause")

    def _denial_of_noun(self, form: str, noun: ContentWord) -> Operator:
        if self.language.has("accompaniment", noun.marker):
            return Operator(form, noun.subtree(), denies="phrase")
        verb = _predicate_of(noun)
        if any(noun in subject.subtree() for subject in verb.dependents(*_SUBJECTS)):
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
    """Collect the words of a predicate's clause, without conjuncts that are clauses themselves."""
    apart = [] if with_subject else predicate.dependents(*_SUBJECTS)
    for conjunct in predicate.dependents("conj", "parataxis"):
        if conjunct.has_subject or (conjunct.function_lemmas("aux", "cop") and not with_subject):
            apart.append(conjunct)
    return predicate.subtree(apart)


def _depth(word: ContentWord) -> int:
    return 0 if word.parent is None else 1 + _depth(word.parent)


def _link(word: ContentWord, links: Links, language: Language) -> None:
    """Give `word` its role, and add its links. Its ancestors must have their roles already."""
    head, relation = word.parent, word.relation
    if head is None:
        return
    is_clause = word.has_subject or word.function_lemmas("cop")
    if relation == "conj" and not is_clause and "verb" not in (word.kind, head.kind):
        word.role, word.marker = head.role, word.marker or head.marker
        inherited = {(above, word): role for (above, below), role in links.items() if below is head}
        links.update(inherited)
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
    """Find the understood subjects of a clause that has none of its own."""
    if clause.relation == "xcomp" and head.dependents("obj"):
        return head.dependents("obj")
    if head.kind == "noun" and (clause.relation not in _CLAUSES or not head.dependents(*_SUBJECTS)):
        return [head]
    if subjects := head.dependents(*_SUBJECTS):
        return subjects
    return _shared_subjects(head, head.parent) if head.parent else []


def _predication(predicate: ContentWord, subject: ContentWord) -> Links:
    """Link a predicate to its subject. "The dog is black" gets the link of "the black dog"."""
    if predicate.kind == "verb":
        role = "patient" if predicate.passive else "agent"
        return {(predicate, noun): role for noun in (subject, *subject.dependents("conj"))}
    return {(subject, predicate): "oblique" if predicate.marker else "modifier"}
