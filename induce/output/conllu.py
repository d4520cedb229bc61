"""CoNLL-U: the input's own lines, with the predicted tree and the categories filled in."""

import re
from collections.abc import Iterable, Iterator

from induce.ccg.category import PUNCT
from induce.ccg.derivation import Parse
from induce.corpus.sentence import Sentence

_OUR_MISC = ("CCG=", "CCGConfidence=", "HeadConfidence=", "Fragments=", "Unseen=")
_OUR_COMMENT = "# ccg_rank = "


def conllu(parses: Iterable[Parse]) -> Iterator[str]:
    for best in parses:
        for rank, parse in enumerate((best, *best.alternatives), 1):
            lines = [f"{_OUR_COMMENT}{rank}"] if best.alternatives else []
            yield "\n".join([*lines, *_lines(parse)]) + "\n\n"


def _lines(parse: Parse) -> Iterator[str]:
    categories = parse.categories
    for line in parse.sentence.source or _bare_rows(parse.sentence):
        cells = line.split("\t")
        if not cells[0].isdigit():
            if not line.startswith(_OUR_COMMENT):
                yield line
            continue
        i = int(cells[0]) - 1
        head = parse.heads[i]
        misc = [part for part in cells[9].split("|") if part != "_"]
        misc = [part for part in misc if not part.startswith(_OUR_MISC)] + [
            f"CCG={categories[i]}",
            f"CCGConfidence={parse.category_confidence[i]:.2f}",
            f"HeadConfidence={parse.head_confidence[i]:.2f}",
        ]
        if head == 0 and not parse.complete:
            misc.append("Fragments=Yes")
        if i in parse.unseen_tags or i in parse.unseen_words:
            misc.append("Unseen=Tag" if i in parse.unseen_tags else "Unseen=Word")
        relation = "root" if head == 0 else "punct" if categories[i] == PUNCT else "dep"
        yield "\t".join([*cells[:6], str(head), relation, cells[8], "|".join(misc)])


def _bare_rows(sentence: Sentence) -> Iterator[str]:
    empty = ("_",) * len(sentence)
    columns = (
        sentence.words,
        sentence.lemmas,
        sentence.tags,
        sentence.fine_tags,
        sentence.features,
    )
    for number, cells in enumerate(zip(*(c or empty for c in columns), strict=True), 1):
        safe = [re.sub(r"[\t\r\n]", " ", cell) or "_" for cell in cells]
        yield "\t".join([str(number), *safe, "_", "_", "_", "_"])
