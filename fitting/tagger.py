"""Rebuild the tagger's prior, from the training files of a pool of small treebanks.

python -m fitting.tagger POOL [--out FILE]

Each treebank is treated many times over as a user's text would be: with a few tagged sentences, a
word list, glosses, or nothing. The networks learn to predict the tags that were hidden.
No treebank that the project reports scores for is in the pool.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import jax
import numpy as np
import numpyro
import numpyro.distributions as dist
from numpyro.infer import SVI, Trace_ELBO, init_to_value
from numpyro.infer.autoguide import AutoDelta

from fitting.simulated_glosses import GlossDonor
from fitting.treebanks import language_of
from induce import Sentence, read_corpus
from induce.corpus.orthography import is_mark, spelling
from induce.corpus.sentence import NO_TAG
from induce.corpus.tagsets import UNIVERSAL
from induce.corpus.word_list import Entry
from induce.system.archive import save_arrays
from induce.tagging.evidence.encoding import EncodedText
from induce.tagging.evidence.profile import Profile
from induce.tagging.glosses import gloss_language
from induce.tagging.networks import FITTED_NETWORKS, KIND, VERSION, Guesser, Networks, Weigher
from induce.tagging.tagger import TAGS, given_numbers
from induce.training.tagger_fit import TaggerTraining

LEFT_OUT = ("French", "Romanian")
"""Close relatives of Latin, which is scored."""
EPISODES = (
    # Tagged sentences, listed words, and whether there are glosses.
    *((50, 0, False), (30, 0, False), (15, 0, False), (5, 0, False), (0, 0, False)),
    *((30, 100, False), (0, 100, False), (0, 12, False), (300, 0, False), (1000, 0, False)),
    *((0, 0, True), (0, 0, True), (0, 0, True), (40, 0, True), (8, 50, True)),
)
WORDS_OF_EPISODE, BATCH, STEPS = 800, 256, 6000
GUESSER_UNITS, WEIGHER_UNITS = 32, 20
IDENTITY = {tag: tag for tag in UNIVERSAL}


def read_pool(folder: Path) -> dict[str, list[Sentence]]:
    files = sorted(folder.glob("*/train.conllu"))
    kept = [file for file in files if not any(name in file.parent.name for name in LEFT_OUT)]
    return {language_of(file.parent): list(read_corpus(file)) for file in kept}


def english_glosses(treebanks: Sequence[Sequence[Sentence]]) -> GlossDonor:
    def language(treebank: Sequence[Sentence]) -> str:
        return gloss_language(gloss for s in treebank for gloss in s.glosses or ())

    return GlossDonor(s for treebank in treebanks if language(treebank) == "en" for s in treebank)


def hidden(sentence: Sentence, with_tags: bool = False) -> Sentence:
    """The words and glosses alone, or with the tags."""
    tags = sentence.tags if with_tags else (NO_TAG,) * len(sentence)
    return Sentence(sentence.words, tags, glosses=sentence.glosses)


def commonest_words(
    text: Sequence[Sentence], tagged: Sequence[Sentence], count: int
) -> list[Entry]:
    """A list of the commonest words that `tagged` lacks, each with its commonest tag."""
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in text:
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            tags[spelling(word)][tag] += 1
    seen = {spelling(word) for sentence in tagged for word in sentence.words}
    forms = [form for form in tags if form not in seen and not is_mark(form)]
    forms.sort(key=lambda form: -tags[form].total())
    return [Entry(form, tags[form].most_common(1)[0][0]) for form in forms[:count]]


def _split(sentences: Sequence[Sentence], random: Random) -> tuple[list[Sentence], list[Sentence]]:
    """A stretch of a treebank, of a random size, as the user's text; and what follows it."""
    start = random.randrange(len(sentences))
    turned = [*sentences[start:], *sentences[:start]]
    size = max(int(len(turned) * random.choice([0, 0.02, 0.06, 0.2, 0.5, *[0.8] * 5])), 5)
    return turned[:size], turned[size : size + max(size // 2, 60)]


def _sample(arrays: Sequence[np.ndarray], random: Random) -> list[np.ndarray]:
    rows = random.choices(range(len(arrays[0])), k=WORDS_OF_EPISODE)
    return [array[rows] for array in arrays]


def _guesser_episodes(treebank: Sequence[Sentence], random: Random) -> Iterator[list[np.ndarray]]:
    for _ in range(10):
        text, later = _split(treebank, random)
        profile, scored = Profile.of(EncodedText(text, {})), [*text, *later]
        traits = profile.describe(EncodedText(scored, {})).traits
        yield _sample([traits, given_numbers(scored, IDENTITY)], random)


def _weigher_episodes(
    treebank: Sequence[Sentence], networks: Networks, donor: GlossDonor, random: Random
) -> Iterator[list[np.ndarray]]:
    plain = [Sentence(s.words, s.tags, lemmas=s.lemmas) for s in treebank]
    for count, listed, has_glosses in EPISODES:
        text, later = _split(donor.glossed(plain, random) if has_glosses else plain, random)
        random.shuffle(text)
        count = min(count, len(text) * 3 // 4)
        tagged, untagged = text[:count], text[count:]
        tagger = TaggerTraining(
            list(map(hidden, untagged)),
            commonest_words(text, tagged, listed),
            [hidden(sentence, with_tags=True) for sentence in tagged],
            networks,
        ).fit(IDENTITY)
        scored = [*untagged[:60], *later[:60]]
        observed = tagger.observe(list(map(hidden, scored)))
        inputs = tagger.evidence(observed, np.full(observed.text.size, -1))
        yield _sample([*inputs, given_numbers(scored, IDENTITY)], random)


def _posterior_mode(
    network: Callable[..., Any],
    layers: dict[str, tuple[tuple[int, ...], float]],
    episodes: Sequence[list[np.ndarray]],
) -> Any:
    """Fit a network, given the shape of each layer and its prior's precision for each word."""
    *inputs, tags = map(np.concatenate, zip(*episodes, strict=True))

    def model(rows: Sequence[Any], observed: Any) -> None:
        weights = {
            name: numpyro.sample(
                name, dist.Normal(0, (precision * BATCH) ** -0.5).expand(shape).to_event()
            )
            for name, (shape, precision) in layers.items()
        }
        with numpyro.plate("words", BATCH):
            numpyro.sample(
                "tags", dist.Categorical(logits=network(**weights).scores(*rows)), obs=observed
            )

    rng = np.random.default_rng(0)
    start = {
        name: rng.normal(0, 0.0 if "direct" in name else 0.1, shape).astype(np.float32)
        for name, (shape, _) in layers.items()
    }
    guide = AutoDelta(model, init_loc_fn=init_to_value(values=start))
    svi = SVI(
        model, guide, numpyro.optim.Adam(lambda step: 0.01 * (1 - step / STEPS)), Trace_ELBO()
    )
    state = svi.init(jax.random.key(0), [array[:BATCH] for array in inputs], tags[:BATCH])
    update = jax.jit(svi.update)
    for rows in rng.integers(len(tags), size=(STEPS, BATCH)):
        state, _ = update(state, [array[rows] for array in inputs], tags[rows])
    mode = guide.median(svi.get_params(state))
    return network(**{name: np.asarray(mode[name]) for name in layers})


def fit_networks(treebanks: Sequence[Sequence[Sentence]]) -> Networks:
    random = Random(0)
    episodes = [episode for bank in treebanks for episode in _guesser_episodes(bank, random)]
    traits, units = episodes[0][0].shape[1], GUESSER_UNITS
    shapes = (traits, units), (units,), (units, TAGS), (TAGS,)
    guesser = _posterior_mode(
        Guesser,
        {name: (shape, 1e-3) for name, shape in zip(Guesser._fields, shapes, strict=True)},
        episodes,
    )

    donor = english_glosses(treebanks)
    unweighed = Networks(guesser, None)  # type: ignore[arg-type]
    episodes = [
        episode
        for bank in treebanks
        for episode in _weigher_episodes(bank, unweighed, donor, random)
    ]
    kinds, traits, units = episodes[0][0].shape[2], episodes[0][1].shape[1], WEIGHER_UNITS
    # The weights that name a tag are held closest to zero, since languages differ most there.
    layers = {
        "evidence": ((kinds, units), 2e-4),
        "situation": ((traits, units), 1e-3),
        "tag": ((TAGS, units), 3e-2),
        "output": ((units,), 2e-4),
        "direct_evidence": ((kinds,), 2e-4),
        "direct_situation": ((traits, TAGS), 3e-2),
    }
    return Networks(guesser, _posterior_mode(Weigher, layers, episodes))


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("pool", type=Path, help="a folder of treebanks, each with a train.conllu")
    options.add_argument("--out", type=Path, default=FITTED_NETWORKS)
    args = options.parse_args()
    networks = fit_networks([*read_pool(args.pool).values()])
    save_arrays(args.out, KIND, VERSION, {}, networks.to_arrays())


if __name__ == "__main__":
    main()
