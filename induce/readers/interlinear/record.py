"""A record of interlinear text, in the same shape whatever format it came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

BOUNDARIES = "-=~"
"""The marks between morphemes: of affixes, of clitics and of reduplication."""
_NO_VALUE = re.compile(r"\*{2,}|<not sure>|_", re.IGNORECASE)
_PSEUDO_WORD = re.compile(r"[#%0∅Ø]|#+[\w.:]*|0_.*|<\w{1,8}:?>|<<\w+>.*>|\*{3,}")
_MORPHEME = re.compile(r"(?<![-=~])[-=~]*+[^-=~]+(?:[-=~]+$)?")


@dataclass(slots=True)
class Morpheme:
    """One morpheme. Its form may have boundary marks, as `na-`, `-ar` and `=at` do."""

    form: str
    gloss: str = ""
    tag: str = ""
    kind: str = ""
    """`stem`, `affix`, `proclitic` or `enclitic`, where the file says so apart from the marks."""
    lemma: str = ""


@dataclass(slots=True)
class Word:
    """One token of the text, spelled as it is there. What is not known is empty."""

    form: str
    gloss: str = ""
    tag: str = ""
    lemma: str = ""
    morphemes: Sequence[Morpheme] = ()
    times: tuple[int, int] | None = None
    notes: Sequence[tuple[str, str]] = ()
    """The word's values on other tiers, each with the tier's name. They go to MISC."""
    is_mark: bool = False
    """Whether the file itself says that this is punctuation."""


@dataclass(slots=True)
class Record:
    """One sentence or utterance, with all that the file says of it."""

    line: int
    words: list[Word]
    reference: str = ""
    speaker: str = ""
    times: tuple[int, int] | None = None
    """The start and the end, in milliseconds."""
    text: str = ""
    """The sentence as it was typed."""
    translations: list[tuple[str, str]] = field(default_factory=list)
    """Each translation after its language's code, which is empty if the file does not give it."""
    notes: list[tuple[str, str]] = field(default_factory=list)
    """The record's other fields, each after its name. They become comments."""
    document: str = ""
    """The name of the text that this record opens, if it opens one."""
    misalignment: str = ""
    """How the tiers fail to line up, such as `5 words and 4 glosses`, if they do."""
    is_tokenised: bool = False
    """Whether the file has set the punctuation apart, so that none is to be split off words."""


@lru_cache(1 << 16)
def value(text: str | None) -> str:
    """Return a cell on one line, or nothing if it stands for no value, as `***` does."""
    text = " ".join(text.split()) if text else ""
    return "" if _NO_VALUE.fullmatch(text) else text


def is_pseudo_word(form: str) -> bool:
    """Whether a token marks a pause, a clause's edge or a zero, as `<p:>`, `#` and `0` do.

    So does one under a label of DoReCo's, for fillers, false starts and foreign speech: `<<fp>eh>`.
    """
    return bool(_PSEUDO_WORD.fullmatch(form))


def segmented(segmentation: str, gloss: str = "", tag: str = "") -> list[Morpheme]:
    """Split `hund-ar`, `dog-PL` and `n-sfx` into morphemes.

    If the glosses or the tags are not as many as the morphemes, none of them is given out: keep
    them on the word.
    """
    forms = _MORPHEME.findall(segmentation)

    def cells(text: str) -> list[str]:
        parts = [text] if len(forms) == 1 else _MORPHEME.findall(text)
        return parts if len(parts) == len(forms) else [""] * len(forms)

    # A hyphen inside a word does not say which side is the affix.
    forms[1:] = [form.removeprefix("-") for form in forms[1:]]
    return [Morpheme(*parts) for parts in zip(forms, cells(gloss), cells(tag), strict=True)]
