"""The enhancements, one by one, as UD's guidelines describe them."""

import pytest
from handmade import tree

from induce.corpus.enhanced.graph import enhanced_graph
from induce.corpus.enhanced.tree import BasicTree


def changes(text):
    """Map each word whose DEPS is not its basic arc to that DEPS."""
    sentence = tree(text)
    graph = enhanced_graph(BasicTree(sentence, sentence.tags, sentence.heads, sentence.relations))
    arcs = zip(sentence.words, sentence.heads, sentence.relations, graph, strict=True)
    return {
        word: "|".join(f"{head}:{label}" for head, label in edges)
        for word, head, label, edges in arcs
        if edges != [(head, label)]
    }


CASES = {
    "conjoined subjects": (
        "owls/NOUN/4/nsubj and/CCONJ/3/cc bats/NOUN/1/conj hunt/VERB/0/root",
        {"bats": "1:conj:and|4:nsubj"},
    ),
    "a list takes its last coordinator": (
        "red/ADJ/5/amod blue/ADJ/1/conj or/CCONJ/4/cc green/ADJ/1/conj ink/NOUN/0/root",
        {"blue": "1:conj:or|5:amod", "green": "1:conj:or|5:amod"},
    ),
    "a coordinator on the first conjunct": (
        "owls/NOUN/0/root and/CCONJ/1/cc bats/NOUN/1/conj",
        {"bats": "1:conj:and"},
    ),
    "conjoined verbs share a subject and an object beyond them": (
        "Ana/PROPN/2/nsubj peels/VERB/0/root and/CCONJ/4/cc eats/VERB/2/conj figs/NOUN/2/obj",
        {"Ana": "2:nsubj|4:nsubj", "eats": "2:conj:and", "figs": "2:obj|4:obj"},
    ),
    "an object between them is not shared": (
        "Ana/PROPN/2/nsubj ate/VERB/0/root figs/NOUN/2/obj and/CCONJ/5/cc left/VERB/2/conj",
        {"Ana": "2:nsubj|5:nsubj", "left": "2:conj:and"},
    ),
    "a verb of another person has another subject": (
        "Ana/PROPN/2/nsubj vino/VERB/0/root/Person=3 y/CCONJ/4/cc salí/VERB/2/conj/Person=1",
        {"salí": "2:conj:y"},
    ),
    "participles share an auxiliary and its voice": (
        "it/PRON/3/nsubj:pass was/AUX/3/aux:pass cut/VERB/0/root/VerbForm=Part "
        "dried/VERB/3/conj/VerbForm=Part",
        {"it": "3:nsubj:pass|4:nsubj:pass", "was": "3:aux:pass|4:aux:pass"},
    ),
    "control through a chain, for each conjunct": (
        "Ana/PROPN/3/nsubj Bo/PROPN/1/conj seem/VERB/0/root want/VERB/3/xcomp go/VERB/4/xcomp",
        {
            "Ana": "3:nsubj|4:nsubj:xsubj|5:nsubj:xsubj",
            "Bo": "1:conj|3:nsubj|4:nsubj:xsubj|5:nsubj:xsubj",
        },
    ),
    "an object controls a passive": (
        "we/PRON/2/nsubj want/VERB/0/root it/PRON/2/obj be/AUX/5/aux:pass sold/VERB/2/xcomp",
        {"it": "2:obj|5:nsubj:pass:xsubj"},
    ),
    "a relative pronoun that controls": (
        "man/NOUN/0/root who/PRON/3/nsubj/PronType=Rel tried/VERB/1/acl:relcl run/VERB/3/xcomp",
        {"man": "0:root|3:nsubj|4:nsubj:xsubj", "who": "1:ref"},
    ),
    "a relative pronoun under an adposition": (
        "hut/NOUN/0/root in/ADP/3/case which/PRON/5/obl/PronType=Rel we/PRON/5/nsubj "
        "slept/VERB/1/acl",
        {"hut": "0:root|5:obl:in", "which": "1:ref"},
    ),
    "a relative adverb": (
        "hut/NOUN/0/root where/ADV/4/advmod/PronType=Rel we/PRON/4/nsubj slept/VERB/1/acl:relcl",
        {"hut": "0:root|4:obl", "where": "1:ref"},
    ),
    "a relative pronoun as the predicate": (
        "cook/NOUN/0/root which/PRON/1/acl:relcl/PronType=Rel he/PRON/2/nsubj is/AUX/2/cop",
        {"which": "1:acl:relcl|1:ref", "he": "1:nsubj"},
    ),
    "a gap for the object": (
        "fig/NOUN/0/root we/PRON/3/nsubj ate/VERB/1/acl:relcl",
        {"fig": "0:root|3:obj"},
    ),
    "a participle before its noun": (
        "gelen/VERB/2/acl/VerbForm=Part adam/NOUN/0/root",
        {"adam": "0:root|1:nsubj"},
    ),
    "a noun's complement clause has no gap": (
        "fact/NOUN/0/root that/SCONJ/4/mark we/PRON/4/nsubj ate/VERB/1/acl",
        {"ate": "1:acl:that"},
    ),
    "an adposition and a case, in any script": (
        "жил/VERB/0/root В/ADP/4/case течение/NOUN/2/fixed года/NOUN/1/obl:tmod/Case=Gen",
        {"года": "1:obl:tmod:в_течение:gen"},
    ),
    "two markers": (
        "kwam/VERB/0/root om/ADP/4/mark te/ADP/4/mark eten/VERB/1/advcl",
        {"eten": "1:advcl:om_te"},
    ),
    "a label holds no sign and no doubtful case": (
        "met/VERB/0/root @/ADP/3/case noon/NOUN/1/obl/Case=Acc,Dat",
        {},
    ),
    "labels of the user's own": ("Ana/PROPN/2/SBJ ran/VERB/0/ROOT home/NOUN/2/DIR", {}),
}


@pytest.mark.parametrize("text, expected", CASES.values(), ids=CASES)
def test_enhancement(text, expected):
    assert changes(text) == expected
