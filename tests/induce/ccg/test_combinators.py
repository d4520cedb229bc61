from itertools import product

import pytest

from induce import preferences
from induce.ccg.category import CONJ, Category, N, S
from induce.ccg.combinators import Symbol, build_rules
from induce.ccg.lexicon import induce_lexicon
from induce.corpus.morphology import word_class
from induce.preferences.cues import Cues
from induce.preferences.universal import Universal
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
        found = []
        for split in range(start + 1, end):
            for pair, side in product(product(build(start, split), build(split, end)), (0, 1)):
                (head, (modifiers, word, arguments)), (other, meaning) = pair[side], pair[1 - side]
                for rule in by_children.get((head, other, side), []):
                    if rule.role == "argument":
                        found.append((rule.parent, (modifiers, word, (*arguments, meaning))))
                    else:
                        found.append((rule.parent, ((*modifiers, meaning), word, arguments)))
        return found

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


def test_categories_spread_from_the_seeds_to_their_neighbours():
    seeds = {"DET": [], "NOUN": [N], "VERB": [S], "AND": [CONJ]}
    pairs = [("DET", "NOUN"), ("NOUN", "VERB"), ("VERB", "NOUN"), ("NOUN", "AND")]
    lexicon = {tag: set(map(str, own)) for tag, own in induce_lexicon(seeds, pairs).items()}
    assert "N/N" in lexicon["DET"] and "N\\N" not in lexicon["DET"]
    assert {"S\\N", "S/N", "(S\\N)/N"} <= lexicon["VERB"]
    assert "(S/N)\\N" not in lexicon["VERB"]
    assert lexicon["AND"] == {"conj"}


@pytest.mark.parametrize(
    ("universal", "tag", "features", "expected"),
    [
        ("NOUN", "NOUN", "Case=Nom|Number=Sing", "NOUN"),
        ("NOUN", "NOUN", "Case=Ine", "NOUN:obl"),
        ("NOUN", "NOUN", "Case=Acc,Nom", "NOUN"),
        ("NOUN", "IZE", "GEN|NUMS", "NOUN:gen"),
        ("NOUN", "NOUN", "Case=Gen|Definite=Cons", "NOUN:gen:construct"),
        ("PRON", "PRON", "PronType=Int,Rel", "PRON:relative"),
        ("PRON", "PRON", "Poss=Yes", "PRON:gen"),
        ("VERB", "VBN", "_", "VERB:nonfinite"),
        ("VERB", "VERB", "VerbForm=Fin", "VERB"),
    ],
)
def test_morphology_refines_a_tag(universal, tag, features, expected):
    assert word_class(universal, tag, features) == expected


def test_preferences_for_categories_say_nothing_of_word_order():
    universal = Universal(preferences.Preferences(), Cues())
    for name, shapes in preferences.CATEGORIES.items():
        for shape, weight in shapes.items():
            for slashes in product("/\\", repeat=shape.count("|")):
                category = Category.parse(shape.replace("|", "{}").format(*slashes))
                assert universal.category(category, name) == weight
