"""The small changes that turn one sentence into another, each described for the model to weigh.

This follows natural logic (MacCartney and Manning 2009). Where polarity is downward, a change is
described as its reverse: adding a word there is as safe as dropping one elsewhere.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from entail.logic.alignment import Partners, WordKnowledge, is_same
from entail.logic.meaning import ContentWord, Meaning
from entail.logic.polarity import Polarities
from entail.text.language import Language

_STRENGTHS = {"plain": 0, "some": 0, "many": 1, "only": 1, "most": 2, "every": 3}
_NUMBER = 1
_CONTEXTS = {1: "", -1: ", in a downward context", 0: ", in a context that is not monotone"}
_STEM = 4


@dataclass
class Change:
    """One step between two sentences: its description, and the features that the model weighs."""

    text: str
    features: dict[str, float]
    words: tuple[int, int] | None = None
    """For a replaced word, the space's rows of the word that must entail and the one entailed."""
    sources: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Route:
    """Finds the changes that lead from the sentence `start` to the sentence `end`."""

    start: Meaning
    end: Meaning
    partners: Partners
    polarities: Polarities
    knowledge: WordKnowledge
    language: Language

    def changes(self) -> list[Change]:
        changes = [*self._negation()]
        for word in self.start.words:
            changes += self._aligned(word) if word in self.partners else self._unaligned(word, True)
        for word in self.end.words:
            changes += () if word in self.partners else self._unaligned(word, False)
        changes += self._roles()
        if any(self.polarities.unanswered):
            for change in changes:
                change.features["beside a negation"] = 1
        return [Change("", {"any pair": 1}), *changes]

    def _negation(self) -> Iterator[Change]:
        at_start = set(self.start.operators)
        unanswered = [operator for side in self.polarities.unanswered for operator in side]
        lost = [operator for operator in unanswered if operator in at_start]
        gained = [operator for operator in unanswered if operator not in at_start]
        if lost and gained:
            text = f"'{lost[0].word}' and '{gained[0].word}' deny different things"
            yield Change(text, {"negation moved": 1})
        elif lost:
            yield Change(f"'{lost[0].word}' is on one side only", {"negation lost": 1})
        elif gained:
            negation = gained[0]
            partial = [
                word
                for word in self.end.words
                if word.relation == "nsubj" and word not in negation.scope
                if word.quantifier in ("some", "many") and word.parent in negation.scope
                if word in self.partners and self.partners[word].quantifier != "every"
            ]
            if partial:
                text = f"'{negation.word}' may be said of other {partial[0].form}"
                yield Change(text, {"negation of others": 1})
            else:
                text = f"'{negation.word}' is on one side only"
                of_phrase = negation.denies == "phrase"
                yield Change(text, {"negation gained": 1.0, "negation of a phrase": of_phrase})
        for pair in self.polarities.answered:
            before, after = pair if pair[0] in at_start else pair[::-1]
            if (before.denies, after.denies) == ("predicate", "clause"):
                text = f"'{after.word}' denies more than '{before.word}'"
                yield Change(text, {"negation widened": 1})

    def _aligned(self, one: ContentWord) -> Iterator[Change]:
        other = self.partners[one]
        polarities = {self._polarity(one), self._polarity(other)}
        if not is_same(one, other):
            if polarities == {0}:
                yield from (self._replaced(one, other, polarity, 0) for polarity in (1, -1))
            else:
                # The word may be replaced before its quantifier is, or after.
                narrows = "hyponym" in self.knowledge.relations(one, other)
                polarity = -1 if -1 in polarities and (narrows or 1 not in polarities) else 1
                yield self._replaced(one, other, polarity, polarity)
        elif self.knowledge.is_unknown(one):
            yield Change(f"'{one.form}' is an unknown word", {"unknown word kept": 1})
        if one.marker != other.marker and "agent" not in (one.role, other.role):
            relation = self.language.marker_relation(one.marker, other.marker)
            relation = relation if one.marker and other.marker else "one side"
            text = " ".join(f"{one.marker} {one.form} → {other.marker} {other.form}".split())
            yield Change(text, {f"marker: {relation}": 1, **_downward(polarities)})
        if differing := ", ".join(sorted(one.unlisted ^ other.unlisted)):
            yield Change(f"'{differing}' is on one side only", {"unlisted function word": 1})
        yield from self._quantifier(one, other)

    def _replaced(
        self, one: ContentWord, other: ContentWord, polarity: int, context: int
    ) -> Change:
        narrow, broad = (one, other)[::polarity]
        knowledge, kind = self.knowledge, one.kind if one.kind == other.kind else "other class"
        features: dict[str, float] = {
            f"replaced: {kind}": 1,
            "similarity": knowledge.similarity(one, other),
            "same stem": _same_stem(one, other),
            "unknown word replaced": knowledge.is_unknown(one) or knowledge.is_unknown(other),
            "replaced by a top word": broad.kind == narrow.kind and self._is("top", broad),
            "replaced by a light verb": self._is("light", broad),
            **_downward({context}),
        }
        relations = knowledge.relations(narrow, broad)
        features |= {f"WordNet: {name}": strength for name, strength in relations.items()}
        features["WordNet: has both words"] = all(map(knowledge.in_wordnet, (one, other)))
        if "antonym" in relations and "modifier" not in (one.role, other.role) and kind != "noun":
            # Words that share a subject are likely to be meant in the senses that are opposed.
            features["WordNet: antonym, as predicate"] = min(3 * relations["antonym"], 1)
        markers = self.language.marker_relation(one.lemma, other.lemma)
        if markers in ("alike", "opposite"):
            features[f"particle: {markers}"] = 1
        strongest = sorted(relations, key=lambda name: -relations[name])[:2]
        return Change(
            f"{one.form} → {other.form}{_CONTEXTS[context]}",
            features,
            (knowledge.row(narrow), knowledge.row(broad)),
            [f"WordNet: {', '.join(strongest)}"] if relations else [],
        )

    def _quantifier(self, one: ContentWord, other: ContentWord) -> Iterator[Change]:
        # A quantifier stands outside its own noun, so it has the polarity of what governs that.
        polarity = self._polarity(one.parent or one)
        if one.parent is None and one.quantifier == "every":
            polarity = -polarity
        before, after = (one, other)[:: polarity or 1]
        text = f"{_spelled(one)} → {_spelled(other)}{_CONTEXTS[polarity]}"
        ranks = [_STRENGTHS.get(word.quantifier, _NUMBER) for word in (before, after)]
        if before.quantifier == after.quantifier or ranks == [0, 0]:
            inflected = [word.form.lower() != word.lemma for word in (before, after)]
            becomes_plural = one.kind == "noun" and inflected == [False, True]
            if becomes_plural and polarity == 1 and ranks == [0, 0]:
                yield Change(f"{one.form} → {other.form}, a plural", {"quantifier: plural": 1})
        elif ranks[0] > ranks[1] and after.quantifier in _STRENGTHS and after.quantifier != "only":
            yield Change(text, {"quantifier: weaker": 1})
        elif ranks[0] == 0 and after.quantifier not in _STRENGTHS:
            yield Change(text, {"quantifier: a number": 1})
        else:
            yield Change(text, {"quantifier: stronger or other": 1})

    def _unaligned(self, word: ContentWord, dropped: bool) -> Iterator[Change]:
        polarities, anchor = {self._polarity(word)}, word.parent
        while anchor and anchor not in self.partners:
            anchor = anchor.parent
        if anchor and self._polarity(anchor) != self._polarity(self.partners[anchor]):
            polarities.add(self._polarity(self.partners[anchor]))
        wanted = 1 if dropped else -1
        polarity = wanted if wanted in polarities else min(polarities, key=abs)
        text = f"{word.marker} {word.form} is {'dropped' if dropped else 'added'}".strip()
        # "Dogs or cats" says less than "dogs".
        other_choice = self._is_alternative(word)
        weakens = polarity == (-wanted if other_choice else wanted)
        text += (" as an alternative" if other_choice else "") + _CONTEXTS[polarity]
        kept = [child for child in word.children if child in self.partners]
        governs = any(child.relation in ("xcomp", "ccomp") for child in kept)
        nested = word.parent is not None and word.parent not in self.partners and not kept
        hedges = self._is("hedge", word) and (governs or word.parent in self.partners)
        if hedges or (self._is("condition", word) and anchor):
            yield Change(f"{text}, and what it governs is not asserted", {"hedge": 1})
        elif weakens:
            place = "governing verb" if governs else "inside a phrase" if nested else _place(word)
            yield Change(text, {"dropped": 1, f"dropped: {place}": 1, **_downward({polarity})})
        else:
            place = "inside a phrase" if nested and anchor else _place(word)
            features = {"added": 1, f"added: {place}": 1, **_downward({polarity})}
            yield Change(text, features | self._support(word, self.end if dropped else self.start))

    def _support(self, word: ContentWord, other_side: Meaning) -> dict[str, float]:
        """Measure how far the other sentence says what a new word says."""
        others = other_side.words
        relations = [self.knowledge.relations(other, word) for other in others]
        spare = [other for other in others if other not in self.partners]
        similarities = (self.knowledge.similarity(other, word) for other in spare)
        implying = ("synonym", "hypernym", "derived")
        strengths = (strength.get(name, 0) for strength in relations for name in implying)
        return {
            "added: light verb": self._is("light", word),
            "added: pronoun": word.tag == "PRON",
            "added: repeated": any(is_same(other, word) for other in others),
            "added: same stem": any(_same_stem(other, word) for other in others),
            "added: similarity": max(similarities, default=0),
            "added: for a dropped word": bool(spare),
            "WordNet: implies the added word": max(strengths),
        }

    def _is_alternative(self, word: ContentWord) -> bool:
        first_conjunct = word.parent if word.relation == "conj" and word.parent else word
        choices = [first_conjunct, *first_conjunct.dependents("conj")]
        lemmas = [lemma for choice in choices[1:] for _, lemma in choice.function_words]
        is_choice = self.language.has("disjunction", *lemmas)
        return is_choice and any(choice in self.partners for choice in choices)

    def _roles(self) -> Iterator[Change]:
        """List the links of `end` that `start` lacks, or the reverse in a downward context."""
        for claim, source, upward in ((self.end, self.start, True), (self.start, self.end, False)):
            for (head, word), role in claim.links.items():
                if head in self.partners and word in self.partners:
                    sides = (head, word), (self.partners[head], self.partners[word])
                    polarity = max(min(map(self._polarity, side)) for side in sides)
                    if (polarity >= 0) == upward:
                        yield from self._link(head, word, role, source)

    def _link(
        self, head: ContentWord, word: ContentWord, role: str, source: Meaning
    ) -> Iterator[Change]:
        old_head, old_word = self.partners[head], self.partners[word]
        old_role = source.links.get((old_head, old_word))
        # "The door is closed" has a patient, and "the door is open" a modifier.
        if old_role == role or (
            (head.kind, word.kind) != (old_head.kind, old_word.kind)
            and (old_word, old_head) in source.links
        ):
            return
        is_taken = any(pair[0] is old_head and source.links[pair] == role for pair in source.links)
        if old_role:
            kind = "exchanged" if "agent" in (role, old_role) else "recast"
            text = f"{word.form} is the {role} of {head.form} on one side, and its "
            text += f"{old_role} on the other"
        else:
            turned = source.links.get((old_word, old_head))
            kind = "exchanged" if turned == role else "turned" if turned else f"new {role}"
            text = f"{word.form} is the {role} of {head.form} on one side only"
        # Where the words stand as they stood, it is likelier that a parse is wrong.
        gaps = word.position - head.position, old_word.position - old_head.position
        in_place = gaps[0] * gaps[1] > 0 and head.passive == old_head.passive
        in_place &= not (role == "agent" and is_taken)
        features = {
            f"role: {kind}": 1.0,
            "role: taken from another": role in ("agent", "patient") and is_taken,
            "role: words in the same order": in_place and role != "modifier",
            "role: words as far apart": in_place and abs(gaps[0] - gaps[1]) <= 1,
        }
        yield Change(text, features)

    def _polarity(self, word: ContentWord) -> int:
        return self.polarities.of_word[word]

    def _is(self, kind: str, word: ContentWord) -> bool:
        return self.language.has(kind, word.lemma, word.form.lower())


def _same_stem(one: ContentWord, other: ContentWord) -> bool:
    return len(one.lemma) >= _STEM and one.lemma[:_STEM] == other.lemma[:_STEM]


def _place(word: ContentWord) -> str:
    if word.kind in ("adverb", "particle"):
        return word.kind
    return f"{word.kind} as modifier" if word.role == "modifier" else word.role


def _downward(polarities: set[int]) -> dict[str, float]:
    return {} if 1 in polarities else {"downward": 1}


def _spelled(word: ContentWord) -> str:
    return word.form if word.quantifier == "plain" else f"{word.quantifier} {word.form}"
