"""The project as a whole: its sentences, its doubtful arcs, its progress, and what comes next."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from induce.ccg.drawing.proof import is_right_to_left
from induce.corpus.metadata import metadata_of
from induce.corpus.sentence import NO_TAG
from induce.editor.draft import Draft
from induce.editor.project import Teaching
from induce.editor.survey import Survey
from induce.editor.word_view import example
from induce.system.errors import InputError

AT_ONCE, RECENT, FIRST_WORDS = 50, 20, 20
"""How many sentences are listed, how many are recent, and how many words are tagged first."""
FILTERS: dict[str, Callable[[Draft], bool]] = {
    "all": lambda draft: True,
    "open": lambda draft: draft.status == "open",
    "started": lambda draft: draft.status != "checked" and draft.is_taught,
    "checked": lambda draft: draft.status == "checked",
    "skipped": lambda draft: draft.status == "skipped",
    "flagged": lambda draft: draft.flagged,
    "noted": lambda draft: bool(draft.note),
}
_COMFORTABLE_LENGTH = 8


def next_sentence(teaching: Teaching, survey: Survey, but: int | None = None) -> int | None:
    """The open sentence that teaches most. Before any are ranked, it is one of a handy length."""
    drafts = teaching.drafts

    def is_open(key: int) -> bool:
        return key != but and key in drafts and drafts[key].status == "open"

    ranked = (k for k in survey.order if is_open(k) and drafts[k].letters not in teaching.twins)
    return next(ranked, None) or min(
        filter(is_open, drafts),
        key=lambda key: abs(len(drafts[key].tags) - _COMFORTABLE_LENGTH),
        default=None,
    )


def filtered(teaching: Teaching, name: str) -> list[int]:
    if name not in FILTERS:
        raise InputError("There is no such filter. Reload the page.")
    return [key for key, draft in teaching.drafts.items() if FILTERS[name](draft)]


def sentences_view(
    teaching: Teaching, survey: Survey, found: Mapping[int, Sequence[int]], order: str, offset: int
) -> dict[str, Any]:
    """`found` has the words to mark in each sentence that is listed."""
    drafts = teaching.drafts
    orders: dict[str, Callable[[int], float]] = {
        "text": lambda key: 0,
        "doubt": lambda key: _confidence(teaching, survey, key) or 2,
        "length": lambda key: len(drafts[key].tags),
        "recent": lambda key: -teaching.revisions[key],
    }
    if order not in orders:
        raise InputError("There is no such order. Reload the page.")
    rows = [
        {
            "key": key,
            "name": drafts[key].name,
            "words": (sentence := drafts[key].sentence).words,
            "matched": found[key],
            "translation": next(iter(metadata_of(sentence).translations.values()), ""),
            "status": drafts[key].status,
            "flagged": drafts[key].flagged,
            "note": drafts[key].note,
            "confidence": _confidence(teaching, survey, key),
            "rtl": is_right_to_left("".join(sentence.words)),
        }
        for key in sorted(found, key=orders[order])[offset : offset + AT_ONCE]
    ]
    return {"sentences": rows, "total": len(found)}


def slips_view(teaching: Teaching, survey: Survey) -> list[dict[str, Any]]:
    """The doubted arcs that still stand as they did, and that the user has not confirmed."""
    rows = []
    for key, word, head, label, rival, rival_label, margin in survey.slips:
        draft = teaching.checked.get(key)
        if not draft or max(word + 1, rival) > len(draft.tags) or word in draft.confirmed:
            continue
        sentence = draft.sentence
        if (sentence.given_heads[word], sentence.given_relations[word]) == (head, label):
            forms = ("", *sentence.words)
            rows.append(
                {
                    "example": example(key, sentence, word),
                    "revision": teaching.revisions[key],
                    "form": sentence.words[word],
                    "yours": [label, forms[head]],
                    "ours": [rival_label, forms[rival]],
                    "margin": round(margin, 2),
                }
            )
    return rows


def progress(teaching: Teaching, survey: Survey) -> dict[str, Any]:
    drafts, checked = teaching.drafts.values(), teaching.checked
    words = sum(len(draft.tags) for draft in drafts)
    untagged = sum(draft.tags.count(NO_TAG) for draft in drafts)
    listed = len({entry.form for entry in teaching.word_list if entry.tag != NO_TAG})
    compared = [checked[key] for key in sorted(checked, key=teaching.revisions.__getitem__)]
    compared = [draft for draft in compared if draft.kept is not None]
    return {
        "sentences": len(drafts),
        "words": words,
        "checked_sentences": len(checked),
        "checked_words": sum(len(draft.tags) for draft in checked.values()),
        "listed_words": listed,
        "words_first": 2 * untagged > words and listed < FIRST_WORDS and not checked,
        "unchanged": _unchanged(compared),
        "unchanged_lately": _unchanged(compared[-RECENT:]),
        "estimate": survey.estimate if len(checked) < len(drafts) else None,
    }


def _unchanged(drafts: Sequence[Draft]) -> dict[str, int]:
    return {
        "accepted_sentences": len(drafts),
        "sentences": sum(draft.kept == len(draft.tags) for draft in drafts),
        "accepted_words": sum(len(draft.tags) for draft in drafts),
        "words": sum(draft.kept or 0 for draft in drafts),
    }


def _confidence(teaching: Teaching, survey: Survey, key: int) -> float | None:
    return None if key in teaching.checked else survey.confidences.get(str(key))
