"""Limited-memory BFGS (Nocedal and Wright 2006, algorithm 7.5), for smooth losses without bounds.

SciPy's also handles bounds, in double precision, and that takes most of a regression's time.
"""

from collections import deque
from collections.abc import Callable

import numpy as np
from jaxtyping import Float

Point = Float[np.ndarray, " _weight"]
_SUFFICIENT_FALL, _HALVINGS = 1e-4, 20


def minimum(
    objective: Callable[[Point], tuple[float, Point]],
    start: Point,
    steps: int,
    tolerance: float,
    memory: int,
) -> Point:
    """Descend until the loss falls by less than `tolerance` of its size, or for `steps` steps.

    `objective` gives the loss and its gradient. Scale it so that its curvatures are near 1.
    """
    point, (loss, slope) = start, objective(start)
    history: deque[tuple[Point, Point, float]] = deque(maxlen=memory)
    for _ in range(steps):
        direction = _direction(slope, history)
        if not (descent := float(direction @ slope)) < 0:
            break
        size = 1.0
        for _ in range(_HALVINGS):
            new_loss, new_slope = objective(new := point + size * direction)
            if new_loss <= loss + _SUFFICIENT_FALL * size * descent:
                break
            # Go to the bottom of the parabola through both losses, if that is not too near.
            bottom = -descent * size / (2 * (new_loss - loss - descent * size))
            size *= min(bottom, 0.5) if bottom > 0.1 else 0.1
        else:
            break
        moved, turned = new - point, new_slope - slope
        if (curvature := float(moved @ turned)) > 0:
            history.append((moved, turned, curvature))
        fall, point, loss, slope = loss - new_loss, new, new_loss, new_slope
        if fall <= tolerance * max(abs(loss), 1):
            break
    return point


def _direction(slope: Point, history: deque[tuple[Point, Point, float]]) -> Point:
    direction, shares = -slope, []
    for moved, turned, curvature in reversed(history):
        shares.append(float(moved @ direction) / curvature)
        direction -= shares[-1] * turned
    if history:
        _, turned, curvature = history[-1]
        direction *= curvature / float(turned @ turned)
    for moved, turned, curvature in history:
        direction += (shares.pop() - float(turned @ direction) / curvature) * moved
    return direction
