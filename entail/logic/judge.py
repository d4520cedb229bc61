"""Judge whether one text entails another, contradicts it, or does neither."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import entail
import induce
from entail.arguments.from_grammar import load_grammar
from entail.lexical import wordnet as wordnet_source
from entail.lexical.evidence import CorpusEvidence
from entail.lexical.model import missing_evidence
from entail.logic.calibration import Findings, calibrated, findings_of
from entail.logic.comparing import Compared, compare
from entail.logic.deciding import decide
from entail.logic.first_use import brown_folder, prepare
from entail.logic.knowledge import WordKnowledge
from entail.logic.verdict import ERROR, Verdict
from entail.pairs.lookup import check_text
from entail.semantics.reader import ParsedClause, TextReader, is_one_word
from entail.space import Space
from entail.text.language import Language, english
from entail.weights import posterior_means
from induce.system.errors import InputError

log = logging.getLogger("entail")

_PAIRS_AT_ONCE = 2_000


def judge(
    first: str,
    second: str,
    *,
    space: Space | Path | str | None = None,
    grammar: induce.Grammar | Path | str | None = None,
    language: Path | str | None = None,
    wordnet: bool = True,
) -> Verdict:
    """Judge whether `first` entails `second`: words, phrases, or one sentence or several.

    The defaults are English, and are built on first use. Another language needs a `space` and a
    `grammar`, and a `language` file for its negation and quantifiers. WordNet is for English only.
    """
    pair = first, second
    (verdict,) = judge_pairs(
        [pair], space=space, grammar=grammar, language=language, wordnet=wordnet
    )
    if verdict.verdict == ERROR:
        raise InputError(verdict.reason)
    return verdict


def judge_pairs(
    pairs: Iterable[Sequence[Any]],
    *,
    space: Space | Path | str | None = None,
    grammar: induce.Grammar | Path | str | None = None,
    language: Path | str | None = None,
    wordnet: bool = True,
) -> list[Verdict]:
    """Give a verdict on each pair, in order. It is far faster than `judge` in a loop.

    A pair starts with its two texts. Two single words are read in a `Pair`'s shape, if it has one.
    A pair that cannot be judged, such as one that is too long, gets the verdict `error`.
    """
    pairs, verdicts = list(pairs), {}
    for number, pair in enumerate(pairs):
        if isinstance(pair, str) or len(pair) < 2 or not all(isinstance(t, str) for t in pair[:2]):
            raise InputError(f"{pair!r:.60} is no pair. Give two texts, as ('dog', 'animal').")
        if error := getattr(pair, "error", None) or _fault(pair):
            verdicts[number] = Verdict.of_error(pair[0], pair[1], error)
    sound = [number for number in range(len(pairs)) if number not in verdicts]
    of_words = {n for n in sound if space is None and all(map(is_one_word, pairs[n][:2]))}
    for are_words in True, False:
        if numbers := [number for number in sound if (number in of_words) == are_words]:
            comparer = Comparer.of(space, grammar, language, wordnet, are_words)
            for start in range(0, len(numbers), _PAIRS_AT_ONCE):
                block = numbers[start : start + _PAIRS_AT_ONCE]
                verdicts |= zip(block, comparer.verdicts([pairs[n] for n in block]), strict=True)
    return [verdicts[number] for number in range(len(pairs))]


def _fault(pair: Sequence[Any]) -> str | None:
    try:
        for text in pair[:2]:
            check_text(text)
    except InputError as error:
        return str(error)
    return None


class Comparer(NamedTuple):
    """The stages of `judge_pairs`, which fitting takes one at a time."""

    reader: TextReader
    knowledge: WordKnowledge

    @staticmethod
    def of(
        space: Space | Path | str | None = None,
        grammar: induce.Grammar | Path | str | None = None,
        language: Path | str | None = None,
        wordnet: bool = True,
        are_words: bool = False,
    ) -> Comparer:
        """Load what is needed. Beside WordNet, sentences are judged as well from a small space."""
        if language is not None:
            known = Language.load(language)
        elif grammar is None or space is None:
            known = english()
        else:
            known = Language()
            log.warning(
                "Without --language, no quantifier is known, and negation only where the tags mark "
                "it. Give a language file, or --language english."
            )
        parser = None if grammar is None else load_grammar(grammar)
        if space is None:
            is_small = wordnet and not are_words
            prepare(space=is_small, parser=grammar is None and not are_words)
            evidence = _english_evidence(is_small)
        else:
            evidence = _evidence(Space.load(space) if isinstance(space, Path | str) else space)
        if grammar is None and not evidence.space.is_english:
            raise InputError(
                "The space is not English, but without a grammar the texts would be read as "
                "English. Give --grammar too, and --language with the language's file."
            )
        if warning := missing_evidence(evidence):
            log.warning("%s", warning)
        # The default space and grammar are English, whatever words a language file lists.
        is_english = grammar is None or space is None
        uses_wordnet = wordnet and (is_english or known is english())
        knowledge = WordKnowledge(evidence, wordnet_source.wordnet() if uses_wordnet else None)
        return Comparer(TextReader(evidence.space, known, parser, is_english), knowledge)

    @property
    def weight_set(self) -> str:
        return "with WordNet" if self.knowledge.wordnet else "without WordNet"

    def read(self, pairs: Sequence[Sequence[Any]]) -> list[list[list[ParsedClause]]]:
        """Parse the sentences of each text. Each distinct text is parsed once."""
        words = [self.reader.single_words(p[0], p[1], getattr(p, "shape", None)) for p in pairs]
        longer = [pair for pair, sides in zip(pairs, words, strict=True) if not sides]
        texts = list(dict.fromkeys(text for pair in longer for text in pair[:2]))
        parsed = dict(zip(texts, self.reader.readings(texts), strict=True))
        return [
            sides or [parsed[p[0]], parsed[p[1]]] for p, sides in zip(pairs, words, strict=True)
        ]

    def compare(self, pairs: Iterable[Sequence[list[ParsedClause]]]) -> list[Compared]:
        return compare(pairs, self.knowledge, self.reader.language)

    def findings(self, compared: Compared) -> Findings:
        return findings_of(compared, posterior_means("steps")[self.weight_set])

    def verdicts(self, pairs: Sequence[Sequence[Any]]) -> list[Verdict]:
        faults = [self.reader.fault(pair[0]) or self.reader.fault(pair[1]) for pair in pairs]
        sound = [pair for pair, fault in zip(pairs, faults, strict=True) if not fault]
        compared = iter(self.compare(self.read(sound)))
        return [
            Verdict.of_error(first, second, fault)
            if fault
            else self.verdict(first, second, next(compared))
            for (first, second, *_), fault in zip(pairs, faults, strict=True)
        ]

    def verdict(self, first: str, second: str, compared: Compared) -> Verdict:
        findings = self.findings(compared)
        probabilities = calibrated(findings, posterior_means("verdicts")[self.weight_set])
        return decide(first, second, findings, probabilities)


_evidence = lru_cache(maxsize=1)(CorpusEvidence)


@cache
def _english_evidence(is_small: bool) -> CorpusEvidence:
    return CorpusEvidence(Space.load(brown_folder()) if is_small else entail.default_space())
