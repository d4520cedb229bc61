"""Upgrade stored spaces of older formats as they load. No other module knows those formats."""

from pathlib import Path
from typing import Any

import numpy as np

from entail.text.is_english import has_english_words
from induce.system.archive import Migration


def _add_links(meta: dict[str, Any], arrays: dict[str, np.ndarray], path: Path) -> None:
    """Give a space of window counts empty tables of syntactic contexts, patterns and factors."""
    words = len(meta["lemmas"])
    meta.update(syntax=[], patterns=[])
    arrays.update(
        syntax_data=np.zeros(0, np.float32),
        syntax_indices=np.zeros(0, np.int32),
        syntax_indptr=np.zeros(words + 1, np.int32),
        syntax_totals=np.zeros(words),
        embedding=np.zeros((words, 0), np.float16),
    )


def _add_language(meta: dict[str, Any], arrays: dict[str, np.ndarray], path: Path) -> None:
    """Record whether the space is English, by its function words, where the file does not say."""
    if "syntax" not in meta:  # a space of format 1 that was saved again has only the number 2
        _add_links(meta, arrays, path)
    meta.setdefault("language", {})
    meta.setdefault("marked", {})
    if "english" not in meta["source"]:
        tagged = ((form, meta["tags"][word], count) for form, word, count in meta["forms"])
        meta["source"]["english"] = has_english_words(tagged)


MIGRATIONS: dict[int, Migration] = {1: _add_links, 2: _add_language}
"""For each older format, the step to the next one."""
