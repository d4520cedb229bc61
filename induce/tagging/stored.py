"""Taggers as stored arrays."""

import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from induce.tagging.classes import WordClasses
from induce.tagging.evidence.beliefs import Beliefs
from induce.tagging.evidence.features import FeatureWeights
from induce.tagging.evidence.profile import Profile
from induce.tagging.filling import AnyTagger
from induce.tagging.lexicon import FormLexicon
from induce.tagging.networks import Networks
from induce.tagging.perceptron import Perceptron
from induce.tagging.tagger import Tagger


def tagger_to_arrays(tagger: AnyTagger | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what is stored as JSON, and a tree of arrays."""
    if tagger is None:
        return {"kind": None}, {}
    if isinstance(tagger, Perceptron):
        return {"kind": "perceptron"}, tagger.to_arrays()
    if isinstance(tagger, WordClasses):
        meta, arrays = tagger.to_arrays()
        return {"kind": "classes", "classes": meta}, arrays
    profile = tagger.beliefs.profile
    tree = {
        "lexicon": as_array(tagger.lexicon.to_json()),
        "networks": tagger.networks.to_arrays(),
        "weights": tagger.weights,
        "finer_weights": tagger.finer_weights or {},
        "profile": _tables(profile) | {"forms": as_array(json.dumps(profile.forms))},
        "beliefs": _tables(tagger.beliefs),
        "bias": tagger.bias,
    }
    return {"kind": "tagger", "tags": list(tagger.tags.items())}, tree


def tagger_from_arrays(meta: Mapping[str, Any], tree: Mapping[str, Any]) -> AnyTagger | None:
    if meta["kind"] is None:
        return None
    if meta["kind"] == "perceptron":
        return Perceptron.from_arrays(tree)
    if meta["kind"] == "classes":
        return WordClasses.from_arrays(meta["classes"], tree)
    forms = tuple(json.loads(tree["profile"]["forms"].tobytes()))
    return Tagger(
        dict(meta["tags"]),
        FormLexicon.from_json(tree["lexicon"].tobytes()),
        Networks.from_arrays(tree["networks"]),
        FeatureWeights(**tree["weights"]),
        FeatureWeights(**tree["finer_weights"]) if "finer_weights" in tree else None,
        Beliefs(Profile(**tree["profile"] | {"forms": forms}), **tree["beliefs"]),
        tree["bias"],
    )


def as_array(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(), np.uint8)


def _tables(holder: Profile | Beliefs) -> dict[str, np.ndarray]:
    values = {field.name: getattr(holder, field.name) for field in fields(holder)}
    return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
