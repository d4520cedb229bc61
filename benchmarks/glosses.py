"""Tags from glosses alone, on the glossed field treebanks, and the speed of reading glosses.

python benchmarks/glosses.py DIR [train]

The words scored are those that have a gloss, punctuation aside, in the test or the training files.
"""

import sys
import time
from collections import Counter
from itertools import islice, product
from pathlib import Path

import numpy as np

from fitting.glosses import TaggedGlosses, fit_departures, tagged_glosses, training_texts
from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.glosses import gloss_log_probabilities, read_gloss, ud_features
from induce.tagging.glosses.model import GlossModel, shipped_model
from induce.tagging.glosses.weights import TagWeights

TREEBANKS = ("Hausa", "Naija", "Yoruba", "Gbaya", "Chukchi")
COLUMNS = (
    *("Treebank", "Glossed in", "Words", "Commonest tag", "English lexicon", "Prior"),
    *("Shipped", "Mean confidence", "With the other four"),
)
LEAST_WORDS = 500


def right_and_confidence(model: GlossModel, text: TaggedGlosses) -> tuple[float, float]:
    glosses, tags = zip(*text, strict=True)
    scores = model.log_probabilities(glosses, model.language(glosses))
    is_right = np.array(UNIVERSAL)[scores.argmax(1)] == tags
    return tuple(100 * np.average([is_right, np.exp(scores.max(1))], 1, list(text.values())))


def english_tag(gloss: str) -> str:
    """The likeliest tag of the first lexical word in the fitted English lexicon, or else NOUN."""
    weights = shipped_model().lexicon.weights
    feature = f"en {read_gloss(gloss).stem.partition(' ')[0]}"
    return UNIVERSAL[weights.total([feature]).argmax()] if feature in weights else "NOUN"


def accuracy_table(data_dir: Path, part: str) -> None:
    def read(name: str, part: str) -> TaggedGlosses:
        return tagged_glosses(data_dir.glob(f"field/*{name}*/{part}.conllu"))

    model, others, rows = shipped_model(), training_texts(data_dir), []
    train = {name: read(name, "train") for name in TREEBANKS}
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for name in TREEBANKS:
        text = Counter({pair: n for pair, n in read(name, part).items() if pair[1] != "PUNCT"})
        if text.total() < LEAST_WORDS:
            continue
        texts = others + [train[other] for other in TREEBANKS if other != name]
        wider = model._replace(departures=fit_departures(texts, model.lexicon))
        tags = Counter(tag for _, tag in text.elements())
        row = [
            100 * max(tags.values()) / text.total(),
            100 * np.mean([english_tag(gloss) == tag for gloss, tag in text.elements()]),
            right_and_confidence(model._replace(departures=TagWeights.of({})), text)[0],
            *right_and_confidence(model, text),
            right_and_confidence(wider, text)[0],
        ]
        rows.append(row)
        language = model.language(gloss for gloss, _ in text)
        print(f"| {name} | {language} | {text.total():,} |", *(f"{x:.1f} |" for x in row))
    print("| Mean | | |", *(f"{x:.1f} |" for x in np.mean(rows, 0)))


def speed(data_dir: Path) -> None:
    start = time.process_time()
    gloss_log_probabilities(["dog-PL"])
    print(f"Loading: {time.process_time() - start:.2f} s")
    stems = sorted({gloss for text in training_texts(data_dir) for gloss, _ in text})
    affixes = product(("1SG", "2PL", "3SG", "3DU", "CAUS", "NEG"), ("PST", "FUT", "ERG", "LOC.PL"))
    affixed = (f"{a}-{stem}-{b}{c}" for a, b in affixes for c in ("", "=FOC") for stem in stems)
    glosses = list(islice(affixed, 100_000))
    for name, run in (
        ("Tags", gloss_log_probabilities),
        ("Features", lambda g: [*map(ud_features, g)]),
    ):
        start = time.process_time()
        run(glosses)
        print(f"{name} of {len(glosses):,} distinct glosses: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    speed(Path(sys.argv[1]))
    accuracy_table(Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else "test")
