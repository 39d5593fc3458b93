"""The rule that chooses a metric, and the table that it goes by."""

import pandas as pd
import pytest

from helpers import ROOT
from semgauge.metric_tests.advice.grounds import grounds
from semgauge.metric_tests.advice.rule import (
    COLUMNS,
    JUDGES,
    TITLES,
    advice,
    choices,
    finalists,
    shipped,
)
from semgauge.metric_tests.pooling import pool
from semgauge.pipeline.schema import read_yaml

LIMITS = {"+": (0.02, 0.01, 0.03), "=": (0.01, -0.01, 0.03), "-": (-0.02, -0.03, -0.01)}


def table(**verdicts):
    """A sign for each of the five tests, and then for use by exact id."""
    rows = [
        (test, metric.replace("_all", "@all"), *LIMITS[sign], 1, 1)
        for metric, signs in verdicts.items()
        for test, sign in zip([*JUDGES, "usefulness_exact"], signs, strict=False)
        if sign != " "
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [
        ({"fused2": "=====", "lin": "+=-=="}, "jaccard"),
        ({"fused2": "++++-", "lin": "+===="}, "lin"),
        ({"fused2": "++===", "lin": "+===="}, "fused2"),
        ({"fused2_encoder": "++===", "fused2": "=++==", "cosine_all": "++==="}, "fused2"),
        ({"fused2": "+====", "ancestors": "    +"}, "ancestors"),
    ],
)
def test_the_rule(verdicts, expected):
    assert finalists(table(**verdicts))[0] == expected


def test_each_limit_has_its_own_choice():
    found = table(
        fused2_encoder="++++=-",
        fused2="+++==-",
        cosine_all="++===-",
        lin_all="+====-",
        exact="-----+",
    )
    assert list(choices(found).values()) == [*("fused2_encoder", "exact", "lin@all", "cosine@all")]
    sentences = advice(found)
    assert sentences[0].endswith("and protein pairs, and cannot be told from it on usefulness.")
    assert "recompute, report lin with all relations (--metric lin --relations all)" in sentences[2]
    assert len(sentences) == 4


def test_a_close_choice_is_called_one():
    *_, not_english, close = advice(table(fused2="+=====", lin="=+===="))
    assert "keep to lin" in not_english and "ties with fused2," in close


def test_the_grounds_are_confirm_sets_and_shared_data_count_once():
    sets = pd.DataFrame(
        {
            "test": ["set_ratings_filtered"] * 3 + ["ratings"] * 2,
            "use": ["confirm", "confirm", "design", "confirm", "confirm"],
            "stratum": list("aabcd"),
            "lead": [0.01, 0.03, 0.5, 0.1, 0.2],
            "lead_se": [0.01, 0.03, 0.01, 0.01, 0.01],
        }
    ).assign(set=list("12345"), metric="fused2", family="combined", rival="jaccard", ontology="go")
    found = grounds(
        pd.concat([sets, sets.assign(rival="lin")], ignore_index=True), "half_normal:0.05"
    )
    one, several = found[["lead", "low", "high", "sets"]].to_numpy()
    assert one == pytest.approx([0.02, 0.02 - 0.0392, 0.02 + 0.0392, 2])
    expected = pool(sets[3:], "half_normal:0.05").loc[0, ["mu", "mu_lower", "mu_upper", "sets"]]
    alone = sets[:1].assign(lead_low=-0.5, lead_high=0.02)
    assert grounds(alone, "half_normal:0.05").loc[0, ["low", "high"]].tolist() == [-0.5, 0.02]
    assert several == pytest.approx(expected.tolist(), abs=1e-4)


def test_the_shipped_table_is_of_a_whole_run():
    evidence = read_yaml(ROOT / "config.yaml")["evidence"]
    confirming = [own for own in evidence["sets"].values() if own.get("use") != "design"]
    sets = shipped().groupby("test")["sets"].min()
    assert sets.keys().sort_values().tolist() == sorted(TITLES)
    assert sets[["near_miss", "ratings", "retrieval", "set_ratings_filtered"]].sum() == len(
        [own for own in confirming if "opposites" not in own]
    )
    tested = {name.partition("@")[0] for name in shipped()["metric"]}
    assert tested == {*evidence["metrics"], "ancestors"}
