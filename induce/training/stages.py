"""The stages of training, in order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from induce.corpus.sentence import Sentence
from induce.corpus.word_list import Entry
from induce.grammar.explanation import derives_under_trees
from induce.grammar.grammar import Grammar
from induce.grammar.parts import Parts
from induce.grammar.untaught import has_network, network_alone, untaught_arcs
from induce.hypotheses.prepare import prepare
from induce.preferences import Preferences
from induce.preferences.constraints import Constraint
from induce.preferences.word_order import read_word_order, spell_fact
from induce.runtime import hosts
from induce.settings import Settings
from induce.tagging.evidence.profile import DIMENSIONS
from induce.training.arc_fit import adapted_arcs, needs_chart
from induce.training.checks import as_entries, checked_annotations
from induce.training.lexicon_fit import fit_lexicon
from induce.training.tagged_text import TaggedText

if TYPE_CHECKING:
    from induce.maths import Prior

_EARLY_WORDS = 10_000
"""More words of trees are fitted in the main thread, where Ctrl-C need not wait for them."""


def induce_grammar(
    sentences: Iterable[Sentence],
    settings: Settings = Settings(),  # noqa: B008
    *,
    tags: Mapping[str, str] | None = None,
    constraints: Sequence[Constraint] = (),
    checkpoint: Path | str | None = None,
    progress: Callable[[int, int], None] | None = None,
    prior: "Prior | None" = None,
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
    universal = builder.tagset.universal
    reads_chart = needs_chart(text, trees, constraints) or not has_network(settings, text.tags)

    with ThreadPoolExecutor(1) as pool:
        # 3. Another core fits the tagger, and the arc model if that can do without the chart.
        tagger = pool.submit(lambda: text.tagger)
        start = None if reads_chart else network_alone(preferences, facts)
        is_early = sum(map(len, trees)) <= _EARLY_WORDS and not hosts.only_trains()
        early = (
            pool.submit(adapted_arcs, start, text, trees, universal) if start and is_early else None
        )

        # 4. Meanwhile, import JAX and infer the posterior over the grammars.
        from induce.training.chart_fit import fit_chart

        space, posterior, held_out_parses = fit_chart(
            builder, trees, settings, prior, checkpoint, progress, reads_chart
        )
        posterior.diagnostics["taught"] |= {
            "tagged_only": len(annotations) - len(trees),
            "facts": [spell_fact(*fact) for fact in facts.items()],
        }
        arcs = untaught_arcs(settings, space, posterior, preferences, facts)
        parts = Parts(arcs, tagger.result(), annotations, tokeniser=text.tokeniser)
        if hosts.only_trains():
            return Grammar(settings, space, posterior, parts)

        # 5. Otherwise fit the arc model now, to the text and to the user's trees.
        by_chart = partial(held_out_parses, arcs.samples) if reads_chart else None
        arcs = (
            early.result()
            if early
            else adapted_arcs(start or arcs, text, trees, universal, by_chart)
        )
        grammar = Grammar(settings, space, posterior, parts := replace(parts, arcs=arcs))

        # 6. Read the word order off a sample's trees. Derive another sample, for the lexicon.
        word_order_found = pool.submit(grammar.word_order_in, text.start)
        if derives_under_trees(settings, arcs.overrules):
            valency, derived, counts = fit_lexicon(grammar, builder, text.start, trees, prior)
            posterior.diagnostics["taught"]["underivable"] = counts.pop("underivable")
            posterior.diagnostics["derived"] = counts
            grammar = grammar.with_parts(valency=valency, derived=derived)
        grammar = grammar.with_parts(word_order=word_order_found.result())
    if checkpoint and not keep_checkpoint:
        Path(checkpoint).unlink(missing_ok=True)
    return grammar
