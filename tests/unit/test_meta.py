import json
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from helpers import PUBLISHED, tsv
from semgauge import InputError, meta_analyse, read_strata
from semgauge.meta.analysis import headline
from semgauge.meta.priors import parse_tau_prior


def effects(y, sigma):
    return pd.DataFrame({"label": range(len(y)), "y": y, "sigma": sigma})


def counts(*tables):
    return pd.DataFrame(tables, columns=["n1", "n2", "n3", "n4"]).reset_index(names="label")


@pytest.fixture(scope="module")
def paper():
    return read_strata(PUBLISHED / "conceptnet_counts.tsv")


def test_the_papers_prior_table(paper):
    for prior, printed in tsv(PUBLISHED / "conceptnet_priors.tsv").set_index("prior").iterrows():
        ours = meta_analyse(paper, tau_prior=prior, zero_cells="paper")
        assert headline(ours.overall) == pytest.approx(printed.to_dict(), abs=0.005)


def test_the_papers_relations_and_the_right_null(paper):
    ours = meta_analyse(paper, zero_cells="paper").effects.set_index("label")
    printed = tsv(PUBLISHED / "conceptnet_relations.tsv").set_index("relation")["estimate"]
    assert ours["y"][printed.index].tolist() == pytest.approx(printed.tolist(), abs=0.05)
    assert (ours["p_value"] < 0.05).sum() == 17


def test_cross_checks_agree_with_metafor(paper):
    """From metafor 3.8-1: rma with REML and DL, and rma.glmm with UM.FS and UM.RS."""
    analysis = meta_analyse(paper, effect="delta", zero_cells="add_one")
    checks = analysis.cross_checks[["mu", "se", "tau"]].to_numpy()
    assert checks[:2] == pytest.approx(
        np.array([[1.298038, 0.121081, 0.517484], [1.322682, 0.093213, 0.365858]]), abs=2e-6
    )
    assert checks[2:] == pytest.approx(
        np.array([[1.331313, 0.117252, 0.488615], [1.322209, 0.119797, 0.505225]]), abs=1e-3
    )
    assert analysis.to_dict()["q"]["statistic"] == pytest.approx(171.7160076)


def test_the_exact_bootstrap_is_the_full_enumeration():
    resamples = list(product(range(1, 7), range(1, 9)))
    weights = [stats.binom.pmf(a, 7, 3 / 7) * stats.binom.pmf(c, 9, 2 / 9) for a, c in resamples]
    values = np.array([np.log(a / (7 - a) * (9 - c) / c) for a, c in resamples])
    mean = np.average(values, weights=weights)
    sd = np.sqrt(np.average((values - mean) ** 2, weights=weights))
    assert meta_analyse(counts((3, 4, 2, 7)), effect="bootstrap").effects.loc[
        0, ["y", "sigma"]
    ].tolist() == pytest.approx([mean, sd])


@pytest.mark.parametrize("scale", [10**6, 10**12])
def test_with_huge_counts_the_bootstrap_meets_the_delta_method(scale):
    table = counts(np.array([3, 4, 2, 7]) * scale)
    one, other = (
        meta_analyse(table, effect=e).effects.loc[0, ["y", "sigma"]].tolist()
        for e in ("bootstrap", "delta")
    )
    assert one == pytest.approx(other, rel=1e-5)


@pytest.mark.parametrize(
    ("rule", "odds_ratio"),
    [
        ("paper", 1 / 4 / 2),
        ("add_one", 1 / 6 / (5 / 3)),
        ("add_half", 0.5 / 5.5 / (4.5 / 2.5)),
        ("drop", 4),
    ],
)
def test_rules_for_zero_cells(rule, odds_ratio):
    analysis = meta_analyse(counts((0, 5, 4, 2), (4, 2, 2, 4)), effect="delta", zero_cells=rule)
    assert analysis.effects["y"][0] == pytest.approx(np.log(odds_ratio))


@pytest.mark.parametrize(
    ("prior", "peer"),
    [
        ("half_normal:0.7", stats.halfnorm(scale=0.7).pdf),
        ("half_cauchy:2", stats.halfcauchy(scale=2).pdf),
        ("log_normal:-1,0.5", stats.lognorm(0.5, scale=np.exp(-1)).pdf),
        ("sqrt_inverse_gamma:2,0.3", lambda t: 2 * t * stats.invgamma(2, scale=0.3).pdf(t**2)),
    ],
)
def test_the_posterior_agrees_with_brute_force(prior, peer):
    y, sigma = np.array([0.1, 1.4, -0.3, 0.9]), np.array([0.3, 0.5, 0.2, 0.8])
    grid = np.linspace(0.01, 3, 20)
    assert np.exp(parse_tau_prior(prior).log_density(grid)) == pytest.approx(peer(grid))

    def joint(tau, mu_variance=4):
        covariance = np.diag(sigma**2 + tau**2) + mu_variance
        return peer(tau) * stats.multivariate_normal(cov=covariance).pdf(y)

    def area(function, end=200):
        return integrate.quad(function, 0, end, points=[min(end, 1) / 2], limit=200)[0]

    result = meta_analyse(effects(y, sigma), tau_prior=prior, mu_prior="normal:0,2").to_dict()
    evidence, (low, high) = area(joint), result["tau"]["shortest"]
    assert result["marginal_likelihood"] == pytest.approx(evidence, rel=1e-6)
    assert result["bayes_factor_mu0"] == pytest.approx(
        area(lambda t: joint(t, 0)) / evidence, rel=1e-5
    )
    assert result["tau"]["mean"] == pytest.approx(area(lambda t: t * joint(t)) / evidence, rel=1e-5)
    assert area(joint, result["tau"]["median"]) / evidence == pytest.approx(0.5, abs=1e-5)
    assert (area(joint, high) - (low and area(joint, low))) / evidence == pytest.approx(
        0.95, abs=1e-5
    )
    assert low == 0 or joint(low) == pytest.approx(joint(high), rel=1e-2)


def test_with_one_stratum_tau_keeps_its_prior():
    tau = meta_analyse(effects([1], [0.3]), tau_prior="half_normal:2").to_dict()["tau"]
    prior = stats.halfnorm(scale=2)
    assert [tau["mode"], tau["median"], tau["sd"], *tau["shortest"]] == pytest.approx(
        [0, prior.median(), prior.std(), 0, prior.ppf(0.95)], abs=1e-4
    )


def test_infinite_moments_are_reported_as_such():
    result = meta_analyse(effects([0, 1], [0.3, 0.5]), tau_prior="half_cauchy:1").to_dict()
    assert [result[name]["sd"] for name in ("tau", "mu", "predictive")] == ["Infinity"] * 3
    assert np.isfinite([result["tau"]["mean"], result["shrinkage"][0]["sd"]]).all()
    assert result["bayes_factor_tau0"] is None
    assert json.loads(json.dumps(result, allow_nan=False)) == result


def test_a_bimodal_tau_has_its_mode_at_the_higher_peak():
    analysis = meta_analyse(effects([-0.9, 0, 0.9, 0.1], [0.3] * 4), tau_prior="Gamma (0.5)")
    density = analysis.tau_density(20_000).set_index("tau")["posterior"]
    assert ((density.diff() > 0) & (density.diff(-1) > 0)).sum() == 2
    assert analysis.overall.loc["tau", "mode"] == pytest.approx(density.idxmax(), abs=1e-3)


strata = st.lists(st.tuples(st.floats(-50, 50), st.floats(0.01, 20)), min_size=3, max_size=8)


@given(strata, st.sampled_from([1e-6, 1, 1e6]), st.sampled_from(["half_normal", "half_cauchy"]))
def test_results_follow_the_scale_and_ignore_the_order(rows, scale, family):
    y, sigma = np.array(rows).T
    plain = meta_analyse(effects(y, sigma), tau_prior=f"{family}:1")
    scaled = meta_analyse(
        effects(y[::-1] * scale, sigma[::-1] * scale), tau_prior=f"{family}:{scale}"
    )
    for ours, theirs in (
        (plain.overall, scaled.overall),
        (plain.shrinkage, scaled.shrinkage[::-1]),
    ):
        columns, width = (
            ["median", "mean", "sd", "lower", "upper"],
            ours["central_upper"] - ours["central_lower"],
        )
        assert (
            1e-3 * width.to_numpy()
            >= np.abs(ours[columns].to_numpy() - theirs[columns].to_numpy() / scale).T
        ).all()
        assert (ours["upper"] - ours["lower"] <= width * (1 + 1e-4)).all()


def test_thousands_of_strata_recover_the_truth():
    rng = np.random.default_rng(0)
    sigma = rng.uniform(0.1, 1, 3000)
    overall = meta_analyse(effects(rng.normal(1, np.hypot(sigma, 0.5)), sigma)).overall
    assert overall["median"][["tau", "mu"]].tolist() == pytest.approx([0.5, 1], abs=0.04)


def test_leave_one_out_is_the_fit_without_that_stratum(paper):
    row = meta_analyse(paper[:5]).leave_one_out.iloc[0]
    assert row.drop("label").to_dict() == pytest.approx(headline(meta_analyse(paper[1:5]).overall))


def test_a_model_that_the_counts_cannot_fit_is_left_empty(caplog):
    checks = meta_analyse(counts((5, 0, 2, 3), (7, 0, 3, 4))).cross_checks
    assert checks["mu"].isna().tolist() == [False, False, True, True]
    assert "binomial_normal" in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffMy table\r\n\r\nStudy;Y;Sigma\r\na;\u22120,5;0,25\r\n;;\r\nb;1,5;1\r\n",
        '"","study","yi","sei"\n"1","a",-0.5,0.25\n"2","b",1.5e0,1\n',
        "\ty\tsigma\na\t-.5\t 0.25 \nb\t+1.5\t1\nTotal\t1\t1.25\n",
    ],
)
def test_tables_from_spreadsheets(write, content):
    assert read_strata(write("t.csv", content)).to_numpy().tolist() == [
        ["a", -0.5, 0.25],
        ["b", 1.5, 1],
    ]


@pytest.mark.parametrize("cell", ["1,200.5", "1.200,5", "1\u00a0200,5", "1'200.5"])
def test_thousands_separators_beside_a_decimal_mark(write, cell):
    assert read_strata(write("t.csv", f"label;y;sigma\na;{cell};2\n"))["y"].tolist() == [1200.5]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("n1,n2,n3,n4\na,1,2,3,-4", "line 2: n4"),
        ("n1,n2,n3,n4\na,1,2.5,3,4", "line 2: n2"),
        ("n1,n2,n3,n4\na,1,2,3.000,4", "a fraction or thousands"),
        ("n1,n2,n3,n4\na,1,2,3", "line 2: the n4 cell is empty"),
        ("n1,n2,n3,n4\na,0,0,0,0", "No table is estimable"),
        ("n1,n2,n3,n4\na,1,1,1,1", "zero standard error"),
        ("y,sigma\na,1,0", r"line 2 \(a\): sigma"),
        ('y,sigma\na,"1,200",1', "line 2: y"),
        ("y,sigma\na,1,nan", "line 2: sigma"),
        ("ai,n1i,ci,n2i\na,1,5,2,5\nb,6,5,2,5", r"line 3 \(b\): an arm has more events"),
        ("yi,vi\na,1,1\nb,about 2,1", "line 3: yi"),
        ("y,sigma", "0 strata"),
        ("y,spread\na,1,1", "found no header"),
    ],
)
def test_bad_tables_get_a_clear_error(write, rows, message):
    with pytest.raises(InputError, match=message):
        meta_analyse(read_strata(write("t.csv", f"label,{rows}\n")), effect="bootstrap")


@pytest.mark.parametrize(
    ("prior", "message"),
    [
        ("uniform", "improper"),
        ("half_normal", "half_normal:SCALE"),
        ("half_normal:0", "above 0"),
        ("halfnormal:1", "Did you mean"),
    ],
)
def test_bad_priors_get_a_clear_error(prior, message):
    with pytest.raises(InputError, match=message):
        meta_analyse(effects([0, 1], [1, 1]), tau_prior=prior)
