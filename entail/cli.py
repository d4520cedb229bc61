"""The `entail` command line. The package's names load on first use, so `--help` needs no JAX."""

import json
import logging
import os
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

import entail
from entail import defaults
from entail.phrases import ROLES
from induce.cli.command import run
from induce.cli.options import (
    AsJson,
    Columns,
    Encoding,
    InputFormat,
    Jobs,
    Letters,
    Scheduler,
    Tiers,
    argument,
    choice,
    option,
)
from induce.runtime import process
from induce.system.errors import InputError
from induce.system.outputs import claimed_folder
from induce.system.overwrite import refuse_overwrite

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _name(text: str) -> Any:
    return option(text, metavar="NAME")


def _count(text: str) -> Any:
    return option(text, metavar="N")


SpaceDir = Annotated[
    Path | None, option("A space from `entail build`, not the default one.", metavar="DIR")
]
GrammarFile = Annotated[
    Path | None, option("A grammar from `induce`, to parse with.", "--grammar", metavar="GRAMMAR")
]
Weighting = Annotated[str | None, _name(f"log, ppmi or lmi.  [default: {defaults.WEIGHTING}]")]
Contexts = Annotated[str, _name("window, or syntactic for the arcs of words.")]
Dimensions = Annotated[int | None, _count("Use only the N commonest contexts.")]
Paper = Annotated[bool, option("The paper's space: PPMI, 300 dimensions.", "--paper")]
Model = Annotated[str, _name("The composition model.")]
Measure = Annotated[str, _name("The measure of entailment.")]
VerbVector = Annotated[bool, option("Multiply the tensor models by the verb's own vector.")]
PairFormat = Annotated[str | None, _name("The pair file's: csv, tsv, semicolons or spaces.")]
PairColumns = Annotated[
    str | None, option("The pair file's, such as _,first,second,label.", metavar="NAMES")
]
PairEncoding = Annotated[str, _name("The encoding of the pair file.")]
OperatorFile = Annotated[
    str | None, option("A file of negations and quantifiers, or english.", metavar="FILE")
]
SkipRows = Annotated[bool, option("Leave out faulty rows, and count them.", "--skip-bad")]


@app.callback(invoke_without_command=True)
def table(
    context: typer.Context,
    task: Annotated[
        str | None, _name("sv, vo or svo. With --pairs, their shape: also an, n, v or a.")
    ] = None,
    matched: Annotated[
        bool, option("Pairs on which word frequency tells nothing.", "--matched")
    ] = False,
    hard: Annotated[
        bool, option("Add siblings, antonyms and other near misses as negatives.", "--hard")
    ] = False,
    split: Annotated[str | None, _name("test, dev or all.  [default: test]")] = None,
    pairs: Annotated[Path | None, option("Your own pairs, as CSV or TSV.", metavar="FILE")] = None,
    dev_pairs: Annotated[
        Path | None, option("Other pairs of yours, to pick the best cell on.", metavar="FILE")
    ] = None,
    input_format: PairFormat = None,
    columns: PairColumns = None,
    encoding: PairEncoding = "utf-8",
    skip_bad: SkipRows = False,
    space: SpaceDir = None,
    language: OperatorFile = None,
    contexts: Contexts = "window",
    weighting: Weighting = None,
    dimensions: Dimensions = None,
    paper: Paper = False,
    model: Model = defaults.MODEL,
    measure: Measure = defaults.MEASURE,
    verb_vector: VerbVector = True,
    matrix_dimensions: Annotated[
        int, _count("The side of the relational model's matrix for svo.")
    ] = defaults.MATRIX_DIMENSIONS,
    out: Annotated[
        Path | None, option("Write the pairs, all scores and figures here.", metavar="DIR")
    ] = None,
    as_json: AsJson = False,
    show_version: Annotated[bool, option("Print the version.", "--version")] = False,
) -> None:
    """Judge whether one text entails another. Start with: entail judge "no animal" "no dog"

    Without a command, print the AUC of every composition model and measure on a task, beside
    that of word frequency alone: entail --task vo
    """
    if show_version:
        print(f"hdp-ccg {version('hdp-ccg')}")
        raise typer.Exit
    if command := context.invoked_subcommand:
        for parameter in context.command.params:
            source = context.get_parameter_source(parameter.name or "")
            if source is not None and source.name == "COMMANDLINE":
                raise InputError(f"Put the options after '{command}': {parameter.opts[0]}.")
        return
    if task is None and pairs is None:
        raise InputError(
            "Give --task sv, vo or svo, --pairs FILE, or a command such as judge. See --help."
        )
    if pairs is not None and (matched or hard or split):
        raise InputError(
            "--matched, --hard and --split choose built-in pairs. Drop them, or --pairs."
        )
    if pairs is None and (input_format or columns):
        raise InputError("--input-format and --columns describe the file of --pairs. Give one.")
    if pairs is None and dev_pairs:
        raise InputError("--dev-pairs goes with --pairs. A built-in task has its own.")
    _check_folder(out)
    context.with_resource(claimed_folder(out))
    written = [out / name for name in defaults.RESULT_FILES] if out else []
    refuse_overwrite(written, [pairs, dev_pairs])

    from entail.pairs.tasks import SPLITS, TASKS, NoPairs

    task = task and choice(task, ROLES if pairs else TASKS, "--task")
    split = choice(split or "test", SPLITS, "--split")
    read = partial(
        entail.read_pairs,
        shape=task,
        encoding=encoding,
        skip_bad=skip_bad,
        input_format=input_format,
        columns=columns,
    )
    rows, development = (read(path) if path else [] for path in (pairs, dev_pairs))
    settings = _settings(
        contexts, weighting, dimensions, paper, model, measure, verb_vector, matrix_dimensions
    )
    vectors = _space(space)
    if pairs is None:
        built_in: Any = entail.hard_task if hard else partial(entail.make_task, matched=matched)
        rows = built_in(vectors, task, split=split)
        if split == "test":  # the other splits score the development pairs themselves
            with suppress(NoPairs):
                development = built_in(vectors, task, split="dev")
    results = entail.evaluate(vectors, rows, settings, development=development, language=language)
    summary = {"task": task, "matched": matched or hard, "hard": hard}
    summary["split"] = None if pairs else split
    if as_json or out:
        summary |= {"space": vectors.source} | results.to_dict()
    if out:
        from entail.scoring.export import write_results

        write_results(results, summary, out)
    print(_json(summary) if as_json else results)


@app.command()
def build(
    corpus: Annotated[
        list[Path], argument("Plain English, or tagged text: files or folders.", "CORPUS...")
    ],
    out: Annotated[Path, option("The folder for space.npz.", metavar="DIR")],
    grammar: GrammarFile = None,
    dimensions: Annotated[int, _count("The number of context words.")] = defaults.DIMENSIONS,
    window: Annotated[int, _count("Words on each side that count as context.")] = defaults.WINDOW,
    min_count: Annotated[int, _count("Leave out rarer words.")] = defaults.MIN_COUNT,
    tag_map: Annotated[
        Path | None, option("Maps the corpus's tags to universal ones.", metavar="FILE")
    ] = None,
    language: Annotated[
        str | None,
        option("A language file; or english, to say that the corpus is.", metavar="FILE"),
    ] = None,
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
    encoding: Encoding = "utf-8",
    skip_bad: Annotated[
        bool, option("Leave out faulty tagged sentences, and count them.", "--skip-bad")
    ] = False,
    jobs: Jobs = -1,
    scheduler: Scheduler = None,
) -> None:
    """Make a vector space from your own corpus. A stopped build resumes."""
    _check_folder(out)
    space = entail.build_space(
        corpus,
        out,
        grammar=grammar,
        dimensions=dimensions,
        window=window,
        min_count=min_count,
        encoding=encoding,
        tag_map=tag_map,
        skip_bad=skip_bad,
        jobs=jobs,
        scheduler=scheduler,
        language=language,
        input_format=input_format,
        columns=columns,
        tiers=tiers,
        letters=letters,
    )
    phrases = ", ".join(f"{len(t.counts):,} {shape}" for shape, t in space.attested.items())
    print(
        f"Counted {space.source['words']:,} words: {len(space.lemmas):,} lemmas, "
        f"{len(space.contexts):,} dimensions.\nDistinct phrases: {phrases}.\n"
        f"Saved in {out}; give that folder to --space."
    )


@app.command()
def score(
    first: Annotated[str, argument('A phrase, such as "sign contract".', "FIRST")],
    second: Annotated[str, argument("The phrase that it may entail.", "SECOND")],
    space: SpaceDir = None,
    grammar: GrammarFile = None,
    language: OperatorFile = None,
    shape: Annotated[str | None, _name(f"{', '.join(ROLES)}; else the likeliest.")] = None,
    contexts: Contexts = "window",
    weighting: Weighting = None,
    dimensions: Dimensions = None,
    paper: Paper = False,
    model: Model = defaults.MODEL,
    measure: Measure = defaults.MEASURE,
    verb_vector: VerbVector = True,
    as_json: AsJson = False,
) -> None:
    """Score two phrases in both directions, and show the contexts behind the score."""
    shape = shape and choice(shape, ROLES, "--shape")
    settings = _settings(contexts, weighting, dimensions, paper, model, measure, verb_vector)
    judgement = entail.score(
        _space(space), first, second, settings, shape=shape, grammar=grammar, language=language
    )
    print(_json(judgement.to_dict()) if as_json else judgement)


@app.command()
def judge(
    first: Annotated[str, argument("A word, a phrase or sentences; or a file of pairs.", "FIRST")],
    second: Annotated[str | None, argument("What it may entail.", "[SECOND]")] = None,
    wordnet: Annotated[bool, option("Use WordNet too, for English.")] = True,
    space: SpaceDir = None,
    grammar: GrammarFile = None,
    language: OperatorFile = None,
    input_format: PairFormat = None,
    columns: PairColumns = None,
    encoding: PairEncoding = "utf-8",
    skip_bad: SkipRows = False,
    as_json: AsJson = False,
) -> None:
    """Say whether FIRST entails SECOND, contradicts it or does neither, and why."""
    from entail.pairs.files import read_rows

    options: dict[str, Any] = {"space": space, "grammar": grammar, "language": language}
    options["wordnet"] = wordnet
    if second is not None:
        if input_format or columns or skip_bad:
            raise InputError("--input-format, --columns and --skip-bad are for a file of pairs.")
        verdict = entail.judge(first, second, **options)
        print(_json(verdict.to_dict()) if as_json else verdict)
        return
    if first != "-" and not os.path.exists(first):
        raise InputError(
            f"{first[:80]}: there is no such file. Give a file of pairs, or two texts, each in "
            "quotation marks."
        )
    layout: dict[str, Any] = {"input_format": input_format, "columns": columns}
    rows = read_rows(first, encoding=encoding, skip_bad=skip_bad, keep_bad=True, **layout)

    from entail.logic.listing import agreement, verdict_table, warn_of_errors

    verdicts = entail.judge_pairs(rows, **options)
    print(_json([v.to_dict() for v in verdicts]) if as_json else verdict_table(verdicts))
    warn_of_errors(verdicts)
    if report := agreement(rows, verdicts):
        logging.getLogger("entail").info("%s", report)


def _json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def _settings(
    contexts: str,
    weighting: str | None,
    dimensions: int | None,
    paper: bool,
    model: str,
    measure: str,
    verb_vector: bool,
    matrix_dimensions: int = defaults.MATRIX_DIMENSIONS,
) -> "entail.Settings":
    if paper and (weighting or dimensions is not None):
        raise InputError("--paper sets --weighting and --dimensions. Give it, or them.")
    return entail.Settings(
        "ppmi" if paper else (weighting or defaults.WEIGHTING).lower(),
        300 if paper else dimensions,
        model.lower(),
        measure.lower(),
        verb_vector,
        matrix_dimensions,
        contexts.lower(),
    )


def _space(path: Path | None) -> "entail.Space":
    return entail.default_space() if path is None else entail.Space.load(path)


def _check_folder(out: Path | None) -> None:
    if out is not None and out.exists() and not out.is_dir():
        raise InputError(f"--out {out} is a file. Name a folder.")


def main() -> None:
    process.tune()
    run(lambda: app(prog_name="entail"))
