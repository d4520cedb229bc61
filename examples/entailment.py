"""Build a space from tagged text, score two phrases, and evaluate labelled pairs.

The corpus is made up here, so nothing is downloaded. For real English use `default_space()`.
"""

import tempfile
from itertools import product
from pathlib import Path

from entail import Pair, Settings, build_space, evaluate, score

# A general word is used wherever its hyponyms are, which is the inclusion hypothesis.
SCENES = [
    ("soprano person", "sings performs", "aria music", "opera stage"),
    ("drummer person", "plays performs", "jazz music", "club cellar"),
    ("lawyer person", "signs writes", "contract document", "office court"),
    ("poet person", "scribbles writes", "letter document", "attic garden"),
]
lines = [
    f"the/DET {subject}/NOUN {verb}/VERB the/DET {obj}/NOUN in/ADP the/DET {place}/NOUN ./PUNCT\n"
    for scene in SCENES
    for subject, verb, obj, place in product(*map(str.split, scene))
]
with tempfile.TemporaryDirectory() as folder:
    (Path(folder) / "corpus.txt").write_text("".join(lines))
    space = build_space(Path(folder) / "corpus.txt", min_count=1)

settings = Settings(weighting="log")  # PPMI needs far more text than this
print(score(space, "sings aria", "performs music", settings), end="\n\n")

entailments = [("sings aria", "performs music"), ("signs contract", "writes document")]
pairs = [Pair(u, v, True) for u, v in entailments] + [Pair(v, u, False) for u, v in entailments]
print(evaluate(space, pairs, settings))
