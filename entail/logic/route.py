"""The way from one text to another, with all that its steps are read from."""

from dataclasses import dataclass

from entail.logic.alignment import Partners
from entail.logic.knowledge import WordKnowledge
from entail.logic.polarity import Polarities
from entail.semantics.meaning import Meaning
from entail.semantics.words import ContentWord
from entail.text.language import Language


@dataclass(frozen=True)
class Route:
    start: Meaning
    end: Meaning
    partners: Partners
    polarities: Polarities
    knowledge: WordKnowledge
    language: Language

    def polarity(self, word: ContentWord) -> int:
        return self.polarities.of_word[word]

    def lists(self, kind: str, word: ContentWord) -> bool:
        """Whether the language file has a word under `kind`."""
        return self.language.has(kind, word.lemma, word.form.lower())
