"""Cut a run of English clauses apart: the parser is far surer of one than of ten in a row."""

import re
from collections.abc import Iterator
from itertools import pairwise

from entail.semantics.shapes import PLURAL, SINGULAR, SUBJECT, shape_of
from entail.semantics.tokens import Token
from entail.text.language import Language

_OPEN_LIST = re.compile(r",[^&|]*N$|[&|][^,]*[&|]|[&|].*,")
_YEAR = re.compile(r"[12]\d{3}")


def clauses(tokens: list[Token], language: Language) -> Iterator[list[Token]]:
    """Cut at each comma, "and" and "but" that stands between two whole clauses."""
    tokens = _plainly(tokens)
    letters, start = shape_of(tokens, language), 0
    finite = [
        index
        for index, letter in enumerate(letters)
        if letter in "vA" and not re.search(r"[At][rx]*$|[&|dap][rx]*$", letters[:index])
        if not tokens[index].is_gerund
    ]
    for verb, following in pairwise(finite):
        so_far = letters[start:following]
        owed = len(re.findall("[wi]", letters[start:verb])) + 1
        if "c" in so_far or sum(start <= index <= verb for index in finite) < owed:
            continue
        passed = {token.form for token in tokens[start:verb]}
        if letters[start] == "i" and not passed & {"then", ","}:
            continue  # the main clause is still to come
        if _reports(tokens[following], language) and set(letters[following + 1 :]) <= {"."}:
            continue  # "..., the guard said."
        cuts = _cuts(tokens, letters, verb, following)
        if sum(index >= following for index in finite) < 2:  # "A, if B" is one sentence
            cuts = [cut for cut in cuts if letters[cut[2]] != "i"]
        if "i" in letters[start:verb]:  # what follows a bare "and" may be part of the conditional
            cuts = [cut for cut in cuts if letters[cut[1]] == "," or letters[cut[2]] == "i"]
        if cuts and not any(map(lambda token: _reports(token, language), tokens[start:verb])):
            _, end, next_start = max(cuts)
            yield tokens[start:end]
            start = next_start
    yield tokens[start:]


def _reports(token: Token, language: Language) -> bool:
    """Whether the word may be a verb such as "said", whose clause may run on past an "and"."""
    stems = (token.form.lower().removesuffix(ending) for ending in ("s", "d", "ed"))
    is_listed = "nonveridical" in language.kinds("embedding", *stems)
    return token.tag == "VERB" and (is_listed or token.form in ("said", "thought", "told"))


def _cuts(
    tokens: list[Token], letters: str, verb: int, following: int
) -> list[tuple[tuple[bool, bool, bool, int], int, int]]:
    """List the places between two finite verbs where a clause may end, each with its merit."""
    cuts, form = [], tokens[following].form.lower()
    for separator in re.compile(",&?|&").finditer(letters, verb, following):
        end, start = separator.span()
        subject = letters[start:following].rstrip("x")
        if not SUBJECT.fullmatch(subject):
            continue
        is_plain = letters[following] == "A" or re.fullmatch("[^na]*|.*[dP]n*", subject)
        disagrees = form in SINGULAR if "&" in subject else form in PLURAL and subject == "N"
        if is_plain or "&" in separator[0]:
            is_closed = not _OPEN_LIST.search(letters[verb:end])
            cuts.append(((not disagrees, is_closed, letters[end] == ",", end), end, start))
    return cuts


def _plainly(tokens: list[Token]) -> list[Token]:
    """Give "Should it rain," its "if", and "In 1994" its comma."""
    words = [token.form.lower() for token in tokens]
    if words[0] in ("should", "had", "were") and "," in words and "?" not in words:
        return [Token("If", "If", "SCONJ"), *tokens[1:]]
    is_dated = len(tokens) > 3 and tokens[0].tag in ("ADP", "SCONJ") and _YEAR.fullmatch(words[1])
    if is_dated and tokens[2].tag in ("PROPN", "PRON", "DET"):
        return [tokens[0]._replace(tag="ADP"), tokens[1], Token(",", ",", "PUNCT"), *tokens[2:]]
    return tokens
