"""Read a Toolbox or Shoebox dictionary, with the markers of the Multi-Dictionary Formatter."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from induce.readers.standard_format import Field, fields
from induce.readers.word_lists.source import ListFile, Readings, is_affix
from induce.system.errors import InputError
from induce.system.text import Lines, mostly

_HEADWORDS = ("lx", "lex", "le", "hw", "lemma", "w")
_TAGS = ("ps", "pos", "p", "pn")
_GLOSSES = ("ge", "gl", "g", "de", "gn", "gr", "dn")
"""The markers of each kind, of which the first that a file has is read. English comes first."""
_OTHER_FORMS = ("lc", "va", "a")
_HOMONYM_NUMBER = re.compile(r"(?<=[^\d\s_])[ _]?[1-9₁-₉¹²³⁴-⁹]$")


@dataclass
class _Article:
    """An entry or a subentry: its forms, and the tag and gloss of each of its senses."""

    forms: list[str]
    senses: list[tuple[str, str]] = field(default_factory=list)


def read_mdf(lines: Lines, file: ListFile) -> Readings:
    """Yield each sense of each entry and subentry, under each of its forms."""
    filled = [found for found in fields(lines) if found.text or found.marker in _HEADWORDS]
    used = Counter(found.marker for found in filled)
    headword, tag, gloss = (
        next((marker for marker in markers if used[marker]), "")
        for markers in (_HEADWORDS, _TAGS, _GLOSSES)
    )
    if not headword:
        raise InputError(
            f"{file.name} has no headwords (\\lx), so it is no Toolbox dictionary. Give "
            "interlinear text to --train."
        )
    markers = ", ".join(f"\\{marker}" for marker in (headword, tag, gloss) if marker)
    file.layout = f"a Toolbox dictionary: {markers}"
    articles = list(_articles(filled, headword, tag, gloss))
    marks_tone = mostly(_HOMONYM_NUMBER.search(article.forms[0]) for article in articles)
    for article in articles:
        forms = [form if marks_tone else _HOMONYM_NUMBER.sub("", form) for form in article.forms]
        if is_affix(forms[0]):
            file.left_out["marked as affixes"] += 1
            continue
        for form in forms:
            if not is_affix(form):
                yield from ((form, *sense) for sense in article.senses or [("", "")])


def _articles(filled: list[Field], headword: str, tag: str, gloss: str) -> Iterator[_Article]:
    """Group fields into articles. A tag holds for the glosses that follow it."""
    article = None
    for found in filled:
        if found.marker in (headword, "se"):
            if article:
                yield article
            article = _Article([found.text])
        elif article and found.marker in _OTHER_FORMS:
            article.forms += (form.strip() for form in re.split("[,;]", found.text))
        elif article and found.marker in (tag, gloss):
            senses = article.senses
            last_tag, last_gloss = senses[-1] if senses else ("", "")
            if found.marker == gloss:
                sense, completes = (last_tag, found.text.split(";")[0].strip()), not last_gloss
            else:
                sense, completes = (found.text, "" if last_tag else last_gloss), not last_tag
            senses[len(senses) - 1 if senses and completes else len(senses) :] = [sense]
    if article:
        yield article
