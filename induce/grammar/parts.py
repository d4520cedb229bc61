"""What a grammar holds besides the chart's HDP-CCG."""

from dataclasses import dataclass, field

from induce.corpus.annotations import Annotations
from induce.derivations.under_tree import Valency
from induce.grammar.derived import DerivedGrammar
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
    valency: Valency | None = None
    """What derives a sentence under its tree. Without it, the chart's derivations are shown."""
    derived: DerivedGrammar | None = None
    """The grammar of those derivations. Without it, the chart's lexicon is shown."""
