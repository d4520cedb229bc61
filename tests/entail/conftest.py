"""A made-up corpus in which every general word is used wherever its hyponyms are."""

import io
import logging
import signal
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from itertools import product
from types import SimpleNamespace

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


@pytest.fixture
def entail(monkeypatch):
    """`entail("score", ..., status=0)` checks the exit status, and returns what was printed."""
    from entail.cli import main

    def run(*words, status=0):
        out, err, on_kill = io.StringIO(), io.StringIO(), signal.getsignal(signal.SIGTERM)
        monkeypatch.setattr(sys, "argv", ["entail", *map(str, words)])
        for logger in map(logging.getLogger, ("induce", "entail")):
            for name in ("handlers", "propagate", "level"):
                monkeypatch.setattr(logger, name, getattr(logger, name))
        with (
            warnings.catch_warnings(),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as stop,
        ):
            main()
        signal.signal(signal.SIGTERM, on_kill)
        assert stop.value.code == status, err.getvalue()
        return SimpleNamespace(out=out.getvalue(), err=err.getvalue())

    return run


@pytest.fixture(scope="session")
def same_space():
    def check(one, other):
        assert (one.lemmas, one.tags, one.forms) == (other.lemmas, other.tags, other.forms)
        assert (one.counts != other.counts).nnz == 0
        assert one.totals.tolist() == other.totals.tolist()
        for shape, table in one.attested.items():
            assert [c.tolist() for c in table] == [c.tolist() for c in other.attested[shape]]

    return check
