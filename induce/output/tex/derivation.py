"""Draw a derivation as a table, with only packages that every TeX installation has."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from induce.ccg.drawing.proof import Node, pieces, rows, steps
from induce.output.tex.text import escaped, word

_LONGEST_WORD, _LONGEST_GLOSS = 32, 48  # a wider table passes TeX's largest dimension

DERIVATION_MACROS = r"""\newcommand\ccgrule[1]
  {\leaders\hrule height .7ex depth -.6ex\hskip 1em plus 1fill{\scriptsize#1}}
\newsavebox\ccgbox
\newenvironment{derivation}[1]
  {\begin{lrbox}\ccgbox\setlength\tabcolsep{3pt}\begin{tabular}[t]{*{#1}{c}}}
  {\end{tabular}\end{lrbox}%
   \ifdim\wd\ccgbox>\linewidth\sbox\ccgbox{\resizebox{\linewidth}{!}{\usebox\ccgbox}}\fi
   \ifdim\dp\ccgbox>.9\textheight\sbox\ccgbox{\resizebox*{!}{.9\textheight}{\usebox\ccgbox}}\fi
   \par\nopagebreak\smallskip\noindent\usebox\ccgbox\par\bigskip}
"""


def derivation_tables(derivation: Node, below: Sequence[Sequence[str]] = ()) -> Iterator[str]:
    """Each of `below` is a line of cells under the words. A long derivation comes in pieces."""
    parts, joins = pieces(derivation)
    for part in parts:
        yield _table(part.node, part.start + 1, [row[part.start : part.end] for row in below])
    for step in joins:
        result = f"{_category(str(step.node.category))} by {escaped(step.rule)}"
        yield f"\\noindent words {step.start + 1}--{step.end}: {result}\\par\n"


def _table(derivation: Node, first_number: int, below: Sequence[Sequence[str]]) -> str:
    levels = rows(steps(derivation))
    heading = (
        [f"{{\\scriptsize {first_number + step.start}}}" for step in levels[0]],
        [word(step.node.word, _LONGEST_WORD) for step in levels[0]],
        *([f"{{\\scriptsize {word(cell, _LONGEST_GLOSS)}}}" for cell in row] for row in below),
    )
    lines = [" & ".join(cells) + r" \\[-.5ex]" for cells in heading]
    for level in levels:
        rules, categories, column = [], [], 0
        for step in level:
            span = "& " * (step.start - column) + f"\\multicolumn{{{step.end - step.start}}}{{c}}"
            rules.append(f"{span}{{\\ccgrule{{{escaped(step.rule)}}}}}")
            categories.append(f"{span}{{\\textsf{{{_category(str(step.node.category))}}}}}")
            column = step.end
        lines += [" & ".join(cells) + r" \\[-.5ex]" for cells in (rules, categories)]
    return "\n".join([f"\\begin{{derivation}}{{{len(levels[0])}}}", *lines, "\\end{derivation}\n"])


@lru_cache(1 << 12)
def _category(text: str) -> str:
    """Set each feature in its own script, whose font may have no Latin letters."""
    return "".join(word(part, len(part)) for part in re.split(r"([][])", text))
