"""Read the interlinear XML that FieldWorks Language Explorer (FLEx) exports.

Its tiers are named as ELAN names them on import: `word-txt-xyz`, `morph-gls-en`, `phrase-gls-fr`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from induce.readers.interlinear.languages import is_english
from induce.readers.interlinear.record import Morpheme, Record, Word, value
from induce.readers.interlinear.source import InterlinearFile
from induce.readers.xml_file import xml_elements
from induce.system.errors import InputError

_SIGNATURE = re.compile(r"<interlinear-text[\s/>]|<!DOCTYPE document\s*\[")
_KINDS = {
    "text": ("phrase-txt",),
    "words": ("word-txt",),
    "morphemes": ("morph-txt", "morph-cf"),
    "gloss": ("word-gls", "morph-gls"),
    "tag": ("word-pos", "morph-msa"),
    "translation": ("phrase-gls",),
    "reference": ("phrase-segnum",),
}
"""The kinds of tier that may fill each role. Of those on one level, the earlier is preferred."""
_MORPHEME_KINDS = {"proclitic": "proclitic", "enclitic": "enclitic"} | dict.fromkeys(
    ("stem", "root", "bound stem", "bound root", "phrase"), "stem"
)

_Items = tuple[tuple[str, str], ...]
"""The values of one unit, each after its tier's name."""
_Analysis = tuple[_Items, tuple[_Items, ...]]
"""A word's items, and those of its morphemes."""


class _Phrase(NamedTuple):
    line: int
    attributes: dict[str, str]
    items: _Items
    words: list[_Analysis]
    header: list[tuple[str, str]]
    """The items of its text, such as the title. One text's phrases share the list."""


def recognises(head: Sequence[str], path: Path) -> bool:
    text = "\n".join(head)
    return text.lstrip().startswith("<") and bool(_SIGNATURE.search(text))


def read(source: InterlinearFile) -> Iterator[Record]:
    """Yield a record for each phrase. The fullest writing system is taken, or English glosses."""
    phrases = list(_phrases(source))
    analyses = Counter(word for phrase in phrases for word in phrase.words)
    sizes = Counter(name for phrase in phrases for name, _ in phrase.items)
    for (items, morphemes), count in analyses.items():
        for name, _ in (*items, *(item for morpheme in morphemes for item in morpheme)):
            sizes[name] += count
    tiers = _Tiers(sizes, source)
    words = {analysis: tiers.word(*analysis) for analysis in analyses}
    header, title, texts, number = None, "", 0, 0
    for phrase in phrases:
        record = tiers.record(phrase, [words[analysis] for analysis in phrase.words])
        if phrase.header is not header:
            header, texts, number = phrase.header, texts + 1, 0
            titles = [text for name, text in header if re.match("title(?!-abbreviation)", name)]
            title = record.document = titles[0] if titles else f"text{texts}"
            record.notes += header
        number += 1
        record.reference = f"{title}.{record.reference or number}"
        yield record


def _phrases(source: InterlinearFile) -> Iterator[_Phrase]:
    def is_whole(parent: str, tag: str) -> bool:
        # Some versions of FLEx write a phrase as <word>.
        return parent == "phrases" or tag == "phrase" or tag == "item"

    header: list[tuple[str, str]] | None = None
    known: dict[_Analysis, _Analysis] = {}
    for line, element in xml_elements(source.path, is_whole, source.lines):
        if element.tag == "interlinear-text":
            header = []
        elif element.tag == "item" and header is not None:
            header += _items([element], "")
        elif element.tag in ("phrase", "word") and header is not None:
            words = map(_analysis, element.iterfind("words/word"))
            shared = [known.setdefault(analysis, analysis) for analysis in words]
            yield _Phrase(line, element.attrib, _items(element, "phrase-"), shared, header)
    if header is None:
        raise InputError(
            f"{source.file.name}: the XML has no <interlinear-text>. Export the text from FLEx as "
            "FLExText, or leave out --input-format."
        )


def _analysis(word: Element) -> _Analysis:
    analysed = word.find("morphemes")
    morphs = () if analysed is None else analysed.findall("morph")
    parts = [(("type", morph.get("type", "")), *_items(morph, "morph-")) for morph in morphs]
    return _items(word, "word-"), tuple(parts)


def _items(unit: Element | list[Element], level: str) -> _Items:
    items = []
    for item in unit:
        # A text in several styles or writing systems is divided into runs.
        if item.tag == "item" and (text := "".join(item.itertext()) if len(item) else item.text):
            name = _tier_name(level, item.get("type", "txt"), item.get("lang", ""))
            items += [(name, " ".join(text.split()))] if not text.isspace() else []
    return tuple(items)


@lru_cache(1 << 10)
def _tier_name(level: str, kind: str, language: str) -> str:
    return f"{level}{kind}-{language}".rstrip("-")


class _Tiers:
    """The tiers that fill each role in one file."""

    def __init__(self, sizes: Counter[str], source: InterlinearFile) -> None:
        sizes.pop("type", None)
        self._sizes, self._source = sizes, source
        self._chosen: dict[tuple[str, str], str] = {}
        self._translations: list[str] = []
        for role, kinds in _KINDS.items():
            names = self._candidates(role, kinds)
            if role == "translation":
                self._translations = names
            else:
                for name in names:
                    self._chosen.setdefault((role, name.partition("-")[0]), name)
                names = [name for (use, _), name in self._chosen.items() if use == role]
            if names:
                source.taken[role] = " and ".join(names)

    def _candidates(self, role: str, kinds: tuple[str, ...]) -> list[str]:
        """Return the tiers for a role, best first. `--tiers` may give part of a name, as `ru`."""
        sizes = self._sizes

        def rank(name: str) -> tuple[int, int]:
            kind = next(i for i, kind in enumerate((*kinds, "")) if name.startswith(kind))
            is_preferred = role in ("gloss", "tag") and is_english(_language(name))
            return kind, -sizes[name] * (2 if is_preferred else 1)

        ranked = sorted(sizes, key=rank)
        usual = [name for name in ranked if f"{name}-".startswith(tuple(f"{k}-" for k in kinds))]
        if (wanted := self._source.named.get(role)) is None:
            return usual
        levels = tuple(kind.partition("-")[0] for kind in kinds)
        for names in (usual, [name for name in ranked if name.startswith(levels)]):
            if matching := [name for name in names if f"-{wanted}-" in f"-{name}-"]:
                return [wanted] if wanted in matching else matching
        if wanted:
            raise self._source.no_tier(f"no tier for the {role} is named '{wanted}'", role, sizes)
        return []

    def _take(self, items: dict[str, str], role: str, level: str) -> str:
        return items.pop(self._chosen.get((role, level), ""), "")

    def word(self, analysis: _Items, parts: tuple[_Items, ...]) -> Word:
        items = dict(analysis)
        is_mark = any(name.startswith("word-punct") for name in items)
        form = self._take(items, "words", "word") or _pop_first(items, "word-txt", "word-punct")
        rests = [dict(part) for part in parts]
        morphemes = [self._morpheme(rest) for rest in rests]
        follows_host = False
        for morpheme in morphemes:
            follows_host |= morpheme.kind == "stem"
            if morpheme.kind == "clitic":
                morpheme.kind = "enclitic" if follows_host else "proclitic"
        word = Word(
            form or "".join(morpheme.form.strip("-=") for morpheme in morphemes),
            self._take(items, "gloss", "word"),
            self._take(items, "tag", "word"),
            morphemes=morphemes,
            is_mark=is_mark,
        )
        others = dict.fromkeys(name for rest in rests for name in rest)
        joined = [(name, "-".join(r.get(name, "_").strip("-=") for r in rests)) for name in others]
        word.notes = [*items.items(), *joined]
        return word

    def _morpheme(self, items: dict[str, str]) -> Morpheme:
        """Make a morpheme of its items, and leave only those that it has no place for."""
        kind = items.pop("type").lower()
        kind = "affix" if "fix" in kind else _MORPHEME_KINDS.get(kind, kind)
        form = self._take(items, "morphemes", "morph") or _pop_first(items, "morph-txt")
        language = _language(self._chosen.get(("gloss", "morph"), ""))
        before, after = (
            items.pop(f"morph-gls{end}-{language}", "") for end in ("Prepend", "Append")
        )
        gloss = before + value(self._take(items, "gloss", "morph")) + after
        lemma = next((text for name, text in items.items() if name.startswith("morph-cf")), "")
        if not form or lemma == form:
            form = _pop_first(items, "morph-cf")
        return Morpheme(form, gloss, self._take(items, "tag", "morph"), kind, lemma)

    def record(self, phrase: _Phrase, words: list[Word]) -> Record:
        record = Record(phrase.line, words, is_tokenised=bool(words))
        for name, text in phrase.items:
            if name in self._translations:
                record.translations.append((_language(name), text))
            elif name == self._chosen.get(("text", "phrase")) and not record.text:
                record.text = text
            elif name == self._chosen.get(("reference", "phrase")):
                record.reference = text
            else:
                record.notes.append((name.removeprefix("phrase-"), text))
        if not words:  # it has not been analysed, and the text may be in another writing system
            texts = (text for name, text in phrase.items if name.startswith("phrase-txt"))
            record.words = list(map(Word, (record.text or next(texts, "")).split()))
        record.speaker = phrase.attributes.get("speaker", "")
        start, end = (phrase.attributes.get(f"{edge}-time-offset", "") for edge in ("begin", "end"))
        if re.fullmatch(r"[0-9]{1,15} [0-9]{1,15}", f"{start} {end}"):
            record.times = int(start), int(end)
        return record


def _language(name: str) -> str:
    return "".join(name.split("-", 2)[2:])


def _pop_first(items: dict[str, str], *kinds: str) -> str:
    return items.pop(next((name for name in items if name.startswith(kinds)), ""), "")
