"""Rebuild every weight that `induce` ships, from the training files of the UD treebanks.

python -m fitting.fit --data-dir DIR                   replaces the shipped weights
python -m fitting.fit --data-dir DIR --folds --out W   W/0 to W/3 each leave five languages out
"""

import argparse
from functools import cache
from pathlib import Path

import induce
from fitting.arcs import draft, fit_arcs
from fitting.folds import FOLDS, LANGUAGES
from fitting.preferences import Language, fit_preferences
from fitting.start import START
from induce.corpus.treebanks import load_treebank
from induce.preferences import FITTED, Preferences

STAGES = ("preferences", "arcs")
_treebank = cache(load_treebank)


def fit(names: list[str], data_dir: str | None, folder: Path, stages: list[str]) -> None:
    treebanks = [_treebank(name, data_dir) for name in names]
    folder.mkdir(parents=True, exist_ok=True)
    if "preferences" in stages:
        fit_preferences([Language(own, START, induce.Settings()) for own in treebanks], START).save(
            folder
        )
    if "arcs" in stages:
        preferences = Preferences.load(folder)
        fit_arcs([draft(own, preferences) for own in treebanks if own.heads == "ud"], folder)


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
    if args.folds is not None and not args.out:
        options.error("--folds needs --out")
    induce.configure()
    if args.folds is None:
        return fit(LANGUAGES, args.data_dir, args.out or FITTED, args.stages)
    for fold in args.folds or range(len(FOLDS)):
        names = [name for name in LANGUAGES if name not in FOLDS[fold]]
        fit(names, args.data_dir, args.out / str(fold), args.stages)


if __name__ == "__main__":
    main()
