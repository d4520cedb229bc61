"""Universal preferences: one set of weights for all languages, with `|` for either slash.

They were fitted to the training files of treebanks by `fitting/fit.py`, and are stored in
`fitted/`. A class such as `NOUN:gen` has the row of `NOUN`, with some changes. What is
not listed is forbidden. No weight favours a word order: a mirrored corpus gets mirrored weights.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from induce.preferences.folds import FOLDS, fold_of
from induce.preferences.span_bias import SpanBias
from induce.readers.treebanks import treebank_name
from induce.system.atomic import atomic_write

Table = dict[str, dict[str, float]]

FITTED = Path(__file__).parent / "fitted"
FITTED_FOLDS = FITTED / "folds"
"""The folder whose subfolder `n` has the weights fitted without the languages of `FOLDS[n]`."""
_FILE = "preferences.json"
_STORED = json.loads((FITTED / _FILE).read_text("utf-8"))

CATEGORIES: Table = _STORED["categories"]
"""The lexical categories of each class of words. `?` is a tag of unknown kind."""

PHRASES: Table = _STORED["phrases"]
"""What a phrase may be, by the class of its head.

`argument` is a verb's, `marked` an adposition's or subordinator's, and `=>` changes its type.
"""

HOSTS: dict[str, Table] = _STORED["hosts"]
"""Which classes may be modified, as what, and by which tags (`*` is any other)."""

CONJUNCTS: dict[str, float] = _STORED["conjuncts"]
"""The weights of coordinating two phrases of different classes."""

ACROSS_PUNCTUATION: dict[str, float] = _STORED["across_punctuation"]
"""The weight of each kind of dependent when punctuation separates it from its head's phrase."""

PLACES: Table = _STORED["places"]
"""For each modifier's tag, the weights of its positions, as between a verb and its argument."""

ORDERS: Table = _STORED["orders"]
"""How far each kind of dependent follows each of the text's cues to word order."""

SPANS = SpanBias(**_STORED["spans"])


def _default_to(name: str) -> Any:
    return field(default_factory=lambda: globals()[name], repr=False)


@dataclass(frozen=True, kw_only=True)
class Preferences:
    """The weights of `--knowledge universal`. Each table defaults to this module's."""

    categories: Table = _default_to("CATEGORIES")  # noqa: RUF009
    phrases: Table = _default_to("PHRASES")  # noqa: RUF009
    hosts: dict[str, Table] = _default_to("HOSTS")  # noqa: RUF009
    conjuncts: dict[str, float] = _default_to("CONJUNCTS")  # noqa: RUF009
    across_punctuation: dict[str, float] = _default_to("ACROSS_PUNCTUATION")  # noqa: RUF009
    places: Table = _default_to("PLACES")  # noqa: RUF009
    orders: Table = _default_to("ORDERS")  # noqa: RUF009
    spans: SpanBias = _default_to("SPANS")  # noqa: RUF009
    folder: Path = FITTED
    """The folder with the weights of arcs, labels and confidences that were fitted with these."""
    left_out: tuple[str, ...] = ()
    """The treebanks of `FOLDS` that these weights were fitted without."""

    @staticmethod
    def load(folder: Path | str) -> "Preferences":
        """Read the weights from a folder that `fitting/fit.py` wrote."""
        tables = json.loads((Path(folder) / _FILE).read_text("utf-8"))
        return Preferences(**tables | {"spans": SpanBias(**tables["spans"])}, folder=Path(folder))

    @staticmethod
    def without(language: str, folds: Path | str = FITTED_FOLDS) -> "Preferences":
        """Load weights that never saw this language, which is a `--lang` name or one in `FOLDS`.

        `folds` is the folder of that name that `fitting/fit.py` wrote.
        """
        number = fold_of(language if fold_of(language) is not None else treebank_name(language))
        if number is None:
            return Preferences()
        return replace(Preferences.load(Path(folds) / str(number)), left_out=FOLDS[number])

    def save(self, folder: Path | str) -> None:
        tables = asdict(self)
        del tables["folder"], tables["left_out"]
        with atomic_write(Path(folder) / _FILE) as stream:
            stream.write(json.dumps(tables, indent=1) + "\n")
