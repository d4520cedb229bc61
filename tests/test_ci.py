"""Missing data or programs fail the CI."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SKIPPING = """
import pytest

@pytest.fixture(scope="module")
def corpus():
    pytest.skip("not in the cache")

@pytest.mark.data
def test_in_a_fixture(corpus): ...

@pytest.mark.external
@pytest.mark.skipif(True, reason="needs a browser")
def test_by_a_mark(): ...

@pytest.mark.slow
def test_by_an_import():
    pytest.importorskip("no_such_module")

@pytest.mark.external
def test_for_the_platform():
    pytest.skip("platform: no namespaces")

@pytest.mark.data
@pytest.mark.xfail
def test_known_to_fail():
    assert False

def test_unmarked():
    pytest.skip("root may write anything")
"""
# Stands in for every program that the script calls. It fails when its command line has $FAILS.
STAND_IN = """#!/bin/sh
echo "CI=$CI ${0##*/} $*"
case "${0##*/} $*" in *"$FAILS"*) exit 1;; esac
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ci", "summary"),
    [("true", "1 failed, 2 skipped, 1 xfailed, 3 errors"), ("", "6 skipped, 1 xfailed")],
)
def test_only_in_ci_a_marked_test_may_not_skip(tmp_path, ci, summary):
    (tmp_path / "test_some.py").write_text(SKIPPING)
    (tmp_path / "test_module.py").write_text("import pytest; pytest.importorskip('no_such_module')")
    options = ["-p", "no_skips", "--continue-on-collection-errors", "--disable-warnings"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env=os.environ | {"CI": ci, "PYTHONPATH": str(ROOT / "tests")},
        capture_output=True,
        text=True,
    )
    assert summary in re.sub(r" \d+ warnings,", "", done.stdout)
    assert done.returncode == (1 if ci else 0)


def test_the_plugin_is_on(pytestconfig):
    assert pytestconfig.pluginmanager.has_plugin("no_skips")


@pytest.mark.skipif(sys.platform != "linux", reason="platform: the script needs GNU timeout")
@pytest.mark.parametrize("fails", ["apt-get update", "apt-get install", "induce data", "nothing"])
def test_a_failed_fetch_fails_the_script(tmp_path, fails):
    programs = dict.fromkeys(
        ["python", "python3", "ruff", "mypy", "lint-imports", "apt-get"], STAND_IN
    )
    for name, script in (programs | {"id": "#!/bin/sh\necho 0"}).items():
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    done = subprocess.run(
        ["bash", ROOT / ".ci" / "run"],
        env={"PATH": f"{tmp_path}:{os.environ['PATH']}", "FAILS": fails},
        capture_output=True,
        text=True,
    )
    passes = fails == "nothing"
    assert (done.returncode == 0) == passes
    assert ("CI=true python -m pytest -m data or external" in done.stdout) == passes
