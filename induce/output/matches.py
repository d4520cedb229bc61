"""The matches of a search, and their counts, in each format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from induce.ccg.drawing.proof import printable
from induce.ccg.drawing.terminal import terminal_word
from induce.corpus.conllu_lines import FORM
from induce.corpus.metadata import metadata_of
from induce.output.example import Example, example_of, plain_lines
from induce.output.screen import table
from induce.output.tex.examples import PACKAGES, examples_document
from induce.output.word_processor import example_tables
from induce.query.features import column
from induce.query.matching import QueryMatch
from induce.query.tree import TextTree
from induce.system.text import counted, csv_row

Groups = Mapping[tuple[str, ...], Sequence[QueryMatch]]
"""The matches by the values of some keys."""

_MATCH = "# match = "
_CSV_FEATURES = ("lemma", "gloss", "upos", "label", "category")


def text(matches: Iterable[QueryMatch]) -> Iterator[str]:
    for number, example in enumerate(map(example_of, matches), 1):
        lines = [f"({number}) {printable(example.reference)}: {example.standing}"]
        yield "\n".join([*lines, *plain_lines(example)]) + "\n\n"


def conllu(matches: Iterable[QueryMatch]) -> Iterator[str]:
    """Each sentence stands once, with a comment for each match, such as `# match = V:2 O:3`."""
    notes: dict[TextTree, list[str]] = {}
    for tree, words in matches:
        places = " ".join(f"{name}:{word}" for name, word in words.items())
        notes.setdefault(tree, []).extend([_MATCH + places] if places else [])
    for tree, lines in notes.items():
        comments = [line for line in tree.comments if not line.startswith(_MATCH)]
        yield "\n".join([*comments, *lines, *map("\t".join, tree.rows)]) + "\n\n"


def spreadsheet(matches: Iterable[QueryMatch], groups: Groups | None = None) -> Iterator[str]:
    """A row for each match, with some columns for each of its words."""
    matches = list(matches)
    names = list(dict.fromkeys(name for match in matches for name in match.words))
    fields = [
        field
        for name in names
        for field in (name, *(f"{name}.{f}" for f in ("id", *_CSV_FEATURES)))
    ]
    group_of = {id(m): " | ".join(key) for key, members in (groups or {}).items() for m in members}
    ends = ["text", "translation", *(["group"] if groups else [])]
    yield csv_row(["sent_id", "checked", "confidence", *fields, *ends])
    for match in matches:
        tree = match.tree
        cells = [tree.name, tree.metadata["checked"], f"{match.confidence:.2f}" * tree.is_parsed]
        for word in (match.words.get(name, 0) for name in names):
            cells += [tree.words[word - 1][FORM], str(word)] if word else ["", ""]
            cells += (column(tree, feature)[word] or "" for feature in _CSV_FEATURES)
        translations = metadata_of(tree.sentence).translations.values()
        cells += [tree.metadata["text"], " / ".join(translations)]
        yield csv_row([*cells, group_of[id(match)]] if groups else cells)


def _as_examples(
    write: Callable[[Iterable[Example]], Iterator[str]], matches: Iterable[QueryMatch]
) -> Iterator[str]:
    return write(map(example_of, matches))


MATCH_FORMATS: dict[str, Callable[[Iterable[QueryMatch]], Iterator[str]]] = {
    "text": text,
    "conllu": conllu,
    "csv": spreadsheet,
    **{name: partial(_as_examples, partial(examples_document, name)) for name in PACKAGES},
    "html": partial(_as_examples, example_tables),
}


def in_groups(groups: Groups, limit: int | None, as_csv: bool) -> Iterator[str]:
    """Write the first `limit` matches of each group, under a heading or with a column for it."""
    if as_csv:
        yield from spreadsheet((m for members in groups.values() for m in members[:limit]), groups)
        return
    for values, members in groups.items():
        yield f"# {printable(' | '.join(values))}: {summary(members)}\n\n"
        yield from text(members[:limit])


def summary(matches: Sequence[QueryMatch]) -> str:
    sentences = len({match.tree for match in matches})
    checked = sum(match.tree.is_checked for match in matches)
    found = (
        f"{len(matches):,} match{'es' * (len(matches) != 1)} in {counted(sentences, 'sentence')}"
    )
    parts = f"{checked:,} in checked trees, {len(matches) - checked:,} in others"
    return f"{found}: {parts}." if matches else "No matches."


def group_rows(groups: Groups) -> list[tuple[tuple[str, ...], int, int]]:
    """Each group's values, its matches, and how many of those are in checked trees."""
    return [(key, len(ms), sum(m.tree.is_checked for m in ms)) for key, ms in groups.items()]


def count_table(keys: Sequence[str], groups: Groups, as_csv: bool) -> Iterator[str]:
    total = sum(map(len, groups.values()))
    rows = [[*keys, "matches", "share", "checked", "others"]]
    for values, count, checked in group_rows(groups):
        share = f"{count / total:.3f}" if as_csv else f"{count / total:.1%}"
        shown = values if as_csv else map(terminal_word, values)
        rows.append([*shown, str(count), share, str(checked), str(count - checked)])
    yield from map(csv_row, rows) if as_csv else [table(rows, "<" * len(keys) + ">>>>") + "\n"]
