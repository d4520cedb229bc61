"""Find the projective tree over which a derivation is built (Nivre and Nilsson 2005).

A word whose arc crosses another joins the derivation at an ancestor of its head, its *host*.
"""

from collections.abc import Sequence

from induce.corpus.trees import top_down
from induce.derivations.under_tree.tree import PUNCTUATION, RoleTree, children_of


def is_projective(heads: Sequence[int], children: Sequence[Sequence[int]]) -> bool:
    """Whether every subtree is an unbroken stretch of words."""
    first, last, size = list(range(len(heads))), list(range(len(heads))), [1] * len(heads)
    for word in reversed(top_down(children)):
        if last[word] - first[word] >= size[word]:
            return False
        if (head := heads[word]) >= 0:
            size[head] += size[word]
            if first[word] < first[head]:
                first[head] = first[word]
            if last[word] > last[head]:
                last[head] = last[word]
    return True


def hosts_of(tree: RoleTree) -> list[int]:
    """Each word's host. Further roots hang from the first, and punctuation gives way to words."""
    root, *others = tree.children[-1]
    if not others and is_projective(tree.heads, tree.children):
        return tree.heads
    wanted = [root if word in others else head for word, head in enumerate(tree.heads)]
    marks = [word for word, role in enumerate(tree.roles) if role == PUNCTUATION and word != root]
    words = sorted(set(range(len(wanted))) - set(marks))
    hosts = list(wanted)
    while crossing := _crossing(hosts, words):
        for word in crossing:
            hosts[word] = hosts[hosts[word]]
    if is_projective(hosts, children_of(hosts)):
        return hosts
    for mark in marks:
        hosts[mark] = max((word for word in words if word < mark), default=words[0])
    for mark in (*reversed(marks), *marks):
        if (neighbour := hosts[mark]) != wanted[mark]:
            hosts[mark] = wanted[mark]
            if not is_projective(hosts, children_of(hosts)):
                hosts[mark] = neighbour
    return hosts


def _crossing(heads: Sequence[int], words: Sequence[int]) -> list[int]:
    """The words to lift next: those with the shortest arcs over a word that is not the head's."""
    below = [0] * len(heads)
    for word in words:
        below[word] = 1 << word
    everything = sum(below)
    for word in reversed(top_down(children_of(heads))):
        if heads[word] >= 0:
            below[heads[word]] |= below[word]
    lengths = {
        word: abs(word - head)
        for word in words
        if (head := heads[word]) >= 0 and abs((1 << word) - (1 << head)) & everything & ~below[head]
    }
    shortest = min(lengths.values(), default=0)
    # Lifting them all at once is quicker, and only a long tangle is worth a worse result.
    return [word for word in lengths if lengths[word] == shortest or len(lengths) > 8]
