"""The ways in which pair files say whether the first phrase entails the second."""

import re

ENTAILS, CONTRADICTS, NEUTRAL = VERDICTS = ("entails", "contradicts", "neutral")
NOT_ENTAILED = "no"
"""A two-way label, which does not choose between `contradicts` and `neutral`."""

# The relation names are those of BLESS and HyperLex; -1 is BIBLESS's reversed pair.
_SPELLINGS = {
    ENTAILS: re.compile(r"t|true|y|yes|1([.,]0+)?|hyper|hyp-\d|entail(s|ed|ment)"),
    CONTRADICTS: re.compile(r"contradict(s|ion|ory)"),
    NEUTRAL: re.compile(r"neutral"),
    NOT_ENTAILED: re.compile(
        r"f|false|n|no|(0|-1)([.,]0+)?|no[nt][ _-]entail(ed|ment)"
        r"|rhyper|other|r-hyp-\d|cohyp|mero|syn|ant|no-rel|coord|attri|event|random(-[njv])?"
    ),
}


def label_of(cell: str) -> str | None:
    """Read a cell as one of `VERDICTS` or as `NOT_ENTAILED`. Return None if it is no label."""
    return next((label for label in _SPELLINGS if _SPELLINGS[label].fullmatch(cell.lower())), None)
