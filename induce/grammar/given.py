"""What the user has given for a sentence that is to be parsed."""

from typing import NamedTuple

from induce.corpus.annotations import Annotations
from induce.corpus.merging import merge
from induce.corpus.relations import NO_RELATION
from induce.corpus.review import without_proposed_arcs
from induce.corpus.sentence import Sentence, with_heads, without_tree
from induce.corpus.trees import check_tree


class Given(NamedTuple):
    sentence: Sentence
    """The sentence with the user's corrected tags. Any gold tree stays in it, for scoring."""
    kept: Sentence | None
    """The heads and labels that the parse must have."""
    certain: Sentence | None
    """The part of `kept` that a person gave, and that no earlier parse merely proposed."""
    taught: bool

    @staticmethod
    def of(sentence: Sentence, annotations: Annotations, keep_heads: bool) -> "Given":
        """Look the sentence up. With `keep_heads`, its own arcs count, and override taught ones."""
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

    def certain_positions(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The words whose heads a person gave, and those whose labels."""
        if self.certain is None:
            return (), ()
        heads, labels = self.certain.given_heads, self.certain.given_relations
        return (
            tuple(word for word, head in enumerate(heads) if head is not None),
            tuple(word for word, label in enumerate(labels) if label != NO_RELATION),
        )
