"""Vectors for phrases, from the vectors of their words.

Equation numbers are those of Kartsaklis and Sadrzadeh (2016). Each model takes one head (a verb or
an adjective) and a batch of arguments for it: one array of nouns for a two-word phrase, subjects
and objects for a transitive sentence. No cube is ever built: a contraction with a tensor is a
weighted sum over the arguments that the head had in the corpus.
"""

from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

from induce.runtime.programs import stored_jit

RIDGE = 0.1
"""Least squares' penalty, as a share of the mean squared length of the head's arguments."""

Nouns: TypeAlias = Float[Array, "phrase dim"]


class Head(NamedTuple):
    """A verb or an adjective, with what the corpus showed of it. Rows of zeros are padding."""

    vector: Float[Array, " dim"]
    seen: tuple[Float[Array, "seen dim"], ...]
    """Its arguments in the corpus; for a transitive verb, subjects and objects in step."""
    counts: Float[Array, " seen"]
    """How often it had each row of `seen`."""
    examples: Float[Array, "example dim"]
    """Arguments whose phrase with this head has a vector of its own in `holistic`."""
    holistic: Float[Array, "example dim"]


def head_only(head: Head, *nouns: Nouns) -> Nouns:
    return jnp.broadcast_to(head.vector, nouns[0].shape)


def elementwise(combine: Callable[[Array, Array], Array], head: Head, *nouns: Nouns) -> Nouns:
    return reduce(combine, nouns, head.vector)


def relational(head: Head, *nouns: Nouns) -> Nouns | Float[Array, "phrase dim dim"]:
    """Multiply by the sum of the seen arguments (equations 7 to 9). Two nouns give a matrix."""
    if len(nouns) == 1:
        return (head.counts @ head.seen[0]) * nouns[0]
    matrix = (head.seen[0].T * head.counts) @ head.seen[1]
    return matrix * nouns[0][:, :, None] * nouns[1][:, None, :]


def copy_subject(head: Head, subjects: Nouns, objects: Nouns) -> Nouns:
    """Apply the verb's matrix to the object, and multiply by the subject (equation 10)."""
    return subjects * ((objects @ head.seen[1].T * head.counts) @ head.seen[0])


def copy_object(head: Head, subjects: Nouns, objects: Nouns) -> Nouns:
    """Apply the verb's matrix to the subject, and multiply by the object (equation 10)."""
    return objects * ((subjects @ head.seen[0].T * head.counts) @ head.seen[1])


def frobenius(combine: Callable[[Array, Array], Array], head: Head, *nouns: Nouns) -> Nouns:
    """Combine the copy-subject and copy-object vectors (equation 12)."""
    return combine(copy_subject(head, *nouns), copy_object(head, *nouns))


def projective(head: Head, *nouns: Nouns) -> Nouns:
    """Sum the seen arguments' unit vectors, weighted by cosine with `nouns` (equations 14, 16)."""
    weights, units = head.counts, list(map(_unit, head.seen))
    for new, seen in zip(nouns, units, strict=True):
        weights = weights * (_unit(new) @ seen.T)
    return reduce(jnp.add, (weights @ seen for seen in units)) / len(nouns)


def least_squares(head: Head, nouns: Nouns) -> Nouns:
    """Ridge regression from arguments to holistic vectors (section 7), cut off at zero.

    It is solved in its dual form, since a head has far fewer examples than dimensions.
    """
    gram = head.examples @ head.examples.T
    mean_square = jnp.trace(gram) / jnp.maximum((jnp.diag(gram) > 0).sum(), 1)
    penalty = jnp.where(mean_square > 0, RIDGE * mean_square, 1) * jnp.eye(len(gram))
    weights = jax.scipy.linalg.solve(gram + penalty, head.examples @ nouns.T, assume_a="pos")
    return jnp.maximum(weights.T @ head.holistic, 0)


class Model(NamedTuple):
    formula: Callable[..., Array]
    arities: tuple[int, ...] = (1, 2)
    """The numbers of arguments that it is defined for."""
    from_arguments: bool = False
    """Whether its tensor is made of the head's arguments alone, without the head's vector."""

    @property
    def needs_phrases(self) -> bool:
        """Whether it is made from the phrases that the corpus has."""
        return self.from_arguments or self.formula is least_squares


MODELS: dict[str, Model] = {
    "verb": Model(head_only),
    "add": Model(partial(elementwise, jnp.add)),
    "multiply": Model(partial(elementwise, jnp.multiply)),
    "min": Model(partial(elementwise, jnp.minimum)),
    "max": Model(partial(elementwise, jnp.maximum)),
    "least-squares": Model(least_squares, arities=(1,)),
    "relational": Model(relational, from_arguments=True),
    "projective": Model(projective, from_arguments=True),
    "copy-subject": Model(copy_subject, (2,), from_arguments=True),
    "copy-object": Model(copy_object, (2,), from_arguments=True),
    "frobenius-add": Model(partial(frobenius, jnp.add), (2,), from_arguments=True),
    "frobenius-multiply": Model(partial(frobenius, jnp.multiply), (2,), from_arguments=True),
}


@partial(stored_jit, static_argnames=("models", "verb_vector", "matrix_dimensions"))
def compose(
    models: tuple[str, ...],
    head: Head,
    nouns: tuple[Nouns, ...],
    verb_vector: bool = True,
    matrix_dimensions: int | None = None,
) -> dict[str, Float[Array, "phrase _"]]:
    """Compose the phrases of one head under each of `models`.

    `verb_vector` multiplies the tensor models' results by the head's vector (section 6.4). A matrix
    is built on the first `matrix_dimensions` dimensions only, and is returned flat.
    """
    phrases = {}
    for name in models:
        model = MODELS[name]
        if model.formula is relational and len(nouns) == 2:
            cut_head, cut_nouns = jax.tree.map(lambda x: x[..., :matrix_dimensions], (head, nouns))
            result = relational(cut_head._replace(counts=head.counts), *cut_nouns)
            head_factor = jnp.outer(cut_head.vector, cut_head.vector)
        else:
            result, head_factor = model.formula(head, *nouns), head.vector
        if verb_vector and model.from_arguments:
            result = result * head_factor
        phrases[name] = result.reshape(len(result), -1)
    return phrases


def _unit(vectors: Float[Array, "row dim"]) -> Float[Array, "row dim"]:
    length = jnp.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / jnp.where(length > 0, length, 1)
