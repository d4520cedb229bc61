"""English lemmas, from WordNet's word lists."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_SENSE_TYPES = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}
_SENSE = re.compile(r"^([^_%]+)%(\d).* (\d+)$", re.MULTILINE)
"""A line of index.sense for a single word: its lemma, its type and its count."""
_S_ENDINGS = [("s", ""), ("es", ""), ("ies", "y")]
_ENDINGS = {
    "NOUN": [*_S_ENDINGS, ("men", "man")],
    "VERB": [*_S_ENDINGS, ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")],
    "ADJ": [("er", ""), ("er", "e"), ("est", ""), ("est", "e")],
    "ADV": [],
}
_ANY_ENDING = {tag: tuple(ending for ending, _ in rules) for tag, rules in _ENDINGS.items()}


@dataclass(frozen=True)
class Lemmatiser:
    """Finds lemmas as WordNet's `morphy` does, but prefers the commoner: "years" is "year"."""

    counts: dict[str, dict[str, int]]
    """For each tag, its lemmas and how often WordNet's sense-tagged text has them."""
    irregular: dict[str, dict[str, list[str]]]

    @staticmethod
    def from_wordnet(folder: Path) -> Lemmatiser:
        counts: dict[str, dict[str, int]] = {tag: {} for tag in _FILES}
        tables = {number: counts[tag] for number, tag in _SENSE_TYPES.items()}
        for lemma, number, count in _SENSE.findall((folder / "index.sense").read_text("utf-8")):
            table = tables[number]
            table[lemma] = table.get(lemma, 0) + int(count)
        irregular = {}
        for tag, name in _FILES.items():
            rows = map(str.split, (folder / f"{name}.exc").read_text("utf-8").splitlines())
            irregular[tag] = {form: lemmas for form, *lemmas in rows}
        return Lemmatiser(counts, irregular)

    def lemma(self, word: str, tag: str) -> str:
        word = word.lower()
        tag = "VERB" if tag == "AUX" else tag
        return (self._find(word, tag) if tag in _FILES else None) or word

    def positive(self, word: str) -> str:
        """Find the adjective of which `word` is the comparative or the superlative, if any is."""
        word, known = word.lower(), self.counts["ADJ"]
        stems = self.irregular["ADJ"].get(word) or [
            word.removesuffix(ending) + stem
            for ending, stem in _ENDINGS["ADJ"]
            if word.endswith(ending)
        ]
        # The stem must be the commoner word, or "former" and "modest" would have one.
        least = max(known.get(word, 0) // 2, 1)
        return next((s for s in stems if s != word and len(s) > 2 and known.get(s, 0) >= least), "")

    def readings(self, word: str) -> dict[str, int]:
        """The tags that WordNet allows for a lower-case word, each with its lemma's count."""
        lemmas = {tag: self._find(word, tag) for tag in _FILES}
        return {tag: self.counts[tag][lemma] for tag, lemma in lemmas.items() if lemma}

    def classes(self, form: str) -> str:
        """Describe a form to the tagger by its possible tags, commonest first."""
        readings = self.readings(form.lower().rpartition("-")[2])
        return f"{' '.join(sorted(readings, key=lambda t: -readings[t]))} {any(readings.values())}"

    def _find(self, word: str, tag: str) -> str | None:
        known = self.counts[tag]
        if word not in self.irregular[tag] and not word.endswith(_ANY_ENDING[tag]):
            return word if word in known else None
        candidates = self.irregular[tag].get(word) or [
            word.removesuffix(ending) + stem
            for ending, stem in _ENDINGS[tag]
            if word.endswith(ending) and len(word) > 3 and not word.endswith("ss")
        ]
        lemmas = [lemma for lemma in (*candidates, word) if lemma in known]
        return max(lemmas, key=known.__getitem__, default=None)
