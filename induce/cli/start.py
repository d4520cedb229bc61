"""Start the `induce` command."""

import sys

from induce.cli.command import run
from induce.runtime import process


def main() -> None:
    process.tune()
    if sys.argv[1:2] == ["search"]:
        # A search is over so soon that loading the other commands would be much of its time.
        from induce.cli.describe import search
        from induce.cli.options import new_app

        app = new_app()
        app.callback()(lambda: None)
        app.command()(search)
    else:
        from threadpoolctl import threadpool_limits

        from induce.cli.commands import app

        # Our own threads fill the cores, and the network's matrices are small.
        threadpool_limits(1, "blas")
    run(lambda: app(prog_name="induce"))
