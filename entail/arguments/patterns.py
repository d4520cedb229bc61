"""Find each verb's subject and object, and each adjective's noun."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from induce.corpus.sentence import Sentence

NOMINAL = ("NOUN", "PROPN")
CONTENT_TAGS = (*NOMINAL, "VERB", "ADJ", "ADV")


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
    """The phrases of one verb, given each argument's position and confidence."""
    if subject:
        yield Relation("sv", verb, (subject[0],), subject[1])
    if obj:
        yield Relation("vo", verb, (obj[0],), obj[1])
    if subject and obj:
        yield Relation("svo", verb, (subject[0], obj[0]), subject[1] * obj[1])


def is_passive(sentence: Sentence, verb: int) -> bool:
    """An English passive, whose subject is no agent. Tags and unlabelled trees do not show it."""
    if sentence.words[verb].lower().endswith("ing"):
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


def _letters(sentence: Sentence) -> str:
    pairs = zip(sentence.words, sentence.tags, strict=True)
    return "".join([_WORD_LETTERS.get(word) or _LETTERS.get(tag, ".") for word, tag in pairs])


def from_patterns(sentence: Sentence) -> Iterator[Relation]:
    """Read English word order off the tags: noun phrase, auxiliaries, verb, noun phrase."""
    letters = _letters(sentence)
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


def arcs_from_patterns(sentence: Sentence) -> Iterator[Relation]:
    """The other syntactic contexts that English tags show: prepositions, compounds, adverbs."""
    letters = _letters(sentence)
    for match in _MARKED.finditer(letters):
        marker = sentence.words[match.end()].lower()
        yield Relation(f">{marker}", match.start(), (match.end(1) - 1,))
    for match in _NEIGHBOUR.finditer(letters):
        label, side = _NEIGHBOURS[match[1]]
        yield Relation(label, match.start() + side, (match.start() + 1 - side,))


def arcs_from_tree(
    sentence: Sentence, weights: Sequence[float] | None = None, start: int = 0
) -> Iterator[Relation]:
    """Arcs between content words, other than those of phrases. An adposition names its noun's arc.

    The sentence's first word has the position `start`.
    """
    assert sentence.heads is not None
    tags, heads = sentence.tags, [head - 1 for head in sentence.heads]
    markers = {heads[at]: sentence.words[at].lower() for at, tag in enumerate(tags) if tag == "ADP"}
    for word, head in enumerate(heads):
        if head >= 0 and tags[word] in CONTENT_TAGS and tags[head] in CONTENT_TAGS:
            label = markers.get(word) or (sentence.relations or ["dep"] * len(tags))[word]
            if label not in ("nsubj", "obj", "dobj", "amod"):
                weight = weights[word] if weights else 1.0
                yield Relation(f">{label}", start + head, (start + word,), weight)


_UD_LABELS = frozenset(["nsubj", "obj", "dobj", "amod", "obl", "nmod", "case", "det", "advmod"])


def from_tree(sentence: Sentence) -> Iterator[Relation]:
    """Read a dependency tree, by its UD labels or else by word order.

    Without labels, the subject is the verb's nearest noun on the left that has no adposition, and
    the object the nearest on the right.
    """
    assert sentence.heads is not None
    tags, labels = sentence.tags, sentence.relations or ()
    heads = [head - 1 for head in sentence.heads]
    if not any(label.partition(":")[0] in _UD_LABELS for label in labels):
        labels = _guess_labels(sentence, heads)
    subjects: dict[int, tuple[int, float]] = {}
    objects: dict[int, tuple[int, float]] = {}
    for word, (head, label) in enumerate(zip(heads, labels, strict=True)):
        if head < 0:
            continue
        if tags[word] == "ADJ" and tags[head] in NOMINAL and label == "amod":
            yield Relation("an", word, (head,))
        elif tags[word] in NOMINAL and tags[head] == "VERB":
            if label == "nsubj":
                subjects[head] = (word, 1.0)
            elif label in ("obj", "dobj"):
                objects.setdefault(head, (word, 1.0))
    for verb in sorted(subjects.keys() | objects.keys()):
        yield from clause(verb, subjects.get(verb), objects.get(verb))


def _guess_labels(sentence: Sentence, heads: list[int]) -> tuple[str, ...]:
    oblique = {head for head, tag in zip(heads, sentence.tags, strict=True) if tag == "ADP"}

    def label(word: int, head: int) -> str:
        if sentence.tags[word] == "ADJ":
            return "amod"
        if word in oblique or head < 0 or is_passive(sentence, head):
            return "dep"
        return "nsubj" if word < head else "obj"

    return tuple(label(word, head) for word, head in enumerate(heads))
