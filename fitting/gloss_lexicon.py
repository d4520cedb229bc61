"""Fit p(tag given word) for the languages that glosses are written in.

Wordnets and treebanks give each word's counts. A logistic regression on endings gives the mean of a
Dirichlet prior over its tags, and the posterior mean is stored, under a hash of the word.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from induce.readers.read import read_corpus
from induce.system.cache import nltk_resource
from induce.tagging.glosses.lexicon import Weights, ending_features
from induce.tagging.glosses.tables import Tags, by_tag, normalised

Counts = dict[str, dict[str, float]]
TREEBANKS = {
    "en": "English-EWT",
    "fr": "French-Sequoia",
    "pt": "Portuguese-Bosque",
    "de": "German-GSD",
}
WORDNETS = {
    "fr": "fra/wn-data-fra",
    "es": "mcr/wn-data-spa",
    "pt": "por/wn-data-por",
    "id": "msa/wn-data-ind",
}
OPEN = ("ADJ", "ADV", "NOUN", "PROPN", "VERB")
SENSE_TAGS = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}
UNSEEN_SENSE, CONCENTRATION, FLOOR = 0.3, 0.3, -7.0
CONCRETE = {"05": 3, "06": 2, "08": 3, "13": 3, "17": 3, "20": 3}
"""How much more a fieldworker speaks of animals, tools, the body, food, the land and plants."""
MOST_WORDS = {"en": 60_000}
OTHER_WORDS = 12_000


def _no_counts() -> Counts:
    return defaultdict(lambda: defaultdict(float))


def senses() -> Iterator[tuple[str, str, str, float]]:
    """Each of WordNet's senses: its lemma, tag, synset and smoothed count."""
    folder = nltk_resource("corpora/wordnet")
    names = set()
    for line in (folder / "data.noun").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            offset, _, _, size, *rest = line.split()
            names |= {
                (word.lower(), offset)
                for word in rest[: 2 * int(size, 16) : 2]
                if word[0].isupper()
            }
    for line in (folder / "index.sense").read_text("utf-8").splitlines():
        key, offset, _, count = line.split()
        lemma, _, sense = key.partition("%")
        tag, field = SENSE_TAGS[sense[0]], sense[2:4]
        synset = f"{offset}-{'nvara'[int(sense[0]) - 1]}"
        if tag == "NOUN" and (lemma, offset) in names:
            yield lemma, "PROPN", synset, (int(count) + UNSEEN_SENSE) / 4
        else:
            yield lemma, tag, synset, (int(count) + UNSEEN_SENSE) * CONCRETE.get(field, 1)


def wordnet_counts() -> dict[str, Counts]:
    """Count each language's words. A synset's English count is shared among its translations."""
    counts: dict[str, Counts] = defaultdict(_no_counts)
    synsets = _no_counts()
    for lemma, tag, synset, count in senses():
        if (tag != "NOUN" and tag != "PROPN") or lemma.isalpha():
            counts["en"][lemma.replace("_", " ").replace("-", " ")][tag] += count
        synsets[synset][tag] += count
    for language, file in WORDNETS.items():
        translations = defaultdict(list)
        for line in (
            (nltk_resource("corpora/omw-1.4") / f"{file}.tab").read_text("utf-8").splitlines()
        ):
            synset, kind, *cells = f"{line}\t".split("\t")
            if kind.endswith("lemma") and cells[0].isalpha() and cells[0].islower():
                translations[synset].append(cells[0])
        for synset, words in translations.items():
            for tag, count in synsets[synset].items():
                for word in words:
                    counts[language][word][tag.replace("PROPN", "NOUN")] += count / len(words)
    return counts


def add_treebank(counts: Counts, files: Iterable[Path], is_english: bool) -> None:
    """Count lemmas, which are what a glosser writes, and the inflected forms at a discount."""
    for sentence in read_corpus(list(files)):
        for word, lemma, tag in zip(
            sentence.words, sentence.lemmas or sentence.words, sentence.tags, strict=True
        ):
            if lemma.isalpha() and tag not in ("X", "SYM", "PUNCT"):
                counts[lemma.lower()][tag] += 0.1 if tag == "PROPN" else 1 if is_english else 10
                if word.isalpha() and word.lower() != lemma.lower():
                    counts[word.lower()][tag] += 0.5


def add_inflections(counts: Counts) -> None:
    """Add English's irregular forms, and the regular ones of its common words."""
    lemmas = {word: defaultdict(float, tags) for word, tags in counts.items() if word.isalpha()}
    for tag, name in ("NOUN", "noun"), ("VERB", "verb"):
        for line in (
            (nltk_resource("corpora/wordnet") / f"{name}.exc").read_text("utf-8").splitlines()
        ):
            form, lemma, *_ = line.split()
            if lemma in lemmas and lemmas[lemma][tag] > 1:
                counts[form][tag] += lemmas[lemma][tag] / 5
    for lemma, tags in lemmas.items():
        stem = lemma.removesuffix("e")
        for form, tag, share in (
            (f"{lemma}s", "NOUN", 0.3),
            (f"{lemma}s", "VERB", 0.05),
            (f"{stem}ed", "VERB", 0.2),
            (f"{stem}ing", "VERB", 0.05),
        ):
            if tags[tag] > 1 and len(lemma) > 2 and (form in lemmas or tags[tag] * share > 1):
                counts[form][tag] += tags[tag] * share


def fit_endings(counts: Counts) -> dict[str, Tags]:
    """Fit the open-class tag of a word from its spelling. Each word counts once."""
    rows = [
        (word, tag, count / sum(tags.values()))
        for word, tags in counts.items()
        for tag, count in tags.items()
        if tag in OPEN and tag != "PROPN" and word.isalpha()
    ]
    words, tags, shares = zip(*rows, strict=True)
    uses = Counter(feature for word in set(words) for feature in ending_features(word))
    columns = DictVectorizer()
    features = columns.fit_transform(
        {name: 1 for name in ending_features(word) if uses[name] >= 15} for word in words
    )
    features.indices, features.indptr = (
        features.indices.astype(np.int32),
        features.indptr.astype(np.int32),
    )
    fit = LogisticRegression(C=0.3, fit_intercept=False, max_iter=300).fit(features, tags, shares)
    weights = {
        name: by_tag(dict(zip(fit.classes_, column, strict=True)))
        for name, column in zip(columns.feature_names_, fit.coef_.T, strict=True)
    }
    weights["-"] += by_tag(dict.fromkeys(fit.classes_, 0) | {"other": -12})
    return weights


def fit_lexicon(data_dir: Path) -> Weights:
    weights: dict[str, Tags] = {}
    all_counts = wordnet_counts()
    for language, name in TREEBANKS.items():
        add_treebank(
            all_counts[language], sorted(data_dir.glob(f"*/UD_{name}/*.conllu")), language == "en"
        )
    add_inflections(all_counts["en"])
    for language, counts in all_counts.items():
        endings = fit_endings(counts)
        weights |= {f"{language} {name}": row for name, row in endings.items()}
        commonest = sorted(counts, key=lambda word: (-sum(counts[word].values()), len(word), word))
        for word in commonest[: MOST_WORDS.get(language, OTHER_WORDS)]:
            scores = sum(endings[name] for name in ending_features(word) if name in endings)
            mean = by_tag(counts[word]) + CONCENTRATION * normalised(np.exp(scores))
            logs = np.log(mean / mean.max() + 1e-9)
            weights[f"{language} {word}"] = np.where(logs < -3.5, FLOOR, (2 * logs).round() / 2)
    return Weights.of(weights)
