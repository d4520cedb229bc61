"""The entailment paper's formulas in plain NumPy, one pair at a time.

The tests' oracle, and the loop that benchmarks/entail_table.py times. It imports nothing of ours.
"""

from functools import reduce

import numpy as np


def kl(u, v):
    p, q = (0.99 * x / x.sum() + 0.01 / len(x) for x in (u, v))
    return 1 / (1 + np.sum(p * np.log(p / q)))


def alpha_skew(u, v):
    p, q = u[u > 0] / u.sum(), v[u > 0] / v.sum()
    return 1 / (1 + np.sum(p * np.log(p / (0.99 * q + 0.01 * p))))


def clarke(u, v):
    return np.minimum(u, v).sum() / u.sum()


def lin(u, v):
    return (u + v)[(u > 0) & (v > 0)].sum() / (u + v).sum()


def features_by_rank(x):
    features = np.flatnonzero(x)
    return features[np.argsort(-x[features], kind="stable")]


def apinc(u, v):
    of_u, of_v = features_by_rank(u), features_by_rank(v)
    relevance = np.zeros(len(v))
    relevance[of_v] = 1 - np.arange(1, len(of_v) + 1) / (len(of_v) + 1)
    precision = np.cumsum(v[of_u] > 0) / np.arange(1, len(of_u) + 1)
    return np.sum(precision * relevance[of_u]) / len(of_u)


def sapinc(u, v):
    included = (u <= v)[np.argsort(-u, kind="stable")]
    return np.sum((np.cumsum(included) / np.arange(1, len(u) + 1))[included]) / len(u)


def entropy(x):
    shares = x[x > 0] / x.sum()
    return -np.sum(shares * np.log(shares))


def slqs(u, v):
    return entropy(v) / (entropy(u) + entropy(v)) if entropy(u) + entropy(v) > 0 else 0.5


FORMULAS = {
    "inclusion": lambda u, v: float(np.all(v[u > 0] > 0)),
    "kl": kl,
    "alpha-skew": alpha_skew,
    "weeds-prec": lambda u, v: u[v > 0].sum() / u.sum(),
    "clarke-de": clarke,
    "apinc": apinc,
    "balapinc": lambda u, v: np.sqrt(lin(u, v) * apinc(u, v)),
    "sapinc": sapinc,
    "sbalapinc": lambda u, v: np.sqrt(kl(u, v) * sapinc(u, v)),
    "invcl": lambda u, v: np.sqrt(clarke(u, v) * max(1 - clarke(v, u), 0)),
    "cosine": lambda u, v: (
        (u / u.sum()) @ (v / v.sum()) / length(u / u.sum()) / length(v / v.sum())
    ),
    "slqs": slqs,
}


def measures(u, v):
    if not (u.any() and v.any()):
        return [0.0] * len(FORMULAS)
    return [formula(u, v) for formula in FORMULAS.values()]


def length(x):
    norm = np.sqrt(np.einsum("...i,...i", x, x))
    return np.where(norm > 0, norm, 1)


def least_squares(examples, holistic, noun):
    if not examples.any():
        return np.zeros_like(noun)
    ridge = 0.1 * np.sum(examples**2) / examples.any(axis=1).sum()
    gram = examples @ examples.T + ridge * np.eye(len(examples), dtype=examples.dtype)
    return np.maximum(np.linalg.solve(gram, examples @ noun) @ holistic, 0)


def compose(model, head, nouns, verb_vector=True):
    """`head` is (vector, arguments seen, their counts, examples, holistic vectors)."""
    vector, seen, counts, examples, holistic = head
    simple = {"add": np.add, "multiply": np.multiply, "min": np.minimum, "max": np.maximum}
    if model == "verb":
        return vector
    if model in simple:
        return reduce(simple[model], nouns, vector)
    if model == "least-squares":
        return least_squares(examples, holistic, nouns[0])
    factor = vector if verb_vector else np.ones_like(vector)
    if len(nouns) == 1:
        if model == "relational":
            return factor * (counts @ seen[0]) * nouns[0]
        cosines = seen[0] @ nouns[0] / length(seen[0]) / length(nouns[0])
        return factor * ((counts * cosines / length(seen[0])) @ seen[0])
    (s, o), triples = nouns, list(zip(counts, *seen, strict=True))
    matrix = sum((n * np.outer(a, b) for n, a, b in triples), np.zeros((len(s), len(s))))
    if model == "relational":
        return (np.outer(factor, factor) * matrix * np.outer(s, o)).ravel()
    if model == "projective":
        cube = sum(
            (
                n * np.einsum("i,j,k", a, (a + b) / 2, b)
                for n, a, b in ((n, a / length(a), b / length(b)) for n, a, b in triples)
            ),
            np.zeros((len(s),) * 3),
        )
        return factor * np.einsum("i,ijk,k", s / length(s), cube, o / length(o))
    copy_subject, copy_object = s * (matrix @ o), (s @ matrix) * o
    return (
        factor
        * {
            "copy-subject": copy_subject,
            "copy-object": copy_object,
            "frobenius-add": copy_subject + copy_object,
            "frobenius-multiply": copy_subject * copy_object,
        }[model]
    )


def head_of(space, shape, word, vectors):
    """`vectors` maps an array of the space's rows to their vectors."""
    table = space.attested[shape]
    of_head = table.words[:, 0] == word
    known = of_head & (table.rows >= 0)
    return (
        vectors(np.array([word]))[0],
        [vectors(column) for column in table.words[of_head, 1:].T],
        table.counts[of_head],
        vectors(table.words[known, 1]),
        vectors(table.rows[known]),
    )
