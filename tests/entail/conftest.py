"""A made-up corpus in which every general word is used wherever its hyponyms are."""

from itertools import product

import pytest

from entail import build_space

SCENES = [
    ("young", "soprano person", "sings performs", "slow", "aria music", "opera stage"),
    ("tall", "drummer person", "plays performs", "loud", "jazz music", "club cellar"),
    ("rich", "lawyer person", "signs writes", "long", "contract document", "office court"),
    ("old", "poet person", "scribbles writes", "short", "letter document", "attic garden"),
]


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    lines = []
    for scene in SCENES:
        for first, subject, verb, second, obj, place in product(*map(str.split, scene)):
            lines += [
                f"{subject}/NOUN {verb}/VERB {obj}/NOUN in/ADP the/DET {place}/NOUN ./PUNCT\n",
                f"the/DET {first}/ADJ {subject}/NOUN {verb}/VERB {second}/ADJ {obj}/NOUN ./PUNCT\n",
            ]
    lines += ["no/DET person/NOUN sings/VERB ./PUNCT\n", "all/DET signs/NOUN fade/VERB ./PUNCT\n"]
    path = tmp_path_factory.mktemp("corpus") / "scenes.txt"
    path.write_text("".join(lines))
    return path


@pytest.fixture(scope="session")
def space_folder(corpus, tmp_path_factory):
    return tmp_path_factory.mktemp("space")


@pytest.fixture(scope="session")
def space(corpus, space_folder):
    return build_space(corpus, space_folder, min_count=1)


@pytest.fixture(scope="session")
def hypernyms():
    table = {"NOUN": {}, "VERB": {}}
    for _, subject, verb, _, obj, _ in SCENES:
        for tag, step in (("NOUN", subject), ("VERB", verb), ("NOUN", obj)):
            table[tag][step.split()[0]] = step.split()[1:]
    return table


@pytest.fixture(scope="session")
def same_space():
    def check(one, other):
        assert (one.lemmas, one.tags, one.forms) == (other.lemmas, other.tags, other.forms)
        assert (one.counts != other.counts).nnz == 0
        assert one.totals.tolist() == other.totals.tolist()
        assert one.syntax.names == other.syntax.names
        assert (one.syntax.counts != other.syntax.counts).nnz == 0
        for shape, table in one.attested.items():
            assert [c.tolist() for c in table] == [c.tolist() for c in other.attested[shape]]

    return check
