"""From tagged sentences, and whatever else the user knows, to a grammar."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from induce.corpus.annotations import Annotations
from induce.corpus.sentence import Sentence
from induce.grammar.grammar import Grammar
from induce.grammar.parts import Parts, untaught_arcs
from induce.heads import SCHEMES
from induce.hypotheses.prepare import prepare, tags_of
from induce.inference.fit import fit
from induce.inference.supervision import Supervision
from induce.maths import hdp
from induce.preferences import Preferences
from induce.preferences.constraints import Constraint
from induce.preferences.word_order import read_word_order, spell
from induce.runtime import hosts
from induce.settings import Settings
from induce.tagging.training_text import TaggedText
from induce.training.checks import add_trees
from induce.training.jackknife import held_back_drafts
from induce.training.tree_counts import tree_counts
from induce.trees.learning import teach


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

    The tags, heads and labels of `trees` are trusted, as far as they are given, and the grammar
    keeps them. A word without a tag gets one from those that have one. `word_order` is a file, or
    a list, of lines such as `adjective after noun`.
    """
    annotations = trees if isinstance(trees, Annotations) else Annotations()
    if annotations is not trees:
        add_trees(annotations, trees)
    facts = read_word_order(word_order)
    sentences = list(sentences) if tags is None and isinstance(sentences, Iterator) else sentences
    tags = tags_of(sentences, list(annotations)) if tags is None else tags
    text = TaggedText(sentences, annotations)
    trees = [sentence for sentence in text.annotated() if sentence.has_arcs]
    builder = prepare(text.sentences(), settings, tags, constraints, preferences, facts, trees)
    supervision = Supervision.of(trees, builder, SCHEMES[settings.heads], settings.seed)
    with ThreadPoolExecutor(1) as pool:
        tagger = pool.submit(lambda: text.tagger)
        space, posterior = fit(builder, supervision, settings, prior, checkpoint, progress)

    arcs = untaught_arcs(settings, space, posterior, preferences)
    if trees and not hosts.only_trains():
        drafts = held_back_drafts(space, posterior, settings, supervision, trees)
        arcs = teach(arcs, drafts, trees, space.tagset.universal)
    taught = tree_counts(trees, supervision, space) | {
        "tagged_only": len(annotations) - len(trees),
        "facts": [spell(*fact) for fact in facts.items()],
    }
    posterior = replace(posterior, diagnostics=posterior.diagnostics | {"taught": taught})
    if checkpoint and not keep_checkpoint and not hosts.only_trains():
        Path(checkpoint).unlink(missing_ok=True)
    return Grammar(settings, space, posterior, Parts(arcs, tagger.result(), annotations))
