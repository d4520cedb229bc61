"""Draw a dependency tree with tikz-dependency."""

from induce.corpus.conllu_lines import DEPREL, FORM
from induce.output.tex.text import word
from induce.query.tree import TextTree

TREE_PACKAGES = "\\usepackage{tikz-dependency,adjustbox}\n"
MOST_WORDS, _LONGEST_WORD = 50, 24
"""A wider drawing passes TeX's largest dimension, and could not be read on a page."""
_LEVEL = 3.5  # in ex


def tree_figure(tree: TextTree) -> str:
    if len(tree) > MOST_WORDS:
        return f"\\par (A tree of over {MOST_WORDS} words is not drawn.)\n"
    arcs = [(head, dependent) for dependent, head in enumerate(tree.heads) if head is not None]
    levels: dict[tuple[int, int], int] = {}
    for arc in sorted((arc for arc in arcs if arc[0]), key=lambda arc: abs(arc[0] - arc[1])):
        under = (
            n for other, n in levels.items() if min(arc) < max(other) and min(other) < max(arc)
        )
        levels[arc] = 1 + max(under, default=0)
    top = 1 + max(levels.values(), default=0)
    forms = " \\& ".join(f"{{}}{word(row[FORM], _LONGEST_WORD)}" for row in tree.words)
    lines = [
        "\\par\\nopagebreak",
        "\\begin{adjustbox}{max width=\\linewidth,max totalheight=.8\\textheight}",
        "\\begin{dependency}",
        f"\\begin{{deptext}}[column sep=.8em]\n{forms} \\\\\n\\end{{deptext}}",
    ]
    for head, dependent in arcs:
        label = word(tree.words[dependent - 1][DEPREL], _LONGEST_WORD)
        height = f"[edge height={_LEVEL * levels.get((head, dependent), top)}ex]"
        command = f"\\depedge{height}{{{head}}}" if head else f"\\deproot{height}"
        lines.append(f"{command}{{{dependent}}}{{{label}}}")
    return "\n".join([*lines, "\\end{dependency}", "\\end{adjustbox}\n"])
