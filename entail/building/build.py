"""Build a space from a corpus, in parallel, with a checkpoint after every shard."""

from __future__ import annotations

import hashlib
import logging
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from entail.arguments.from_grammar import Parser
from entail.arguments.hearst import Matcher
from entail.arguments.patterns import Relation, arcs_from_tree, from_patterns, from_tree
from entail.arguments.roles import ENGLISH, Conventions
from entail.building.counting import WindowCounter, count_marks, count_phrases, count_words
from entail.building.links import count_links, embed
from entail.building.shard import Shard
from entail.defaults import DIMENSIONS, MIN_COUNT, WINDOW
from entail.space import FILE_NAME, FORMAT_VERSION, Space
from entail.text import reading
from entail.text.brown import brown_sentences
from entail.text.english import (
    EnglishTagger,
    default_lines,
    english_tagger,
    is_english_word,
    lemmatiser,
)
from entail.text.is_english import foreign_passage, is_english, is_foreign_sentence
from entail.text.language import Language, english
from induce.ccg.drawing.terminal import terminal_word
from induce.corpus.sentence import Sentence, blocks
from induce.corpus.tagsets import UNIVERSAL, require_noun_and_verb, universal_tags
from induce.readers.folders import corpus_files
from induce.readers.read import CorpusReader
from induce.readers.tag_map import read_tag_map
from induce.runtime.workers import WorkersLost, check_scheduler, map_in_order
from induce.system.cache import cache_dir, nltk_resource
from induce.system.errors import InputError
from induce.system.lock import made_once
from induce.system.outputs import replacing
from induce.system.overwrite import refuse_overwrite
from induce.system.write_errors import temporary_folder
from induce.tagging import tokens

log = logging.getLogger("entail")

MAX_DIMENSIONS = 20_000
MAX_WINDOW = 50
_CHECKPOINTS = ".shards"


def build_space(
    corpus: Path | str | Iterable[Path | str],
    out: Path | str | None = None,
    *,
    grammar: Path | str | None = None,
    dimensions: int = DIMENSIONS,
    window: int = WINDOW,
    min_count: int = MIN_COUNT,
    encoding: str = "utf-8",
    tag_map: Path | str | Mapping[str, str] | None = None,
    skip_bad: bool = False,
    jobs: int = -1,
    scheduler: str | None = None,
    language: Path | str | None = None,
    input_format: str | None = None,
    columns: str | Sequence[str] | None = None,
    tiers: str | None = None,
    letters: str = "",
) -> Space:
    """Count files or folders of plain English, or of tagged text in any language.

    Subjects and objects come from parses with the saved `grammar` if there is one, else from the
    corpus's own trees, else for English from tag patterns. With `out`, the space is saved in that
    folder, and a build that was stopped resumes from there. The work is shared among `jobs`
    processes (-1: one for each core), or among the workers of the Dask cluster at the address
    `scheduler`. `language` is a language file, whose patterns are counted, or `english` to say that
    the corpus is English, which is otherwise checked. `input_format`, `columns`, `tiers` and
    `letters` are those of `induce.read_corpus`; the format `text` is plain English.
    """
    limits = ("dimensions", dimensions, MAX_DIMENSIONS), ("window", window, MAX_WINDOW)
    for name, value, most in limits:
        if not 1 <= value <= most:
            raise InputError(f"--{name} is {value}. Choose from 1 to {most:,}.")
    if min_count < 1 or jobs == 0:
        raise InputError("--min-count and --jobs must be at least 1.")
    if scheduler:
        check_scheduler(scheduler)
    files = corpus_files(corpus)
    if out is not None:
        table = tag_map if isinstance(tag_map, Path | str) else None
        refuse_overwrite([Path(out) / FILE_NAME], [*files, grammar, table, language])
    loaded_language = None if language is None else Language.load(language)
    if isinstance(tag_map, Path | str):
        tag_map = read_tag_map(tag_map, encoding)
    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters)
    is_tagged = {path: reading.is_tagged(path, reader) for path in files}
    tagged = [path for path in files if is_tagged[path]]
    plain = [path for path in files if not is_tagged[path]]
    for path in plain if loaded_language is not english() else ():
        _require_english(path, encoding)
    if plain and not input_format:
        others = f" and {len(plain) - 1:,} more" if len(plain) > 1 else ""
        log.info("Reading %s%s as plain English. --input-format overrules that.", plain[0], others)
    if not tagged and not any(map(str.strip, reading.text_lines(plain, encoding))):
        raise InputError("The corpus is empty: it has no words. Check that the files are right.")
    parser = None if grammar is None else Parser.load(grammar)
    size = reading.PIECE_WORDS // (4 if parser else 1)
    tagged_pieces = _with_tags(reading.tagged_pieces(tagged, reader, size), tag_map, parser)
    sample = list(islice(tagged_pieces, 1))
    conventions = _conventions(sample[0], loaded_language, parser) if sample else ENGLISH
    if plain and not conventions.english:
        raise InputError(
            f"{plain[0]} is plain English, but the tagged text is not English. Build a space for "
            "each language, or give --language english if both are."
        )
    plain_pieces = map(_Piece, reading.text_pieces(reading.text_lines(plain, encoding), size))
    pieces = chain(sample, tagged_pieces, plain_pieces)
    analyser = _Analyser(
        english_tagger() if plain else None,
        parser,
        loaded_language or (english() if conventions.english else Language()),
        conventions,
        all_english=loaded_language is english(),
    )
    build = _Build(dimensions, window, min_count, jobs, scheduler)
    if out is not None:
        return build.into(Path(out), pieces, analyser)
    with temporary_folder() as scratch:
        return build.count(build.shards(Path(scratch), pieces, analyser), analyser)


def default_space() -> Space:
    """The space of NLTK's English corpora, built on first use and then cached."""
    folder = cache_dir() / "entail" / f"space-{FORMAT_VERSION}"
    with made_once(folder / FILE_NAME) as path:
        if not path.exists():
            log.info("Building the default space from NLTK's English corpora, once.")
            pieces = map(_Piece, reading.text_pieces(default_lines(), reading.PIECE_WORDS))
            return _Build().into(folder, pieces, _Analyser(english_tagger(), None, english()))
    return Space.load(folder)


def build_brown_space(folder: Path) -> None:
    """Count the Brown corpus, which needs no tagger, in this process."""
    universal, lemma = {tag: tag for tag in UNIVERSAL}, cache(lemmatiser().lemma)
    sentences = (
        replace(sentence, lemmas=tuple(map(lemma, sentence.words, sentence.tags)))
        for sentence in brown_sentences(nltk_resource("corpora/brown"))
    )
    pieces = (_Piece(block, universal) for block in blocks(sentences, reading.PIECE_WORDS))
    _Build(jobs=1).into(folder, pieces, _Analyser(None, None, english(), all_english=True))


class _Piece(NamedTuple):
    """The part of a corpus that becomes one shard: plain text, or tagged sentences."""

    content: str | list[Sentence]
    universal: dict[str, str] | None = None
    """For tagged sentences, the universal tag of each of their tags."""

    def with_universal_tags(self) -> list[Sentence]:
        assert self.universal is not None and not isinstance(self.content, str)
        return [replace(s, tags=tuple(self.universal[t] for t in s.tags)) for s in self.content]


def _with_tags(
    pieces: Iterable[list[Sentence]], tag_map: Any, parser: Parser | None
) -> Iterator[_Piece]:
    sample: list[Sentence] = []
    universal: dict[str, str] = {}
    for piece in pieces:
        if any(tag not in universal for sentence in piece for tag in sentence.tags):
            # A tag set is recognised by its share of the words, and the last piece may be tiny.
            given = tag_map or (parser.tag_map_for(piece) if parser else None)
            universal = universal_tags([*sample, *piece], tag_map=given) | universal
            require_noun_and_verb(universal)
            sample = sample or piece
        yield _Piece(piece, universal)


def _require_english(path: Path, encoding: str) -> None:
    if example := foreign_passage(reading.text_lines([path], encoding), is_english_word):
        raise InputError(
            f"{path} has no tags, and does not read as English: '{terminal_word(example[:60])}'. "
            "Only English is tagged here. Give tagged text, such as the CoNLL-U that `induce "
            "parse` writes; or --language english, if it is English."
        )


def _conventions(sample: _Piece, language: Language | None, parser: Parser | None) -> Conventions:
    sentences = sample.with_universal_tags()
    conventions = Conventions.of(sentences, language is english() or is_english(sentences))
    if not conventions.english and parser is None and not any(s.heads for s in sentences):
        log.warning(
            "The tagged text is not English and has no trees, so the space gets no subjects, "
            "objects or syntactic contexts. Give --grammar to add them; or --language english, if "
            "it is English."
        )
    return conventions


@dataclass
class _Analyser:
    """Tags a piece of a corpus and extracts its relations. Each worker gets a copy."""

    tagger: EnglishTagger | None
    parser: Parser | None
    language: Language
    conventions: Conventions = ENGLISH
    all_english: bool = False
    """Whether the user says that the corpus is English, so that no sentence is checked."""
    matcher: Matcher = field(init=False)

    def __post_init__(self) -> None:
        self.matcher = Matcher(self.language.patterns)

    def __call__(self, task: tuple[Path, _Piece]) -> tuple[Path, Shard]:
        path, piece = task
        relations: Iterable[Iterable[Relation]]
        if isinstance(piece.content, str):
            assert self.tagger is not None
            given = sentences = self.tagger.tag_all(list(tokens.sentences(piece.content)))
        else:
            given, sentences = piece.content, piece.with_universal_tags()
        if self.parser:
            relations = self.parser.relations(given, sentences, self.conventions.english)
        else:
            is_known = self.all_english or isinstance(piece.content, str)
            relations = (self._relations(sentence, is_known) for sentence in sentences)
        pairs = zip(sentences, relations, strict=True)
        return path, Shard.of((s, chain(arcs, self.matcher(s))) for s, arcs in pairs)

    def _relations(self, sentence: Sentence, is_known_english: bool) -> Iterable[Relation]:
        """Read the sentence's tree, or else its tags by patterns, which are for English only."""
        if sentence.heads:
            return chain(from_tree(sentence, self.conventions), arcs_from_tree(sentence))
        if is_known_english or (self.conventions.english and not is_foreign_sentence(sentence)):
            return from_patterns(sentence)
        return ()

    def checkpoint(self, piece: _Piece) -> str:
        """Name a piece's shard file by a hash of everything that the shard depends on."""
        grammar = self.parser and self.parser.digest
        language = self.language.patterns, self.conventions, self.all_english
        content = repr((FORMAT_VERSION, piece, grammar, language))
        return hashlib.sha256(content.encode()).hexdigest()[:32] + ".npz"


@dataclass(frozen=True)
class _Build:
    """The options of a build, and its two stages: analysing shards, then counting them."""

    dimensions: int = DIMENSIONS
    window: int = WINDOW
    min_count: int = MIN_COUNT
    jobs: int = -1
    scheduler: str | None = None

    def into(self, folder: Path, pieces: Iterable[_Piece], analyser: _Analyser) -> Space:
        checkpoints = folder / _CHECKPOINTS
        checkpoints.mkdir(parents=True, exist_ok=True)
        with made_once(checkpoints / "build"):  # a second build would remove this one's shards
            checkpoints.mkdir(exist_ok=True)
            try:
                space = self.count(self.shards(checkpoints, pieces, analyser), analyser)
            except WorkersLost as error:
                raise InputError(
                    f"{error} The finished shards are kept: run the same command again to resume."
                ) from None
            with replacing(folder / FILE_NAME):
                space.save(folder)
            shutil.rmtree(checkpoints, ignore_errors=True)
        return space

    def shards(self, folder: Path, pieces: Iterable[_Piece], analyser: _Analyser) -> list[Path]:
        paths: list[Path] = []

        def unfinished() -> Iterator[tuple[Path, _Piece]]:
            for piece in pieces:
                paths.append(folder / analyser.checkpoint(piece))
                if not paths[-1].exists():
                    yield paths[-1], piece

        done = tokens_done = 0
        for path, shard in map_in_order(analyser, unfinished(), self.jobs, self.scheduler):
            shard.save(path)
            done, tokens_done = done + 1, tokens_done + len(shard.tokens)
            if done % 4 == 0:
                log.info("Analysed %s tokens.", f"{tokens_done:,}")
        if done < len(paths):
            log.info("Reused %d of %d shards.", len(paths) - done, len(paths))
        return paths

    def count(self, paths: list[Path], analyser: _Analyser) -> Space:
        vocabulary = count_words(map(Shard.load, paths), self.min_count)
        log.info("Counting the contexts of %s words.", f"{len(vocabulary.rows):,}")
        attested = count_phrases(map(Shard.load, paths), vocabulary)
        holistic = {shape: table.select(table.rows >= 0) for shape, table in attested.items()}
        holistic = {shape: table for shape, table in holistic.items() if len(table.rows)}
        contexts = vocabulary.contexts(self.dimensions)
        counter = WindowCounter(replace(vocabulary, forms={}), contexts, holistic, self.window)
        parts = map_in_order(counter, map(Shard.load, paths), self.jobs, self.scheduler)
        counts, totals = next(parts)
        for more_counts, more_totals in parts:
            counts, totals = counts + more_counts, totals + more_totals
        source = {
            "words": vocabulary.tokens,
            "window": self.window,
            "min_count": self.min_count,
            "grammar": analyser.parser and analyser.parser.digest,
            "english": analyser.conventions.english,
        }
        lemmas, tags = map(list, zip(*vocabulary.rows, strict=True))
        words = lemmas, tags, vocabulary.frequencies, vocabulary.forms
        windows = contexts, counts, totals
        links = count_links(map(Shard.load, paths), vocabulary)
        no_factors = np.zeros((len(lemmas), 0))
        language = Language() if analyser.language is english() else analyser.language
        marked = count_marks(map(Shard.load, paths), vocabulary)
        space = Space(*words, *windows, attested, source, *links, no_factors, language, marked)
        return replace(space, embedding=embed(space))
