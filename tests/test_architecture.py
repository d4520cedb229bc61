"""The layout that docs/architecture.md describes, and its four recipes."""

import ast
import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import jax.numpy as jnp
import pytest

from entail import Pair, Settings, Space, evaluate, score
from entail.composition import MODELS, Model
from entail.measures import MEASURES
from induce.heads import SCHEMES
from induce.output import FORMATS

ROOT = Path(__file__).parent.parent
SOURCES = [path for name in ("induce", "entail", "models") for path in (ROOT / name).rglob("*.py")]
PAIRS = [Pair("sings aria", "performs music", True), Pair("performs music", "sings aria", False)]


def test_no_modules_import_each_other():
    """`lint-imports` checks the layers, and this the modules within each."""
    graph = grimp.build_graph("induce", "entail", "models", cache_dir=None)
    # `lazy_names` lets a package export what its modules define.
    modules = [name for name in graph.modules if not graph.find_children(name)]
    order = TopologicalSorter({m: graph.find_modules_directly_imported_by(m) for m in modules})
    assert set(order.static_order()) >= set(modules)


def test_a_class_name_has_one_meaning():
    nodes = (n for path in SOURCES for n in ast.parse(path.read_text("utf-8")).body)
    names = Counter(n.name for n in nodes if isinstance(n, ast.ClassDef) and n.name[0] != "_")
    # Each package exports a `Settings`.
    assert {name for name, count in names.items() if count > 1} == {"Settings"}


@pytest.mark.parametrize("theirs", ["models.py", "models/__init__.py"])
@pytest.mark.parametrize("order", ["import models, induce", "import induce"])
def test_a_users_own_models_stays_theirs(theirs, order, toy_run, tmp_path):
    (tmp_path / theirs).parent.mkdir(exist_ok=True)
    (tmp_path / theirs).write_text("MINE = True")
    (tmp_path / "script.py").write_text(
        f"{order}\nfrom induce import Grammar\nimport models\n"
        f"assert models.MINE and Grammar.load({str(toy_run / 'grammar.npz')!r}).tags"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def stored_space(toy):
    return Space.load(toy.parent / "release-1" / "space.npz")


def test_adding_a_head_scheme(induce, toy, monkeypatch):
    monkeypatch.setitem(SCHEMES, "mine", replace(SCHEMES["ud"], demoted=frozenset()))
    mine, ud = (
        json.loads(induce("--train", toy, "--heads", name, "--json").out) for name in ("mine", "ud")
    )
    assert mine["settings"]["heads"] == "mine"
    assert mine["accuracy"]["all"] < ud["accuracy"]["all"]


def test_adding_an_output_format(induce, toy, toy_run, monkeypatch):
    monkeypatch.setitem(FORMATS, "count", lambda parses: iter([str(len(list(parses)))]))
    sentences = json.loads((toy_run / "metrics.json").read_text())["sentences"]
    assert induce("parse", toy_run, toy, "--format", "count").out == str(sentences)


def test_adding_a_composition_model(stored_space, monkeypatch):
    monkeypatch.setitem(MODELS, "twice", Model(lambda head, *nouns: 2 * (head.vector + sum(nouns))))
    scores = evaluate(stored_space, PAIRS, Settings("log", model="twice")).scores
    assert scores["twice", "cosine"] == pytest.approx(scores["add", "cosine"], abs=1e-5)


def test_adding_a_measure(stored_space, monkeypatch):
    monkeypatch.setitem(MEASURES, "mine", lambda u, v: jnp.minimum(u, v).sum(-1) / u.sum(-1))
    settings = Settings("log", measure="mine")
    scores = evaluate(stored_space, PAIRS, settings).scores
    assert scores["add", "mine"] == pytest.approx(scores["add", "clarke-de"], abs=1e-5)
    assert score(stored_space, *PAIRS[0][:2], settings).forward == pytest.approx(
        scores["add", "mine"][0], abs=1e-5
    )
