"""Choose a run's weights, so that no score comes from weights that saw the language."""

import logging
from collections.abc import Iterable

from induce.corpus.sentence import Sentence, blocks
from induce.preferences import FITTED, Preferences
from induce.preferences.seen_text import SeenText

log = logging.getLogger("induce")

SAMPLE_WORDS = 100_000
"""How much of a text is read to recognise it."""


def choose_preferences(
    train: Iterable[Sentence], test: Iterable[Sentence] | None, treebank: str | None = None
) -> Preferences:
    """The weights fitted to all languages, unless the run is a measurement of one of them.

    `treebank` is the name given to `--lang`. The language of the text that is parsed comes first.
    """
    seen, parsed = SeenText.load(FITTED), train if test is None else test

    def recognise(text: Iterable[Sentence]) -> str | None:
        # A treebank's sentences count even without their heads, as the parses may be scored later.
        sample = next(blocks(text, SAMPLE_WORDS), [])
        if name := seen.treebank(sample):
            return name
        name = seen.language(sample)
        return name if name and any(sentence.heads for sentence in parsed) else None

    # A test text may be too short to recognise, and the training text then speaks for it.
    language = (None if test is None else recognise(test)) or treebank or recognise(train)
    if language is None:
        return Preferences()
    name = language.removesuffix("-ud").replace("-", " ").title()
    log.info("Using the weights that never saw %s, so that scores are held out.", name)
    return Preferences.without(language)
