"""The pair that docs/metrics.md works through: its sums are right, and are what the code gives."""

import math
import re

import networkx as nx
import pytest

import semgauge
from helpers import EXAMPLE, ROOT, cli

PAGE = (ROOT / "docs/metrics.md").read_text()
PAIR = "FISH:0000058", "FISH:0000059"
SUM = re.compile(r"(?<!\S)([\d(][\d. ()+/\u00d7\u2212²]*) = (\d+\.\d+)")


def rows_under(heading):
    table = PAGE[PAGE.index(f"| {heading} |") :].partition("\n\n")[0]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def explained(*options):
    return cli("explain", "--ontology", EXAMPLE / "anatomy.obo", *options, *PAIR).stdout


def rounds_to(value, printed):
    return f"{value:.{len(printed.partition('.')[2])}f}" == printed


def test_the_arithmetic_is_right():
    sums = SUM.findall(PAGE)
    assert len(sums) >= 14
    for written, result in sums:
        in_python = written.replace("\u00d7", "*").replace("\u2212", "-").replace("²", "**2")
        assert rounds_to(eval(in_python), result), written


def test_the_table_of_ancestors(fish):
    upward = nx.DiGraph((edge.child, edge.parent) for edge in fish.edges if edge.relation == "is_a")
    steps = {term: n for one in PAIR for term, n in nx.shortest_path_length(upward, one).items()}
    shown = {label: cells for label, *cells in rows_under("Ancestor")}
    assert set(shown) == {fish.labels[term] for term in steps}
    for term, n in steps.items():
        count, information, weight = shown[fish.labels[term]]
        assert int(count) == 1 + len(nx.ancestors(upward, term))
        assert rounds_to(math.log(len(fish.terms) / int(count)), information)
        assert rounds_to(0.8**n, weight)


def test_the_classical_metrics():
    rows = rows_under("Metric | Credit")
    assert len(rows) == 6
    for metric, _, worked, of_random_pairs in rows:
        printed = explained("--metric", metric.strip("`"))
        credit, chance = re.search(r"credit: (\S+); random pairs earn (\S+)", printed).groups()
        assert rounds_to(float(credit), worked.split()[-1]), metric
        assert chance == of_random_pairs


def test_fused2_follows_the_formula(fish):
    block = re.search(r"```text\n(fused2 = [\d.]+\n.*?)```", PAGE, re.DOTALL)[1]
    printed = explained("--metric", "fused2")
    shown, given = (
        [float(number) for number in re.findall(r"\d\.\d+", text)] for text in (block, printed)
    )
    # The profiles are in single precision, so their last digit may differ between processors.
    assert shown == pytest.approx(given, abs=1e-5)

    values = [float(value) for value in re.findall(r"([\d.]+), weight", printed)]
    views = dict(zip([row[0] for row in rows_under("View")], values, strict=True))
    for view, _, worked in rows_under("View"):
        assert rounds_to(views[view], worked.split()[-1]), view

    edges = [(edge.child, edge.parent) for edge in fish.edges if edge.relation == "is_a"]
    agreement = semgauge.score_pairs(fish, edges, "names")["names"].mean()
    assert f"({agreement:.3f} / 0.4)²" in PAGE
    formula = re.search(r"^fused2 = (.* / .*)$", PAGE, re.MULTILINE)[1].replace("\u00d7", "*")
    by_formula = eval(formula, {"k": 1, "w": 4 * (agreement / 0.4) ** 2, **views})
    assert by_formula == pytest.approx(given[0], abs=1e-5)
    assert f"+ 5) = {by_formula:.3f}\n" in PAGE
