"""The arc model: it chooses labelled trees, and gives their confidences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.relations import base
from induce.corpus.sentence import Sentence
from induce.derivations.pieces import FEW_SAMPLES, SAMPLES
from induce.network.coding import coded
from induce.network.scorer import Network
from induce.trees.advice import Advice
from induce.trees.calibration import Calibration, doubt_features, head_features, label_features
from induce.trees.conventions import Bans
from induce.trees.crossing import with_crossings, with_projective_marks
from induce.trees.labels import Labeller, arcs_of
from induce.trees.mending import Mended, mend
from induce.trees.pairs import ADVISED_CANDIDATES, between, candidates, in_grammar, kinship
from induce.trees.spanning import best_projective, best_tree
from induce.trees.stated import Stated
from induce.trees.table import HashedWeights, Options
from induce.trees.words import Words

READ_WORDS = 60_000
"""The most words of the training text from which the network learns their contexts."""
LEAST_CONTEXT = 40
"""From how many taught heads the network reads the user's trees in place of its own guesses."""
_MARK_WEIGHT = 0.01
"""The weight of a punctuation mark's arc. Marks follow the words' tree, and hardly shape it."""
_BARRED, _UNLIKELY = -2000.0, 0.003
_ADVISED = np.log([0.01, 0.1, 0.4, 0.8])


def softmax(
    scores: Float[np.ndarray, "word option"], axis: int
) -> Float[np.ndarray, "word option"]:
    """Turn scores into probabilities. SciPy's takes longer to import than a sentence to parse."""
    odds = np.ascontiguousarray(np.moveaxis(scores, axis, 0))  # NumPy is slow over short rows.
    odds = np.exp(odds - odds.max(0))
    return np.moveaxis(odds / odds.sum(0), 0, axis)


class Trees(NamedTuple):
    """The labelled trees of a block of sentences, with one entry for each word."""

    heads: Int[np.ndarray, " word"]
    """Numbered as in CoNLL: from 1, with 0 for the root."""
    relations: np.ndarray
    head_confidence: Float[np.ndarray, " word"]
    """p(the head is right), calibrated."""
    label_confidence: Float[np.ndarray, " word"]
    """p(the label is right, given that the head is), calibrated."""
    head_posterior: Float[np.ndarray, " word"]
    """p(the head given the sentence), not calibrated: the chart's, if that parsed the words."""

    def split(self, words: Words) -> list["Trees"]:
        """The tree of each sentence."""
        spans = zip(words.starts.tolist(), (words.starts + words.lengths).tolist(), strict=True)
        return [Trees(*[column[start:end] for column in self]) for start, end in spans]


class Candidates(NamedTuple):
    """Each word's possible heads."""

    options: Options
    unused: Float[np.ndarray, "word option"]
    """-inf in the places that are unused, and 0 in the others."""
    advised: Float[np.ndarray, "word option"]
    """The network's log probabilities, or 0 without a network."""

    @staticmethod
    def of(
        words: Words, head_final: bool | np.ndarray, advice: Advice | None, reads_chart: bool = True
    ) -> "Candidates":
        likeliest = advice.likeliest(ADVISED_CANDIDATES) if advice else None
        heads = candidates(words, likeliest, reads_chart)
        columns = words.in_tree(words.derived.heads if likeliest is None else likeliest[:, 0])
        unused, heads = np.where(heads < 0, -np.inf, 0), np.where(heads < 0, words.size, heads)
        advised = advice.of_heads(heads) if advice else np.zeros(heads.shape, np.float32)
        arcs = between(words, columns, heads)
        arcs |= in_grammar(words, heads) if reads_chart else {}
        arcs |= {"order": np.array(head_final), "advised": np.digitize(advised, _ADVISED)}
        arcs["kin"] = kinship(heads)
        return Candidates(Options(heads, columns, arcs), unused.astype(np.float32), advised)


def choose_trees(
    words: Words,
    heads: Int[np.ndarray, "word option"],
    probabilities: Float[np.ndarray, "word option"],
) -> Int[np.ndarray, " word"]:
    """The trees with the most arcs right in expectation.

    Heads that the sentences give are kept, and only those may cross other arcs.
    """
    gains = (probabilities * np.where(words.is_mark, _MARK_WEIGHT, 1)[:, None]).astype(np.float32)
    kept = np.where(words.given_heads < 0, -1, words.numbers(words.given_heads))
    numbers, chosen = words.numbers(heads.T).T, kept.copy()
    is_open = np.logical_or.reduceat(kept < 0, words.starts)
    # Sentences of about one length are decoded together.
    group = np.where(is_open, (3 * np.log2(words.lengths + 4)).astype(int), -1)
    for members in (np.flatnonzero(group == number) for number in np.unique(group[is_open])):
        lengths = words.lengths[members]
        sentence, place = np.nonzero(np.arange(lengths.max()) < lengths[:, None])
        word = words.starts[members][sentence] + place
        scores = np.zeros((len(lengths), lengths.max(), lengths.max() + 1), np.float32)
        scores[sentence, :, place + 1] = np.where(words.is_mark[word, None], _BARRED, 0)
        rows = (sentence * lengths.max() + place) * (lengths.max() + 1)
        np.add.at(scores.ravel(), (rows[:, None] + numbers[word]).ravel(), gains[word].ravel())
        trees = best_projective(scores, lengths)
        for index in np.unique(sentence[kept[word] >= 0]).tolist():
            length, known = lengths[index], kept[word[sentence == index]]
            table = scores[index, :length, : length + 1].astype(float)
            table[np.flatnonzero(known >= 0), known[known >= 0]] = -_BARRED * length
            trees[index, :length] = best_tree(table)
        chosen[word] = trees[sentence, place]
    chosen = np.where(kept == 0, 0, chosen)  # the user may give a sentence several roots
    return np.where(chosen == 0, words.size, words.first + chosen - 1)


def head_evidence(
    words: Words,
    heads: Int[np.ndarray, " word"],
    options: Options,
    probabilities: Float[np.ndarray, "word option"],
) -> Float[np.ndarray, "word feature"]:
    """The features from which the confidence in each of `heads` is calibrated."""
    probability = np.where(options.heads == heads[:, None], probabilities, 0).sum(1)
    posterior = np.full(words.size, 0.5)
    if "posterior" in options.of_arcs:
        posterior = words.derived.arc_posterior(words.index, heads)
    return doubt_features(
        _doubts(words, heads), head_features(probability, posterior, words.is_mark)
    )


def label_evidence(
    words: Words, heads: Int[np.ndarray, " word"], probability: Float[np.ndarray, " word"]
) -> Float[np.ndarray, "word feature"]:
    """The features from which the confidence in each label is calibrated."""
    return doubt_features(_doubts(words, heads), label_features(probability))


def _doubts(words: Words, heads: Int[np.ndarray, " word"]) -> Float[np.ndarray, "word kind"]:
    doubt = words.doubt[:-1]
    means = (
        np.add.reduceat(v, words.starts, dtype=float) / words.lengths for v in (doubt, doubt > 0)
    )
    return np.column_stack([doubt, words.doubt[heads], *(v.repeat(words.lengths) for v in means)])


class Weighed(NamedTuple):
    """Each word's possible heads with their probabilities, and what the network said."""

    options: Options
    probabilities: Float[np.ndarray, "word option"]
    advice: Advice | None

    def of(self, heads: Int[np.ndarray, " word"]) -> Float[np.ndarray, " word"]:
        return np.where(self.options.heads == heads[:, None], self.probabilities, 0).sum(1)

    def renamed(self, old: Int[np.ndarray, " word"], new: Int[np.ndarray, " word"]) -> "Weighed":
        """Give each word's `new` head the probability of its `old` one, as well as its own."""
        heads = np.where(self.options.heads == old[:, None], new[:, None], self.options.heads)
        return self._replace(options=self.options._replace(heads=heads))


@dataclass(frozen=True)
class ArcModel:
    arcs: HashedWeights
    labeller: Labeller
    calibration: Calibration
    overrules: bool = True
    """Whether its trees replace the derivations'. If not, it only labels and weighs them."""
    head_final: bool = False
    """Whether the grammar puts most of a verb's dependents before it."""
    network: Network | None = None
    trust: float = 0.0
    """The weight of the network's log probabilities of heads."""
    waived: tuple[str, ...] | None = None
    """Those of UD's bans that the user's trees break, or None if the trees need not follow UD."""
    stated: Stated = Stated()  # noqa: RUF009
    reads_chart: bool = True
    """Whether the chart's parses are among its evidence. With enough trees they add nothing."""

    @property
    def samples(self) -> int:
        """How many of the chart's derivations it needs for each sentence."""
        return FEW_SAMPLES if self.network else SAMPLES

    def trees(self, words: Words, keep_derivations: bool = False) -> list[Trees]:
        """Choose and label each sentence's tree, keeping any heads and labels that it gives."""
        weighed = self.weigh(words, self.advice(words))
        is_chosen = words.has_given_arcs | (self.overrules and not keep_derivations)
        heads = self.best_heads(words, weighed) if is_chosen.any() else words.derived.heads
        if not is_chosen.all():
            heads = np.where(is_chosen, heads, words.derived.heads)
        return self._labelled(words, heads, words.given_labels, weighed, is_chosen)

    def runners_up(self, words: Words, best: Words) -> list[Trees]:
        """Label the derivations' own trees, and weigh each against its sentence's `best` parse."""
        weighed = self.weigh(best, self.advice(best))
        return self._labelled(words, words.derived.heads, {}, weighed, np.zeros(words.size, bool))

    def after_reading(
        self,
        text: Sequence[Sentence],
        universal: Callable[[str], str],
        trees: Sequence[Sentence] = (),
    ) -> "ArcModel":
        """A copy whose network knows how the words of a tagged text are used.

        It guesses trees for the text, unless it is about to be taught enough `trees`.
        """
        if self.network is None:
            return self
        sample = coded(text[:: sum(map(len, text)) // READ_WORDS + 1], universal)
        network = Network.reading(self.network.weights, sample)
        if coded(trees).has_head.sum() < LEAST_CONTEXT:
            network = network.guessing(sample, self.stated.vetted)
        return replace(self, network=network)

    def advice(self, words: Words) -> Advice | None:
        if self.network is None:
            return None
        opinion = self.network.opinion(coded(words.sentences, words.universal))
        return Advice(words, self.network, opinion)

    def weigh(self, words: Words, advice: Advice | None) -> Weighed:
        options, unused, advised = Candidates.of(words, self.head_final, advice, self.reads_chart)
        scores = self.arcs.scores(options) + self.trust * advised + unused
        if advice:
            scores += self.stated.of_heads(words, options.heads, advice)
            scores += advice.of_given_labels(options.heads)
        return Weighed(options, softmax(scores, 1), advice)

    def best_heads(self, words: Words, weighed: Weighed) -> Int[np.ndarray, " word"]:
        """The best projective trees, and with a network any crossing arcs that are much better."""
        options = weighed.options.heads, weighed.probabilities
        projective = choose_trees(words, *options)
        heads = with_crossings(words, projective, *options) if self.network else projective
        moved = np.flatnonzero((heads != projective) | words.has_given_arcs)
        return with_projective_marks(words, heads, moved)

    def label_scores(
        self, words: Words, heads: Int[np.ndarray, " word"], advice: Advice | None
    ) -> Float[np.ndarray, "word label"]:
        advised = advice.of_labels(heads) + self.stated.of_labels(words, heads) if advice else 0.0
        return self.labeller.scores(arcs_of(words, heads, self.head_final), advised)

    @cached_property
    def _bans(self) -> Bans | None:
        if self.waived is None or not self.labeller.refines_ud:
            return None
        return Bans(self.labeller.labels, self.waived)

    def _labelled(
        self,
        words: Words,
        heads: Int[np.ndarray, " word"],
        given_labels: Mapping[int, str],
        weighed: Weighed,
        may_move: Bool[np.ndarray, " word"],
    ) -> list[Trees]:
        scores = self.label_scores(words, heads, weighed.advice)
        by_label, chosen = softmax(scores, 1), scores.argmax(1)
        columns = {label: column for column, label in enumerate(self.labeller.labels)}
        if self._bans:
            for word, label in given_labels.items():
                if (column := columns.get(label, columns.get(base(label)))) is not None:
                    scores[word] = np.where(np.arange(len(columns)) == column, 0, -np.inf)
            is_free = may_move & (words.given_heads < 0)
            # Some treebanks behind the network attach coordinators as UD 1 did.
            later = self._bans.coordinators_on_later_conjuncts(scores.argmax(1), heads)
            later = np.where(is_free, later, heads)
            weighed = weighed.renamed(heads, later)
            heads, chosen = _mended(words, self._bans, heads, later, scores, weighed, is_free)
        labels, label_probability = (
            np.array(self.labeller.labels, object)[chosen],
            by_label[words.index, chosen],
        )
        for word, label in given_labels.items():
            labels[word] = label
            label_probability[word] = by_label[word, columns[label]] if label in columns else 0
        posterior = weighed.of(heads)
        if chart := words.chart:
            # The draws do not attach punctuation, so the derivation's own posterior stands for it.
            drawn = chart.arc_posterior(words.index, heads)
            posterior = np.where(heads == chart.heads, chart.head_posterior, drawn)
        return Trees(
            words.numbers(heads),
            labels,
            self.calibration.of_heads(head_evidence(words, heads, *weighed[:2])),
            self.calibration.of_labels(label_evidence(words, heads, label_probability)),
            posterior,
        ).split(words)


def _mended(
    words: Words,
    bans: Bans,
    decoded: Int[np.ndarray, " word"],
    heads: Int[np.ndarray, " word"],
    scores: Float[np.ndarray, "word label"],
    weighed: Weighed,
    may_move: Bool[np.ndarray, " word"],
) -> Mended:
    def cost_of_moving(old: np.ndarray, new: np.ndarray) -> Float[np.ndarray, " word"]:
        loss = np.log((weighed.of(old) + _UNLIKELY) / (weighed.of(new) + _UNLIKELY))
        return np.where(may_move, loss, np.inf)

    moved, labels = mend(words, bans, heads, scores, cost_of_moving)
    return Mended(with_projective_marks(words, moved, np.flatnonzero(moved != decoded)), labels)
