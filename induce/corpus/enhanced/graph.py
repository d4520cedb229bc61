"""Enhance a labelled tree, as universaldependencies.org/u/overview/enhanced-syntax.html says.

No empty node is proposed for an elided predicate. A file that has a user's empty nodes may have no
`orphan` in DEPS, so that relation becomes `dep`.
"""

from collections.abc import Iterator

from induce.corpus.enhanced.markers import LabelMarkers
from induce.corpus.enhanced.relatives import SUBJECTS, Relative, relatives, subject_label
from induce.corpus.enhanced.tree import BasicTree, DerivedLinks, Edge

_NOT_INHERITED = frozenset(
    {"root", "conj", "parataxis", "punct", "goeswith", "fixed", "flat", "list", "dep", "orphan"}
    | {"cc", "reparandum", "discourse", "ref"}
)
"""The relations that a later conjunct does not take over from the first."""
COMPLEMENTS = ("obj", "iobj", "ccomp", "xcomp")
_AS_NOUN = {"advmod": "obl", "det": "nmod", "amod": "nmod"}
"""The relation of a noun that stands in for a relative adverb or determiner."""
CONTROLLED = ":xsubj"


def enhanced_graph(tree: BasicTree, links: DerivedLinks | None = None) -> list[list[Edge]]:
    """List each word's edges in the order of DEPS. It has any that a derivation's `links` show."""
    markers = LabelMarkers(tree)
    edges = [[edge] for edge in zip(tree.heads, markers.labels(), strict=True)]
    if "conj" in tree.kinds or "xcomp" in tree.kinds or "acl" in tree.kinds:
        _Enhancer(tree, links, markers, edges).run()
    return edges[1:]


class _Enhancer:
    """Adds to the tree's edges. An added edge is a pair of a head and a label without markers."""

    def __init__(
        self,
        tree: BasicTree,
        links: DerivedLinks | None,
        markers: LabelMarkers,
        edges: list[list[Edge]],
    ) -> None:
        self.tree, self.links, self.markers, self.edges = tree, links, markers, edges
        self.added: dict[int, list[Edge]] = {}
        self.subjects: dict[int, tuple[int, str]] = {}
        """The subject that a predicate has gained, with its label."""

    def run(self) -> None:
        tree = self.tree
        clauses = list(relatives(tree, self.links)) if "acl" in tree.kinds else []
        for noun, _, gap in clauses:
            if gap:
                self._add(noun, *gap)
        words = [word for word, kind in enumerate(tree.kinds) if kind in ("conj", "xcomp")]
        if any(tree.heads[word] > word for word in words):
            words.sort(key=tree.depths.__getitem__)  # each takes over what its head has gained
        for word in words:
            if tree.kinds[word] == "xcomp":
                self._control(word)
            else:
                self._share_dependents(word)
        for clause in clauses:
            if clause.pronoun:
                self._refer(clause)
        for word in words:
            if tree.kinds[word] == "conj":
                self._share_heads(word)
        for word, added in self.added.items():
            if tree.kinds[word] != "goeswith":
                marked = tree.heads[word] if tree.kinds[word] == "conj" else 0
                more = {
                    (h, self.markers.label(word, name, marked)) for h, name in added if h != word
                }
                self.edges[word] = sorted(more.union(self.edges[word]))

    def _add(self, word: int, head: int, label: str) -> None:
        self.added.setdefault(word, []).append((head, label))
        if label.startswith(SUBJECTS):
            self.subjects[head] = word, label

    def _subject(self, predicate: int) -> tuple[int, str]:
        if word := self.tree.child(predicate, SUBJECTS):
            return word, self.tree.kinds[word]
        return self.subjects.get(predicate, (0, ""))

    def _control(self, complement: int) -> None:
        """Give an open complement its subject: its head's object, or else its head's subject."""
        tree, head = self.tree, self.tree.heads[complement]
        if tree.child(complement, SUBJECTS):
            return
        word, label = tree.child(head, ("obj",)) or tree.child(head, ("iobj",)), "nsubj"
        if not word:
            word, label = self._subject(head)
        if word:
            self._add(word, complement, subject_label(tree, complement, label[:5]) + CONTROLLED)

    def _share_dependents(self, conjunct: int) -> None:
        tree, first = self.tree, self.tree.heads[conjunct]
        word, label = self._subject(first)
        if word and self._shares_subject(conjunct, first, word):
            is_bare = not tree.child(conjunct, ("aux",)) and tree.inflection(
                conjunct, "VerbForm"
            ) not in ("Fin", "")
            name = subject_label(tree, first if is_bare else conjunct, label[:5])
            self._add(word, conjunct, name + (CONTROLLED if label.endswith(CONTROLLED) else ""))
        for word in self._shared_auxiliaries(conjunct, first):
            self._add(word, conjunct, tree.labels[word])
        if tree.tags[conjunct] == "VERB":
            for word in self._shared_complements(conjunct, first):
                self._add(word, conjunct, tree.labels[word])

    def _shares_subject(self, conjunct: int, first: int, subject: int) -> bool:
        tree = self.tree
        if tree.child(conjunct, SUBJECTS):
            return False
        return self._could_share_subject(conjunct, first) or bool(
            self.links and self.links.fills(subject, conjunct)
        )

    def _could_share_subject(self, conjunct: int, first: int) -> bool:
        tree = self.tree
        if tree.child(conjunct, ("expl", "orphan")):
            return False
        if not tree.is_predicate(conjunct):
            return tree.tags[first] not in ("VERB", "AUX", "CCONJ")
        for name in ("Person", "Number"):
            ours, theirs = tree.inflection(conjunct, name), tree.inflection(first, name)
            if ours and theirs and ours != theirs:
                return False
        return tree.inflection(conjunct, "Mood") != "Imp" or tree.inflection(first, "Mood") == "Imp"

    def _shared_auxiliaries(self, conjunct: int, first: int) -> list[int]:
        """List the auxiliaries of a bare verb of the first's form: "was reading or writing"."""
        tree = self.tree
        form = tree.features(conjunct).get("VerbForm", "Fin")
        if form == "Fin" or form != tree.features(first).get("VerbForm"):
            return []
        if tree.tags[conjunct] != "VERB" or tree.child(conjunct, ("aux", "cop", *SUBJECTS)):
            return []
        return [word for word in tree.children[first] if tree.kinds[word] == "aux"]

    def _shared_complements(self, conjunct: int, first: int) -> Iterator[int]:
        """Yield the first verb's complements that lie beyond the second, or fill a slot of it."""
        tree, links = self.tree, self.links
        is_bare = not tree.child(conjunct, COMPLEMENTS)
        for word in tree.children[first]:
            if tree.kinds[word] in COMPLEMENTS:
                is_beyond = first < conjunct < word or word < conjunct < first
                if (is_beyond and is_bare) or (
                    (is_beyond or word < first) and links and links.fills(word, conjunct)
                ):
                    yield word

    def _refer(self, clause: Relative) -> None:
        """Hand the relative word's edges to the noun, on which it then depends by `ref`."""
        tree, (noun, pronoun, _) = self.tree, clause
        basic, added = self.edges[pronoun][0], self.added.pop(pronoun, [])
        if tree.kinds[pronoun] in ("acl", "conj"):
            # The relative word is itself the predicate, as in "chairman, which he still is".
            self.added[pronoun] = [*added, (noun, "ref")]
            if subject := tree.child(pronoun, SUBJECTS):
                self.edges[subject] = [(noun, tree.labels[subject])]
            return
        self.edges[pronoun] = [(noun, "ref")]
        label = _AS_NOUN.get(tree.kinds[pronoun], tree.labels[pronoun])
        self.edges[noun] = [*self.edges[noun], (basic[0], self.markers.label(pronoun, label))]
        self.added.setdefault(noun, []).extend(added)

    def _share_heads(self, conjunct: int) -> None:
        tree, first = self.tree, self.tree.heads[conjunct]
        inherited = list(self.added.get(first, ()))
        if tree.kinds[first] not in _NOT_INHERITED and tree.heads[first]:
            inherited.append((tree.heads[first], tree.labels[first]))
        self.added.setdefault(conjunct, []).extend(e for e in inherited if e[1] != "ref")
