"""CoNLL-U: the input's own lines, with the predicted tree and the categories filled in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from induce.ccg.category import PUNCT
from induce.ccg.derivation import Parse
from induce.corpus import review
from induce.corpus.conllu_lines import (
    CONLLU_NAMES,
    DECLARATION,
    DEPREL,
    DEPS,
    FORM,
    HEAD,
    ID,
    MISC,
    SENT_ID,
    Row,
    as_misc,
    comments_of,
    extra_columns,
    misc_items,
    standard_rows,
    token_rows,
    word_rows,
)
from induce.corpus.enhanced.column import is_proposed, propose, with_graph
from induce.corpus.relations import are_ud
from induce.corpus.sentence import BLOCK_WORDS, RANK_COMMENT, Sentence
from induce.output.tag_columns import TagColumns

_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_SAID_ONCE = re.compile(r"#\s*(newdoc|newpar|parallel_id)\b")


class _Block(NamedTuple):
    comments: list[str]
    rows: list[Row]


def conllu(parses: Iterable[Parse], to_check: bool = False) -> Iterator[str]:
    """Write parses as CoNLL-U. Give all of one file in one call, so that each `sent_id` is unique.

    With `to_check`, each sentence gets a comment for its reader to tick off, and no DEPS.
    """
    blocks = _blocks(parses, to_check)
    for comments, rows in blocks if to_check else _without_copied_trees(blocks):
        yield "\n".join([*comments, *map("\t".join, rows)]) + "\n\n"


def _blocks(parses: Iterable[Parse], to_check: bool) -> Iterator[_Block]:
    names, tag_columns = _SentenceNames(), TagColumns()
    extras: list[str] | None = None
    for best in parses:
        lines = []
        if extras is None:
            extras = extra_columns(best.sentence)
            lines = [DECLARATION + " ".join([*CONLLU_NAMES, *extras])] if extras else []
        name = names.unique(best.sentence.sent_id)
        for rank, parse in enumerate(map(_with_punct, (best, *best.alternatives)), 1):
            rows = _rows(parse, extras, tag_columns)
            lines += [f"{RANK_COMMENT}{rank}"] if best.alternatives else []
            sent_id = name if rank == 1 else names.unique(f"{name}-rank{rank}")
            lines += _comments(parse.sentence, sent_id, rows, is_repeat=rank > 1)
            if not _is_all_given(parse):
                digest = review.digest(rows)
                word_rows(rows)[0][MISC] += f"|{review.PROPOSAL}{digest}"
                if to_check:
                    lines += [review.NOT_CHECKED, review.PROPOSAL_COMMENT + digest]
            if not to_check:
                rows = with_graph(rows, parse.given_graph) if parse.given_graph else rows
                propose(rows, parse.enhanced)
            yield _Block(lines, rows)
            lines = []


def _without_copied_trees(blocks: Iterator[_Block]) -> Iterator[_Block]:
    """Leave DEPS blank in a file where it would only repeat every tree, as UD requires.

    Sentences are held back until one has more to say. If none has in a whole block of words, the
    rest is taken to have some if its labels are UD's.
    """
    held: list[_Block] = []
    labels: list[str] = []
    for block in blocks:
        held.append(block)
        words = word_rows(block.rows)
        labels += (row[DEPREL] for row in words)
        is_copy = all(row[DEPS] == f"{row[HEAD]}:{row[DEPREL]}" for row in words)
        is_wanted = not (is_copy and is_proposed(words))
        if is_wanted or len(labels) >= BLOCK_WORDS:
            is_wanted = is_wanted or are_ud(labels)
            break
    else:
        is_wanted = False
    for comments, rows in chain(held, blocks):
        yield _Block(comments, rows if is_wanted or not is_proposed(rows) else with_graph(rows, {}))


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


def annotations_conllu(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Write the sentences as they were given, with `_` in every cell that is not known."""
    names = _SentenceNames()
    for sentence in sentences:
        lines = comments_of(sentence)
        # Each round of suggestions from a text without names numbers its sentences from 1.
        if sentence.sent_id and (name := names.unique(sentence.sent_id)) != sentence.sent_id:
            lines = [f"# sent_id = {name}" if SENT_ID.match(line) else line for line in lines]
        yield "\n".join([*lines, *map("\t".join, standard_rows(sentence))]) + "\n\n"


class _SentenceNames:
    """Makes names unique: a sentence without one is numbered, and one that is taken is suffixed."""

    def __init__(self) -> None:
        self._numbered = 0
        self._uses: dict[str, int] = {}

    def unique(self, given: str) -> str:
        if not given:
            self._numbered += 1
            while str(self._numbered) in self._uses:
                self._numbered += 1
            return str(self._numbered)
        name = stem = "_".join(given.split())
        while name in self._uses or self._is_a_number_given_out(name):
            self._uses[stem] = self._uses.get(stem, 1) + 1
            name = f"{stem}-{self._uses[stem]}"
        self._uses[name] = 1
        return name

    def _is_a_number_given_out(self, name: str) -> bool:
        return bool(re.fullmatch(r"[1-9][0-9]{0,11}", name)) and int(name) <= self._numbered


def _is_all_given(parse: Parse) -> bool:
    is_whole = len(parse.given_heads) == len(parse.given_relations) == len(parse.heads)
    return is_whole and not parse.sentence.predicted_tags


def _comments(sentence: Sentence, name: str, rows: list[Row], is_repeat: bool) -> list[str]:
    """Copy the input's comments, but no mark that it was checked, which is not of this parse."""
    given = comments_of(sentence)
    # An earlier text belongs to a sentence that was commented out.
    texts = [match[1].strip() for line in given if (match := _TEXT.match(line))] or [""]
    ours = {SENT_ID: f"# sent_id = {name}", _TEXT: f"# text = {texts[-1] or _text(rows)}"}
    lines = []
    for line in given:
        if line.startswith(RANK_COMMENT) or review.is_review_comment(line):
            continue
        if _TEXT.match(line) and SENT_ID in ours and not any(map(SENT_ID.match, given)):
            lines.append(ours.pop(SENT_ID))
        if kind := next((kind for kind in (SENT_ID, _TEXT) if kind.match(line)), None):
            lines += [ours.pop(kind)] if kind in ours else []
        elif not (is_repeat and _SAID_ONCE.match(line)):
            lines.append(line)
    return [*lines, *ours.values()]


def _text(rows: list[Row]) -> str:
    return "".join(
        row[FORM] if "SpaceAfter=No" in misc_items(row) else f"{row[FORM]} "
        for row in token_rows(rows)
    ).rstrip()


def _rows(parse: Parse, extras: Sequence[str], tag_columns: TagColumns) -> list[Row]:
    """Fill in a parse's rows. They have no DEPS or empty nodes yet."""
    sentence, categories = parse.sentence, parse.categories
    columns, given_tags, rows = extra_columns(sentence), sentence.given_tags, []
    for cells in tag_columns.rows(parse):
        if "." in cells[ID]:
            continue
        given = dict(zip(columns, cells[MISC + 1 :], strict=False)) if columns else {}
        kept = [given.pop(name, "_") for name in extras] if extras else ()
        # A file has one set of columns, which its first sentence has settled.
        misc = [] if cells[MISC] == "_" else review.users_misc(cells)
        misc += as_misc(given) if given else ()
        arc = ["_", "_"]
        if cells[ID].isdigit():
            i = int(cells[ID]) - 1
            arc = [str(parse.heads[i]), parse.relations[i]]
            misc += f"CCG={categories[i]}", *_misc_notes(parse, i)
            if given_tags[i] != sentence.tags[i]:
                misc.append(review.PREDICTED_TAG)
                if sentence.tag_confidence:
                    misc.append(f"TagConfidence={sentence.tag_confidence[i]:.3f}")
        rows.append([*cells[:HEAD], *arc, "_", "|".join(misc) or "_", *kept])
    return rows


def _misc_notes(parse: Parse, i: int) -> Iterator[str]:
    yield (
        f"CCGConfidence={parse.category_confidence[i]:.2f}|"
        f"HeadConfidence={parse.head_confidence[i]:.2f}|"
        f"LabelConfidence={parse.relation_confidence[i]:.2f}|"
        f"HeadPosterior={parse.head_posterior[i]:.2f}"
    )
    if parse.derivation_heads[i] != parse.heads[i]:
        yield f"DerivationHead={parse.derivation_heads[i]}"
    if parse.heads[i] == 0 and not parse.complete:
        yield "Fragments=Yes"
    if i in parse.unseen_tags or i in parse.unseen_words:
        yield "Unseen=Tag" if i in parse.unseen_tags else "Unseen=Word"
    if i in parse.given_heads or i in parse.given_relations:
        cells = {"Head": parse.given_heads, "Label": parse.given_relations}
        yield review.GIVEN + ",".join(name for name, words in cells.items() if i in words)
    if i == 0 and parse.taught:
        yield review.TAUGHT
