"""Make up a language from a treebank: reorder it, drop words and features, and spoil its tags.

Sixty treebanks are too few to learn from how a text's statistics bear on its trees. Wang and
Eisner (2016) reorder treebanks to the same end.
"""

import numpy as np
from numpy.random import Generator

from induce.network.coding import (
    AGREEING,
    CAPITALISED,
    FEATURES,
    LABEL,
    SHAPES,
    TAG,
    CodedText,
    label_groups,
)

_MOVING = {
    # The relations that move together, and p(before the head) where heads come first and last.
    "nsubj csubj expl": (0.6, 1.0),
    "obj iobj": (0.0, 1.0),
    "obl": (0.0, 0.85),
    "xcomp": (0.0, 0.8),
    "ccomp": (0.0, 0.6),
    "advcl": (0.3, 0.95),
    "advmod": (0.5, 0.9),
    "aux": (0.85, 0.1),
    "cop": (0.95, 0.05),
    "case": (0.93, 0.03),
    "mark": (0.95, 0.3),
    "nmod": (0.2, 0.9),
    "acl": (0.05, 0.6),
    "amod": (0.35, 0.6),
    "det": (0.5, 0.7),
    "nummod": (0.6, 0.6),
    "compound": (0.3, 0.9),
}
_GROUP = label_groups(*_MOVING)
_NEARNESS = np.array([0.01, 1, 100, 1])[
    label_groups("fixed flat goeswith", "", "conj cc parataxis punct appos discourse list vocative")
]
_DROPPED = {"punct": 0.2, "det": 0.12, "case": 0.12, "aux cop": 0.12, "mark": 0.1, "cc": 0.1}
"""The share of made-up languages that lack most words with these relations."""
_CONFUSED = {
    "ADJ": "NOUN VERB ADV DET",
    "ADP": "NOUN SCONJ PART ADV VERB",
    "ADV": "NOUN PART ADJ VERB PRON",
    "AUX": "VERB PART PRON",
    "CCONJ": "SCONJ ADV ADP PART",
    "DET": "PRON ADJ NOUN",
    "INTJ": "PART ADV NOUN",
    "NOUN": "VERB VERB PROPN ADJ ADV PRON",
    "NUM": "NOUN ADJ DET",
    "PART": "ADV AUX ADP PRON SCONJ",
    "PRON": "DET NOUN ADV AUX",
    "PROPN": "NOUN NOUN VERB",
    "PUNCT": "PUNCT",
    "SCONJ": "ADP ADV CCONJ PRON PART",
    "SYM": "NOUN PUNCT",
    "VERB": "NOUN NOUN AUX ADJ ADV",
    "X": "NOUN VERB PROPN",
}
_MISTAKES = np.array([np.resize([TAG[t] for t in _CONFUSED[tag].split()], 60) for tag in TAG])
_RIVAL_LABELS = (
    "nmod compound amod det",
    "obl obj iobj",
    "advmod discourse obl",
    "xcomp ccomp advcl compound",
    "conj parataxis advcl",
    "flat appos nmod compound",
    "aux advmod mark",
    "nsubj dislocated expl",
)
"""Labels among which treebanks differ, for one construction."""


def _rearranged(text: CodedText, words: np.ndarray) -> CodedText:
    """Keep these words, in this order. Their heads must be among them."""
    place = np.zeros(len(text.tag), int)
    place[words] = np.arange(len(words))
    return text.take(words)._replace(reach=(place[text.heads] - place)[words])


def _sum_to_root(values: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """Add to each word's value those of its ancestors."""
    above = np.append(np.where(heads == np.arange(len(heads)), -1, heads), -1)
    values = np.append(values, 0)
    while (above >= 0).any():
        values, above = values + values[above], above[above]
    return values[:-1]


def _linearised(text: CodedText, rank: np.ndarray) -> CodedText:
    """Put each word's dependents in the order of `rank`, with the word itself at 0."""
    heads, index = text.heads, np.arange(len(rank))
    depth, size = _sum_to_root(np.ones(len(rank), int), heads), np.ones(len(rank), int)
    for level in range(depth.max(), 1, -1):
        np.add.at(size, heads[depth == level], size[depth == level])
    dependents = index[heads != index]
    parent = np.append(index, heads[dependents])
    order = np.lexsort((np.append(np.zeros(len(rank)), rank[dependents]), parent))
    sizes = np.append(np.ones(len(rank), int), size[dependents])[order]
    offset = np.empty(len(order), int)
    offset[order] = np.cumsum(sizes) - sizes - (np.cumsum(size) - size)[parent[order]]
    start = np.zeros(len(rank), int)
    start[dependents] = offset[len(rank) :]
    position = _sum_to_root(start, heads) + offset[: len(rank)]
    return _rearranged(text, np.lexsort((position, text.sentence)))


def reordered(text: CodedText, rng: Generator) -> CodedText:
    """Move some kinds of dependent to the side that a head-first or head-last language has."""
    groups, size = len(_MOVING), len(text.tag)
    usual = np.array([*_MOVING.values()])[:, rng.integers(2)]
    freedom = rng.beta(0.3, 3, groups).clip(0, 0.5)
    if rng.random() < 0.2:
        freedom[:7] = rng.uniform(0.1, 0.5, 7)
    before = np.append(np.where(rng.random(groups) < usual, 1 - freedom, freedom), 0)
    moves = np.append(rng.random(groups) < rng.choice([0.15, 0.4, 1.0]), False)
    group = _GROUP[text.label]
    flips = moves[group] & ((rng.random(size) < before[group]) != (text.reach > 0))
    # A lone mark that sets a phrase off stays between it and its head.
    is_mark = text.label == LABEL["punct"]
    is_lone = np.bincount(text.heads, is_mark, size)[text.heads] == 1
    flips |= is_mark & is_lone & flips[text.heads]
    # A subject that joins the object's side mostly stays before it.
    nearness = _NEARNESS[text.label] * np.exp(rng.normal(0, 0.2, groups + 1)[group] * flips)
    faces_moved = np.bincount(text.heads, flips & np.isin(group, [0, 1, 2, 3, 4]), size)[text.heads]
    is_subject_first = (group == 0) & (flips != (text.reach > 0)) & (faces_moved > 0)
    nearness[is_subject_first & (rng.random(size) < 0.85)] *= 12
    nearness[flips & (group == 0) & (text.reach > 0)] *= rng.choice([0.2, 0.2, 4])
    return _linearised(text, np.where(flips, 1, -1) * text.reach * nearness)


def thinned(text: CodedText, rng: Generator) -> CodedText:
    """Drop punctuation, a kind of function word, or pronouns that are arguments."""
    size = len(text.tag)
    chance = np.zeros(size)
    for labels, share in _DROPPED.items():
        if rng.random() < share:
            chance[label_groups(labels)[text.label] == 0] = rng.choice([0.7, 1, 1])
    if rng.random() < 0.12:
        chance[(text.tag == TAG["PRON"]) & (_GROUP[text.label] < 2)] = 0.8
    is_leaf = np.bincount(text.heads, minlength=size) == 0
    return _rearranged(text, np.flatnonzero(~is_leaf | (rng.random(size) >= chance)))


def ergative(text: CodedText) -> CodedText:
    """Turn nominative and accusative into ergative and absolutive."""
    nom, acc, erg, absolutive = (FEATURES["case", name] for name in ("nom", "acc", "erg", "abs"))
    features, agreement = text.features.copy(), text.agreement.copy()
    has_object = np.bincount(text.heads, text.label == LABEL["obj"], len(text.tag)) > 0
    is_agent = (text.label == LABEL["nsubj"]) & has_object[text.heads]
    is_core = features[:, nom] | features[:, acc]
    is_ergative = features[:, nom] & (is_agent | is_agent[text.heads])
    features[:, [nom, acc]] = False
    features[:, erg] |= is_ergative
    features[:, absolutive] |= is_core & ~is_ergative
    agreement[is_core, 0] = 1 + is_ergative[is_core]
    return text._replace(features=features, agreement=agreement)


def with_fewer_features(text: CodedText, rng: Generator, kept_share: float) -> CodedText:
    names = {name: rng.random() < kept_share for name, _ in FEATURES}
    return text._replace(
        features=text.features & np.array([names[name] for name, _ in FEATURES]),
        agreement=np.where([names[name] for name in AGREEING], text.agreement, 0),
    )


def uncased(text: CodedText) -> CodedText:
    return text._replace(shape=np.where(np.isin(text.shape, CAPITALISED), SHAPES - 1, text.shape))


def mistagged(text: CodedText, rng: Generator) -> CodedText:
    """Spoil tags as a tagger would: mostly those of rare forms, and the same way each time."""
    _, form, counts = np.unique(text.form, return_inverse=True, return_counts=True)
    mean = rng.uniform(0.08, 0.45) * counts ** -rng.uniform(0.1, 0.4)
    doubt = np.where(text.tag == TAG["PUNCT"], 0.002, rng.beta(2 * mean, 2 - 2 * mean)[form])
    by_form, by_word = rng.random(len(counts))[form], rng.random(len(form))
    is_wrong = np.where(rng.random(len(form)) < 0.7, by_form, by_word) < doubt
    mistake = _MISTAKES[text.tag, rng.integers(_MISTAKES.shape[1], size=len(counts))[form]]
    return text._replace(
        tag=np.where(is_wrong, mistake, text.tag), doubt=doubt.clip(0.002, 0.8).astype(np.float32)
    )


def relabelled(text: CodedText, rng: Generator) -> CodedText:
    """Give a few constructions another label, which only trees of the language can reveal."""
    label = text.label.copy()
    for rivals in _RIVAL_LABELS:
        old, new = rng.choice([LABEL[name] for name in rivals.split()], 2, replace=False)
        if rng.random() < 0.3 and len(tags := text.tag[text.label == old]):
            label[(text.label == old) & (text.tag == rng.choice(tags))] = new
    return text._replace(label=label)


def function_headed(text: CodedText, rng: Generator) -> CodedText:
    """Let adpositions, auxiliaries or subordinators head their phrases, as other schemes do."""
    chosen = [names for names in ("case", "aux cop", "mark") if rng.random() < 0.7]
    index, heads, label = np.arange(len(text.tag)), text.heads, text.label.copy()
    raised = np.flatnonzero((label_groups(" ".join(chosen))[label] == 0) & (heads != index))
    raised = raised[~np.isin(heads[raised], raised)]
    lowered, first = np.unique(heads[raised], return_index=True)
    raised = raised[first]
    heads[raised] = np.where(heads[lowered] == lowered, raised, heads[lowered])
    label[raised], label[lowered], heads[lowered] = label[lowered], LABEL["dep"], raised
    return text._replace(reach=heads - index, label=label)
