"""From tagged sentences, and whatever else the user knows, to a grammar."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from induce.corpus.sentence import Sentence
from induce.fit import hosts
from induce.fit.setup import prepare
from induce.fit.train import fit
from induce.grammar import Grammar
from induce.heads import SCHEMES
from induce.knowledge.constraints import Constraint
from induce.knowledge.word_order import read_word_order
from induce.maths import hdp
from induce.preferences import Preferences
from induce.settings import Settings
from induce.teaching.lessons import Lessons


def induce_grammar(
    sentences: Iterable[Sentence],
    settings: Settings = Settings(),  # noqa: B008
    *,
    tags: Mapping[str, str] | None = None,
    constraints: Sequence[Constraint] = (),
    checkpoint: Path | str | None = None,
    progress: Callable[[int, int], None] | None = None,
    prior: hdp.Prior = hdp.prior,
    keep_checkpoint: bool = False,
    trees: Iterable[Sentence] = (),
    word_order: Path | str | Iterable[str] = (),
    preferences: Preferences | None = None,
) -> Grammar:
    """Learn a grammar. Heads, where the sentences have them, are never read.

    `tags` maps the corpus's tags to universal ones; with it, `sentences` are read once and not
    kept. Training saves its state in the file `checkpoint`, resumes from it, and removes it at the
    end, unless `keep_checkpoint` leaves that to a caller who has yet to save the grammar.
    `progress` is called with the steps done and their total. `prior` stands in for
    `models.hdp.prior`.
    """
    trees = list(trees)
    blueprint = prepare(
        sentences, settings, tags, constraints, preferences, read_word_order(word_order), trees
    )
    lessons = Lessons.of(trees, blueprint, SCHEMES[settings.heads], settings.seed)
    space, posterior = fit(blueprint, lessons, settings, prior, checkpoint, progress)
    if checkpoint and not keep_checkpoint and not hosts.only_trains():
        Path(checkpoint).unlink(missing_ok=True)
    return Grammar(settings, space, posterior)
