"""Generate plain English sentences with their trees, from the rules of english_trees.toml.

Newspaper trees have few short sentences, quantifiers, lists of names or conditionals, and those are
what `judge` is asked about. The open-class words are drawn from the Brown corpus.
"""

import random
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path

from induce.corpus.sentence import Sentence

_RULES = Path(__file__).with_name("english_trees.toml")
_TAGS = {"nn": "NOUN", "np": "PROPN", "jj": "ADJ", "rb": "ADV", "vb": "VERB"}
_CLASSES = ("nn", "nns", "np", "jj", "jjr", "jjt", "rb", "vb", "vbd", "vbz", "vbg", "vbn")
_STARTS_OBJECT = ("at", "ppo", "pp$", "np")
_LONGEST = 26


@dataclass
class _Token:
    word: str
    tag: str
    label: str = "root"
    head: "_Token | None" = field(default=None, repr=False)


def generated_trees(brown: Iterable[Sequence[tuple[str, str]]], count: int) -> Iterator[Sentence]:
    """Make `count` trees, the same each time. `brown` has each word with its tag in that corpus."""
    generator = _Generator(brown)
    while count:
        tokens = generator.expand("Text")[0]
        if len(tokens) <= _LONGEST:
            count -= 1
            numbers = {id(token): number for number, token in enumerate(tokens, 1)}
            words = [token.word for token in tokens]
            yield Sentence(
                (words[0][0].upper() + words[0][1:], *words[1:]),
                tuple(token.tag for token in tokens),
                heads=tuple(numbers.get(id(token.head), 0) for token in tokens),
                relations=tuple(token.label for token in tokens),
            )


class _Generator:
    def __init__(self, brown: Iterable[Sequence[tuple[str, str]]]) -> None:
        self.random = random.Random(0)
        self.choices: dict[str, tuple[list[str], list[float]]] = {}
        """The expansions of each symbol, with their cumulative weights."""
        for name, rules in tomllib.loads(_RULES.read_text("utf-8")).items():
            for number in "12":
                rows = [rule.replace("#", number).partition(" ") for rule in rules]
                weights = accumulate(float(weight) for weight, _, _ in rows)
                self.choices[name.replace("#", number)] = [row[2] for row in rows], list(weights)
        for name, counts in _word_classes(brown).items():
            words = [f"^{word}/{_TAGS[name[:2]]}" for word in counts]
            # The root flattens the counts, so that rare words are met too.
            self.choices[f"<{name}>"] = words, list(accumulate(n**0.5 for n in counts.values()))

    def expand(self, symbol: str) -> tuple[list[_Token], _Token | None]:
        """Return a symbol's words, and its head. A rule without one hands its daughters up."""
        if "/" in symbol:
            words, _, tag = symbol.rpartition("/")
            token = _Token(self.random.choice(words.split("|")), tag)
            return [token], token
        rules, weights = self.choices[symbol]
        tokens, head = [], None
        for daughter in self.random.choices(rules, cum_weights=weights)[0].split():
            if daughter.endswith("?") and self.random.random() < 0.5:
                continue
            label, _, name = daughter.strip("^?").rpartition(":")
            below, top = self.expand(name)
            tokens += below
            if top and label:
                top.label = label
            head = top if daughter.startswith("^") else head
        for token in tokens:
            if token.head is None and token is not head:
                token.head = head
        return tokens, head


def _word_classes(brown: Iterable[Sequence[tuple[str, str]]]) -> dict[str, Counter[str]]:
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in brown:
        for (word, tag), (_, following) in pairwise(sentence):
            is_usual = word.isalpha() and word.islower() != (tag == "np")
            if tag in _CLASSES and is_usual and (tag != "rb" or word.endswith("ly")):
                classes[tag][word] += 1
                if tag in ("vb", "vbd", "vbz") and following in (*_STARTS_OBJECT, "in", ".", "rb"):
                    classes[tag + ("+" if following in _STARTS_OBJECT else "-")][word] += 1
    return classes
