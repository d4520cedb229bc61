"""Which word types to tag next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from jaxtyping import Float

from induce.corpus.orthography import is_mark, spelling
from induce.corpus.sentence import NO_TAG, Sentence, blocks
from induce.corpus.word_list import SuggestedWord
from induce.grammar.grammar import Grammar
from induce.system.errors import InputError
from induce.tagging.evidence import keys
from induce.tagging.evidence.encoding import NO_GLOSS, glosses_of
from induce.tagging.evidence.features import feature_matrix
from induce.tagging.filling import fill_tags
from induce.tagging.tagger import Tagger

POOL_WORDS = 300_000
"""How much of the text is tagged to choose from."""
EXAMPLES, REACH = 3, 4
"""How many phrases are shown for a word, and how many words on each side of it."""
_CANDIDATES, _WEIGHED = 2000, 300
"""Of the words with most expected errors, how many are compared, and how many chosen so."""
_NOISE, _OWN_ERRORS = 5.0, 0.3


def suggest_words(
    grammar: Grammar, sentences: Iterable[Sentence], count: int
) -> list[SuggestedWord]:
    """The word types whose tags would teach most, best first, with none that the user has tagged.

    A word is worth the doubt that its tag would remove from the whole text: on itself, and on the
    words that are spelled or used like it. Each choice lowers the worth of the words like it.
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
    forms.sort(key=lambda form: -errors[form])
    candidates = forms[:_CANDIDATES]
    if candidates:
        in_profile = [form for form in tagger.beliefs.profile.forms if form in known]
        covariance = _covariance(tagger, candidates, in_profile[:_CANDIDATES])
        expected = np.array([errors[form] for form in candidates])
        first = [
            forms[index] for index in _most_telling(covariance, expected, min(count, _WEIGHED))
        ]
        forms = list(dict.fromkeys([*first, *forms]))
    return [_described(places[form]) for form in forms[:count]]


def _covariance(
    tagger: Tagger, forms: list[str], known: list[str]
) -> Float[np.ndarray, "form form"]:
    """The covariance of the forms' scores under the tagger's prior, given the known forms' tags."""
    observed = tagger.observe([Sentence((form,), (NO_TAG,)) for form in forms + known])
    of_words = [block for block in observed.blocks if block.source == "word"]
    table = keys.distinct(np.concatenate([block.keys.ravel() for block in of_words]))
    features = feature_matrix(table, of_words, np.arange(observed.text.size))
    prior, size = (features @ features.T).toarray(), len(forms)
    of_known = prior[size:, size:] + _NOISE * np.eye(len(known), dtype=np.float32)
    return prior[:size, :size] - prior[:size, size:] @ np.linalg.solve(
        of_known, prior[size:, :size]
    )


def _most_telling(
    covariance: Float[np.ndarray, "form form"], errors: Float[np.ndarray, " form"], count: int
) -> list[int]:
    """Choose forms one at a time, each to remove most variance, weighted by expected errors."""
    weights = (errors / covariance.diagonal()).astype(np.float32)
    chosen: list[int] = []
    for _ in range(min(count, len(errors))):
        totals = covariance.diagonal() + _NOISE
        gains = weights @ np.square(covariance) / totals + _OWN_ERRORS * errors
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        covariance = covariance - np.outer(covariance[best], covariance[best] / totals[best])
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
