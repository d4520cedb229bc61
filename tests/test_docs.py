"""What the manual shows works: its snippets, options, keys and links."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from induce import read_corpus
from induce.cli import app
from induce.system.cache import nltk_folder

ROOT = Path(__file__).parent.parent
PAGES = {
    path.name: "\n".join(re.findall(r"^```python\n(.*?)^```", path.read_text("utf-8"), re.S | re.M))
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}


def marked(page):
    return pytest.param(page, marks=pytest.mark.data if "entail" in page else pytest.mark.slow)


@pytest.mark.parametrize("page", [marked(page) for page, code in PAGES.items() if code])
def test_snippets_run_without_a_warning(page, induce, toy, toy_run, tmp_path):
    if "entail" in page and not nltk_folder("corpora/wordnet").is_dir():
        pytest.skip("needs NLTK's English corpora")
    for name in ("train", "test", "text", "todo"):
        shutil.copy(toy, tmp_path / f"{name}.conllu")
    shutil.copytree(toy_run, tmp_path / "run")
    (tmp_path / "text.txt").write_text("".join(" ".join(s.words) + "\n" for s in read_corpus(toy)))
    induce("lexicon", toy_run, "--format", "nltk", "--out", tmp_path / "lexicon.txt")
    command = [sys.executable, "-W", "error", "-c", PAGES[page]]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip()


@pytest.mark.parametrize("page", ["commands.md", "teaching.md", "formats.md"])
def test_every_option_that_a_page_names_exists(page):
    top = typer.main.get_command(app)
    commands = [top, *top.commands.values()]
    flags = {flag for command in commands for option in command.params for flag in option.opts}
    named = set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", (ROOT / "docs" / page).read_text("utf-8")))
    assert named and named - {"--help"} <= flags


def test_the_keys_of_the_metrics_are_those_in_the_manual(toy_run):
    section = (ROOT / "docs" / "formats.md").read_text("utf-8").split("## `metrics.json`")[1]
    first_column = " ".join(re.findall(r"^\| (`.*?) \|", section.split("\n## ")[0], re.M))
    metrics = json.loads((toy_run / "metrics.json").read_text())
    assert set(re.findall(r"`(\w+)`", first_column)) == set(metrics)


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    path = ROOT / page if (ROOT / page).exists() else ROOT / "docs" / page
    for file, anchor in re.findall(r"\]\((?!http)([^)# ]*)#?([^) ]*)\)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{file}#{anchor}"
