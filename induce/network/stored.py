"""The network as stored arrays, and the weights that come with the package."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from induce.network.inputs import Usage
from induce.network.scorer import Network
from induce.network.usage import TEXT_LEVELS, TREE_LEVELS, Shares
from induce.system.archive import load_arrays, save_arrays

KIND, VERSION = "network", 1
FILE = "network.npz"
_WEIGHT = "weight_"


def save_network_weights(folder: Path, weights: Mapping[str, np.ndarray]) -> None:
    save_arrays(folder / FILE, KIND, VERSION, {}, weights)


@cache
def fitted_network_weights(folder: Path) -> dict[str, np.ndarray]:
    return load_arrays(folder / FILE, KIND, VERSION)[1]


def network_to_arrays(network: Network) -> dict[str, np.ndarray]:
    arrays = {_WEIGHT + name.replace(".", "_"): array for name, array in network.weights.items()}
    for source, tables in network.usage._asdict().items():
        for level, table in enumerate(tables):
            arrays |= {f"{source}_{level}_{name}": a for name, a in table._asdict().items()}
    return arrays


def network_from_arrays(arrays: Mapping[str, np.ndarray]) -> Network:
    def tables(source: str, levels: int) -> tuple[Shares, ...]:
        return tuple(
            Shares(*(arrays[f"{source}_{level}_{name}"] for name in Shares._fields))
            for level in range(levels)
        )

    weights = {
        name.removeprefix(_WEIGHT).replace("_", "."): array
        for name, array in arrays.items()
        if name.startswith(_WEIGHT)
    }
    return Network(weights, Usage(tables("text", TEXT_LEVELS), tables("trees", TREE_LEVELS)))
