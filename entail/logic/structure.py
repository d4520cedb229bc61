"""The steps that change how words stand to each other: their roles, orderings and connectives."""

from collections.abc import Iterator
from dataclasses import dataclass

from entail.logic.alignment import Partners
from entail.logic.changes import CONTEXTS, Change, downward
from entail.semantics.meaning import Meaning, Ordering
from entail.semantics.words import ContentWord
from entail.text.language import Language


@dataclass(frozen=True)
class Structures:
    start: Meaning
    end: Meaning
    partners: Partners
    polarity: dict[ContentWord, int]
    language: Language

    def changes(self) -> Iterator[Change]:
        """List what `end` says and `start` does not, or the reverse in a downward context."""
        for claim, source, upward in ((self.end, self.start, True), (self.start, self.end, False)):
            for (head, word), role in claim.links.items():
                if head in self.partners and word in self.partners:
                    sides = (head, word), (self.partners[head], self.partners[word])
                    polarity = max(min(self.polarity[w] for w in side) for side in sides)
                    if (polarity >= 0) == upward:
                        yield from self._link(head, word, role, claim, source)
            for ordering in claim.orderings:
                if {ordering.first, ordering.second} <= self.partners.keys():
                    yield from self._ordering(ordering, source, upward)
        yield from self._connectives()

    def _link(
        self, head: ContentWord, word: ContentWord, role: str, claim: Meaning, source: Meaning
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
        above = old_word.parent
        if above and above not in self.partners and old_word.relation in ("nmod", "obl", "obj", "amod") and not old_role:
            # The roof of the house is not the house, but a slice of bread is bread.
            is_portion = self.language.has("portion", above.lemma, old_word.marker)
            is_noun = above.kind == "noun" or role == "agent"
            if is_portion or (is_noun and (role != "oblique" or not old_word.marker == word.marker)):
                text = f"{word.form} takes the place that {above.form} had, with {head.form}"
                yield Change(text, {"role: of a portion" if is_portion else "role: of a dropped word": 1})
                return
        if any(self.language.has("symmetric", w.lemma, w.marker) for w in (head, word)):
            yield Change(text, {"role: of a symmetric word": 1})
            return
        # Where the words stand as they stood, it is likelier that a parse is wrong.
        between = self._between(head, word, claim)
        old_between = [self.partners[w] for w in self._between(old_head, old_word, source)]
        in_place = between[0] is old_between[0] and head.passive == old_head.passive
        are_joined = old_word.sentence is old_head.sentence
        is_unmoved = between == old_between and in_place and word.marker == old_word.marker
        if are_joined and (is_unmoved or _stretch(head, word) == _stretch(old_head, old_word)):
            yield Change(text, {"role: the same words between": 1})
            return
        in_place &= are_joined and not (role == "agent" and is_taken)
        features = {
            f"role: {kind}": 1.0,
            "role: taken from another": role in ("agent", "patient") and is_taken,
            "role: words in the same order": in_place and role != "modifier",
            "role: words as far apart": in_place and abs(len(between) - len(old_between)) <= 1,
            "role: understood": any(w.relation == "advcl" and not w.subject for w in (head, word)),
            "role: from another sentence": not are_joined,
        }
        yield Change(text, features)

    def _between(self, one: ContentWord, other: ContentWord, meaning: Meaning) -> list[ContentWord]:
        """List the aligned words from one of two words to the other, in the text's order."""
        first, last = sorted(map(meaning.words.index, (one, other)))
        return [word for word in meaning.words[first : last + 1] if word in self.partners]

    def _ordering(self, ordering: Ordering, source: Meaning, is_new: bool) -> Iterator[Change]:
        kind, first, second = ordering
        old = Ordering(kind, self.partners[first], self.partners[second])
        is_hypothetical = kind in ("condition", "unless")
        if old in source.orderings or not (is_new or is_hypothetical):
            return
        name = {"before": "comes before", "cause": "is the cause of"}.get(kind, "is a condition of")
        text = f"'{first.form}' {name} '{second.form}' on one side"
        if Ordering(kind, old.second, old.first) in source.orderings:
            feature = "order: reversed in time" if kind == "before" else "order: reversed"
            yield Change(f"{text}, and the reverse on the other", {feature: 1})
        else:
            yield Change(f"{text} only", {"order: on one side": 1})

    def _connectives(self) -> Iterator[Change]:
        for word in self.start.words:
            members = [w for w in (word, *word.dependents("conj")) if w in self.partners]
            others = {_list_of(self.partners[member]) for member in members}
            if len(members) < 2 or len(others) > 1:
                continue
            before, after = is_choice(word), is_choice(others.pop())
            if before != after:
                polarity = self.polarity[word]
                text = " → ".join("or" if side else "and" for side in (before, after))
                kind = "weaker" if polarity == (1 if after else -1) else "stronger"
                yield Change(text + CONTEXTS[polarity], {f"connective: {kind}": 1, **downward(polarity)})


def is_choice(word: ContentWord) -> bool:
    """Whether a word is one of several alternatives: joined by "or", or as in "all cats and dogs"."""
    first = _list_of(word)
    return any(
        other.connective == "or" or (first.quantity.is_universal and other.connective == "and" and len(other.function_words) == 1)
        for other in first.dependents("conj")
    )


def _list_of(word: ContentWord) -> ContentWord:
    return word.parent if word.relation == "conj" and word.parent else word


def _stretch(one: ContentWord, other: ContentWord) -> list[str]:
    """List the tokens from one word to another, with the marker before each."""
    first, last = sorted((one, other), key=lambda word: word.position)
    return [first.marker, *one.sentence[first.position : last.position + 1]]
