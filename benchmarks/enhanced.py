"""How well the enhanced graph that a gold tree implies matches a treebank's own DEPS.

python benchmarks/enhanced.py FILE...

An edge is "added" if the basic tree lacks it. Those are compared without subtypes, and ELAS
compares all edges with theirs. Edges of empty nodes count as missed, and edges to the root that
some treebanks give to its conjuncts too. The baseline copies the basic tree, and so adds nothing.
With --by-label, the errors are counted for each relation and label.
"""

import argparse
from collections import Counter
from pathlib import Path

from induce import read_corpus
from induce.corpus.conllu_lines import DEPS, ID, rows_of
from induce.corpus.enhanced.graph import enhanced_graph
from induce.corpus.relations import base

Edges = set[tuple[int, str, str, str]]
"""The sentence, the word, its head and the label."""


def edges_of(path: Path) -> tuple[Edges, Edges, Edges]:
    """The gold graph, the basic tree and our graph."""
    gold: Edges = set()
    basic: Edges = set()
    ours: Edges = set()
    for number, sentence in enumerate(read_corpus(path)):
        assert sentence.heads and sentence.relations
        for row in rows_of(sentence):
            for edge in row[DEPS].split("|") if row[DEPS] != "_" else ():
                head, _, label = edge.partition(":")
                gold.add((number, row[ID], head, label))
        graph = enhanced_graph(sentence, sentence.tags, sentence.heads, sentence.relations)
        arcs = zip(sentence.heads, sentence.relations, graph, strict=True)
        for word, (head, label, edges) in enumerate(arcs, 1):
            basic.add((number, str(word), str(head), label))
            ours.update((number, str(word), str(head), label) for head, label in edges)
    return gold, basic, ours


def without_subtypes(edges: Edges) -> Edges:
    return {(number, word, head, base(label)) for number, word, head, label in edges}


def f1(gold: Edges, found: Edges) -> float:
    return 200 * len(gold & found) / (len(gold) + len(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--by-label", action="store_true")
    options = parser.parse_args()
    print("| File | Added in gold | Precision | Recall | EULAS | Copy | ELAS | Copy |")
    print("|---|" + "---:|" * 7)
    for path in options.files:
        gold, basic, ours = edges_of(path)
        plain_gold, plain_basic, plain_ours = map(without_subtypes, (gold, basic, ours))
        wanted, added = plain_gold - plain_basic, plain_ours - plain_basic
        right = len(wanted & added)
        scores = (
            *(100 * right / max(len(added), 1), 100 * right / max(len(wanted), 1)),
            *(f1(plain_gold, plain_ours), f1(plain_gold, plain_basic)),
            *(f1(gold, ours), f1(gold, basic)),
        )
        print(f"| {path.stem} | {len(wanted):,} |", " | ".join(f"{x:.1f}" for x in scores), "|")
        if options.by_label:
            relations = {edge[:2]: edge[3] for edge in plain_basic}
            for name, edges in ("wrong", added - wanted), ("missed", wanted - added):
                counts = Counter(f"{relations.get(e[:2], 'empty')}>{e[3]}" for e in edges)
                print(f"  {name}:", ", ".join(f"{k} {n}" for k, n in counts.most_common(12)))


if __name__ == "__main__":
    main()
