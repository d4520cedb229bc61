"""Running text: words between spaces, bare or as `word/TAG`."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat

from induce.corpus.sentence import MAX_SENTENCE_WORDS, NO_TAG, Sentence, tagged_tokens
from induce.readers.joined import split_off_marks
from induce.readers.layout import FileLayout
from induce.readers.markers import (
    DOCUMENT,
    OTHER,
    SENTENCE,
    follows_stop,
    marker,
    without_sentence_tags,
)
from induce.readers.source import CorpusFile, SentenceFault
from induce.system.text import NO_BREAK, is_text, split_words

CHUNK_BRACKET = re.compile(r"\[[A-Z]*|\]")
_NOT_IN_A_NUMBER = re.compile(rf"(?<!\d)[{NO_BREAK}]|[{NO_BREAK}](?!\d)")
"""Without tags to show where words end, only such as `10 000` is known to be one."""
_SPLIT = "Give one sentence a line, or if it is tagged, pass --input-format wrapped."

_Tokens = list[tuple[int, str]]
"""Each with the number of its line."""


def read_lines(
    lines: Iterable[tuple[int, str]], layout: FileLayout, file: CorpusFile
) -> Iterator[Sentence | SentenceFault]:
    for tokens in _grouped(lines, layout, file):
        try:
            yield _sentence(tokens, layout, file)
        except SentenceFault as fault:
            yield fault


def _grouped(
    lines: Iterable[tuple[int, str]], layout: FileLayout, file: CorpusFile
) -> Iterator[_Tokens]:
    """One that is too long is yielded at once, and its rest dropped."""
    tokens: _Tokens = []
    words: list[str] = []
    ended, word_at = False, layout.columns.index("word")
    for number, line in lines:
        if not line.strip():
            ended |= "gap" in layout.ends
            continue
        if kind := _no_text(line, layout):
            file.passed[kind] += 1
            ended |= kind not in (OTHER, "comment line")
            continue
        own = _tokens(line, layout, file)
        if "line" in layout.ends:
            yield from [list(zip(repeat(number), own))] if own else ()
            continue
        for token in own:
            word = (_parts(token, layout) or [token] * len(layout.columns))[word_at]
            if ended or ("stop" in layout.ends and follows_stop(words, word)):
                if 0 < len(tokens) <= MAX_SENTENCE_WORDS:
                    yield tokens
                tokens, words, ended = [], [], False
            if len(tokens) > MAX_SENTENCE_WORDS:
                words = [word]
                continue
            tokens.append((number, token))
            words.append(word)
            if len(tokens) > MAX_SENTENCE_WORDS:
                yield tokens
    if 0 < len(tokens) <= MAX_SENTENCE_WORDS:
        yield tokens


def _no_text(line: str, layout: FileLayout) -> str | None:
    kind = marker(line)
    if not layout.separator:
        # In plain text, `<unk>`, `EOS` and `# 1` may be words.
        return kind if kind == DOCUMENT or (kind != OTHER and "<" in line) else None
    if line.lstrip().startswith("#"):
        first, *rest = line.split()
        is_word = first.strip("#") and rest and all(layout.separator in token for token in rest)
        if layout.separator not in first and not is_word:
            return "comment line"
    return kind


def _tokens(line: str, layout: FileLayout, file: CorpusFile) -> list[str]:
    if (inner := without_sentence_tags(line)) != line:
        file.passed[SENTENCE] += 2
        line = inner
    if not layout.separator:
        return split_words(line if line.isascii() else _NOT_IN_A_NUMBER.sub(" ", line))
    tokens = tagged_tokens(line, layout.separator)
    if layout.ragged and ("[" in line or "]" in line):
        words = [token for token in tokens if not CHUNK_BRACKET.fullmatch(token)]
        file.passed["chunk bracket"] += len(tokens) - len(words)
        return words
    return tokens


def _parts(token: str, layout: FileLayout) -> list[str]:
    """The token's columns, or nothing. A separator too many belongs to the word, as in 1/2/NUM."""
    mark, columns = layout.separator, layout.columns
    parts = token.split(mark)
    excess = len(parts) - len(columns)
    if excess > 0:
        # A lemma has as many of them as its word, or else there is no telling.
        holders = [at for at, name in enumerate(columns) if name in ("word", "lemma")]
        for at in holders if excess % len(holders) == 0 else ():
            end = at + excess // len(holders) + 1
            parts[at:end] = [mark.join(parts[at:end])]
    return parts if len(parts) == len(columns) and "" not in parts else []


def _sentence(tokens: _Tokens, layout: FileLayout, file: CorpusFile) -> Sentence:
    numbers, texts = zip(*tokens, strict=True)
    place = file.place(numbers[0])
    if not is_text("".join(texts)):
        file.check(tokens)
    if len(tokens) > MAX_SENTENCE_WORDS:
        raise file.too_long(numbers[-1], _SPLIT)
    if layout.joined_marks:
        words, source = split_off_marks(texts)
        if len(words) > MAX_SENTENCE_WORDS:
            raise file.too_long(numbers[-1], _SPLIT)
        return Sentence(words, (NO_TAG,) * len(words), source=source, place=place)
    if not layout.separator:
        return Sentence(texts, (NO_TAG,) * len(texts), place=place)
    rows = [_parts(text, layout) for text in texts]
    if [] in rows:
        number, token = tokens[rows.index([])]
        form = layout.separator.join(layout.columns).replace("tag", "TAG")
        lack = "has no word" if token[0] == layout.separator else "has no tag"
        lack = lack if len(layout.columns) == 2 else "has other parts than the rest"
        raise file.fault(number, f"'{token[:40]}' {lack}. Write each word as {form}.")
    given = dict(zip(layout.columns, zip(*rows, strict=True), strict=True))
    return Sentence(
        given["word"],
        given.get("tag") or given.get("xpos") or (NO_TAG,) * len(rows),
        features=given.get("feats"),
        lemmas=given.get("lemma"),
        fine_tags=given.get("xpos"),
        place=place,
    )
