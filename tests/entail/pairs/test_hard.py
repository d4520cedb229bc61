import numpy as np

from entail import Pair, Settings, evaluate, hard_task
from entail.pairs import hard

POSITIVES = [
    Pair("soprano sings aria", "person performs music", True, shape="svo"),
    Pair("lawyer signs contract", "person writes document", True, shape="svo"),
]


class Relatives:
    def siblings(self, lemma, tag):
        return {"aria": ["absent", "contract", "jazz"], "sings": ["fade"]}.get(lemma, [])

    def antonyms(self, lemma, tag):
        return {"writes": ["plays"]}.get(lemma, [])

    def relations(self, first, second):
        return {"synonym": 0, "hypernym": (first[0], second[0]) == ("aria", "contract")}


def test_each_kind_of_negative_and_its_auc(space, monkeypatch):
    both = [pair for p in POSITIVES for pair in (p, Pair(p.second, p.first, False))]
    monkeypatch.setattr(hard, "make_task", lambda *_, **__: both)
    monkeypatch.setattr(hard, "MIN_FREQUENCY", 5)
    kinds = hard_task(space, "svo", relatives=Relatives())
    assert {kind: [pair.second for pair in pairs[1::2]] for kind, pairs in kinds.items()} == {
        "reverse": ["soprano sings aria", "lawyer signs contract"],
        # "Fade" is too rare, and a contract is, here, above an aria.
        "sibling": ["person performs jazz"],
        "antonym": ["person plays document"],
        "unrelated": ["person writes document", "person performs music"],
        "swapped": ["music performs person", "document writes person"],
    }
    results = evaluate(space, kinds, Settings("log"))
    assert len(results.pairs) == len(set(results.pairs)) == 10
    assert results.by_kind["reverse"]["frequency"] == 1
    assert results.by_kind["swapped"]["frequency"] == results.by_kind["swapped"]["default"] == 0.5
    positive, swapped = results.combined[results.kinds["swapped"]].reshape(2, 2).T
    assert np.all(positive != swapped)
    assert results.to_dict()["kinds"]["sibling"]["pairs"] == 2
    assert "swapped" in str(results)
