"""What sentences that are already split into words show of their orthography."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from induce.corpus.orthography import CLOSERS, is_punctuation, spelling
from induce.corpus.sentence import Sentence
from induce.tagging.fused import LONGEST_TOKEN, Words
from induce.tagging.letters import COMMON, MAY_BE_LETTERS, MEDIAL, MarkCounts, has_letters
from induce.tagging.sentence_ends import inner_words

_Token = tuple[str, Words]
"""A token as it is written, and its words."""
_SHORT_CLITIC = 3
_CLITIC_BOUNDARY = re.compile(r"(?<=[^=])=(?=[^=])")
_UNWRITTEN = re.compile(r"[-~<>\s∅Ø]|(?<![^-])0(?![^-])")


class SplitWords:
    """Counts of how tokens are split, which marks they hold, and which marks end sentences."""

    def __init__(self) -> None:
        self._chunks: Counter[tuple[_Token, ...]] = Counter()
        """The tokens between two spaces."""
        self._unspaced: Counter[str] = Counter()
        """The words of sentences that do not say where their spaces are."""
        self._by_tiers: Counter[_Token] = Counter()
        self._tiers_overruled = 0
        self.final: Counter[str] = Counter()
        """How many sentences each token ends."""
        self.marks: Counter[str] = Counter()
        """How often each mark is found in sentences."""
        self.inner: set[str] = set()
        """The words that are found where no sentence starts."""

    def add_sentence(self, sentence: Sentence) -> None:
        words = sentence.words
        self.marks.update(word for word in words if not has_letters(word))
        self.final[next((word for word in reversed(words) if word not in CLOSERS), "")] += 1
        self.inner.update(inner_words(words))
        lines = "\n".join(sentence.source)
        if "SpaceAfter=No" in lines or "# text =" in lines or _has_ranges(sentence):
            self._chunks.update(_chunks(sentence))
        else:
            self._unspaced.update(words)
        for word, morphemes in zip(words, sentence.morphemes or (), strict=False):
            if "=" in morphemes and len(parts := _clitic_words(word, morphemes)) > 1:
                self._by_tiers[word, parts] += not sentence.has_arcs
                self._tiers_overruled += sentence.has_arcs

    def add_forms(self, forms: Iterable[str]) -> None:
        """Add words that come without their sentences, and so without counts."""
        forms = list(forms)
        for form in forms:
            self._unspaced[form] += 1 if has_letters(form) else 1 + int(COMMON * len(forms))

    def summary(self) -> tuple[Counter[str], dict[str, Words], set[str], MarkCounts]:
        """The whole forms, the fused ones, the clitics that a mark gives away, and all marks."""
        counts = MarkCounts()
        splits: dict[str, Counter[Words]] = defaultdict(Counter)
        apart: Counter[str] = Counter()
        for chunk, count in self._chunks.items():
            tokens = list(_with_clitics_joined(chunk))
            written = [spelling(form) for form, _ in tokens]
            for form, (_, words) in zip(written, tokens, strict=True):
                splits[form][tuple(map(spelling, words))] += count
            apart.update({first + second: count for first, second in pairwise(written)})
            if not any(map(has_letters, written)):
                counts.add_lone("".join(written), count)
            elif len(written) > 1:
                counts.add_joined(written)
        for word, count in self._unspaced.items():
            splits[form := spelling(word)][(form,)] += count
            if not has_letters(word):
                counts.add_lone(form, count)
        for (word, words), count in () if self._tiers_overruled else self._by_tiers.items():
            splits[form := spelling(word)][(form,)] -= count
            splits[form][tuple(map(spelling, words))] += count

        forms: Counter[str] = Counter()
        fused = {}
        for form, ways in splits.items():
            words = max(ways, key=ways.__getitem__)
            if len(words) > 1 and 2 * ways[form,] < ways.total() and len(form) <= LONGEST_TOKEN:
                fused[form] = words
            elif form.strip() and ways.total() >= apart[form]:
                forms[form] = ways.total()
        loose = _loose_clitics({spelling(word) for word in self._unspaced})
        counts.add_words(
            form for form in (*forms, *fused) if form not in loose or len(form) > _SHORT_CLITIC
        )
        for mark in self._unspaced.keys() - (MAY_BE_LETTERS - {"/"}):
            # A corpus that splits at hyphens still keeps a few words whole, such as `e-mail`.
            if len(mark) == 1 and is_punctuation(mark) and mark not in "‘’":
                counts.cut[mark, MEDIAL] += COMMON * counts.types
        joined = {word for words in fused.values() for word in words if _is_marked(word)}
        return forms, fused, loose | joined, counts


def _has_ranges(sentence: Sentence) -> bool:
    return len(sentence.source) > len(sentence) and any(
        "-" in line.partition("\t")[0] for line in sentence.source if line[0] != "#"
    )


def _chunks(sentence: Sentence) -> Iterator[tuple[_Token, ...]]:
    """Group a sentence's tokens by the spaces between them."""
    chunk: list[_Token] = []
    covered = 0
    for line in sentence.source:
        name, _, rest = line.partition("\t")
        first, _, last = name.partition("-")
        if first.isdecimal() and covered < int(first) <= len(sentence):
            covered = int(last or first)
            words = sentence.words[int(first) - 1 : covered]
            chunk.append((rest.partition("\t")[0] if last else words[0], words))
            if "SpaceAfter=No" not in rest:
                yield tuple(chunk)
                chunk = []
    if chunk:
        yield tuple(chunk)
    yield from (((word, (word,)),) for word in sentence.words[covered:])


def _with_clitics_joined(chunk: tuple[_Token, ...]) -> Iterator[_Token]:
    """Make one token of words that have neither a space nor a mark between them."""
    for are_words, group in groupby(chunk, lambda token: has_letters(token[0])):
        tokens = list(group)
        if are_words and len(tokens) > 1:
            forms, words = zip(*tokens, strict=True)
            tokens = [("".join(forms), tuple(word for part in words for word in part))]
        yield from tokens


def _clitic_words(word: str, morphemes: str) -> Words:
    """Split a word where its morphemes have `=`, in its own letters if they show the place."""
    groups = [_UNWRITTEN.sub("", group) for group in _CLITIC_BOUNDARY.split(spelling(morphemes))]
    if not all(map(has_letters, groups)):
        return (word,)
    if len(written := _CLITIC_BOUNDARY.split(word)) == len(groups):
        return tuple(written)
    # The tier may have the host's underlying form.
    host = max(range(len(groups)), key=lambda index: len(groups[index]))
    before, after, word = "".join(groups[:host]), "".join(groups[host + 1 :]), spelling(word)
    if word.startswith(before) and word.endswith(after) and len(word) > len(before + after):
        groups[host] = word[len(before) : len(word) - len(after)]
    return tuple(groups)


def _is_marked(word: str) -> bool:
    return word == "n't" or ((word[0] in "'-") != (word[-1] in "'-") and has_letters(word))


def _loose_clitics(forms: set[str]) -> set[str]:
    """The forms such as `l'` and `-il`, but not those in which an apostrophe is a letter."""
    marked = set(filter(_is_marked, filter(None, forms)))
    if sum("'" in form[1:-1] for form in forms) <= 2 * COMMON * len(forms):
        return marked
    elided = {form for form in marked if "'" in form}
    short = {form for form in elided if len(form) <= _SHORT_CLITIC}
    return marked - elided | (short if 2 * len(short) > len(elided) else set())
