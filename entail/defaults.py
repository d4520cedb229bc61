"""Default values, apart from the code that uses them so that `--help` starts at once."""

DIMENSIONS = 2000
WINDOW = 5
MIN_COUNT = 5

# Chosen on the development pairs, by benchmarks/entail_defaults.py.
WEIGHTING = "lmi"
MODEL = "add"
MEASURE = "sapinc"

MATRIX_DIMENSIONS = 100

RESULT_FILES = ("pairs.csv", "scores.csv", "skipped.csv", "results.json", "auc.png", "roc.png")
"""What `--out` writes."""
