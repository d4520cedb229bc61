"""What a grammar holds besides HDP-CCG itself."""

from dataclasses import dataclass, field

from induce.corpus.annotations import Annotations
from induce.grammar.summary import Order
from induce.tagging.filling import AnyTagger
from induce.tagging.tokeniser import Tokeniser
from induce.trees.model import ArcModel


@dataclass(frozen=True)
class Parts:
    arcs: ArcModel
    tagger: AnyTagger | None = None
    annotations: Annotations = field(default_factory=Annotations)
    word_order: tuple[Order, ...] = ()
    tokeniser: Tokeniser = field(default_factory=Tokeniser)
