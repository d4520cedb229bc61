"""The draws of MCMC: their labels, their file, how long chains run, and what ArviZ reads."""

import json
import warnings
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import jax
import numpy as np
import pytest
from numpyro.infer import MCMC

from induce import InputError, Problem, Settings, induce_grammar, read_corpus
from induce.inference import mcmc
from induce.inference.diagnostics import disagreements, needs_more_sweeps
from induce.inference.draws import WATCHED, Draws
from induce.inference.labels import cell_labels, coordinates
from models.gibbs import BlockedGibbs

SHORT = Settings(inference="mcmc", warmup=10, draws=10, extensions=2)


@pytest.fixture(scope="module")
def arviz():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)  # ArviZ 0.23 announces its next version
        import arviz
    return arviz


def test_every_cell_has_a_label_of_its_own_that_names_its_row(toy_grammar):
    space, posterior = toy_grammar._space, toy_grammar._posterior
    assert all(len(set(labels)) == len(labels) for labels in coordinates(space).values())
    assert len(coordinates(space)["word_breaks_cell"]) == len(posterior.breaks["word_breaks"])
    means, labels = posterior.means(space.structure), cell_labels(space)
    for name in means:
        totals = Counter()
        for label, mean in zip(labels[name], means[name], strict=True):
            totals[label.partition(" | ")[2]] += mean
        np.testing.assert_allclose(list(totals.values()), 1, rtol=1e-4)
    used = {label: posterior.counts[n][i] for n in labels for i, label in enumerate(labels[n])}
    assert used["the | N/N, DET"] > 5 and used["DET | N/N DET"] > 5
    assert used["N/N DET | N NOUN, head right"] > 5 and used["S VERB | root"] > 5


def test_arviz_reads_any_labels_and_equal_draws_give_equal_files(arviz, tmp_path):
    random, labels = np.random.default_rng(0), ["N/N | 名詞", "S\\N | a\0b", "N | \udc80"]
    values = {WATCHED[0]: random.random((2, 6)), "category": random.random((2, 6, 3))}
    draws = Draws(values, {"category": labels})
    (tmp_path / "draws.nc").write_bytes(draws.to_netcdf())
    category = arviz.from_netcdf(tmp_path / "draws.nc").posterior["category"]
    assert category.dims == ("chain", "draw", "category_cell")
    assert category.category_cell.values.tolist() == [labels[0], "S\\N | a\ufffdb", "N | ?"]
    np.testing.assert_array_equal(category.sel(category_cell=labels[0]), values["category"][..., 0])
    assert draws.to_netcdf() == (tmp_path / "draws.nc").read_bytes()


def test_a_grammar_without_draws_says_so(toy_grammar, toy_run, tmp_path):
    assert not (toy_run / "draws.nc").exists()
    with pytest.raises(InputError, match="MCMC has just trained"):
        toy_grammar.save_draws(tmp_path / "draws.nc")


def test_chains_go_on_while_they_differ_or_crawl():
    noise = np.random.default_rng(0).normal(size=(3, 2, 200))
    assert not needs_more_sweeps(noise) and not needs_more_sweeps(np.ones_like(noise))
    assert needs_more_sweeps(noise + np.array([[0], [2]]))
    assert needs_more_sweeps(noise / 10 + np.sin(np.arange(200) * np.pi / 50))


def test_single_probabilities_on_which_chains_differ_are_counted_and_named():
    shares = np.random.default_rng(0).uniform(0.2, 0.3, (2, 100, 5))
    shares[0, :, 1] += 0.2
    shares[..., 2], shares[..., 3], shares[..., 4] = [[0], [1]], 1, [[0], [0.001]]
    labels = ["mixed", "apart", "stuck", "constant", "rare"]
    assert disagreements(Draws({"category": shares}, {"category": labels})) == {
        "probabilities": 3,
        "above_r_hat_limit": 2,
        "worst_categories": ["stuck", "apart"],
    }


@pytest.mark.slow
def test_a_run_saves_the_draws_that_it_judged_and_the_next_removes_them(
    arviz, induce, toy, tmp_path
):
    induce("--train", toy, "--out", tmp_path, "--inference", "mcmc", "--warmup", 20, "--draws", 30)
    posterior = arviz.from_netcdf(tmp_path / "draws.nc").posterior.load()
    diagnostics = json.loads((tmp_path / "metrics.json").read_text("utf-8"))["diagnostics"]
    for name in WATCHED:
        r_hat = arviz.rhat(posterior[name].values, method="split")
        assert r_hat == pytest.approx(diagnostics["mcmc"][name]["r_hat"])
    assert posterior["p_root"].shape[:2] == (2, 30)
    for name in "root", "tag", "argument":
        assert 0 < posterior[f"p_{name}"].std("draw").max() < 0.5
    np.testing.assert_allclose(posterior["p_root"].sum("p_root_cell"), 1, rtol=1e-4)
    np.testing.assert_allclose(posterior["base_tag"].sum("base_tag_cell"), 1, rtol=1e-4)
    assert posterior["category"].sel(category_cell="N/N | DET").mean() > 0.9
    assert posterior["p_word"].sel(p_word_cell="the | N/N, DET").mean() > 0.3
    assert "single probabilities" in (tmp_path / "report.html").read_text("utf-8")
    induce("--train", toy, "--out", tmp_path)
    assert not list(tmp_path.glob("draws*"))


@pytest.mark.slow
def test_an_extension_is_a_longer_run_that_stops_at_the_cap_and_resumes(toy, tmp_path, monkeypatch):
    sentences, checkpoint = list(read_corpus(toy)), tmp_path / "checkpoint.npz"
    monkeypatch.setattr(mcmc, "needs_more_sweeps", lambda _: False)
    assert induce_grammar(sentences, SHORT).diagnostics["chains"]["sweeps"] == 20
    monkeypatch.setattr(mcmc, "needs_more_sweeps", lambda _: True)
    whole = induce_grammar(sentences, SHORT)
    assert [whole.diagnostics["chains"][key] for key in ("sweeps", "thinning")] == [80, 4]
    # The same chains, unthinned: the last 40 of their 80 sweeps hold the extension's draws.
    unthinned = induce_grammar(sentences, replace(SHORT, draws=70, extensions=0))
    for name, values in whole._posterior.draws.values.items():
        np.testing.assert_array_equal(values, unthinned._posterior.draws.values[name][:, 33::4])
    words = whole.diagnostics["training"]["words_derived"]
    assert words == unthinned.diagnostics["training"]["words_derived"]

    monkeypatch.setattr("induce.inference.checkpoint.time", SimpleNamespace(monotonic=lambda: 0.0))
    monkeypatch.setattr("induce.inference.checkpoint.SECONDS_BETWEEN_SAVES", 0)
    # Warm-up counts five steps. These stops fall at the end of the first run, and in the last.
    for stop in 5 + 40, 5 + 100:

        def interrupt(done, total, stop=stop):
            if done == stop:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            induce_grammar(sentences, SHORT, checkpoint=checkpoint, progress=interrupt)
    resumed = induce_grammar(sentences, SHORT, checkpoint=checkpoint)
    assert resumed._posterior.draws.to_netcdf() == whole._posterior.draws.to_netcdf()
    np.testing.assert_array_equal(
        resumed._posterior.counts["word"], whole._posterior.counts["word"]
    )


@pytest.mark.slow
def test_arviz_reads_numpyros_run_of_the_kernel(arviz, toy):
    problem = Problem(list(read_corpus(toy))[:10])
    options = {"num_chains": 2, "chain_method": "vectorized", "progress_bar": False}
    run = MCMC(BlockedGibbs(), num_warmup=4, num_samples=5, **options)
    run.run(jax.random.key(0), problem.structure, problem.batch)
    data = arviz.from_numpyro(run, coords=problem.coords, log_likelihood=True)
    assert data.posterior["tag_breaks"].dims == ("chain", "draw", "tag_breaks_cell")
    assert np.exp(data.posterior["root"].sel(root_cell="S VERB | root")).mean() > 0.3
    # The kernel reports the weight under the draw before, and the model that under this one.
    np.testing.assert_allclose(
        data.log_likelihood["sentences"][:, :-1], data.sample_stats["log_likelihood"][:, 1:], 1e-4
    )
    assert set(arviz.from_numpyro(run).posterior.data_vars) == set(run.get_samples())
