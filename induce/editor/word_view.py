"""The word types to tag, each with its glosses and examples."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import TYPE_CHECKING, Any

import numpy as np

from induce.ccg.drawing.proof import is_right_to_left
from induce.corpus.metadata import metadata_of
from induce.corpus.orthography import is_mark, spelling
from induce.corpus.sentence import NO_TAG, Sentence
from induce.corpus.tag_names import UNIVERSAL
from induce.editor.project import WORD, Project, Teaching
from induce.editor.sentence_view import ranked
from induce.editor.survey import Survey
from induce.tagging.evidence.encoding import NO_GLOSS, glosses_of
from induce.tagging.tagger import Tagger

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

AT_ONCE, EXAMPLES, REACH = 20, 3, 6
"""How many words are shown, how many examples of each, and how many words on either side."""

_Places = list[tuple[int, int]]


def words_view(
    project: Project, survey: Survey, grammar: Grammar | None, query: str, listed: bool, offset: int
) -> dict[str, Any]:
    """The words that teach most, and after them the commonest; or those that are `listed`."""
    teaching = project.teaching()
    places, tags = _places(teaching), defaultdict[str, list[str]](list)
    for entry in teaching.word_list:
        tags[spelling(entry.form)] += [entry.tag] if entry.tag != NO_TAG else []
    if listed:
        forms = [form for form in places if tags[form]]
        forms.sort(key=lambda form: -project.revision_of(WORD, form))
    else:
        by_count = sorted(places, key=lambda form: -len(places[form]))
        forms = [
            form
            for form in dict.fromkeys([*map(spelling, survey.words), *by_count])
            if form in places and (query or not (tags[form] or _is_tagged(teaching, places[form])))
        ]
    forms = [form for form in forms if spelling(query) in form and not is_mark(form)]
    tagger = grammar.tagger if grammar and isinstance(grammar.tagger, Tagger) else None
    shown = forms[offset : offset + AT_ONCE]
    words = [_described(teaching, places[form]) for form in shown]
    for form, word, choices in zip(shown, words, _choices(teaching, words, tagger), strict=True):
        word |= {"tags": tags[form], "choices": choices}
        word["revision"] = project.revision_of(WORD, form)
    known = dict.fromkeys([*(tagger.tags if tagger else ()), *UNIVERSAL])
    return {"words": words, "total": len(forms), "tags": list(known)}


def usual_cells(teaching: Teaching, form: str, tag: str) -> dict[str, list[str]]:
    """The lemmas and features of a word's other uses, and then the features of its tag's."""
    lemmas, features, of_tag = Counter[str](), Counter[str](), Counter[str]()
    wanted = spelling(form)
    for sentence in teaching.text:
        blank = "_" * len(sentence)
        cells = sentence.words, sentence.tags, sentence.lemmas or blank, sentence.features or blank
        for word, its_tag, lemma, cell in zip(*cells, strict=True):
            if spelling(word) == wanted:
                lemmas[lemma] += 1
                features[cell] += 1
            elif its_tag == tag:
                of_tag[cell] += 1

    def commonest(*counters: Counter[str]) -> list[str]:
        found = (cell for counts in counters for cell, _ in counts.most_common(AT_ONCE))
        return [cell for cell in dict.fromkeys(found) if cell != "_"]

    return {
        "lemma": list(dict.fromkeys([*commonest(lemmas), wanted])),
        "features": commonest(features, of_tag),
    }


def _places(teaching: Teaching) -> dict[str, _Places]:
    places: defaultdict[str, _Places] = defaultdict(list)
    for key, draft in teaching.drafts.items():
        for word, form in enumerate(draft.sentence.words):
            places[spelling(form)].append((key, word))
    return places


def _is_tagged(teaching: Teaching, places: _Places) -> bool:
    return any(teaching.drafts[key].tags[word] != NO_TAG for key, word in places)


def _described(teaching: Teaching, places: _Places) -> dict[str, Any]:
    found = [(teaching.drafts[key].sentence, word) for key, word in places[:200]]
    glosses = Counter(glosses_of(sentence)[word] for sentence, word in found)
    spaced = places[:: max(len(places) // EXAMPLES, 1)][:EXAMPLES]
    return {
        "form": Counter(sentence.words[word] for sentence, word in found).most_common(1)[0][0],
        "count": len(places),
        "glosses": [gloss for gloss, _ in glosses.most_common(4) if gloss != NO_GLOSS],
        "examples": [example(key, teaching.drafts[key].sentence, word) for key, word in spaced],
    }


def example(key: int, sentence: Sentence, word: int) -> dict[str, Any]:
    start, end = max(word - REACH, 0), word + REACH + 1
    return {
        "key": key,
        "word": word,
        "start": start,
        "words": sentence.words[start:end],
        "glosses": ["" if cell == NO_GLOSS else cell for cell in glosses_of(sentence)[start:end]],
        "cut": [start > 0, end < len(sentence)],
        "translation": next(iter(metadata_of(sentence).translations.values()), ""),
        "rtl": is_right_to_left("".join(sentence.words)),
    }


def _choices(teaching: Teaching, words: list[dict[str, Any]], tagger: Tagger | None) -> list[list]:
    """Each word's tags, by their mean probability in its examples."""
    if not (tagger and words):
        return [[] for _ in words]
    from induce.grammar.choices import ranked_tags

    keys = list({shown["key"] for word in words for shown in word["examples"]})
    tables = tagger.probabilities([teaching.drafts[key].sentence for key in keys])
    by_key = dict(zip(keys, tables, strict=True))
    means = (np.mean([by_key[e["key"]][e["word"]] for e in word["examples"]], 0) for word in words)
    return [ranked(ranked_tags(tagger, mean.tolist())) for mean in means]
