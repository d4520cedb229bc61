"""The DEPS column: write a graph into it, and tell a user's graph from one that we proposed.

A graph belongs to one tree. It is kept whole, with its empty nodes, while that tree stands.
"""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache

from induce.corpus.conllu_lines import (
    DEPREL,
    DEPS,
    HEAD,
    ID,
    MISC,
    Row,
    misc_value,
    place_of_row,
    set_misc,
    word_rows,
)
from induce.corpus.enhanced.tree import Edge
from induce.corpus.orthography import spelling
from induce.corpus.relations import NO_RELATION
from induce.corpus.sentence import Sentence

DEPS_PROPOSAL = "DepsProposal"
"""The item of MISC, on the first word, that holds a digest of the DEPS that we wrote."""
_EDGE = re.compile(r"([0-9]{1,4})(\.[0-9]+)?:(\S+)")


def users_graph(
    sentence: Sentence, heads: Sequence[int | None], relations: Sequence[str]
) -> dict[str, Row]:
    """Return, by ID, the rows whose DEPS the user wrote, if they did so for this tree."""
    rows = [line.split("\t") for line in sentence.source if line[0] != "#"]
    graph = {row[ID]: row for row in rows if _EDGE.match(row[DEPS])}
    words = word_rows(rows)
    if not graph or len(words) != len(heads) or not all(map(_has_arc, words, heads, relations)):
        return {}
    if (stated := misc_value(words[0][MISC], DEPS_PROPOSAL)) == "_":
        return graph
    # An editor that splits a word renumbers our edges, but does not correct them.
    return graph if stated != _digest(words) and all(map(_is_in_graph, words)) else {}


def with_graph(rows: list[Row], graph: dict[str, Row]) -> list[Row]:
    """Replace the DEPS and the empty nodes of `rows` with those of a user's `graph`."""
    rows = [row for row in rows if "." not in row[ID]]
    for row in rows:
        row[DEPS] = graph[row[ID]][DEPS] if row[ID] in graph else "_"
        if DEPS_PROPOSAL in row[MISC]:
            set_misc(row, {DEPS_PROPOSAL: "_"})
    width = len(rows[0])
    empty = [(row + ["_"] * width)[:width] for name, row in graph.items() if "." in name]
    return sorted(rows + empty, key=place_of_row) if empty else rows


def propose(words: list[Row], edges: Sequence[tuple[Edge, ...]]) -> None:
    """Fill each word's DEPS that is blank. A graph that is all ours adds its digest to MISC."""
    is_ours = True
    for row, cell in zip(words, map(_cell, edges), strict=True):
        if row[DEPS] == "_":
            row[DEPS] = cell
        else:
            is_ours = False
    if is_ours:
        words[0][MISC] += f"|{DEPS_PROPOSAL}={_digest(words)}"


def is_proposed(rows: list[Row]) -> bool:
    return misc_value(word_rows(rows)[0][MISC], DEPS_PROPOSAL) != "_"


def edges_between_words(graph: dict[str, Row], count: int) -> list[list[Edge]]:
    """List the edges of each of `count` words, without those that hang on an empty node."""
    cells = (graph[name][DEPS] if name in graph else "" for name in map(str, range(1, count + 1)))
    return [
        [
            (int(edge[1]), edge[3])
            for edge in map(_EDGE.fullmatch, cell.split("|"))
            if edge and not edge[2] and int(edge[1]) <= count
        ]
        for cell in cells
    ]


@lru_cache(1 << 14)
def _cell(edges: tuple[Edge, ...]) -> str:
    return "|".join([f"{head}:{label}" for head, label in edges])


def _has_arc(row: Row, head: int | None, relation: str) -> bool:
    """Whether an arc has the row's HEAD and DEPREL, so far as the row gives them."""
    is_same_head = not row[HEAD].isdigit() or row[HEAD] == str(head)
    return is_same_head and (
        row[DEPREL] in (NO_RELATION, relation) or spelling(row[DEPREL]) == spelling(relation)
    )


def _is_in_graph(row: Row) -> bool:
    """Whether a word's DEPS has its basic arc, or one of the edges that may replace that."""
    arc = f"{row[HEAD]}:{row[DEPREL].partition(':')[0]}"
    return row[DEPREL] == "orphan" or any(
        edge.startswith(arc) or edge.endswith(":ref") or "." in edge
        for edge in row[DEPS].split("|")
    )


def _digest(words: list[Row]) -> str:
    text = "\0".join([row[DEPS] for row in words])
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=4).hexdigest()
