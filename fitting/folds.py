"""The languages of the fit. `induce.preferences.FOLDS` groups them for cross-validation."""

from induce.preferences import FOLDS

LANGUAGES = sorted(name for fold in FOLDS for name in fold)
EIGHT = [
    *("classical-chinese", "coptic", "north-sami", "scottish-gaelic"),
    *("telugu", "thai", "urdu", "uyghur"),
]
"""The languages that `docs/results.md` calls "the eight", and averages over."""
