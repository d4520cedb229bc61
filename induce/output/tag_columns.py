"""Put a parse's universal tags in UPOS, and the user's own in XPOS."""

from operator import itemgetter

from induce.ccg.derivation import Parse
from induce.corpus.conllu_lines import (
    COARSE_TAG,
    MAPPED,
    MISC,
    UPOS,
    XPOS,
    Row,
    as_xpos,
    rows_of,
    set_misc,
    users_tags,
    word_rows,
)
from induce.corpus.sentence import NO_TAG, Sentence
from induce.corpus.tag_names import UNIVERSAL, is_no_tag

_UPOS, _MISC = itemgetter(UPOS), itemgetter(MISC)


class TagColumns:
    """Fills the two columns of one file. A predicted tag takes the user's spelling."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}
        self._noted = {NO_TAG, *UNIVERSAL}

    def note(self, sentence: Sentence) -> None:
        """Learn how the input spells its own tags, for parses that a copy of this is to write."""
        if not self._noted.issuperset(sentence.tags):
            for row, tag in zip(word_rows(rows_of(sentence)), sentence.tags, strict=True):
                if tag not in self._noted:
                    self._fill(row, "X")
            self._noted.update(sentence.tags)

    def rows(self, parse: Parse) -> list[Row]:
        """Return the rows of the parse's sentence, such that `users_tags` reads its tags back."""
        rows = rows_of(parse.sentence)
        words = rows if len(rows) == len(parse.heads) else word_rows(rows)
        is_mapped = f"{MAPPED}=" in "".join(map(_MISC, words))
        if is_mapped or tuple(map(_UPOS, words)) != parse.universal_tags:
            for row, universal in zip(words, parse.universal_tags, strict=True):
                self._fill(row, universal)
        return rows

    def _fill(self, row: Row, universal: str) -> None:
        coarse, fine = users_tags(row)
        if coarse.upper() == universal:
            # Beside an XPOS that says something else, UPOS is the tag, as in any treebank.
            coarse, is_mapped = NO_TAG, fine.upper() in (NO_TAG, universal)
        else:
            is_mapped = True
            if coarse != NO_TAG and is_no_tag(fine):
                fine = self._spellings.get(coarse, coarse)
            if coarse.upper() == fine.upper():
                coarse = NO_TAG
            self._spellings.setdefault(fine.upper(), fine)
        row[UPOS], row[XPOS] = universal, as_xpos(fine)
        set_misc(row, {COARSE_TAG: coarse, MAPPED: f"{fine}>{universal}" if is_mapped else "_"})
