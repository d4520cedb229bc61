"""What the space, and WordNet if there is one, say of content words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from entail.lexical.evidence import CorpusEvidence
from entail.lexical.wordnet import WordNet
from entail.phrases import CONTENT_TAGS
from entail.semantics.words import ContentWord
from entail.text.language import Language

_RAREST = 1e-3
"""A relation between senses this unlikely has no strength left."""
_FEW_USES = 10
_CLEAR_LEAN = 0.1
"""A difference in similarity that weighs as much as WordNet's listing a name as a person's."""


@dataclass(eq=False)
class WordKnowledge:
    evidence: CorpusEvidence
    wordnet: WordNet | None
    _rows: dict[tuple[str, str], int] = field(default_factory=dict)
    _likeness: dict[tuple[str, str], float] = field(default_factory=dict)
    _strengths: dict[tuple[str, ...], dict[str, float]] = field(default_factory=dict)

    def row(self, word: ContentWord) -> int:
        """Find a word's row in the space, or -1 if the space lacks it."""
        key = word.lemma, word.tag
        if key not in self._rows:
            space = self.evidence.space
            tag = "NOUN" if word.tag == "PROPN" and word.form.islower() else word.tag
            tags = (tag, "NOUN") if word.kind == "noun" else (tag,)
            rows = (space.find(text, wanted) for wanted in tags for text in (word.lemma, word.form))
            self._rows[key] = next((row for row in rows if row is not None), -1)
        return self._rows[key]

    def is_unknown(self, word: ContentWord) -> bool:
        if self.row(word) >= 0 or word.tag not in (*CONTENT_TAGS, "X"):
            return False
        forms = self.evidence.space.forms
        return not (word.form.lower() in forms or word.lemma in forms or self.in_wordnet(word))

    def is_rare(self, word: ContentWord) -> bool:
        row = self.row(word)
        return row < 0 or self.evidence.space.frequencies[row] < _FEW_USES

    def likeness(self, word: ContentWord, listed: Sequence[str]) -> float:
        """Give the chance that a modifier is meant as a synonym of one of the listed words."""
        key = word.lemma, word.tag
        if key not in self._likeness:
            wordnet = self.wordnet
            chances = (
                (wordnet.relations(key, (w, key[1]))["synonym"] for w in listed) if wordnet else ()
            )
            self._likeness[key] = max(chances, default=0)
        return self._likeness[key]

    def is_idiom(self, verb: ContentWord, particle: ContentWord) -> bool:
        """Whether a verb with its particle means something of its own, as "give up" does."""
        phrase = f"{verb.lemma}_{particle.lemma}", "VERB"
        if not (self.wordnet and verb.kind == "verb" and self.wordnet.senses(*phrase)):
            return False
        relations = self.wordnet.relations(phrase, (verb.lemma, "VERB"))
        return relations["synonym"] + relations["hypernym"] < _RAREST

    def kind_of(self, word: ContentWord) -> str:
        """Say whether a noun is most often a `person`, a `place`, an `animal` and so on."""
        if self.wordnet is None:
            return ""
        key = (
            "_".join(w.lemma for w in (*word.dependents("compound"), word))
            if word.is_name
            else word.lemma
        )
        return self.wordnet.kind(key, word.is_name)

    def are_of_other_taxa(self, one: ContentWord, other: ContentWord) -> bool:
        """Whether two nouns name animals or plants of which neither can be the other."""
        are_nouns = one.kind == other.kind == "noun"
        return bool(are_nouns and self.wordnet and self.wordnet.are_apart(one.lemma, other.lemma))

    def kind_of_name(self, name: ContentWord, language: Language) -> str:
        """Say whether a name is a `person`'s or a `place`'s, by WordNet and by its contexts."""
        kind, row = self.kind_of(name), self.row(name)

        def nearness(examples: str) -> float:
            rows = (self.evidence.space.find(w, "PROPN") for w in language.words.get(examples, ()))
            found = [self.evidence.similarity(row, other) for other in rows if other is not None]
            return float(sum(found)) / max(len(found), 1)

        lean = nearness("person_name") - nearness("place_name")
        lean += {"person": _CLEAR_LEAN, "place": -2 * _CLEAR_LEAN}.get(kind, 0)
        return "person" if lean >= _CLEAR_LEAN / 2 else "place" if lean <= -_CLEAR_LEAN / 2 else ""

    def in_wordnet(self, word: ContentWord) -> bool:
        return bool(self.wordnet and self.wordnet.senses(word.lemma, word.tag))

    def similarity(self, one: ContentWord, other: ContentWord) -> float:
        return float(self.evidence.similarity(self.row(one), self.row(other)))

    def relations(self, one: ContentWord, other: ContentWord) -> dict[str, float]:
        """Find WordNet's relations, with strengths from 0, for the rarest senses, to 1."""
        key = (*self._entry(one, other), *self._entry(other, one))
        if key not in self._strengths:
            both_content = one.tag in CONTENT_TAGS and other.tag in CONTENT_TAGS
            wordnet = self.wordnet if both_content else None
            chances = wordnet.relations(key[:2], key[2:]) if wordnet else {}
            self._strengths[key] = {
                name: min(1 - math.log(p) / math.log(_RAREST), 1)
                for name, p in chances.items()
                if p > _RAREST
            }
        return self._strengths[key]

    def _entry(self, word: ContentWord, beside: ContentWord) -> tuple[str, str]:
        """Choose the WordNet entry. Beside "open", the participle "closed" is an adjective too."""
        entry = word.form.lower(), "ADJ"
        if beside.tag == "ADJ" != word.tag and self.wordnet and self.wordnet.senses(*entry):
            return entry
        return word.lemma, word.tag
