"""The arc model that a grammar starts with."""

from collections.abc import Mapping
from dataclasses import replace

from induce.corpus.tagsets import UNKNOWN
from induce.grammar.inspection import is_head_final
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior
from induce.network.coding import coded
from induce.network.scorer import Network
from induce.network.stored import fitted_network_weights
from induce.preferences import FITTED, Preferences
from induce.preferences.word_order import Facts
from induce.settings import Settings
from induce.trees.model import ArcModel
from induce.trees.stated import Stated
from induce.trees.stored import (
    ALONE_FILE,
    NEUTRAL_FILE,
    UNIVERSAL_FILE,
    fitted_arc_model,
    minimal_calibration,
    with_fitted_doubt,
)


def has_network(settings: Settings, tags: Mapping[str, str]) -> bool:
    """Whether the network serves. It needs UD's conventions, and tags that it knows."""
    return settings.has_network and 2 * list(tags.values()).count(UNKNOWN) < len(tags)


def network_alone(preferences: Preferences | None, facts: Facts) -> ArcModel:
    """The shipped arc model that does without the chart. It is a start for the user's trees."""
    folder = preferences.folder if preferences else FITTED
    model = fitted_arc_model(folder, ALONE_FILE)
    return replace(
        model,
        calibration=with_fitted_doubt(model.calibration),
        network=Network.of(fitted_network_weights(folder), coded([])),
        waived=(),
        stated=Stated.of(facts, ()),
    )


def untaught_arcs(
    settings: Settings,
    space: GrammarSpace,
    posterior: Posterior,
    preferences: Preferences | None = None,
    facts: Facts | None = None,
) -> ArcModel:
    """The shipped arc model. It changes trees only under UD's scheme and universal knowledge."""
    overrules = has_network(settings, space.tagset.tags)
    folder = preferences.folder if preferences else FITTED
    model = fitted_arc_model(folder, UNIVERSAL_FILE if overrules else NEUTRAL_FILE)
    is_minimal = settings.knowledge == "minimal"
    calibration = minimal_calibration(folder) if is_minimal else model.calibration
    return replace(
        model,
        head_final=is_head_final(space, posterior),
        calibration=with_fitted_doubt(calibration),
        network=Network.of(fitted_network_weights(folder), coded([])) if overrules else None,
        waived=() if settings.heads == "ud" else None,
        stated=Stated.of(facts or {}, space.constraints),
    )
