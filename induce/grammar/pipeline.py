"""The stages of parsing, in order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from induce.ccg.derivation import Parse
from induce.corpus.retagging import in_tagset
from induce.corpus.sentence import (
    BLOCK_WORDS,
    Sentence,
    blocks,
    with_guesses,
    without_tags,
)
from induce.corpus.tagsets import guess_universal
from induce.derivations.pieces import ChartParse
from induce.grammar.explanation import Explainer, Explanation
from induce.grammar.given import Given
from induce.grammar.parts import Parts
from induce.heads import Scheme
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import TagSet
from induce.preferences.constraints import Permits
from induce.system.errors import InputError
from induce.tagging.classes import WordClasses, are_class_tags
from induce.tagging.filling import fill_tags
from induce.trees.model import Trees
from induce.trees.words import Words

if TYPE_CHECKING:
    from induce.derivations.parser import ChartParser

MAX_K_BEST = 1000
MAX_SAMPLES = 4096


class ChartModel(NamedTuple):
    space: GrammarSpace
    scheme: Scheme
    parser: Callable[[], "ChartParser"]
    """Makes the chart, which needs JAX, and which most parses of a taught grammar do without."""


@dataclass(frozen=True)
class Pipeline:
    """A grammar's models, with the options of `Grammar.parse`."""

    tagset: TagSet
    parts: Parts
    chart: ChartModel | None
    """Without one, the parts must have a valency, and an arc model that reads no chart."""
    k_best: int = 1
    samples: int | None = None
    viterbi: bool = False
    keep_heads: bool = False
    retag: bool = False

    def __post_init__(self) -> None:
        limits = ("--k-best", self.k_best, MAX_K_BEST), ("--samples", self.samples, MAX_SAMPLES)
        for name, value, most in limits:
            if value is not None and not 1 <= value <= most:
                raise InputError(f"{name} cannot be {value}. Choose a number from 1 to {most:,}.")
        if self.keep_heads and (self.viterbi or self.k_best > 1):
            raise InputError("--keep-heads gives one tree. Leave out --viterbi and --k-best.")

    @property
    def runs_chart(self) -> bool:
        """Whether the chart parses every sentence."""
        asked = self.viterbi or self.k_best > 1 or self.samples is not None
        return asked or self.parts.arcs.reads_chart

    def blocks(self, sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
        """Group the sentences as they are to be parsed, whatever the number of cores."""
        return blocks(sentences, BLOCK_WORDS // self.k_best)

    def parse(self, sentences: Sequence[Sentence]) -> list[Parse]:
        """Parse a block of sentences."""
        return list(self.parses(sentences))

    def parses(self, sentences: Sequence[Sentence]) -> Iterator[Parse]:
        """Like `parse`, but each is derived only when it is wanted, while its tree is at hand."""
        shown, given, visible, derived, trees = self._choose(sentences)
        # 4. Derive each sentence under its tree. The likeliest derivation is the chart's own.
        valency, chart = None if self.viterbi else self.parts.valency, self.chart
        permits = Permits(chart.space.constraints if chart else ())
        explain = Explainer(self.tagset, self._by_chart, valency, permits)
        # 5. Turn the arrays into parses.
        tag_map, runners_up = self._tag_map(), self._runners_up(derived or ())
        weights = cache(partial(self._log_weights, visible))
        for index, explanation in enumerate(explain(visible, trees, derived)):
            build = partial(_build_parse, tag_map, shown[index], self._unseen(visible[index]))
            alternatives = [
                build(
                    given[index]._replace(certain=None),
                    tree,
                    Explanation.of_chart(other),
                    other.log_probability,
                )
                for other, tree in runners_up.get(index, ())
            ]
            weight = derived[index].log_probability if derived else partial(_item, weights, index)
            yield build(given[index], trees[index], explanation, weight, tuple(alternatives))

    def trees(self, sentences: Sequence[Sentence]) -> list[tuple[Sentence, Given, Trees]]:
        """Tag a block of sentences and choose their labelled trees, but derive nothing."""
        _, given, visible, _, trees = self._choose(sentences)
        return list(zip(visible, given, trees, strict=True))

    def words(self, sentences: Sequence[Sentence]) -> tuple[Words, list[ChartParse] | None]:
        """Lay tagged sentences out for the arc model, with the chart's parses if it is run."""
        universal = self.tagset.universal
        if not (self.chart and self.runs_chart):
            return Words(sentences, universal), None
        derived = self.chart.parser()(sentences, self.k_best, self.samples, self.viterbi)
        return Words.of_chart(derived, universal), derived

    def _by_chart(self, sentences: Sequence[Sentence]) -> list[ChartParse]:
        assert self.chart
        return self.chart.parser()(sentences, samples=self.samples)

    def _log_weights(self, sentences: Sequence[Sentence]) -> list[float | None]:
        return self.chart.parser().log_weights(sentences) if self.chart else [None] * len(sentences)

    def _unseen(self, sentence: Sentence) -> tuple[tuple[int, ...], tuple[int, ...]]:
        if not self.chart:
            return (), ()
        return self.chart.space.vocabulary.unseen(sentence, self.tagset.universal)

    def _choose(
        self, sentences: Sequence[Sentence]
    ) -> tuple[list[Sentence], list[Given], list[Sentence], list[ChartParse] | None, list[Trees]]:
        # 1. Apply what the user has annotated, and tag the remaining words.
        given, shown = self.annotate(sentences)
        # 2. Where the chart has a say, sample its derivations and choose one for each sentence.
        visible = [sentence.visible() for sentence in given]
        words, derived = self.words(visible)
        # 3. Choose and label the trees, and calibrate their confidences.
        trees = self.parts.arcs.trees(words, self.viterbi)
        # A cell that a person gave has confidence 1, unlike one merely kept.
        for known, tree in zip(given, trees, strict=True):
            if known.certain:
                heads, labels = map(list, known.certain_positions())
                tree.head_confidence[heads] = tree.label_confidence[labels] = 1
        return shown, given, visible, derived, trees

    def annotate(self, sentences: Sequence[Sentence]) -> tuple[list[Given], list[Sentence]]:
        """Tag each sentence for the parser. Also return it as its parse will show it."""
        annotations, hidden = self.parts.annotations, self._hidden_tags(sentences)
        given = [
            Given.of(without_tags(sentence) if hide else sentence, annotations, self.keep_heads)
            for sentence, hide in zip(sentences, hidden, strict=True)
        ]
        retagged = [in_tagset(known.sentence, self.tagset.tags) for known in given]
        tagged = fill_tags(self.parts.tagger, retagged)
        shown = [
            with_guesses(annotations.applied(sentence), guess) if hide else guess
            for sentence, guess, hide in zip(sentences, tagged, hidden, strict=True)
        ]
        return [g._replace(sentence=s) for g, s in zip(given, tagged, strict=True)], shown

    def _tag_map(self) -> Mapping[str, str]:
        """The grammar's map, with the auxiliaries that its head scheme took for verbs put back."""
        if not (self.chart and self.chart.scheme.auxiliaries_are_verbs):
            return self.tagset.tags
        return {
            tag: name for tag, name in self.tagset.tags.items() if guess_universal(tag) != "AUX"
        }

    def _hidden_tags(self, sentences: Sequence[Sentence]) -> list[bool]:
        """Which sentences are tagged afresh. Other tags mean nothing to a grammar of classes."""
        if self.retag or isinstance(self.parts.tagger, WordClasses):
            return [True] * len(sentences)
        tags = self.tagset.tags.keys()
        of_classes = are_class_tags(tags)
        return [of_classes and not tags >= set(sentence.tags) for sentence in sentences]

    def _runners_up(
        self, derived: Sequence[ChartParse]
    ) -> dict[int, list[tuple[ChartParse, Trees]]]:
        """The alternative derivations, with their trees, of each sentence that has any."""
        pairs = [(other, best) for best in derived for other in best.alternatives]
        if not pairs:
            return {}
        universal = self.tagset.universal
        both = [Words.of_chart(parses, universal) for parses in zip(*pairs, strict=True)]
        trees = iter(self.parts.arcs.runners_up(*both))
        return {
            index: [(other, next(trees)) for other in best.alternatives]
            for index, best in enumerate(derived)
        }


def _item(weights: Callable[[], Sequence[float | None]], index: int) -> float | None:
    return weights()[index]


def _build_parse(
    tag_map: Mapping[str, str],
    sentence: Sentence,
    unseen: tuple[tuple[int, ...], tuple[int, ...]],
    given: Given,
    tree: Trees,
    explanation: Explanation,
    chart_weight: float | Callable[[], float | None] | None,
    alternatives: tuple[Parse, ...] = (),
) -> Parse:
    given_heads, given_relations = given.certain_positions()
    head_confidence, label_confidence = tree.head_confidence, tree.label_confidence
    return Parse(
        sentence=sentence,
        derivation=explanation.derivation,
        categories=explanation.categories,
        heads=tuple(tree.heads.tolist()),
        relations=tuple(tree.relations.tolist()),
        head_confidence=tuple(head_confidence.tolist()),
        relation_confidence=tuple((head_confidence * label_confidence).tolist()),
        category_confidence=explanation.category_confidence,
        head_posterior=tuple(tree.head_posterior.tolist()),
        derivation_heads=explanation.heads,
        complete=explanation.complete,
        chart_weight=chart_weight,
        log_posterior=explanation.log_posterior,
        unseen_words=unseen[0],
        unseen_tags=unseen[1],
        given_heads=given_heads,
        given_relations=given_relations,
        taught=given.taught,
        tag_map=tag_map,
        alternatives=alternatives,
    )
