"""Make a tree of a sentence's content words, and hand each function word to one of them."""

from entail.semantics.derivation_order import Combination, combinations
from entail.semantics.quantity import quantity_of
from entail.semantics.reader import ParsedClause
from entail.semantics.words import COMPLEMENTS, DEGREES, SUBJECTS, ContentWord, FunctionWord
from entail.text.language import Language

_CLASSES = dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM", "X", "SYM", "INTJ"), "noun")
_CLASSES |= {"VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
_CLAUSES = (*COMPLEMENTS, "csubj")
_DETERMINERS = ("nummod", "det", "compound")
_ARGUMENTS = ("nsubj", "obj", "obl", "nmod", "conj", "root")
_GAPS = {"nsubj": "subject", "obj": "object"}


class ContentTree:
    def __init__(self, reading: ParsedClause, language: Language) -> None:
        sentence, parse = reading.sentence, reading.parse
        assert sentence.heads and sentence.relations and sentence.lemmas
        self.sentence, self.language, self.lemmas = sentence, language, sentence.lemmas
        self.forms = [word.lower() for word in sentence.words]
        self.heads = [head - 1 for head in sentence.heads]
        self.relations = [label.partition(":")[0] for label in sentence.relations]
        places = range(len(sentence))
        self.below: dict[int, list[int]] = {index: [] for index in (-1, *places)}
        for index in places:
            self.below[self.heads[index]].append(index)
        self.combinations = combinations(parse) if parse else {}
        kinds = {index: kind for index in places if (kind := self._kind(index))}
        kinds = kinds or {self.heads.index(-1): "particle"}
        rows = list(zip(sentence.words, self.lemmas, sentence.tags, strict=True))
        self.words = {
            index: ContentWord(self.forms, index, *rows[index], kinds[index]) for index in kinds
        }
        self.stand_ins = {index: self._stand_in(index) for index in places}
        for index, word in self.words.items():
            self._attach(index, word)
        for index in places:
            if index not in self.words:
                self._hand_over(index)
        for predicate in parse.predicates if parse else ():
            for filler in (filler for slot in predicate.slots for filler in slot.fillers[:1]):
                gap = _GAPS.get(filler.relation.partition(":")[0])
                word, noun = self.host(predicate.id - 1), self.host(filler.id - 1)
                if gap and filler.through and noun not in word.subtree():
                    word.understood.setdefault(gap, noun)

    def host(self, index: int) -> ContentWord:
        """Find the content word that stands for a word, or for its nearest ancestor."""
        while (word := self.stand_ins[index]) is None:
            index = self.heads[index]
        return word

    def has_feature(self, index: int, feature: str) -> bool:
        return bool(self.sentence.features and feature in self.sentence.features[index].split("|"))

    def negates(self, index: int) -> bool:
        if self._is("denial", index):
            return index not in self.words
        marked = self.has_feature(index, "Polarity=Neg") and self.sentence.tags[index] != "ADJ"
        return self._is("negation", index) or marked

    def _is(self, kind: str, index: int) -> bool:
        return self.language.has(kind, self.forms[index], self.lemmas[index])

    def _kind(self, index: int) -> str | None:
        tag = self.sentence.tags[index]
        if self._is_operator(index) or self._is_dummy(index):
            return None
        if tag in _CLASSES:
            return _CLASSES[tag]
        if tag == "DET" and self.relations[index] in _ARGUMENTS:
            return "noun"  # "rose by 5%", "saw both"
        stranded = tag == "ADP" and self.relations[index] not in ("case", "mark", "fixed")
        is_hedge = self._is("hedge", index) and tag != "ADP"
        return "particle" if stranded or is_hedge else None

    def _is_operator(self, index: int) -> bool:
        language, form, tag = self.language, self.forms[index], self.sentence.tags[index]
        is_marked = self.has_feature(index, "Polarity=Neg") and tag not in ("ADJ", "VERB")
        is_full_verb = tag == "VERB" and not self._is("passive_auxiliary", index)
        if (
            is_marked
            or self._is("negation", index)
            or (self._is("empty", index) and not is_full_verb)
        ):
            return True
        if self._is("condition", index) and self.heads[index] >= 0 and not self.below[index]:
            return True
        is_logical = self._is("denial", index) or self._is("transparent", index)
        if is_logical or language.kind("modals", form):
            return tag in ("AUX", "ADP", "SCONJ", "ADV") or self._governs_clause(index)
        if self.heads[index] < 0:
            return False
        if language.kind("degree", form) in DEGREES and not self.below[index]:
            return self.sentence.tags[self.heads[index]] != "VERB"
        if tag == "ADJ" and index and self.sentence.tags[index - 1] == "DET":
            return False  # "the only way", "the few guests"
        quantifier = language.kind("quantifiers", form)
        if language.kind("frequency", form) or quantifier == "only":
            return True
        if quantifier == "no" and not self.below[index] and tag != "PRON":
            return True
        return self._has_noun(index) and bool(quantity_of(form, language))

    def _has_noun(self, index: int) -> bool:
        """Whether a word may quantify its head. "Under ten" in "a child under ten" does not."""
        tag = self.sentence.tags[index]
        if tag == "NUM" and index > self.heads[index] and self.language.bounds:
            return False
        if self.relations[index] in _ARGUMENTS and self.relations[index] != "nsubj":
            return False
        return tag in ("DET", "ADJ", "ADV") or self.relations[index] in _DETERMINERS

    def _is_dummy(self, index: int) -> bool:
        """Whether the word is the "it" of "it is odd that" or of "it rains"."""
        head = self.heads[index]
        if self.relations[index] == "expl" and head >= 0:
            return True
        is_neuter = self.language.kind("pronouns", self.forms[index]) == "neuter"
        is_subject = is_neuter and self.relations[index] == "nsubj"
        if is_subject and self._is("impersonal", head):
            return True
        is_finite = any(self._is_that_clause(child) for child in self.below[head])
        return is_subject and is_finite and self.sentence.tags[head] != "VERB"

    def _governs_clause(self, index: int) -> bool:
        def is_complement(child: int) -> bool:
            is_verb = self.sentence.tags[child] == "VERB" and child > index
            is_marked = any(self.relations[word] == "mark" for word in self.below[child])
            is_gerund = is_verb and is_marked and self.relations[child] == "advcl"
            is_gerund &= not any(self.language.connective(self.forms[w]) for w in self.below[child])
            return self.relations[child] in _CLAUSES or self._is_that_clause(child) or is_gerund

        has_object = any(self.relations[child] == "obj" for child in self.below[index])
        return not has_object and any(map(is_complement, self.below[index]))

    def _is_that_clause(self, index: int) -> bool:
        return any(
            self._is("complementiser", word) and self.relations[word] == "mark"
            for word in self.below[index]
        )

    def _stand_in(self, index: int) -> ContentWord | None:
        """Find the content word that takes a function word's place: "win" in "fail to win"."""
        if index in self.words:
            return self.words[index]
        # A complement is preferred. The subject of "there is" comes before its obliques.
        ranks = dict.fromkeys((*_CLAUSES, "advcl", "acl"), -2)
        ranks |= dict.fromkeys(SUBJECTS, -1 if self._is("empty", index) else 1)
        ranked = sorted(self.below[index], key=lambda child: ranks.get(self.relations[child], 0))
        return next(filter(None, map(self._stand_in, ranked)), None)

    def _attach(self, index: int, word: ContentWord) -> None:
        while self.heads[index] >= 0 and self.stand_ins[self.heads[index]] is word:
            index = self.heads[index]
        if self.heads[index] >= 0:
            word.relation, word.parent = self.relations[index], self.host(self.heads[index])
            word.rank, word.modifies_backward = self._combination(index)
            word.parent.children.append(word)

    def _hand_over(self, index: int) -> None:
        word, joining = self.host(self._conjunct_after(index)), index
        if self.stand_ins[index]:  # a governor takes its scope when it takes its complement
            joining = next(child for child in self.below[index] if self.stand_ins[child] is word)
        tag, rank = self.sentence.tags[index], self._combination(joining).rank
        relation = "governor" if self.stand_ins[index] else self.relations[index]
        word.function_words.append(
            FunctionWord(index, self.forms[index], self.lemmas[index], tag, relation, rank)
        )

    def _conjunct_after(self, index: int) -> int:
        """Find the conjunct that a coordinator opens, wherever the parse hangs it. Else `index`."""
        is_coordinator = self._is("conjunction", index) or self._is("disjunction", index)
        above = index + 1 if is_coordinator and index + 1 < len(self.heads) else index
        while above > index and self.relations[above] != "conj":
            above = self.heads[above]
        return max(above, index)

    def _combination(self, index: int) -> Combination:
        return self.combinations.get(index, Combination(0, False))
