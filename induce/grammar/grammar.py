"""A learned grammar: what users hold, save and parse with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from induce.ccg.category import Category
from induce.ccg.derivation import Derivation, Parse
from induce.corpus.annotations import Annotations
from induce.corpus.sentence import BLOCK_WORDS, Sentence, blocks, with_heads, without_tree
from induce.corpus.tagsets import guess_universal
from induce.derivations.generation import generate
from induce.derivations.pieces import ChartParse
from induce.grammar.choices import WordChoices, word_choices
from induce.grammar.derived_samples import generate_derived
from induce.grammar.lexicon import ShownLexicon
from induce.grammar.parts import Parts
from induce.grammar.pipeline import ChartModel, Pipeline
from induce.grammar.storage import load_grammar, save_grammar
from induce.grammar.summary import Order, Summary
from induce.heads import SCHEMES
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior
from induce.maths import Cells
from induce.runtime.threads import working_ahead
from induce.settings import Settings
from induce.system.atomic import atomic_write
from induce.system.errors import InputError
from induce.tagging.filling import AnyTagger, fill_tags
from induce.tagging.plain_text import typed_with_tags
from induce.trees.model import ArcModel
from induce.trees.word_order import OrderTally

if TYPE_CHECKING:
    from induce.derivations.parser import ChartParser

HELD_OUT_LENGTH = 20
WORD_ORDER_WORDS = 4_000
"""How much of the training text is parsed to estimate its word order."""


class Grammar:
    """A grammar from `induce_grammar` or `Grammar.load`. It parses with the posterior mean."""

    def __init__(
        self, settings: Settings, space: GrammarSpace, posterior: Posterior, parts: Parts
    ) -> None:
        self.settings, self._space, self._posterior = settings, space, posterior
        self._parts = parts
        self._chart: list[ChartParser] = []
        """The chart parser, once this grammar or a copy of it has needed one."""

    def __reduce__(self) -> tuple[object, ...]:
        return Grammar, (self.settings, self._space, self._posterior, self._parts)

    @staticmethod
    def load(path: Path | str) -> "Grammar":
        """Read a `grammar.npz`, or the one in the folder of a run."""
        return Grammar(*load_grammar(Path(path) / "grammar.npz" if Path(path).is_dir() else path))

    def save(self, path: Path | str) -> None:
        save_grammar(path, self.settings, self._space, self._posterior, self._parts)

    @property
    def has_draws(self) -> bool:
        """Whether it comes straight from MCMC. Its own file does not hold the draws."""
        return self._posterior.draws is not None

    def save_draws(self, path: Path | str) -> None:
        """Write the draws of MCMC as netCDF, for `arviz.from_netcdf`."""
        if self._posterior.draws is None:
            raise InputError(
                "Only a grammar that MCMC has just trained has draws. A run keeps them in draws.nc."
            )
        with atomic_write(path, "wb") as stream:
            stream.write(self._posterior.draws.to_netcdf())

    @property
    def tags(self) -> dict[str, str]:
        """The universal tag of each tag of the training corpus."""
        return dict(self._space.tagset.tags)

    @property
    def tagger(self) -> AnyTagger | None:
        """What tags the words that have no tag."""
        return self._parts.tagger

    @property
    def arcs(self) -> ArcModel:
        return self._parts.arcs

    @property
    def annotations(self) -> Annotations:
        """The sentences that it was taught, with just the cells that the user gave."""
        return self._parts.annotations

    @property
    def elbo(self) -> list[float]:
        """The objective before each step of SVI. With minibatches each is an estimate."""
        return list(self._posterior.elbo)

    @property
    def diagnostics(self) -> dict[str, Any]:
        return dict(self._posterior.diagnostics)

    def parse(
        self,
        sentences: Iterable[Sentence] | str,
        k_best: int = 1,
        samples: int | None = None,
        viterbi: bool = False,
        keep_heads: bool = False,
        retag: bool = False,
    ) -> Iterator[Parse]:
        """A parse of each sentence, in order, reading only a little ahead. Text is tagged first.

        The parse has the tree with the most arcs right in expectation, and a derivation of that
        tree; with `viterbi`, the chart's likeliest derivation and its tree. `samples` derivations
        are drawn from the chart, which a well taught grammar otherwise does not run.
        With `keep_heads`, the heads and labels that a sentence gives are kept. With
        `retag`, its tags are hidden from the parser, and the tagger's are used.
        A sentence that the grammar was taught always comes back with the cells that were taught.
        """
        pipeline = self.pipeline(k_best, samples, viterbi, keep_heads, retag)
        if isinstance(sentences, str):
            sentences = map(self.annotations.resplit, self.tag(sentences))
        return chain.from_iterable(working_ahead(pipeline.parse, pipeline.blocks(sentences)))

    def pipeline(self, *options: Any) -> Pipeline:
        """The stages of `parse`, with its options in their order."""
        chart = ChartModel(self._space, SCHEMES[self.settings.heads], lambda: self._chart_parser)
        return Pipeline(self._space.tagset, self._parts, chart, *options)

    def chosen_trees(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """The sentences with the tags and trees that `parse` gives them, which is quicker."""
        for block in working_ahead(self.pipeline().trees, blocks(sentences, BLOCK_WORDS // 2)):
            for sentence, _, tree in block:
                yield with_heads(sentence, tree.heads.tolist(), tree.relations.tolist())

    def choices(self, parse: Parse) -> list[WordChoices]:
        """Each word's other tags, heads and labels, likeliest first."""
        words, _ = self.pipeline().words([without_tree(parse.sentence)])
        return word_choices(parse, words, self.arcs, self.tagger)

    def chart_parses(self, sentences: Sequence[Sentence]) -> list[ChartParse]:
        """The chart's own parses of tagged sentences, which the arc model starts from."""
        return self._chart_parser(sentences)

    def universal(self, tag: str) -> str:
        """The universal tag that the parser takes a tag for."""
        return self._space.tagset.universal(tag)

    def tag(self, text: str, letters: str = "") -> list[Sentence]:
        """The sentences of plain text, split into words and tagged as the training corpus is.

        `letters` are more marks to take for letters. Text such as `dogs/NOUN` keeps its tags.
        """
        return fill_tags(self.tagger, self.split(text, letters))

    def split(self, text: str, letters: str = "") -> list[Sentence]:
        """Like `tag`, but the words are left for `parse` to tag."""
        typed = typed_with_tags(text, self.tags)
        return typed or self._parts.tokeniser.with_letters(letters).split(text)

    def was_taught(self, sentence: Sentence) -> bool:
        """Whether a tree of this sentence was among those that the grammar learned from."""
        return self.annotations.has_tree(sentence)

    def estimated_accuracy(self, confidences: Sequence[float]) -> dict[str, float]:
        """The percentage of heads that are right, given their confidences, with a 95% interval."""
        return self._parts.arcs.calibration.estimate(np.asarray(confidences))

    def held_out(self, sentences: Iterable[Sentence]) -> dict[str, Any]:
        """The log-likelihood of the sentences of at most 20 words that have a full derivation.

        Probabilities are renormalised over what the grammar licenses, so that runs with and
        without sharing compare. Sentences whose trees were taught are left out.
        """
        structure, sums = self._space.structure, np.zeros(3)
        parser = self._parser_of(self._posterior.licensed(structure).means(structure))
        for block in blocks(filterfalse(self.annotations.is_taught, sentences), 4 * BLOCK_WORDS):
            tagged = [without_tree(given.sentence) for given in self.pipeline().annotate(block)[0]]
            weights = parser.log_weights(tagged, HELD_OUT_LENGTH)
            for sentence, weight in zip(tagged, weights, strict=True):
                if weight is not None:
                    sums += weight, sum(self.universal(tag) != "PUNCT" for tag in sentence.tags), 1
        total, words, count = sums.tolist()
        return {
            "log_likelihood_per_word": total / words if words else None,
            "sentences": int(count),
            "words": int(words),
            "note": "Natural logarithm. Preferences and span factors leave the weights "
            "unnormalised, so compare only runs with the same --knowledge and training text.",
        }

    def summary(self) -> Summary:
        """The lexicon, word order, sticks and type-changing rules, as plain data."""
        return self._lexicon.summary(self._parts.word_order)

    def order_tally(self, tags: Mapping[str, str] | None = None) -> OrderTally:
        """An empty tally of word order that knows the user's trees. `tags` maps further tags."""
        known, weights = {**self.tags, **(tags or {})}, self._parts.arcs.calibration.word_order
        trees = fill_tags(self.tagger, [tree for tree in self.annotations if tree.has_arcs])
        return OrderTally(lambda tag: known.get(tag) or guess_universal(tag), weights, trees)

    def word_order_in(self, text: Sequence[Sentence]) -> tuple[Order, ...]:
        """The word order that its trees for a sample of `text` show, beside the user's trees."""
        tally = self.order_tally()
        sample = text[:: max(sum(map(len, text)) // WORD_ORDER_WORDS, 1)]
        for sentence, given, tree in self.pipeline().trees(sample):
            taught = set.intersection(*map(set, given.certain_positions())) if given.taught else ()
            heads = [None if w in taught else head for w, head in enumerate(tree.heads.tolist())]
            confidences = (tree.head_confidence * tree.label_confidence).tolist()
            tally.add_parsed(sentence, heads, tree.relations.tolist(), confidences)
        rows = tally.rows()
        return tuple(Order(row["first"], row["second"], row["share"], row["count"]) for row in rows)

    def with_parts(self, **parts: Any) -> "Grammar":
        """A copy with these of its `Parts` replaced."""
        copy = Grammar(self.settings, self._space, self._posterior, replace(self._parts, **parts))
        copy._chart = self._chart
        return copy

    def category_given(
        self, by: Literal["tag", "word"], min_probability: float = 0.0
    ) -> dict[tuple[str, Category], tuple[float, float, float]]:
        """p(category given the tag or word), and the ends of its 95% credible interval."""
        return self._lexicon.category_given(by, min_probability)

    def sample(self, count: int = 1, seed: int = 0) -> list[Derivation]:
        """Generate sentences, with their derivations."""
        space, settings = self._space, self.settings
        if derived := self._parts.derived:
            return generate_derived(derived, space.constraints, settings.max_length, count, seed)
        return generate(space, self._chart_parser.weights, settings, count, seed)

    @cached_property
    def _lexicon(self) -> ShownLexicon:
        return ShownLexicon(self._space, self._posterior, self._parts.derived)

    @property
    def _chart_parser(self) -> "ChartParser":
        if not self._chart:
            self._chart.append(self._parser_of(self._posterior.means(self._space.structure)))
        return self._chart[0]

    def _parser_of(self, means: Cells) -> "ChartParser":
        from induce.derivations.parser import ChartParser  # Only the chart needs JAX.

        return ChartParser(self._space, means, self.settings, self._parts.arcs.samples)
