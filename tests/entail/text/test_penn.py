import pytest
from nltk import Tree

from entail.text.penn import dependencies


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        (
            "(S (NP-SBJ-1 (NP (NNS Mice)) (CC and) (NP (NNS voles))) (VP (VBP are) (RB not) "
            "(VP (VBN eaten) (NP (-NONE- *-1)) (PP (IN by) (NP-LGS (JJ old) (NNS owls))))) (. .))",
            "6nsubj 3cc 1conj 6aux 6advmod 0root 9case 9amod 6obl 6punct",
        ),
        (
            "(S (NP-SBJ (NP (NP (NNP Ann) (POS 's)) (NN owl)) (SBAR (WHNP (WDT that)) "
            "(S (NP-SBJ (-NONE- *T*)) (VP (VBZ hunts) (NP (NNS mice)))))) "
            "(VP (VBZ is) (ADJP-PRD (JJ grey))))",
            "3nmod 1case 8nsubj 5nsubj 3acl 5obj 8cop 0root",
        ),
    ],
)
def test_content_words_are_heads(brackets, expected):
    _, heads, relations = dependencies(Tree.fromstring(brackets))
    assert " ".join(f"{h}{r}" for h, r in zip(heads, relations, strict=True)) == expected
