"""Build a `Parse` from the analyses of a sentence's pieces, putting its punctuation back."""

from collections.abc import Callable, Sequence

import numpy as np
from jaxtyping import Int

from induce.ccg.category import PUNCT, S
from induce.ccg.combinators import Rule
from induce.ccg.derivation import Derivation, Parse
from induce.corpus.sentence import Sentence
from induce.derivations.pieces import Analysis
from induce.heads import Scheme
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import Reading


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
        children[1 - head] = _absorb(children[1 - head], marks, after=bool(head))
    return Derivation(rule.parent.category, rule.name, tuple(children), head)


def _absorb(node: Derivation, marks: Sequence[Derivation], after: bool) -> Derivation:
    for mark in marks if after else reversed(marks):
        node = Derivation(
            node.category, "punct", (node, mark) if after else (mark, node), int(not after)
        )
    return node


def assemble(
    space: GrammarSpace,
    scheme: Scheme,
    sentence: Sentence,
    reading: Reading,
    parts: Sequence[Analysis],
    log_total: float | None,
) -> Parse:
    """`parts` cover the words in order. Each but the main one depends on the main one's root."""
    size, positions = len(sentence), reading.positions
    heads, head_confidence, category_confidence = [-1] * size, [0.0] * size, [1.0] * size
    categories = [PUNCT] * size
    for at, symbol in zip(positions, (own for part in parts for own in part.symbols), strict=True):
        categories[at] = space.symbols[symbol].category
    words = [
        Derivation(category, "lex", (), 0, word, tag)
        for category, word, tag in zip(categories, sentence.words, sentence.tags, strict=True)
    ]
    if not parts:
        heads = [0] + [1] * (size - 1)
        whole = _absorb(words[0], words[1:], after=True)
        return Parse(
            sentence,
            whole,
            tuple(heads),
            tuple(head_confidence),
            tuple(category_confidence),
            False,
            None,
        )

    trees, roots, offset = [], [], 0
    for part in parts:
        own = positions[offset : offset + len(part.symbols)]
        offset += len(own)
        for index, at in enumerate(own):
            heads[at] = own[part.heads[index]] + 1 if part.heads[index] >= 0 else -1
            head_confidence[at] = part.head_confidence[index]
            category_confidence[at] = part.category_confidence[index]
            for mark in range(own[index - 1] + 1, at) if index else ():
                heads[mark] = own[part.gap_heads[index]] + 1
                head_confidence[mark] = part.gap_confidence[index]
        roots.append(own[part.heads.index(-1)])
        trees.append(
            _tree(part, own, words, lambda rule, *rest: combine(space.rules[rule], scheme, *rest))
        )

    sizes = [len(part.symbols) for part in parts]
    main = max(
        range(len(parts)),
        key=lambda i: (trees[i].category == S, trees[i].category == S or sizes[i]),
    )
    root = roots[main]
    for at in range(size):
        if heads[at] < 0 and at != root:
            heads[at], head_confidence[at] = root + 1, head_confidence[root] * (len(parts) == 1)
    heads[root] = 0

    # Marks between fragments go with the fragment that is further from the main one.
    offset = 0
    for index in range(1, len(parts)):
        offset += sizes[index - 1]
        owner, marks = index - (index <= main), range(positions[offset - 1] + 1, positions[offset])
        trees[owner] = _absorb(trees[owner], words[marks.start : marks.stop], after=index <= main)
        heads[marks.start : marks.stop] = [roots[owner] + 1] * len(marks)
    whole = trees[main]
    for tree in trees[main + 1 :]:
        whole = Derivation(whole.category, "join", (whole, tree), 0)
    for tree in reversed(trees[:main]):
        whole = Derivation(whole.category, "join", (tree, whole), 1)
    whole = _absorb(_absorb(whole, words[: positions[0]], False), words[positions[-1] + 1 :], True)
    return Parse(
        sentence,
        whole,
        tuple(heads),
        tuple(head_confidence),
        tuple(category_confidence),
        complete=log_total is not None,
        log_probability=log_total,
        log_posterior=None if log_total is None else min(parts[0].log_weight - log_total, 0.0),
    )


def assemble_votes(
    heads: Sequence[int], positions: Sequence[int], parts: Sequence[Analysis], draws: int
) -> Int[np.ndarray, "draw word"]:
    """Punctuation and the roots of fragments were not drawn, and keep their `heads`."""
    votes, offset = np.tile(np.array(heads, np.int16), (draws, 1)), 0
    for part in parts:
        own = np.array(positions[offset : (offset := offset + len(part.heads))])
        votes[:, own] = np.append(own + 1, heads[own[part.heads.index(-1)]])[part.votes]
    return votes


def _tree(
    part: Analysis,
    positions: Sequence[int],
    words: Sequence[Derivation],
    apply: Callable[..., Derivation],
) -> Derivation:
    built = {(index, index + 1): words[at] for index, at in enumerate(positions)}
    for start, split, end, rule in reversed(part.nodes):
        marks = words[positions[split - 1] + 1 : positions[split]]
        built[start, end] = apply(rule, built[start, split], built[split, end], marks)
    return built[0, len(positions)]
