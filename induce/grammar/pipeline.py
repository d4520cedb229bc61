"""The stages of parsing, in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from induce.ccg.derivation import Parse
from induce.corpus.retagging import in_tagset
from induce.corpus.sentence import Sentence, with_guesses, with_heads, without_tags
from induce.corpus.tagsets import guess_universal
from induce.derivations.parser import ChartParser
from induce.derivations.pieces import ChartParse
from induce.grammar.explanation import Explainer, Explanation
from induce.grammar.given import Given
from induce.grammar.parts import Parts
from induce.hypotheses.vocabulary import TagSet
from induce.preferences.constraints import Constraint, Permits
from induce.system.errors import InputError
from induce.tagging.classes import WordClasses, are_class_tags
from induce.tagging.filling import fill_tags
from induce.trees.model import Trees
from induce.trees.words import Words

MAX_K_BEST = 1000
MAX_SAMPLES = 4096


@dataclass(frozen=True)
class Pipeline:
    """A grammar's models, with the options of `Grammar.parse`."""

    tagset: TagSet
    chart_parser: ChartParser
    parts: Parts
    k_best: int = 1
    samples: int | None = None
    viterbi: bool = False
    keep_heads: bool = False
    retag: bool = False
    constraints: Sequence[Constraint] = ()

    def __post_init__(self) -> None:
        limits = ("--k-best", self.k_best, MAX_K_BEST), ("--samples", self.samples, MAX_SAMPLES)
        for name, value, most in limits:
            if value is not None and not 1 <= value <= most:
                raise InputError(f"{name} cannot be {value}. Choose a number from 1 to {most:,}.")
        if self.keep_heads and (self.viterbi or self.k_best > 1):
            raise InputError("--keep-heads gives one tree. Leave out --viterbi and --k-best.")

    def parse(self, sentences: Sequence[Sentence]) -> list[Parse]:
        """Parse a block of sentences."""
        shown, given, derived, trees = self._choose(sentences)
        # 4. Derive each sentence under its tree. The likeliest derivation is the chart's own.
        valency, permits = None if self.viterbi else self.parts.valency, Permits(self.constraints)
        explain = Explainer(self.tagset, self.chart_parser, valency, permits, self.samples)
        explained, runners_up = explain(derived, trees), self._runners_up(derived)
        # 5. Turn the arrays into parses.
        build = partial(_build_parse, self._tag_map())
        return list(map(build, shown, given, derived, trees, explained, runners_up))

    def trees(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Give a block of sentences the parser's tags and labelled trees, and derive nothing."""
        *_, derived, trees = self._choose(sentences)
        return [
            with_heads(parse.sentence, tree.heads.tolist(), tree.relations.tolist())
            for parse, tree in zip(derived, trees, strict=True)
        ]

    def _choose(
        self, sentences: Sequence[Sentence]
    ) -> tuple[list[Sentence], list[Given], list[ChartParse], list[Trees]]:
        # 1. Apply what the user has annotated, and tag the remaining words.
        given, shown = self.annotate(sentences)
        # 2. Sample derivations from the chart, and choose one for each sentence.
        visible = [sentence.visible() for sentence in given]
        derived = self.chart_parser(visible, self.k_best, self.samples, self.viterbi)
        # 3. Choose and label the trees, and calibrate their confidences.
        trees = self.parts.arcs.trees(Words(derived, self.tagset.universal), self.viterbi)
        # A cell that a person gave has confidence 1, unlike one merely kept.
        for known, tree in zip(given, trees, strict=True):
            if known.certain:
                heads, labels = map(list, known.certain_positions())
                tree.head_confidence[heads] = tree.label_confidence[labels] = 1
        return shown, given, derived, trees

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
        if not self.chart_parser.scheme.auxiliaries_are_verbs:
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

    def _runners_up(self, derived: Sequence[ChartParse]) -> list[list[Trees]]:
        """The trees of each sentence's alternative derivations."""
        pairs = [(other, best) for best in derived for other in best.alternatives]
        blocks = [Words(parses, self.tagset.universal) for parses in zip(*pairs, strict=True)]
        trees = iter(self.parts.arcs.runners_up(*blocks) if pairs else ())
        return [list(islice(trees, len(best.alternatives))) for best in derived]


def _build_parse(
    tag_map: Mapping[str, str],
    sentence: Sentence,
    given: Given,
    derived: ChartParse,
    tree: Trees,
    explanation: Explanation,
    runners_up: list[Trees],
) -> Parse:
    given_heads, given_relations = given.certain_positions()
    head_confidence, label_confidence = tree.head_confidence, tree.label_confidence
    unsure = given._replace(certain=None)
    return Parse(
        sentence=sentence,
        derivation=explanation.derivation,
        heads=tuple(tree.heads.tolist()),
        relations=tuple(tree.relations.tolist()),
        head_confidence=tuple(head_confidence.tolist()),
        relation_confidence=tuple((head_confidence * label_confidence).tolist()),
        category_confidence=explanation.category_confidence,
        head_posterior=tuple(tree.head_posterior.tolist()),
        derivation_heads=explanation.heads,
        complete=explanation.complete,
        log_probability=derived.log_probability,
        log_posterior=explanation.log_posterior,
        unseen_words=derived.unseen_words,
        unseen_tags=derived.unseen_tags,
        given_heads=given_heads,
        given_relations=given_relations,
        taught=given.taught,
        tag_map=tag_map,
        alternatives=tuple(
            _build_parse(
                tag_map, sentence, unsure, other, other_tree, Explanation.of_chart(other), []
            )
            for other, other_tree in zip(derived.alternatives, runners_up, strict=True)
        ),
    )
