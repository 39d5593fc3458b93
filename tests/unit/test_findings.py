"""The headline and its caveats, against tables that are made by hand."""

import pandas as pd
import pytest

import semgauge
from helpers import items
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice, summaries
from semgauge.report.methods import methods_paragraph
from semgauge.scoring.findings import standings, yardsticks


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
    fate = "had an id that is unknown to the ontology or obsolete, and so matched only itself."
    assert rest == [
        f"In the gold standard, 1 of 5 annotations (20%) {fate}",
        f"In 2 annotators' files, from 67% (a) to 100% (b) of the annotations {fate}",
        "In a, 1 row had an outdated id or a name, which was mapped to the current id.",
        "Some of the gold standard's items were not answered (counts against recall): 1 by a.",
    ]
    assert methods_paragraph(provenance).endswith(" ".join(provenance["caveats"]))


def test_sound_files_have_no_caveat(toy):
    gold = items(**{f"i{n}": "B" for n in range(30)})
    assert semgauge.evaluate(toy, gold, {"s": gold}).provenance["caveats"] == []


def test_a_count_says_what_it_counts():
    notices = [Notice.of(Code.UNKNOWN_ID, "s", n, term=f"T:{n}") for n in (2, 3)]
    assert summaries(notices) == [
        "s: unknown id (matches only itself): T:2, T:3 [2 ids, in 5 annotations]"
    ]
