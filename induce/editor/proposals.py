"""Parse drafts around the cells that they hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from induce.ccg.derivation import Parse
from induce.corpus.annotations import Annotations
from induce.corpus.relations import NO_RELATION
from induce.corpus.sentence import NO_TAG, Sentence, with_guesses, with_heads
from induce.editor.draft import Draft
from induce.editor.project import Teaching

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar


def proposals(
    grammar: Grammar,
    teaching: Teaching,
    drafts: Sequence[Draft],
    sentences: Sequence[Sentence] = (),
) -> Iterator[Parse]:
    """A parse of each draft, or of the `sentences` that stand for them.

    Only a draft's own cells count as given: the grammar may hold one that was undone since. An
    untouched sentence that repeats a checked one is proposed that one's tree.
    """
    pairs = list(zip(drafts, sentences or [draft.sentence for draft in drafts], strict=True))
    filled = (_like_twin(draft, sentence, teaching) for draft, sentence in pairs)
    parses = grammar.with_parts(annotations=Annotations()).parse(filled, keep_heads=True)
    for (_, given), parse in zip(pairs, parses, strict=True):
        heads, labels = enumerate(given.given_heads), enumerate(given.given_relations)
        yield replace(
            parse,
            given_heads=tuple(word for word, head in heads if head is not None),
            given_relations=tuple(word for word, label in labels if label != NO_RELATION),
        )


def _like_twin(draft: Draft, sentence: Sentence, teaching: Teaching) -> Sentence:
    twin = None if draft.is_taught else teaching.twins.get(draft.letters)
    if twin is None or len(twin.tags) != len(draft.tags):
        return sentence
    if any(
        mine not in (NO_TAG, theirs) for mine, theirs in zip(draft.tags, twin.tags, strict=True)
    ):
        return sentence
    tree = twin.sentence
    return with_heads(with_guesses(sentence, tree), tree.given_heads, tree.relations)
