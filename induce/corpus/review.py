"""Tell the cells that the parser proposed from those that a person gave or confirmed.

Every parse that we write as CoNLL-U carries a digest of its cells. A sentence that still fits its
digest, and is not marked as checked, is taken to be unread. The digest and the mark can each stand
in a comment or in MISC, because editors differ in which of the two they keep and let one change.
"""

import hashlib
import re
from dataclasses import replace
from functools import lru_cache

from induce.corpus.conllu_lines import (
    DEPS,
    FEATS,
    FORM,
    MISC,
    Row,
    as_xpos,
    comments_of,
    misc_items,
    rows_of,
    standard_rows,
    word_rows,
)
from induce.corpus.enhanced.column import DEPS_PROPOSAL, users_graph, with_graph
from induce.corpus.orthography import composed
from induce.corpus.relations import NO_RELATION
from induce.corpus.sentence import NO_TAG, RANK_COMMENT, Sentence, with_heads

PROPOSAL, PROPOSAL_COMMENT = "Proposal=", "# ccg_proposal = "
NOT_CHECKED = "# checked = no"
PREDICTED_TAG, TAUGHT, GIVEN = "PredictedTag=Yes", "Taught=Yes", "Given="
HOW_TO_MARK = (
    "To confirm a sentence that is right as it stands, give it the comment '# checked = yes', or "
    "add Checked=Yes to the MISC of any of its words."
)
_PARSER_MISC = (
    *("CCG=", "CCGConfidence=", "HeadConfidence=", "LabelConfidence=", "HeadPosterior="),
    *("DerivationHead=", "Fragments=", "Unseen=", "TagConfidence="),
    *(PREDICTED_TAG, PROPOSAL, TAUGHT, GIVEN, f"{DEPS_PROPOSAL}="),
)
"""The items that the parser writes in MISC, which do not hold for a later parse."""

_DIGEST = re.compile(r"(?:Proposal|#\s*ccg_proposal)\s*=\s*(\w+)")
_CHECKED = re.compile(r"(?:#\s*)?checked(?:\s*[=:]\s*(?:yes|y|true|1|ok|x)\b.*)?\s*", re.IGNORECASE)
_TAG_CONFIDENCE = re.compile(r"(?<![^|])TagConfidence=(0(?:\.[0-9]+)?|1(?:\.0+)?)(?![^|])")


def digest(words: list[Row]) -> str:
    """Hash FORM to DEPREL, ignoring what editors change unasked, such as features' order."""
    cells: list[str] = []
    for row in words:
        cells += row[FORM:DEPS]
    cells[FEATS - FORM :: DEPS - FORM] = map(_sorted_features, cells[FEATS - FORM :: DEPS - FORM])
    text = composed("".join("\0".join(cells).split()).replace('"', "").lower())
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=4).hexdigest()


@lru_cache(1 << 12)
def _sorted_features(cell: str) -> str:
    return "|".join(sorted(cell.lower().split("|")))


def is_checked_mark(item: str) -> bool:
    """Whether a comment, or an item of MISC, says that the sentence was checked."""
    return bool(_CHECKED.fullmatch(item))


def is_review_comment(line: str) -> bool:
    return line == NOT_CHECKED or is_checked_mark(line) or bool(_DIGEST.match(line))


def has_proposals(text: str) -> bool:
    """Whether any sentence of a CoNLL-U text is one of our parses."""
    return bool(re.search(r"roposal\s*=", text))


def was_proposed(sentence: Sentence) -> bool:
    """Whether the sentence was read from one of our parses, changed since or not."""
    return "roposal" in "".join(sentence.source) and any(map(_DIGEST.search, sentence.source))


def is_unchecked(sentence: Sentence) -> bool:
    """Whether the parser proposed the sentence, and nobody has changed or confirmed it since."""
    if not was_proposed(sentence):
        return False
    rows = rows_of(sentence)
    notes = [*comments_of(sentence), *(item for row in rows for item in misc_items(row))]
    stated = {match[1] for note in notes if (match := _DIGEST.match(note))}
    return digest(word_rows(rows)) in stated and not any(map(is_checked_mark, notes))


def with_guesses_marked(sentence: Sentence) -> Sentence:
    """Restore the tagger's guesses and confidences in one of our own unchecked parses."""
    if PREDICTED_TAG not in "".join(sentence.source) or not is_unchecked(sentence):
        return sentence
    rows = word_rows(rows_of(sentence))
    pairs = zip(sentence.tags, rows, strict=True)
    guessed = tuple(tag if PREDICTED_TAG in misc_items(row) else NO_TAG for tag, row in pairs)
    stated = [_TAG_CONFIDENCE.search(row[MISC]) for row in rows]
    confidences = tuple(float(match[1]) if match else 1.0 for match in stated)
    return replace(
        sentence, guessed_tags=guessed, tag_confidence=confidences if any(stated) else None
    )


def without_proposed_arcs(sentence: Sentence) -> Sentence:
    """Keep only the heads and labels that a person gave or confirmed."""
    if not is_unchecked(sentence):
        return sentence
    given = [
        ",".join(item for item in misc_items(row) if item.startswith(GIVEN))
        for row in word_rows(rows_of(sentence))
    ]
    heads = zip(sentence.given_heads, given, strict=True)
    relations = zip(sentence.given_relations, given, strict=True)
    return with_heads(
        sentence,
        [head if "Head" in cells else None for head, cells in heads],
        [relation if "Label" in cells else NO_RELATION for relation, cells in relations],
    )


def users_misc(row: Row) -> list[str]:
    """Return the items of MISC, without the parser's and without marks of `checked`."""
    items = misc_items(row)
    return [item for item in items if not (item.startswith(_PARSER_MISC) or is_checked_mark(item))]


def given_cells(sentence: Sentence) -> Sentence:
    """Keep what the user gave or confirmed, without predicted cells or the parser's remarks."""
    sentence = without_proposed_arcs(sentence)
    guessed = [tag != given for tag, given in zip(sentence.tags, sentence.given_tags, strict=True)]
    # A predicted tag of the user's own set stands in XPOS.
    in_xpos = [
        is_guess and as_xpos(tag) == as_xpos(fine).upper()
        for is_guess, tag, fine in zip(
            guessed, sentence.tags, sentence.fine_tags or (), strict=False
        )
    ]
    sentence = replace(
        sentence,
        tags=sentence.given_tags,
        guessed_tags=None,
        tag_confidence=None,
        features=_blanked(sentence.features, guessed),
        fine_tags=_blanked(sentence.fine_tags, in_xpos),
    )
    comments = [
        line
        for line in comments_of(sentence)
        if not (is_review_comment(line) or line.startswith(RANK_COMMENT))
    ]
    graph = users_graph(sentence, sentence.given_heads, sentence.given_relations)
    rows = [
        [*row[:MISC], "|".join(users_misc(row)) or "_"]
        for row in with_graph(standard_rows(sentence), graph)
    ]
    return replace(sentence, source=(*comments, *map("\t".join, rows)))


def _blanked(cells: tuple[str, ...] | None, where: list[bool]) -> tuple[str, ...] | None:
    kept = tuple("_" if blank else cell for cell, blank in zip(cells or (), where, strict=False))
    return kept if set(kept) - {"_"} else None


def is_marked_as_taught(sentence: Sentence) -> bool:
    """Whether the grammar that wrote this parse had learned from the sentence's tree."""
    return any(TAUGHT in misc_items(row) for row in rows_of(sentence))
