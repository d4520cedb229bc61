"""What the user has given for a sentence that is to be parsed, and how the parse shows it."""

from dataclasses import replace
from typing import NamedTuple

from induce.ccg.derivation import Parse
from induce.corpus.annotations import Annotations
from induce.corpus.merging import merge
from induce.corpus.relations import NO_RELATION
from induce.corpus.review import without_proposed_arcs
from induce.corpus.sentence import Sentence, with_heads, without_tree
from induce.corpus.trees import check_tree


class Given(NamedTuple):
    sentence: Sentence
    """With the user's corrected tags. Any gold tree of its own stays, for scoring."""
    kept: Sentence | None
    """Holds the heads and labels that the parse must have."""
    certain: Sentence | None
    """Holds those of them that a person gave, and no earlier parse."""
    taught: bool

    @staticmethod
    def of(sentence: Sentence, annotations: Annotations, keep_heads: bool) -> "Given":
        """With `keep_heads`, the sentence's own cells count, and go before those taught."""
        taught, tree = annotations.is_taught(sentence), annotations.applied(sentence, True)
        if keep_heads and sentence.has_arcs:
            check_tree(sentence)
            certain = without_proposed_arcs(sentence)
            if tree is sentence:
                return Given(sentence, sentence, certain, taught)
            tree = merge(tree, certain) if certain.has_arcs else tree
            return Given(tree, tree, tree, taught)
        if tree is sentence:
            return Given(sentence, None, None, taught)
        kept = tree if tree.has_arcs else None
        return Given(annotations.applied(sentence), kept, kept, taught)

    def visible(self) -> Sentence:
        """All that the parser may see: the only arcs in it are those to keep."""
        bare = without_tree(self.sentence)
        return with_heads(bare, self.kept.given_heads, self.kept.relations) if self.kept else bare

    def marked(self, parse: Parse) -> Parse:
        """The parse, with the positions of the heads and labels that a person gave."""
        if self.certain is None:
            return parse
        heads, relations = self.certain.given_heads, self.certain.given_relations
        return replace(
            parse,
            given_heads=tuple(word for word, head in enumerate(heads) if head is not None),
            given_relations=tuple(
                word for word, relation in enumerate(relations) if relation != NO_RELATION
            ),
        )
