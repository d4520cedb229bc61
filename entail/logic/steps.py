"""The small changes that turn one text into another, each described for the model to weigh.

This follows natural logic (MacCartney and Manning 2009). Where polarity is downward, a change is
described as its reverse: adding a word there is as safe as dropping one elsewhere.
"""

from entail.logic.aligned import aligned_changes
from entail.logic.changes import Change
from entail.logic.negations import denied_opposite, negation_changes
from entail.logic.route import Route
from entail.logic.structure import structure_changes
from entail.logic.unaligned import unaligned_changes
from entail.semantics.words import ContentWord

_OF_CONTENT = ("dropped", "added", "replaced", "role", "marker", "quantifier")


def changes_of(route: Route) -> list[Change]:
    """List the changes that lead from the start of a route to its end."""
    opposite = denied_opposite(route)
    changes = [] if opposite else [*negation_changes(route)]
    for word in route.start.words:
        if word in route.partners:
            changes += aligned_changes(route, word, word is opposite)
        else:
            changes += unaligned_changes(route, word, dropped=True)
    for word in route.end.words:
        changes += () if word in route.partners else unaligned_changes(route, word, dropped=False)
    changes += structure_changes(route)
    subjects = [side.root.subject for side in (route.start, route.end)]
    is_indefinite = all(noun and _is_indefinite(noun) for noun in subjects)
    for change in changes:
        if any(route.polarities.unanswered) and not opposite:
            # People overlook a loose word in a denial, but never a loose operator.
            is_loose = any(name.startswith(_OF_CONTENT) for name in change.features)
            change.features["beside a negation"] = is_loose
        elif is_indefinite:
            change.features["of an indefinite subject"] = 1
    return [Change("", {"any pair": 1}), *changes]


def _is_indefinite(subject: ContentWord) -> bool:
    """Whether two texts with this subject may speak of different things, as with "a man"."""
    is_scene = bool(subject.parent and subject.parent.is_progressive)
    return not subject.is_specific and (bool(subject.function_words) or is_scene)
