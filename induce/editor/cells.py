"""Set the cells of a draft, one at a time or by accepting a whole tree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from induce.corpus.conllu_lines import XPOS, as_xpos, comments_of, standard_rows, word_rows
from induce.corpus.enhanced.column import with_graph
from induce.corpus.relations import NO_RELATION, base
from induce.corpus.sentence import Sentence, with_heads
from induce.corpus.tag_names import UNIVERSAL
from induce.corpus.trees import check_tree, on_cycle
from induce.editor.draft import Draft, analyses, is_whole
from induce.system.errors import InputError
from induce.tagging.filling import with_gloss_features


class Clash(InputError):
    """An arc cannot stand beside others that the user gave. Nothing moves unless they agree."""


def set_head(draft: Draft, word: int, head: int | None, frees: bool = False) -> Draft:
    """Give a word a head, or with None leave it to the parser. `frees` releases arcs in the way."""
    sentence = draft.sentence
    if head is not None and (head == word + 1 or not 0 <= head <= len(sentence)):
        raise InputError("A word's head is another word of its sentence, or the root.")
    heads, labels = list(sentence.given_heads), list(sentence.given_relations)
    was_root = heads[word] == 0 or base(labels[word]) == "root"
    if (heads[word] is not None or was_root) and was_root != (head == 0):
        labels[word] = NO_RELATION
    heads[word] = head
    in_the_way = [other for other, h in enumerate(heads) if h == head == 0 and other != word]
    if head and on_cycle(heads):
        in_the_way.append(head - 1)
    if in_the_way and not frees:
        form = sentence.words[in_the_way[0]]
        why = "is the root" if head == 0 else f"hangs under ‘{sentence.words[word]}’"
        raise Clash(f"You have said that ‘{form}’ {why}. Both cannot hold.")
    for other in in_the_way:
        heads[other], labels[other] = None, NO_RELATION
    return _with_arcs(draft, heads, labels)


def set_label(draft: Draft, word: int, label: str, frees: bool = False) -> Draft:
    """Give a word a label, or with `_` leave it to the parser. `root` also sets the head."""
    if base(label) == "root":
        draft = set_head(draft, word, 0, frees)
    old = draft.sentence.given_relations[word]
    if draft.sentence.given_heads[word] == 0 and base(old) == "root" != base(label):
        draft = draft if label == NO_RELATION else _unrooted(draft, word, frees)
    labels = _put(draft.sentence.given_relations, word, label)
    return _with_arcs(draft, draft.sentence.given_heads, labels)


def set_tag(draft: Draft, word: int, tag: str) -> Draft:
    return _edited(draft, _with_tags(draft.sentence, _put(draft.tags, word, tag)))


def set_column(draft: Draft, word: int, column: str, cell: str) -> Draft:
    """Set a word's cell in one of a `Sentence`'s other columns, such as `lemmas`."""
    sentence = draft.sentence
    if column == "features":
        # The other words keep the features that their glosses spell out.
        sentence = with_gloss_features(sentence)
    cells: Any = _put(getattr(sentence, column) or "_" * len(sentence), word, cell)
    return _edited(draft, replace(sentence, **{column: cells}))


def release(draft: Draft, word: int) -> Draft:
    """Leave a word's head and label to the parser again."""
    heads, labels = draft.sentence.given_heads, draft.sentence.given_relations
    return _with_arcs(draft, _put(heads, word, None), _put(labels, word, NO_RELATION))


def accept(draft: Draft, shown: Sentence) -> Draft:
    """Take the tree that the user saw as theirs. It must hold all that they gave before."""
    if not is_whole(shown):
        raise InputError("Some word has no tag, head or label yet. Fill those in first.")
    check_tree(shown)
    given = draft.sentence
    for old, new in zip(analyses(given), analyses(shown), strict=True):
        pairs = zip(old.rsplit(" ", 2), new.rsplit(" ", 2), strict=True)
        if any(cell not in ("_", "None", other) for cell, other in pairs):
            raise InputError("That tree lacks a cell that you gave. Open the sentence again.")
    whole = with_heads(_with_tags(given, shown.tags), shown.given_heads, shown.relations)
    draft = _edited(draft, replace(whole, features=shown.features or given.features))
    is_compared = draft.proposed is not None and len(draft.proposed) == len(shown)
    pairs = zip(draft.proposed or (), analyses(shown), strict=False)
    kept = sum(first == last for first, last in pairs) if is_compared else None
    return replace(draft, status="checked", kept=kept)


def with_proposal_noted(draft: Draft, shown: Sentence) -> Draft:
    """Remember what was proposed before the first edit, to count how much of it is kept."""
    is_first = not (draft.edited or draft.status == "checked") and is_whole(shown)
    return replace(draft, proposed=analyses(shown)) if is_first else draft


def _unrooted(draft: Draft, word: int, frees: bool) -> Draft:
    if not frees:
        raise Clash(f"You have said that ‘{draft.sentence.words[word]}’ is the root.")
    return release(draft, word)


def _with_tags(sentence: Sentence, tags: Sequence[str]) -> Sentence:
    """Change the tags. One of the user's own that stands in XPOS changes there."""
    fine = [row[XPOS] for row in word_rows(standard_rows(sentence))]
    for word, (old, new) in enumerate(zip(sentence.tags, tags, strict=True)):
        if old != new and fine[word] != "_" and fine[word].upper() == as_xpos(old):
            fine[word] = "_" if new in UNIVERSAL else as_xpos(new)
    return replace(sentence, tags=tuple(tags), fine_tags=tuple(fine))


def _with_arcs(draft: Draft, heads: Sequence[int | None], labels: Sequence[str]) -> Draft:
    """Change the tree. DEPS belong to one tree, and go with it."""
    old = draft.sentence
    if (old.given_heads, old.given_relations) == (tuple(heads), tuple(labels)):
        return _edited(draft, old)
    rows = map("\t".join, with_graph(standard_rows(old), {}))
    new = with_heads(replace(old, source=(*comments_of(old), *rows)), heads, labels)
    return _edited(draft, new)


def _edited(draft: Draft, sentence: Sentence) -> Draft:
    return replace(draft.with_sentence(sentence), edited=True)


def _put(cells: Sequence[Any], word: int, cell: Any) -> tuple[Any, ...]:
    return (*cells[:word], cell, *cells[word + 1 :])
