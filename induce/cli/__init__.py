"""The `induce` command line."""


def main() -> None:
    from induce.cli.app import run_app

    run_app()
