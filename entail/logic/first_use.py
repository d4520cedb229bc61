"""Build what `judge` needs for English, once: a small space, a tagger and a parser."""

import logging
from contextlib import nullcontext
from itertools import count
from pathlib import Path

from entail.space import FILE_NAME, FORMAT_VERSION
from entail.text.english_grammar import PARSER_STEPS, cached_files, learn_parser
from induce.runtime.workers import in_another_process
from induce.system.cache import cache_dir, nltk_resource
from induce.system.lock import made_once
from induce.system.progress import progress_bar

log = logging.getLogger("entail")


def brown_folder() -> Path:
    """Where the space of the Brown corpus is kept."""
    return cache_dir() / "entail" / f"brown-{FORMAT_VERSION}"


def prepare(space: bool, parser: bool) -> None:
    """Build whichever of the two is wanted and not yet cached, each on a core of its own."""
    space = space and not (brown_folder() / FILE_NAME).exists()
    parser = parser and not cached_files()[1].exists()
    if not (space or parser):
        return
    for corpus in "brown", "wordnet", *["treebank"] * parser:
        nltk_resource(f"corpora/{corpus}")
    log.info("Learning English from NLTK's corpora, once.")
    steps, total = count(), space + PARSER_STEPS * parser
    with progress_bar("Learning") as advance:
        with in_another_process(_build, brown_folder()) if space else nullcontext():
            advance(next(steps), total)
            if parser:
                learn_parser(lambda: advance(next(steps), total))
        advance(total, total)


def _build(folder: Path) -> None:
    from entail.building.build import build_brown_space

    with made_once(folder / FILE_NAME) as path:
        if not path.exists():
            build_brown_space(folder)
