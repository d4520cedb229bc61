"""Read a query: a request in Grew's syntax, or plain words and terms such as `tag:NOUN`."""

import re
from collections.abc import Callable
from functools import cache, partial

from induce.corpus.orthography import loose_spelling, spelling
from induce.query.constraints import metadata, value_is
from induce.query.features import column, feature_name
from induce.query.request import (
    Binding,
    FeatureTest,
    MatchCondition,
    Request,
    WordTest,
    defined_and,
    one_of,
)
from induce.query.scanner import Scanner
from induce.query.syntax import KEYWORD, read_request
from induce.query.tree import TextTree
from induce.system.errors import InputError

WORD = "X"
"""The name of the word that the terms describe."""
_PREFIX = r"(?i:word|lemma|gloss|tag|label|relation|category|feature|id):"
_TERM = re.compile(rf'({_PREFIX})?(?:["“]([^"”]*)["”]|(\S+))')
_IS_REQUEST = re.compile(rf"[\[\]{{}}]|->|<<|>>|\s[<>]\s|^\s*(?:%|{KEYWORD}\s+\S)")
_NOT_SYNTAX = re.compile(r'(?i:category):\S+|["“][^"”]*["”]')


def read_query(text: str) -> Request:
    if _IS_REQUEST.search(_NOT_SYNTAX.sub("_", text)):
        return read_request(text)
    scanner, request, plain = Scanner(text), Request(), []
    for term in _TERM.finditer(text):
        kind, value = (term[1] or "").lower()[:-1], term[2] or term[3] or ""
        if not kind:
            if re.fullmatch(_PREFIX, term[0]):
                scanner.fail(f"{value} needs its value straight after it.", term.end())
            plain.append(_finder(value))
            continue
        if kind == "id":
            is_named = value_is(metadata("sent_id"), defined_and(one_of("sent_id", [value])))
            request.pattern.constraints.append(is_named)
            continue
        try:
            request.pattern.words.setdefault(WORD, []).append(test := _test(kind, value))
        except InputError as error:
            scanner.fail(str(error), term.start())
        request.features.update(each.name for tests in test for each in tests)
    request.pattern.constraints += [MatchCondition((), partial(_has, find)) for find in plain]
    if plain and not request.pattern.words:
        request.loose_word = plain[0]
    return request


def _test(kind: str, value: str) -> WordTest:
    def test(name: str, accepts: Callable[[str], bool] | None = None) -> list[FeatureTest]:
        return [FeatureTest(name, defined_and(accepts or one_of(name, [value])), (value,))]

    if kind == "feature":
        name, is_named, value = value.rpartition("=")
        return [test(feature_name(name) if is_named else "values")]
    if kind in ("word", "lemma"):
        return [test(feature_name(kind), lambda cell: spelling(cell) == spelling(value))]
    names = {"tag": ("upos", "xpos"), "label": ("1", "label"), "relation": ("1", "label")}
    return [test(name) for name in names.get(kind, (kind,))]


def _finder(text: str) -> Callable[[TextTree], list[Binding]]:
    """Find the words whose form, lemma or gloss holds the text, or else a comment that does."""
    wanted = loose_spelling(text) or text
    holds = cache(lambda cell: bool(cell) and (text in cell or wanted in loose_spelling(cell)))

    def find(tree: TextTree) -> list[Binding]:
        columns = (column(tree, name) for name in ("form", "lemma", "gloss"))
        words = {word for cells in columns for word, cell in enumerate(cells) if holds(cell)}
        if words:
            return [{WORD: word} for word in words]
        comments = (line.partition("=")[2] for line in tree.comments if "ccg_status" not in line)
        return [{}] if any(wanted in loose_spelling(text) for text in comments) else []

    return find


def _has(find: Callable[[TextTree], list[Binding]], tree: TextTree, _: Binding) -> bool:
    return bool(find(tree))
