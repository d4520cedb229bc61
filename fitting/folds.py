"""Cross-validation by language. Close relatives are left out together where they can be."""

from pathlib import Path

from induce.preferences import Preferences

FOLDS = (
    ("arabic", "hebrew", "coptic", "japanese", "telugu"),
    ("turkish", "uyghur", "thai", "czech", "slovenian"),
    ("danish", "swedish-ud", "basque-ud", "classical-chinese", "scottish-gaelic"),
    ("dutch", "english-ud", "portuguese", "north-sami", "urdu"),
)
LANGUAGES = sorted(name for fold in FOLDS for name in fold)
EIGHT = [
    *("classical-chinese", "coptic", "north-sami", "scottish-gaelic"),
    *("telugu", "thai", "urdu", "uyghur"),
]
"""Those that the first release's prior never saw."""
_ALSO = {"basque": "basque-ud", "swedish": "swedish-ud", "english": "english-ud"}


def weights_without(language: str, folder: Path | str | None) -> Preferences:
    """From the `--out` of `fit.py --folds`; or with no folder, the shipped ones, which saw it."""
    if folder is None:
        return Preferences()
    fold = next(at for at, names in enumerate(FOLDS) if _ALSO.get(language, language) in names)
    return Preferences.load(Path(folder) / str(fold))
