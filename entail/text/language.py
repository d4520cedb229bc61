"""What is known of one language, as data: its patterns and its closed-class words."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from induce.system.errors import InputError
from induce.system.text import checked_lines

PATTERN_KINDS = ("hypernym", "predicate", "sibling", "general")
WORD_KINDS = (
    *("negation", "denial", "hedge", "condition", "disjunction", "empty", "number", "light", "top"),
    *("passive_auxiliary", "active_ending", "agent_marker", "possessive_marker", "accompaniment"),
    "operator",
)
QUANTIFIERS = ("no", "few", "every", "most", "many", "some", "only", "plain")
_ENGLISH = Path(__file__).with_name("english.toml")
# What each section may hold. `str` as a key stands for any.
_SCHEMA: dict[str, dict[Any, Any]] = {
    "patterns": dict.fromkeys(("noun_phrase", "head", "separator"), str)
    | {kind: [str] for kind in PATTERN_KINDS},
    "words": {kind: [str] for kind in WORD_KINDS},
    "quantifiers": {kind: [str] for kind in QUANTIFIERS},
    "spellings": {str: str},
    "markers": {"alike": [[str]], "opposite": [[str]]},
}


@dataclass(frozen=True, eq=False)
class Language:
    """The sections of a language file. `Language()` knows nothing."""

    patterns: dict[str, Any] = field(default_factory=dict)
    words: dict[str, list[str]] = field(default_factory=dict)
    quantifiers: dict[str, list[str]] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    markers: dict[str, list[list[str]]] = field(default_factory=dict)

    @staticmethod
    def load(path: Path | str) -> Language:
        """Read a TOML file, or take `english` for the one that comes with the package."""
        return english() if str(path).lower() == "english" else _read(path)

    def has(self, kind: str, *spellings: str) -> bool:
        return any(spelling in self.words.get(kind, ()) for spelling in spellings)

    def quantifier(self, form: str) -> str | None:
        return next((kind for kind, words in self.quantifiers.items() if form in words), None)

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
    return isinstance(value, list) and all(item and _has_form(item, form[0]) for item in value)


def _lower(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): _lower(item) for key, item in value.items()}
    return value.lower() if isinstance(value, str) else list(map(_lower, value))
