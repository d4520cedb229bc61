"""Find each verb's subject and object, and each adjective's noun."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from entail.arguments.roles import (
    ENGLISH,
    NO_LABELS,
    Conventions,
    Role,
    bare_nouns,
    role_of,
    roles_by_order,
)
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
            label = sentence.relations[word].lower() if sentence.relations else "dep"
            label = markers.get(word) or label
            if word in markers or not (role_of(label) or label == "amod"):
                weight = weights[word] if weights else 1.0
                yield Relation(f">{label}", start + head, (start + word,), weight)


def from_tree(sentence: Sentence, conventions: Conventions = ENGLISH) -> Iterator[Relation]:
    """Read a dependency tree, by its labels or else by case and word order."""
    assert sentence.heads is not None
    tags, heads = sentence.tags, [head - 1 for head in sentence.heads]
    labels = [label.lower() for label in sentence.relations or ()]
    is_labelled = conventions.labels != "none" and not NO_LABELS.issuperset(labels)
    is_ud = is_labelled and conventions.labels == "ud"
    roles: dict[int, dict[Role, int]] = {}
    for word, head in enumerate(heads):
        if head < 0:
            continue
        if tags[word] == "ADJ" and tags[head] in NOMINAL and (not is_ud or labels[word] == "amod"):
            yield Relation("an", word, (head,))
        role = role_of(labels[word]) if is_labelled else None
        if role and tags[head] == "VERB" and tags[word] in NOMINAL:
            found = roles.setdefault(head, {})
            if role == "subject" or role not in found:  # the last subject, and the first object
                found[role] = word
    if not is_labelled:
        for verb, nouns in bare_nouns(sentence).items():
            roles[verb] = roles_by_order(sentence, verb, nouns, conventions.verb_medial)
    for verb, found in sorted(roles.items()):
        if not is_ud and is_passive(sentence, verb, conventions.english):  # UD's label shows it
            found.pop("subject", None)
        weighted = {role: (noun, 1.0) for role, noun in found.items() if tags[noun] in NOMINAL}
        yield from clause(verb, weighted.get("subject"), weighted.get("object"))
