"""The Brown corpus with the tokens and tags of Universal Dependencies, to train the tagger on."""

import re
from collections.abc import Iterator
from pathlib import Path

from induce.corpus.sentence import Sentence

# The first pattern that matches the whole of a Brown tag gives its universal tag.
_TAGS = [
    (re.compile(pattern), tag)
    for pattern, tag in [
        (r"fw.*|nil", "X"),
        (r"np.*|(nn|nr|jj).*-tl.*", "PROPN"),
        (r"n[nr].*", "NOUN"),
        (r"(jj|od|ap).*", "ADJ"),
        (r"vb.*", "VERB"),
        (r"(be|hv|do|md).*", "AUX"),
        (r"(at|dt|ab|wdt).*", "DET"),
        (r"(p|wp|ex).*", "PRON"),
        (r"(in|rp).*", "ADP"),
        (r"(r|ql|wrb|wql).*", "ADV"),
        (r"cc.*", "CCONJ"),
        (r"cs.*", "SCONJ"),
        (r"cd.*", "NUM"),
        (r"(to|\*).*", "PART"),
        (r"uh.*", "INTJ"),
        (r".*", "PUNCT"),
    ]
]
_CLITIC = re.compile(r"(.+?)(n't|'(?:s|re|ve|ll|d|m)?)")


def brown_sentences(folder: Path) -> Iterator[Sentence]:
    """Read NLTK's copy of the corpus, which has one sentence a line, as `word/tag`."""
    universal: dict[str, str] = {}
    for tokens in brown_tokens(folder):
        words, fine = zip(*tokens, strict=True)
        for tag in set(fine) - universal.keys():
            universal[tag] = next(name for pattern, name in _TAGS if pattern.fullmatch(tag))
        tags = [universal[tag] for tag in fine]
        in_context = (_in_context(words, fine, tags, i) for i in range(len(tags)))
        yield Sentence(words, tuple(in_context))


def brown_tokens(folder: Path) -> Iterator[list[tuple[str, str]]]:
    """Read each sentence as words with the corpus's own tags."""
    for path in sorted(folder.glob("c[a-r][0-9][0-9]")):
        for line in filter(str.strip, path.read_text("ascii").splitlines()):
            yield list(_split_clitics(line))


def _split_clitics(line: str) -> Iterator[tuple[str, str]]:
    for token in line.split():
        word, _, tag = token.rpartition("/")
        if word in ("``", "''"):
            yield '"', tag
        elif "'" in word and (parts := _CLITIC.fullmatch(word)) and re.search(r"[+*$]", tag):
            host, _, clitic = tag.partition("+")
            yield parts[1], host
            yield parts[2], clitic or "*"
        else:
            yield word, tag


def _in_context(words: tuple[str, ...], fine: tuple[str, ...], tags: list[str], i: int) -> str:
    """Make the distinctions that UD makes and Brown does not."""
    if tags[i] == "AUX" and fine[i][:2] in ("hv", "do"):
        following = [tag for tag in tags[i + 1 : i + 5] if tag not in ("ADV", "PRON")]
        helps = following[:1] in (["VERB"], ["AUX"]) or fine[i + 1 : i + 2] == ("*",)
        return "AUX" if helps else "VERB"
    if tags[i] == "DET" and fine[i][:2] in ("dt", "wd"):
        stands_alone = tags[i + 1 : i + 2] not in (["NOUN"], ["ADJ"], ["PROPN"], ["NUM"])
        if stands_alone and words[i].lower() in ("this", "that", "these", "those", "which", "what"):
            return "PRON"
    if tags[i] == "SCONJ" and words[i].lower() in ("as", "than", "like"):
        return "SCONJ" if {"VERB", "AUX"} & set(tags[i + 1 : i + 4]) else "ADP"
    return tags[i]
