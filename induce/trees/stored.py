"""Arc models as stored arrays, and the ones that come with the package."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from induce.network.stored import network_from_arrays, network_to_arrays
from induce.preferences import FITTED
from induce.system.archive import load_arrays, save_arrays
from induce.system.atomic import atomic_write
from induce.trees.calibration import Calibration
from induce.trees.labels import Labeller
from induce.trees.model import ArcModel
from induce.trees.stated import Stated
from induce.trees.table import HashedWeights

KIND, VERSION = "arc model", 1
UNIVERSAL_FILE, NEUTRAL_FILE = "universal.npz", "neutral.npz"
"""The model for trees under UD's conventions, and the one that favours no head scheme."""
ALONE_FILE = "alone.npz"
"""The model under UD's conventions that has only the network for evidence."""
MINIMAL_FILE = "minimal.json"
"""The calibration of the neutral model under `--knowledge minimal`."""
DOUBT_FILE = FITTED / "doubt.json"
"""The weights of the tagger's doubts in the confidences, which all the models share."""


def to_arrays(model: ArcModel) -> tuple[dict[str, Any], dict[str, Any]]:
    tables = {
        "arcs": model.arcs,
        "universal": model.labeller.universal,
        "taught": model.labeller.taught,
    }
    meta = {
        "templates": {name: table.templates for name, table in tables.items()},
        "labels": model.labeller.labels,
        "calibration": model.calibration,
        "overrules": model.overrules,
        "head_final": model.head_final,
        "trust": [model.trust, model.labeller.trust],
        "waived": model.waived,
        "stated": model.stated._asdict(),
        "reads_chart": model.reads_chart,
    }
    arrays = {
        f"{name}_{field}": getattr(table, field)
        for name, table in tables.items()
        for field in ("slots", "weights")
    }
    return meta, arrays | ({"network": network_to_arrays(model.network)} if model.network else {})


def from_arrays(meta: dict[str, Any], arrays: dict[str, Any]) -> ArcModel:
    arcs, universal, taught = (
        HashedWeights(
            tuple(meta["templates"][name]), arrays[f"{name}_slots"], arrays[f"{name}_weights"]
        )
        for name in ("arcs", "universal", "taught")
    )
    arc_trust, label_trust = meta["trust"]
    return ArcModel(
        arcs,
        Labeller(universal, tuple(meta["labels"]), taught, label_trust),
        _calibration(*meta["calibration"]),
        meta["overrules"],
        meta["head_final"],
        network_from_arrays(arrays["network"]) if "network" in arrays else None,
        arc_trust,
        None if meta["waived"] is None else tuple(meta["waived"]),
        Stated(**{name: tuple(items) for name, items in meta["stated"].items()}),
        meta["reads_chart"],
    )


def _calibration(
    heads: list[float], labels: list[float], spread: float, *others: list[float]
) -> Calibration:
    return Calibration(tuple(heads), tuple(labels), spread, *map(tuple, others))


def save_arc_model(path: Path, model: ArcModel) -> None:
    save_arrays(path, KIND, VERSION, *to_arrays(model))


@cache
def fitted_arc_model(folder: Path, name: str) -> ArcModel:
    meta, arrays = load_arrays(folder / name, KIND, VERSION)
    return from_arrays(meta | {"reads_chart": name != ALONE_FILE}, arrays)


def save_minimal_calibration(folder: Path, calibration: Calibration) -> None:
    names = "heads", "labels", "spread", "word_order"
    with atomic_write(folder / MINIMAL_FILE) as stream:
        stream.write(
            json.dumps({name: getattr(calibration, name) for name in names}, indent=1) + "\n"
        )


def minimal_calibration(folder: Path) -> Calibration:
    stored = json.loads((folder / MINIMAL_FILE).read_bytes())
    word_order = tuple(stored.pop("word_order"))
    return _calibration(**stored)._replace(word_order=word_order)


def save_doubt_weights(path: Path, heads: list[float], labels: list[float]) -> None:
    with atomic_write(path) as stream:
        stream.write(json.dumps({"heads": heads, "labels": labels}, indent=1) + "\n")


def with_fitted_doubt(calibration: Calibration) -> Calibration:
    weights = json.loads(DOUBT_FILE.read_bytes())
    return calibration._replace(
        heads_in_doubt=tuple(weights["heads"]), labels_in_doubt=tuple(weights["labels"])
    )
