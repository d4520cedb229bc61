"""The log weights that the chart reads."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float

from .rules import Capacity


class Weights(NamedTuple):
    """Log weights, -inf where impossible. Expected counts come back in the same shape."""

    root: Float[Any, " symbol"]
    rules: Float[Any, "rule gap"]
    """Each rule's weight, for each type of gap between its two children."""
    leaves: Float[Any, "word symbol"]

    def padded(self, capacity: Capacity) -> "Weights":
        """Pad the weights with -inf, to fit rules that were padded to `capacity`."""
        symbols = 0, capacity.symbols - len(self.root)
        rules = 0, capacity.rules - len(self.rules)
        extra = [symbols], [rules, (0, 0)], [(0, 0), symbols]
        return Weights(*map(partial(np.pad, constant_values=-np.inf), self, extra))
