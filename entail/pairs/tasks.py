"""Entailment tasks from a corpus and WordNet, after section 7 of the paper.

Each word of an attested phrase is replaced by a hypernym. The result is a positive pair if it is
attested too, and the reversed pair is a negative one.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import TypeAlias

import numpy as np
from scipy.spatial import KDTree

from entail.pairs.hypernyms import Hypernyms, wordnet_hypernyms
from entail.phrases import Pair, Phrase
from entail.space import Space
from induce.system.errors import InputError

TASKS = ("sv", "vo", "svo")
SPLITS = ("test", "dev", "all")
DEV_SHARE = 0.35
MAX_PAIRS = 400
"""Positive pairs in each of development and test."""
MAX_REUSE = 12
"""Pairs in one split that may share a word and its hypernym."""
MIN_FREQUENCY = 10
MATCH_TOLERANCE = 1.0
"""How far a pair's log frequency ratios may lie from the negatives of its partner's."""

_LOG_UNITS = 2**16
_Candidate: TypeAlias = tuple[Phrase, Phrase]


class NoPairs(InputError):
    """The space's corpus attests no pair of the task."""


def make_task(
    space: Space,
    task: str,
    *,
    matched: bool = False,
    split: str = "test",
    hypernyms: Hypernyms | None = None,
) -> list[Pair]:
    """Make the pairs of `sv`, `vo` or `svo` for an English space, each followed by its reverse.

    With `matched`, word frequency tells nothing about which phrase is the more general.
    `hypernyms` replaces WordNet: it maps `NOUN` and `VERB` to a table from lemma to hypernyms.
    """
    if task not in TASKS or split not in SPLITS:
        raise InputError(
            f"Choose a task from {', '.join(TASKS)} and a split from {', '.join(SPLITS)}; "
            f"not '{task}' and '{split}'."
        )
    candidates = _candidates(space, task, wordnet_hypernyms() if hypernyms is None else hypernyms)
    pairs = []
    for part in ("dev", "test") if split == "all" else (split,):
        in_part = [c for c in candidates if split_of(space.lemmas[c[0].head]) == part]
        groups = _mirrored(space, in_part) if matched else ([c] for c in in_part)
        for candidate in _varied(groups):
            first, second = (" ".join(space.lemmas[w] for w in side.words) for side in candidate)
            pairs += [Pair(first, second, True, shape=task), Pair(second, first, False, shape=task)]
    if not pairs:
        name = f"matched {task}" if matched else task
        raise NoPairs(
            f"The space's corpus has no {name} pairs: they need English "
            "phrases whose hypernyms occur too. Build it from more text, or give --pairs FILE."
        )
    return pairs


def split_of(verb: str) -> str:
    """Choose `dev` or `test` by a hash of the narrower verb, the same in every corpus and task."""
    return "dev" if hashlib.sha256(verb.encode()).digest()[0] < 256 * DEV_SHARE else "test"


def _candidates(space: Space, task: str, hypernyms: Hypernyms) -> list[_Candidate]:
    """List the attested pairs, best first. A pair ranks by the rarer of its phrases."""
    if task != "sv" and "TRANSITIVE" in hypernyms:
        hypernyms = hypernyms | {"VERB": hypernyms["TRANSITIVE"]}
    common = {
        key: row for key, row in space.rows.items() if space.frequencies[row] >= MIN_FREQUENCY
    }
    above = {
        row: [common[name, tag] for name in hypernyms[tag][lemma] if (name, tag) in common]
        for (lemma, tag), row in common.items()
        if lemma in hypernyms.get(tag, ())
    }

    def halves(shape: str) -> dict[tuple[int, int], list[tuple[int, int, float]]]:
        """Map a verb and its hypernym to each noun, its hypernym, and the rarer phrase's count."""
        table = space.attested[shape]
        verbs, nouns = (np.bincount(column, table.counts)[column] for column in table.words.T)
        # A phrase that is no commoner than chance would make it is mostly a slip of the parse.
        kept = table.counts * table.counts.sum(dtype=float) >= verbs * nouns
        keys = map(tuple, table.words[kept].tolist())
        seen = dict(zip(keys, table.counts[kept].tolist(), strict=True))
        by_verbs: dict[tuple[int, int], list[tuple[int, int, float]]] = {}
        for (verb, noun), count in seen.items():
            for general in product(above.get(verb, ()), above.get(noun, ())):
                if general in seen:
                    step = noun, general[1], min(count, seen[general])
                    by_verbs.setdefault((verb, general[0]), []).append(step)
        return by_verbs

    parts = [halves(shape) for shape in (("sv", "vo") if task == "svo" else (task,))]
    scored = []
    for verbs in parts[0]:
        best = (sorted(part.get(verbs, ()), key=lambda nouns: -nouns[2])[:30] for part in parts)
        for choice in product(*best):
            narrow, general, counts = zip(*choice, strict=True)
            if len({space.lemmas[word] for word in narrow + general}) == 2 * len(narrow):
                pair = Phrase.of(task, verbs[0], narrow), Phrase.of(task, verbs[1], general)
                scored.append((-min(counts), _shuffled(space, pair), pair))
    return [pair for *_, pair in sorted(scored)]


def _shuffled(space: Space, pair: _Candidate) -> bytes:
    """Hash a pair, so that ties have a fixed order that ignores frequency and the alphabet."""
    text = " ".join(space.lemmas[word] for side in pair for word in side.words)
    return hashlib.sha256(text.encode()).digest()


def _mirrored(space: Space, candidates: list[_Candidate]) -> Iterator[list[_Candidate]]:
    """Yield couples of pairs whose frequency ratios are opposite, word by word.

    If one pair's verb is three times commoner than its hypernym, its partner's is three times
    rarer, and likewise each noun. So neither the phrase's frequency nor any one word's helps.
    """
    if not candidates:
        return
    counts = space.frequencies[np.array([[side.words for side in c] for c in candidates])]
    # In whole units, so that the last bit of a logarithm never decides between two partners.
    logs = np.rint(np.log(counts) * _LOG_UNITS)
    ratios = logs[:, 1] - logs[:, 0]
    tree, free = KDTree(ratios), np.ones(len(ratios), bool)
    # The nearest partner is more often too common than too rare, so each makes up for the last.
    excess = np.zeros(ratios.shape[1])
    for i in np.flatnonzero(ratios.sum(axis=1) < 0):
        near = np.sort(tree.query_ball_point(-ratios[i], MATCH_TOLERANCE * _LOG_UNITS)).astype(int)
        near = near[free[near] & (np.sign(ratios[near]) == -np.sign(ratios[i])).all(axis=1)]
        near = near[ratios[near].sum(axis=1) > 0]
        if len(near):
            partner = near[np.abs(ratios[near] + ratios[i] + excess).sum(axis=1).argmin()]
            excess += ratios[partner] + ratios[i]
            free[partner] = False
            yield [candidates[i], candidates[partner]]


def _varied(groups: Iterator[list[_Candidate]]) -> list[_Candidate]:
    """Take whole groups, but let no word with its hypernym fill the task."""
    uses: Counter[tuple[int, int]] = Counter()
    chosen: list[_Candidate] = []
    for group in groups:
        steps = [step for u, v in group for step in zip(u.words, v.words, strict=True)]
        if all(uses[step] < MAX_REUSE for step in steps):
            uses.update(steps)
            chosen += group
            if len(chosen) >= MAX_PAIRS:
                break
    return chosen
