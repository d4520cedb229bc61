"""Read a dictionary in LIFT, the XML that FLEx, WeSay and Lexique Pro export."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from induce.readers.interlinear.languages import is_english
from induce.readers.word_lists.source import ListFile, Readings, is_affix
from induce.readers.xml_file import xml_elements
from induce.system.text import Lines

_AFFIX_TYPE = re.compile(r"fix\b", re.IGNORECASE)  # such as `suffix` and `infixing interfix`


def read_lift(path: Path, piped: Lines, file: ListFile) -> Readings:
    """Yield each sense of each entry, under its lexeme form, citation form and variants."""
    file.layout = "a LIFT dictionary"
    senses_by_id: dict[str, list[tuple[str, str]]] = {}
    variants: list[tuple[list[str], str]] = []
    for _, entry in xml_elements(path, lambda parent, tag: tag == "entry", piped):
        if entry.tag != "entry" or entry.get("dateDeleted"):
            continue
        forms = _forms(entry.iterfind("lexical-unit")) + _forms(entry.iterfind("citation"))
        if _is_affix(entry) or (not _type(entry) and any(map(is_affix, forms))):
            file.left_out["marked as affixes"] += 1
            continue
        forms += _forms(variant for variant in entry.iterfind("variant") if not _is_affix(variant))
        forms = [form.strip("*-") for form in forms]  # the marks of a bound stem
        senses = [sense for found in entry.iterfind("sense") for sense in _senses(found)]
        senses_by_id[entry.get("id", "")] = senses
        # FLEx keeps a variant as an entry without senses, which points to its main entry.
        main = entry.find("relation/trait[@name='variant-type']/..")
        if main is not None and not senses:
            variants.append((forms, main.get("ref", "")))
        else:
            yield from ((form, *sense) for form in forms for sense in senses or [("", "")])
    for forms, name in variants:
        yield from ((form, *sense) for form in forms for sense in senses_by_id.get(name, ()))


def _type(element: Element) -> str:
    trait = element.find("trait[@name='morph-type']")
    return "" if trait is None else trait.get("value", "")


def _is_affix(element: Element) -> bool:
    return bool(_AFFIX_TYPE.search(_type(element)))


def _forms(holders: Iterable[Element]) -> list[str]:
    """Return the forms in each writing system."""
    forms = (form for holder in holders for form in holder.iterfind("form"))
    return [_text(form) for form in forms if "audio" not in form.get("lang", "")]


def _senses(sense: Element) -> Iterator[tuple[str, str]]:
    """Yield the tag and gloss of a sense, and of its subsenses, which may share its tag."""
    for part in (sense, *sense.iter("subsense")):
        tags = [*part.findall("grammatical-info"), *sense.findall("grammatical-info")]
        meanings = filter(_text, [*part.findall("gloss"), *part.findall("definition/form")])
        ranked = sorted(meanings, key=lambda form: not is_english(form.get("lang", "")))
        gloss = _text(ranked[0]).split(";")[0].strip() if ranked else ""
        yield tags[0].get("value", "") if tags else "", gloss


def _text(form: Element) -> str:
    text = form.find("text")
    return "" if text is None else " ".join("".join(text.itertext()).split())
