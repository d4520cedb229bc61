"""One sentence as the page draws it: its cells, who gave each, and the alternatives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from induce.ccg.derivation import Parse
from induce.ccg.drawing.interlinear import gloss_lines, recording
from induce.ccg.drawing.proof import is_right_to_left
from induce.corpus.metadata import metadata_of
from induce.corpus.relations import NO_RELATION, UD_RELATIONS
from induce.corpus.sentence import NO_TAG, Sentence, with_heads
from induce.corpus.tag_names import UNIVERSAL
from induce.corpus.tagsets import guess_universal
from induce.editor.objections import objections
from induce.editor.project import Teaching
from induce.editor.proposals import proposals
from induce.tagging.evidence.encoding import glosses_of

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

CHOICES = 12
"""How many alternatives to a cell come with their probabilities."""


def sentence_view(teaching: Teaching, key: int, grammar: Grammar | None) -> dict[str, Any]:
    """Without a grammar, it has only the cells that were given."""
    draft, keys = teaching.drafts[key], list(teaching.drafts)
    given = shown = draft.sentence
    words, place = [_given(given, word) for word in range(len(given))], keys.index(key)
    view: dict[str, Any] = {"tags": list(UNIVERSAL), "labels": list(UD_RELATIONS), "steps": []}
    if grammar:
        parse = next(proposals(grammar, teaching, [draft]))
        shown = with_heads(parse.sentence, parse.heads, parse.relations)
        view = _proposed(grammar, parse, words)
    return view | {
        "key": key,
        "revision": teaching.revisions[key],
        "name": draft.name,
        "source": draft.source,
        "place": place + 1,
        "previous": keys[place - 1] if place else None,
        "following": keys[place + 1] if place + 1 < len(keys) else None,
        "status": draft.status,
        "flagged": draft.flagged,
        "note": draft.note,
        "words": words,
        "tiers": gloss_lines(given),
        "translations": list(metadata_of(given).translations.values()),
        "recording": recording(given),
        "rtl": is_right_to_left("".join(given.words)),
        "objections": objections(shown, grammar.universal if grammar else guess_universal),
    }


def ranked(choices: Sequence[tuple[Any, float]]) -> list[list[Any]]:
    return [[value, round(probability, 3)] for value, probability in choices[:CHOICES]]


def _given(sentence: Sentence, word: int) -> dict[str, Any]:
    def cell(column: Sequence[str] | None) -> str:
        return "" if not column or column[word] == "_" else column[word]

    head, label = sentence.given_heads[word], sentence.given_relations[word]
    is_given = {
        "tag": sentence.tags[word] != NO_TAG,
        "head": head is not None,
        "label": label != NO_RELATION,
        "features": bool(cell(sentence.features)),
    }
    return {
        "form": sentence.words[word],
        "tag": cell(sentence.tags),
        "head": head,
        "label": cell(sentence.relations),
        "features": cell(sentence.features),
        "lemma": cell(sentence.lemmas),
        "morphemes": cell(sentence.morphemes),
        "gloss": cell(glosses_of(sentence)),
        "given": [name for name, flag in is_given.items() if flag],
        "confidence": {},
        "choices": {},
    }


def _proposed(grammar: Grammar, parse: Parse, words: list[dict[str, Any]]) -> dict[str, Any]:
    """Fill the words' open cells, and return what else the parse shows."""
    sentence, doubts = parse.sentence, parse.sentence.tag_doubt
    for place, (word, choices) in enumerate(zip(words, grammar.choices(parse), strict=True)):
        features = sentence.features[place] if sentence.features else "_"
        of_head = parse.head_confidence[place]
        word["tag"] = word["tag"] or sentence.tags[place]
        word["head"], word["label"] = parse.heads[place], parse.relations[place]
        word["features"] = "" if features == "_" else features
        word["confidence"] = {
            "tag": round(1 - doubts[place], 3),
            "head": round(of_head, 3),
            "label": round(parse.relation_confidence[place] / max(of_head, 1e-9), 3),
        }
        word["choices"] = {
            "tag": ranked(choices.tags),
            "head": ranked(choices.heads),
            "label": ranked(choices.labels),
        }
    tags = getattr(grammar.tagger, "tags", {})
    return {
        "tags": list(dict.fromkeys([*tags, *UNIVERSAL])),
        "labels": list(dict.fromkeys([*grammar.arcs.labeller.labels, *UD_RELATIONS])),
        "steps": [
            cell
            for node in parse.derivation.nodes()
            for cell in (str(node.category), node.rule, len(node.children))
        ],
        "departures": [
            place
            for place, head in enumerate(parse.derivation_heads)
            if head != parse.heads[place] and parse.universal_tags[place] != "PUNCT"
        ],
    }
