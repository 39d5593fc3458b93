"""Systems with several runs, and predictions that come in batches."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import semgauge
from benchmarks import simulation_of_runs as simulation
from helpers import TREE, cli, doubts_in, items, tsv
from semgauge.inference.estimate import Estimate
from semgauge.inference.measure import mean_over_classes
from semgauge.inference.permutation import differences

GOLD = pd.DataFrame({"item": range(40), "term": "T:B", "half": ["early"] * 20 + ["late"] * 20})


def run(right):
    return GOLD[["item"]].assign(term=["T:B"] * right + ["T:D"] * (40 - right))


def scored(systems, **options):
    return semgauge.evaluate(TREE, GOLD, systems, "exact", resamples=200, **options)


def test_a_row_is_the_mean_of_its_runs():
    found = scored({"many": [run(10), run(20), run(30)], "one": run(8)}, by="half")
    table = found.systems.set_index("system")
    assert table.loc["many", ["f1", "runs", "f1_sd", "predicted"]].tolist() == [0.5, 3, 0.25, 40]
    assert table.loc["one", "runs"] == 1
    assert found.runs[["system", "run", "f1"]].round(9).to_numpy().tolist() == [
        *(["many", str(n), n / 4] for n in (1, 2, 3)),
        ["one", "", 0.2],
    ]
    assert found.breakdown["f1"].tolist() == pytest.approx([5 / 6, 1 / 6, 0.4, 0])
    assert found.items.loc[(found.items["item"] == "25"), "f1"].tolist() == [1 / 3, 0]
    assert found.matches.groupby("system")["run"].nunique().tolist() == [3, 1]
    assert "means over runs (3 of many)" in found.provenance["methods"]
    # The items alone would tell them apart, but another run might well do as badly.
    assert not found.differences["significant"][0]
    assert scored({"many": run(20), "one": run(8)}).differences["significant"][0]


def test_runs_that_are_alike_change_nothing():
    once, thrice = (scored({"a": [run(30)] * n, "b": [run(22)] * n}) for n in (1, 3))
    assert "runs" not in once.systems
    assert once.runs.empty
    pd.testing.assert_frame_equal(
        thrice.systems[list(once.systems)], once.systems, check_dtype=False
    )
    pd.testing.assert_frame_equal(thrice.differences, once.differences)


def test_where_only_the_runs_vary_the_test_is_welchs():
    samples = np.array([0.61, 0.66, 0.70, 0.64]), np.array([0.50, 0.58, 0.62])
    rng, groups = np.random.default_rng(0), np.arange(100)
    estimates = [
        Estimate.of_runs(
            [Estimate(value, rng.normal(0, 1e-9, 100), np.full(100, 0.01), True) for value in own],
            [groups] * len(own),
            100,
        )
        for own in samples
    ]
    found, welch = (
        differences(estimates, [groups] * 2, 500, 1),
        stats.ttest_ind(*samples, equal_var=False),
    )
    assert found.p_adjusted[0] == pytest.approx(welch.pvalue)
    assert (found.low[0], found.high[0]) == pytest.approx(tuple(welch.confidence_interval()))


def test_equal_systems_are_seldom_called_different_and_a_real_gap_is_found():
    study = simulation.Study()
    assert 0.02 <= simulation.called_different(study, 0, 300) <= 0.08
    assert simulation.called_different(study, 0, 100, by_items_alone=True) > 0.15
    assert simulation.called_different(study, 0.15, 100) >= 0.8
    assert 0.92 <= simulation.coverage(study, 300) <= 0.98


def test_a_mean_over_classes_leaves_each_group_out_exactly():
    rng = np.random.default_rng(0)
    parts, classes, units = rng.random(60), rng.integers(0, 25, 60), rng.integers(0, 12, 60)
    measure, groups = (
        mean_over_classes(parts, np.ones(60), classes, units, np.ones(12)),
        np.arange(12) // 2,
    )
    kept = (groups[units] != group for group in range(6))
    expected = [pd.Series(parts[own]).groupby(classes[own]).mean().mean() for own in kept]
    assert measure.without_each(groups, 6) == pytest.approx(expected)


def test_every_way_to_give_runs_agrees(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runs = {"seed1": run(10), "seed2": run(25)}
    for name, table in {"gold": GOLD, **runs}.items():
        table.to_csv(f"{name}.tsv", sep="\t", index=False)
    pd.concat(runs, names=["seed"]).reset_index("seed").to_csv("all.tsv", sep="\t", index=False)
    command = ["evaluate", "--gold", "gold.tsv", "--metric", "exact"]
    repeated = cli(
        *command, "--system", "s=seed1.tsv", "--system", "s=seed2.tsv", "--output", "out"
    )
    assert tsv(tmp_path / "out/runs.tsv")["run"].tolist() == list(runs)
    assert cli(*command, "--system", "s=all.tsv", "--column", "run=seed").stdout == repeated.stdout
    dicts = semgauge.Runs(dict(table.to_numpy()) for table in runs.values())
    for given in (["seed1.tsv", "seed2.tsv"], dicts):
        assert semgauge.evaluate(None, GOLD, {"s": given}, "exact").format() == repeated.stdout
        row = semgauge.Evaluator(None, GOLD, "exact").score(given).iloc[0]
        assert row[["f1", "runs"]].tolist() == [35 / 80, 2]
    unnamed = cli(*command, "--system", "all.tsv")
    assert tsv(unnamed.stdout)["doubts"][0] == 1
    assert "run=HEADING" in unnamed.stderr
    (tmp_path / "other").mkdir()
    run(5).to_csv("other/seed1.tsv", sep="\t", index=False)
    same_stem = cli(*command, "--system", "seed1.tsv", "--system", "other/seed1.tsv")
    assert "a different name each time" in same_stem.stderr
    with pytest.raises(semgauge.InputError, match="several runs"):
        semgauge.agree(None, {"a": "all.tsv", "b": "gold.tsv"}, "exact", column="run=seed")


def test_a_run_that_lacks_items_is_named():
    def notices(*runs, **options):
        found = scored({"s": list(runs)}, **options).notices
        return found[found["code"].str.startswith("run_")][["source", "value", "level"]]

    assert notices(run(30), run(30)[:38]).to_numpy().tolist() == [["s, run 2", "38, 39", "doubt"]]
    assert notices(run(30)[1:], run(30)[:39])["level"].tolist() == ["finding"] * 2
    assert notices(run(30), run(30)[:38], items="predicted").empty


SCORED = run(25).assign(score=np.arange(40) / 40)


@pytest.mark.parametrize(
    "form",
    [
        lambda table: table,
        lambda table: table.to_dict("records"),
        lambda table: table.to_dict("list"),
        lambda table: {row.item: {row.term: row.score} for row in table.itertuples()},
        lambda table: table.set_index("item")["term"],
    ],
)
def test_batches_give_what_one_call_on_all_of_them_does(form):
    scorer = semgauge.Evaluator(TREE, GOLD, "jaccard")
    for end in (15, 30, 45):
        scorer.update(batch := form(SCORED[end - 15 : end].copy()))
        if isinstance(batch, dict | list):
            batch.clear()
        pd.testing.assert_frame_equal(scorer.compute(), scorer.score(form(SCORED[:end])))
    assert pickle.loads(pickle.dumps(scorer)).compute()["f1"][0] == (25 + 15 / 4) / 40
    scorer.reset()
    with pytest.raises(semgauge.InputError, match="nothing to score"):
        scorer.compute()


def test_an_item_may_be_spread_over_batches():
    scorer = semgauge.Evaluator(TREE, items(x="BCD"), "exact")
    for batch in ({"x": "T:B"}, {"x": []}, {"x": ["T:C", "T:D"]}):
        scorer.update(batch)
    assert scorer.compute()["f1"][0] == 1
    with pytest.raises(semgauge.InputError, match="of one kind"):
        scorer.update(GOLD)


def test_a_run_that_a_filter_leaves_out_is_no_run():
    table = pd.concat({1: run(10), 2: run(20), 3: run(40)}, names=["seed"]).reset_index("seed")
    for chosen, f1 in (("1", 0.25), ("1,3", 0.625)):
        found = scored({"s": table}, column="run=seed", where={"seed": chosen})
        assert found.systems["f1"][0] == f1


def test_runs_are_never_united_in_silence():
    table = pd.concat({1: run(10), 2: run(20)}, names=["seed"]).reset_index("seed")
    for gold, doubts in ((table, 1), (table.assign(term="T:B"), 0)):
        found = semgauge.Evaluator(TREE, gold, column="run=seed").score(table)
        assert found["doubts"][0] == doubts
    dicts = [dict(run(n).to_numpy()) for n in (10, 20)]
    assert "dicts_united" in set(scored({"s": dicts}).notices["code"])
    assert scored({"s": run(10).to_dict("records")}).systems["doubts"][0] == 0


def test_the_items_add_up_to_the_system_and_a_run_with_no_scores_is_named():
    extra = pd.concat([run(10), pd.DataFrame({"item": [99], "term": "T:B"})]).assign(score=0.5)
    found = scored({"s": [extra, run(20)]})
    assert found.items["predicted"].sum() == found.systems["predicted"][0] == 40.5
    assert "run_without_scores" in set(found.notices["code"])


def test_batches_of_tags_give_the_score_so_far():
    gold = [["B-X", "O"], ["O", "B-X"]]
    scorer = semgauge.Evaluator(None, gold, "exact")
    for sentence, recall in zip(gold, (0.5, 1), strict=True):
        scorer.update([sentence])
        assert scorer.compute()["recall"][0] == recall


def test_a_run_that_only_another_model_has_is_a_doubt():
    seeds = [("m", 1), ("m", 2), ("n", 1), ("n", 2), ("n", 3)]
    table = pd.concat([run(40).assign(model=model, seed=seed) for model, seed in seeds])
    found = scored({"s": table}, column="run=seed", where={"model": "m"})
    assert "run_filtered_out" in doubts_in(found)
    chosen = scored({"s": table}, column="run=seed", where={"model": "m", "seed": "1,2"})
    assert chosen.systems[["f1", "runs"]].iloc[0].tolist() == [1, 2] and not doubts_in(chosen)


def test_folds_given_as_runs_are_a_doubt():
    assert doubts_in(scored({"s": [run(40)[:20], run(40)[20:]]})) == {"run_cut_short"}


def test_runs_whose_files_are_missing_are_named():
    with pytest.raises(semgauge.InputError, match=r"seed1\.tsv"):
        scored({"s": ["seed1.tsv", "seed2.tsv"]})


@pytest.mark.parametrize(
    ("gold", "batches"),
    [
        (pd.Series(["T:A", "T:B", "T:C"]), [pd.Series(["T:A", "T:B"]), pd.Series(["T:C"])]),
        (pd.Series({0: "T:A", 2: "T:C"}), [pd.Series(["T:A", "T:B", "T:C"])[::2]]),
        ({"a": ["401.9", "250.1"]}, [{"a": 401.9}, {"a": 250.1}]),
    ],
)
def test_no_batch_displaces_another(gold, batches):
    evaluator = semgauge.Evaluator(None, gold, "exact")
    for batch in batches:
        evaluator.update(batch)
    assert evaluator.compute()["f1"][0] == 1
