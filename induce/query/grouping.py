"""Group matches by a key, as Grew-match clusters them."""

from collections.abc import Callable, Iterable, Sequence

from induce.query.matching import ClauseMatcher, QueryMatch
from induce.query.request import Clauses, Request
from induce.query.scanner import QueryError
from induce.query.syntax import NAME, RequestReader
from induce.query.terms import WORD

NO_VALUE = "_"

GroupKey = Callable[[QueryMatch], str]


def read_key(text: str, request: Request) -> GroupKey:
    """Read a value such as `X.lemma`, an order such as `S#V#O`, or clauses that hold or do not."""
    reader = RequestReader(text, request.arc_names)
    pattern = Clauses({WORD: []}) if request.loose_word else request.pattern
    try:
        key = _key(reader, pattern)
        if not reader.sees(r"\Z"):
            reader.fail("a key ends here. Give each key by itself.")
        reader.check_names(pattern)
    except QueryError as error:
        raise QueryError(text, error.offset, error.cause, "The key to group by") from None
    request.features |= reader.features
    # A plain word that was found only in a comment has no word to read.
    return lambda match: key(match) if len(match.words) == len(pattern.words) else NO_VALUE


def grouped(
    matches: Iterable[QueryMatch], keys: Sequence[GroupKey]
) -> dict[tuple[str, ...], list[QueryMatch]]:
    """The matches by their keys' values, with the largest group first."""
    groups: dict[tuple[str, ...], list[QueryMatch]] = {}
    for match in matches:
        groups.setdefault(tuple(key(match) for key in keys), []).append(match)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def _key(reader: RequestReader, pattern: Clauses) -> GroupKey:
    if reader.sees(rf"{NAME}\s*#"):
        names = [reader.used_name()]
        while reader.take("#"):
            names.append(reader.used_name())
        return lambda match: " << ".join(sorted(names, key=match.words.__getitem__))
    if reader.sees(rf"(?:{NAME}(?:\.[\w\[\]-]+)?|(?:length|delta)\s*\([^)]*\))\s*\Z"):
        operand = reader.operand()
        return lambda match: operand.read(*match) or NO_VALUE
    clauses = Clauses()
    reader.take(r"\{")
    reader.clauses(clauses, r"\}|\Z")
    reader.take(r"\}")
    reader.check_names(pattern)
    matcher = ClauseMatcher(clauses, list(pattern.words))
    return lambda match: "yes" if matcher.fits(*match) else "no"
