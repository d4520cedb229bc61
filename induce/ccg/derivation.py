"""Derivations, and the parse of a sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from induce.ccg.category import Category
from induce.ccg.drawing.interlinear import closing_lines, gloss_lines, tiers
from induce.ccg.drawing.proof import printable
from induce.ccg.drawing.svg import draw_svg
from induce.ccg.drawing.terminal import draw_text
from induce.ccg.predicates import Predicate, predicates_of
from induce.ccg.slots import Linking
from induce.corpus.conllu_lines import Row
from induce.corpus.enhanced.column import edges_between_words, users_graph
from induce.corpus.enhanced.graph import enhanced_graph
from induce.corpus.enhanced.tree import BasicTree, Edge
from induce.corpus.review import was_proposed
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import UNKNOWN, guess_universal

if TYPE_CHECKING:
    import nltk

T = TypeVar("T")


# A frozen class would take five times as long to make, and a parse has two nodes for each word.
@dataclass(slots=True, unsafe_hash=True)
class Derivation:
    """A CCG derivation. Its leaves are the words of the sentence, punctuation included.

    `rule` is one of:

    - `lex`: a word, with no children;
    - `>` `<`: application; `>B` `<B` `>Bx` `<Bx` `>B2` `<B2x` ...: composition, with its degree,
      and `x` where it is crossed;
    - `conj`: `conj X => X[conj]`; `&`: `X X[conj] => X`;
    - `TC`: type-changing, such as `N => N\\N`, with one child; `>T` `<T`: type-raising;
    - `punct`: a punctuation mark is absorbed; `join`: two fragments that no rule combines.

    `head` is the index of the child that holds the head word, under the grammar's head scheme.
    """

    category: Category
    rule: str
    children: tuple[Derivation, ...] = ()
    head: int = 0
    word: str = ""
    tag: str = ""

    def nodes(self) -> Iterator[Derivation]:
        """Every node, children before their parent, left to right."""
        # No recursion: a long sentence's derivation can be deeper than Python's stack.
        pending, order = [self], []
        while pending:
            order.append(node := pending.pop())
            pending += node.children
        return reversed(order)

    def leaves(self) -> list[Derivation]:
        return [node for node in self.nodes() if not node.children]

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the nodes as a list, which cannot be too deep."""
        nodes = self.nodes()
        steps = [(n.category, n.rule, len(n.children), n.head, n.word, n.tag) for n in nodes]
        return _from_steps, (steps,)

    def fold(self, combine: Callable[[Derivation, list[T]], T]) -> T:
        """Apply `combine(node, values of its children)` from the words up, left to right."""
        values: list[T] = []
        for node in self.nodes():
            first = len(values) - len(node.children)
            values[first:] = [combine(node, values[first:])]
        return values[0]

    def to_nltk(self) -> nltk.Tree:
        """A tree whose labels are the categories, as text, and whose leaves are the words."""
        from nltk import Tree

        return self.fold(lambda node, children: Tree(str(node.category), children or [node.word]))

    def __str__(self) -> str:
        return draw_text(self)

    def _repr_svg_(self) -> str:
        return draw_svg(self)


def _from_steps(steps: list[tuple[Category, str, int, int, str, str]]) -> Derivation:
    built: list[Derivation] = []
    for category, rule, count, head, word, tag in steps:
        first = len(built) - count
        built[first:] = [Derivation(category, rule, tuple(built[first:]), head, word, tag)]
    return built[0]


@dataclass(frozen=True, kw_only=True)
class Parse:
    """One analysis of `sentence`. Positions of words count from 0, and heads from 1."""

    sentence: Sentence
    heads: tuple[int, ...]
    """The head of each word. The root has 0."""
    relations: tuple[str, ...]
    """The label of each word's arc."""
    head_confidence: tuple[float, ...]
    """p(this head is right), calibrated."""
    relation_confidence: tuple[float, ...]
    """p(this head and this label are both right), calibrated."""
    head_posterior: tuple[float, ...]
    """p(this head given the sentence), not calibrated. It is the chart's wherever that is run."""
    derivation: Derivation
    categories: tuple[Category, ...]
    """Those of the derivation's leaves."""
    derivation_heads: tuple[int, ...]
    """The tree that `derivation` gives. It departs from `heads` where no derivation was found."""
    category_confidence: tuple[float, ...]
    """p(this lexical category given the sentence)."""
    complete: bool
    """Whether one derivation covers the sentence, so that no fragments were joined."""
    chart_weight: float | Callable[[], float | None] | None = field(compare=False, repr=False)
    """`log_probability`, or what runs the chart to find it."""
    log_posterior: float | None
    """log p(this derivation given the sentence); None unless `complete`."""
    unseen_words: tuple[int, ...] = ()
    """The positions of the words that training did not see with their tag."""
    unseen_tags: tuple[int, ...] = ()
    alternatives: tuple[Parse, ...] = ()
    """With `k_best`, the analyses after this one, likeliest first."""
    given_heads: tuple[int, ...] = ()
    """The positions of the words whose head the user gave."""
    given_relations: tuple[int, ...] = ()
    """The positions of the words whose label the user gave."""
    taught: bool = False
    """Whether the grammar learned from a tree of this sentence, which no score may then count."""
    tag_map: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The universal tag of each of the grammar's tags."""

    @property
    def log_probability(self) -> float | None:
        """The log of the sentence's weight over the chart's derivations; None if it has none."""
        return self.chart_weight() if callable(self.chart_weight) else self.chart_weight

    def __getstate__(self) -> dict[str, object]:
        """A stored parse holds its weight, and not the grammar that would find it."""
        return vars(self) | {"chart_weight": self.log_probability}

    @cached_property
    def universal_tags(self) -> tuple[str, ...]:
        """The universal tag of each word, which is X where none is known."""
        tags = [self.tag_map.get(tag) or guess_universal(tag) for tag in self.sentence.tags]
        return tuple(["X" if tag == UNKNOWN else tag for tag in tags])

    @cached_property
    def given_graph(self) -> dict[str, Row]:
        """The rows, by ID, of the DEPS that the user gave with this tree. Never a gold file's."""
        if not (self.given_heads or was_proposed(self.sentence)):
            return {}
        return users_graph(self.sentence, self.heads, self.relations)

    @cached_property
    def enhanced(self) -> tuple[tuple[Edge, ...], ...]:
        """Each word's enhanced dependencies, as pairs of a head and a label."""
        linking = self._linking()
        edges = enhanced_graph(linking.tree, linking)
        if self.given_graph:
            given = edges_between_words(self.given_graph, len(edges))
            edges = [theirs or ours for theirs, ours in zip(given, edges, strict=True)]
        return tuple(map(tuple, edges))

    @property
    def predicates(self) -> tuple[Predicate, ...]:
        """Each word whose category takes arguments, with the words that fill its slots."""
        return predicates_of(self._linking(), self.enhanced)

    def _linking(self) -> Linking:
        tree = BasicTree(self.sentence, self.universal_tags, self.heads, self.relations)
        return Linking(tree, self.categories, self.derivation.nodes)

    def to_dependency_graph(self) -> nltk.DependencyGraph:
        """The dependency tree, for NLTK. The root's relation is `ROOT`."""
        from nltk import DependencyGraph

        graph, sentence = DependencyGraph(), self.sentence
        for i, (word, tag) in enumerate(zip(sentence.words, sentence.tags, strict=True)):
            head, relation = int(self.heads[i]), self.relations[i] if self.heads[i] else "ROOT"
            graph.nodes[i + 1].update(
                address=i + 1,
                word=word,
                lemma=(sentence.lemmas or sentence.words)[i],
                ctag=tag,
                tag=tag,
                feats=sentence.features[i] if sentence.features else "_",
                head=head,
                rel=relation,
            )
            graph.nodes[head]["deps"][relation].append(i + 1)
        graph.root, graph.top_relation_label = graph.nodes[self.heads.index(0) + 1], "ROOT"
        return graph

    def __str__(self) -> str:
        drawing = draw_text(self.derivation, self.heads, self.relations, tiers(self.sentence))
        return "\n".join([drawing, *map(printable, closing_lines(self.sentence))])

    def _repr_svg_(self) -> str:
        glosses = gloss_lines(self.sentence)
        return draw_svg(self.derivation, self.heads, self.head_confidence, self.relations, glosses)
