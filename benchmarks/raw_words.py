"""Directed accuracy from plain text: with nothing else, with seed words, or with a few tags.

python benchmarks/raw_words.py [--lang NAME...] [--data-dir DIR]
    [--seeds none nine classes tagged] [--knowledge minimal universal] [--json]

The training tags stand in for a user who picks seed words; a word is of its commonest kind.
`nine` takes the three commonest nouns, verbs and coordinators. `classes` labels the three
commonest words of each induced class, and the same three coordinators. Tags are otherwise read
only to leave punctuation out of the score. `tagged` has no seeds: it gives the tags of 50
sentences. `none` gives nothing. The tagger tags the rest. No weight has seen the language.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from itertools import product

from induce import (
    Sentence,
    Settings,
    WordClasses,
    accuracy,
    configure,
    induce_classes,
    induce_grammar,
)
from induce.cli.teaching import seed_entries
from induce.corpus.sentence import NO_TAG
from induce.corpus.tagsets import PUNCTUATION_TAGS, universal_tags
from induce.heads import SCHEMES
from induce.output.screen import table
from induce.preferences import Preferences
from induce.readers.treebanks import Treebank, load_treebank
from induce.scoring.accuracy import baselines

KINDS = {
    **dict.fromkeys(("NOUN", "PROPN", "PRON"), "nouns"),
    "VERB": "verbs",
    "CCONJ": "coordinators",
}
TAGGED = 50
LENGTHS = ("10", "15")


def words_alone(sentence: Sentence) -> Sentence:
    return Sentence(sentence.words, (NO_TAG,) * len(sentence))


def seed_words(treebank: Treebank, classes: WordClasses, protocol: str) -> dict[str, list[str]]:
    kinds = KINDS | ({"AUX": "verbs"} if SCHEMES[treebank.heads].auxiliaries_are_verbs else {})
    universal = universal_tags(treebank.train)
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in treebank.train:
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            uses[word.lower()][kinds.get(universal[tag], "others")] += 1

    members = classes.members().values()
    leaders = {word for words in members for word, _ in words.most_common(3)}
    seeds: dict[str, list[str]] = defaultdict(list)
    for word, _ in sum(members, Counter()).most_common():
        [(kind, _)] = uses[word].most_common(1)
        if protocol == "classes" and kind != "coordinators":
            wanted = word in leaders
        else:
            wanted = kind != "others" and len(seeds[kind]) < 3
        if wanted:
            seeds[kind].append(word)
    return seeds


def measure(treebank: Treebank, protocol: str, knowledge: str, options: argparse.Namespace) -> dict:
    started = time.process_time()
    seeds: dict[str, list[str]] = {}
    tagged: list[Sentence] = []
    if protocol == "tagged":
        given = treebank.train[:: len(treebank.train) // TAGGED][:TAGGED]
        tagged = [Sentence(sentence.words, sentence.tags) for sentence in given]
    elif protocol != "none":
        seeds = seed_words(treebank, induce_classes(treebank.train, seed=options.seed), protocol)
    groups = (seeds.get(kind, ()) for kind in ("nouns", "verbs", "coordinators", "others"))
    settings = Settings(
        knowledge=knowledge, heads=treebank.heads, seed=options.seed, max_length=options.max_length
    )
    grammar = induce_grammar(
        map(words_alone, treebank.train),
        settings,
        trees=tagged,
        word_list=seed_entries(treebank.train, *groups),
        preferences=Preferences.without(treebank.name),
    )
    scored = treebank.train if options.development else treebank.test
    gold = [s for s in scored if sum(name not in PUNCTUATION_TAGS for name in s.tags) <= 15]
    trees = [parse.heads for parse in grammar.parse(map(words_alone, gold))]
    scores = {"induced": accuracy(gold, trees), **baselines(gold)}
    return {
        "language": treebank.name,
        "protocol": protocol,
        "knowledge": knowledge,
        "seeds": seeds,
        "scores": {name: {key: row[key] for key in LENGTHS} for name, row in scores.items()},
        "cpu_seconds": round(time.process_time() - started),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", nargs="+", default=["basque", "swedish", "english", "arabic"])
    parser.add_argument("--data-dir")
    protocols = ["none", "nine", "classes", "tagged"]
    parser.add_argument("--seeds", nargs="+", choices=protocols, default=protocols)
    settings = ["minimal", "universal"]
    parser.add_argument("--knowledge", nargs="+", choices=settings, default=settings)
    parser.add_argument("--max-length", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--development", action="store_true", help="score the training text")
    parser.add_argument("--json", action="store_true", help="print one line per run")
    options = parser.parse_args()
    configure()

    rows = [["≤10 / ≤15", "seeds", "knowledge", "induced", "attach left", "attach right"]]
    for name in options.lang:
        treebank = load_treebank(name, options.data_dir)
        for protocol, knowledge in product(options.seeds, options.knowledge):
            result = measure(treebank, protocol, knowledge, options)
            cells = ["{:.1f} / {:.1f}".format(*row.values()) for row in result["scores"].values()]
            rows.append([name, protocol, knowledge, *cells])
            if options.json:
                print(json.dumps(result, ensure_ascii=False), flush=True)
    if not options.json:
        print(table(rows, "<<<>>>"))


if __name__ == "__main__":
    main()
