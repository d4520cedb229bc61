"""The word model without WordNet: on public word pairs, matched tasks and hard negatives.

python benchmarks/entail_words.py LEXICAL [--space DIR] [--split dev]

LEXICAL is a folder with wbless.tsv and hyperlex_rnd.tsv, as in facebookresearch/hypernymysuite.
Of these, only pairs whose words are both test words count, so the fit saw neither. A word that the
space lacks stays in, with the count 2.
"""

import argparse
from pathlib import Path

import numpy as np
from entail_results import heading, row
from scipy.special import expit

from entail import Space, default_space, evaluate, hard_task, make_task, read_pairs
from entail.lexical.evidence import CorpusEvidence
from entail.lexical.model import log_odds
from entail.pairs.tasks import TASKS, split_of
from entail.scoring.statistics import auc


def word_pairs(space: Space, folder: Path, split: str) -> None:
    evidence = CorpusEvidence(space)
    sources = evidence.sources
    heading(
        "Data",
        "Pairs",
        "Frequency",
        "Entropy",
        *(f"Up to {s}" for s in sources),
        "Mean p",
        "Share true",
    )
    for name, file in {"WBLESS": "wbless.tsv", "HyperLex": "hyperlex_rnd.tsv"}.items():
        pairs = read_pairs(folder / file)
        pairs = [
            p for p in pairs if ({split_of(w) for w in p[:2]} == {"test"}) == (split == "test")
        ]
        looked_up = [
            [space.find(w, "VERB" if p.shape == "v" else "NOUN") for w in p[:2]] for p in pairs
        ]
        rows = np.array([[-1 if word is None else word for word in pair] for pair in looked_up])
        entropies = space.entropies(np.arange(len(space.lemmas)))
        traits = np.log(np.append(space.frequencies, 2)), np.append(entropies, 0)
        scores = [trait[rows] @ [-1, 1] for trait in traits]
        for last in range(len(sources)):
            evidence.sources = sources[: last + 1]
            scores.append(expit(log_odds(evidence, *rows.T)))
        labels = np.array([pair.entails for pair in pairs])
        aucs = (auc(labels, system) for system in scores)
        row(name, f"{len(pairs):,}", *aucs, float(scores[-1].mean()), float(labels.mean()))


def phrases(space: Space, split: str) -> None:
    heading("Task", "Negatives", "Rows", "Frequency", "Entropy", "`add`, `sapinc`", "All evidence")
    for task in TASKS:
        plain = evaluate(space, {"reverse, plain": make_task(space, task, split=split)})
        kinds = hard_task(space, task, split=split)
        everything = list(dict.fromkeys(pair for group in kinds.values() for pair in group))
        hard = evaluate(space, kinds | {"all hard": everything})
        for kind, (size, *aucs) in (
            (k, v.values()) for k, v in (plain.by_kind | hard.by_kind).items()
        ):
            row(f"`{task}`", kind, f"{size:,}", *aucs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexical", type=Path)
    parser.add_argument("--space", type=Path)
    parser.add_argument("--split", choices=("test", "dev"), default="test")
    options = parser.parse_args()
    chosen = Space.load(options.space) if options.space else default_space()
    word_pairs(chosen, options.lexical, options.split)
    phrases(chosen, options.split)
