"""Lay out the space of grammars: the lexicon that spreads from the seeds, and its rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from induce.ccg.category import Category, S
from induce.ccg.combinators import Rule, Symbol, build_rules, usable_rules
from induce.ccg.lexicon import induce_lexicon
from induce.hypotheses.concentrations import Concentrations
from induce.hypotheses.constrained_lexicon import affected_words, constrain
from induce.hypotheses.families import Lexicon, build_structure
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.training_set import EncodedCorpus
from induce.hypotheses.vocabulary import TagSet
from induce.maths import GAP_TYPES
from induce.preferences.constraints import Constraint
from induce.preferences.weights import Knowledge
from induce.preferences.word_order import Facts, rule_factor, word_factor
from induce.system.errors import InputError


@dataclass(frozen=True)
class SpaceBuilder:
    """Builds spaces of grammars from a corpus, prior knowledge and the user's constraints."""

    corpus: EncodedCorpus
    tagset: TagSet
    knowledge: Knowledge
    priors: Concentrations
    constraints: tuple[Constraint, ...] = ()
    word_order: Facts = field(default_factory=dict)

    def whole_space(self) -> GrammarSpace:
        lexicon = constrain(self._induce(), self.corpus.vocabulary, self.constraints)
        rules = build_rules(self._lexical(lexicon) | self._fixed(), self.knowledge)
        return self.space(rules, lexicon)

    def space(self, rules: Sequence[Rule], lexicon: Lexicon) -> GrammarSpace:
        """Build the space of those `rules` and categories that can take part in a derivation."""
        knowledge, vocabulary, fixed = self.knowledge, self.corpus.vocabulary, self._fixed()
        symbols, rules = usable_rules(rules, self._lexical(lexicon) | fixed, knowledge)
        if not rules:
            raise InputError(
                "No two categories combine. The training sentences need nouns and verbs side by "
                "side: check the tags and constraints, or raise --max-length."
            )
        # A fixed category that combines with nothing is still the word's, in a fragment.
        symbols += sorted(fixed - set(symbols), key=str)
        known = {symbol._replace(primary=False) for symbol in symbols}
        lexicon = [
            {c: row[c] for c in row if knowledge.symbol(c, terminal.word_class) in known}
            for terminal, row in zip(vocabulary.terminals, lexicon, strict=True)
        ]
        factors = [
            [
                knowledge.rule(rule, bool(gap)) * rule_factor(self.word_order, rule)
                for gap in range(GAP_TYPES)
            ]
            for rule in rules
        ]
        structure = build_structure(
            symbols, rules, factors, self.corpus, lexicon, knowledge, self.priors
        )
        return GrammarSpace(
            self.tagset,
            vocabulary,
            tuple(symbols),
            tuple(rules),
            knowledge.span_bias,
            structure,
            lexicon,
            self.constraints,
        )

    def _induce(self) -> list[dict[Category, float]]:
        """Induce each terminal's categories, with the weights that prior knowledge gives them."""
        knowledge, terminals = self.knowledge, self.corpus.vocabulary.terminals
        seeds = {terminal: knowledge.seeds(terminal.word_class) for terminal in terminals}
        induced = induce_lexicon(seeds, self.corpus.neighbours, knowledge.limits)
        lexicon = []
        for terminal in terminals:
            name, universal = terminal.word_class, self.tagset.universal(terminal.tag)
            categories = induced[terminal]
            if clausal := set(knowledge.clausal(name)):
                categories = {c for c in categories if not knowledge.symbol(c, name).takes_clause}
                categories |= clausal if self.corpus.has_clauses else set()
            lexicon.append(
                {
                    c: weight * word_factor(self.word_order, universal, knowledge.symbol(c, name))
                    for c in sorted(categories, key=str)
                    if (weight := knowledge.category(c, name)) > 0
                }
            )
        return lexicon

    def _lexical(self, lexicon: Lexicon) -> set[Symbol]:
        pairs = zip(self.corpus.vocabulary.terminals, lexicon, strict=True)
        return {
            self.knowledge.symbol(c, terminal.word_class) for terminal, row in pairs for c in row
        }

    def _fixed(self) -> set[Symbol]:
        """The symbols of the categories that the user fixed, also for words that the text lacks."""
        symbols, vocabulary = set(), self.corpus.vocabulary
        for constraint in self.constraints:
            terminals = [
                vocabulary.terminals[owner] for owner, _ in affected_words(constraint, vocabulary)
            ]
            for category in constraint.categories if constraint.fix else ():
                names = [terminal.word_class for terminal in terminals]
                if not names and constraint.kind == "word":
                    names = ["VERB" if category.core == S else "X"]
                symbols |= {self.knowledge.symbol(category, name) for name in names}
        return symbols
