"""Rebuild the weights that guess a word's tag from its gloss.

python -m fitting.glosses --data-dir DIR
"""

import argparse
from pathlib import Path

from fitting.gloss_lexicon import fit_lexicon
from induce.tagging.glosses.lexicon import FITTED


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data-dir", type=Path, required=True)
    args = options.parse_args()
    fit_lexicon(args.data_dir).save(FITTED / "lexicon.npz")


if __name__ == "__main__":
    main()
