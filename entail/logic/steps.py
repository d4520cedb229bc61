"""The small changes that turn one text into another, each described for the model to weigh.

This follows natural logic (MacCartney and Manning 2009). Where polarity is downward, a change is
described as its reverse: adding a word there is as safe as dropping one elsewhere.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from entail.logic.alignment import Partners, is_same, same_stem
from entail.logic.knowledge import WordKnowledge
from entail.logic.changes import CONTEXTS, Change, downward
from entail.logic.marking import date_change, predicate_changes, quantity_changes
from entail.logic.polarity import Polarities
from entail.logic.replacements import replaced
from entail.logic.structure import Structures, is_choice
from entail.semantics.embedding import CONDITIONS, UNKNOWN
from entail.semantics.meaning import Meaning, ordering_of
from entail.semantics.scope import Operator
from entail.semantics.words import ContentWord
from entail.text.language import Language


@dataclass(frozen=True)
class Route:
    """Finds the changes that lead from the text `start` to the text `end`."""

    start: Meaning
    end: Meaning
    partners: Partners
    polarities: Polarities
    knowledge: WordKnowledge
    language: Language

    def changes(self) -> list[Change]:
        opposite = self._denied_opposite()
        changes = [] if opposite else [*self._negation()]
        for word in self.start.words:
            if word in self.partners:
                changes += self._aligned(word, word is opposite)
            else:
                changes += self._unaligned(word, True)
        for word in self.end.words:
            changes += () if word in self.partners else self._unaligned(word, False)
        sides = self.start, self.end, self.partners
        changes += Structures(*sides, self.polarities.of_word, self.language).changes()
        subjects = [side.root.subject for side in (self.start, self.end)]
        is_indefinite = all(s and not _is_specific(s) and not _is_generic(s) for s in subjects)
        for change in changes:
            if any(self.polarities.unanswered) and not opposite:
                change.features["beside a negation"] = 1
            elif is_indefinite:
                change.features["of an indefinite subject"] = 1
        return [Change("", {"any pair": 1}), *changes]

    def _denied_opposite(self) -> ContentWord | None:
        """Find the word of `start` in a pair such as "unsafe" and "not safe"."""
        negations = [operator for side in self.polarities.unanswered for operator in side]
        if len(negations) != 1 or not (word := negations[0].source).negations:
            return None
        if word not in self.partners or "antonym" not in self.knowledge.relations(word, self.partners[word]):
            return None
        return word if word in self.start.words else self.partners[word]

    def _negation(self) -> Iterator[Change]:
        at_start = set(self.start.words)
        unanswered = [o for side in self.polarities.unanswered for o in side if not self._repeats(o)]
        lost = [operator for operator in unanswered if operator.source in at_start]
        gained = [operator for operator in unanswered if operator.source not in at_start]
        if len(unanswered) > 1:
            text = f"'{unanswered[0].word}' and '{unanswered[1].word}' deny different things"
            yield Change(text, {"negation moved": 1})
        elif lost:
            yield Change(f"'{lost[0].word}' is on one side only", {"negation lost": 1})
        elif gained:
            negation = gained[0]
            clause = negation.source if negation.denies == "phrase" else None
            partial = [
                word
                for word in self.end.words
                if word.relation == "nsubj" and word not in negation.scope and word in self.partners
                if word.parent in negation.scope or (clause and word.parent is clause.parent)
                if _is_partial(word) and not self.partners[word].quantity.is_universal
            ]
            if partial:
                text = f"'{negation.word}' may be said of other {partial[0].form}"
                yield Change(text, {"negation of others": 1})
            else:
                features = {
                    "negation gained": 1.0,
                    "negation of a phrase": negation.denies == "phrase",
                    "negation in a downward context": self._is_unasserted(negation.source),
                }
                yield Change(f"'{negation.word}' is on one side only", features)
        for pair in self.polarities.answered:
            before, after = pair if pair[0].source in at_start else pair[::-1]
            subject = next((w for w in after.scope if w.relation == "nsubj" and w.parent and not w.parent.parent), None)
            is_specific = subject and _is_specific(subject)
            moved = self.partners.get(before.source)
            if moved and after.source in self.partners and moved is not after.source:
                path = {moved, *moved.ancestors()} ^ {after.source, *after.source.ancestors()}
                if any(word.embedding for word in path) and before.source.negations and after.source.negations:
                    text = f"'{before.word}' denies {before.source.form}, and '{after.word}' denies {after.source.form}"
                    yield Change(text, {"negation raised or lowered": 1})
            if (before.denies, after.denies) == ("predicate", "clause") and not is_specific:
                text = f"'{after.word}' denies more than '{before.word}'"
                yield Change(text, {"negation widened": 1})

    def _repeats(self, negation: Operator) -> bool:
        """Whether it is the second "not" of "not A and not B", beside "not A or B"."""
        words = {self.partners[word] for word in negation.scope if word in self.partners}
        operators = [operator for pair in self.polarities.answered for operator in pair]
        is_nested = any(negation.source in operator.scope for operator in operators)
        is_conjunct = negation.source.relation == "conj" and not is_nested
        return is_conjunct and any(words <= operator.scope for operator in operators)

    def _is_unasserted(self, word: ContentWord) -> bool:
        """Whether a word stands where denying it does not deny the text."""
        chain = [word, *word.ancestors()]
        unmatched = [child for w in chain for child in w.children if child not in self.partners]
        is_conditional = any(w.embedding in CONDITIONS.values() for w in (*chain, *unmatched))
        is_conditional |= any(w.relation == "acl" and w.parent and w.parent.quantity.text for w in chain)
        return is_conditional or any(map(is_choice, chain[1:])) or self._polarity(word) < 1

    def _aligned(self, one: ContentWord, is_opposite: bool) -> Iterator[Change]:
        other, language = self.partners[one], self.language
        polarities = {self._polarity(one), self._polarity(other)}
        polarity = max(polarities, key=lambda sign: (abs(sign), sign))
        if change := date_change(one, other, polarity, language):
            yield change
            return
        if is_opposite:
            # What is unsafe is not safe, but what is not rich need not be poor.
            is_safe = other.is_denied == (polarity > 0) and polarity != 0
            is_prefixed = one.lemma.endswith(other.lemma) or other.lemma.endswith(one.lemma)
            feature = "to a denied opposite" if is_safe else f"from a denied opposite{', by prefix' * is_prefixed}"
            text = " → ".join(f"{'not ' * word.is_denied}{word.form}" for word in (one, other))
            yield Change(text + CONTEXTS[polarity], {feature: 1}, sources=["WordNet: antonym"])
        elif not is_same(one, other):
            if polarities == {0}:
                yield from (replaced(one, other, sign, 0, self.knowledge, language) for sign in (1, -1))
            else:
                # The word may be replaced before its quantifier is, or after.
                narrows = "hyponym" in self.knowledge.relations(one, other)
                sign = -1 if -1 in polarities and (narrows or 1 not in polarities) else 1
                yield replaced(one, other, sign, sign, self.knowledge, language)
            if one.is_predicate and self._has_relative_adjective(one):
                yield Change(f"what is so for a {one.form} may not be for a {other.form}", {"standard": 1})
        elif self.knowledge.is_unknown(one) and not one.is_name:
            yield Change(f"'{one.form}' is an unknown word", {"unknown word kept": 1})
        is_ordered = any(ordering_of(word, language) for word in (one, other))
        markers = [self._marker(word) for word in (one, other)]
        if markers[0] != markers[1] and "agent" not in (one.role, other.role) and not is_ordered:
            relation = language.marker_relation(*markers) if all(markers) else "one side"
            text = " ".join(f"{one.marker} {one.form} → {other.marker} {other.form}".split())
            yield Change(text, {f"marker: {relation}": 1, **downward(*polarities)})
        if differing := ", ".join(sorted(one.unlisted ^ other.unlisted)):
            yield Change(f"'{differing}' is on one side only", {"unlisted function word": 1})
        of_quantity = [self.polarities.of_quantity[word] for word in (one, other)]
        yield from quantity_changes(one, other, max(of_quantity, key=lambda sign: (abs(sign), sign)))
        yield from predicate_changes(one, other, polarity)
        truths = [word.embedding.if_affirmed if word.embedding else 1 for word in (one, other)]
        is_governed = not (one in self.polarities.truths or other in self.polarities.truths)
        is_governed &= one.kind == other.kind and one.parent in self.partners
        if is_governed and truths[0] != truths[1] and truths[1] and not is_ordered:
            yield Change(f"'{other.form}' is asserted on one side only", {"embedding: changed": 1})

    def _marker(self, word: ContentWord) -> str:
        partner = self.partners[word]
        if word.relation == "iobj" and self.language.has("recipient_marker", partner.marker):
            return partner.marker
        is_denial = self.language.has("denial", word.marker)
        return self.language.first("accompaniment") if is_denial else word.marker

    def _has_relative_adjective(self, noun: ContentWord) -> bool:
        adjectives = (word for word in noun.dependents("amod") if word in self.partners)
        return any(self._is("relative", word) for word in adjectives)

    def _unaligned(self, word: ContentWord, dropped: bool) -> Iterator[Change]:
        polarities = {self._polarity(word)}
        anchor = next((above for above in word.ancestors() if above in self.partners), None)
        if anchor and self._polarity(anchor) != self._polarity(self.partners[anchor]):
            polarities.add(self._polarity(self.partners[anchor]))
        wanted = 1 if dropped else -1
        polarity = wanted if wanted in polarities else min(polarities, key=abs)
        text = f"{word.marker} {word.form} is {'dropped' if dropped else 'added'}".strip()
        # "Dogs or cats" says less than "dogs".
        choice = self._alternative(word)
        weakens = polarity == (-wanted if choice else wanted)
        text += (" as an alternative" if choice is word else "") + CONTEXTS[polarity]
        governed = [child for child in word.children if child in self.polarities.truths]
        kept = [child for child in word.children if child in self.partners]
        nested = word.parent is not None and word.parent not in self.partners and not kept
        if governed and (weakens or not self.polarities.truths[governed[0]]):
            yield self._governor(text, governed[0])
        elif word.connective == "exception" and anchor:
            yield Change(f"the exception of {text}", {"exception": 1})
        elif self._hedges(word) and anchor and not nested:
            is_near = self._is("approximative", word)
            text += ", and what it governs is not asserted"
            yield Change(text, {"hedge: almost" if is_near else "hedge": 1, **downward(polarity)})
        elif weakens:
            place = "inside a phrase" if nested or (choice and choice is not word) else _place(word)
            features = {"dropped": 1, f"dropped: {place}": 1, **downward(polarity)}
            yield Change(text, features | ({} if nested else self._doubts(word, kept)))
        else:
            place = "inside a phrase" if nested and anchor else _place(word)
            features = {"added": 1, f"added: {place}": 1, **downward(polarity)}
            yield Change(text, features | self._support(word, self.end if dropped else self.start))

    def _governor(self, text: str, clause: ContentWord) -> Change:
        assert clause.embedding
        kind, truth = clause.embedding.kind.replace("_", " "), self.polarities.truths[clause]
        if truth:
            text += f", which makes '{clause.form}' {'true' if truth > 0 else 'false'}"
            return Change(text, {"embedding: settles its clause": 1}, sources=[f"language file: {kind}"])
        if clause.embedding is UNKNOWN:
            text += f", and it is not known whether it asserts '{clause.form}'"
            return Change(text, {"embedding: unknown": 1})
        text += f", which does not assert '{clause.form}'"
        return Change(text, {"embedding: leaves its clause open": 1}, sources=[f"language file: {kind}"])

    def _hedges(self, word: ContentWord) -> bool:
        if word.embedding in CONDITIONS.values() or self.language.has("hedge", word.marker):
            return True
        if word.kind == "verb" and word.subject and word.relation != "ccomp":
            # "The bank failed, the minister said."
            is_report = "nonveridical" in self.language.kinds("embedding", word.lemma)
            return is_report and len(word.children) == 1 and not word.connective
        is_modifier = word.relation in ("amod", "advmod", "compound")
        if "unique" in self.language.kinds("degree", word.lemma) and word.parent:
            graded = (word.parent, *word.parent.children)  # "the second tallest"
            return any(other.degree in ("most", "least") for other in graded)
        is_before = word.parent is not None and word.position < word.parent.position
        is_listed = self._is("hedge", word) or self._is("approximative", word)
        return is_modifier and is_listed and (is_before or word.form.endswith("ly"))

    def _doubts(self, word: ContentWord, kept: list[ContentWord]) -> dict[str, float]:
        """Measure what speaks against dropping a word that no list explains."""
        is_modifier = word.kind in ("adjective", "adverb") and word.role == "modifier"
        hedges = self.language.words.get("hedge", [])
        head = word.parent
        subject = head and head.subject
        is_fronted = bool(subject and word.position < subject.position and word.role == "oblique")
        return {
            "dropped: before the subject": is_fronted,
            "dropped: of a generic": bool(head and _is_generic(head)),
            "dropped: of a phrasal verb": bool(head and self.knowledge.is_idiom(head, word)),
            "dropped: rare modifier": is_modifier and self.knowledge.is_rare(word),
            "dropped: like a hedge": self.knowledge.likeness(word, hedges) if is_modifier else 0,
            "dropped: under an unknown word": word.embedding is UNKNOWN and word.relation == "advcl",
            "dropped: head of kept words": any(child.relation != "conj" for child in kept),
        }

    def _support(self, word: ContentWord, other_side: Meaning) -> dict[str, float]:
        """Measure how far the other text says what a new word says."""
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
            "added: same stem": any(same_stem(other, word) for other in others),
            "added: similarity": max(similarities, default=0),
            "added: for a dropped word": bool(spare),
            "WordNet: implies the added word": max(strengths),
        }

    def _alternative(self, word: ContentWord) -> ContentWord | None:
        """Find the choice of an "or" that a word is in, if the other text has another choice."""
        for choice in (word, *word.ancestors()):
            if choice in self.partners:
                break
            first = choice.parent if choice.relation == "conj" and choice.parent else choice
            if is_choice(choice) and any(w in self.partners for w in (first, *first.dependents("conj"))):
                return choice
        return None

    def _polarity(self, word: ContentWord) -> int:
        return self.polarities.of_word[word]

    def _is(self, kind: str, word: ContentWord) -> bool:
        return self.language.has(kind, word.lemma, word.form.lower())


def _is_specific(noun: ContentWord) -> bool:
    return noun.is_definite or noun.is_name or noun.tag == "PRON"


def _is_generic(noun: ContentWord) -> bool:
    """Whether a noun is a bare plural subject that speaks of its kind, as in "dogs bark"."""
    is_bare = noun.relation == "nsubj" and noun.is_plural and not noun.function_words
    return is_bare and bool(noun.parent and noun.parent.tense != "past" and not noun.parent.is_progressive)


def _is_partial(noun: ContentWord) -> bool:
    """Whether a subject speaks of some of its kind only, so that others may differ."""
    quantity = noun.quantity
    return quantity.kind != "plain" and not quantity.is_bare and not (quantity.kind == "share" and quantity.low > 0.5)


def _place(word: ContentWord) -> str:
    if word.kind in ("adverb", "particle"):
        return word.kind
    return f"{word.kind} as modifier" if word.role == "modifier" else word.role
