"""Installed from a wheel or a git URL, the commands run beside a user's own `models.py`."""

import os
import re
import site
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_no_pin_shuts_out_the_newest_jax():
    """JAX 0.12.2 needs Python 3.12 and ml-dtypes 0.7.0."""
    newest = {"jax": "0.12.2", "ml-dtypes": "0.7.0", "numpy": "2.5"}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for pin in map(Requirement, project["dependencies"]):
        if pin.name in newest and (
            not pin.marker or pin.marker.evaluate({"python_version": "3.12"})
        ):
            assert newest[pin.name] in pin.specifier, pin


def test_the_version_and_the_licence_agree_everywhere(induce):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    citation = (ROOT / "CITATION.cff").read_text("utf-8").splitlines()
    assert {f"version: {project['version']}", f"license: {project['license']}"} <= set(citation)
    assert induce("--version").out == f"hdp-ccg {project['version']}\n"


@pytest.mark.external
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_commands_run(source, toy, tmp_path):
    if source == "wheel":
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("needs a git checkout")

    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    python, scripts = Path(paths["scripts"], "python"), Path(paths["scripts"])
    run(*PIP, "--python", python, "install", "--no-deps", package)
    # The dependencies are borrowed from this environment. Its own .pth files are not followed.
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    work = tmp_path / "work"
    work.mkdir()
    (work / "models.py").write_text("raise SystemExit('imported the wrong models')")
    options = {"cwd": work, "env": {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}}
    assert paths["purelib"] in run(python, "-c", "import induce; print(induce.__file__)", **options)
    assert "hebrew" in run(scripts / "induce", "data", **options)
    assert "Usage" in run(scripts / "entail", "--help", **options)
    assert "Usage" in run(python, "-m", "entail", "--help", **options)
    run(python, "-m", "induce", "--train", toy, "--out", "run", **options)
    assert "Word order" in (work / "run" / "report.html").read_text("utf-8")
    assert "N/N" in run(scripts / "induce", "lexicon", "run", **options)

    # The tutorial: a glossed text, the editor, a treebank, a sketch, and a parser on every core.
    induce, text = scripts / "induce", ROOT / "examples" / "velmuri.txt"
    command = [induce, "edit", "project", text, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as editor:
        try:
            address, browser = editor.stdout.readline().strip(), requests.Session()
            browser.trust_env = False
            page = browser.get(address, timeout=30)
            assert page.ok and "Check trees" in page.text
            for file in re.findall(r'(?:src|href)="(/[^"]+)"', page.text):
                assert browser.get(urljoin(address, file), timeout=30).ok, file
        finally:
            editor.terminate()
    assert "Gloss=woman-ERG" in run(induce, "export", "project", **options)
    assert "Word order" in run(induce, "sketch", "project", **options)
    (work / "long.txt").write_text("Melaku lomo tapan.\n" * 8000)
    parsed = run(induce, "parse", "project", "long.txt", "--jobs", "2", **options)
    assert parsed.count("# sent_id") == 8000
