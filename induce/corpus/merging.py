"""Merge two annotations of one sentence, cell by cell."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from induce.corpus.conllu_lines import (
    COARSE_TAG,
    ID,
    INTERLINEAR,
    MAPPED,
    MISC,
    SENT_ID,
    Row,
    comments_of,
    misc_items,
    place_of_row,
    standard_rows,
)
from induce.corpus.enhanced.column import users_graph, with_graph
from induce.corpus.relations import NO_RELATION, base
from induce.corpus.sentence import NO_TAG, Sentence, with_heads
from induce.corpus.trees import on_cycle

_OF_WORDS = {*INTERLINEAR.values(), "MPos"}


def merge(earlier: Sentence, later: Sentence) -> Sentence:
    """Take each cell from `later` where it gives one, and otherwise from `earlier`.

    The two have the same words. An earlier head gives way where it would make a second root or a
    cycle with the later ones. DEPS is taken whole, and only with the tree that it was given for.
    """
    heads = _merged_heads(earlier.given_heads, later.given_heads)
    relations = [
        new if new != NO_RELATION else old if _still_fits(old, old_head, head) else NO_RELATION
        for old, new, old_head, head in zip(
            earlier.given_relations, later.given_relations, earlier.given_heads, heads, strict=True
        )
    ]
    merged = with_heads(merge_tagging(earlier, later), heads, relations)
    comments = [
        *comments_of(earlier),
        *(line for line in comments_of(later) if not (earlier.sent_id and SENT_ID.match(line))),
    ]
    graph = users_graph(later, heads, relations) or users_graph(earlier, heads, relations)
    rows = with_graph(_merged_rows(standard_rows(earlier), standard_rows(later)), graph)
    return replace(
        merged,
        words=later.words,
        sent_id=earlier.sent_id or later.sent_id,
        place=later.place,
        source=(*_last_of_each_name(comments), *map("\t".join, rows)),
    )


def merge_tagging(earlier: Sentence, later: Sentence) -> Sentence:
    """Update `earlier` with the tags, features, lemmas and glosses that `later` gives."""
    guessed = earlier.guessed_tags or (NO_TAG,) * len(earlier)
    # A tagger's features go with its tag.
    features = earlier.features and [
        "_" if guess == old != new != NO_TAG and guess != NO_TAG else cell
        for cell, guess, old, new in zip(
            earlier.features, guessed, earlier.tags, later.given_tags, strict=True
        )
    ]
    pairs = zip(guessed, later.given_tags, strict=True)
    return replace(
        earlier,
        tags=_merged(earlier.tags, later.given_tags) or earlier.tags,
        guessed_tags=_merged([old if new == NO_TAG else NO_TAG for old, new in pairs], None),
        features=_merged(features, later.features),
        lemmas=_merged(earlier.lemmas, later.lemmas),
        fine_tags=_merged(earlier.fine_tags, later.fine_tags),
        glosses=_merged(earlier.glosses, later.glosses),
        morphemes=_merged(earlier.morphemes, later.morphemes),
        morpheme_glosses=_merged(earlier.morpheme_glosses, later.morpheme_glosses),
    )


def for_other_utterance(given: Sentence, sentence: Sentence) -> Sentence:
    """Keep what holds of `given` for another `sentence` with the same words.

    Its comments, ranges and most of MISC belong to one utterance. Its glosses only stand in for
    those of a sentence that has none.
    """
    kept = {MAPPED, COARSE_TAG}
    if sentence.glosses or sentence.morphemes or sentence.morpheme_glosses:
        given = replace(given, glosses=None, morphemes=None, morpheme_glosses=None)
    else:
        kept |= _OF_WORDS
    rows = [row for row in standard_rows(given) if "-" not in row[ID]]
    return replace(given, source=_with_only(kept, rows))


def with_words_of(given: Sentence, sentence: Sentence) -> Sentence:
    """Split `sentence` as another utterance, `given`, is split. It keeps its own comments."""
    lines = _with_only({MAPPED, COARSE_TAG, "SpaceAfter", *_OF_WORDS}, standard_rows(given))
    return replace(given, source=(*comments_of(sentence), *lines))


def _with_only(names: set[str], rows: list[Row]) -> tuple[str, ...]:
    """Return the rows as lines, whose MISC has only the items with these names."""
    for row in rows:
        items = (item for item in misc_items(row) if item.partition("=")[0] in names)
        row[MISC] = "|".join(items) or "_"
    return tuple(map("\t".join, rows))


def _merged(earlier: Sequence[str] | None, later: Sequence[str] | None) -> tuple[str, ...] | None:
    """Merge one column, and return None if it has nothing but `_`."""
    cells = tuple(earlier or later or ())
    if earlier and later:
        cells = tuple(old if new == "_" else new for old, new in zip(earlier, later, strict=True))
    return cells if set(cells) - {"_"} else None


def _merged_heads(earlier: Sequence[int | None], later: Sequence[int | None]) -> list[int | None]:
    kept = [None if head == 0 and 0 in later else head for head in earlier]
    heads = [old if new is None else new for old, new in zip(kept, later, strict=True)]
    while word := on_cycle(heads):
        # The later heads have no cycle of their own, so an earlier one lies on this one.
        while (head := later[word - 1]) is not None:
            word = head
        heads[word - 1] = None
    return heads


def _still_fits(relation: str, old_head: int | None, head: int | None) -> bool:
    """Whether a label survives a new head. It does unless its word gains or loses the root."""
    if old_head is None and head is not None:
        return base(relation) != "root" or head == 0
    return (old_head == 0) == (head == 0)


def _merged_rows(earlier: list[Row], later: list[Row]) -> list[Row]:
    rows: dict[str, Row] = {}
    for row in chain(earlier, later):
        old = rows.get(row[ID], row)
        misc = _last_of_each_name([*misc_items(old), *misc_items(row)])
        cells = _merged(old[:MISC], row[:MISC]) or ()
        rows[row[ID]] = [*cells, "|".join(misc) or "_"]
    return sorted(rows.values(), key=place_of_row)


def _last_of_each_name(notes: Sequence[str]) -> list[str]:
    """Keep the last of the comments or MISC items that have the same name before their `=`."""
    return list({note.partition("=")[0].strip(): note for note in notes}.values())
