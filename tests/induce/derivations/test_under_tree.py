"""Derivations of labelled trees, checked by a reader that shares no code with their builder."""

import numpy as np
import pytest

from induce import Category, Sentence
from induce.ccg.category import N
from induce.ccg.checking import heads_of, is_valid
from induce.corpus.relations import UD_RELATIONS
from induce.derivations.under_tree import RoleTree, Valency, derive
from induce.derivations.under_tree.builder import MAX_DEPTH

ABS, ERG = N.with_feature("abs"), N.with_feature("erg")
ENGLISH = Valency(shows_case=False)
BASQUE = Valency(True, (("\\", ABS), ("\\", ERG)), ("\\", ABS), marks_transitives=True)
INF, PART, REL = "VerbForm=Inf", "VerbForm=Part", "PronType=Rel"


def tree_of(text):
    """Read tokens such as `she/PRON/2/nsubj`, with any features after a fourth slash."""
    words, tags, heads, labels, features = zip(
        *([*token.split("/"), "_"][:5] for token in text.split()), strict=True
    )
    return RoleTree(Sentence(words, tags, features), tags, list(map(int, heads)), labels)


def checked(tree, valency=ENGLISH):
    derived = derive(tree, valency)
    leaves = derived.derivation.leaves()
    assert tuple(leaf.word for leaf in leaves) == tree.sentence.words
    assert [leaf.category for leaf in leaves] == derived.categories
    assert all(is_valid(node) or node.rule == "join" for node in derived.derivation.nodes())
    assert heads_of(derived.derivation) == derived.heads
    return derived


def categories(text, valency=ENGLISH):
    derived = checked(tree := tree_of(text), valency)
    assert [head - 1 for head in derived.heads] == tree.heads
    return " ".join(map(str, derived.categories))


def unary_steps(text, valency=ENGLISH):
    nodes = checked(tree_of(text), valency).derivation.nodes()
    return [f"{n.children[0].category} => {n.category}" for n in nodes if len(n.children) == 1]


SHE = "she/PRON/2/nsubj/Case=Nom"
CASES = {
    "ditransitive": (
        f"{SHE} gave/VERB/0/root him/PRON/2/iobj tea/NOUN/2/obj ./PUNCT/2/punct",
        r"N ((S\N)/N)/N N N punct",
    ),
    "oblique-argument": (
        f"{SHE} spoke/VERB/0/root to/ADP/4/case him/PRON/2/obl:arg",
        r"N (S\N)/PP[to] PP[to]/N N",
    ),
    "adjunct": (
        f"{SHE} slept/VERB/0/root only/ADV/5/advmod in/ADP/5/case bed/NOUN/2/obl",
        r"N S\N (S\S)/(S\S) (S\S)/N N",
    ),
    "complement": (
        f"{SHE} said/VERB/0/root that/SCONJ/5/mark he/PRON/5/nsubj left/VERB/2/ccomp",
        r"N (S\N)/S[that] S[that]/S N S\N",
    ),
    "control": (
        f"{SHE} asked/VERB/0/root him/PRON/2/obj to/PART/5/mark go/VERB/2/xcomp/{INF}",
        r"N ((S\N)/(S[to]\N))/N N (S[to]\N)/(S[inf]\N) S[inf]\N",
    ),
    "auxiliary": (
        f"she/PRON/3/nsubj has/AUX/3/aux left/VERB/0/root/{PART}",
        r"N (S\N)/(S[part]\N) S[part]\N",
    ),
    "adjective": ("it/PRON/3/nsubj is/AUX/3/cop old/ADJ/0/root", r"N (S\N)/(S[adj]\N) S[adj]\N"),
    "noun-predicate": (
        "it/PRON/4/nsubj is/AUX/4/cop a/DET/4/det dog/NOUN/0/root",
        r"N (S\N)/N N/N N",
    ),
    "shared-subject": (
        f"{SHE} sang/VERB/0/root and/CCONJ/4/cc ate/VERB/2/conj cake/NOUN/4/obj",
        r"N S\N conj (S\N)/N N",
    ),
    "shared-object": (
        f"{SHE} baked/VERB/0/root and/CCONJ/4/cc ate/VERB/2/conj cake/NOUN/2/obj",
        r"N (S\N)/N conj (S\N)/N N",
    ),
    "subject-relative": (
        f"man/NOUN/0/root who/PRON/3/nsubj/{REL} ate/VERB/1/acl:relcl cake/NOUN/3/obj",
        r"N (N\N)/(S\N) (S\N)/N N",
    ),
    "object-relative": (
        f"cake/NOUN/0/root that/PRON/4/obj/{REL} she/PRON/4/nsubj ate/VERB/1/acl:relcl",
        r"N (N\N)/(S/N) N (S\N)/N",
    ),
    "bare-relative": ("cake/NOUN/0/root she/PRON/3/nsubj ate/VERB/1/acl:relcl", r"N N (S\N)/N"),
    "adjunct-relative": (
        f"day/NOUN/0/root on/ADP/3/case which/PRON/5/obl/{REL} I/PRON/5/nsubj ate/VERB/1/acl:relcl",
        r"N (S/S)/N N N S\N",
    ),
    "verb-first": ("ate/VERB/0/root she/PRON/1/nsubj cake/NOUN/1/obj", "(S/N)/N N N"),
    "postpositions": (
        "inu/NOUN/5/nsubj ga/ADP/1/case niku/NOUN/5/obj o/ADP/3/case tabeta/VERB/0/root",
        r"N PP[ga]\N N PP[o]\N (S\PP[ga])\PP[o]",
    ),
    "labels-of-ones-own": (
        "she/PRON/2/SBJ ate/VERB/0/ROOT cake/NOUN/2/THEME in/ADP/5/P bed/NOUN/2/PLACE",
        r"N (S\N)/N N (S\S)/N N",
    ),
}


@pytest.mark.parametrize(("text", "wanted"), CASES.values(), ids=CASES)
def test_categories_are_those_that_a_linguist_would_write(text, wanted):
    assert categories(text) == wanted


def test_a_final_verb_takes_each_case_in_the_order_of_the_words():
    man, fish = "man/NOUN/3/nsubj/Case=Erg", "fish/NOUN/3/obj/Case=Abs"
    assert categories(f"{man} {fish} ate/VERB/0/root", BASQUE).endswith(r"(S\N[erg])\N[abs]")
    assert categories(f"{fish} {man} ate/VERB/0/root", BASQUE).endswith(r"(S\N[abs])\N[erg]")


def test_the_last_word_of_a_phrase_may_bear_its_case():
    text = "man/NOUN/3/nsubj one/DET/1/det/Case=Abs came/VERB/0/root"
    assert categories(text, BASQUE) == r"N N[abs]\N S\N[abs]"


def test_a_silent_argument_has_its_slot_where_case_or_agreement_shows_it():
    fish = "fish/NOUN/2/obj/Case=Abs"
    assert unary_steps(f"{fish} ate/VERB/0/root/Person[erg]=3", BASQUE) == [r"S\N[erg] => S"]
    assert categories(f"{fish} ate/VERB/0/root", BASQUE) == r"N[abs] S\N[abs]"
    steps = unary_steps("man/NOUN/2/nsubj/Case=Erg ate/VERB/0/root", BASQUE)
    assert steps == [r"(S\N[erg])\N[abs] => S\N[erg]"]


def test_verbs_that_disagree_share_no_subject():
    text = "Ana/PROPN/2/nsubj came/VERB/0/root/Person=3 and/CCONJ/4/cc left/VERB/2/conj/Person="
    assert unary_steps(text + "3") == []
    assert unary_steps(text + "1") == [r"S\N => S"]


CROSSING = {
    "cross-serial": "Jan/PROPN/3/nsubj fish/NOUN/4/obj wants/VERB/0/root eat/VERB/3/xcomp",
    "long-distance": "what/PRON/5/obj you/PRON/3/nsubj say/VERB/0/root he/PRON/5/nsubj "
    "ate/VERB/3/ccomp",
    "extraposed": "men/NOUN/2/nsubj came/VERB/0/root from/ADP/4/case Rome/PROPN/1/nmod",
    "split-adjunct": "great/ADJ/3/amod spoke/VERB/0/root praise/NOUN/2/obl",
}


@pytest.mark.parametrize("text", CROSSING.values(), ids=CROSSING)
def test_composition_gives_crossing_arcs(text):
    assert categories(text)
    assert any("B" in node.rule for node in checked(tree_of(text)).derivation.nodes())


def test_an_arc_that_no_combinator_gives_is_owned_up_to():
    """The displaced word stands between the verb and the phrase that would bring its slot."""
    text = "saw/VERB/0/root old/ADJ/4/amod she/PRON/1/nsubj men/NOUN/1/obj"
    assert checked(tree_of(text)).heads == (0, 1, 1, 1)


def test_further_roots_are_joined():
    derived = checked(tree_of("yes/INTJ/0/root we/PRON/3/nsubj came/VERB/0/root"))
    assert not derived.complete and derived.heads == (0, 3, 1)


def test_a_tree_too_deep_for_the_stack_is_refused():
    def chain(length):
        return tree_of(" ".join(f"say/VERB/{head}/ccomp" for head in range(length)))

    assert checked(chain(MAX_DEPTH)) and derive(chain(MAX_DEPTH + 1)) is None


@pytest.mark.parametrize("projective", [True, False])
def test_any_tree_gets_a_valid_derivation(projective):
    rng = np.random.default_rng(0)
    tags = ["NOUN", "VERB", "PRON", "ADJ", "ADP", "AUX", "CCONJ", "PUNCT", "DET", "ADV", "X"]
    labels = [*UD_RELATIONS, *["nsubj", "obj", "conj", "cc", "case", "acl", "xcomp"] * 3, "mine"]
    features = ["_", "_", "Case=Erg", "Case=Abs", INF, REL, "Person[erg]=1"]

    def attach(heads, start, end, head):
        while start < end:
            stop = int(rng.integers(start, end)) + 1 if head else end
            word = int(rng.integers(start, stop))
            heads[word] = head
            attach(heads, start, word, word + 1)
            attach(heads, word + 1, stop, word + 1)
            start = stop

    for _ in range(400):
        heads = [0] * int(rng.integers(1, 14))
        if projective:
            attach(heads, 0, len(heads), 0)
        else:
            order = rng.permutation(len(heads)).tolist()
            for place, word in enumerate(order[1:], 1):
                heads[word] = order[rng.integers(place)] + 1
        cells = (rng.choice(values, len(heads)) for values in (tags, labels, features))
        text = " ".join(f"w/{t}/{h}/{r}/{f}" for h, t, r, f in zip(heads, *cells, strict=True))
        derived = checked(tree_of(text), BASQUE)
        assert not projective or list(derived.heads) == heads, text
        assert all(Category.parse(str(c)) == c for c in derived.categories), text


def test_the_text_shows_which_obliques_are_selected_and_which_pronouns_are_relative():
    def clause(verb, marker):
        return f"we/PRON/2/nsubj {verb}/VERB/0/root {marker}/ADP/4/case it/PRON/2/obl"

    relative = "man/NOUN/0/root who/PRON/3/nsubj left/VERB/1/acl"
    text = [clause("rely", "on")] * 6 + [clause(f"verb{n % 8}", "in") for n in range(40)]
    valency = Valency.of(list(map(tree_of, [*text, clause("sit", "on"), relative])))
    assert categories(clause("rely", "on"), valency) == r"N (S\N)/PP[on] PP[on]/N N"
    for adjunct in (clause("sit", "on"), clause("verb1", "in")):
        assert categories(adjunct, valency) == r"N S\N (S\S)/N N"
    assert categories(relative, valency) == r"N (N\N)/(S\N) S\N"
    assert Valency.from_json(valency.to_json()) == valency


def test_case_counts_only_where_nouns_show_it():
    pronouns = tree_of("she/PRON/2/nsubj/Case=Nom saw/VERB/0/root dogs/NOUN/2/obj")
    nouns = tree_of("man/NOUN/3/nsubj/Case=Erg fish/NOUN/3/obj/Case=Abs ate/VERB/0/root")
    alone = tree_of("man/NOUN/2/nsubj/Case=Abs came/VERB/0/root")
    assert not Valency.of([pronouns]).shows_case
    assert Valency.of([nouns, alone]).ergative == ERG
