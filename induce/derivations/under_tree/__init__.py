"""Derive a sentence under its labelled tree. Nothing here needs the chart, or JAX."""

from induce.derivations.under_tree.builder import Derived, derive
from induce.derivations.under_tree.tree import RoleTree
from induce.derivations.under_tree.valency import Valency

__all__ = ["Derived", "RoleTree", "Valency", "derive"]
