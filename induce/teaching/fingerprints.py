"""A grammar remembers which sentences it was taught, without holding their text."""

import hashlib

from induce.corpus.sentence import Sentence
from induce.plain_text.tokens import spelling


def fingerprint(sentence: Sentence) -> int:
    """Of its letters alone, so that a sentence is still known after its words were split anew."""
    text = "".join(spelling("".join(sentence.words)).split()).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), "big", signed=True)
