"""Rebuild every weight that `induce` ships, from the training files of the UD treebanks.

python -m fitting.fit --data-dir DIR                   replaces all the shipped weights
python -m fitting.fit --data-dir DIR --out W           W has the set that sees every language
python -m fitting.fit --data-dir DIR --folds --out W   W/0 to W/3 each leave five languages out
"""

import argparse
from functools import cache
from pathlib import Path

import induce
from fitting.arcs import ParsedTreebank, fit_arcs, parse_treebank
from fitting.folds import LANGUAGES
from fitting.minimal import fit_minimal
from fitting.preferences import Language, fit_preferences
from fitting.start import START
from induce.preferences import FITTED, FITTED_FOLDS, FOLDS, Preferences
from induce.preferences.seen_text import SeenText
from induce.readers.treebanks import load_treebank

STAGES = ("preferences", "arcs", "minimal", "index")
_treebank = cache(load_treebank)


@cache
def _minimal_parses(name: str, data_dir: str | None) -> ParsedTreebank:
    """The parses of a minimal grammar. No fitted weight shapes them, so all folds share them."""
    return parse_treebank(_treebank(name, data_dir), None)


def fit(names: list[str], data_dir: str | None, folder: Path, stages: list[str]) -> None:
    treebanks = [_treebank(name, data_dir) for name in names]
    in_ud = [treebank for treebank in treebanks if treebank.heads == "ud"]
    folder.mkdir(parents=True, exist_ok=True)
    if "preferences" in stages:
        languages = [Language(treebank, START, induce.Settings()) for treebank in treebanks]
        fit_preferences(languages, START).save(folder)
    if "arcs" in stages:
        preferences = Preferences.load(folder)
        fit_arcs([parse_treebank(treebank, preferences) for treebank in in_ud], folder)
    if "minimal" in stages:
        fit_minimal([_minimal_parses(treebank.name, data_dir) for treebank in in_ud], folder)


def index(data_dir: str | None, folder: Path) -> None:
    """Index the treebanks' words, so that a run can recognise them. Only this reads test files."""
    treebanks = (_treebank(name, data_dir) for name in LANGUAGES)
    SeenText.of({bank.name: bank.train + bank.test for bank in treebanks}).save(folder)


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument("--out", type=Path)
    options.add_argument(
        "--folds", nargs="*", type=int, choices=range(len(FOLDS)), help="default: all"
    )
    options.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    args = options.parse_args()
    induce.configure()
    if args.folds is None:
        fit(LANGUAGES, args.data_dir, args.out or FITTED, args.stages)
        if "index" in args.stages:
            index(args.data_dir, args.out or FITTED)
    if args.folds is not None or not args.out:
        for fold in args.folds or range(len(FOLDS)):
            names = [name for name in LANGUAGES if name not in FOLDS[fold]]
            fit(names, args.data_dir, (args.out or FITTED_FOLDS) / str(fold), args.stages)


if __name__ == "__main__":
    main()
