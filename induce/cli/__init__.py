"""The `induce` command line."""

from typing import TYPE_CHECKING

from induce.system.lazy import lazy_names

if TYPE_CHECKING:
    from induce.cli.commands import app
    from induce.cli.start import main

__all__ = ["app", "main"]
__getattr__ = lazy_names(__name__)
