"""Running totals over a stream of parses."""

import logging
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from induce.ccg.derivation import Parse
from induce.system.text import counted

log = logging.getLogger("induce")


@dataclass
class Tally:
    sentences: int = 0
    complete: int = 0
    words: int = 0
    unseen_words: int = 0
    unseen_tags: Counter[str] = field(default_factory=Counter)

    def add(self, parse: Parse) -> None:
        self.sentences += 1
        self.words += len(parse.sentence)
        self.unseen_words += len(parse.unseen_words)
        self.complete += int(parse.complete)
        if parse.unseen_tags:
            leaves = parse.derivation.leaves()
            self.unseen_tags.update(leaves[word].tag for word in parse.unseen_tags)

    def merge(self, other: "Tally") -> None:
        for name, count in vars(other).items():
            vars(self)[name] += count

    def watch(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        for parse in parses:
            self.add(parse)
            yield parse

    def log(self, known_tags: Container[str]) -> None:
        """Log the totals. `known_tags` include those of sentences too long to train on."""
        log.info(
            "Parsed %s, %s of them by joining fragments. %s of %s words were unseen.",
            counted(self.sentences, "sentence"),
            *(f"{n:,}" for n in (self.sentences - self.complete, self.unseen_words, self.words)),
        )
        if self.unseen_tags:
            log.warning(
                "Training never saw these tags, so their categories are guessed: %s. %s",
                ", ".join(f"{tag} ({n:,})" for tag, n in self.unseen_tags.most_common(10)),
                "They are only in word lists, or in sentences longer than --max-length."
                if all(tag in known_tags for tag in self.unseen_tags)
                else "Check that the text has the tag set that the grammar was trained on.",
            )
