"""Precision and recall of extracted phrases against a treebank's gold trees.

The extractors see no tree. A phrase is right if the gold tree has the same words in the
same roles (nsubj, obj, amod, with nouns only). A parser's phrase counts by its confidence.

    python benchmarks/entail_relations.py TREEBANK.conllu [GRAMMAR]
"""

import sys
import time
from collections.abc import Iterable, Iterator

from entail.arguments.from_grammar import Parser
from entail.arguments.patterns import Relation, clause, from_patterns, from_tree
from entail.phrases import NOMINAL
from entail.text.english import english_tagger
from entail.text.is_english import is_english
from induce import Sentence, read_corpus

SHAPES = ("sv", "vo", "svo", "an")


def adjacent(sentence: Sentence) -> Iterator[Relation]:
    """Extract by the trivial baseline: a noun next to a verb, or just after an adjective."""
    nouns = {word: (word, 1.0) for word, tag in enumerate(sentence.tags) if tag in NOMINAL}
    for word, tag in enumerate(sentence.tags):
        if tag == "VERB":
            yield from clause(word, nouns.get(word - 1), nouns.get(word + 1))
        elif tag == "ADJ" and word + 1 in nouns:
            yield Relation("an", word, (word + 1,))


def weights(extracted: Iterable[Iterable[Relation]]) -> dict[tuple, float]:
    return {
        (i, *r[:3]): r.weight
        for i, relations in enumerate(extracted)
        for r in relations
        if r.shape in SHAPES
    }


def report(name: str, extracted: dict[tuple, float], gold: dict[tuple, float]) -> None:
    cells = []
    for shape in SHAPES:
        of_shape = {key: weight for key, weight in extracted.items() if key[1] == shape}
        right = sum(weight for key, weight in of_shape.items() if key in gold)
        wanted = sum(key[1] == shape for key in gold)
        cells.append(
            f"{shape} {100 * right / sum(of_shape.values()):.0f} / {100 * right / wanted:.0f}"
        )
    print(f"{name:32}", "   ".join(cells))


def main(treebank: str, grammar: str | None = None) -> None:
    trees = list(read_corpus(treebank))
    gold = weights(map(from_tree, trees))
    given = [Sentence(s.words, s.tags) for s in trees]
    if not is_english(given):  # the tagger and the patterns are for English alone
        report("adjacent words", weights(map(adjacent, given)), gold)
        if grammar:
            with_features = [Sentence(s.words, s.tags, s.features) for s in trees]
            extracted = Parser.load(grammar).relations(with_features, with_features, english=False)
            report("grammar", weights(extracted), gold)
        return
    tagged = english_tagger().tag_all([s.words for s in trees])
    same = [
        a == b
        for s, t in zip(given, tagged, strict=True)
        for a, b in zip(s.tags, t.tags, strict=True)
    ]
    print(f"{len(same):,} words; the tagger gets {sum(same) / len(same):.1%} of their tags right")
    print("gold phrases:", {shape: sum(key[1] == shape for key in gold) for shape in SHAPES})
    print("precision / recall")
    for tags, sentences in (("gold tags", given), ("our tags", tagged)):
        report(f"adjacent words, {tags}", weights(map(adjacent, sentences)), gold)
        report(f"tag patterns, {tags}", weights(map(from_patterns, sentences)), gold)
        if grammar:
            start = time.process_time()
            extracted = weights(Parser.load(grammar).relations(sentences, sentences))
            report(f"grammar, {tags}", extracted, gold)
            print(f"  ({time.process_time() - start:.1f} CPU seconds)")


if __name__ == "__main__":
    main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else sys.exit(__doc__)
