"""The `induce compare` command."""

import json
import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from induce.cli.options import AsJson, DataDir, MaxLength, Seed, comma_list, option, write_result
from induce.readers.treebanks import load_treebank, treebank_name
from induce.settings import Settings
from induce.system.errors import InputError
from induce.system.outputs import claimed_folder

log = logging.getLogger("induce")

LANGUAGES = ("arabic", "swedish", "basque", "english")
_DEFAULT = Settings()


def compare(
    lang: Annotated[
        list[str] | None, option(f"[default: {' '.join(LANGUAGES)}]", metavar="NAME...")
    ] = None,
    data_dir: DataDir = None,
    knowledge: Annotated[str, option("The settings to run.", metavar="A,B")] = "universal,minimal",
    smoothing: Annotated[
        str, option("The pseudo-counts that no sharing may choose from.", metavar="X,Y")
    ] = "0.1,0.3,1,10,100",
    fractions: Annotated[
        str | None,
        option(
            "Shares of the training text, under the first --knowledge. "
            "[default: 1; with --out, 0.04,0.2,1]",
            metavar="X,Y",
        ),
    ] = None,
    max_length: MaxLength = None,
    seed: Seed = _DEFAULT.seed,
    out: Annotated[
        Path | None, option("Save the results and plots; resume here.", metavar="DIR")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare HDP-CCG with the same model without sharing."""
    names = dict.fromkeys(treebank_name(name) for name in comma_list(lang) or LANGUAGES)
    kinds = dict.fromkeys(comma_list([knowledge.lower()]) or [knowledge])
    variants = [
        Settings(knowledge=kind, seed=seed, max_length=max_length)  # type: ignore[arg-type]
        for kind in kinds
    ]
    smoothings = _numbers(smoothing, "--smoothing", 1e-6, 1e6)
    shares = _numbers(fractions or ("0.04,0.2,1" if out else "1"), "--fractions", 1e-6, 1)
    treebanks = [load_treebank(name, data_dir) for name in names]

    from induce.compare.sharing import compare as run
    from induce.compare.tables import comparison_text

    runs = out / "runs" if out else None
    with claimed_folder(out), claimed_folder(runs):
        results = [
            run(treebank, replace(settings, heads=treebank.heads), smoothings, share, runs)
            for settings in variants
            for treebank in treebanks
            for share in (shares if settings is variants[0] else shares[-1:])
        ]
        text = json.dumps(results, indent=2, ensure_ascii=False) + "\n"
        if out:
            from induce.compare.plots import write_plots

            write_result([text], out / "compare.json")
            log.info("Wrote compare.json, %s to %s.", ", ".join(write_plots(results, out)), out)
    print(text.rstrip() if as_json else comparison_text(results))


def _numbers(text: str, flag: str, low: float, high: float) -> list[float]:
    try:
        numbers = sorted({float(item) for item in comma_list([text])})
    except ValueError:
        numbers = []
    if not numbers or not all(low <= number <= high for number in numbers):
        raise InputError(
            f"{flag} cannot be '{text}'. Give numbers from {low:g} to {high:g}, between commas."
        )
    return numbers
