"""A LaTeX document of derivations, using only packages that every TeX installation has."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from induce.ccg.derivation import Parse
from induce.ccg.drawing.interlinear import closing_lines, tiers
from induce.ccg.drawing.proof import Node, arc_labels, pieces, printable, rows, steps
from induce.output.text import caption

_LONGEST_WORD, _LONGEST_GLOSS = 32, 48  # a wider table passes TeX's largest dimension

PREAMBLE = r"""% Compiles with pdflatex; for scripts other than Latin, use xelatex and Noto Sans.
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx,iftex}
\makeatletter
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \def\UTFviii@undefined@err#1{?\@latex@warning{A letter is missing: use xelatex}}
  \newcommand\inscript[3]{#3}
\else
  \usepackage{fontspec}
  \newcommand\inscript[3]{{%
    \@ifundefined{ccg@#1}{\IfFontExistsTF{Noto Sans#1}
      {\global\@namedef{ccg@#1}{\fontspec[Script=#2]{Noto Sans#1}}}
      {\global\@namedef{ccg@#1}{}}}{}%
    \@nameuse{ccg@#1}#3}}
\fi
\makeatother
\newcommand\ccgrule[1]{\leaders\hrule height .7ex depth -.6ex\hskip 1em plus 1fill{\scriptsize#1}}
\newsavebox\ccgbox
\newenvironment{derivation}[1]
  {\begin{lrbox}\ccgbox\setlength\tabcolsep{3pt}\begin{tabular}[t]{*{#1}{c}}}
  {\end{tabular}\end{lrbox}%
   \ifdim\wd\ccgbox>\linewidth\sbox\ccgbox{\resizebox{\linewidth}{!}{\usebox\ccgbox}}\fi
   \ifdim\dp\ccgbox>.9\textheight\sbox\ccgbox{\resizebox*{!}{.9\textheight}{\usebox\ccgbox}}\fi
   \par\nopagebreak\smallskip\noindent\usebox\ccgbox\par\bigskip}
\begin{document}
"""

_ESCAPES = str.maketrans(
    {
        **{letter: "\\" + letter for letter in "#$%&_{}"},
        **{letter: "{" + letter + "}" for letter in "[]*"},
        **{letter: letter + "{}" for letter in "-,'`!?"},  # these form ligatures
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
    }
)
# The first word of a letter's Unicode name: (the rest of a Noto font's name, fontspec's script).
_SCRIPTS = {
    **{name.upper(): ("", name) for name in ("Cyrillic", "Greek")},
    **{name: (" CJK JP", "Default") for name in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")},
    **{
        name.upper(): (f" {name}", name)
        for name in (
            *("Arabic", "Armenian", "Bengali", "Devanagari", "Ethiopic", "Georgian", "Gujarati"),
            *("Hebrew", "Kannada", "Khmer", "Malayalam", "Syriac", "Tamil", "Telugu", "Thai"),
        )
    },
}


def latex(parses: Iterable[Parse]) -> Iterator[str]:
    preamble = PREAMBLE  # held back, so that input which fails at once writes nothing
    for number, best in enumerate(parses, 1):
        ranked = (best, *best.alternatives)
        for rank, parse in enumerate(ranked, 1):
            yield f"{preamble}\n\\noindent {caption(number, rank, ranked)}\n"
            preamble = ""
            parts, joins = pieces(parse.derivation)
            labels = arc_labels(parse.heads, parse.relations)
            below = [*tiers(parse.sentence), labels]
            for part in parts:
                yield _table(
                    part.node, part.start + 1, [row[part.start : part.end] for row in below]
                )
            for step in joins:
                result = f"{_category(str(step.node.category))} by {_escaped(step.rule)}"
                yield f"\\noindent words {step.start + 1}--{step.end}: {result}\\par\n"
            if closing := [_prose(line) for line in closing_lines(parse.sentence)]:
                yield "".join(f"\\noindent {line}\\par\n" for line in closing) + "\\bigskip\n"
    yield (f"{preamble}No sentences.\n" if preamble else "") + "\\end{document}\n"


def _table(derivation: Node, first_number: int, below: Sequence[Sequence[str]]) -> str:
    levels = rows(steps(derivation))
    heading = (
        [f"{{\\scriptsize {first_number + step.start}}}" for step in levels[0]],
        [_word(step.node.word) for step in levels[0]],
        *([f"{{\\scriptsize {_word(cell, _LONGEST_GLOSS)}}}" for cell in row] for row in below),
    )
    lines = [" & ".join(cells) + r" \\[-.5ex]" for cells in heading]
    for level in levels:
        rules, categories, column = [], [], 0
        for step in level:
            span = "& " * (step.start - column) + f"\\multicolumn{{{step.end - step.start}}}{{c}}"
            rules.append(f"{span}{{\\ccgrule{{{_escaped(step.rule)}}}}}")
            categories.append(f"{span}{{\\textsf{{{_category(str(step.node.category))}}}}}")
            column = step.end
        lines += [" & ".join(cells) + r" \\[-.5ex]" for cells in (rules, categories)]
    return "\n".join([f"\\begin{{derivation}}{{{len(levels[0])}}}", *lines, "\\end{derivation}\n"])


@lru_cache(1 << 12)
def _category(text: str) -> str:
    """Set each feature in its own script, whose font may have no Latin letters."""
    return "".join(_word(part, len(part)) for part in re.split(r"([][])", text))


def _prose(text: str) -> str:
    """Write running text whole, in lines that TeX can read."""
    return "\n".join(_word(word, len(word)) for word in text.split())


def _word(word: str, longest: int = _LONGEST_WORD) -> str:
    word = unicodedata.normalize("NFC", word)
    shown = _escaped(word[:longest]) + (r"\ldots{}" if len(word) > longest else "")
    names = (unicodedata.name(letter, "").partition(" ")[0] for letter in word)
    font, script = next((_SCRIPTS[name] for name in names if name in _SCRIPTS), ("", ""))
    return f"\\inscript{{{font}}}{{{script}}}{{{shown}}}" if script else shown


def _escaped(text: str) -> str:
    return printable(text).translate(_ESCAPES)
