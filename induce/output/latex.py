"""A LaTeX document of derivations."""

from collections.abc import Iterable, Iterator

from induce.ccg.derivation import Parse
from induce.ccg.drawing.interlinear import closing_lines, tiers
from induce.ccg.drawing.proof import arc_labels
from induce.output.tex.derivation import DERIVATION_MACROS, derivation_tables
from induce.output.tex.text import document, prose
from induce.output.text import caption


def latex(parses: Iterable[Parse]) -> Iterator[str]:
    preamble = document(DERIVATION_MACROS)  # held back, so that input which fails writes nothing
    for number, best in enumerate(parses, 1):
        ranked = (best, *best.alternatives)
        for rank, parse in enumerate(ranked, 1):
            yield f"{preamble}\n\\noindent {caption(number, rank, ranked)}\n"
            preamble = ""
            labels = arc_labels(parse.heads, parse.relations)
            yield from derivation_tables(parse.derivation, [*tiers(parse.sentence), labels])
            if closing := [prose(line) for line in closing_lines(parse.sentence)]:
                yield "".join(f"\\noindent {line}\\par\n" for line in closing) + "\\bigskip\n"
    yield (f"{preamble}No sentences.\n" if preamble else "") + "\\end{document}\n"
