"""Say why a query found nothing, where the text lacks a feature or a value that it asks for."""

import difflib
from collections.abc import Iterable, Iterator, Sequence

from induce.corpus.orthography import loose_spelling
from induce.query.features import BUILT_IN, column, features_of
from induce.query.request import FeatureTest, Request
from induce.query.tree import TextTree

_COMPARED = 5_000
"""Among more values than this, only one that is spelled alike is suggested."""


def hints(request: Request, trees: Sequence[TextTree], found_any: bool) -> Iterator[str]:
    """A slip in `without` changes the count unseen, so those tests are checked in any case."""
    parts = [clauses for clauses, wanted in request.filters if not (found_any and wanted)]
    for clauses in parts if found_any else [request.pattern, *parts]:
        for alternatives in (test for tests in clauses.words.values() for test in tests):
            notes = [[_hint(test, trees) for test in tests] for tests in alternatives]
            if all(map(any, notes)):
                yield next(filter(None, notes[0]))


def _hint(test: FeatureTest, trees: Sequence[TextTree]) -> str:
    values = {value for tree in trees for value in column(tree, test.name)}
    if any(map(test.accepts, values)):
        return ""
    seen = sorted(filter(None, values))
    if not seen:
        cells = {cell for tree in trees for cell in features_of(tree)}
        names = {item.partition("=")[0] for cell in cells for item in cell.split("|")}
        others = {*names, *BUILT_IN} - {test.name}
        return f"No word has the feature {test.name}.{_closest(test.name, sorted(others))}"
    if not test.wanted:
        return ""
    if test.name == "label" and any(value.startswith(f"{test.wanted[0]}:") for value in seen):
        return f"The label {test.wanted[0]} always has a subtype. Write -[1={test.wanted[0]}]->."
    name = "label" if test.name == "1" else test.name
    return f"No word has the {name} {' or '.join(test.wanted)}.{_closest(test.wanted[0], seen)}"


def _closest(typed: str, known: Iterable[str]) -> str:
    by_letters = {loose_spelling(name): name for name in known}
    letters = loose_spelling(typed)
    close = [letters] if letters in by_letters else []
    if not close and len(by_letters) <= _COMPARED:
        close = [name for name in by_letters if len(name) > 2 and letters.startswith(name)][:1]
        close = difflib.get_close_matches(letters, by_letters, 1, 0.7) or close
    return f" Did you mean {by_letters[close[0]]}?" if close else ""
