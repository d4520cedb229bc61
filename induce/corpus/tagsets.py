"""Map a corpus's tags to the 17 universal ones of UD 2."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from induce.corpus.orthography import is_punctuation
from induce.corpus.sentence import Sentence
from induce.corpus.tag_evidence import Guess, TagEvidence
from induce.corpus.tag_names import UNIVERSAL, UNKNOWN, is_no_tag, universal_of_name
from induce.system.errors import InputError

log = logging.getLogger("induce")

PUNCTUATION_TAGS = frozenset(
    {"PUNCT", "PUNT", ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "#", "$"}
)
"""The tags of the words that scoring leaves out."""

_KNOWN_SHARE = 0.95
"""A tag set is recognised if it covers this share of the words."""


def _table(**tags: str) -> dict[str, str]:
    return {tag: universal for universal, group in tags.items() for tag in group.split()}


# UD 2, with what UD 1 and the twelve tags of Petrov et al. (2012) spell differently.
_UNIVERSAL = {tag: tag for tag in UNIVERSAL} | _table(CCONJ="CONJ", PART="PRT", PUNCT=".")
_PENN = _table(
    ADJ="JJ JJR JJS AFX",
    ADP="IN TO",
    ADV="RB RBR RBS WRB",
    AUX="MD",
    CCONJ="CC",
    DET="DT PDT WDT PRP$ WP$",
    INTJ="UH",
    NOUN="NN NNS",
    NUM="CD",
    PART="POS RP",
    PRON="PRP WP EX",
    PROPN="NNP NNPS",
    PUNCT=". , : `` '' \" ( ) -LRB- -RRB- # $ HYPH NFP",
    SYM="SYM",
    VERB="VB VBD VBG VBN VBP VBZ",
    X="FW LS ADD GW XX -NONE-",
)
# ADT is a synthetic verb, which heads its clause; ADL is the auxiliary of a periphrastic one.
# _IZEELI marks a word that stands for an elided noun.
_BASQUE = _table(
    ADJ="ADJ",
    ADV="ADB LOT_LOK",
    AUX="ADL ADL_IZEELI ERL",
    CCONJ="LOT",
    DET="DET",
    INTJ="ITJ",
    NOUN="IZE IZE_IZEELI ADJ_IZEELI ADB_IZEELI",
    PART="PRT",
    PRON="IOR IOR_IZEELI DET_IZEELI",
    PROPN="SIG",
    PUNCT="PUNT",
    SYM="SNB",
    VERB="ADI ADT ADI_IZEELI ADT_IZEELI",
    X="BST",
)
TAG_SETS = {"universal": _UNIVERSAL, "Penn": _PENN, "Basque CoNLL 2007": _BASQUE}

_SPELLED_OUT = _table(
    ADJ="ADJECTIVE",
    ADP="ADPOSITION PREPOSITION POSTPOSITION",
    ADV="ADVERB",
    AUX="AUXILIARY",
    CCONJ="COORDINATOR",
    DET="DETERMINER",
    INTJ="INTERJECTION",
    NUM="NUMERAL",
    PART="PARTICLE",
    PRON="PRONOUN",
    PUNCT="PUNCTUATION",
    SCONJ="SUBORDINATOR",
)
UNIVERSAL_BY_NAME = _UNIVERSAL | _SPELLED_OUT | {UNKNOWN: UNKNOWN}
"""The universal tag for each name that a tag map may give it, such as `ADJECTIVE`."""
_KNOWN = frozenset().union(*TAG_SETS.values(), _SPELLED_OUT)


GIVEN = "given"
"""What decided the universal tag of a tag that the user mapped."""


class MappedTag(NamedTuple):
    """A tag of the corpus, as the user spells it, and how its universal tag was `decided`."""

    spelling: str
    universal: str
    words: Counter[str]
    decided: str


@lru_cache(1 << 12)
def guess_universal(tag: str) -> str:
    """Return the universal tag for `tag` in a known tag set, or else by its name, or `UNKNOWN`."""
    tag = tag.upper()
    known = next((tags[tag] for tags in TAG_SETS.values() if tag in tags), None)
    return known or ("PUNCT" if tag != "_" and is_punctuation(tag) else universal_of_name(tag))


@lru_cache(1 << 12)
def is_known_tag(tag: str) -> bool:
    """Whether a known tag set has `tag`, other than as a punctuation mark."""
    return tag.upper() in _KNOWN and not is_punctuation(tag)


def universal_tags(
    sentences: Iterable[Sentence],
    *,
    tag_map: Mapping[str, str] | None = None,
    nouns: Iterable[str] = (),
    verbs: Iterable[str] = (),
    coordinators: Iterable[str] = (),
    guess: Guess | None = None,
) -> dict[str, str]:
    """Map each tag of the corpus to a universal tag, or to `UNKNOWN`, as `map_tags` decides."""
    mapped = map_tags(sentences, tag_map, nouns, verbs, coordinators, guess)
    return {tag: mapped[tag].universal for tag in sorted(mapped)}


def map_tags(
    sentences: Iterable[Sentence],
    tag_map: Mapping[str, str] | None = None,
    nouns: Iterable[str] = (),
    verbs: Iterable[str] = (),
    coordinators: Iterable[str] = (),
    guess: Guess | None = None,
) -> dict[str, MappedTag]:
    """Decide the universal tag of each tag of the corpus, commonest first.

    The first of these counts: the named tags; `tag_map`; the UPOS that an earlier parse gave the
    tag; a known tag set; the tag's name; and what `guess` makes of its words.
    """
    evidence = TagEvidence(sentences)
    counts = Counter({tag: words.total() for tag, words in evidence.words.items()})
    named = _named_tags({"NOUN": nouns, "VERB": verbs, "CCONJ": coordinators}, counts)
    given = checked_tag_map(("The tag map", *pair) for pair in (tag_map or {}).items()) | named
    marks = {
        tag: "PUNCT"
        for tag, words in evidence.words.items()
        if tag in PUNCTUATION_TAGS or all(map(is_punctuation, words))
    }
    name = _known_set(counts, {*given, *marks, *UNIVERSAL})
    sources = {
        GIVEN: given,
        "UPOS": evidence.earlier,
        f"{name} tag set": TAG_SETS.get(name, {}),
        "name": {tag: tag for tag in UNIVERSAL},
        "punctuation": marks,
    }
    decisions = {tag: (tags[tag], how) for how, tags in reversed(sources.items()) for tag in tags}
    undecided = [tag for tag in counts if tag not in decisions and not is_no_tag(tag)]
    decisions |= evidence.decide(undecided, guess)
    strays = Counter({tag: n for tag, n in counts.items() if tag not in decisions})
    if strays and (tag_map is not None or not named):
        log.warning(
            "No universal tag is known for %s, so their categories are learned from context "
            "alone. --tag-map FILE can supply one.",
            _listed(strays),
        )
    mapped = {}
    for tag, _ in counts.most_common():
        universal, how = decisions.get(tag, (UNKNOWN, "nothing"))
        mapped[tag] = MappedTag(evidence.spellings[tag], universal, evidence.words[tag], how)
    return mapped


def require_noun_and_verb(tags: Mapping[str, str]) -> None:
    """Refuse a map to universal tags that lacks the two kinds of word that induction needs."""
    if not tags:
        raise InputError("No word of the corpus has a tag. Tag some sentences.")
    for kind, universal in (("noun", {"NOUN", "PROPN", "PRON"}), ("verb", {"VERB", "AUX"})):
        if universal.isdisjoint(tags.values()):
            raise InputError(
                f"The corpus has no {kind} tag, and induction starts from nouns and verbs. Its "
                f"tags are {_listed(Counter(tags.keys()))}. Tag some {kind}s, if it has none. Name "
                "the tags with --nouns TAG,TAG --verbs TAG --coordinators TAG, or give --tag-map "
                "FILE with one tag and its universal tag on each line, such as 'SUBST NOUN'."
            )


def _known_set(counts: Counter[str], settled: set[str]) -> str:
    """Name the known tag set that covers the corpus, apart from the `settled` tags, if one does."""

    def strays(name: str) -> list[int]:
        return [n for tag, n in counts.items() if tag not in TAG_SETS[name] and tag not in settled]

    name = min(TAG_SETS, key=lambda name: sum(strays(name)))
    # A small corpus may have one mistyped tag, however large its share of the words.
    one_stray = len(strays(name)) == 1 and len(counts.keys() & TAG_SETS[name].keys()) >= 3
    return name if one_stray or sum(strays(name)) <= (1 - _KNOWN_SHARE) * counts.total() else ""


def _named_tags(groups: Mapping[str, Iterable[str]], counts: Counter[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for universal, tags in groups.items():
        for tag in map(str.upper, [tags] if isinstance(tags, str) else tags):
            if tag not in counts:
                raise InputError(f"The corpus has no tag {tag}. Choose from {_listed(counts)}.")
            if named.setdefault(tag, universal) != universal:
                raise InputError(f"{tag} is named as {named[tag]} and as {universal}. Choose one.")
    return named


def checked_tag_map(pairs: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """Build a tag map from (place, tag, universal tag) triples. An error names the place."""
    result: dict[str, str] = {}
    for place, tag, target in pairs:
        universal = UNIVERSAL_BY_NAME.get(target.upper())
        if universal is None:
            raise InputError(
                f"{place}: {target[:40]!r} is not a universal tag. Write your tag first, then one "
                f"of {', '.join(UNIVERSAL)}."
            )
        if result.setdefault(tag.upper(), universal) != universal:
            raise InputError(
                f"{place}: {tag} is mapped to {result[tag.upper()]} and to {universal}. Keep one."
            )
    return result


def _listed(counts: Counter[str], most: int = 20) -> str:
    names = ", ".join(tag[:30] for tag, _ in counts.most_common(most))
    return names + (f" and {len(counts) - most} more" if len(counts) > most else "")
