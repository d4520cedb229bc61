"""Slots and their fillers, on the derivations of trees."""

import json
from dataclasses import replace

import pytest
from handmade import cookies, every_rule, leaf, node, parse_of, tree

from induce import read_corpus
from induce.derivations.under_tree import RoleTree, Valency, derive
from induce.output import FORMATS

HABITS = Valency(transitive={"slept": 0.1, "": 0.9}, relatives=frozenset(["who"]))


def derived(text):
    s = tree(text)
    result = derive(RoleTree(s, s.tags, s.heads, s.relations), HABITS)
    return replace(parse_of(result.derivation), sentence=s, heads=s.heads, relations=s.relations)


def slots(parse, word):
    """List the slots of `word`, each as its fillers: `word:relation`, and `<through`."""
    [predicate] = [predicate for predicate in parse.predicates if predicate.word == word]
    return [
        "?" * (slot.number is None)
        + " ".join(f"{f.word}:{f.relation}<{f.through}".removesuffix("<None") for f in slot.fillers)
        for slot in predicate.slots
    ]


CASES = {
    "a ditransitive": (
        "Ana/PROPN/2/nsubj gave/VERB/0/root Bo/PROPN/2/iobj figs/NOUN/2/obj",
        {"gave": ["Ana:nsubj", "figs:obj", "Bo:iobj"]},
    ),
    "a verb before its subject": (
        "ate/VERB/0/root Ana/PROPN/1/nsubj figs/NOUN/1/obj",
        {"ate": ["figs:obj", "Ana:nsubj"]},
    ),
    "a silent subject": ("ate/VERB/0/root figs/NOUN/1/obj", {"ate": ["", "figs:obj"]}),
    "modifiers": (
        "we/PRON/2/nsubj slept/VERB/0/root in/ADP/6/case very/ADV/5/advmod old/ADJ/6/amod "
        "huts/NOUN/2/obl",
        {"in": ["slept:obl:in", "huts:case"], "very": ["old:advmod"], "old": ["huts:amod"]},
    ),
    "a copula": (
        "Ana/PROPN/3/nsubj is/AUX/3/cop queen/NOUN/0/root",
        {"is": ["Ana:nsubj", "queen:cop"]},
    ),
    "conjuncts on both sides": (
        "Ana/PROPN/3/nsubj Bo/PROPN/1/conj peel/VERB/0/root and/CCONJ/5/cc eat/VERB/3/conj "
        "figs/NOUN/3/obj",
        {
            "peel": ["Ana:nsubj Bo:nsubj<coordination", "figs:obj"],
            "eat": ["Ana:nsubj<coordination Bo:nsubj<coordination", "figs:obj<coordination"],
        },
    ),
    "control by a subject, then by an object": (
        "we/PRON/2/nsubj tried/VERB/0/root asking/VERB/2/xcomp Bo/PROPN/3/obj to/PART/6/mark "
        "go/VERB/3/xcomp",
        {
            "asking": ["we:nsubj:xsubj<control", "go:xcomp", "Bo:obj"],
            "go": ["Bo:nsubj:xsubj<control"],
        },
    ),
    "a controlled noun has no slot": (
        "we/PRON/2/nsubj made/VERB/0/root Bo/PROPN/2/obj king/NOUN/2/xcomp",
        {"king": ["?Bo:nsubj:xsubj<control"]},
    ),
    "a relative pronoun that only the text shows": (
        "man/NOUN/0/root who/PRON/3/nsubj ate/VERB/1/acl figs/NOUN/3/obj",
        {"ate": ["man:nsubj<relative", "figs:obj"], "who": ["man:ref<relative", "ate:nsubj"]},
    ),
    "an object's relative pronoun": (
        "figs/NOUN/0/root which/PRON/4/obj/PronType=Rel we/PRON/4/nsubj ate/VERB/1/acl:relcl",
        {"ate": ["we:nsubj", "figs:obj<relative"]},
    ),
    "a gap that only the verb's habits show": (
        "figs/NOUN/0/root we/PRON/3/nsubj ate/VERB/1/acl",
        {"ate": ["we:nsubj", "figs:obj<relative"]},
    ),
    "no gap beside an intransitive": (
        "night/NOUN/0/root we/PRON/3/nsubj slept/VERB/1/acl",
        {"slept": ["we:nsubj"]},
    ),
    "a participle": (
        "man/NOUN/0/root eating/VERB/1/acl/VerbForm=Ger figs/NOUN/2/obj",
        {"eating": ["man:acl<relative", "figs:obj"]},
    ),
    "an argument over a crossing arc": (
        "what/PRON/4/obj we/PRON/3/nsubj want/VERB/0/root eat/VERB/3/xcomp",
        {"eat": ["we:nsubj:xsubj<control", "what:obj"], "want": ["we:nsubj", "eat:xcomp"]},
    ),
    "a modifier over a crossing arc": (
        "news/NOUN/2/nsubj came/VERB/0/root of/ADP/4/case rain/NOUN/1/nmod",
        {"came": ["news:nsubj"], "of": ["news:nmod:of", "rain:case"]},
    ),
}


@pytest.mark.parametrize("text, expected", CASES.values(), ids=CASES)
def test_slots(text, expected):
    parse = derived(text)
    assert {word: slots(parse, word) for word in expected} == expected


def test_a_subject_that_the_derivation_shares_is_in_the_graph():
    sentence = tree("Ana/PROPN/2/nsubj left/VERB/0/root and/CCONJ/4/cc why/ADV/2/conj")
    second = node("(S\\N)[conj]", "conj", leaf("and", "conj"), leaf("why", "S\\N"), head=1)
    both = node("S\\N", "&", leaf("left", "S\\N"), second)
    parse = parse_of(node("S", "<", leaf("Ana", "N"), both, head=1), sentence=sentence)
    parse = replace(parse, relations=sentence.relations)
    assert slots(parse, "why") == ["Ana:nsubj<coordination"]
    assert parse.enhanced[0] == ((2, "nsubj"), (4, "nsubj"))


def test_a_users_graph_fills_the_slots(tmp_path):
    text = "we/PRON/2/nsubj promised/VERB/0/root Bo/PROPN/2/obj go/VERB/2/xcomp"
    rows = (
        f"{number}\t{word}\t_\t{tag}\t_\t_\t{head}\t{label}\t{head}:{label}\t_\n"
        for number, (word, tag, head, label) in enumerate((t.split("/") for t in text.split()), 1)
    )
    (tmp_path / "a.conllu").write_text("".join(rows).replace("2:nsubj", "2:nsubj|4:nsubj"))
    [sentence] = read_corpus(tmp_path / "a.conllu")
    parse = replace(derived(text), sentence=sentence, given_heads=(0, 1, 2, 3))
    assert slots(parse, "go") == ["we:nsubj<control"]


def test_a_slot_is_empty_where_the_derivation_departs_from_the_tree():
    parse = cookies(heads=(2, 0, 1), relations=("nsubj", "root", "appos"))
    assert slots(parse, "ate") == ["I:nsubj", ""]


def test_type_changing_and_composition_keep_the_slots():
    parse = every_rule()
    assert (slots(parse, "sing"), slots(parse, "will")) == (["we:dep"], ["sing:dep"])


def test_the_rows_and_json_say_the_same():
    parse = derived("try/VERB/0/root e\x1bat/VERB/1/xcomp #/NOUN/2/obj")
    lines = "".join(FORMATS["predicates"]([parse])).splitlines()
    assert [line.split("\t") for line in lines[3:]] == [
        ["1", "try", "(S\\N)/(S\\N)", "1", "N", "_", "_", "_", "_"],
        ["1", "try", "(S\\N)/(S\\N)", "2", "S\\N", "2", "e\ufffdat", "xcomp", "_"],
        ["2", "e\ufffdat", "(S\\N)/N", "1", "N", "_", "_", "_", "_"],
        ["2", "e\ufffdat", "(S\\N)/N", "2", "N", "3", "#", "obj", "_"],
        [""],
    ]
    [record] = json.loads("".join(FORMATS["json"]([parse])))
    assert record["enhanced"] == [[[0, "root"]], [[1, "xcomp"]], [[2, "obj"]]]
    filler = {"id": 3, "word": "#", "relation": "obj", "through": None}
    assert record["predicates"][1] == {
        **{"id": 2, "word": "e\x1bat", "category": "(S\\N)/N"},
        "slots": [
            {"number": 1, "category": "N", "fillers": []},
            {"number": 2, "category": "N", "fillers": [filler]},
        ],
    }


def test_every_filler_of_a_real_parse_is_joined_to_its_predicate(toy, toy_grammar):
    found = 0
    for best in toy_grammar.parse(read_corpus(toy), k_best=2):
        for parse in best, *best.alternatives:
            edges = {(h, w, label) for w, es in enumerate(parse.enhanced, 1) for h, label in es}
            edges |= set(zip(parse.heads, range(1, 999), parse.relations, strict=False))
            for predicate in parse.predicates:
                words = predicate.id, parse.heads[predicate.id - 1]
                for slot in predicate.slots:
                    if slot.number:
                        assert predicate.category.all_arguments[slot.number - 1][1] == slot.category
                    for other, _, label, _ in slot.fillers:
                        joins = [((w, other, label), (other, w, label)) for w in words]
                        assert any(edges.intersection(pair) for pair in joins)
                        found += 1
    assert found > 100
