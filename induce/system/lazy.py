"""Names that load on first use, so that `--help` and light workers do not wait for JAX."""

import ast
import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any


def lazy_names(module: str, load: Callable[[str], Any] = import_module) -> Callable[[str], Any]:
    """Make a `__getattr__` that carries out the imports under the module's `if TYPE_CHECKING:`."""

    @cache
    def origins() -> dict[str, str]:
        nodes = ast.walk(ast.parse(inspect.getsource(sys.modules[module])))
        imports = (node for node in nodes if isinstance(node, ast.ImportFrom) and node.col_offset)
        return {alias.name: node.module or "" for node in imports for alias in node.names}

    def get(name: str) -> Any:
        if name.startswith("__") or name not in origins():
            raise AttributeError(f"module '{module}' has no attribute '{name}'")
        origin = load(origins()[name])
        is_module = hasattr(origin, "__path__") and not hasattr(origin, name)
        return load(f"{origins()[name]}.{name}") if is_module else getattr(origin, name)

    return get
