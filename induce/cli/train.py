"""What `induce` does without a subcommand: train, parse and score."""

import logging
import sys
from collections.abc import Iterable
from dataclasses import replace
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from induce.cli.inputs import read_to_test, read_to_train
from induce.cli.options import (
    AsJson,
    Classes,
    Columns,
    CoordinatorWords,
    DataDir,
    Encoding,
    InputFormat,
    Letters,
    NounWords,
    OtherWords,
    Seed,
    SkipBad,
    Tiers,
    VerbWords,
    comma_list,
    option,
)
from induce.cli.teaching import read_teaching
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import universal_tags
from induce.heads import SCHEMES
from induce.output import screen
from induce.readers.folders import corpus_files
from induce.readers.read import CorpusReader
from induce.readers.tag_map import read_tag_map
from induce.readers.treebanks import TREEBANKS, load_treebank, treebank_name
from induce.run.corpus import RunCorpus
from induce.run.digest import one_screen
from induce.run.experiment import run_experiment
from induce.run.folder import RUN_FILES, EarlierRun, keep_forgotten
from induce.run.held_out_weights import choose_preferences
from induce.run.metrics import metrics_json
from induce.runtime import hosts
from induce.settings import Settings
from induce.system.errors import InputError
from induce.system.outputs import claimed_folder
from induce.system.overwrite import refuse_overwrite
from induce.tagging.classes import CLASSES, induce_classes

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
        list[Path] | None, option("Your own tagged files or folders, or -.", metavar="FILE...")
    ] = None,
    test: Annotated[
        list[Path] | None, option("What to parse, if not the training text.", metavar="FILE...")
    ] = None,
    trees: Annotated[
        list[Path] | None, option("Corrected tags and trees; _ is unknown.", metavar="FILE...")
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
    max_length: Annotated[int, _count("The longest sentence to train on.")] = _DEFAULT.max_length,
    iterations: Annotated[int, _count("SVI: the most passes.")] = _DEFAULT.iterations,
    chains: Annotated[int, _count("MCMC: chains.")] = _DEFAULT.chains,
    warmup: Annotated[int, _count("MCMC: sweeps to discard.")] = _DEFAULT.warmup,
    draws: Annotated[int, _count("MCMC: draws per chain.")] = _DEFAULT.draws,
    thinning: Annotated[int, _count("MCMC: keep one sweep in N.")] = _DEFAULT.thinning,
    show_version: Annotated[bool, option("Print the version.", "--version")] = False,
) -> None:
    """Learn a Combinatory Categorial Grammar from tagged sentences, parse, and score.

    Try `induce --lang basque`, or `induce --train my.conllu --out run`.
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
    seeded = any(seeds) or class_count != CLASSES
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
        max_length=max_length,
        iterations=iterations,
        chains=chains,
        warmup=warmup,
        draws=draws,
        thinning=thinning,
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
        taught = read_teaching(earlier, reader, trees, word_order, constraints, named_tags)
        annotations = taught.annotations
        sentences: Iterable[Sentence]
        held_out: Iterable[Sentence] | None = None
        if lang:
            treebank = load_treebank(lang, data_dir)
            name, sentences, held_out = treebank.name, treebank.train, treebank.test
        else:
            name, files = _corpus_name(train or []), train or []
            sentences = (
                reader.kept(files, True) if seeded else read_to_train(reader, files, annotations)
            )
        if test and seeded:
            held_out = reader.kept(test, True)
        elif test:
            held_out = read_to_test(reader, test, chain(sentences, annotations))
        if taught.is_carried_over:
            earlier.check_language(sentences)

        preferences = choose_preferences(sentences, held_out, name if lang else None)
        corpus = RunCorpus(
            name, sentences, held_out, annotations, taught.facts, taught.constraints, preferences
        )
        if seeded:
            classes = induce_classes(sentences, class_count, seed).seeded(*seeds)
            log.info("%s", screen.class_table(classes.members(), 6))
            corpus = replace(corpus, classes=classes)
        else:
            tags = universal_tags(
                chain(sentences, annotations),
                tag_map=read_tag_map(tag_map, encoding) if tag_map else None,
                nouns=comma_list(nouns),
                verbs=comma_list(verbs),
                coordinators=comma_list(coordinators),
            )
            corpus = replace(corpus, tags=tags)
        if hosts.only_trains():
            corpus.induce_grammar(settings)
            return
        if out and forget:
            keep_forgotten(out)
        result = run_experiment(corpus, settings, out, not no_sentences)
    print(metrics_json(result.metrics).rstrip() if as_json else one_screen(result))


def _corpus_name(paths: list[Path]) -> str:
    first = "standard input" if str(paths[0]) == "-" else paths[0].absolute().name
    name = first + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
    return name.encode(errors="replace").decode()
