"""Fit p(tag given word) for the languages that glosses are written in.

Wordnets and treebanks give each word's counts. A logistic regression on its spelling gives the mean
of a Dirichlet prior over its tags, and the posterior mean is stored under a hash of the word.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from induce.corpus.sentence import Sentence
from induce.readers.read import read_corpus
from induce.system.cache import nltk_resource
from induce.tagging.glosses.lexicon import spelling_features, written
from induce.tagging.glosses.tables import Tags, by_tag, normalised
from induce.tagging.glosses.weights import TagWeights

Counts = dict[str, dict[str, float]]
"""For each word, a count of each tag."""
TREEBANKS = {
    "en": "treebanks/UD_English-EWT",
    "fr": "pool/UD_French-Sequoia",
    "pt": "treebanks/UD_Portuguese-Bosque",
    "de": "pool/UD_German-GSD",
}
WORDNETS = {
    "fr": "fra/wn-data-fra.tab",
    "es": "mcr/wn-data-spa.tab",
    "pt": "por/wn-data-por.tab",
    "id": "msa/wn-data-ind.tab",
}
SENSE_TYPES = dict(zip("12345", ("NOUN n", "VERB v", "ADJ a", "ADV r", "ADJ a"), strict=True))
CONCRETE = {"05": 3, "06": 2, "08": 3, "13": 3, "17": 3, "20": 3}
"""How much more field texts speak of WordNet's animals, tools, body, food, land and plants."""
INFLECTIONS = (("s", "NOUN", 0.3), ("s", "VERB", 0.05), ("ed", "VERB", 0.2), ("ing", "VERB", 0.05))
"""English endings, and how common each is as a gloss beside the bare word."""
UNSEEN_SENSE, LEAST_USES = 0.3, 15
ENGLISH, OTHER = (60_000, 0.1), (25_000, 3.0)
"""How many words are kept, and the concentration of the prior that spelling gives."""


def no_counts() -> Counts:
    return defaultdict(lambda: defaultdict(float))


def _lines(resource: str, file: str) -> list[str]:
    return (nltk_resource(f"corpora/{resource}") / file).read_text("utf-8").splitlines()


def senses() -> Iterator[tuple[str, str, str, float]]:
    """Each of WordNet's senses: its lemma, tag, synset and smoothed count."""
    names = set()
    for line in _lines("wordnet", "data.noun"):
        if not line.startswith(" "):
            offset, _, _, size, *cells = line.split()
            lemmas = cells[: 2 * int(size, 16) : 2]
            names |= {(lemma.lower(), offset) for lemma in lemmas if lemma[0].isupper()}
    for key, offset, _, seen in map(str.split, _lines("wordnet", "index.sense")):
        lemma, _, sense = key.partition("%")
        tag, letter = SENSE_TYPES[sense[0]].split()
        count = int(seen) + UNSEEN_SENSE
        if tag == "NOUN" and (lemma, offset) in names:
            yield lemma, "PROPN", f"{offset}-{letter}", count / 4
        else:
            yield lemma, tag, f"{offset}-{letter}", count * CONCRETE.get(sense[2:4], 1)


def wordnet_counts() -> dict[str, Counts]:
    """Count each language's words. A synset's translations share its English count, damped."""
    counts: dict[str, Counts] = defaultdict(no_counts)
    synsets, english = no_counts(), set()
    for lemma, tag, synset, count in senses():
        parts = lemma.replace("-", "_").split("_")
        if len(parts) == 1 or tag in ("VERB", "ADV") or set(parts) - written("en").keys():
            counts["en"][" ".join(parts)][tag] += count  # WordNet's "twenty-two" is a noun.
        english.add((synset, lemma))
        synsets[synset][tag.replace("PROPN", "NOUN")] += count
    for language, file in WORDNETS.items():
        translations = defaultdict(list)
        for synset, kind, word, *_ in (
            f"{line}\t\t".split("\t") for line in _lines("omw-1.4", file)
        ):
            is_copied = (synset, word) in english  # Many were left untranslated.
            if kind.endswith("lemma") and word.isalpha() and word.islower() and not is_copied:
                translations[synset].append(word)
        for synset, words in translations.items():
            for tag, count in synsets[synset].items():
                for word in words:
                    counts[language][word][tag] += (count / len(words)) ** 0.5
    return counts


def add_treebank(counts: Counts, sentences: Iterable[Sentence], weight: float) -> None:
    """Count lemmas, which glossers write, and at a discount names and inflected forms."""
    for sentence in sentences:
        lemmas = sentence.lemmas or sentence.words
        for word, lemma, tag in zip(sentence.words, lemmas, sentence.tags, strict=True):
            if lemma.isalpha() and tag not in ("X", "SYM", "PUNCT"):
                counts[lemma.lower()][tag] += 0.1 if tag == "PROPN" else weight
                if word.isalpha() and word.lower() != lemma.lower():
                    counts[word.lower()][tag] += 0.5


def add_inflections(counts: Counts) -> None:
    """Add English's irregular forms, and the regular ones of its common words."""
    lemmas = {word: dict(tags) for word, tags in counts.items() if word.isalpha()}
    for tag in "NOUN", "VERB":
        for form, lemma, *_ in map(str.split, _lines("wordnet", f"{tag.lower()}.exc")):
            if (count := lemmas.get(lemma, {}).get(tag, 0)) > 1:
                counts[form][tag] += count / 5
    for lemma, tags in lemmas.items():
        for ending, tag, share in INFLECTIONS:
            form = (lemma if ending == "s" else lemma.removesuffix("e")) + ending
            if len(lemma) > 2 and tags.get(tag, 0) * (1 if form in lemmas else share) > 1:
                counts[form][tag] += tags[tag] * share


def add_unaccented(counts: Counts) -> None:
    """Count words also as they are typed without accents, unless that is another word."""
    for word in list(counts):
        plain = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
        if len(plain) == len(word) > 2:
            counts.setdefault(plain, counts[word])


def fit_spelling(counts: Counts) -> dict[str, Tags]:
    """Fit the open class of a word from its ends. Each word counts once."""
    rows = [
        (word, tag, count / sum(tags.values()))
        for word, tags in counts.items()
        for tag, count in tags.items()
        if tag in ("ADJ", "ADV", "NOUN", "VERB") and word.isalpha()
    ]
    words, tags, shares = zip(*rows, strict=True)
    columns = CountVectorizer(analyzer=spelling_features, min_df=LEAST_USES)
    fit = LogisticRegression(C=0.3, fit_intercept=False, max_iter=300)
    fit.fit(columns.fit_transform(words), tags, shares)
    weights = {
        name: by_tag(dict(zip(fit.classes_, fit.coef_[:, column], strict=True)))
        for name, column in columns.vocabulary_.items()
    }
    weights["-"] += by_tag(dict.fromkeys(fit.classes_, 0) | {"other": -12})
    return weights


def fit_words(counts: Counts, most: int, concentration: float) -> dict[str, Tags]:
    """Return the weights of one language: of spellings, and of its `most` commonest words."""
    weights = fit_spelling(counts)
    totals = Counter({word: sum(counts[word].values()) for word in sorted(counts, key=len)})
    for word, _ in totals.most_common(most):
        scores = sum(weights[name] for name in spelling_features(word) if name in weights)
        mean = by_tag(counts[word]) + concentration * normalised(np.exp(scores))
        logs = np.log(mean / mean.max())
        # Few distinct rows make a small file.
        weights[word] = np.where(logs < -3.5, -7, (2 * logs).round() / 2)
    return weights


def fit_lexicon(counts: Mapping[str, Counts]) -> TagWeights:
    weights: dict[str, Tags] = {}
    for language, words in counts.items():
        fitted = fit_words(words, *(ENGLISH if language == "en" else OTHER))
        weights |= {f"{language} {name}": row for name, row in fitted.items()}
    return TagWeights.of(weights)


def word_counts(data_dir: Path) -> dict[str, Counts]:
    counts = wordnet_counts()
    for language, folder in TREEBANKS.items():
        # The other wordnets were translated from English, so their treebanks are trusted more.
        add_treebank(
            counts[language],
            read_corpus(sorted((data_dir / folder).glob("*.conllu"))),
            1 if language == "en" else 10,
        )
    add_inflections(counts["en"])
    for language in "fr", "es", "pt":
        add_unaccented(counts[language])
    return counts
