"""How many edits the editor needs from a user who corrects each tree to the gold one.

python benchmarks/simulated_user.py DIR [--given words glosses] [--sentences 100] [--only NAME...]

DIR has a folder for each treebank, with train.conllu and test.conllu. The project has the training
text, without tags or features, and weights that never saw its language. The user tags the words
that the editor asks for first, and then takes the sentences that it offers. An edit sets one tag,
head or label, so annotating from scratch takes 300 for each 100 words. The baseline has the same
words and sentences, is trained again after every 20, and does not parse around a correction.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from field import Condition, Scores, Task, show, tag_accuracy, task_of

import induce
from induce import Grammar, Sentence, accuracy, induce_grammar, read_corpus
from induce.corpus.annotations import Annotations, fingerprint
from induce.corpus.orthography import spelling
from induce.corpus.sentence import with_heads
from induce.corpus.word_list import Entry
from induce.editor import cells
from induce.editor.background import is_due
from induce.editor.browsing import FIRST_WORDS, next_sentence
from induce.editor.draft import Draft, lines_of
from induce.editor.project import Teaching
from induce.editor.proposals import proposals
from induce.editor.survey import survey
from induce.scoring.labels import labelled_accuracy
from induce.training.warm import WarmStart

BATCH = 20
SETTERS = {"tag": cells.set_tag, "head": cells.set_head, "label": cells.set_label}


def wrong_cells(gold: Sentence, *shown: Sequence[Any]) -> list[tuple[str, int, Any]]:
    """The tags, then the heads and then the labels to set, each from left to right."""
    columns = zip(SETTERS, (gold.tags, gold.heads, gold.relations), shown, strict=True)
    return [
        (name, word, right)
        for name, rights, cells in columns
        for word, (right, cell) in enumerate(zip(rights, cells, strict=True))
        if right != cell
    ]


def next_correction(gold: Sentence, *shown: Sequence[Any]) -> tuple[str, int, Any] | None:
    return next(iter(wrong_cells(gold, *shown)), None)


def trained(task: Task, teaching: Teaching) -> Grammar:
    trees = Annotations(draft.sentence for draft in teaching.taught)
    return induce_grammar(
        teaching.text, trees=trees, word_list=teaching.word_list, preferences=task.preferences
    )


def warmed(start: WarmStart, teaching: Teaching) -> Grammar:
    trees = [draft.sentence for draft in teaching.taught]
    return start.learn(trees, teaching.word_list, teaching.text)


def corrected(
    grammar: Grammar, teaching: Teaching, key: int, gold: Sentence
) -> tuple[Draft, list[int]]:
    """The accepted draft, the wrong cells of the first proposal, and the edits that it took."""
    draft, wrong = teaching.drafts[key], []
    while True:
        parse = next(proposals(grammar, teaching, [draft]))
        wrong.append(wrong_cells(gold, parse.sentence.tags, parse.heads, parse.relations))
        if not wrong[-1]:
            shown = with_heads(parse.sentence, parse.heads, parse.relations)
            return cells.accept(draft, shown), [len(wrong[0]), len(wrong) - 1]
        name, word, value = wrong[-1][0]
        draft = SETTERS[name](draft, word, value)


def first_words(task: Task, teaching: Teaching, gold: Sequence[Sentence]) -> list[Entry]:
    uses = Counter((spelling(w), tag) for s in gold for w, tag in zip(s.words, s.tags, strict=True))
    commonest = {form: tag for (form, tag), _ in reversed(uses.most_common())}
    asked = induce.suggest_words(trained(task, teaching), task.text, FIRST_WORDS)
    return [Entry(word.form, commonest[spelling(word.form)]) for word in asked]


def on_test(task: Task, grammar: Grammar, name: str) -> Scores:
    parses = list(grammar.with_parts(annotations=Annotations()).parse(task.test))
    heads, labels = [p.heads for p in parses], [p.relations for p in parses]
    return {
        f"{name}-tags": tag_accuracy(task.gold, [parse.universal_tags for parse in parses]),
        f"{name}-directed": accuracy(task.gold, heads)["all"],
        f"{name}-labelled": labelled_accuracy(task.gold, heads, labels)["all"],
    }


def simulate(task: Task, gold: Sequence[Sentence], sentences: int) -> Scores:
    drafts = {
        key: Draft((f"# sent_id = {key}", *lines_of(s)), s.tags, (key,), "", fingerprint(s.words))
        for key, s in enumerate(task.text, 1)
    }
    teaching = Teaching(drafts, dict.fromkeys(drafts, 0), [], {})
    teaching = learned = replace(teaching, word_list=first_words(task, teaching, gold))
    start = first_start = WarmStart(in_batches := trained(task, teaching))
    surveyed = survey(start.grammar, teaching)
    counts = Counter(dict.fromkeys(("edits", "unparsed", "batches"), len(teaching.word_list)))
    for number in range(1, sentences + 1):
        if is_due(learned, teaching):
            learned, start = teaching, WarmStart(trained(task, teaching))
            surveyed = survey(start.grammar, teaching)
        if number % BATCH == 1 and number > 1:
            in_batches = start.grammar if learned is teaching else trained(task, teaching)
        if (key := next_sentence(teaching, surveyed)) is None:
            break
        tree, parse = gold[key - 1], next(proposals(in_batches, teaching, [teaching.drafts[key]]))
        batches = len(wrong_cells(tree, parse.sentence.tags, parse.heads, parse.relations))
        draft, (unparsed, edits) = corrected(warmed(start, teaching), teaching, key, tree)
        counts.update(edits=edits, unparsed=unparsed, batches=batches, words=len(tree))
        drafts, revisions = teaching.drafts | {key: draft}, teaching.revisions | {key: number}
        teaching = replace(teaching, drafts=drafts, revisions=revisions)
    return (
        {name: 100 * counts[name] / counts["words"] for name in ("edits", "unparsed", "batches")}
        | on_test(task, warmed(start, teaching), "editor")
        | on_test(task, warmed(first_start, teaching), "warm-only")
        | on_test(task, trained(task, teaching), "new-run")
    )


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("data", type=Path, metavar="DIR")
    options.add_argument(
        "--given", nargs="+", choices=("words", "glosses"), default=["words", "glosses"]
    )
    options.add_argument("--sentences", type=int, default=100)
    options.add_argument("--only", nargs="+", default=[""], help="parts of the folders' names")
    options.add_argument("--development", action="store_true", help="score the training file's end")
    args = options.parse_args()
    induce.configure()
    for given in args.given:
        rows = []
        for folder in sorted(args.data.glob("UD_*")):
            condition = Condition(0, has_glosses=given == "glosses")
            is_wanted = any(name in folder.name for name in args.only)
            if is_wanted and (task := task_of(folder, condition, args.development)):
                rows.append(
                    simulate(task, list(read_corpus(folder / "train.conllu")), args.sentences)
                )
                show(f"{given} {folder.name}", rows[-1:])
        if rows:
            show(f"{given} mean of {len(rows)}", rows)


if __name__ == "__main__":
    main()
