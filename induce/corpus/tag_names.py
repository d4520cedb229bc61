"""Read the part of speech from the name of a tag, such as `v.tr`, `nprop` or `сущ`."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

UNKNOWN = "?"
UNIVERSAL = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
Meanings = tuple[str, ...]
"""The universal tags that a name may mean, the likeliest first. `UNKNOWN` stands for any other."""

_LONGEST_NAME = 100
_SHORTEST_ABBREVIATION = 4
_BLANK = re.compile(r"[\s_?]*|[-=]?\*\*+[-=]?|<p:>|n/a", re.IGNORECASE)
_NAMES = tomllib.loads(files(__package__).joinpath("category_names.toml").read_text("utf-8"))


def _words(name: str) -> list[str]:
    """Split a name into its runs of letters, without case or accents."""
    letters = unicodedata.normalize("NFKD", name[:_LONGEST_NAME].casefold())
    return re.findall(r"[^\W\d_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _joined(names: str) -> list[str]:
    return ["".join(_words(name)) for name in names.split()]


def _table(section: str) -> dict[str, Meanings]:
    groups = _NAMES[section].items()
    return {name: tuple(tags.split()) for tags, names in groups for name in _joined(names)}


_CATEGORIES = _table("categories")
_MEANINGS = _table("subclasses") | _CATEGORIES
_QUALIFIERS, _AFFIXES, _NO_TAGS = (
    frozenset(_joined(_NAMES["others"][kind])) for kind in ("qualifiers", "affixes", "no_tags")
)
_ABBREVIATED = {
    name[:length]: name
    for name in reversed([*_CATEGORIES, *_MEANINGS])
    for length in range(_SHORTEST_ABBREVIATION, len(name))
}
_NARROWED = {
    ("NOUN", "PROPN"): "PROPN",
    ("VERB", "AUX"): "AUX",
    ("CCONJ", "SCONJ"): "SCONJ",
    ("CCONJ", "CCONJ"): "CCONJ",
    ("ADJ", "DET"): "DET",
    ("ADJ", "PRON"): "DET",
    ("ADJ", "NUM"): "NUM",
    ("NUM", "ADJ"): "ADJ",
}
"""What a part of speech becomes beside another word of the name, as `n` does in `n.prop`."""


@lru_cache(1 << 12)
def is_no_tag(tag: str) -> bool:
    """Whether `tag` only says that nobody chose one, as `<Not Sure>`, `***` and `?` do."""
    is_named = "".join(_words(tag)) in _NO_TAGS and tag.upper() != "-NONE-"  # Penn's empty element
    return is_named or bool(_BLANK.fullmatch(tag[:_LONGEST_NAME]))


def universal_of_name(tag: str) -> str:
    """Return the universal tag that the name `tag` most likely means, or `UNKNOWN`."""
    return meanings_of_name(tag)[0]


@lru_cache(1 << 12)
def meanings_of_name(tag: str) -> Meanings:
    """Return the universal tags that the name `tag` may mean."""
    if is_no_tag(tag):
        return (UNKNOWN,)
    # FLEx writes a derivation as `v>n`, and a slot or a class after the category: `n:(Num)`.
    result = tag.strip("<> ").rpartition(">")[2]
    words = _words(re.sub(r"(?<=\w)[\s:]*\(.*", "", result[:_LONGEST_NAME]))
    names = [name for word in _with_phrases(words) for name in _names_in(word)]
    if not _AFFIXES.isdisjoint(names):
        return (UNKNOWN,)
    # Further on in a code, a single letter is a feature: `Afp-n` is no noun.
    is_read = bool(names) and len(names[0]) > 1 and words[0].startswith(names[0])
    names = [
        name
        for place, name in enumerate(names)
        if name in _MEANINGS and (len(name) > 1 or is_read or (not place and name == words[0][0]))
    ]
    if not names:
        return _meanings_of_code(words[0]) if words else (UNKNOWN,)
    head = min(names, key=lambda name: (name not in _CATEGORIES, _MEANINGS[name][0] == UNKNOWN))
    names.remove(head)
    others = (_MEANINGS[name] for name in names if UNKNOWN not in _MEANINGS[name])
    pairs = ((_MEANINGS[head][0], meanings[0]) for meanings in others)
    return next(((_NARROWED[pair],) for pair in pairs if pair in _NARROWED), _MEANINGS[head])


def _with_phrases(words: list[str]) -> list[str]:
    """Join the first words where they make one name, as `kata kerja` does."""
    for end in range(len(words), 1, -1):
        if (phrase := "".join(words[:end])) in _MEANINGS and len(phrase) > end:
            return [phrase, *words[end:]]
    return words


def _names_in(word: str) -> list[str]:
    """Return the known names that a word abbreviates or is made of, as `relpro` is of two."""
    if _is_name(word):
        return [word]
    if word in _ABBREVIATED:
        return [_ABBREVIATED[word]]
    splits = [(word[:cut], word[cut:]) for cut in range(1, len(word))]
    for parts in splits:
        if all(_is_name(part) and (len(part) > 1 or part in _CATEGORIES) for part in parts):
            return list(parts)
    # A compound ends in its head (`Personalpronomen`, `及物动词`), and a plural begins with it.
    ends = [end for _, end in splits] + [word[:-1], word[:-2]]
    return [name for name in ends if name in _CATEGORIES and len(name.encode()) > 3][:1]


def _is_name(word: str) -> bool:
    return word in _MEANINGS or word in _QUALIFIERS or word in _AFFIXES


def _meanings_of_code(code: str) -> Meanings:
    """Read a code such as `Ncmsn` or `advq` by its first letters, which may mislead."""
    for start in (code[:3], code[:2], code[:1]):
        if meanings := _MEANINGS.get(start):
            return tuple(dict.fromkeys([*meanings, UNKNOWN]))
    return (UNKNOWN,)
