"""Our enhanced dependencies against a treebank's own DEPS, beside a copy of the basic tree.

python benchmarks/enhanced.py FOLDER... [--trees N] [--development] [--by-label]

Each FOLDER is a treebank with DEPS. A grammar learns from the tags of its dev file, or else its
training file, and from N of its trees. It then enhances the gold trees of the test file, and its
own parses of them. --development scores the file that it learned from, less the trees taught.

An edge is "added" if the basic tree lacks it, and those are compared without subtypes. EULAS and
ELAS are the F1 of all edges, without and with subtypes. Edges of empty nodes count as missed.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from teaching import spaced

from induce import Parse, Sentence, induce_grammar, read_corpus
from induce.corpus.conllu_lines import DEPS, ID, rows_of
from induce.corpus.enhanced.tree import Edge
from induce.corpus.relations import base
from induce.corpus.sentence import without_tree
from induce.run.held_out_weights import choose_preferences

Edges = set[tuple[int, str, str, str]]
"""The sentence, the word, its head and the label."""
Graph = Sequence[Sequence[Edge]]


def gold_edges(sentences: Sequence[Sentence]) -> Edges:
    return {
        (number, row[ID], *edge.partition(":")[::2])
        for number, sentence in enumerate(sentences)
        for row in rows_of(sentence)
        for edge in row[DEPS].split("|")
        if edge != "_"
    }


def edges_of(graphs: Sequence[Graph]) -> Edges:
    return {
        (number, str(word), str(head), label)
        for number, graph in enumerate(graphs)
        for word, edges in enumerate(graph, 1)
        for head, label in edges
    }


def copied(trees: Sequence[Sentence | Parse]) -> Edges:
    return edges_of([[[arc] for arc in zip(t.heads, t.relations, strict=True)] for t in trees])


def without_subtypes(edges: Edges) -> Edges:
    return {(number, word, head, base(label)) for number, word, head, label in edges}


def f1(gold: Edges, found: Edges) -> float:
    return 200 * len(gold & found) / (len(gold) + len(found))


def slotted(parses: Sequence[Parse]) -> float:
    """The percentage of the verbs' arguments in the graph that fill a slot of a category."""
    numbers = [
        slot.number
        for parse in parses
        for predicate in parse.predicates
        if parse.universal_tags[predicate.id - 1] == "VERB"
        for slot in predicate.slots
        for filler in slot.fillers
        if (predicate.id, filler.relation) in parse.enhanced[filler.id - 1]
    ]
    return 100 - 100 * numbers.count(None) / len(numbers)


def rows_of_treebank(folder: Path, options: argparse.Namespace) -> Iterator[str]:
    train = list(read_corpus([*folder.glob("*dev.conllu"), *folder.glob("*train.conllu")][0]))
    test = train if options.development else list(read_corpus(next(folder.glob("*test.conllu"))))
    grammar = induce_grammar(
        map(without_tree, train),
        trees=[replace(tree, source=()) for tree in spaced(train, options.trees)],
        preferences=choose_preferences(train, test),
    )
    test = [sentence for sentence in test if not grammar.was_taught(sentence)]
    # The source lines hold the gold DEPS, which the parser would keep.
    kept = grammar.parse((replace(sentence, source=()) for sentence in test), keep_heads=True)
    for name, parses in ("gold", kept), ("ours", grammar.parse(map(without_tree, test))):
        yield f"| {folder.name} | {name} | {scored(test, list(parses), options.by_label)}"


def scored(test: Sequence[Sentence], parses: Sequence[Parse], by_label: bool) -> str:
    gold, basic, ours = gold_edges(test), copied(parses), edges_of([p.enhanced for p in parses])
    plain_gold, plain_basic, plain_ours = map(without_subtypes, (gold, basic, ours))
    wanted, added = plain_gold - without_subtypes(copied(test)), plain_ours - plain_basic
    scores = (
        *(100 * len(added & plain_gold) / len(added), 100 * len(wanted & plain_ours) / len(wanted)),
        *(f1(plain_gold, plain_ours), f1(plain_gold, plain_basic), f1(gold, ours), f1(gold, basic)),
    )
    lines = [f"{len(wanted):,} |" + "".join(f" {x:.1f} |" for x in (*scores, slotted(parses)))]
    if by_label:
        relations = {edge[:2]: edge[3] for edge in plain_basic}
        for name, edges in ("wrong", added - plain_gold), ("missed", wanted - plain_ours):
            counts = Counter(f"{relations.get(edge[:2], 'empty')}>{edge[3]}" for edge in edges)
            lines.append(f"  {name}: " + ", ".join(f"{k} {n}" for k, n in counts.most_common(12)))
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--trees", type=int, default=50)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--by-label", action="store_true", help="count the errors by relation")
    options = parser.parse_args()
    names = ["Added", "Precision", "Recall", "EULAS", "Copy", "ELAS", "Copy", "In a slot"]
    print("| Treebank | Trees |", " | ".join(names), "|\n|---|---|" + "---:|" * len(names))
    for folder in options.folders:
        print(*rows_of_treebank(folder, options), sep="\n", flush=True)


if __name__ == "__main__":
    main()
