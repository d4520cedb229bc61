"""Which word types to tag next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from induce.corpus.orthography import is_mark, spelling
from induce.corpus.sentence import NO_TAG, Sentence, blocks
from induce.corpus.word_list import SuggestedWord
from induce.grammar.grammar import Grammar
from induce.system.errors import InputError
from induce.tagging.evidence import keys
from induce.tagging.evidence.encoding import NO_GLOSS, glosses_of
from induce.tagging.filling import fill_tags
from induce.tagging.tagger import Tagger

POOL_WORDS = 300_000
"""How much of the text is tagged to choose from."""
EXAMPLES, REACH = 3, 4
"""How many phrases are shown for a word, and how many words on each side of it."""
SPREAD, FADING = 1.0, 0.5
"""The worth of the doubt in unchosen words with the same affix, and its factor at each choice."""


def suggest_words(
    grammar: Grammar, sentences: Iterable[Sentence], count: int
) -> list[SuggestedWord]:
    """The word types whose tags would teach most, best first, with none that the user has tagged.

    A word is worth the errors that the tagger expects to make on it, and a share of those on the
    words with its affixes. Each choice lowers the worth of its affixes, so that the next differs.
    """
    tagger = grammar.tagger
    if not isinstance(tagger, Tagger):
        raise InputError("This grammar's tagger cannot use a word list. Train the grammar again.")
    text = fill_tags(tagger, next(blocks(sentences, POOL_WORDS), []))
    places: dict[str, list[tuple[Sentence, int]]] = defaultdict(list)
    errors: dict[str, float] = defaultdict(float)
    for sentence in text:
        cells = zip(sentence.words, sentence.given_tags, sentence.tag_doubt, strict=True)
        for position, (word, given, doubt) in enumerate(cells):
            if given == NO_TAG:
                places[form := spelling(word)].append((sentence, position))
                errors[form] += doubt
    known = tagger.lexicon.given.keys() | tagger.lexicon.listed.keys()
    forms = [form for form in places if form not in known and not is_mark(form)]
    chosen = (
        _most_telling(forms, np.array([errors[form] for form in forms]), count) if forms else []
    )
    return [_described(places[forms[index]]) for index in chosen]


def _most_telling(forms: list[str], errors: np.ndarray, count: int) -> list[int]:
    affixes = np.hstack([keys.suffixes(forms, 4)[:, 1:], keys.prefixes(forms, 5)[:, 2:]])
    has_affix = keys.incidence(keys.distinct(affixes), affixes)
    in_affix = has_affix.T @ errors
    # What one word teaches about its affix is diluted by the others that have it.
    worth = SPREAD * in_affix / (has_affix.sum(0) + 3)
    is_shared = has_affix.sum(0) > 1
    doubt = errors / np.maximum(errors, 1)
    chosen: list[int] = []
    for _ in range(min(count, len(forms))):
        gains = errors + doubt * (has_affix @ np.where(is_shared, worth, 0))
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        worth[has_affix.indices[has_affix.indptr[best] : has_affix.indptr[best + 1]]] *= FADING
    return chosen


def _described(places: Sequence[tuple[Sentence, int]]) -> SuggestedWord:
    def commonest(cells: Iterable[str]) -> str:
        return Counter(cells).most_common(1)[0][0]

    tag = commonest(sentence.tags[word] for sentence, word in places)
    confidences = [1 - s.tag_doubt[word] for s, word in places[:200] if s.tags[word] == tag]
    spaced = places[:: max(len(places) // EXAMPLES, 1)]
    glosses = [gloss for s, word in places[:200] if (gloss := glosses_of(s)[word]) != NO_GLOSS]
    return SuggestedWord(
        commonest(sentence.words[word] for sentence, word in places),
        tag,
        sum(confidences) / min(len(places), 200),
        len(places),
        commonest(glosses or [NO_GLOSS]),
        tuple(dict.fromkeys(_phrase(sentence.words, word) for sentence, word in spaced))[:EXAMPLES],
    )


def _phrase(words: Sequence[str], word: int) -> str:
    before, after = words[max(word - REACH, 0) : word], words[word + 1 : word + 1 + REACH]
    return " ".join([*before, f"[{words[word]}]", *after])
