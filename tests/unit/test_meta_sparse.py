"""The exact likelihood, and advice on data that the paper's defaults do not suit."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from helpers import PUBLISHED, cli
from semgauge import meta_analyse, read_strata
from semgauge.meta.analysis import headline

RARE = [(2, 48, 1, 149), (0, 30, 2, 88), (3, 97, 0, 100), (0, 20, 0, 60), (4, 36, 3, 117)]


def counts(tables):
    return pd.DataFrame(tables, columns=["n1", "n2", "n3", "n4"]).reset_index(names="label")


def test_the_exact_posterior_agrees_with_brute_force_over_scipys_distribution():
    theta, mu = np.linspace(-12, 14, 1301), np.linspace(-3, 5, 161)
    tau = np.arange(0.0125, 2.5, 0.025)
    likelihoods = np.array(
        [
            stats.nchypergeom_fisher.pmf(a, a + b + c + d, a + b, a + c, np.exp(theta))
            for a, b, c, d in RARE
        ]
    )
    normals = stats.norm.pdf(theta, mu[:, None, None], tau[:, None])
    normals /= normals.sum(axis=2, keepdims=True)
    fits = normals @ likelihoods.T
    joint = (
        fits.prod(axis=2) * stats.halfnorm(scale=0.5).pdf(tau) * stats.norm(0, 2).pdf(mu)[:, None]
    )
    evidence = joint.sum() * 0.05 * 0.025
    joint /= joint.sum()
    second = np.einsum("mt,mtx->x", joint / fits[..., 1], normals) * likelihoods[1]

    def quantiles(grid, mass):
        return np.interp([0.025, 0.5, 0.975], np.cumsum(mass) - mass / 2, grid)

    result = meta_analyse(counts(RARE), mu_prior="normal:0,2").to_dict()
    for ours, expected in (
        (result["mu"], quantiles(mu, joint.sum(axis=1))),
        (result["tau"], quantiles(tau, joint.sum(axis=0))),
        (result["predictive"], quantiles(theta, np.einsum("mt,mtx->x", joint, normals))),
        (result["shrinkage"][1], quantiles(theta, second)),
    ):
        low, high = ours["central"]
        assert [low, ours["median"], high] == pytest.approx(expected, abs=0.01)
    assert result["marginal_likelihood"] == pytest.approx(evidence, rel=0.01)
    at_zero = fits[60].prod(axis=1) @ stats.halfnorm(scale=0.5).pdf(tau) * 0.025
    assert result["bayes_factor_mu0"] == pytest.approx(at_zero / evidence, rel=0.01)
    assert result["p_mu_le_0"] == pytest.approx(joint[:60].sum() + joint[60].sum() / 2, abs=1e-3)


def test_on_large_counts_the_exact_likelihood_meets_the_delta_method():
    table = counts(np.array([(3, 4, 2, 7), (5, 4, 2, 3), (1, 4, 2, 9)]) * 10_000)
    exact, delta = (headline(meta_analyse(table, effect=e).overall) for e in ("exact", "delta"))
    assert exact == pytest.approx(delta, abs=0.005)


def test_mostly_sparse_tables_get_it_unless_a_rule_is_named(caplog):
    assert meta_analyse(counts(RARE)).effect == "exact"
    assert "4 of the 4 tables" in caplog.text
    assert meta_analyse(counts(RARE), zero_cells="paper").effect == "bootstrap"
    assert meta_analyse(counts([RARE[0], (9, 9, 9, 9)])).effect == "bootstrap"
    assert meta_analyse(read_strata(PUBLISHED / "conceptnet_counts.tsv")).effect == "bootstrap"
    assert "10 of the 29 tables" in caplog.text


def test_it_fills_every_table_and_key(tmp_path):
    counts(RARE).to_csv(tmp_path / "t.csv", index=False)
    exact, paper = (
        json.loads(cli("meta", tmp_path / "t.csv", "--json", "--leave-one-out", *more).stdout)
        for more in ([], ["--effect", "bootstrap"])
    )
    assert list(exact) == list(paper)
    assert exact["not_estimable"] == paper["not_estimable"] == ["3"]  # no event in either arm
    first = exact["leave_one_out"][0]
    assert first["mu"] == pytest.approx(meta_analyse(counts(RARE[1:])).overall["median"]["mu"])


@pytest.mark.parametrize("tau_prior", ["half_normal:0.5", "half_cauchy:1"])
def test_no_events_are_no_evidence(tau_prior, caplog):
    mu = meta_analyse(counts([(0, 50, 0, 150)] * 5), tau_prior=tau_prior).overall.loc["mu"]
    assert mu[["lower", "median", "upper"]].tolist() == pytest.approx([-5.53, 0, 5.53], abs=0.03)
    assert "Too few events" in caplog.text
    assert "No table is estimable" in caplog.text


@pytest.mark.parametrize(
    ("scale", "advice"), [(1, "half_normal:80"), (1e-5, "half_normal:0.0008"), (0.01, None)]
)
def test_a_prior_off_the_datas_scale_gets_a_scale_to_use(scale, advice, caplog):
    y, sigma = np.array([[120, 250, 20, 180, 60], [40, 45, 50, 35, 30]]) * scale
    meta_analyse(pd.DataFrame({"study": list("abcde"), "yi": y, "vi": sigma**2}))
    assert advice in caplog.text if advice else not caplog.text
