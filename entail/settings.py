"""The choices that turn counts into scores."""

from collections.abc import Collection
from dataclasses import dataclass

from entail import defaults
from entail.composition import MODELS
from entail.measures import MEASURES
from entail.space import CONTEXTS, WEIGHTINGS
from induce.system.errors import InputError

MAX_MATRIX_DIMENSIONS = 300


@dataclass(frozen=True)
class Settings:
    """How phrases are scored. The defaults, chosen on the development pairs, serve every task."""

    weighting: str = defaults.WEIGHTING
    """`log`, `ppmi` or `lmi`."""
    dimensions: int | None = None
    """Use only this many of the space's commonest contexts."""
    model: str = defaults.MODEL
    measure: str = defaults.MEASURE
    verb_vector: bool = True
    """Multiply the tensor models' results by the verb's own vector (section 6.4)."""
    matrix_dimensions: int = defaults.MATRIX_DIMENSIONS
    """The side of the matrix that the relational model makes of a transitive sentence."""
    contexts: str = "window"
    """`window`, or `syntactic` for the words' arcs."""

    def __post_init__(self) -> None:
        tables: dict[str, Collection[str]] = {
            "weighting": WEIGHTINGS,
            "model": MODELS,
            "measure": MEASURES,
            "contexts": CONTEXTS,
        }
        for name, known in tables.items():
            if getattr(self, name) not in known:
                raise InputError(
                    f"--{name} cannot be '{getattr(self, name)}'. Choose from {', '.join(known)}."
                )
        if self.dimensions is not None and self.dimensions < 1:
            raise InputError(f"--dimensions is {self.dimensions}. It must be at least 1.")
        if not 1 <= self.matrix_dimensions <= MAX_MATRIX_DIMENSIONS:
            raise InputError(
                f"--matrix-dimensions is {self.matrix_dimensions}. "
                f"Choose from 1 to {MAX_MATRIX_DIMENSIONS}."
            )
