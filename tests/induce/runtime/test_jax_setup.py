"""The library is a guest in a user's program."""

import json
import os
import subprocess
import sys

import pytest

PROGRAM = """
import json, sys, jax, induce
{setup}
before = dict(jax.config.values)
{work}
print(json.dumps({{k: v for k, v in jax.config.values.items() if v != before[k]}}))
"""


def changed_settings(tmp_path, setup, work, **variables):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(setup=setup, work=work)],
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
    changed, messages = changed_settings(tmp_path, "", work, **cluster)
    assert changed == {} and not (tmp_path / "cache").exists()
    assert "call induce.configure()" in messages


@pytest.mark.skipif(sys.platform != "linux", reason="platform: HDP_CCG_CACHE moves code on Linux")
def test_configure_keeps_the_users_own_settings(tmp_path):
    setup = "jax.config.update('jax_persistent_cache_min_compile_time_secs', 5)"
    changed, _ = changed_settings(tmp_path, setup, "induce.configure()", JAX_NUM_CPU_DEVICES="3")
    assert changed == {"jax_compilation_cache_dir": str(tmp_path / "cache" / "compiled")}
