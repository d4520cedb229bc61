"""One parse as CoNLL-U: the input's own lines, with the tree and the categories filled in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from induce.ccg.category import PUNCT
from induce.ccg.derivation import Parse
from induce.corpus import review
from induce.corpus.conllu_lines import (
    DEPREL,
    DEPS,
    FORM,
    HEAD,
    ID,
    MISC,
    NUMERALS,
    SENT_ID,
    Row,
    as_misc,
    comments_of,
    extra_columns,
    misc_items,
    token_rows,
    word_rows,
)
from induce.corpus.enhanced.column import propose, with_graph
from induce.corpus.sentence import RANK_COMMENT, Sentence
from induce.output.tag_columns import TagColumns

_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_SAID_ONCE = re.compile(r"#\s*(newdoc|newpar|parallel_id)\b")
_HUNDREDTHS = [f"{number / 100:.2f}" for number in range(101)]
"""Looking a probability up is quicker than formatting it."""
NAME_COMMENT = "# sent_id = "


class Unnamed(NamedTuple):
    """The lines of one analysis, whose `sent_id` is still to be made unique in its file."""

    comments: list[str]
    """One of them is `NAME_COMMENT`, with nothing after it."""
    rows: str


def analyses(
    best: Parse, extras: Sequence[str], tag_columns: TagColumns, to_check: bool
) -> Iterator[Unnamed]:
    """Write a parse and its alternatives. `extras` are the file's columns after the ten."""
    for rank, parse in enumerate(map(_with_punct, (best, *best.alternatives)), 1):
        rows, words = _rows(parse, extras, tag_columns)
        comments = [f"{RANK_COMMENT}{rank}"] if best.alternatives else []
        comments += _comments(parse.sentence, rows, is_repeat=rank > 1)
        if not _is_all_given(parse):
            digest = review.digest(words)
            words[0][MISC] += f"|{review.PROPOSAL}{digest}"
            if to_check:
                comments += [review.NOT_CHECKED, review.PROPOSAL_COMMENT + digest]
        if not to_check:
            rows = with_graph(rows, parse.given_graph) if parse.given_graph else rows
            propose(words, parse.enhanced)
        yield Unnamed(comments, "\n".join(map("\t".join, rows)))


def _with_punct(parse: Parse) -> Parse:
    """Label as `punct` the punctuation that the parser labelled `dep`."""
    if "dep" not in parse.relations:
        return parse
    labels = tuple(
        "punct"
        if label == "dep" and category == PUNCT and i not in parse.given_relations
        else label
        for i, (label, category) in enumerate(zip(parse.relations, parse.categories, strict=True))
    )
    return replace(parse, relations=labels)


def _is_all_given(parse: Parse) -> bool:
    is_whole = len(parse.given_heads) == len(parse.given_relations) == len(parse.heads)
    return is_whole and not parse.sentence.predicted_tags


def _comments(sentence: Sentence, rows: list[Row], is_repeat: bool) -> list[str]:
    """Copy the input's comments, but no mark that it was checked, which is not of this parse."""
    given = comments_of(sentence)
    # An earlier text belongs to a sentence that was commented out.
    texts = [match[1].strip() for line in given if (match := _TEXT.match(line))] or [""]
    ours = {"name": NAME_COMMENT, "text": f"# text = {texts[-1] or _text(rows)}"}
    lines = []
    for line in given:
        if SENT_ID.match(line):
            lines += [ours.pop("name")] if "name" in ours else []
        elif _TEXT.match(line):
            if "name" in ours and not any(map(SENT_ID.match, given)):
                lines.append(ours.pop("name"))
            lines += [ours.pop("text")] if "text" in ours else []
        elif not (
            line.startswith(RANK_COMMENT)
            or review.is_review_comment(line)
            or (is_repeat and _SAID_ONCE.match(line))
        ):
            lines.append(line)
    return [*lines, *ours.values()]


def _text(rows: list[Row]) -> str:
    return "".join(
        row[FORM] if "SpaceAfter=No" in misc_items(row) else f"{row[FORM]} "
        for row in token_rows(rows)
    ).rstrip()


def _rows(
    parse: Parse, extras: Sequence[str], tag_columns: TagColumns
) -> tuple[list[Row], list[Row]]:
    """Fill in a parse's rows, and pick out its words'. They have no DEPS or empty nodes yet."""
    words = rows = tag_columns.rows(parse)
    if len(rows) > len(parse.heads):
        rows, words = [row for row in rows if "." not in row[ID]], word_rows(rows)
        for row in rows:
            if "-" in row[ID]:
                row[HEAD : MISC + 1] = "_", "_", "_", _users_misc(row[MISC])[:-1] or "_"
    columns = zip(words, parse.heads, parse.relations, _notes(parse), strict=True)
    if (given := extra_columns(parse.sentence)) or extras:
        for row in rows:
            _settle_extras(row, given, extras)
    for row, head, relation, notes in columns:
        row[HEAD], row[DEPREL], row[DEPS] = NUMERALS[head], relation, "_"
        row[MISC] = notes if row[MISC] == "_" else _users_misc(row[MISC]) + notes
    return rows, words


@lru_cache(1 << 12)
def _users_misc(cell: str) -> str:
    """The user's items of MISC, each with a bar after it."""
    return "".join([f"{item}|" for item in review.users_misc([*"_" * MISC, cell])])


def _settle_extras(row: Row, given: Sequence[str], extras: Sequence[str]) -> None:
    """A file has one set of columns, which its first sentence has settled. Others go to MISC."""
    cells = dict(zip(given, row[MISC + 1 :], strict=False))
    row[MISC + 1 :] = [cells.pop(name, "_") for name in extras]
    row[MISC] = "|".join([*misc_items(row), *as_misc(cells)]) or "_"


def _notes(parse: Parse) -> list[str]:
    """What the parser says of each word in MISC."""
    confidences = parse.category_confidence, parse.head_confidence, parse.relation_confidence
    cells = zip(parse.categories, *confidences, parse.head_posterior, strict=True)
    shown, sentence = _HUNDREDTHS, parse.sentence
    notes = [
        f"CCG={category.text}|CCGConfidence={shown[round(of_category * 100)]}"
        f"|HeadConfidence={shown[round(of_head * 100)]}"
        f"|LabelConfidence={shown[round(of_label * 100)]}"
        f"|HeadPosterior={shown[round(posterior * 100)]}"
        for category, of_category, of_head, of_label, posterior in cells
    ]
    if parse.derivation_heads != parse.heads:
        for word, head in enumerate(parse.derivation_heads):
            notes[word] += f"|DerivationHead={head}" if head != parse.heads[word] else ""
    for word, head in enumerate(() if parse.complete else parse.heads):
        notes[word] += "" if head else "|Fragments=Yes"
    for word in {*parse.unseen_words, *parse.unseen_tags}:
        notes[word] += "|Unseen=Tag" if word in parse.unseen_tags else "|Unseen=Word"
    if parse.given_heads or parse.given_relations:
        given = {"Head": set(parse.given_heads), "Label": set(parse.given_relations)}
        for word in given["Head"] | given["Label"]:
            notes[word] += f"|{review.GIVEN}" + ",".join(n for n in given if word in given[n])
    if parse.taught:
        notes[0] += f"|{review.TAUGHT}"
    for word, tag in enumerate(sentence.given_tags if sentence.guessed_tags else ()):
        if tag != sentence.tags[word]:
            notes[word] += f"|{review.PREDICTED_TAG}"
            if sentence.tag_confidence:
                notes[word] += f"|TagConfidence={sentence.tag_confidence[word]:.3f}"
    return notes
