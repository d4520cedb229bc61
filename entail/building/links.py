"""Count what links two words, arcs and patterns, and reduce a space to the factors of its SVD."""

from collections.abc import Iterable

import numpy as np
from jaxtyping import Float
from scipy.sparse import coo_array, csr_array, hstack
from scipy.sparse.linalg import svds

from entail.building.counting import WORD_BITS, CountedWords, KeySums
from entail.building.shard import Shard
from entail.space import CONTEXTS, Space, Syntax
from entail.text.language import PATTERN_KINDS

SYNTACTIC_DIMENSIONS = 10_000
FACTORS = 100
# A phrase's head is its verb or adjective, but an adjective depends on its noun.
_PHRASE_ARCS = {"sv": ">nsubj", "vo": ">obj", "an": ">amod"}


def count_links(
    shards: Iterable[Shard], vocabulary: CountedWords
) -> tuple[Syntax, dict[str, csr_array]]:
    """Count the syntactic contexts of words, and the matches of each kind of pattern."""
    labels: dict[str, int] = {}
    tally = KeySums()
    for shard in shards:
        names = (_PHRASE_ARCS.get(kind, kind) for kind in shard.kinds)
        label_ids = np.array([labels.setdefault(name, len(labels)) for name in names], np.int64)
        kinds = shard.relations[:, 0]
        heads, words = vocabulary.words_of(shard)[shard.relations[:, 1:3].T]
        turned = kinds == shard.kinds.index("an")
        heads, words = np.where(turned, words, heads), np.where(turned, heads, words)
        kept = (heads >= 0) & (words >= 0) & (kinds != shard.kinds.index("svo"))
        kept &= shard.weights > 0
        keys = (label_ids[kinds] << WORD_BITS | heads) << WORD_BITS | words
        tally.add(keys[kept], shard.weights[kept])
    keys, counts = tally.merged()
    label, heads, words = np.unravel_index(keys, (len(labels), 2**WORD_BITS, 2**WORD_BITS))

    size, patterns = len(vocabulary.rows), {}
    for kind in PATTERN_KINDS:
        if (matched := label == labels.get(f"={kind}", -1)).any():
            cells = counts[matched].astype(np.float32), (words[matched], heads[matched])
            patterns[kind] = coo_array(cells, (size, size)).tocsr()
    arcs = np.array([name.startswith(">") for name in labels])[label]
    lemmas = [lemma for lemma, _ in vocabulary.rows]
    columns = (column[arcs] for column in (label, heads, words, counts))
    return _syntax(list(labels), lemmas, *columns), patterns


def _syntax(labels: list[str], lemmas: list[str], *arcs: np.ndarray) -> Syntax:
    """Count each arc as a context of both of its words (Levy and Goldberg 2014)."""
    label, heads, words, counts = arcs
    label = np.argsort(np.argsort(labels))[label]  # so that ties do not follow the shards' order
    labels = sorted(labels)
    rows, counts = np.concatenate([heads, words]), np.tile(counts, 2)
    keys = np.concatenate([2 * label << WORD_BITS | words, 2 * label + 1 << WORD_BITS | heads])
    contexts, column = np.unique(keys, return_inverse=True)
    kept = np.argsort(-np.bincount(column, counts), kind="stable")[:SYNTACTIC_DIMENSIONS]
    matrix = coo_array((counts.astype(np.float32), (rows, column)), (len(lemmas), len(contexts)))
    names = [
        labels[key >> WORD_BITS + 1][1:]
        + "><"[key >> WORD_BITS & 1]
        + lemmas[key & 2**WORD_BITS - 1]
        for key in contexts[kept].tolist()
    ]
    return Syntax(names, matrix.tocsc()[:, kept].tocsr(), np.bincount(rows, counts, len(lemmas)))


def embed(space: Space) -> Float[np.ndarray, "word factor"]:
    """Make unit vectors from the SVD of the words' PPMI with all of their contexts."""
    words = np.arange(len(space.lemmas))
    kinds = CONTEXTS if space.syntax.names else CONTEXTS[:1]
    matrix = hstack([space.sparse_vectors(words, "ppmi", None, kind) for kind in kinds], "csr")
    matrix.eliminate_zeros()
    if min(matrix.shape) <= 2 * FACTORS or not matrix.nnz:
        left, values, _ = np.linalg.svd(matrix.toarray(), full_matrices=False)
    else:
        left, values, _ = svds(matrix, FACTORS, v0=np.ones(min(matrix.shape), np.float32))
    # The first factor is what all words share, and with every factor no two words would be alike.
    order = np.argsort(-values)[1 : min(FACTORS, min(matrix.shape) // 4)]
    order = order[values[order] > 1e-4 * values.max()]
    factors = np.where(np.diff(matrix.indptr)[:, None] > 0, left[:, order], 0)
    lengths = np.linalg.norm(factors, axis=1, keepdims=True)
    return (factors / np.where(lengths > 0, lengths, 1)).astype(np.float16)
