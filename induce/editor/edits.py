"""Turn what the page asks for into changes to the project."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any, TypeVar

from induce.corpus.metadata import with_translation
from induce.corpus.orthography import spelling
from induce.corpus.sentence import NO_TAG, Sentence, with_heads
from induce.editor import cells, splitting, typed
from induce.editor.draft import Draft
from induce.editor.project import SENTENCE, WORD, Project, ProjectChange
from induce.system.errors import InputError

T = TypeVar("T")

_COLUMNS = {"lemma": "lemmas", "gloss": "glosses", "morphemes": "morphemes"}


def field_of(request: Mapping[str, Any], name: str, kind: type[T]) -> T:
    if type(value := request.get(name)) is not kind:
        raise InputError(f"The request lacks its {name}. Reload the page.")
    return value


@dataclass(frozen=True)
class Edit:
    """A request to change one sentence."""

    project: Project
    key: int
    draft: Draft
    request: Mapping[str, Any]

    @property
    def word(self) -> int:
        if not 0 <= (word := field_of(self.request, "word", int)) < len(self.draft.tags):
            raise InputError("The sentence has no such word. Reload the page.")
        return word

    @property
    def text(self) -> str:
        return field_of(self.request, "value", str)

    @property
    def frees(self) -> bool:
        return self.request.get("frees") is True

    def of_word(self, verb: str, draft: Draft) -> ProjectChange:
        return self.giving(f"{verb} ‘{self.draft.sentence.words[self.word]}’", draft)

    def giving(self, what: str, draft: Draft) -> ProjectChange:
        change = ProjectChange(what, self.key)
        if draft != self.project.teaching().drafts[self.key]:
            change.put(self.key, draft)
        return change


def edit_sentence(project: Project, key: int, request: Mapping[str, Any]) -> ProjectChange:
    """Carry out the request's `action`, unless the sentence has changed since its `revision`."""
    if (action := ACTIONS.get(field_of(request, "action", str))) is None:
        raise InputError("There is no such action. Reload the page.")

    def make() -> ProjectChange:
        project.require(SENTENCE, key, field_of(request, "revision", int))
        if (draft := project.teaching().drafts.get(key)) is None:
            raise InputError("There is no such sentence. Reload the page.")
        if request.get("shown"):
            draft = cells.with_proposal_noted(draft, _shown(draft, request))
        return action(Edit(project, key, draft, request))

    return project.change(make)


def tag_word(project: Project, request: Mapping[str, Any]) -> ProjectChange:
    """List a word type with its tags, or with none take it off the list."""
    form = typed.one_line(field_of(request, "form", str), "word")
    tags = {typed.tag(tag) for tag in field_of(request, "value", str).split(",")} - {NO_TAG}
    if not form:
        raise InputError("Type a word to tag.")

    def make() -> ProjectChange:
        project.require(WORD, key := spelling(form), field_of(request, "revision", int))
        glosses = [gloss for _, _, gloss in project.records(WORD).get(key, ()) if gloss != "_"]
        rows = [[form, tag, next(iter(glosses), "_")] for tag in sorted(tags)]
        rows = rows or [[form, NO_TAG, gloss] for gloss in glosses[:1]]
        return ProjectChange(f"tag the word ‘{form}’", None, {(WORD, key): rows or None})

    return project.change(make)


def _shown(draft: Draft, request: Mapping[str, Any]) -> Sentence:
    """The tree that stood on the page, which a newer model might not propose again."""
    words = field_of(request, "shown", list)
    if len(words) != len(draft.tags) or any(type(word) is not dict for word in words):
        raise InputError("The page shows other words than the sentence has. Reload it.")
    tags, labels, features = (
        [typed.one_line(field_of(word, name, str), name, typed.MAX_NOTE) or "_" for word in words]
        for name in ("tag", "label", "features")
    )
    heads = [None if word.get("head") is None else field_of(word, "head", int) for word in words]
    return with_heads(Sentence(draft.sentence.words, tuple(tags), tuple(features)), heads, labels)


def _head(edit: Edit) -> ProjectChange:
    head = None if edit.request.get("value") is None else field_of(edit.request, "value", int)
    return edit.of_word("set the head of", cells.set_head(edit.draft, edit.word, head, edit.frees))


def _label(edit: Edit) -> ProjectChange:
    taught = edit.project.teaching().taught
    known = {label for draft in taught for label in draft.sentence.relations or ()}
    label = typed.label(edit.text, sorted(known))
    return edit.of_word("label", cells.set_label(edit.draft, edit.word, label, edit.frees))


def _tag(edit: Edit) -> ProjectChange:
    return edit.of_word("tag", cells.set_tag(edit.draft, edit.word, typed.tag(edit.text)))


def _features(edit: Edit) -> ProjectChange:
    draft = cells.set_column(edit.draft, edit.word, "features", typed.features(edit.text))
    return edit.of_word("set the features of", draft)


def _column(edit: Edit) -> ProjectChange:
    name = edit.request["action"]
    column, cell = _COLUMNS[name], typed.one_line(edit.text, name) or "_"
    of_morphemes = edit.draft.sentence.morpheme_glosses
    if name == "gloss" and of_morphemes and of_morphemes[edit.word] != "_":
        column = "morpheme_glosses"
    return edit.of_word(f"set the {name} of", cells.set_column(edit.draft, edit.word, column, cell))


def _form(edit: Edit) -> ProjectChange:
    form = typed.one_line(edit.text, "word")
    return edit.of_word("respell", splitting.respell(edit.draft, edit.word, form))


def _split_word(edit: Edit) -> ProjectChange:
    forms = typed.one_line(edit.text, "word").split(" ")
    return edit.of_word("split", splitting.split_word(edit.draft, edit.word, forms))


def _split_sentence(edit: Edit) -> ProjectChange:
    taken = {draft.name for draft in edit.project.teaching().drafts.values()}
    stem = re.sub(r"-part\d+$", "", edit.draft.name)
    name = next(name for number in count(2) if (name := f"{stem}-part{number}") not in taken)
    first, second = splitting.split_sentence(edit.draft, edit.word, name)
    change, key = edit.of_word("start a sentence at", first), edit.project.new_key()
    # A later split of the first part has a higher key, and so sorts before this one.
    change.put(key, replace(second, position=(*first.position, -key)))
    return change


def _join(edit: Edit) -> ProjectChange:
    drafts = edit.project.teaching().drafts
    following = dict(pairwise(drafts)).get(edit.key)
    if following is None or drafts[following].source != edit.draft.source:
        raise InputError("This is the last sentence of its text, so there is none to join it with.")
    change = edit.giving(
        "join two sentences", splitting.join_sentences(edit.draft, drafts[following])
    )
    change.put(following, None)
    return change


def _accept(edit: Edit) -> ProjectChange:
    return edit.giving(
        "accept a sentence", cells.accept(edit.draft, _shown(edit.draft, edit.request))
    )


def _skip(edit: Edit) -> ProjectChange:
    is_open = edit.draft.status == "open"
    return edit.giving(
        "skip a sentence", replace(edit.draft, status="skipped") if is_open else edit.draft
    )


def _flag(edit: Edit) -> ProjectChange:
    flagged = field_of(edit.request, "value", bool)
    what = "flag a sentence" if flagged else "remove a flag"
    return edit.giving(what, replace(edit.draft, flagged=flagged))


def _note(edit: Edit) -> ProjectChange:
    note = typed.one_line(edit.text, "note", typed.MAX_NOTE)
    return edit.giving("write a note", replace(edit.draft, note=note))


def _translation(edit: Edit) -> ProjectChange:
    text = typed.one_line(edit.text, "translation", typed.MAX_NOTE)
    sentence = with_translation(edit.draft.sentence, text)
    return edit.giving("change a translation", edit.draft.with_sentence(sentence))


def _confirm(edit: Edit) -> ProjectChange:
    confirmed = tuple(sorted({*edit.draft.confirmed, edit.word}))
    return edit.of_word("confirm the arc of", replace(edit.draft, confirmed=confirmed))


ACTIONS: dict[str, Callable[[Edit], ProjectChange]] = {
    "head": _head,
    "label": _label,
    "tag": _tag,
    "features": _features,
    **dict.fromkeys(_COLUMNS, _column),
    "release": lambda edit: edit.of_word("free the arc of", cells.release(edit.draft, edit.word)),
    "form": _form,
    "split-word": _split_word,
    "merge": lambda edit: edit.of_word("merge", splitting.merge_words(edit.draft, edit.word)),
    "split-sentence": _split_sentence,
    "join": _join,
    "accept": _accept,
    "skip": _skip,
    "flag": _flag,
    "note": _note,
    "translation": _translation,
    "confirm": _confirm,
}
