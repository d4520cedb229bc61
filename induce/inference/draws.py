"""What a chain keeps of each draw, with labels, and the netCDF file of them that ArviZ opens."""

import io
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float

from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.labels import cell_labels, piece_labels, terminal_name
from induce.maths import BREAKS, Cells, Ragged, hdp, stick_weights

WATCHED = ("log_likelihood", "share_of_dependents_before_head", "share_of_arguments")
"""Quantities that mean the same in every chain, whichever categories it has settled on."""
WORDS_KEPT = 10
"""Of each tag's words, this many of the commonest are kept. All would take 100 times the room."""
CATEGORY, PROBABILITY, BASE = "category", "p_", "base_"


class Draws(NamedTuple):
    """The kept draws of all chains. A variable without `labels` has one number for each draw."""

    values: Mapping[str, Float[np.ndarray, "chain draw *cell"]]
    labels: Mapping[str, list[str]]

    def to_netcdf(self) -> bytes:
        """A netCDF-4 file with the group `posterior` of ArviZ's schema."""
        import h5netcdf
        import h5py

        chains, draws = self.values[WATCHED[0]].shape
        coordinates = {"chain": np.arange(chains), "draw": np.arange(draws)}
        for name, labels in self.labels.items():
            # HDF5 ends a string at a NUL, and takes only valid UTF-8.
            texts = [text.replace("\0", "\ufffd").encode(errors="replace") for text in labels]
            coordinates[name + hdp.CELL] = np.array(texts, h5py.string_dtype())
        content = io.BytesIO()
        with h5netcdf.File(content, "w") as file:
            group = file.create_group("posterior")
            group.attrs["inference_library"] = "hdp-ccg"
            group.attrs["inference_library_version"] = version("hdp-ccg")
            for name, points in coordinates.items():
                group.dimensions[name] = len(points)
                group.create_variable(name, (name,), points.dtype, data=points)
            for name, values in self.values.items():
                dimensions = ("chain", "draw", name + hdp.CELL)[: values.ndim]
                group.create_variable(name, dimensions, data=values)
        return content.getvalue()


class Recorder:
    """Turns a sweep of `BlockedGibbs` into the variables of `Draws`.

    `breaks` are the prior's sites of that kind. A probability that is always 1 is left out.
    """

    def __init__(self, space: GrammarSpace, breaks: Cells) -> None:
        self._structure = structure = space.structure
        self._kinds = np.array([(rule.head_right, rule.role == "argument") for rule in space.rules])
        self._bases = [site.removesuffix(BREAKS) for site in breaks]
        terminals, word_rows = space.vocabulary.terminals, space.word_rows
        self._terminal = np.array([terminals.index(row.terminal) for row in word_rows])
        self.labels = {CATEGORY: [f"{r.category} | {terminal_name(r.terminal)}" for r in word_rows]}
        self._kept: dict[str, np.ndarray] = {}
        cells, pieces = cell_labels(space), piece_labels(space)
        for name, family in structure.families.items():
            self._keep(PROBABILITY + name, family.rows, cells[name], name == "word")
        for name in self._bases:
            self._keep(BASE + name, structure.shared[name].sticks, pieces[name], name == "word")

    def _keep(self, variable: str, rows: Ragged, labels: list[str], of_words: bool) -> None:
        sizes = np.bincount(rows.row)
        rank = np.arange(len(rows.row)) - (rows.last + 1 - sizes)[rows.row]
        is_kept = (sizes[rows.row] > 1) & (rank < (WORDS_KEPT if of_words else np.inf))
        if is_kept.any():
            self._kept[variable] = np.flatnonzero(is_kept)
            self.labels[variable] = [labels[cell] for cell in self._kept[variable]]

    def blank(self, chains: int, draws: int) -> dict[str, np.ndarray]:
        return {name: np.zeros((chains, draws)) for name in WATCHED} | {
            name: np.zeros((chains, draws, len(labels)), np.float32)
            for name, labels in self.labels.items()
        }

    def __call__(self, sweep: dict[str, Any]) -> dict[str, Any]:
        structure, counts, z = self._structure, sweep["counts"], sweep["z"]
        by_rule = counts["combinator"][structure.binary.cells["combinator"][:, 0]]
        watched = sweep["log_likelihood"], *by_rule @ self._kinds / max(by_rule.sum(), 1)
        uses = np.bincount(structure.families["word"].rows.row, counts["word"])
        shares = uses / np.maximum(np.bincount(self._terminal, uses), 1)[self._terminal]
        whole = {PROBABILITY + name: np.exp(z[name]) for name in structure.families} | {
            BASE + name: stick_weights(
                z[name + BREAKS].astype(float), structure.shared[name].sticks
            )
            for name in self._bases
        }
        kept = {name: whole[name][cells] for name, cells in self._kept.items()}
        return dict(zip(WATCHED, watched, strict=True)) | {CATEGORY: shares} | kept
