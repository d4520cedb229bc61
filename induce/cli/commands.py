"""The `induce` command line. Nothing imports JAX until a command needs a grammar."""

import json
import logging
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, get_args

from induce.ccg.category import Category
from induce.cli.compare import compare
from induce.cli.convert import convert
from induce.cli.describe import search, sketch
from induce.cli.edit import edit, export
from induce.cli.options import (
    AsJson,
    Classes,
    Columns,
    CoordinatorWords,
    DataDir,
    Encoding,
    GrammarFile,
    InputFormat,
    Letters,
    NounWords,
    OtherWords,
    OutFile,
    Seed,
    SkipBad,
    Tiers,
    VerbWords,
    argument,
    check_out,
    choice,
    comma_list,
    load_grammar,
    new_app,
    option,
    write_result,
)
from induce.cli.parse import parse, suggest
from induce.cli.train import train
from induce.corpus.orthography import spelling
from induce.output import SAMPLE_FORMATS, screen
from induce.output.lexicon import By, lexicon_csv, lexicon_rows
from induce.output.nltk_lexicon import lexicon_of_derivations, lexicon_of_grammar
from induce.output.scorecard import scorecard_text
from induce.readers.read import CorpusReader
from induce.readers.treebanks import TREEBANKS, load_treebank, treebank_name
from induce.run.folder import PREDICTIONS_FILE
from induce.run.inputs import read_to_parse, read_to_train
from induce.scoring.scorecard import parses_of, scorable, scorecard
from induce.settings import Settings
from induce.system.cache import NLTK_LICENCES, cache_dir, nltk_folder, nltk_resource
from induce.system.errors import InputError
from induce.tagging.classes import CLASSES, induce_classes

app = new_app()
log = logging.getLogger("induce")
_DEFAULT = Settings()


app.callback(invoke_without_command=True)(train)


@app.command()
def classes(
    files: Annotated[list[Path], argument("Text in any format, or -.", "FILE...")],
    noun_words: NounWords = None,
    verb_words: VerbWords = None,
    coordinator_words: CoordinatorWords = None,
    other_words: OtherWords = None,
    class_count: Classes = CLASSES,
    top: Annotated[int, option("Words to show per class.", metavar="N", min=1)] = 8,
    seed: Seed = _DEFAULT.seed,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
) -> None:
    """Sort plain text's words into classes, to pick seeds from."""
    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters).across(files)
    induced = induce_classes(read_to_train(reader, files, ()), class_count, seed)
    seeds = list(map(comma_list, (noun_words, verb_words, coordinator_words, other_words)))
    print(screen.class_table((induced.seeded(*seeds) if any(seeds) else induced).members(), top))
    log.info(
        "Next: induce --train FILE --noun-words WORD... --verb-words WORD... "
        "--coordinator-words WORD..."
    )


app.command()(edit)
app.command()(export)
app.command()(sketch)
app.command()(search)
app.command()(convert)
app.command()(parse)
app.command()(suggest)


@app.command()
def lexicon(
    grammar: GrammarFile,
    by: Annotated[str, option("What to group by.", metavar="tag|word|category")] = "tag",
    format: Annotated[str, option("The output format.", metavar="table|csv|nltk")] = "table",
    only: Annotated[
        list[str] | None, option("Just this tag, word or category. Repeatable.", metavar="NAME")
    ] = None,
    top: Annotated[
        int | None, option("Rows per group. [default: 5 in a table]", metavar="N", min=1)
    ] = None,
    min_probability: Annotated[
        float | None,
        option("Drop rows below P. [default: 0.01; by category 0]", metavar="P", min=0, max=1),
    ] = None,
    corpus: Annotated[
        list[Path] | None, option("nltk: cover exactly these sentences.", metavar="FILE...")
    ] = None,
    out: OutFile = None,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
) -> None:
    """Print the learned lexicon, with 95% credible intervals."""
    group: By = choice(by, get_args(By), "--by")
    format = choice(format, ("table", "csv", "nltk"), "--format")
    if format == "nltk" and (only or top):
        raise InputError("An NLTK lexicon has every word. Leave out --only and --top.")
    if corpus and format != "nltk":
        raise InputError("--corpus goes with --format nltk.")
    check_out(out, grammar, corpus)
    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters).across(
        corpus or ()
    )
    loaded = load_grammar(grammar)
    if corpus:
        parses = loaded.parse(read_to_parse(reader, corpus, loaded))
        return write_result(lexicon_of_derivations(parse.derivation for parse in parses), out)
    if min_probability is None:
        min_probability = 0.0 if group == "category" else 0.01
    if format == "nltk":
        return write_result(lexicon_of_grammar(loaded.summary(), min_probability), out)
    groups = lexicon_rows(loaded, group, min_probability, top or (5 if format == "table" else None))
    if only:
        groups = {
            name: groups[name] for name in (_group_named(text, groups, group) for text in only)
        }
    if format == "csv":
        write_result(lexicon_csv((row for rows in groups.values() for row in rows), group), out)
    else:
        write_result([screen.lexicon_table(groups, group), "\n"], out)


@app.command()
def evaluate(
    gold: Annotated[Path, argument("A file or folder with heads, or a --lang name.", "GOLD")],
    predicted: Annotated[Path, argument("A parse of the same sentences.", "PREDICTED")],
    other: Annotated[
        Path | None, argument("A second system's parse, for a paired bootstrap.", "[OTHER]")
    ] = None,
    as_json: AsJson = False,
    seed: Seed = 0,
    data_dir: DataDir = None,
    encoding: Annotated[str, option("The encoding of GOLD.", metavar="NAME")] = "utf-8",
    predicted_encoding: Annotated[str, option("That of the others.", metavar="NAME")] = "utf-8",
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
    predicted_format: Annotated[
        str | None, option("That of the others, if it is not GOLD's or CoNLL-U.", metavar="NAME")
    ] = None,
    predicted_columns: Annotated[str | None, option("Those of the others.", metavar="A,B")] = None,
) -> None:
    """Score predicted trees, beside the baselines."""
    is_treebank = str(gold).lower() in TREEBANKS and not gold.is_file()
    systems = [
        path / PREDICTIONS_FILE if (path / PREDICTIONS_FILE).is_file() else path
        for path in filter(None, (predicted, other))
    ]
    reader = CorpusReader(encoding, False, input_format, columns, tiers, letters)
    of_predicted = CorpusReader(
        predicted_encoding, False, predicted_format, predicted_columns
    ).across(systems)
    if not (predicted_format or predicted_columns):
        reader = reader.across(systems if is_treebank else [gold, *systems])
        of_predicted = replace(reader, encoding=predicted_encoding)
    truth = load_treebank(str(gold), data_dir).test if is_treebank else list(reader.stream(gold))

    def read_parses(file: Path) -> Any:
        try:
            sentences = list(of_predicted.stream(file))
        except InputError as error:
            message = re.sub(
                "--(?:input-)?(encoding|format|columns)", r"--predicted-\1", str(error)
            )
            raise InputError(message) from None
        return parses_of(truth, sentences, str(file))

    truth, first, *second = scorable(truth, *map(read_parses, systems))
    card = scorecard(truth, first, second[0] if second else None, seed)
    print(json.dumps(card, indent=2, ensure_ascii=False) if as_json else scorecard_text(card))


@app.command()
def sample(
    grammar: GrammarFile,
    count: Annotated[int, option("How many sentences.", metavar="N", min=1, max=100_000)] = 5,
    seed: Seed = 0,
    format: Annotated[str, option("The output format.", metavar="|".join(SAMPLE_FORMATS))] = "text",
    out: OutFile = None,
) -> None:
    """Generate sentences from a grammar, with their derivations."""
    write = SAMPLE_FORMATS[choice(format, SAMPLE_FORMATS, "--format")]
    check_out(out, grammar)
    write_result(write(load_grammar(grammar).sample(count, seed)), out)


app.command()(compare)


@app.command()
def data(
    names: Annotated[list[str] | None, argument("What to fetch, or `all`.", "[NAME]...")] = None,
) -> None:
    """List the data sets, or fetch them ahead of use."""
    origins = {source.origin for source in TREEBANKS.values()}
    others = {Path(name).name: name for name in NLTK_LICENCES if name not in origins}
    wanted = [name.lower() for name in comma_list(names)]
    for name in [*TREEBANKS, *others] if "all" in wanted else wanted:
        if name in others:
            nltk_resource(others[name])
        else:
            TREEBANKS[treebank_name(name)].files(None)
    mark = {True: "yes", False: "no"}
    treebanks = [("--lang", "cached", "heads", "source", "licence")] + [
        (name, mark[source.is_cached()], source.heads, source.origin, source.licence)
        for name, source in TREEBANKS.items()
    ]
    texts = [("For entail", "cached", "licence")] + [
        (name, mark[nltk_folder(path).is_dir()], NLTK_LICENCES[path])
        for name, path in others.items()
    ]
    print(screen.table(treebanks, "<<<<<"), screen.table(texts, "<<<"), sep="\n\n")
    print(f"\nCache: {cache_dir()}")


def _group_named(text: str, names: Iterable[str], by: By) -> str:
    wanted = str(Category.parse(text)) if by == "category" else text
    for name in names:
        if spelling(name) == spelling(wanted):
            return name
    raise InputError(f"The lexicon has no {by} '{text}'. Check --by, or leave out --only.")
