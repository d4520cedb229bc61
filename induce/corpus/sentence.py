"""A tagged sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from induce.system.errors import InputError
from induce.system.text import NO_BREAK, split_words

MAX_SENTENCE_WORDS = 1000
MAX_TAGS = 1000
BLOCK_WORDS = 8_000
"""How many words are tagged or parsed at once."""
NO_TAG = "_"
RANK_COMMENT = "# ccg_rank = "
"""The CoNLL-U comment that numbers the analyses of one sentence."""
_COLUMNS = (
    *("words", "tags", "features", "lemmas", "fine_tags"),
    *("heads", "partial_heads", "relations", "guessed_tags"),
    *("glosses", "morphemes", "morpheme_glosses", "tag_confidence"),
)


@dataclass(frozen=True)
class Sentence:
    """A sentence's words, punctuation included, and their annotations, one entry for each word.

    Only `words` and `tags` are required. Tags are kept in upper case. `features` holds morphology
    (`Case=Gen|Number=Sing`, or `_`), and `fine_tags` its language-specific tag (XPOS).
    `heads` (1-based, 0 for the root) and `relations` are the gold tree where a file has one.
    Where it gives only some heads, they are in `partial_heads` instead, with None for the rest.
    A tag or a relation that is not known is `_`. `guessed_tags` holds what a tagger proposed for
    each word, or `_`. A tag counts as predicted for as long as it equals that guess.
    `tag_confidence` is the tagger's p(the universal tag is right), which holds for predicted tags.

    Interlinear text has `glosses` (`dog-PL`), `morphemes` (`hund-ar`) and, where those differ from
    the words' glosses, `morpheme_glosses`. They are `Gloss`, `MSeg` and `MGloss` in MISC.

    `source` holds the sentence's lines as CoNLL-U, so that comments and ranges can be written
    back. The extra columns of CoNLL-U Plus follow the ten, under a `# global.columns` line.
    `place` names the file and line that it came from, and `sent_id` is its name there.
    """

    words: tuple[str, ...]
    tags: tuple[str, ...]
    features: tuple[str, ...] | None = None
    lemmas: tuple[str, ...] | None = None
    heads: tuple[int, ...] | None = None
    relations: tuple[str, ...] | None = None
    fine_tags: tuple[str, ...] | None = None
    source: tuple[str, ...] = field(default=(), compare=False, repr=False)
    place: str = field(default="", compare=False, repr=False)
    partial_heads: tuple[int | None, ...] | None = None
    guessed_tags: tuple[str, ...] | None = None
    sent_id: str = field(default="", compare=False, repr=False)
    glosses: tuple[str, ...] | None = None
    morphemes: tuple[str, ...] | None = None
    morpheme_glosses: tuple[str, ...] | None = None
    tag_confidence: tuple[float, ...] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        cells = vars(self)
        for name in _COLUMNS:
            if (column := cells[name]) is None:
                continue
            if isinstance(column, str):
                raise InputError(f"Give a sentence's {name} as a sequence, not as one string.")
            cells[name] = column = tuple(column)
            if len(column) != len(self.words):
                raise InputError(
                    f"A sentence of {len(self.words)} words has {len(column)} {name}. "
                    "Give one for each word."
                )
        if not 0 < len(self.words) <= MAX_SENTENCE_WORDS:
            raise InputError(
                f"A sentence needs 1 to {MAX_SENTENCE_WORDS:,} words, not {len(self.words):,}."
            )
        cells["tags"] = tuple(map(str.upper, self.tags))

    @staticmethod
    def from_text(text: str, mark: str = "/") -> Sentence:
        """Read `I/PRON ate/VERB cookies/NOUN`. The tag follows the last `mark` of each token."""
        words, tags = [], []
        for token in tagged_tokens(text, mark):
            word, _, tag = token.rpartition(mark)
            if not word or not tag:
                raise InputError(f"'{token[:40]}' has no tag. Write each word as word{mark}TAG.")
            words.append(word)
            tags.append(tag)
        return Sentence(tuple(words), tuple(tags))

    def __len__(self) -> int:
        return len(self.words)

    @property
    def given_heads(self) -> tuple[int | None, ...]:
        """The head of each word, or None where it is not known."""
        return self.heads or self.partial_heads or (None,) * len(self.words)

    @property
    def given_relations(self) -> tuple[str, ...]:
        """The label of each word, or `_` where it is not known."""
        return self.relations or ("_",) * len(self.words)

    @property
    def given_tags(self) -> tuple[str, ...]:
        """The tag of each word, or `_` where it is not known or only predicted."""
        if self.guessed_tags is None:
            return self.tags
        pairs = zip(self.tags, self.guessed_tags, strict=True)
        return tuple([NO_TAG if tag == guess else tag for tag, guess in pairs])

    @property
    def predicted_tags(self) -> bool:
        """Whether any tag comes from a tagger."""
        return self.given_tags != self.tags

    @property
    def tag_doubt(self) -> tuple[float, ...]:
        """For each word, p(its tag is wrong) as the tagger stated it, or else 0."""
        if self.tag_confidence is None:
            return (0.0,) * len(self.words)
        pairs = zip(self.given_tags, self.tag_confidence, strict=True)
        return tuple(1 - confidence if tag == NO_TAG else 0.0 for tag, confidence in pairs)

    @property
    def has_arcs(self) -> bool:
        """Whether any head or label is known."""
        heads, relations = self.heads or self.partial_heads or (), self.relations or ()
        return heads.count(None) < len(heads) or relations.count("_") < len(relations)

    @property
    def is_bare(self) -> bool:
        """Whether nothing but the words is known."""
        cells = (*self.tags, *(self.features or ()), *(self.lemmas or ()), *(self.fine_tags or ()))
        return set(cells) == {"_"} and not self.has_arcs


def tagged_tokens(text: str, mark: str) -> list[str]:
    """Split `text` into `word/TAG` tokens. A no-break space is part of a word, but ends a tag."""
    if not text.isascii():
        joiner = re.escape(mark)
        tag = rf"{joiner}[^\s\d{joiner}][^\s{joiner}]*"
        text = re.sub(rf"(?<=\S)({tag})[{NO_BREAK}]", r"\1 ", text)
    return split_words(text)


def with_heads(
    sentence: Sentence, heads: Sequence[int | None], relations: Sequence[str] | None
) -> Sentence:
    """Give the sentence this tree, in which None and `_` stand for what is not known."""
    known = tuple(head for head in heads if head is not None)
    return replace(
        sentence,
        heads=known if len(known) == len(heads) else None,
        partial_heads=tuple(heads) if 0 < len(known) < len(heads) else None,
        relations=tuple(relations) if relations and set(relations) != {"_"} else None,
    )


def without_tags(sentence: Sentence) -> Sentence:
    """The sentence without its tags, features and lemmas."""
    blank = (NO_TAG,) * len(sentence)
    bare = replace(sentence, tags=blank, guessed_tags=None, tag_confidence=None)
    return replace(bare, features=None, lemmas=None, fine_tags=None)


def with_guesses(sentence: Sentence, guess: Sentence) -> Sentence:
    """Fill the missing tags, and those words' missing features, from another tagging."""
    if NO_TAG not in sentence.tags:
        return sentence
    blank, certain = (NO_TAG,) * len(sentence), (1.0,) * len(sentence)
    tags, guessed = list(sentence.tags), list(sentence.guessed_tags or blank)
    features, confidences = (
        list(sentence.features or blank),
        list(sentence.tag_confidence or certain),
    )
    for index, tag in enumerate(sentence.tags):
        if tag == NO_TAG:
            tags[index] = guessed[index] = guess.tags[index]
            confidences[index] = (guess.tag_confidence or certain)[index]
            if guess.features and features[index] == "_":
                features[index] = guess.features[index]
    return replace(
        sentence,
        tags=tuple(tags),
        guessed_tags=tuple(guessed),
        features=tuple(features) if set(features) != {"_"} else None,
        tag_confidence=tuple(confidences) if guess.tag_confidence else sentence.tag_confidence,
    )


def without_tree(sentence: Sentence) -> Sentence:
    """Hide the gold tree from training and decoding. The source lines go too, as they hold it."""
    bare = object.__new__(Sentence)  # Its columns have been checked.
    vars(bare).update(vars(sentence), heads=None, partial_heads=None, relations=None, source=())
    return bare


def blocks(sentences: Iterable[Sentence], size: int = BLOCK_WORDS) -> Iterator[list[Sentence]]:
    """Group a stream of sentences into lists of about `size` words."""
    block: list[Sentence] = []
    words = 0
    for sentence in sentences:
        block.append(sentence)
        words += len(sentence)
        if words >= size:
            yield block
            block, words = [], 0
    if block:
        yield block
