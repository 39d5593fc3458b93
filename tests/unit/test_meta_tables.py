"""Tables with no odds ratio, the columns that are taken, and each stratum's weight."""

import io
import json
import logging

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import cli, tsv
from semgauge import InputError, meta_analyse, read_strata
from semgauge.meta.tables import tables_of
from semgauge.report.figures.meta import forest_plot

FULL = [(20, 10, 10, 20), (30, 15, 12, 25), (40, 22, 19, 31)]
EMPTY = [(30, 10, 0, 0), (0, 500, 0, 50), (19, 0, 0, 0), (0, 0, 0, 0)]


def counts(tables):
    return pd.DataFrame(tables, columns=["n1", "n2", "n3", "n4"]).reset_index(names="label")


@pytest.fixture(params=["file", "frame"])
def analyse(request, write):
    def from_text(text, **model):
        if request.param == "file":
            return meta_analyse(read_strata(write("t.csv", text)), **model)
        return meta_analyse(pd.read_csv(io.StringIO(text)), **model)

    return from_text


@pytest.mark.parametrize("effect", [None, "bootstrap", "delta", "exact"])
def test_a_table_with_an_empty_row_or_column_changes_nothing_and_is_named(effect, caplog):
    analysis = meta_analyse(counts(EMPTY + FULL), effect=effect)
    alone = meta_analyse(counts(FULL), effect=effect)
    pd.testing.assert_frame_equal(analysis.overall, alone.overall)
    pd.testing.assert_frame_equal(analysis.cross_checks, alone.cross_checks)
    assert analysis.shrinkage["median"][4:].tolist() == alone.shrinkage["median"].tolist()
    assert analysis.effects[["y", "sigma", "p_value"]][:4].isna().all(axis=None)
    assert analysis.effects["note"][:2].tolist() == [
        "not estimable: empty row",
        "not estimable: empty column",
    ]
    assert "left out of the pool: 0, 1, 2, 3" in caplog.text


@given(st.lists(st.tuples(*[st.integers(0, 2)] * 4), max_size=6), st.booleans())
def test_weights_go_to_the_tables_whose_margins_all_hold_counts(tables, transposed):
    given = counts(FULL + tables)
    if transposed:
        given = given.rename(columns={"n2": "n3", "n3": "n2"})
    weights = meta_analyse(given, effect="delta").effects["weight"]
    assert (weights > 0).tolist() == [
        all((a + b, c + d, a + c, b + d)) for a, b, c, d in FULL + tables
    ]
    assert weights.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "note", "key", "pooled", "drawn"),
    [
        ([], "not estimable", "not_estimable", 3, "not estimable"),
        (["--zero-cells", "add_half"], "kept by the rule add_half", "kept_by_rule", 4, "kept by a"),
    ],
)
def test_every_output_shows_it(tmp_path, options, note, key, pooled, drawn):
    counts([EMPTY[0], *FULL]).to_csv(tmp_path / "t.csv", index=False)
    words = ["meta", tmp_path / "t.csv", "--effect", "delta", *options]
    assert tsv(cli(*words).stdout)["note"].dropna().tolist() == [f"{note}: empty row"]
    result = json.loads(cli(*words, "--json", "--leave-one-out", "--output", tmp_path).stdout)
    assert result[key] == ["0"]
    assert result["k"] == len(result["weights"]) == len(result["leave_one_out"]) == pooled
    row = tsv(tmp_path / "strata.tsv").iloc[0]
    assert row["note"] == f"{note}: empty row"
    assert row["odds_ratio"] == pytest.approx(30.5 / 10.5 if options else np.nan, nan_ok=True)
    assert drawn in (tmp_path / "forest_plot.svg").read_text()


def test_a_large_forest_plot_counts_those_that_are_not_estimable():
    tables = tables_of(meta_analyse(counts(FULL * 40 + EMPTY), effect="delta"))
    figure = forest_plot(tables["strata"], tables["posterior"])
    assert "the last 4 are not estimable" in figure.axes[0].get_ylabel()


def test_under_the_exact_likelihood_a_kept_table_has_no_weight():
    analysis = meta_analyse(counts([EMPTY[1], *FULL]), effect="exact", zero_cells="paper")
    assert analysis.effects.loc[0, ["weight", "note"]].tolist() == [
        0,
        "kept by the rule paper: empty column",
    ]
    with pytest.raises(InputError, match="Did you mean 'paper'"):
        meta_analyse(counts(FULL), effect="exact", zero_cells="papr")


def test_weights_by_hand(analyse):
    """This prior holds tau at 1, so the precisions are 1/2, 1/4 and 1/4."""
    analysis = analyse("study,yi,vi\na,0,1\nb,1,3\nc,3,3\n", tau_prior="log_normal:0,0.001")
    assert analysis.effects["weight"].tolist() == pytest.approx([0.5, 0.25, 0.25], abs=1e-5)
    assert analysis.overall.loc["mu", "mean"] == pytest.approx(1, abs=1e-5)


def test_events_and_totals(analyse, caplog):
    """The first BCG trial (Colditz et al. 1994) has 4 cases in 123, and 11 in 139."""
    with caplog.at_level(logging.INFO, "semgauge"):
        row = analyse("trial,n2i,ai,n1i,ci\nAronson,139,4,123,11\n", effect="delta").effects.iloc[0]
    assert row[["n1", "n2", "n3", "n4"]].tolist() == [4, 119, 11, 128]
    assert [row["y"], row["sigma"] ** 2] == pytest.approx([-0.9387, 0.3571], abs=1e-4)
    assert "took ai, n1i, ci, n2i as each arm's events and total, and trial as" in caplog.text


@pytest.mark.parametrize("strays", ["y,n", "y,se", "y,sigma", "se,effect", "ai,n1i,ci,n2i"])
def test_yi_and_vi_win_over_other_columns(analyse, caplog, strays):
    cells = ",".join("9" for _ in strays.split(","))
    effects = analyse(f"{strays},yi,vi\n{cells},-1.5,0.25\n{cells},-1,4\n").effects
    assert effects[["y", "sigma"]].to_numpy().tolist() == [[-1.5, 0.5], [-1, 2]]
    assert "took yi, vi" in caplog.text


@pytest.mark.parametrize("missing", ["NA", "", "NaN", "n/a", "#N/A", "."])
def test_repeated_labels_stay_and_rows_with_na_go(analyse, caplog, missing):
    effects = analyse(f"study,yi,vi\na,1,1\nb,2,{missing}\na,3,4\n").effects
    assert effects[["label", "y"]].to_numpy().tolist() == [["a", 1], ["a", 3]]
    assert "Left out 1 of 3 rows" in caplog.text and "(b)" in caplog.text
    assert "Repeated labels" in caplog.text


def test_pooled_rows_are_no_strata_under_subgroups_or_above_a_footnote(write):
    text = "study,yi,vi\na,1,1\nOverall,1,1\nb,2,1\nOverall,2,1\nFrom a review,,\n"
    assert read_strata(write("t.csv", text))["label"].tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("labels", "kept", "doubted"),
    [
        ("a|b|Total", "a|b", ""),
        ("Overall|a|Overall|b|Overall", "a|b", ""),
        ("a|Overall (men)|b|OVERALL (women)", "a|b", ""),
        ("a|Pooled|b|RE Model", "a|Pooled|b", "Pooled"),
        ("Combined|b|Combined|c|Combined", "Combined|b|Combined|c", "Combined, Combined"),
    ],
)
def test_a_files_totals_are_left_out_or_doubted(write, caplog, labels, kept, doubted):
    text = "study,yi,vi\n" + "".join(f"{label},1,1\n" for label in labels.split("|"))
    found = meta_analyse(read_strata(write("t.csv", text)))
    assert found.effects["label"].tolist() == kept.split("|")
    assert caplog.text.count("row of totals") == labels.count("|") - kept.count("|")
    assert (f"like totals: {doubted}" in caplog.text) == bool(doubted)


def test_a_dataframe_keeps_every_row_and_doubts_a_total(caplog):
    frame = pd.DataFrame({"label": ["Drug", "Talk", "Combined"], "y": [0, 0.3, 0.9], "sigma": 0.3})
    assert meta_analyse(frame).overall.loc["mu", "median"] == pytest.approx(0.4, abs=1e-3)
    assert "labelled like totals: Combined" in caplog.text


@pytest.mark.parametrize("last", [(30, 10, 0, 0), (30, 10, 0, 9)])
def test_the_recorded_rules_give_the_same_fit_again(last):
    rows = [("a", 30, 10, 8, 20), ("b", 20, 15, 9, 30), ("c", *last)]
    counts = pd.DataFrame(rows, columns=["label", "n1", "n2", "n3", "n4"])
    first = meta_analyse(counts).to_dict()
    again = meta_analyse(counts, effect=first["effect"], zero_cells=first["zero_cells"]).to_dict()
    assert again["mu"] == first["mu"]
