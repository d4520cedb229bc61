"""What `induce` does without a subcommand: train, parse and score."""

import logging
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from induce.cli.options import (
    AsJson,
    Classes,
    Columns,
    CoordinatorWords,
    DataDir,
    Encoding,
    InputFormat,
    Letters,
    MaxLength,
    NounWords,
    OtherWords,
    Seed,
    SkipBad,
    Tiers,
    VerbWords,
    comma_list,
    option,
)
from induce.cli.teaching import read_teaching, seed_entries
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import map_tags
from induce.corpus.word_list import listed_sentences
from induce.heads import SCHEMES
from induce.output.tag_map import has_other_tags, tag_map_table
from induce.readers.folders import corpus_files
from induce.readers.read import CorpusReader
from induce.readers.tag_map import read_tag_map
from induce.readers.treebanks import TREEBANKS, load_treebank, treebank_name
from induce.run.advice import next_step
from induce.run.corpus import RunCorpus
from induce.run.digest import one_screen
from induce.run.experiment import run_experiment
from induce.run.folder import (
    RUN_FILES,
    EarlierRun,
    edited_tag_map,
    given_tag_map,
    keep_forgotten,
    save_tag_map,
    save_word_list,
)
from induce.run.held_out_weights import choose_preferences
from induce.run.inputs import read_to_test, read_to_train
from induce.run.metrics import metrics_json
from induce.runtime import hosts
from induce.settings import Settings
from induce.system.errors import InputError
from induce.system.outputs import claimed_folder
from induce.system.overwrite import refuse_overwrite
from induce.system.text import readable_name
from induce.tagging.classes import CLASSES, check_class_count

log = logging.getLogger("induce")
_DEFAULT = Settings()


def _count(text: str) -> Any:
    return option(text, metavar="N")


def _tags(text: str) -> Any:
    return option(f"The corpus's {text} tags.", metavar="TAG...")


def train(
    context: typer.Context,
    lang: Annotated[str | None, option("A treebank of `induce data`.", metavar="NAME")] = None,
    data_dir: DataDir = None,
    train: Annotated[
        list[Path] | None,
        option("Your own text: plain, glossed or tagged. Or -.", metavar="FILE..."),
    ] = None,
    test: Annotated[
        list[Path] | None, option("What to parse, if not the training text.", metavar="FILE...")
    ] = None,
    trees: Annotated[
        list[Path] | None, option("Corrected tags and trees; _ is unknown.", metavar="FILE...")
    ] = None,
    word_list: Annotated[
        list[Path] | None, option("Words with their tags, or a dictionary.", metavar="FILE...")
    ] = None,
    word_order: Annotated[
        Path | None, option("Lines such as `adjective after noun`.", metavar="FILE")
    ] = None,
    out: Annotated[
        Path | None, option("Save the grammar, parses and report; resume here.", metavar="DIR")
    ] = None,
    forget: Annotated[
        bool, option("Drop all that the run in --out was taught.", "--forget")
    ] = False,
    no_sentences: Annotated[
        bool, option("Leave the sentences out of report.html.", "--no-sentences")
    ] = False,
    as_json: AsJson = False,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
    tag_map: Annotated[
        Path | None, option("A tag and its universal tag on each line.", metavar="FILE")
    ] = None,
    nouns: Annotated[list[str] | None, _tags("noun")] = None,
    verbs: Annotated[list[str] | None, _tags("verb")] = None,
    coordinators: Annotated[list[str] | None, _tags("coordinator")] = None,
    noun_words: NounWords = None,
    verb_words: VerbWords = None,
    coordinator_words: CoordinatorWords = None,
    other_words: OtherWords = None,
    class_count: Classes = CLASSES,
    constraints: Annotated[
        Path | None, option("Lines such as `fix tag DET N/N`.", metavar="FILE")
    ] = None,
    knowledge: Annotated[
        str, option("What is known of the tags at the start.", metavar="minimal|universal")
    ] = _DEFAULT.knowledge,
    no_sharing: Annotated[bool, option("Share no base distributions.", "--no-sharing")] = False,
    smoothing: Annotated[
        float, option("With --no-sharing: each word's pseudo-count.", metavar="X")
    ] = _DEFAULT.smoothing,
    alpha: Annotated[
        float | None, option("How strongly categories share. [default: learned]", metavar="X")
    ] = None,
    inference: Annotated[
        str, option("How the posterior is fitted.", metavar="svi|mcmc")
    ] = _DEFAULT.inference,
    heads: Annotated[
        str | None,
        option(f"{', '.join(SCHEMES)}. [default: the treebank's, or ud]", metavar="SCHEME"),
    ] = None,
    seed: Seed = _DEFAULT.seed,
    max_length: MaxLength = None,
    iterations: Annotated[int, _count("SVI: the most passes.")] = _DEFAULT.iterations,
    chains: Annotated[int, _count("MCMC: chains.")] = _DEFAULT.chains,
    warmup: Annotated[int, _count("MCMC: sweeps to discard.")] = _DEFAULT.warmup,
    draws: Annotated[int, _count("MCMC: draws per chain.")] = _DEFAULT.draws,
    thinning: Annotated[int, _count("MCMC: keep one sweep in N.")] = _DEFAULT.thinning,
    extensions: Annotated[
        int, _count("MCMC: until it converges, double the run at most N times.")
    ] = _DEFAULT.extensions,
    show_version: Annotated[bool, option("Print the version.", "--version")] = False,
) -> None:
    """Learn a Combinatory Categorial Grammar from text, parse, and score.

    Try `induce --lang basque`, or `induce --train my.flextext --out run`.
    """
    if context.invoked_subcommand:
        if sys.argv[1] != context.invoked_subcommand:
            raise InputError(f"Put options after the command: induce {context.invoked_subcommand}.")
        return
    if show_version:
        print(f"hdp-ccg {version('hdp-ccg')}")
        return
    if bool(lang) == bool(train):
        raise InputError(
            "Give either --lang NAME (try --lang basque) or --train FILE. See induce --help."
        )
    if data_dir and not lang:
        raise InputError("--data-dir goes with --lang. Give --train the path of your files.")
    seeds = list(map(comma_list, (noun_words, verb_words, coordinator_words, other_words)))
    seeded = any(seeds)
    check_class_count(class_count)
    named_tags = bool(tag_map or nouns or verbs or coordinators)
    if seeded and named_tags:
        raise InputError("Seed words stand in for tags. Give either seed words or tags, not both.")
    settings = Settings(
        knowledge=knowledge.lower(),
        sharing=not no_sharing,
        smoothing=smoothing,
        inference=inference.lower(),
        heads=(heads or (TREEBANKS[treebank_name(lang)].heads if lang else "ud")).lower(),
        seed=seed,
        max_length=max_length,  # type: ignore[arg-type]
        iterations=iterations,
        chains=chains,
        warmup=warmup,
        draws=draws,
        thinning=thinning,
        extensions=extensions,
        alpha=alpha,
    )
    corpora = [*(train or ()), *(test or ())]
    if out:
        # --trees may name a file of the run: what it gives is kept before that is replaced.
        inputs = [*corpus_files(corpora, quiet=True), tag_map, constraints, word_order]
        refuse_overwrite([out / name for name in RUN_FILES], inputs)
    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters)
    reader = reader.across([*corpora, *(trees or ())])

    with claimed_folder(None if hosts.only_trains() else out):
        earlier = EarlierRun.read(out) if out and not forget else EarlierRun()
        taught = read_teaching(
            earlier, reader, trees, word_order, constraints, word_list, named_tags
        )
        annotations, forms = taught.annotations, [entry.form for entry in taught.word_list]
        sentences: Iterable[Sentence]
        held_out: Iterable[Sentence] | None = None
        if lang:
            treebank = load_treebank(lang, data_dir)
            name, sentences, held_out = treebank.name, treebank.train, treebank.test
        else:
            name, files = _corpus_name(train or []), train or []
            sentences = read_to_train(reader, files, annotations, forms)
        if test:
            held_out = read_to_test(reader, test, chain(sentences, annotations), forms)
        if taught.is_carried_over:
            earlier.check_language(sentences)

        preferences = choose_preferences(sentences, held_out, name if lang else None)
        words = [*taught.word_list, *(seed_entries(sentences, *seeds) if any(seeds) else ())]
        edited_map = tag_map or (None if forget else edited_tag_map(out))
        given_map = read_tag_map(edited_map, encoding) if edited_map else None
        if not (edited_map or named_tags or forget):
            given_map = given_tag_map(out)
        mapped = map_tags(
            chain(() if seeded else sentences, annotations, listed_sentences(words)),
            given_map,
            comma_list(nouns),
            comma_list(verbs),
            comma_list(coordinators),
            guess=_guess_tags,
        )
        if has_other_tags(mapped) and not lang:
            log.info(
                "Your tags, and the universal ones that they are taken for:\n%s",
                tag_map_table(mapped),
            )
        corpus = RunCorpus(
            name,
            sentences,
            held_out,
            annotations,
            taught.facts,
            taught.constraints,
            preferences,
            tags={tag: row.universal for tag, row in mapped.items()},
            word_list=words,
            hides_tags=seeded,
            letters=letters,
            dimensions=class_count,
        )
        if hosts.only_trains():
            corpus.induce_grammar(settings)
            return
        if out and forget:
            keep_forgotten(out)
        if out:
            save_word_list(taught.word_list, out)
            save_tag_map(mapped, out, edited_map)
        result = run_experiment(corpus, settings, out, not no_sentences)
    print(metrics_json(result.metrics).rstrip() if as_json else one_screen(result))
    if advice := next_step(result.metrics, _options_given(context)):
        log.info("%s", advice)


def _options_given(context: typer.Context) -> dict[str, list[str]]:
    """The options of the command that differ from their defaults, each with its values."""
    given = {}
    for parameter in context.command.params:
        value = context.params.get(parameter.name or "")
        if value not in (None, (), [], parameter.default):
            values = value if isinstance(value, list | tuple) else [] if value is True else [value]
            given[parameter.opts[0]] = list(map(str, values))
    return given


def _guess_tags(sentences: Sequence[Sentence]) -> list[Any]:
    from induce.training import tagger_fit

    return tagger_fit.guess_tags(sentences)


def _corpus_name(paths: list[Path]) -> str:
    path = paths[0].absolute()
    first = "standard input" if str(paths[0]) == "-" else path.name
    if path.name.partition(".")[0].lower() in ("train", "dev", "test", "text", "corpus", "data"):
        first = f"{path.parent.name}/{first}"  # Such a name alone fits any language.
    return readable_name(first + (f" and {len(paths) - 1} more" if len(paths) > 1 else ""))
