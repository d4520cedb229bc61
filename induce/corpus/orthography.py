"""Normalise the spelling of words in any script, and recognise punctuation."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

# Latin, Greek, Armenian, Arabic, Syriac, N'Ko, Indic, Burmese, Ethiopic, Canadian syllabics,
# Khmer, Mongolian, Ol Chiki, Lisu, Vai, Meetei and East Asian marks.
END_MARKS = ".!?‼‽⁇⁈⁉\u037e։؟۔܀܁܂߹।॥။።፧᙮។៕᠃᠉᱾᱿꓿꘎꘏꯫。．！？｡︒︕︖"
# Hebrew, Tibetan, Bengali, Ethiopic, Hanunoo, Limbu, Tai Tham, Balinese, Lepcha, Bamum,
# Saurashtra, Kayah Li, Javanese, Cham, Meetei, Chakma and Mro marks.
STOPS = END_MARKS + "׃།༎৷፨᜶᥄᥅᪨᪩᭞᭟᰻᰼꛳꛷꣎꣏꤯꧉꩝꩞꩟꫰꫱𑅁𑅂𑅃𖩮𖩯"
"""The marks that end a sentence, with those of rarer scripts."""
CLOSERS = ")]）」』\"'’”»“«›"
"""The marks that may stand between a sentence's last stop and its end."""
INVISIBLE = "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
"""The invisible marks of direction and of line breaking, as a regular expression's class.

The joiners U+200C and U+200D are not among them, as they tell Persian and Indic words apart.
"""
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_TYPED_STOPS = (
    (re.compile("[\u0531-\u0587]"), (":",)),  # Armenian
    (re.compile("[\u0370-\u03ff\u1f00-\u1fff]"), (";",)),  # Greek
    (re.compile("[\u0900-\u0dff\u0f40-\u109f\u1c5a-\u1c7d]"), ("||", "|")),  # Indic to Ol Chiki
    (re.compile("[\u1200-\u135a]"), ("፡፡", "::")),  # Ethiopic
)
_TATWEEL = "\u0640"
_VARIANT = re.compile(r"LATIN (?:SMALL )?LETTER (?:[A-Z-]{2,} )*([A-Z])(?: WITH .*| BAR)?")
"""The name of a Latin letter with a hook, a stroke or another shape."""
_TYPED_AS = {"ŋ": "ng", "ß": "ss", "æ": "ae", "œ": "oe", "ə": "e", "ð": "d", "þ": "th", "ς": "σ"}
_TYPED_AS |= {"ٱ": "ا", "ى": "ي", "ی": "ي", "ک": "ك"} | dict.fromkeys("ʼʻʽ‘’ꞌʔ", "'")
_READ_ALOUD = frozenset("%‰‱٪％&＆@＠§")
_SYMBOLS_AS_MARKS = frozenset("<>|¦~｜～")


def composed(form: str) -> str:
    """Put `form` in NFC, with straight apostrophes and without invisible characters."""
    if form.isascii():
        return form
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", form) or form).replace("’", "'")


@lru_cache(1 << 16)
def spelling(form: str) -> str:
    """Return one spelling for forms that differ only in case, or in what `composed` evens out."""
    return composed(form.lower())


@lru_cache(1 << 17)
def loose_spelling(text: str) -> str:
    """Spell as people type: in lower case, with no accents, vowel marks, hooks or strokes."""
    return text.lower() if text.isascii() else "".join(map(plain_letter, spelling(text)))


@lru_cache(1 << 14)
def plain_letter(letter: str) -> str:
    """The keyboard's letters for one character: `k` for `ƙ`, and nothing for an accent."""
    parts = unicodedata.normalize("NFKD", letter).lower()
    if parts != letter:
        return "".join(map(plain_letter, parts))
    # The vowel signs of Indic scripts have no combining class, and are typed like any letter.
    if unicodedata.combining(letter) or letter == _TATWEEL:
        return ""
    named = _VARIANT.fullmatch(unicodedata.name(letter, ""))
    return named[1].lower() if named else _TYPED_AS.get(letter, letter)


def commonest_forms(counts: Counter[str]) -> dict[str, str]:
    """Map each `spelling` to the commonest of the forms that have it."""
    return {spelling(form): form for form, _ in reversed(counts.most_common())}


def typed_stops(line: str) -> tuple[str, ...]:
    """The marks in a line that people type for the stops of its script, such as `|` for `।`."""
    for script, marks in () if line.isascii() else _TYPED_STOPS:
        typed = tuple(mark for mark in marks if mark in line)
        if typed and 2 * len(script.findall(line)) > sum(map(str.isalpha, line)):
            return typed
    return ()


def is_punctuation(word: str) -> bool:
    """Whether Unicode counts all of a word's visible characters as punctuation."""
    return all(map(_is_punctuation, word))


def is_mark(word: str) -> bool:
    """Whether a word that nothing else is known of is punctuation: `«` and `||`, but not `%`."""
    return _READ_ALOUD.isdisjoint(word) and all(
        character in _SYMBOLS_AS_MARKS or _is_punctuation(character) for character in word
    )


@lru_cache(1 << 12)
def _is_punctuation(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] == "P" or category == "Cf" or character in "`´\ufe0e\ufe0f"
