from itertools import product

from induce import Category, preferences
from induce.preferences.cues import Cues
from induce.preferences.universal import Universal


def test_preferences_for_categories_say_nothing_of_word_order():
    universal = Universal(preferences.Preferences(), Cues())
    for name, shapes in preferences.CATEGORIES.items():
        for shape, weight in shapes.items():
            for slashes in product("/\\", repeat=shape.count("|")):
                category = Category.parse(shape.replace("|", "{}").format(*slashes))
                assert universal.category(category, name) == weight
