"""How often a treebank's own tags (XPOS) are mapped to its gold UPOS, from their names alone.

    python benchmarks/tag_names.py FOLDER... [--part train] [--errors]

Each FOLDER holds one folder of CoNLL-U files for each treebank. The ceiling maps each XPOS to its
commonest UPOS. Punctuation is left out, and so are treebanks whose XPOS is missing or repeats UPOS.
"""

import argparse
import logging
from collections import Counter
from pathlib import Path
from statistics import mean

from induce import Sentence, read_corpus
from induce.corpus.sentence import MAX_TAGS
from induce.corpus.tagsets import UNKNOWN, universal_tags
from induce.output.screen import table


def measure(file: Path, show_errors: bool) -> tuple[float, float, float] | None:
    """Return the percent of words mapped rightly, left unmapped, and mapped rightly at best."""
    sentences = [sentence for sentence in read_corpus(file) if sentence.fine_tags]
    tagged = [Sentence(sentence.words, sentence.fine_tags or ()) for sentence in sentences]
    pairs = Counter(
        (fine, gold)
        for sentence, retagged in zip(sentences, tagged, strict=True)
        for fine, gold in zip(retagged.tags, sentence.tags, strict=True)
        if fine != "_" and gold != "PUNCT"
    )
    best = {fine: count for (fine, _), count in reversed(pairs.most_common())}
    repeated = sum(count for (fine, gold), count in pairs.items() if fine == gold)
    if not 5 <= len(best) < MAX_TAGS or repeated > 0.9 * pairs.total():
        return None
    mapped = universal_tags(tagged)
    wrong = Counter({pair: n for pair, n in pairs.items() if mapped[pair[0]] != pair[1]})
    if show_errors:
        errors = (f"{fine}>{mapped[fine]} ({gold} {n})" for (fine, gold), n in wrong.most_common(9))
        print(file.parent.name, *errors)
    unmapped = sum(count for (fine, _), count in pairs.items() if mapped[fine] == UNKNOWN)
    percent = 100 / pairs.total()
    return 100 - percent * wrong.total(), percent * unmapped, percent * sum(best.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--part", default="test")
    parser.add_argument("--errors", action="store_true")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    files = (file for path in options.folders for file in path.glob(f"*/*{options.part}.conllu"))
    rows = {f.parent.name: row for f in sorted(files) if (row := measure(f, options.errors))}
    rows[f"mean of {len(rows)}"] = tuple(map(mean, zip(*rows.values(), strict=True)))
    lines = [(name, *(f"{share:.1f}" for share in row)) for name, row in rows.items()]
    print(table([("treebank", "right", "unmapped", "ceiling"), *lines], "<>>>"))


if __name__ == "__main__":
    main()
