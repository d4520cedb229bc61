"""Parse a treebank as a user's run would, and keep the parses beside the gold trees.

The sketch's weights are fitted to such texts, and its benchmark scores them. Parsing takes most of
the time of both, so a folder keeps each text for the next use.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fitting.preferences import up_to
from fitting.tagger import commonest_words
from fitting.treebanks import treebank_of
from induce import Sentence, Settings, induce_grammar
from induce.corpus.sentence import NO_TAG
from induce.output.conllu import conllu
from induce.preferences import Preferences

FITTED_WORDS = 12_000
PARSED, GOLD, ROWS = "parsed.conllu", "gold.conllu", "word-order.json"


class Evidence(NamedTuple):
    """What the run is given of each word (`tags`, `glosses` or `words`), and how much is taught."""

    given: str
    trees: int
    listed: int = 0

    def __str__(self) -> str:
        return f"{self.given}-{self.trees}" + (f"-list{self.listed}" if self.listed else "")

    def shown(self, sentence: Sentence, with_tree: bool = False) -> Sentence:
        """The cells that the run sees. A tree comes with its tags."""
        has_tags = self.given == "tags"
        bare = Sentence(
            sentence.words,
            sentence.tags if has_tags or with_tree else (NO_TAG,) * len(sentence),
            sentence.features if has_tags else None,
            sentence.lemmas if has_tags else None,
            glosses=None if self.given == "words" else sentence.glosses,
        )
        tree = {"heads": sentence.heads, "relations": sentence.relations}
        return replace(bare, **tree) if with_tree else bare  # type: ignore[arg-type]


def parsed_text(name: str, evidence: Evidence, part: str, data_dir: str, kept: Path) -> Path:
    """Return a folder with the parses of the `train` or `test` file, and its gold trees.

    As in a run, the parses are followed by the taught trees. The gold trees leave those out, and
    have the categories that the same grammar derives for them.
    """
    folder = kept / part / str(evidence) / name
    if (folder / ROWS).is_file():
        return folder
    treebank = treebank_of(name, data_dir)
    train: Sequence[Sentence] = treebank.train
    if part == "train":
        train = train[: up_to(FITTED_WORDS, train)]
    count = min(evidence.trees, len(train) // 2)
    chosen = [train[index * len(train) // count] for index in range(count)]
    trees = [evidence.shown(sentence, with_tree=True) for sentence in chosen]
    grammar = induce_grammar(
        list(map(evidence.shown, train)),
        Settings(heads=treebank.heads),
        trees=trees,
        word_list=commonest_words(train, trees, evidence.listed),
        preferences=Preferences.without(name),
    )
    gold = [s for s in (train if part == "train" else treebank.test) if not grammar.was_taught(s)]
    parses, tally = list(grammar.parse(map(evidence.shown, gold))), grammar.order_tally()
    for parse in parses:
        tally.add(parse)
    derived = grammar.parse((evidence.shown(s, with_tree=True) for s in gold), keep_heads=True)
    folder.mkdir(parents=True, exist_ok=True)
    taught = grammar.parse(trees, keep_heads=True)
    (folder / PARSED).write_text("".join(conllu([*parses, *taught])), "utf-8")
    (folder / GOLD).write_text("".join(conllu(derived)), "utf-8")
    (folder / ROWS).write_text(json.dumps(tally.rows()), "utf-8")
    return folder
