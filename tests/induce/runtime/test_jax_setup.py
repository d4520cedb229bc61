"""The library changes JAX's settings only when it is asked to."""

import json
import os
import subprocess
import sys

import pytest

PROGRAM = """
import json, sys, jax, induce
before = dict(jax.config.values)
{work}
print(json.dumps({{k: v for k, v in jax.config.values.items() if v != before[k]}}))
"""


def changed_settings(tmp_path, work, **variables):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(work=work)],
        env=os.environ | {"HDP_CCG_CACHE": str(tmp_path / "cache")} | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


@pytest.mark.slow
def test_training_and_parsing_change_nothing_unasked(tmp_path, toy):
    work = f"t = list(induce.read_corpus({str(toy)!r})); list(induce.induce_grammar(t).parse(t))"
    cluster = {"HDP_CCG_COORDINATOR": "127.0.0.1:9", "HDP_CCG_PROCESSES": "2", "HDP_CCG_RANK": "1"}
    changed, messages = changed_settings(tmp_path, work, **cluster)
    assert changed == {} and not (tmp_path / "cache").exists()
    assert "call induce.configure()" in messages


@pytest.mark.skipif(sys.platform != "linux", reason="platform: HDP_CCG_CACHE moves code on Linux")
def test_configure_keeps_the_users_own_settings(tmp_path):
    changed, _ = changed_settings(tmp_path, "induce.configure()", JAX_NUM_CPU_DEVICES="3")
    assert changed == {} and (tmp_path / "cache" / "compiled").is_dir()
