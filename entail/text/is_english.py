"""Whether text is English, which must be known before any English rule is applied to it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from induce.corpus.sentence import Sentence

FUNCTION_WORDS = frozenset(
    """
    a an the this that these those some any no every each all both either neither another such
    other many much more most few fewer less several enough half own same
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves one ones thou thee
    thy thine ye who whom whose which what whoever whatever whichever there here when where why how
    whenever wherever however someone somebody something anyone anybody anything everyone everybody
    everything nobody nothing none
    aboard about above across after against along alongside amid among amongst around as at atop
    away back before behind below beneath beside besides between beyond by concerning despite down
    due during except following for from in including inside into like near next of off on onto
    opposite out outside over past per regarding round since than through throughout till to toward
    towards under underneath unlike until unto up upon versus via with within without
    and or but nor yet so plus if unless because although though while whilst whereas whether once
    lest then not never cannot
    be am is are was were been being have has had having hath do does did done doing doth get gets
    got can could may might must shall should will would ought need ca wo 's 're 've 'll 'd 'm n't '
    """.split()  # noqa: SIM905
)
FUNCTION_TAGS = frozenset(["ADP", "AUX", "CCONJ", "CONJ", "DET", "PART", "PRON", "SCONJ"])

# benchmarks/entail_languages.py shows the margins of these thresholds.
MIN_FUNCTION_SHARE = 0.75
"""The share of the words tagged as function words that must be English ones."""
MIN_KNOWN_SHARE = 0.65
"""The share of the letters in a passage of plain text that must be in English words."""
MAX_FOREIGN_SHARE = 0.2
"""The share of a plain file's passages that may fail: English texts quote other languages."""
MIN_COMMON_SHARE = 0.85
"""The share of the uses of a long text's commonest words that must be English ones. A language
that took its content words from English, as many creoles did, has function words of its own."""
_COMMON_WORDS, _LONG_TEXT = 30, 2000
_PASSAGE_LETTERS, _FEW_CLAUSES = 300, 5
_FIRST_LINES, _SAMPLED_EVERY = 1000, 20
_WORD = re.compile(r"[^\W\d_]+")
_CLITIC = re.compile(r"(?i)n['’]t\b|['’](?:s|re|ve|ll|d|m)\b")
_MARKUP = re.compile(r"</?doc\b[^>]*>|https?://\S+")


def foreign_passage(lines: Iterable[str], is_word: Callable[[str], bool]) -> str | None:
    """Return an example if too much of a text is not English. `is_word` knows content words."""
    is_known = lru_cache(2**16)(lambda word: word in FUNCTION_WORDS or is_word(word))
    example, foreign, total = None, 0, 0
    uses: Counter[str] = Counter()
    for words in _passages(lines):
        uses.update(word for word in words if len(word) > 1 and word.islower())
        letters = known = 0
        for word in words:
            if is_known(word.lower()):
                known += len(word)
            elif word[0].isupper():  # a name says nothing about the language
                continue
            letters += len(word)
        total += letters
        if known < MIN_KNOWN_SHARE * letters:
            example, foreign = example or " ".join(words), foreign + letters
    if foreign > MAX_FOREIGN_SHARE * total:
        return example
    common = Counter(dict(uses.most_common(_COMMON_WORDS)))
    unknown = [word for word in common if not is_known(word)]
    known_uses = common.total() - sum(common[word] for word in unknown)
    if uses.total() >= _LONG_TEXT and known_uses < MIN_COMMON_SHARE * common.total():
        return ", ".join(unknown)
    return None


def _passages(lines: Iterable[str]) -> Iterator[list[str]]:
    """Cut the first lines, and a sample of the rest, into passages of words."""
    words: list[str] = []
    letters = 0
    for number, line in enumerate(lines):
        if number >= _FIRST_LINES and number % _SAMPLED_EVERY and not words:
            continue
        line = _CLITIC.sub("", _MARKUP.sub(" ", line))
        # Where every word has a capital, a capital does not mark a name.
        is_all_capitals = line.isupper() or (line.istitle() and len(line) > _PASSAGE_LETTERS)
        for word in _WORD.findall(line.lower() if is_all_capitals else line):
            words.append(word)
            letters += len(word)
        if letters >= _PASSAGE_LETTERS:
            yield words
            words, letters = [], 0
    yield words


def function_word_counts(tagged: Iterable[tuple[str, str, int]]) -> tuple[int, int]:
    """Count the English function words and all of them, among (form, universal tag, count)."""
    english = total = 0
    for form, tag, count in tagged:
        if tag in FUNCTION_TAGS and any(map(str.isalpha, form)):
            total += count
            english += count if form.lower().replace("’", "'") in FUNCTION_WORDS else 0
    return english, total


def has_english_words(tagged: Iterable[tuple[str, str, int]]) -> bool:
    """Whether most function words are English, if there are any, and most words are in ASCII."""
    tagged = list(tagged)
    english, total = function_word_counts(tagged)
    in_ascii = sum(count for form, _, count in tagged if form.isascii())
    all_words = sum(count for _, _, count in tagged)
    return english >= MIN_FUNCTION_SHARE * total and in_ascii >= MIN_FUNCTION_SHARE * all_words


def is_english(sentences: Sequence[Sentence]) -> bool:
    """Whether sentences with universal tags have English words and an English order of verbs."""
    tagged = [word for sentence in sentences for word in _tagged_words(sentence)]
    if not has_english_words(tagged):
        return False
    has_function_words = any(tag in FUNCTION_TAGS for _, tag, _ in tagged)
    sides = [
        counts
        for sentence in sentences
        for counts in _nouns_around_verb(sentence.tags, has_compounds=has_function_words)
    ]
    medial = sum(before > 0 and after > 0 for before, after in sides)
    final = sum(before > 1 and after == 0 for before, after in sides)
    if has_function_words:  # they are English, so only many verb-final clauses outweigh them
        return final <= max(2 * medial, _FEW_CLAUSES)
    return final + sum(before == 0 and after > 1 for before, after in sides) <= medial


def is_foreign_sentence(sentence: Sentence) -> bool:
    """Whether a sentence of a mostly English corpus is plainly in another language."""
    english, total = function_word_counts(_tagged_words(sentence))
    return total >= 3 and 2 * english < total


def _tagged_words(sentence: Sentence) -> list[tuple[str, str, int]]:
    words = zip(sentence.words, sentence.tags, strict=True)
    return [(form, tag, 1) for form, tag in words if tag != "PUNCT"]


def _nouns_around_verb(tags: Sequence[str], has_compounds: bool) -> Iterator[tuple[int, int]]:
    """If a sentence has one verb, count the noun phrases without a preposition on each side."""
    if tags.count("VERB") != 1:
        return
    tags = ["NOUN" if tag == "PROPN" else tag for tag in tags]
    if has_compounds:
        tags = [tag for tag, _ in groupby(tags)]
    sides, side, after_preposition = [0, 0], 0, False
    for tag in tags:
        if tag == "NOUN":
            sides[side] += 0 if after_preposition else 1
            after_preposition = False
        elif tag in ("ADP", "CCONJ"):
            after_preposition = True
        elif tag == "VERB":
            side, after_preposition = 1, False
    yield sides[0], sides[1]
