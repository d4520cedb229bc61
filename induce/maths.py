"""What `induce` uses of the package `models`, whatever else goes by that name.

Research code often has a `models.py` of its own, which comes first on the path. Ours is then loaded
under another name, and theirs is left alone.
"""

# ruff: noqa: F401

import sys
from functools import cache
from importlib import import_module, util
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from induce.system.lazy import lazy_names

if TYPE_CHECKING:
    from models import hdp, network, observed, svi
    from models.batch import (
        GAP_TYPES,
        Chunk,
        Layout,
        Spans,
        Tokens,
        TreeFactors,
        make_batch,
        pack,
        partition,
    )
    from models.chart import EMPTY, MAX, Chart, inside, log_totals
    from models.choice import Choices, posterior_mode
    from models.conjugate import read_prior
    from models.counts import Counts, count_chunk, per_token
    from models.derivations import Nodes, read_derivations
    from models.devices import all_devices, deal, gather, replicate
    from models.gibbs import BlockedGibbs, GibbsState
    from models.hdp import Prior
    from models.kbest import best_first
    from models.multinomial import Labelled, regression_mode
    from models.network_pass import ForwardPass
    from models.ragged import Ragged
    from models.rules import Capacity, Rules
    from models.sticks import BREAKS, stick_weights
    from models.structure import (
        REST,
        Cells,
        Flat,
        Product,
        Shared,
        Structure,
        cell_counts,
        chart_weights,
    )
    from models.weights import Weights


@cache
def _package() -> str:
    ours = Path(__file__).resolve().parent.with_name("models") / "__init__.py"
    if "models" in sys.modules:
        first = getattr(sys.modules["models"], "__file__", None)
    else:
        first = getattr(util.find_spec("models"), "origin", None)
    if first and Path(first).resolve() == ours:
        return "models"
    spec = util.spec_from_file_location("_hdp_ccg_models", ours)
    assert spec and spec.loader
    sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    return spec.name


def _load(module: str) -> ModuleType:
    return import_module(module.replace("models", _package(), 1))


__getattr__ = lazy_names(__name__, _load)
