"""Running totals over a stream of parses."""

import logging
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from induce.ccg.category import PUNCT
from induce.ccg.derivation import Parse

log = logging.getLogger("induce")


@dataclass
class Tally:
    sentences: int = 0
    complete: int = 0
    words: int = 0
    unseen_words: int = 0
    unseen_tags: Counter[str] = field(default_factory=Counter)
    derived_words: int = 0
    """In the sentences with a full derivation, punctuation aside."""
    log_probability: float = 0.0

    def add(self, parse: Parse) -> None:
        self.sentences += 1
        self.words += len(parse.sentence)
        self.unseen_words += len(parse.unseen_words)
        leaves = parse.derivation.leaves()
        self.unseen_tags.update(leaves[at].tag for at in parse.unseen_tags)
        if parse.log_probability is not None:
            self.complete += 1
            self.log_probability += parse.log_probability
            self.derived_words += sum(leaf.category != PUNCT for leaf in leaves)

    def watch(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        for parse in parses:
            self.add(parse)
            yield parse

    def likelihood(self) -> dict[str, Any]:
        """The log-likelihood of the sentences that have a full derivation."""
        words = self.derived_words
        return {
            "log_likelihood_per_word": self.log_probability / words if words else None,
            "sentences": self.complete,
            "words": words,
            "note": "Natural logarithm. Preferences and span factors leave the weights "
            "unnormalised, so compare only runs with the same --knowledge and training text.",
        }

    def log(self, known_tags: Container[str]) -> None:
        """`known_tags` are the training corpus's, also those of sentences too long to train on."""
        log.info(
            "Parsed %s sentences, %s of them by joining fragments. %s of %s words were unseen.",
            *(f"{n:,}" for n in (self.sentences, self.sentences - self.complete)),
            *(f"{n:,}" for n in (self.unseen_words, self.words)),
        )
        if self.unseen_tags:
            log.warning(
                "Training never saw these tags, so their categories are guessed: %s. %s",
                ", ".join(f"{tag} ({n:,})" for tag, n in self.unseen_tags.most_common(10)),
                "They are only in sentences longer than --max-length."
                if all(tag in known_tags for tag in self.unseen_tags)
                else "Check that the text has the tag set that the grammar was trained on.",
            )
