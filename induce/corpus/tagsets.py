"""Map a corpus's tags to the 17 universal ones of UD 2."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping

from induce.corpus.orthography import is_punctuation
from induce.corpus.sentence import MAX_TAGS, NO_TAG, Sentence
from induce.corpus.tag_names import UNKNOWN
from induce.system.errors import InputError

log = logging.getLogger("induce")

UNIVERSAL = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
PUNCTUATION_TAGS = frozenset(
    {"PUNCT", "PUNT", ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "#", "$"}
)
"""The tags of the words that scoring leaves out."""
FINE_TAGS_KEPT = frozenset({"LOT_LOK"})
"""Fine tags read in place of the coarse one: Basque LOT lumps "and" with "however"."""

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
_HOW = (
    "Name the tags with --nouns TAG,TAG --verbs TAG --coordinators TAG, or give --tag-map FILE "
    "with one tag and its universal tag on each line, such as 'SUBST NOUN'."
)


def guess_universal(tag: str) -> str:
    """Return the universal tag for `tag` in the first known tag set that has it, or `UNKNOWN`."""
    tag = tag.upper()
    known = (tags[tag] for tags in TAG_SETS.values() if tag in tags)
    return next(known, "PUNCT" if tag != "_" and is_punctuation(tag) else UNKNOWN)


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
) -> dict[str, str]:
    """Map each tag of the corpus to a universal tag, or to `UNKNOWN` where nothing is known.

    A known tag set is recognised. `tag_map`, and then the named tags, override it.
    """
    counts: Counter[str] = Counter()
    has_words: set[str] = set()
    for sentence in sentences:
        counts.update(sentence.tags)
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            if tag not in has_words and not is_punctuation(word):
                has_words.add(tag)
    if not counts:
        raise InputError("The corpus has no sentences. Check that the files are the right ones.")
    del counts[NO_TAG]
    if not counts:
        raise InputError(
            "No word of the corpus has a tag. Tag some sentences, and the rest are tagged from "
            "those; or name seed words, which `induce classes FILE` helps to choose."
        )
    if len(counts) > MAX_TAGS:
        raise InputError(f"The corpus has more than {MAX_TAGS:,} different tags. Use coarser ones.")

    named = _named_tags({"NOUN": nouns, "VERB": verbs, "CCONJ": coordinators}, counts)
    given = checked_tag_map(("The tag map", *pair) for pair in (tag_map or {}).items()) | named
    marks = {tag: "PUNCT" for tag in counts if tag in PUNCTUATION_TAGS or tag not in has_words}

    def covered(tags: Mapping[str, str]) -> int:
        return sum(n for tag, n in counts.items() if tag in tags or tag in given or tag in marks)

    known = max(TAG_SETS.values(), key=covered)
    unmapped = [tag for tag in counts if tag not in given and tag not in marks]
    # A small corpus may have one mistyped tag, however large its share of the words.
    one_stray = len(unmapped) > 3 and sum(tag not in known for tag in unmapped) == 1
    if covered(known) < _KNOWN_SHARE * counts.total() and not one_stray:
        if not given:
            strange = Counter({tag: counts[tag] for tag in unmapped if tag not in known})
            raise InputError(
                f"The corpus's tags are not a known set ({', '.join(TAG_SETS)}): it has "
                f"{_listed(strange)}. {_HOW}"
            )
        known = {}
    mapping = marks | known | given
    result = {tag: mapping.get(tag, UNKNOWN) for tag in sorted(counts)}
    strays = Counter({tag: n for tag, n in counts.items() if tag not in mapping})
    if strays and (tag_map is not None or not named):
        log.warning(
            "No universal tag is known for %s, so their categories are learned from context "
            "alone. --tag-map FILE can supply one.",
            _listed(strays),
        )
    for kind, universal in (("noun", {"NOUN", "PROPN", "PRON"}), ("verb", {"VERB", "AUX"})):
        if not universal & set(result.values()):
            raise InputError(
                f"The corpus has no {kind} tag, and induction starts from nouns and verbs. "
                f"Its tags are {_listed(counts)}. Tag some {kind}s, if it has none. {_HOW}"
            )
    return result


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
