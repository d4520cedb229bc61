"""The English data behind the defaults: NLTK's corpora, and the tagger trained on them."""

import logging
from collections.abc import Iterator
from functools import cache

from entail.text.brown import brown_sentences
from entail.text.lemmas import Lemmatiser
from entail.text.reading import unescaped
from entail.text.tagger import Network, Tagger, train_tagger
from induce.system.archive import load_arrays, save_arrays
from induce.system.cache import cache_dir, nltk_resource
from induce.system.lock import made_once

log = logging.getLogger("entail")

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


@cache
def english_tagger() -> Tagger:
    """The tagger for plain text, trained on first use and then cached."""
    lemmatiser = Lemmatiser.from_wordnet(nltk_resource("corpora/wordnet"))
    with made_once(cache_dir() / "entail" / "tagger-1.npz") as path:
        if not path.exists():
            sentences = list(brown_sentences(nltk_resource("corpora/brown")))
            log.info("Training a tagger on the Brown corpus, once.")
            tagger = train_tagger(sentences, lemmatiser)
            save_arrays(path, "tagger", 1, tagger.features, tagger.network._asdict())
    features, arrays = load_arrays(path, "tagger", 1)
    return Tagger(features, Network(**arrays), lemmatiser)
