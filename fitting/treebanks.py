"""The treebanks of the fit. `induce.preferences.folds` groups them for cross-validation."""

from functools import cache
from pathlib import Path

from induce import InputError, read_corpus
from induce.preferences.folds import FOLDS
from induce.readers.treebanks import TREEBANKS, Treebank, load_treebank

SIXTY = sorted(name for fold in FOLDS for name in fold)
TWENTY = [name for name in SIXTY if name in TREEBANKS]
EIGHT = [
    *("classical-chinese", "coptic", "north-sami", "scottish-gaelic"),
    *("telugu", "thai", "urdu", "uyghur"),
]
FIELD = [
    *("abkhaz", "amharic", "chukchi", "erzya", "guajajara", "hausa", "highland-puebla-nahuatl"),
    *("latin", "naija", "northwest-gbaya", "xibe", "yoruba"),
]
GROUPS = {
    "field": FIELD,
    "eight": EIGHT,
    "twelve": [name for name in TWENTY if name not in EIGHT],
    "twenty": TWENTY,
}
"""The groups that `docs/results.md` averages over."""
IN_UD2 = [name for name in SIXTY if name != "arabic"]


def language_of(folder: Path) -> str:
    """The name of the language in a folder such as `UD_Ancient_Greek-Perseus`."""
    return folder.name.removeprefix("UD_").partition("-")[0].replace("_", "-").lower()


@cache
def treebank_of(name: str, data_dir: str | None) -> Treebank:
    """Read a `--lang` treebank, or another from the train.conllu and test.conllu of its folder."""
    if name in TREEBANKS:
        return load_treebank(name, data_dir)
    for folder in sorted(Path(data_dir or ".").glob("*/UD_*")):
        if language_of(folder) == name:
            train, test = (list(read_corpus(folder / f"{p}.conllu")) for p in ("train", "test"))
            return Treebank(name, train, test, "ud")
    raise InputError(f"No subfolder of {data_dir} has a UD treebank of {name}. Check --data-dir.")
