"""All that a user has annotated, merged across files and rounds."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from functools import reduce

from induce.corpus.conllu_lines import FORM, extra_columns, rows_of, token_rows
from induce.corpus.merging import for_other_utterance, merge, with_words_of
from induce.corpus.metadata import are_other_utterances, metadata_of
from induce.corpus.orthography import composed, is_mark, spelling
from induce.corpus.review import given_cells, is_unchecked, without_proposed_arcs
from induce.corpus.sentence import Sentence, with_heads
from induce.corpus.trees import check_tree
from induce.system.errors import InputError

MAX_ANNOTATED_WORDS = 400_000
"""The arc model is fitted to all the trees at once, in memory."""

_STORED_FIELDS = [field.name for field in fields(Sentence) if field.name != "place"]
_RANGE = re.compile(r"\n[0-9]+-")
_Words = tuple[str, ...]


def fingerprint(words: Iterable[str]) -> int:
    """A hash of the letters alone, so that a sentence is known however its words are split."""
    text = "".join(composed("".join(words).lower()).split()).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), "big", signed=True)


class Annotations:
    """Sentences that hold only the cells that a user gave or confirmed.

    Annotations of the same words are merged cell by cell, and the later cell counts. They stay
    apart only where one file gives them different `sent_id`s, as for an ambiguous sentence, or
    where they were recorded apart.
    """

    def __init__(self, sentences: Iterable[Sentence] = (), taught: Iterable[int] = ()) -> None:
        self._versions: dict[_Words, list[Sentence]] = {}
        self._named: dict[tuple[_Words, str], set[int]] = {}
        """Which versions of some words have each `_name`."""
        self._merged: dict[_Words, Sentence] = {}
        self._by_letters: dict[int, _Words] = {}
        self._words = 0
        self.taught = set(taught)
        """The fingerprints of the sentences with a tree, including any whose text was not kept."""
        self.unchecked = 0
        """How many of our own parses were offered, with no change and no mark."""
        self.revised = 0
        """How many sentences had a cell replaced by a later one."""
        for number, sentence in enumerate(sentences, 1):
            self.add(sentence, f"Tree {number}")

    def __iter__(self) -> Iterator[Sentence]:
        return (sentence for versions in self._versions.values() for sentence in versions)

    def __len__(self) -> int:
        return sum(map(len, self._versions.values()))

    def __contains__(self, sentence: object) -> bool:
        return isinstance(sentence, Sentence) and self.find(sentence) is not None

    def copy(self) -> "Annotations":
        """A copy to add to, which leaves these as they are."""
        copy = Annotations(taught=self.taught)
        copy._versions = {key: list(versions) for key, versions in self._versions.items()}
        copy._named = {key: set(indices) for key, indices in self._named.items()}
        copy._by_letters, copy._words = dict(self._by_letters), self._words
        return copy

    def add(self, sentence: Sentence, place: str = "A sentence") -> None:
        check_tree(sentence, place)
        new = given_cells(sentence)
        if is_unchecked(sentence) and not new.has_arcs:
            self.unchecked += 1
            return
        if new.is_bare:
            return
        versions = self._versions.get(_key(new), [])
        name = _name(new)
        named = sorted(self._named.get((_key(new), name), ())) if name else []
        is_another = name and any(
            _file(old) == _file(new) and _name(old) for old in reversed(versions)
        )
        candidates = named or range(0 if is_another else len(versions))
        same = [n for n in candidates if not are_other_utterances(versions[n], new)]
        if not same:
            self._append(new)
        else:
            for index in same:
                old, versions[index] = versions[index], merge(versions[index], new)
                self.revised += merge(versions[index], old) != versions[index]
                self._named.setdefault((_key(new), _name(versions[index])), set()).add(index)
            self._index(new)

    def find(self, sentence: Sentence) -> Sentence | None:
        """What the user gave for these words."""
        if not self._versions or (key := _key(sentence)) not in self._versions:
            return None
        versions, name = self._versions[key], _name(sentence)
        named = [versions[index] for index in sorted(self._named.get((key, name), ()))]
        named = [version for version in named if _name(version) == name]
        same = [version for version in named if not are_other_utterances(version, sentence)]
        if not named and key not in self._merged:
            self._merged[key] = reduce(merge, versions)
        return reduce(merge, same or named) if named else self._merged[key]

    def resplit(self, sentence: Sentence) -> Sentence:
        """The sentence in the words that the user split it into, unless it has arcs of its own."""
        if not self._versions or sentence.has_arcs:
            return sentence
        words = next(filter(None, map(self._by_letters.get, _fingerprints(sentence))), None)
        if words is None or words == _key(sentence):
            return sentence
        given = with_heads(self._versions[words][-1], [None] * len(words), None)
        if not _is_same_utterance(given, sentence):
            given = with_words_of(given, sentence)
        return replace(given, place=sentence.place, sent_id=sentence.sent_id)

    def applied(self, sentence: Sentence, with_tree: bool = False) -> Sentence:
        """The sentence with the user's tags in place of its own, and maybe with their tree."""
        given = self.find(sentence)
        if given is None:
            return sentence
        is_same = _is_same_utterance(given, sentence)
        bare = with_heads(sentence, [None] * len(sentence), None)
        merged = merge(bare, given if is_same else for_other_utterance(given, sentence))
        tree = given if with_tree else without_proposed_arcs(sentence)
        return replace(
            with_heads(merged, tree.given_heads, tree.relations),
            words=sentence.words,
            source=sentence.source if extra_columns(sentence) else merged.source,
            place=sentence.place,
            sent_id=sentence.sent_id,
        )

    def has_tree(self, sentence: Sentence) -> bool:
        return bool(self.taught) and fingerprint(sentence.words) in self.taught

    def is_taught(self, sentence: Sentence) -> bool:
        """Whether a score must leave the sentence out, because its tree was taught.

        A single word, such as "Yes", recurs in any text and has only one tree. It counts as the
        taught sentence only if it has the same `sent_id`.
        """
        if not self.has_tree(sentence):
            return False
        if sum(not is_mark(word) for word in sentence.words) > 1:
            return True
        versions = self._versions.get(_key(sentence), [])
        return bool(sentence.sent_id) and any(old.sent_id == sentence.sent_id for old in versions)

    def holds(self, given: Sentence) -> bool:
        """Whether every cell of this annotation is already here."""
        old = self.find(given)
        return old is not None and merge(old, given) == old

    def textless(self) -> set[int]:
        """The fingerprints of taught sentences whose annotations are not here."""
        return self.taught - self._by_letters.keys()

    def to_json(self) -> str:
        """The sentences as JSON, without the paths of the user's files."""
        records = [{name: getattr(sentence, name) for name in _STORED_FIELDS} for sentence in self]
        return json.dumps(records, separators=(",", ":"))

    @staticmethod
    def from_json(text: str | bytes, taught: Iterable[int]) -> "Annotations":
        annotations = Annotations(taught=taught)
        for record in json.loads(text):
            annotations._append(Sentence(**record | {"source": tuple(record["source"])}))
        return annotations

    def _append(self, sentence: Sentence) -> None:
        self._words += len(sentence)
        if self._words > MAX_ANNOTATED_WORDS:
            raise InputError(
                f"{sentence.place or 'The trees'}: more than {MAX_ANNOTATED_WORDS:,} words are "
                "annotated, which is the most that can be taught. Give --trees a part of them."
            )
        versions = self._versions.setdefault(_key(sentence), [])
        self._named.setdefault((_key(sentence), _name(sentence)), set()).add(len(versions))
        versions.append(sentence)
        self._index(sentence)

    def _index(self, sentence: Sentence) -> None:
        self._merged.pop(_key(sentence), None)
        for letters in _fingerprints(sentence):
            self._by_letters[letters] = _key(sentence)
            if sentence.has_arcs:
                self.taught.add(letters)


def _name(sentence: Sentence) -> str:
    """Return what tells a sentence from others with its words: its `sent_id`, or else its times."""
    return sentence.sent_id or str(metadata_of(sentence).times or "")


def _is_same_utterance(given: Sentence, sentence: Sentence) -> bool:
    is_named = _name(sentence) == _name(given) != ""
    return is_named and not are_other_utterances(given, sentence)


def _fingerprints(sentence: Sentence) -> Iterator[int]:
    yield fingerprint(sentence.words)
    if _RANGE.search("\n".join(("", *sentence.source))):
        # There are ranges, such as `del` for `de el`.
        yield fingerprint(row[FORM] for row in token_rows(rows_of(sentence)))


def _key(sentence: Sentence) -> _Words:
    return tuple(map(spelling, sentence.words))


def _file(sentence: Sentence) -> str:
    return sentence.place.rpartition(", line ")[0]
