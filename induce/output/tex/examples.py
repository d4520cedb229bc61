"""Numbered interlinear examples for the packages gb4e and expex."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from induce.output.example import Example, ExampleWord, Runs
from induce.output.tex.derivation import DERIVATION_MACROS, derivation_tables
from induce.output.tex.text import LONGEST_WORD, document, prose, word
from induce.output.tex.tree import TREE_PACKAGES, tree_figure

DRAWINGS = ("tree", "derivation")


class GlossPackage(NamedTuple):
    preamble: str
    write: Callable[[Example, str], str]
    """Writes an example, with some drawings under it."""


def gb4e_example(example: Example, drawings: str = "") -> str:
    tiers = _tiers(example)
    if len(tiers) == 1:
        glossed = f"{tiers[0]}\\par\n"
    else:
        glossed = "\\g" + "l" * len(tiers) + " " + "".join(f"{tier}\\\\\n" for tier in tiers)
    closing = _closing(example)
    return f"\\begin{{exe}}\n\\ex\n{glossed}\\glt {closing}\n{drawings}\\end{{exe}}\n"


def expex_example(example: Example, drawings: str = "") -> str:
    lines = zip(("\\gla", "\\glb", "\\glc"), _tiers(example), strict=False)
    glossed = "".join(f"{command} {tier} //\n" for command, tier in lines)
    if drawings:  # expex indents an example without narrowing the line.
        drawings = f"\\advance\\linewidth-\\leftskip\n{drawings}"
    return f"\\ex\n\\begingl\n{glossed}\\glft {_closing(example)} //\n\\endgl\n{drawings}\\xe\n"


PACKAGES = {
    # Without \noautomath, gb4e changes what ^ and _ mean.
    "gb4e": GlossPackage("\\usepackage{gb4e}\n\\noautomath\n", gb4e_example),
    "expex": GlossPackage("\\usepackage{expex}\n\\lingset{everygla={}}\n", expex_example),
}


def examples_document(
    package: str, examples: Iterable[Example], draw: Collection[str] = ()
) -> Iterator[str]:
    """A whole document, from which each example can be copied. `draw` names `DRAWINGS`."""
    needs = TREE_PACKAGES * ("tree" in draw) + DERIVATION_MACROS * ("derivation" in draw)
    preamble = document(needs + PACKAGES[package].preamble)
    for example in examples:
        drawings = tree_figure(example.tree) if "tree" in draw else ""
        if "derivation" in draw and example.derivation:
            drawings += "".join(derivation_tables(example.derivation))
        yield f"{preamble}\n% {example.standing}\n{PACKAGES[package].write(example, drawings)}"
        preamble = ""
    yield (f"{preamble}No examples.\n" if preamble else "\n") + "\\end{document}\n"


def _tiers(example: Example) -> list[str]:
    columns = [[*_forms(each), _gloss(each.gloss)] for each in example.words]
    tiers = list(zip(*columns, strict=True))[: None if example.has_gloss else -1]
    return [" ".join(map(_cell, tier)) for tier in tiers]


def _forms(each: ExampleWord) -> list[str]:
    return [f"\\textbf{{{word(form)}}}" if each.name else word(form) for form in each.forms]


def _gloss(runs: Runs) -> str:
    if sum(len(text) for text, _ in runs) > LONGEST_WORD:
        return word("".join(text for text, _ in runs))
    return "".join(_small_capitals(text) if is_small else word(text) for text, is_small in runs)


def _small_capitals(text: str) -> str:
    """The fonts of other scripts may have none, so there they are capitals of a smaller size."""
    if max(text) <= "ÿ":
        return f"\\textsc{{{word(text.lower())}}}"
    return f"{{\\footnotesize {word(text.upper())}}}"


def _cell(text: str) -> str:
    """Braces keep a cell whole. An empty pair keeps expex from taking `+` or `@` as its own."""
    if text[:1].isalnum() and " " not in text:
        return text
    return (
        f"{{{text}}}"
        if not text or text.startswith(("\\text", "\\inscript"))
        else f"{{{{}}{text}}}"
    )


def _closing(example: Example) -> str:
    parts = [f"`{prose(text)}'" for text in example.translations]
    return " ".join([*parts, f"({prose(example.reference)})" if example.reference else "{}"])
