"""Predicate-argument structure as rows between tabs: one for each filler of each slot."""

from collections.abc import Iterable, Iterator

from induce.ccg.derivation import Parse
from induce.ccg.drawing.proof import printable
from induce.output.text import caption

COLUMNS = (
    *("ID", "PREDICATE", "CATEGORY", "SLOT", "ARGUMENT"),
    *("FILLER_ID", "FILLER", "RELATION", "THROUGH"),
)


def predicates(parses: Iterable[Parse]) -> Iterator[str]:
    heading = [f"# columns = {' '.join(COLUMNS)}"]
    for number, best in enumerate(parses, 1):
        ranked, sentence = (best, *best.alternatives), best.sentence
        for rank, parse in enumerate(ranked, 1):
            comments = [
                *heading,
                f"# {caption(number, rank, ranked)}",
                *([f"# sent_id = {sentence.sent_id}"] if sentence.sent_id else []),
                f"# text = {' '.join(sentence.words)}",
            ]
            heading = []
            yield "\n".join([*map(_cell, comments), *_rows(parse)]) + "\n\n"


def _rows(parse: Parse) -> Iterator[str]:
    for predicate in parse.predicates:
        start = f"{predicate.id}\t{_cell(predicate.word)}\t{predicate.category}"
        for number, category, fillers in predicate.slots:
            slot = f"{start}\t{number or '_'}\t{category or '_'}"
            for word, form, relation, through in fillers:
                yield f"{slot}\t{word}\t{_cell(form)}\t{_cell(relation)}\t{through or '_'}"
            if not fillers:
                yield f"{slot}\t_\t_\t_\t_"


def _cell(text: str) -> str:
    return text if text.isprintable() else printable(text)
