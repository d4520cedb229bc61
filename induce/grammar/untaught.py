"""The arc model that a grammar starts with."""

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
from induce.trees.stored import fitted_arc_model, minimal_calibration, with_fitted_doubt


def untaught_arcs(
    settings: Settings,
    space: GrammarSpace,
    posterior: Posterior,
    preferences: Preferences | None = None,
    facts: Facts | None = None,
) -> ArcModel:
    """The shipped arc model. It changes trees only under UD's scheme and universal knowledge."""
    tags = list(space.tagset.tags.values())
    overrules = settings.has_network and 2 * tags.count(UNKNOWN) < len(tags)
    folder = preferences.folder if preferences else FITTED
    model = replace(fitted_arc_model(folder, overrules), head_final=is_head_final(space, posterior))
    is_minimal = settings.knowledge == "minimal"
    calibration = minimal_calibration(folder) if is_minimal else model.calibration
    return replace(
        model,
        calibration=with_fitted_doubt(calibration),
        network=Network.of(fitted_network_weights(folder), coded([])) if overrules else None,
        waived=() if settings.heads == "ud" else None,
        stated=Stated.of(facts or {}, space.constraints),
    )
