"""Hashed keys for the pieces of words, and sparse tables of them.

Stored taggers hold these keys, so the hashes must never change. Key 0 stands for no piece.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np
import scipy
from jaxtyping import Float, Int, UInt32

Keys = UInt32[np.ndarray, "row slot"]

_MOST_LETTERS = 20
_MIXER = np.uint32(0x9E3779B1)


def key_of(text: str) -> int:
    return crc32(text.encode(errors="surrogatepass"))


def keys_of(texts: Iterable[str]) -> Keys:
    """One key for each text, and none for the empty one."""
    return np.fromiter(map(key_of, texts), np.uint32)[:, None]


def named(keys: Keys, name: str | np.ndarray) -> Keys:
    """Mix a name, or other keys, into `keys`, so that features of different kinds stay apart."""
    mixed = (keys + (np.uint32(key_of(name)) if isinstance(name, str) else name * _MIXER)) * _MIXER
    return np.where(keys == 0, 0, mixed ^ (mixed >> 15))


def without_accents(form: str) -> str:
    """Drop tone marks and other accents, which inflection often moves."""
    if form.isascii():
        return form
    letters = unicodedata.normalize("NFD", form)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)) or form


def _letters(forms: Sequence[str], width: int) -> UInt32[np.ndarray, "form letter"]:
    return np.array(forms, f"U{width}").view(np.uint32).reshape(len(forms), width)


def prefixes(forms: Sequence[str], longest: int) -> Keys:
    """The keys of each form's first letter, first two letters, and so on."""
    letters = _letters(forms, longest)
    keys = [named(letters[:, 0], "prefix")]
    for column in letters.T[1:]:
        keys.append(named(column, keys[-1]))
    return np.column_stack(keys)


def suffixes(forms: Sequence[str], longest: int) -> Keys:
    return named(prefixes([form[::-1] for form in forms], longest), "suffix")


def substrings(forms: Sequence[str], sizes: Sequence[int]) -> Keys:
    """The keys of all the runs of letters of these sizes, in each form and its two edges."""
    width = min(max(map(len, forms)), _MOST_LETTERS) + 2
    letters = _letters([f"\2{form}\3" for form in forms], max(width, *sizes))
    runs = [named(letters, "letters")]
    for size in range(2, max(sizes) + 1):
        runs.append(named(letters[:, size - 1 :], runs[-1][:, :-1]))
    return np.hstack([runs[size - 1] for size in sizes])


def distinct(keys: np.ndarray) -> UInt32[np.ndarray, " key"]:
    """The keys that occur, in order."""
    ordered = np.sort(keys, None)  # `np.unique` would hash them, which is slower.
    return ordered[np.diff(ordered, prepend=np.uint32(0)) != 0]


def places_in(table: UInt32[np.ndarray, " key"], keys: Keys) -> Int[np.ndarray, "row slot"]:
    """The place of each key in a sorted table, or -1."""
    if not len(table):
        return np.full(keys.shape, -1)
    places = np.full(keys.shape, -1)
    wanted = keys[keys != 0]
    nearest = np.searchsorted(table, wanted).clip(max=len(table) - 1)
    places[keys != 0] = np.where(table[nearest] == wanted, nearest, -1)
    return places


def incidence(
    table: UInt32[np.ndarray, " key"], keys: Keys, values: Float[np.ndarray, "..."] | float = 1.0
) -> "scipy.sparse.csr_array":
    """A matrix with a row for each row of `keys`, and a column for each key of a sorted table."""
    places = places_in(table, keys)
    is_known = places >= 0
    cells = np.broadcast_to(np.float32(values), keys.shape)[is_known]
    starts = np.append(0, is_known.sum(1).cumsum())
    return scipy.sparse.csr_array((cells, places[is_known], starts), (len(keys), len(table)))


def sums_by(
    group: Int[np.ndarray, " row"], values: Float[np.ndarray, "row column"], groups: int
) -> Float[np.ndarray, "group column"]:
    ones = np.ones(len(group), np.float32)
    members = scipy.sparse.csc_array((ones, group, np.arange(len(group) + 1)), (groups, len(group)))
    return members @ values.astype(np.float32, copy=False)
