"""Join the analyses of a sentence's pieces into one parse, and put its punctuation back."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, chain, pairwise

import numpy as np

from induce.ccg.category import PUNCT, Category, S
from induce.ccg.combinators import Rule
from induce.ccg.derivation import Derivation
from induce.corpus.sentence import Sentence
from induce.derivations.pieces import Analysis, ChartParse
from induce.heads import Scheme
from induce.hypotheses.grammar_space import GrammarSpace


def combine(
    rule: Rule,
    scheme: Scheme,
    left: Derivation,
    right: Derivation,
    marks: Sequence[Derivation] = (),
) -> Derivation:
    """Apply `rule`. Punctuation between the children goes with the one that is not the head."""
    children, head = [left, right], int(scheme.head_is_right(rule))
    if rule.changed:
        name = rule.name[0] + "T" if rule.role == "raised" else "TC"
        children[1 - rule.head_right] = Derivation(
            rule.changed, name, (children[1 - rule.head_right],)
        )
    if marks:
        children[1 - head] = absorb(children[1 - head], marks, after=bool(head))
    return Derivation(rule.parent.category, rule.name, tuple(children), head)


def absorb(node: Derivation, marks: Sequence[Derivation], after: bool) -> Derivation:
    """Attach punctuation marks after the node, or before it."""
    for mark in marks if after else reversed(marks):
        node = Derivation(
            node.category, "punct", (node, mark) if after else (mark, node), int(not after)
        )
    return node


def assemble(
    space: GrammarSpace,
    scheme: Scheme,
    sentence: Sentence,
    positions: Sequence[int],
    parts: Sequence[Analysis],
    log_total: float | None,
    draws: int,
) -> ChartParse:
    """Join the analyses `parts`, which cover the words at `positions`, into one parse.

    The root of each part depends on the root of the main one.
    """
    size = len(sentence)
    heads, head_posterior, category_posterior = [-1] * size, [0.0] * size, [1.0] * size
    categories = [PUNCT] * size
    for word, symbol in zip(positions, chain(*(part.symbols for part in parts)), strict=True):
        categories[word] = space.symbols[symbol].category

    ends = accumulate((len(part.symbols) for part in parts), initial=0)
    spans = [positions[start:end] for start, end in pairwise(ends)]
    roots = []
    for part, span in zip(parts, spans, strict=True):
        for index, word in enumerate(span):
            heads[word] = span[part.heads[index]] + 1 if part.heads[index] >= 0 else -1
            head_posterior[word] = part.head_posterior[index]
            category_posterior[word] = part.category_posterior[index]
            for mark in range(span[index - 1] + 1, word) if index else ():
                heads[mark] = span[part.gap_heads[index]] + 1
                head_posterior[mark] = part.gap_posterior[index]
        roots.append(span[part.heads.index(-1)])
    if not parts:  # The sentence has only punctuation, and its first mark is the root.
        spans, roots = [[0]], [0]

    # The main part is the first clause, or else the longest fragment.
    clauses = [index for index, part in enumerate(parts) if _category(space, part) == S]
    main = clauses[0] if clauses else max(range(len(spans)), key=lambda index: len(spans[index]))
    root = roots[main]
    for word in range(size):
        if heads[word] < 0 and word != root:
            heads[word] = root + 1
            head_posterior[word] = head_posterior[root] if len(parts) == 1 else 0.0
    heads[root] = 0

    # Marks between fragments go with the fragment that is further from the main one.
    for right in range(1, len(spans)):
        owner = right - 1 if right <= main else right
        start, end = spans[right - 1][-1] + 1, spans[right][0]
        heads[start:end] = [roots[owner] + 1] * (end - start)

    # Punctuation and the roots of fragments were not drawn, and have one head in all the draws.
    sampled_heads = np.tile(np.array(heads, np.int16), (draws, 1))
    for part, span, top in zip(parts, spans, roots, strict=False):
        sampled_heads[:, span] = np.append(np.add(span, 1), heads[top])[part.sampled_heads]
    return ChartParse(
        sentence,
        partial(_joined, space, scheme, sentence, categories, parts, spans, main),
        categories,
        np.array(heads),
        np.array(head_posterior),
        np.array(category_posterior),
        sampled_heads,
        log_probability=log_total,
        log_posterior=None if log_total is None else min(parts[0].log_weight - log_total, 0.0),
    )


def _category(space: GrammarSpace, part: Analysis) -> Category:
    symbol = space.rules[part.nodes[0][3]].parent if part.nodes else space.symbols[part.symbols[0]]
    return symbol.category


def _joined(
    space: GrammarSpace,
    scheme: Scheme,
    sentence: Sentence,
    categories: Sequence[Category],
    parts: Sequence[Analysis],
    spans: Sequence[Sequence[int]],
    main: int,
) -> Derivation:
    """The derivations of the parts, joined to that of the `main` one."""
    leaves = [
        Derivation(category, "lex", (), 0, word, tag)
        for category, word, tag in zip(categories, sentence.words, sentence.tags, strict=True)
    ]
    pairs = zip(parts, spans, strict=False)
    trees = [_derivation(space, scheme, part, span, leaves) for part, span in pairs] or leaves[:1]
    for right in range(1, len(spans)):
        owner = right - 1 if right <= main else right
        marks = leaves[spans[right - 1][-1] + 1 : spans[right][0]]
        trees[owner] = absorb(trees[owner], marks, after=owner < right)
    whole = trees[main]
    for tree in trees[main + 1 :]:
        whole = Derivation(whole.category, "join", (whole, tree), 0)
    for tree in reversed(trees[:main]):
        whole = Derivation(whole.category, "join", (tree, whole), 1)
    whole = absorb(whole, leaves[: spans[0][0]], after=False)
    return absorb(whole, leaves[spans[-1][-1] + 1 :], after=True)


def _derivation(
    space: GrammarSpace,
    scheme: Scheme,
    part: Analysis,
    positions: Sequence[int],
    leaves: Sequence[Derivation],
) -> Derivation:
    built = {(index, index + 1): leaves[word] for index, word in enumerate(positions)}
    for start, split, end, rule in reversed(part.nodes):
        marks = leaves[positions[split - 1] + 1 : positions[split]]
        left, right = built[start, split], built[split, end]
        built[start, end] = combine(space.rules[rule], scheme, left, right, marks)
    return built[0, len(positions)]
