"""Write any text in LaTeX, in a font that has its letters."""

import re
import unicodedata
from itertools import groupby

from induce.ccg.drawing.proof import printable

LONGEST_WORD = 200
"""A longer word is cut, since TeX has a largest dimension."""

FONTS = r"""\usepackage{graphicx,iftex}
\makeatletter
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \def\UTFviii@undefined@err#1{?\@latex@warning{A letter is missing: use xelatex}}
  \newcommand\inscript[3]{#3}
\else
  \usepackage{fontspec}
  \tracinglostchars=2
  \newcommand\ccg@try[3]{\@ifundefined{ccg@#1}{\IfFontExistsTF{#3}
    {\global\@namedef{ccg@#1}{\fontspec[Script=#2,Scale=MatchLowercase]{#3}}}{}}{}}
  \newcommand\inscript[3]{{%
    \ccg@try{#2}{#2}{Noto Sans#1}\ccg@try{#2}{#2}{DejaVu Sans}%
    \@ifundefined{ccg@#2}{\global\@namedef{ccg@#2}{}}{}%
    \@nameuse{ccg@#2}#3}}
\fi
\makeatother
"""
"""The preamble that `word` needs. A script takes its Noto Sans, or else DejaVu Sans."""

_ESCAPES = str.maketrans(
    {
        **{letter: "\\" + letter for letter in "#$%&_{}"},
        **{letter: "{" + letter + "}" for letter in "[]*"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
    }
)
_JOINED = re.compile(r"([-,'`/])(?=\1)|[!?](?=`)|^['`]|['`]$")
"""Marks that would form a ligature, also with our quotes, or expex's `//`."""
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
_LINE = 70
_LAST_OF_MAIN_FONT = "\u017e"
_MARKS_OF_MAIN_FONT = frozenset("‘’“”„–—…‹›€")


def document(body_preamble: str = "") -> str:
    """The start of a document, up to its body."""
    return (
        "% Compiles with pdflatex. For IPA or other scripts, use xelatex, with Noto Sans fonts.\n"
        "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}\n"
        f"{FONTS}{body_preamble}\\begin{{document}}\n"
    )


def prose(text: str) -> str:
    """Write running text whole, in lines that TeX can read."""
    words = [
        chunk for each in unicodedata.normalize("NFC", text).split() for chunk in _chunks(each)
    ]
    runs = []
    for script, run in groupby(words, _script):
        lines = [""]
        for each in map(escaped, run):
            if len(lines[-1]) > _LINE:
                lines.append("")
            lines[-1] += f" {each}" if lines[-1] else each
        runs.append(_in_script(script, "\n".join(lines)))
    return (" " if len(words) < _LINE else "\n").join(runs)


def word(text: str, longest: int = LONGEST_WORD) -> str:
    text = unicodedata.normalize("NFC", text)
    shown = escaped(text[:longest]) + (r"\ldots{}" if len(text) > longest else "")
    return _in_script(_script(text), shown)


def escaped(text: str) -> str:
    return _JOINED.sub(r"{}\g<0>{}", printable(text).translate(_ESCAPES))


def _script(text: str) -> tuple[str, str] | None:
    if all(letter <= _LAST_OF_MAIN_FONT or letter in _MARKS_OF_MAIN_FONT for letter in text):
        return None
    names = (unicodedata.name(letter, "").partition(" ")[0] for letter in text)
    return next((_SCRIPTS[name] for name in names if name in _SCRIPTS), ("", "Latin"))


def _in_script(script: tuple[str, str] | None, shown: str) -> str:
    return f"\\inscript{{{script[0]}}}{{{script[1]}}}{{{shown}}}" if script else shown


def _chunks(text: str) -> list[str]:
    return [text[start : start + LONGEST_WORD] for start in range(0, len(text), LONGEST_WORD)]
