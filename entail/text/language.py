"""What is known of one language, as data: its patterns and its closed-class words."""

from __future__ import annotations

import math
import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from induce.system.errors import InputError
from induce.system.text import checked_lines

PATTERN_KINDS = ("hypernym", "predicate", "sibling", "general")
_KINDS = {
    "words": (
        "negation operator denial transparent hedge approximative relative number percent "
        "partitive definite free_choice other unit duration_marker condition conjunction "
        "disjunction complementiser question infinitive_marker relative_pronoun empty "
        "additive pro_noun light symmetric top person place possession passive_auxiliary "
        "active_ending agent_marker recipient_marker possessive_marker containment_marker "
        "prevention_marker causative accompaniment portion falsifying multiple "
        "indefinite contrast correlative adverb_ending person_name place_name impersonal linking "
        "intensional opens_choice"
    ),
    "quantifiers": "no few every most many several some only plain",
    "bounds": "at_least more_than at_most fewer_than exactly about almost between or_more or_fewer",
    "embedding": (
        "factive implicative negative_implicative veridical preventive counterfactive ceasing "
        "nonveridical downward"
    ),
    "modals": "ability permission possibility likelihood certainty obligation conditional",
    "frequency": "sometimes often usually always",
    "tense": "past present future perfect present_ending invariant",
    "connectives": "before after cause result unless only_if condition aside instead exception",
    "degree": (
        "more less as at_least_as too most least standard_marker comparative_ending "
        "superlative_ending unique"
    ),
    "pronouns": "speaker speakers addressee masculine feminine neuter plural reflexive",
}
"""The sections that list words, and the kinds of word in each."""
QUANTIFIERS = tuple(_KINDS["quantifiers"].split())
_ASSERTING = ("factive", "implicative", "veridical")
_ENGLISH = Path(__file__).with_name("english.toml")
# What each section may hold. `str` as a key stands for any.
_SCHEMA: dict[str, dict[Any, Any]] = {
    "patterns": dict.fromkeys(("noun_phrase", "head", "separator"), str)
    | {kind: [str] for kind in PATTERN_KINDS},
    **{section: {kind: [str] for kind in kinds.split()} for section, kinds in _KINDS.items()},
    "numbers": {str: float},
    "exclusive": {str: [str]},
    "spellings": {str: str},
    "markers": {"alike": [[str]], "opposite": [[str]]},
}

WordLists = dict[str, list[str]]


@dataclass(frozen=True, eq=False)
class Language:
    """The sections of a language file. `Language()` knows nothing."""

    patterns: dict[str, Any] = field(default_factory=dict)
    words: WordLists = field(default_factory=dict)
    quantifiers: WordLists = field(default_factory=dict)
    bounds: WordLists = field(default_factory=dict)
    numbers: dict[str, float] = field(default_factory=dict)
    embedding: WordLists = field(default_factory=dict)
    modals: WordLists = field(default_factory=dict)
    frequency: WordLists = field(default_factory=dict)
    tense: WordLists = field(default_factory=dict)
    connectives: WordLists = field(default_factory=dict)
    degree: WordLists = field(default_factory=dict)
    pronouns: WordLists = field(default_factory=dict)
    exclusive: WordLists = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    markers: dict[str, list[list[str]]] = field(default_factory=dict)

    @staticmethod
    def load(path: Path | str) -> Language:
        """Read a TOML file, or take `english` for the one that comes with the package."""
        return english() if str(path).lower() == "english" else _read(path)

    def has(self, kind: str, *spellings: str) -> bool:
        """Whether `[words]` lists any of the spellings under `kind`."""
        return any(kind in self._index["words"].get(spelling, ()) for spelling in spellings)

    def has_ending(self, kind: str, word: str) -> bool:
        """Whether a word ends as any that `[words]` lists under `kind`."""
        return word.lower().endswith(tuple(self.words.get(kind, ())))

    def kinds(self, section: str, *spellings: str) -> list[str]:
        """List the kinds under which a section has any of the spellings."""
        return [kind for spelling in spellings for kind in self._index[section].get(spelling, ())]

    def kind(self, section: str, *spellings: str) -> str:
        """Give the first of `kinds`, or an empty string."""
        return next(iter(self.kinds(section, *spellings)), "")

    def first(self, kind: str) -> str:
        """Give the first word that `[words]` lists under `kind`, or else the kind's name."""
        return next(iter(self.words.get(kind, ())), kind)

    def connective(self, marker: str) -> str:
        listed = self.kind("connectives", marker)
        return listed or ("condition" if self.has("condition", marker) else "")

    @cached_property
    def unasserting(self) -> WordLists:
        """Each `hedge`, and each `governor` of a clause, under which a phrase may be false."""
        hedges = (self.words.get(kind, []) for kind in ("hedge", "approximative"))
        governors = (words for kind, words in self.embedding.items() if kind not in _ASSERTING)
        return {"hedge": [*chain(*hedges, *self.modals.values())], "governor": [*chain(*governors)]}

    @cached_property
    def _index(self) -> dict[str, dict[str, list[str]]]:
        index: dict[str, dict[str, list[str]]] = {name: {} for name in (*_KINDS, "exclusive")}
        for section, kinds_by_word in index.items():
            for kind, words in getattr(self, section).items():
                for word in words:
                    kinds_by_word.setdefault(word, []).append(kind)
        return index

    def marker_relation(self, one: str, other: str) -> str:
        """Say if two adpositions or particles are the `same`, `alike`, `opposite` or `other`."""
        if one == other:
            return "same"
        ones, others = (
            {marker}.union(*(group for group in self.markers.get("alike", ()) if marker in group))
            for marker in (one, other)
        )
        if other in ones:
            return "alike"
        for group in self.markers.get("opposite", ()):
            if ones.intersection(group) and others.intersection(group):
                return "opposite"
        return "other"


@cache
def english() -> Language:
    return _read(_ENGLISH)


def _read(path: Path | str) -> Language:
    try:
        sections = tomllib.loads("\n".join(line for _, line in checked_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}. {_ENGLISH} is an example.") from None
    return language_of(sections, path)


def language_of(sections: dict[str, Any], path: Path | str) -> Language:
    """Check the sections of the file at `path`, and make a language of them."""
    for name, section in sections.items():
        if name not in _SCHEMA or not isinstance(section, dict):
            raise InputError(f"{path}: '{name}' is no section. Choose from {', '.join(_SCHEMA)}.")
        for key, value in section.items():
            form = _SCHEMA[name].get(key) or _SCHEMA[name].get(str)
            if form is None or not _has_form(value, form):
                raise InputError(
                    f"{path}: [{name}] cannot hold '{key}' as it is written. {_ENGLISH} shows "
                    "each key with its kind of value."
                )
    lowered = {name: _lower(section) for name, section in sections.items() if name != "patterns"}
    return Language(**sections | lowered)


def _has_form(value: Any, form: Any) -> bool:
    if form is str:
        return isinstance(value, str)
    if form is float:
        return type(value) in (int, float) and 0 < value < math.inf
    return isinstance(value, list) and all(item and _has_form(item, form[0]) for item in value)


def _lower(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): _lower(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_lower, value))
    return value.lower() if isinstance(value, str) else value
