"""Extract subjects, objects, adjectives and other arcs: from a tree, or from English tags."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from entail.arguments import roles
from entail.phrases import CONTENT_TAGS, NOMINAL
from induce.corpus.sentence import Sentence


class Relation(NamedTuple):
    """An attested phrase, as 0-based positions in a sentence whose tags are universal."""

    shape: str
    """`sv`, `vo`, `svo` or `an`; `>label` for another arc; `=kind` for a pattern's match."""
    head: int
    arguments: tuple[int, ...]
    weight: float = 1.0


def clause(
    verb: int, subject: tuple[int, float] | None, obj: tuple[int, float] | None
) -> Iterator[Relation]:
    """Yield the phrases of one verb, given each argument's position and confidence."""
    if subject:
        yield Relation("sv", verb, (subject[0],), subject[1])
    if obj:
        yield Relation("vo", verb, (obj[0],), obj[1])
    if subject and obj:
        yield Relation("svo", verb, (subject[0], obj[0]), subject[1] * obj[1])


def is_passive(sentence: Sentence, verb: int, english: bool = True) -> bool:
    """Whether the subject is no agent, by the verb's morphology or by English's auxiliaries."""
    if sentence.features and "Voice=Pass" in sentence.features[verb]:
        return True
    if not english or sentence.words[verb].lower().endswith("ing"):
        return False
    before = verb - 1
    while before > 0 and sentence.tags[before] in ("ADV", "PART"):
        if sentence.words[before] == "to":
            return False
        before -= 1
    after_be = before >= 0 and sentence.words[before].lower() in _BE
    return after_be or sentence.words[verb + 1 : verb + 2] == ("by",)


_BE = frozenset(["be", "is", "are", "am", "was", "were", "been", "being"])

# One letter a word, so that a regular expression can read the sentence.
_LETTERS = {"NOUN": "N", "PROPN": "N", "VERB": "V", "ADJ": "A", "DET": "D", "NUM": "D",
            "AUX": "X", "ADV": "r", "ADP": "P"}  # fmt: skip
_WORD_LETTERS = {
    **dict.fromkeys(["my", "your", "his", "her", "its", "our", "their"], "D"),
    **dict.fromkeys(["not", "n't"], "r"),
    **dict.fromkeys(["who", "which"], "W"),
    "'s": "s",
}
_NOUN_PHRASE = r"(?:[DA]{0,4}N{1,3}s)?+[DA]{0,6}+N{1,6}+"
_CLAUSE = re.compile(
    rf"(?:(?P<preposition>P)?(?P<subject>{_NOUN_PHRASE})(?:P{_NOUN_PHRASE}){{0,2}}+W?"
    rf"(?P<between>[Xr]{{0,4}}+))?(?P<verb>V)(?P<object>{_NOUN_PHRASE})?"
)
_ADJECTIVES = re.compile(r"(A{1,4})N{1,6}")
_MARKED = re.compile(rf"[NVA](?=P({_NOUN_PHRASE}))")
_NEIGHBOURS = {"NN": (">compound", 1), "Vr": (">advmod", 0), "rV": (">advmod", 1)}
_NEIGHBOUR = re.compile(f"(?=({'|'.join(_NEIGHBOURS)}))")


def from_patterns(sentence: Sentence) -> Iterator[Relation]:
    """Read English tags for clauses and adjectives, then prepositions, compounds and adverbs."""
    pairs = zip(sentence.words, sentence.tags, strict=True)
    letters = "".join([_WORD_LETTERS.get(word) or _LETTERS.get(tag, ".") for word, tag in pairs])
    for match in _CLAUSE.finditer(letters):
        verb = match.start("verb")
        has_subject = (
            match["subject"]
            and not match["preposition"]
            and ("X" in match["between"] or not sentence.words[verb].endswith("ing"))
            and not is_passive(sentence, verb)
        )
        yield from clause(
            verb,
            (match.end("subject") - 1, 1.0) if has_subject else None,
            (match.end("object") - 1, 1.0) if match["object"] else None,
        )
    for match in _ADJECTIVES.finditer(letters):
        for adjective in range(*match.span(1)):
            yield Relation("an", adjective, (match.end() - 1,))
    for match in _MARKED.finditer(letters):
        marker = sentence.words[match.end()].lower()
        yield Relation(f">{marker}", match.start(), (match.end(1) - 1,))
    for match in _NEIGHBOUR.finditer(letters):
        label, side = _NEIGHBOURS[match[1]]
        yield Relation(label, match.start() + side, (match.start() + 1 - side,))


def from_tree(
    tree: Sentence,
    conventions: roles.Conventions = roles.ENGLISH,
    weights: Sequence[float] | None = None,
) -> Iterator[Relation]:
    """Read the phrases of a treebank's or a parser's tree, by labels or else by case and order."""
    assert tree.heads is not None
    tags, weights = tree.tags, weights or [1.0] * len(tree)
    labels = [label.lower() for label in tree.relations or ()]
    is_labelled = conventions.labels != "none" and not roles.NO_LABELS.issuperset(labels)
    is_ud = is_labelled and conventions.labels == "ud"
    for word, head in enumerate(tree.heads):
        is_adjective = head and tags[word] == "ADJ" and tags[head - 1] in NOMINAL
        if is_adjective and (not is_ud or labels[word] == "amod"):
            yield Relation("an", word, (head - 1,), weights[word])
    if is_labelled:
        verbs = roles.by_label(tree, weights)
    else:
        bare = roles.bare_nouns(tree)
        verbs = {v: roles.by_order(tree, v, bare[v], conventions.verb_medial) for v in bare}
    for verb, words in sorted(verbs.items()):
        nouns = {
            role: (word, weights[word]) for role, word in words.items() if tags[word] in NOMINAL
        }
        if not is_ud and is_passive(tree, verb, conventions.english):  # UD's label shows it
            nouns.pop("subject", None)
        yield from clause(verb, nouns.get("subject"), nouns.get("object"))


def arcs_from_tree(tree: Sentence, weights: Sequence[float] | None = None) -> Iterator[Relation]:
    """Read a tree's other arcs between content words. An adposition names its noun's arc."""
    assert tree.heads is not None
    tags, heads = tree.tags, [head - 1 for head in tree.heads]
    markers = {heads[i]: tree.words[i].lower() for i, tag in enumerate(tags) if tag == "ADP"}
    for word, head in enumerate(heads):
        if head >= 0 and tags[word] in CONTENT_TAGS and tags[head] in CONTENT_TAGS:
            label = markers.get(word) or (tree.relations[word].lower() if tree.relations else "dep")
            if word in markers or not (roles.role_of(label) or label == "amod"):
                yield Relation(f">{label}", head, (word,), weights[word] if weights else 1.0)
