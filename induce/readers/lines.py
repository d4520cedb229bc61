"""Read running text: words between spaces, bare or as `word/TAG`."""

import re
from collections.abc import Iterator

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
from induce.readers.source import CorpusFile, Results, sentence_or_fault
from induce.system.text import NO_BREAK, Lines, is_text, split_words

CHUNK_BRACKET = re.compile(r"\[[A-Z]*|\]")
_NOT_IN_A_NUMBER = re.compile(rf"(?<!\d)[{NO_BREAK}]|[{NO_BREAK}](?!\d)")
"""A no-break space that parts words in plain text: any but one between digits, as in `10 000`."""
_SPLIT = "Give one sentence a line, or if it is tagged, pass --input-format wrapped."

_Tokens = list[tuple[int, str]]
"""The tokens of one sentence, each with the number of its line."""


def read_lines(lines: Lines, layout: FileLayout, file: CorpusFile) -> Results:
    for tokens in _grouped(lines, layout, file):
        yield sentence_or_fault(_sentence, tokens, layout, file)


def _grouped(lines: Lines, layout: FileLayout, file: CorpusFile) -> Iterator[_Tokens]:
    """Yield the tokens of each sentence. One that is too long is yielded at once, cut short."""
    tokens: _Tokens = []
    words: list[str] = []
    ended, word_part = False, layout.columns.index("word")
    for number, line in lines:
        if not line.strip():
            ended |= "gap" in layout.ends
            continue
        if kind := _ignored_kind(line, layout):
            file.ignored[kind] += 1
            ended |= kind not in (OTHER, "comment line")
            continue
        line_tokens = _tokens(line, layout, file)
        if "line" in layout.ends and line_tokens:
            yield [(number, token) for token in line_tokens]
            continue
        for token in line_tokens:
            word = (_parts(token, layout) or [token] * len(layout.columns))[word_part]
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


def _ignored_kind(line: str, layout: FileLayout) -> str | None:
    kind = marker(line)
    if not layout.separator:
        # In plain text, `<unk>`, `EOS` and `# 1` may be words.
        return kind if kind == DOCUMENT or (kind != OTHER and "<" in line) else None
    if line.lstrip().startswith("#"):
        opening, *others = line.split()
        is_word = opening.strip("#") and others and all(layout.separator in t for t in others)
        if layout.separator not in opening and not is_word:
            return "comment line"
    return kind


def _tokens(line: str, layout: FileLayout, file: CorpusFile) -> list[str]:
    if (inner := without_sentence_tags(line)) != line:
        file.ignored[SENTENCE] += 2
        line = inner
    if not layout.separator:
        return split_words(line if line.isascii() else _NOT_IN_A_NUMBER.sub(" ", line))
    tokens = tagged_tokens(line, layout.separator)
    if layout.ragged and ("[" in line or "]" in line):
        words = [token for token in tokens if not CHUNK_BRACKET.fullmatch(token)]
        file.ignored["chunk bracket"] += len(tokens) - len(words)
        return words
    return tokens


def _parts(token: str, layout: FileLayout) -> list[str]:
    """Split a token into its columns, if it has them. A spare mark is the word's, as in 1/2/NUM."""
    mark, columns = layout.separator, layout.columns
    parts = token.split(mark)
    excess = len(parts) - len(columns)
    if excess > 0:
        # A lemma has as many of them as its word, or else there is no telling.
        holders = [column for column, role in enumerate(columns) if role in ("word", "lemma")]
        for column in holders if excess % len(holders) == 0 else ():
            end = column + excess // len(holders) + 1
            parts[column:end] = [mark.join(parts[column:end])]
    return parts if len(parts) == len(columns) and "" not in parts else []


def _sentence(tokens: _Tokens, layout: FileLayout, file: CorpusFile) -> Sentence:
    numbers, texts = zip(*tokens, strict=True)
    place = file.place(numbers[0])
    if not is_text("".join(texts)):
        file.check(tokens)
    words, source = split_off_marks(texts) if layout.joined_marks else (texts, ())
    if len(words) > MAX_SENTENCE_WORDS:
        raise file.too_long(numbers[-1], _SPLIT)
    if not layout.separator:
        return Sentence(words, (NO_TAG,) * len(words), source=source, place=place)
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
