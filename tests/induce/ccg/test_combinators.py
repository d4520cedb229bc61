from itertools import product

from induce.ccg.category import Category, N, S
from induce.ccg.combinators import Symbol, build_rules
from induce.preferences.weights import Minimal

LEXICAL = [
    Category.parse(text) for text in ([r"N", r"S\N", r"S/N", r"(S\N)/N", r"S/S", r"S\S", r"N/N"])
]


def readings(categories, rules):
    """The meaning of every derivation of S, as a term. Modifiers wrap the finished clause."""
    by_children = {}
    for rule in rules:
        by_children.setdefault((rule.head, rule.dependent, rule.head_right), []).append(rule)

    def build(start, end):
        if end - start == 1:
            meaning = ((), start, ())
            return [(Symbol(categories[start], primary=flag), meaning) for flag in (False, True)]
        derived = []
        for split in range(start + 1, end):
            for pair, side in product(product(build(start, split), build(split, end)), (0, 1)):
                (head, (modifiers, word, arguments)), (other, meaning) = pair[side], pair[1 - side]
                for rule in by_children.get((head, other, side), []):
                    if rule.role == "argument":
                        derived.append((rule.parent, (modifiers, word, (*arguments, meaning))))
                    else:
                        derived.append((rule.parent, ((*modifiers, meaning), word, arguments)))
        return derived

    return [meaning for symbol, meaning in build(0, len(categories)) if symbol == Symbol(S)]


def test_normal_form_leaves_one_derivation_for_each_reading():
    normal = build_rules(map(Symbol, LEXICAL), Minimal())
    free = {
        rule._replace(parent=Symbol(rule.parent.category), head=Symbol(rule.head.category))
        for rule in normal
    }
    spurious = 0
    for length in range(2, 6):
        for categories in product(LEXICAL, repeat=length):
            if sum(category.core == S for category in categories) == 1 and N in categories:
                kept, every = readings(categories, normal), readings(categories, free)
                assert len(kept) == len(set(kept)), categories
                assert set(kept) == set(every), categories
                spurious += len(every) - len(kept)
    assert spurious, "some of these sentences should need the normal form"
