"""The cards on metrics, reproductions and evidence say what their own tables show."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from helpers import PUBLISHED, tsv
from semgauge.metric_tests.advice.rule import shipped
from semgauge.metric_tests.bootstrap import mean_by_group, tied_with_best, with_interval
from semgauge.metric_tests.halves import with_halves
from semgauge.metric_tests.summary import recommend, summary_table
from semgauge.metric_tests.sweep import sweep_tables
from semgauge.report.page import Image, Paragraph, Table
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.advice import advice_sections
from semgauge.report.sections.evidence import evidence_sections
from semgauge.report.sections.metric_tests import metric_tests_section
from semgauge.report.sections.reproduction import reproduction_section
from semgauge.report.sections.sweep import sweep_section

GROUPS = pd.Series(np.arange(1, 41)).astype(str)


class FilesWithoutFigures(RunFiles):
    def image(self, ending, caption):
        return Image(None, caption)


@pytest.fixture
def files(tmp_path):
    """From paths and what they hold: a table, or else JSON."""

    def write(contents, *others):
        for name, content in contents.items():
            (path := tmp_path / name).parent.mkdir(exist_ok=True)
            if isinstance(content, pd.DataFrame):
                content.to_csv(path, sep="\t", index=False)
            else:
                path.write_text(json.dumps(content))
        return FilesWithoutFigures([*(tmp_path / name for name in contents), *others])

    return write


def card(section):
    return " ".join([*section.answer, *section.caveats])


def prose(section):
    return " ".join(block.text for block in section.blocks if isinstance(block, Paragraph))


def open_table(section, caption):
    tables = (block for block in section.blocks if isinstance(block, Table))
    table = next(table for table in tables if table.caption.startswith(caption))
    assert not table.folded
    return table.frame.set_index(table.frame.columns[0])


def wins(design, confirm, seed=0):
    """With noise that cancels within each half."""
    noise = np.random.default_rng(seed).normal(0, 0.03, (10, 2))
    return np.tile([design, confirm], 20) + np.vstack([noise, -noise]).ravel()


def outcome(measure, **contestants):
    """A test's table, from each contestant's true figure on the design and the confirm half."""
    values = np.column_stack([wins(*one, n) for n, one in enumerate(contestants.values())])
    family = {"noise": "control", "fused": "combined", "fused2": "combined"}
    whole = mean_by_group(values, GROUPS, 500, 1)
    table = pd.DataFrame({"metric": list(contestants), "chance": 0.5}).assign(
        family=[family.get(name, "classical") for name in contestants],
        tied_with_best=tied_with_best(*whole),
        **with_interval(measure, *whole),
    )
    return with_halves(table, GROUPS, lambda at: mean_by_group(values[at], GROUPS[at], 500, 1))


def metrics_section(files, **contestants):
    summary = summary_table({"near_miss": outcome("auc", **contestants)})
    notices = pd.DataFrame(columns=["source", "code", "test"])
    tables = {"robustness/summary.tsv": summary, "robustness/notices.tsv": notices}
    return metric_tests_section(files(tables))


def test_the_recommended_metric_has_the_same_figures_on_its_card_and_in_an_open_table(files):
    section = metrics_section(
        files,
        fused=(0.9, 0.85),
        fused2=(0.899, 0.852),
        lin=(0.8, 0.7),
        resnik=(0.6, 0.6),
        noise=(0.5, 0.5),
    )
    table = open_table(section, "The figures that decided")
    assert table["paired test against fused2"].to_dict() == {
        "fused": "cannot be told apart",
        "fused2": "chosen",
        "lin": "behind",
        "noise": "behind",
    }
    limits = re.fullmatch(r"0\.852 \((.*)\)", table.loc["fused2", "confirm half"])[1]
    assert f"AUC is 0.852 (95% interval {limits};" in section.answer[0]
    assert table["design half"][:2].tolist() == pytest.approx([0.9, 0.899])
    assert "scored 0.899 where fused scored 0.900, and a paired test cannot tell" in card(section)
    assert "ahead of 2 of the 3 other metrics, and cannot tell it apart from fused." in card(
        section
    )
    explained = [
        getattr(block, "text", "").count("that is a near miss") for block in section.blocks
    ]
    assert explained.index(1) < [block.kind for block in section.blocks].index("image")


@pytest.mark.parametrize(
    ("metric", "noise", "on_card", "says_why"),
    [
        ("lin", 0.5, "another metric, wang with all relations.* For this one, use lin.", True),
        ("wang", 0.5, "Our general advice, from tests on other data, is wang", False),
        ("lin", 0.9, "^These data cannot recommend.* Follow our general advice", False),
    ],
)
def test_a_corpus_s_choice_is_set_beside_the_general_advice(
    files, metric, noise, on_card, says_why
):
    section = metrics_section(files, **{metric: (0.9, 0.9)}, noise=(noise, noise))
    assert re.search(on_card, card(section))
    assert ("answers another question" in prose(section)) == says_why
    assert ("we do not recommend it" in prose(section)) == (noise == 0.9)


@pytest.mark.parametrize(
    ("wang", "lin", "noise", "expected"),
    [
        (0.9, 0.7, 0.5, "0.900 is the highest estimate, and a paired test puts it ahead"),
        (0.9, 0.899, 0.5, "0.900 is the highest estimate, and a paired test cannot tell it"),
        (0.899, 0.9, 0.5, "0.899 where lin scores 0.900, and a paired test cannot tell them"),
        (0.7, 0.9, 0.5, "0.700 where lin scores 0.900, and a paired test puts it behind"),
        (0.7, 0.701, 0.9, "random vectors have the highest estimate"),
    ],
)
def test_another_test_s_order_comes_with_its_paired_test(wang, lin, noise, expected):
    tests = {
        "near_miss": outcome("auc", wang=(0.9, 0.9), lin=(0.7, 0.7), noise=(0.5, 0.5)),
        "damage": outcome("separation", wang=[wang] * 2, lin=[lin] * 2, noise=[noise] * 2),
    }
    assert expected in recommend(summary_table(tests))[-1]


def test_the_advice_s_card_quotes_the_lead_in_its_open_table(files):
    grounds = shipped().query("metric == 'lin'").assign(lead=0.0, low=-0.1, high=0.1)
    grounds.loc[grounds["test"] == "ratings", ["lead", "low"]] = 0.06, 0.02
    (section,) = advice_sections(files({"advice.tsv": grounds}))
    lead = open_table(section, "The figures that decided").loc["ratings", "lin"]
    assert lead == "0.060 (0.020 to 0.100)"
    assert section.answer[0].startswith("Report F1 by lin")
    assert f"ahead of jaccard by {lead} on ratings." in card(section)


def forests(published=True, **blends):
    """The files of forests whose blend of dot and minkowski has this accuracy, by embedding."""
    alone = pd.DataFrame({"metric": ["dot", "jaccard"], "accuracy": [0.86, 0.775], "f1": 0.8})
    alone = alone.assign(accuracy_sd=0.01, accuracy_random_vectors=[0.88, None])
    alone = alone.assign(accuracy_grouped_folds=0.1, accuracy_exact_match=0.4)
    alone = alone.assign(accuracy_no_similarity=0.1)
    trainers = {"paper": {"trainer": "skipgram"}, "paper_adam": {"trainer": "adam"}, "mine": {}}
    contents = {
        "ontologies/provenance.json": {"settings": {"embeddings": trainers}},
        "robustness/observations.tsv": pd.DataFrame({"gold": ["a", "b"]}),
        "robustness/controls.tsv": alone,
    }
    for name, accuracy in blends.items():
        blend = pd.DataFrame({"metric2": ["minkowski"], "accuracy": accuracy, "accuracy_sd": 0.02})
        blend["gain_over_dot"] = accuracy - 0.86
        if published:
            alone = alone.assign(published_accuracy=[0.87, 0.76], published_f1=0.8)
            blend["published_accuracy"] = 0.89
        suffix = "" if name == "paper" else f".{name}"
        contents[f"robustness/metrics{suffix}.tsv"] = alone
        contents[f"robustness/super_metrics{suffix}.tsv"] = blend
    return contents


@pytest.mark.parametrize(
    ("accuracy", "verdict", "gap"),
    [(0.866, "does not reproduce", "0.0240"), (0.875, "reproduces", "0.0150")],
)
def test_each_table_has_one_verdict_on_the_card_in_the_overview_and_beside_it(
    files, accuracy, verdict, gap
):
    section = reproduction_section(files(forests(paper=accuracy)))
    overview = open_table(section, "The verdicts")
    assert overview.to_numpy().tolist() == [
        ["reproduces", "0.0150", 0.02, 4],
        [verdict, gap, 0.02, 1],
    ]
    for name, row in overview.iterrows():
        said = f"{name} {row['verdict']}: [^.]* is {row['largest gap']}, and the tolerance is 0.02."
        assert re.search(said, card(section)) and re.search(said, prose(section))
    assert ("Table 2" in section.answer[0]) == (verdict != "reproduces")
    assert open_table(section, "Table 1: accuracy").loc["dot"].tolist() == [0.86, "0.87"]
    assert "our recorded measurement, and no result of this run" in card(section)


def test_a_run_with_the_paper_s_trainer_quotes_its_own_figure_and_not_the_record(files):
    section = reproduction_section(files(forests(paper=0.866, paper_adam=0.881, mine=0.5)))
    assert "Table 2 on the embedding paper_adam reproduces" in card(section)
    assert "accuracy of 0.881" in card(section)
    assert "recorded" not in card(section) + prose(section)
    assert len(open_table(section, "The verdicts")) == 4  # the user's own vectors get none


def test_other_data_get_no_verdict(files):
    section = reproduction_section(files(forests(published=False, paper=0.866)))
    assert "only an order of estimates" in card(section)
    assert not re.search("reproduce|tolerance|0.89", section.question + card(section))


@pytest.mark.parametrize(
    ("shift", "verdict"), [(0.001, "reproduces"), (0.04, "does not reproduce")]
)
def test_conceptnet_s_verdicts_say_that_they_start_from_the_published_counts(files, shift, verdict):
    priors, relations = (PUBLISHED / f"conceptnet_{name}.tsv" for name in ("priors", "relations"))
    ours = tsv(relations).merge(tsv(PUBLISHED / "conceptnet_counts.tsv"))
    contents = {
        "conceptnet/analysis.json": {"counts": "published"},
        "conceptnet/priors.tsv": tsv(priors).eval(f"mu = mu + {shift}"),
        "conceptnet/relations.tsv": ours.eval(f"log_odds_ratio = estimate + {shift}\np_value = 1"),
    }
    section = reproduction_section(files(contents, priors, relations))
    assert open_table(section, "The verdicts").to_numpy().tolist() == [
        [verdict, f"{shift:.4f}", 0.03, 29],
        [verdict, f"{shift:.4f}", 0.002, 36],
    ]
    assert [verdict in s and "published counts" in s for s in section.answer[1:]] == [True, True]


def test_a_sweep_s_card_judges_its_leads_by_their_intervals(files):
    points = [pd.Series(wins(0.8, 0.95)), pd.Series(wins(0.9, 0.75))]
    paper, lin = (
        pd.Series(wins(0.5, 0.749, 1), name="dot"),
        pd.DataFrame({"lin": wins(0.6, 0.9, 2)}),
    )
    tables = sweep_tables(pd.DataFrame({"p": [1, 2]}), points, paper, lin, GROUPS, 200, 1)
    section = sweep_section(files({f"sweep/{n}.tsv": t for n, t in tables._asdict().items()}))
    row = open_table(section, "Every point").loc["2"]
    assert "chose p 2" in section.answer[0] and row["confirm half"] in card(section)
    over_paper, over_lin = row["lead over the paper's settings"], row["lead over lin"]
    assert over_lin.startswith("\u22120.150")
    assert f"{over_paper}, so the choice cannot be told" in card(section)
    assert f"{over_lin}, so the choice is behind" in card(section)


@pytest.mark.parametrize(("lower", "standing"), [(0.01, "is ahead"), (-0.01, "cannot be told")])
def test_the_highest_pooled_lead_is_ahead_only_by_its_interval(files, lower, standing):
    rows = pd.DataFrame({"test": "ratings", "metric": ["lin", "names"]})
    pooled = rows.assign(mu=[0, 0.03], mu_lower=[-0.02, lower], mu_upper=0.05, tau=0.01, strata=1)
    pooled = pooled.assign(new_lower=-0.1, new_upper=0.1, mean_lead=0.02)
    sets = rows.assign(set="mine", value=0.5, low=0.4, high=0.6, size=30, ontology="own")
    contents = {
        "sets.tsv": sets.assign(use="confirm", stratum="mine", rebuildable=False),
        "pooled.tsv": pooled,
        "pooled_subsets.tsv": pooled.assign(subset="confirm"),
        "leads.tsv": rows.assign(rival="lin", lead=0.0),
        "advice.tsv": rows,
    }
    about, section = evidence_sections(files(contents), [], pd.DataFrame(), {})
    assert open_table(about, "The sets").loc["mine", "size"] == "30 rated pairs of terms"
    lead = open_table(section, "Leads on ratings").loc["names", "pooled lead"]
    assert f"{lead} in Spearman correlation, so it {standing}" in section.answer[0]
    assert "only an order of estimates" in card(section)
    assert "only one independent set" in card(section)
