"""The slots of a predicate: its arguments in the tree, and those that are understood."""

from collections.abc import Sequence

from induce.derivations.under_tree.phrase import OPEN, SILENT_OBJECT, SILENT_SUBJECT, Vacancy
from induce.derivations.under_tree.plan import Plan
from induce.derivations.under_tree.tree import (
    AUXILIARY,
    COPULA,
    MODIFIER,
    OBJECT,
    RELATIVE,
    SUBJECT,
)

RELATIVE_ODDS = 3.0
"""How much likelier an object gap is in a clause that its label calls a relative clause."""


def frame(
    plan: Plan, word: int, overt: Sequence[Vacancy], shared: Sequence[Vacancy] | None
) -> list[Vacancy]:
    """List a predicate's slots, with any that are understood. The last is taken first.

    `overt` are in that order already. A conjunct has the `shared` slots of the one before it.
    """
    tree, roles, valency = plan.tree, plan.roles, plan.valency
    label, slots = tree.labels[word], list(overt)
    subjects: list[Vacancy] = []
    displaced: list[Vacancy] = []
    local: list[Vacancy] = []
    has_object = len(shared or ()) > 1
    for slot in slots:
        (displaced if slot.passes else local).append(slot)
        if roles[slot.filler] == SUBJECT:
            subjects.append(slot)
        has_object |= roles[slot.filler] == OBJECT or tree.labels[slot.filler] == "xcomp"
    subject_gap, object_gap = None, None
    for pronoun in plan.having(word, RELATIVE):
        atom = tree.noun(pronoun, valency.shows_case)
        if tree.roles[pronoun] == SUBJECT and not subjects:
            subject_gap = Vacancy(valency.subjects[0][0], atom, OPEN)
        else:
            object_gap = Vacancy(valency.usual_object[0], atom, OPEN)

    silent_object = []
    if tree.tags[word] == "VERB" and not (has_object or object_gap):
        is_ergative = bool(subjects) and valency.ergative in [slot.category for slot in subjects]
        is_marked = is_ergative or bool(tree.shows_object(word))
        if label == "acl" and subjects:
            likelihood = 1.0 if is_marked else _object_gap_probability(plan, word)
            plan.certainty[word] *= max(likelihood, 1 - likelihood)
            object_gap = Vacancy(*valency.usual_object, OPEN) if likelihood > 0.5 else None
        elif is_marked:
            silent_object = [Vacancy(*valency.usual_object, SILENT_OBJECT)]

    open_slots, silent_subject = list(shared or ()), []
    if subject_gap:
        open_slots.append(subject_gap)
    elif not (subjects or shared or _is_impersonal(plan, word, slots)):
        place = valency.subjects[bool(has_object or object_gap or silent_object)]
        if shared is None and _lacks_subject(plan, word):
            open_slots.append(Vacancy(*place, OPEN))
        else:
            silent_subject = [Vacancy(*place, SILENT_SUBJECT)]
    if object_gap:
        # The gap stands where an object does, inside the subject, which is then raised over it.
        if local and roles[local[0].filler] == SUBJECT and not displaced:
            local.insert(1, object_gap)
        else:
            open_slots.append(object_gap)
    return [*open_slots, *displaced, *silent_subject, *local, *silent_object]


def _object_gap_probability(plan: Plan, verb: int) -> float:
    """p(the noun that this clause modifies is the object that it lacks)."""
    tree = plan.tree
    for word in plan.dependents[verb]:
        if plan.roles[word] == MODIFIER and tree.morphology[word].is_relative:
            return 0.0  # the noun is an adjunct's, as in "the house in which she ate"
    share = plan.valency.has_object(tree.spelling(verb))
    odds = share * (RELATIVE_ODDS if "relcl" in tree.relations[verb] else 1)
    return odds / (odds + 1 - share)


def _is_impersonal(plan: Plan, verb: int, slots: Sequence[Vacancy]) -> bool:
    """Whether agreement shows that the verb's one noun, though an object in the tree, is all."""
    if not plan.valency.marks_transitives or plan.tree.shows_object(verb) is not False:
        return False
    return any(slot.category == plan.valency.subjects[0][1] for slot in slots)


def _lacks_subject(plan: Plan, word: int) -> bool:
    """Whether a clause's subject is a gap or is controlled, and not a silent pronoun."""
    tree = plan.tree
    if plan.heads[word] < 0:
        return False
    is_finite = not tree.morphology[word].form or plan.having(word, AUXILIARY, COPULA)
    return tree.labels[word] in ("xcomp", "acl", "amod") or not is_finite
