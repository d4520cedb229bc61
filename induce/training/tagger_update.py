"""Teach a fitted tagger a few more tags, with its present weights as the prior's mean."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from induce.corpus.orthography import spelling
from induce.corpus.sentence import Sentence, without_tags
from induce.corpus.tagsets import guess_universal
from induce.corpus.word_list import Entry
from induce.tagging.tagger import Tagger, universal_number
from induce.training.tagger_examples import in_text
from induce.training.tagger_fit import universal_weights

_PLACES, _MOST_WORDS = 3, 500
"""How many sentences of the text stand for a newly listed word, and for how many such words."""


def updated_tagger(
    tagger: Tagger, new: Sequence[Sentence], word_list: Sequence[Entry], text: Sequence[Sentence]
) -> Tagger:
    """Fit `tagger` to `new` sentences, and to the words of `word_list` that it does not know.

    What it has gathered from the whole text stays as it is.
    """
    lexicon = tagger.lexicon.extended(new, word_list)
    used = sorted(set(chain(*lexicon.given.values(), *lexicon.listed.values())))
    # The finer weights go by a tag's place, so new tags come last.
    tags = tagger.tags | {tag: guess_universal(tag) for tag in used if tag not in tagger.tags}
    universal = np.array(list(map(universal_number, tags.values())))
    bias = tagger.bias.copy()
    kinds = universal[np.isin(list(tags), used)]
    bias[kinds] = bias[kinds].clip(0)
    result = replace(tagger, tags=tags, lexicon=lexicon, bias=bias)

    known = tagger.lexicon.listed
    listed = {form: names for form, names in lexicon.listed.items() if names != known.get(form)}
    if not (sentences := [*new, *_sentences_with(list(listed)[-_MOST_WORDS:], text)]):
        return result
    observed = result.observe(sentences)
    if not listed and all(set(sentence.given_tags) == {"_"} for sentence in new):
        return result
    examples = in_text(observed, sentences, replace(lexicon, listed=listed), list(tags))
    scores = examples.prior_scores + tagger.weights.scores(observed.blocks)
    step = universal_weights([examples._replace(prior_scores=scores)], universal)
    return replace(result, weights=tagger.weights.plus(step))


def _sentences_with(forms: Sequence[str], text: Sequence[Sentence]) -> list[Sentence]:
    wanted, found = dict.fromkeys(forms, _PLACES), []
    for sentence in text:
        if not wanted:
            break
        if present := wanted.keys() & map(spelling, sentence.words):
            found.append(without_tags(sentence))
        for form in present:
            wanted[form] -= 1
            if not wanted[form]:
                del wanted[form]
    return found
