"""Training over two real processes on loopback."""

import json
import os
import socket
import subprocess
import sys

import jax
import numpy as np
import pytest

from induce import Grammar, InputError, induce_grammar, read_corpus
from induce.runtime import cluster_tls, hosts

DIES_AT_STEP_FOUR = """
import os, signal, sys
from induce import configure, induce_grammar, read_corpus
from induce.inference.warm_up import STAGES
configure()
def progress(done, total):
    if done == len(STAGES) + 4:
        os.kill(os.getpid(), signal.SIGKILL)
induce_grammar(read_corpus(sys.argv[1]), progress=progress)
"""
JOINS = """
import functools, os, sys
from induce.runtime.cluster_tls import FILES
for name, file in zip(FILES, sys.argv[1:]):
    os.environ.update({name: file}) if file else os.environ.pop(name)
import induce, jax
from induce.runtime import hosts
induce.configure()
initialize = jax.distributed.initialize
jax.distributed.initialize = functools.partial(initialize, initialization_timeout=15)
with hosts.joined():
    processes = jax.process_count()
print(processes)
"""


def run_pair(first, second):
    """Run two ranks, the second with two devices. Return each's status, output and messages."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    shared = {name: value for name, value in os.environ.items() if "_proxy" not in name.lower()}
    shared |= {"HDP_CCG_COORDINATOR": address, "HDP_CCG_PROCESSES": "2"}
    processes = [
        subprocess.Popen(
            [sys.executable, *map(str, words)],
            env=shared | {"HDP_CCG_RANK": str(rank), "JAX_NUM_CPU_DEVICES": str(rank + 1)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        for rank, words in enumerate((first, second))
    ]
    try:
        printed = [process.communicate(timeout=500) for process in processes]
    finally:
        for process in processes:
            process.kill()
    return [(process.returncode, *printed[rank]) for rank, process in enumerate(processes)]


@pytest.mark.slow
def test_a_dead_worker_stops_the_run_which_resumes_to_the_result_of_one_process(toy, tmp_path):
    corpus, out = tmp_path / "corpus.conllu", tmp_path / "run"
    # Enough to give every device a chunk of its own.
    corpus.write_text((toy.read_text() + "\n") * 25)
    command = ["-m", "induce", "--train", corpus, "--test", toy]

    (status, _, messages), _ = run_pair([*command, "--out", out], ["-c", DIES_AT_STEP_FOUR, corpus])
    assert status == 1, messages
    assert "another process of the cluster has stopped" in messages
    assert "Traceback" not in messages
    assert [file.name for file in out.iterdir()] == ["checkpoint.npz"]

    first, second = run_pair([*command, "--out", out], [*command, "--json", "--out", out / "other"])
    assert (first[0], second[0]) == (0, 0), first[2] + second[2]
    assert "Resuming from" in first[2]
    assert first[1].startswith("Lexicon")
    assert not second[1] and not (out / "other").exists()

    together, alone = Grammar.load(out / "grammar.npz"), induce_grammar(read_corpus(corpus))
    steps = min(len(together.elbo), len(alone.elbo))
    np.testing.assert_allclose(together.elbo[:steps], alone.elbo[:steps], rtol=1e-5)
    ours, theirs = together.category_given("word"), alone.category_given("word")
    np.testing.assert_allclose([ours[k][0] for k in ours], [theirs[k][0] for k in ours], atol=1e-3)


@pytest.mark.slow
def test_two_processes_train_from_seed_words(toy, tmp_path):
    sentences = list(read_corpus(toy))
    text = tmp_path / "plain.txt"
    text.write_text("".join(" ".join(sentence.words) + "\n" for sentence in sentences))
    word_for = {tag: word for s in sentences for word, tag in zip(s.words, s.tags, strict=True)}
    seeds = ["--noun-words", word_for["NOUN"], "--verb-words", word_for["VERB"]]
    command = ["-m", "induce", "--train", text, *seeds, "--classes", 6, "--iterations", 3]

    first, second = run_pair(command, command)
    assert (first[0], second[0]) == (0, 0), first[2] + second[2]
    assert first[1].startswith("Lexicon")
    assert not second[1]


@pytest.mark.slow
def test_two_processes_learn_from_trees_as_one_does(induce, toy, tmp_path):
    trees = tmp_path / "trees.conllu"
    trees.write_text("\n\n".join(toy.read_text().split("\n\n")[:8]) + "\n\n")
    options = ["--train", toy, "--trees", trees, "--json"]
    first, second = run_pair(*[["-m", "induce", *options]] * 2)
    assert (first[0], second[0]) == (0, 0), first[2] + second[2]
    together, alone = json.loads(first[1]), json.loads(induce(*options).out)
    assert together["taught"]["trees"] == 8
    assert together["estimated_accuracy"] == pytest.approx(alone["estimated_accuracy"], abs=0.2)


@pytest.mark.slow
def test_processes_with_different_settings_are_refused(toy):
    command = ["-m", "induce", "--train", toy]
    for status, _, messages in run_pair(command, [*command, "--iterations", 3]):
        assert status == 2, messages
        assert "differ in corpus, settings or version" in messages


@pytest.mark.external
@pytest.mark.skipif(jax.__version_info__ < (0, 11, 2), reason="platform: this JAX has no TLS")
def test_with_tls_only_holders_of_a_trusted_certificate_join(certificates, monkeypatch):
    for name, file in zip(cluster_tls.FILES, ("ours.pem", "ours.key", "ours.pem"), strict=True):
        monkeypatch.setenv(name, str(certificates / file))
    member = ["-c", JOINS]
    assert [out for _, out, _ in run_pair(member, member)] == ["2\n", "2\n"]

    monkeypatch.chdir(certificates)
    for stranger in (["other.pem", "other.key", "ours.pem"], ["", "", ""]):
        for status, out, _ in run_pair(member, [*member, *stranger]):
            assert status != 0 and not out


@pytest.mark.parametrize(
    ("values", "named"),
    [
        (("127.0.0.1", "2", "0"), "HDP_CCG_COORDINATOR"),
        (("127.0.0.1:99999", "2", "0"), "HDP_CCG_COORDINATOR"),
        (("", "2", "0"), "HDP_CCG_COORDINATOR"),
        (("127.0.0.1:8476", "2", "2"), "HDP_CCG_RANK"),
        (("127.0.0.1:8476", "two", "0"), "HDP_CCG_PROCESSES"),
        (("127.0.0.1:8476", "2", ""), "HDP_CCG_RANK"),
    ],
)
def test_a_wrong_variable_is_named(monkeypatch, values, named):
    for name, value in zip(hosts.VARIABLES, values, strict=True):
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=named):
        hosts.membership()
