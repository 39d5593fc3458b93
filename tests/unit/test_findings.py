"""The headline and its caveats, against tables that are made by hand."""

import re

import pandas as pd
import pytest

import semgauge
from helpers import items
from semgauge.notices.codes import Code, Level
from semgauge.notices.notice import Notice, summaries
from semgauge.protocol.options import Options
from semgauge.report.methods import methods_paragraph
from semgauge.scoring.caveats import caveats
from semgauge.scoring.findings import standings, without_credit, yardsticks


def tables(scores, significant=(), curators=()):
    """`scores` has each metric's F1 by system, from the best down."""
    systems, differences = [], []
    for metric, own in scores.items():
        for system, f1 in own.items():
            role = "curator" if system in curators else "system"
            rank = 1 + sum(other > f1 for other in own.values())
            systems.append((system, metric, f1, f1 - 0.1, f1 + 0.1, rank, 0.1, role))
            for other in list(own)[list(own).index(system) + 1 :]:
                gap, is_clear = f1 - own[other], system + other in significant
                differences.append((metric, system, other, gap, gap - 0.05, gap + 0.05, is_clear))
    columns = {
        "systems": "system metric f1 f1_low f1_high rank baseline_f1 role",
        "differences": "metric system1 system2 difference low high significant",
    }
    return {
        name: pd.DataFrame(rows, columns=columns[name].split())
        for name, rows in (("systems", systems), ("differences", differences))
    }


def test_the_headline_has_the_lead_and_its_test():
    own = tables({"m": {"p": 0.9, "a": 0.601, "b": 0.6, "c": 0.3}}, {"pa", "ac", "bc"}, {"p"})
    assert standings(own, "m") == [
        "a is first of 3, with F1 0.601 (0.501 to 0.701) by m.",
        "The lead over b, the next, is 0.001 (-0.049 to 0.051). By the paired test, the lead over "
        "b could be chance. Its other leads are significant.",
    ]
    assert yardsticks(own["systems"].assign(baseline_f1=0.3)) == [
        "An answer that takes no skill scores 0.300. Not above that baseline: c.",
        "For comparison, the curators score 0.900.",
    ]


@pytest.mark.parametrize(
    ("significant", "verdict"), [((), "which could be chance"), ({"ba"}, "significantly")]
)
def test_another_metrics_winner_has_its_test(significant, verdict):
    scores = {"m": {"a": 0.6, "b": 0.5}, "n": {"b": 0.7, "a": 0.4}, "o": {"a": 0.5, "b": 0.5}}
    assert standings(tables(scores, significant), "m")[2:] == [
        "First place is the same by o.",
        f"By n, b is ahead of a, {verdict}.",
    ]


def test_caveats_count_what_was_mapped_dropped_or_unknown(toy):
    gold = {"1": ["T:B", "T:8", "T:8"], "2": ["T:C", "T:D"], "3": ["T:A"]}
    systems = {"a": {"1": ["bee", "T:7"], "2": ["T:7"]}, "b": {"1": ["T:9"], "2": [], "3": []}}
    provenance = semgauge.evaluate(toy, gold, systems).provenance
    few, *rest = provenance["caveats"]
    assert "only 3 independent observations" in few
    fate = "had an unknown id, which matches only itself."
    assert rest == [
        f"In the gold standard, 1 of 5 annotations (20%) {fate}",
        f"In 2 files, from 67% (a) to 100% (b) of the annotations {fate}",
        "In a, 1 row had a name that was mapped to its id.",
        "Some of the gold standard's items were not answered (counts against recall): 1 by a.",
    ]
    assert methods_paragraph(provenance).endswith(" ".join(provenance["caveats"]))


def caveats_of(toy, gold, system, **options):
    return semgauge.evaluate(toy, gold, {"s": system}, **options).provenance["caveats"][1:]


@pytest.mark.parametrize("code", [c for c in Code if c.value.level is Level.FINDING], ids=str)
def test_no_finding_is_left_out_of_the_caveats(code):
    wording = code.value
    fields = re.findall(r"{(\w+)", wording.problem + wording.value + wording.action)
    notice = Notice.of(code, "mine", 3, **dict.fromkeys({*fields} - {"count"}, "x"))
    said = caveats([notice], 100, Options(ancestors=True), None, {})
    assert ("mine" in " ".join(said)) == (code is not Code.NAME_CONFLICT)


def test_mentions_with_no_id_are_a_caveat_unless_they_are_scored(toy):
    gold = pd.DataFrame({"item": "d", "start": [0, 9], "end": [5, 14], "term": "T:B"})
    system = gold.assign(term=["T:B", "-1"])
    assert caveats_of(toy, gold, system) == ["In s, 1 mention had no id, and went unscored."]
    assert caveats_of(toy, gold, system, ignore_terms=True) == []


def test_a_name_that_is_scored_for_a_missing_id_is_a_caveat(toy):
    gold = {"1": ["T:B"], "2": ["T:C"]}
    system = pd.DataFrame({"item": ["1", "2"], "term": ["T:B", ""], "label": ["bee", "sea"]})
    assert "In s, 1 row had a name and no id, and the name was scored." in caveats_of(
        toy, gold, system
    )
    by_ids = semgauge.evaluate(toy, gold, {"s": system}, "exact", column="label=none")
    assert by_ids.systems["f1"][0] == pytest.approx(2 / 3)


def test_ancestors_do_not_dilute_a_share_and_a_placeholder_is_named(toy):
    gold = items(**{f"i{n}": "B" for n in range(10)})
    system = items(**{f"i{n}": "B0" for n in range(10)})
    fate = "had an unknown id, which matches only itself; most were T:0."
    assert caveats_of(toy, gold, system) == [f"In s, 10 of 20 annotations (50%) {fate}"]
    assert caveats_of(toy, gold, system, ancestors=True) == [f"In s, 10 written terms {fate}"]


def test_it_is_said_if_partial_credit_decides_who_is_first(toy):
    gold = items(a="B", b="B", c="B")
    systems = {"near": items(a="A", b="A", c="A"), "once": items(a="B", b="D", c="D")}
    found = semgauge.evaluate(toy, gold, systems)  # A earns 2/3 for B, and D 1/4
    assert without_credit(found.systems, found.measure_differences) == [
        "With no partial credit, once is ahead of near (exact F1 0.333 to 0.000), which could be "
        "chance."
    ]


def test_sound_files_have_no_caveat(toy):
    gold = items(**{f"i{n}": "B" for n in range(30)})
    assert semgauge.evaluate(toy, gold, {"s": gold}).provenance["caveats"] == []


def test_a_count_says_what_it_counts():
    notices = [Notice.of(Code.UNKNOWN_ID, "s", n, term=f"T:{n}") for n in (2, 3)]
    assert summaries(notices) == [
        "s: unknown id (matches only itself): T:2, T:3 [2 ids, in 5 annotations]"
    ]
