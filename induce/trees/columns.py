"""Named arrays that describe words or arcs. Many are read by no feature of a given model."""

from collections.abc import Callable, Mapping

import numpy as np


class LazyColumns(dict[str, np.ndarray]):
    """Some are given, and each of the others is made when it is first read."""

    def __init__(
        self, given: Mapping[str, np.ndarray], makers: Mapping[str, Callable[[], np.ndarray]]
    ) -> None:
        super().__init__(given)
        self._makers = makers

    def __missing__(self, name: str) -> np.ndarray:
        return self.setdefault(name, self._makers[name]())
