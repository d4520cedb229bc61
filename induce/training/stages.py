"""The stages of training, in order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from induce.corpus.sentence import Sentence
from induce.corpus.word_list import Entry
from induce.grammar.explanation import derives_under_trees
from induce.grammar.grammar import Grammar
from induce.grammar.parts import Parts
from induce.grammar.untaught import untaught_arcs
from induce.heads import SCHEMES
from induce.hypotheses.prepare import prepare
from induce.inference.fit import fit
from induce.inference.supervision import Supervision
from induce.maths import hdp
from induce.preferences import Preferences
from induce.preferences.constraints import Constraint
from induce.preferences.word_order import read_word_order, spell_fact
from induce.runtime import hosts
from induce.settings import Settings
from induce.tagging.evidence.profile import DIMENSIONS
from induce.training.arc_fit import adapted_arcs
from induce.training.checks import as_entries, checked_annotations
from induce.training.diagnosis import diagnose
from induce.training.jackknife import jackknife_means
from induce.training.lexicon_fit import fit_lexicon
from induce.training.tagged_text import TaggedText
from induce.training.tree_counts import tree_counts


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
    word_list: Path | str | Mapping[str, str] | Iterable[Entry] = (),
    letters: str = "",
    dimensions: int = DIMENSIONS,
) -> Grammar:
    """Learn a grammar. Heads, where the sentences have them, are never read.

    `tags` maps the corpus's tags to universal ones; with it, `sentences` are read once and not
    kept. Training saves its state in the file
    `checkpoint`, resumes from it, and removes it at the end, unless `keep_checkpoint` leaves that
    to a caller who has yet to save the grammar. `progress` is called with the steps done and their
    total. `prior` stands in for `models.hdp.prior`.

    The tags, heads and labels of `trees` are trusted, as far as they are given, and the grammar
    keeps them. `word_order` is a file, or a list, of lines such as `adjective after noun`.

    A word without a tag gets the tagger's, which also learns from glosses and from `word_list`: a
    file, or each word's tag. It embeds words in `dimensions` dimensions. `letters` are the marks
    that the orthography uses as letters.
    """
    # 1. Merge what the user knows into the text, and give every word a tag.
    annotations, facts = checked_annotations(trees), read_word_order(word_order)
    text = TaggedText(sentences, annotations, tags, as_entries(word_list), letters, dimensions)
    trees = [sentence for sentence in text.annotated() if sentence.has_arcs]

    # 2. Lay out the grammars that the text allows.
    builder = prepare(text.sentences(), settings, text.tags, constraints, preferences, facts, trees)
    supervision = Supervision.of(trees, builder, SCHEMES[settings.heads], settings.seed)

    # 3. Infer the posterior over them, while another core trains the tagger.
    with ThreadPoolExecutor(1) as pool, hosts.joined():
        tagger = pool.submit(lambda: text.tagger)
        space, posterior = fit(builder, supervision, settings, prior, checkpoint, progress)
        held_out = jackknife_means(space, posterior, supervision, len(trees))
        diagnostics = diagnose(builder, space, posterior)
        diagnostics["taught"] = tree_counts(trees, supervision, space) | {
            "tagged_only": len(annotations) - len(trees),
            "facts": [spell_fact(*fact) for fact in facts.items()],
        }
    posterior = replace(posterior, diagnostics=diagnostics)
    arcs = untaught_arcs(settings, space, posterior, preferences, facts)
    parts = Parts(arcs, tagger.result(), annotations, tokeniser=text.tokeniser)
    if hosts.only_trains():
        return Grammar(settings, space, posterior, parts)

    # 4. Fit the arc model to the text, and to the user's trees.
    parts = replace(parts, arcs=adapted_arcs(arcs, text, trees, space, held_out, settings))

    # 5. Derive a sample of the text under its trees, and estimate the lexicon from that.
    grammar = Grammar(settings, space, posterior, parts)
    if derives_under_trees(settings, parts.arcs.overrules):
        valency, derived, counts = fit_lexicon(grammar, builder, text.start, trees, prior)
        taught = diagnostics["taught"] | {"underivable": counts.pop("underivable")}
        posterior = replace(
            posterior, diagnostics=diagnostics | {"derived": counts, "taught": taught}
        )
        grammar = Grammar(
            settings, space, posterior, replace(parts, valency=valency, derived=derived)
        )

    # 6. Read the word order off the parses of a sample of the text.
    grammar = grammar.with_word_order(text.start)
    if checkpoint and not keep_checkpoint:
        Path(checkpoint).unlink(missing_ok=True)
    return grammar
