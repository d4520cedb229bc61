"""The English data behind the defaults: NLTK's corpora, and the tagger trained on them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from entail.text.brown import brown_sentences
from entail.text.lemmas import Lemmatiser
from entail.text.reading import unescaped
from induce.corpus.sentence import Sentence
from induce.system.archive import load_arrays, save_arrays
from induce.system.cache import cache_dir, nltk_resource
from induce.system.lock import made_once
from induce.tagging.perceptron import Perceptron, train_perceptron

log = logging.getLogger("entail")

_TRAINING_WORDS = 600_000
# Each corpus, its files, and the encoding that NLTK declares for them.
_CORPORA = (
    ("reuters", "t*/*", "iso-8859-2"),
    ("gutenberg", "*.txt", "latin-1"),
    ("abc", "rural.txt", "utf-8"),
    ("abc", "science.txt", "latin-1"),
    ("webtext", "*.txt", "iso-8859-2"),
    ("movie_reviews", "*/*.txt", "ascii"),
    ("state_union", "*.txt", "iso-8859-2"),
    ("inaugural", "*.txt", "latin-1"),
    ("europarl_raw", "english/*.en", "utf-8"),
)


def default_lines() -> Iterator[str]:
    """The text of the default space. WordNet's glosses are no part of it."""
    folders = {name: nltk_resource(f"corpora/{name}") for name, _, _ in _CORPORA}
    for sentence in brown_sentences(nltk_resource("corpora/brown")):
        yield from (" ".join(sentence.words), "")
    for name, pattern, encoding in _CORPORA:
        for path in sorted(folders[name].glob(pattern)):
            yield from (*map(unescaped, path.read_text(encoding).splitlines()), "")


@dataclass(frozen=True)
class EnglishTagger:
    tagger: Perceptron
    lemmatiser: Lemmatiser

    def tag_all(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
        """Give tokenised sentences universal tags and lemmas."""
        return self.tagger.tag_all(sentences, self.lemmatiser.lemma)


@cache
def lemmatiser() -> Lemmatiser:
    return Lemmatiser.from_wordnet(nltk_resource("corpora/wordnet"))


def is_english_word(word: str) -> bool:
    """Whether WordNet has a lower-case word. Its rare short words are common in other languages."""
    counts = lemmatiser().readings(word).values()
    return any(counts) if len(word) < 3 else bool(counts)


@cache
def english_tagger() -> EnglishTagger:
    """The tagger for corpora of plain text."""
    if not (file := cache_dir() / "entail" / "tagger-2.npz").exists():
        log.info("Training a tagger on the Brown corpus, once.")
    return brown_tagger(file, list)


def brown_tagger(file: Path, more: Callable[[], list[Sentence]]) -> EnglishTagger:
    """Train a tagger on the Brown corpus and on `more` sentences, unless `file` holds it."""
    words = lemmatiser()
    with made_once(file) as path:
        if not path.exists():
            # Some corpora are all in lower case, so the tagger must manage without capitals too.
            sentences = list(brown_sentences(nltk_resource("corpora/brown")))
            sentences[::6] = [
                replace(sentence, words=tuple(map(str.lower, sentence.words)))
                for sentence in sentences[::6]
            ]
            tagger = train_perceptron(sentences + more(), words.classes, most_words=_TRAINING_WORDS)
            save_arrays(path, "tagger", 2, {}, tagger.to_arrays())
    arrays = load_arrays(path, "tagger", 2)[1]
    return EnglishTagger(Perceptron.from_arrays(arrays, words.classes), words)
