"""The file that a reader reads, and the faults that it finds there."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from induce.corpus.sentence import MAX_SENTENCE_WORDS, Sentence
from induce.system.errors import InputError
from induce.system.text import Lines, check_text


class SentenceFault(InputError):
    """One sentence cannot be read. Readers yield it in the sentence's place, and go on."""


class Rootless(SentenceFault):
    """Every word has a head, and none is the root."""


Results = Iterator[Sentence | SentenceFault]
"""What a reader yields: each sentence, or the fault that stands in its place."""


def sentence_or_fault(build: Callable[..., Sentence], *parts: object) -> Sentence | SentenceFault:
    try:
        return build(*parts)
    except SentenceFault as fault:
        return fault


@dataclass
class CorpusFile:
    name: str
    encoding: str
    untagged: bool
    """Whether a word may lack a tag."""
    ignored: Counter[str] = field(default_factory=Counter)
    """How many lines or tokens of each kind were no part of a sentence."""
    misaligned: list[str] = field(default_factory=list)
    """The place and the fault of each interlinear record whose tiers do not line up."""

    def place(self, number: int) -> str:
        return f"{self.name}, line {number}"

    def fault(self, number: int, message: object) -> SentenceFault:
        return SentenceFault(f"{self.place(number)}: {message}")

    def too_long(self, number: int, fix: str) -> SentenceFault:
        return self.fault(number, f"the sentence has more than {MAX_SENTENCE_WORDS:,} words. {fix}")

    def check(self, lines: Lines) -> None:
        """Raise the fault of the first line that is binary, or in another encoding."""
        for number, line in lines:
            try:
                check_text(line, self.encoding)
            except InputError as error:
                raise self.fault(number, error) from None
