"""The slots of a predicate: its arguments in the tree, and those that are understood."""

from collections.abc import Sequence

from induce.derivations.under_tree.phrase import OPEN, SILENT_OBJECT, SILENT_SUBJECT, Vacancy
from induce.derivations.under_tree.plan import Plan
from induce.derivations.under_tree.tree import (
    AUXILIARY,
    COPULA,
    OBJECT,
    RELATIVE,
    SUBJECT,
)


def frame(
    plan: Plan, word: int, overt: Sequence[Vacancy], shared: Sequence[Vacancy] | None
) -> list[Vacancy]:
    """List a predicate's slots, of which the last is taken first. It always has a subject.

    `overt` are in that order already. A conjunct has the `shared` slots of the one before it.
    """
    tree, roles, valency = plan.tree, plan.roles, plan.valency
    label, slots = tree.labels[word], list(overt)
    subjects = [slot for slot in slots if roles[slot.filler] == SUBJECT]
    has_object = len(shared or ()) > 1 or any(
        roles[slot.filler] == OBJECT or tree.labels[slot.filler] == "xcomp" for slot in slots
    )
    subject_gap, object_gap = None, None
    for pronoun in plan.having(word, RELATIVE):
        atom = tree.noun(pronoun, valency.shows_case)
        if tree.roles[pronoun] == SUBJECT and not subjects:
            subject_gap = Vacancy(valency.subjects[0][0], atom, OPEN)
        else:
            object_gap = Vacancy(valency.usual_object[0], atom, OPEN)

    silent_object = []
    if tree.tags[word] == "VERB" and not (has_object or object_gap):
        is_marked = _is_marked_transitive(plan, word, subjects)
        if label == "acl" and subjects:
            likelihood = 1.0 if is_marked else valency.has_object(tree.spelling(word))
            plan.certainty[word] *= max(likelihood, 1 - likelihood)
            object_gap = Vacancy(*valency.usual_object, OPEN) if likelihood >= 0.5 else None
        elif is_marked:
            silent_object = [Vacancy(*valency.usual_object, SILENT_OBJECT)]

    open_slots, silent_subject = list(shared or ()), []
    if subject_gap:
        open_slots.append(subject_gap)
    elif not (subjects or shared):
        place = valency.subjects[bool(has_object or object_gap or silent_object)]
        if shared is None and _lacks_subject(plan, word):
            open_slots.append(Vacancy(*place, OPEN))
        else:
            silent_subject = [Vacancy(*place, SILENT_SUBJECT)]
    displaced = [slot for slot in slots if slot.passes]
    local = [slot for slot in slots if not slot.passes]
    if object_gap:
        # The gap stands where an object does, inside the subject, which is then raised over it.
        if local and roles[local[0].filler] == SUBJECT and not displaced:
            local.insert(1, object_gap)
        else:
            open_slots.append(object_gap)
    return [*open_slots, *displaced, *silent_subject, *local, *silent_object]


def _is_marked_transitive(plan: Plan, verb: int, subjects: Sequence[Vacancy]) -> bool:
    """Whether agreement, or an ergative subject, shows an object that the tree lacks."""
    marked = (plan.tree.morphology[word] for word in (verb, *plan.having(verb, AUXILIARY)))
    return any(word.is_transitive for word in marked) or any(
        slot.category == plan.valency.ergative for slot in subjects
    )


def _lacks_subject(plan: Plan, word: int) -> bool:
    """Whether a clause's subject is a gap or is controlled, and not a silent pronoun."""
    tree = plan.tree
    if plan.heads[word] < 0:
        return False
    is_finite = not tree.morphology[word].form or plan.having(word, AUXILIARY, COPULA)
    return tree.labels[word] in ("xcomp", "acl", "amod") or not is_finite
