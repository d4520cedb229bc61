"""Rebuild the weights that guess a word's tag from its gloss.

python -m fitting.glosses --data-dir DIR [--out FOLDER]

DIR holds treebanks/ and pool/, each with a folder for each treebank. Its field/ is the test bed,
and is never read. The wordnets come from the data cache.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer

from fitting.gloss_lexicon import fit_lexicon, word_counts
from induce.corpus.tagsets import UNIVERSAL
from induce.maths import Choices, posterior_mode
from induce.readers.read import read_corpus
from induce.tagging.glosses.lexicon import GlossLexicon
from induce.tagging.glosses.model import FITTED, GlossModel
from induce.tagging.glosses.prior import evidence
from induce.tagging.glosses.weights import TagWeights

TaggedGlosses = Counter[tuple[str, str]]
"""How often each gloss has each tag in one text."""
GLOSSED = ("Ancient_Hebrew-PTNK", "Classical_Armenian-CAVaL", "Haitian_Creole-Autogramm")
SCALE, LEAST_WEIGHT = 0.15, 0.07


def tagged_glosses(files: Iterable[Path]) -> TaggedGlosses:
    return Counter(
        (gloss, tag)
        for sentence in read_corpus(sorted(files))
        for gloss, tag in zip(sentence.glosses or (), sentence.tags, strict=False)
        if gloss not in ("", "_")
    )


def fit_departures(texts: Sequence[TaggedGlosses], lexicon: GlossLexicon) -> TagWeights:
    """Find the posterior mode of `models.choice`, in which each glossed word chooses its tag.

    A text tags one gloss alike throughout, so n uses count as the square root of n. Each text also
    has weights for its own conventions, which are then dropped.
    """
    priors, features, tags = [], [], []
    for number, text in enumerate(texts):
        language = GlossModel(lexicon, TagWeights.of({})).language(gloss for gloss, _ in text)
        for (gloss, tag), count in sorted(text.items()):
            prior, names = evidence(gloss, lexicon, language)
            uses = round(count**0.5)
            priors += uses * [prior]
            features += uses * [dict.fromkeys([*names, *(f"{number}:{n}" for n in names)], 1)]
            tags += uses * [UNIVERSAL.index(tag)]
    columns = DictVectorizer(dtype=np.float32)
    design = sparse.kron(
        columns.fit_transform(features), np.eye(len(UNIVERSAL), dtype=np.float32), "csr"
    )
    choices = Choices(
        sparse.csr_array(design), np.log(priors), np.array(tags), np.ones(len(tags), bool)
    )
    rows = posterior_mode(choices, SCALE, steps=200).reshape(-1, len(UNIVERSAL))
    named = zip(columns.feature_names_, rows, strict=True)
    return TagWeights.of(
        {
            name: row
            for name, row in named
            if not name[0].isdigit() and abs(row).max() > LEAST_WEIGHT
        }
    )


def training_texts(data_dir: Path) -> list[TaggedGlosses]:
    return [tagged_glosses(data_dir.glob(f"pool/UD_{name}/*.conllu")) for name in GLOSSED]


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir", type=Path, required=True)
    options.add_argument("--out", type=Path, default=FITTED)
    args = options.parse_args()
    lexicon = GlossLexicon(fit_lexicon(word_counts(args.data_dir)))
    GlossModel(lexicon, fit_departures(training_texts(args.data_dir), lexicon)).save(args.out)


if __name__ == "__main__":
    main()
