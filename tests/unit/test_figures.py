"""Every figure at both widths: its text is whole, apart and large enough."""

import importlib
import inspect
import pkgutil
import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from semgauge.report import figures
from semgauge.report.figures import embedding, evidence, forests, meta, metric_tests, sweep, uses
from semgauge.report.figures.sheet import Sheet
from semgauge.report.figures.systems import curves, error_kinds, ranking
from semgauge.report.run_files import RunFiles
from semgauge.report.style import drawing, styled
from semgauge.scoring.kinds import KINDS
from semgauge.steps import draw_figures

PHONE = 358  # pixels, on a screen of 390
LONG = [
    "Llama-3.1-70B-Instruct with retrieval, five examples and a second pass over each sentence",
    "W" * 40,
    "_costs $5 or $6",
]
NAMES = [*LONG, *(f"system_{n}" for n in range(27))]
FEW = NAMES[:4]
FAMILIES = ["combined", "text", "classical", "vector", "control", "blend", "own", "baseline"]


def table(numbers, **keys):
    """A row for each combination of the keys. `numbers` has each column's lowest and highest."""
    rows = pd.MultiIndex.from_product(keys.values(), names=keys).to_frame(index=False)
    return rows.assign(**{name: np.linspace(*ends, len(rows)) for name, ends in numbers.items()})


def estimate(name, low=0.1, high=0.9, limits=("_low", "_high")):
    margin = (high - low) / 10
    return {
        name: (low, high),
        name + limits[0]: (low - margin, high - margin),
        name + limits[1]: (low + margin, high + margin),
    }


def shares(*names):
    return dict.fromkeys(names, (0.1, 0.9))


def of_metrics(numbers):
    return table(numbers | {"chance": (0.5, 0.5)}, metric=NAMES[:8]).assign(family=FAMILIES)


def of_sets(*tests):
    numbers = estimate("lead", -0.002, 0.003) | shares("value", "low", "high")
    rows = table(numbers, test=tests, set=FEW, metric=FEW)
    return rows.assign(
        family=np.where(rows["metric"] == FEW[-1], "published", "vector"),
        use=np.where(rows["set"] == FEW[0], "design", "confirm"),
        rival="exact",
    )


def strata(names):
    numbers = {"log_odds_ratio": (-12, 12), "lower": (-14, 10), "upper": (-10, 14)}
    numbers |= estimate("shrunken", -9, 9, ("_lower", "_upper")) | shares("weight")
    return table(numbers, relation=names).assign(note="kept", counts="published")


SYSTEMS = table(
    estimate("f1") | shares("exact_f1", "baseline_f1", "exact_precision", "exact_recall"),
    metric=LONG[:2],
    system=NAMES,
).assign(role="curator")
MATCHES = table({}, metric=LONG[:1], system=NAMES, kind=KINDS, counts_for=["both"])
POOLED = table(
    shares("mu", "mu_lower", "mu_upper", "new_lower", "new_upper"),
    test=["near_miss", "ratings"],
    metric=FEW,
)
POSTERIOR = table(shares("median", "lower", "upper"), quantity=["tau", "mu", "predictive"])
BOUNDS = ("_lower", "_upper")
TAU_AND_MU = estimate("tau", limits=BOUNDS) | estimate("mu", -12, -10, BOUNDS)
DAMAGE = estimate("separation") | estimate("in_step", 0.9985, 1) | estimate("detectable")
CONTROLS = ["random_vectors", "grouped_folds", "exact_match", "no_similarity"]
ACCURACIES = shares("accuracy", "accuracy_sd", *(f"accuracy_{name}" for name in CONTROLS))
ON_HALVES = shares("design") | estimate("confirm")

CASES = [
    (ranking, SYSTEMS),
    (error_kinds, SYSTEMS, MATCHES),
    (curves, table(shares("precision", "recall", "f1"), metric=FEW[:3], system=NAMES, run=[1, 2])),
    (embedding.term_map, table(shares("x", "y"), branch=["", *NAMES[:7]])),
    (evidence.near_miss_leads, of_sets("near_miss"), POOLED),
    (evidence.ratings_leads, of_sets("ratings"), POOLED),
    (forests.forest_test, table(ACCURACIES | shares("published_accuracy"), metric=FEW)),
    (
        forests.alpha_curves,
        table(shares("oob_accuracy"), metric2=FEW, alpha=[0, 0.5, 1]),
        table({}, metric2=FEW, alpha=[0.5]),
    ),
    (meta.forest_plot, strata(NAMES), POSTERIOR),
    (meta.forest_plot, strata(range(500)), POSTERIOR),
    (meta.tau, table(shares("prior", "posterior"), tau=[0, 0.5, 1]), POSTERIOR),
    (meta.priors, table(TAU_AND_MU, prior=FEW)),
    (meta.cutoffs, table(TAU_AND_MU, cutoff=["0.2", LONG[0]], relations=[1, 30])),
    (metric_tests.near_miss, of_metrics(estimate("auc"))),
    (metric_tests.ratings, of_metrics(estimate("spearman", -0.9))),
    (metric_tests.stability, of_metrics(estimate("pair_spearman"))),
    (
        metric_tests.damage,
        of_metrics(DAMAGE),
        table(estimate("f1"), metric=NAMES[:8], kind=["parent", "random"], share=[0, 1]),
    ),
    (
        sweep.sweep,
        table(ON_HALVES, relations=FEW, walk_length=[5, 20]).assign(chosen=[True] + [False] * 7),
        table(ON_HALVES, rival=["paper", "classical"], metric=LONG[:1]),
    ),
    (uses.retrieval, of_sets("retrieval"), of_sets("retrieval")),
    (uses.usefulness, of_sets("usefulness", "usefulness_exact"), FEW[-1:]),
    (uses.set_ratings, of_sets("set_ratings", "set_ratings_filtered")),
    # With nothing to show.
    (curves, SYSTEMS[:0]),
    (metric_tests.near_miss, of_metrics(estimate("auc"))[:0]),
    (evidence.ratings_leads, of_sets("near_miss"), POOLED),
]


def written(figure, monkeypatch):
    """The texts that are really drawn: an axis also keeps ticks that are out of its range."""
    texts = {}

    def record(text, renderer):
        if text.get_visible() and text.get_text():
            texts[text] = text.get_window_extent(renderer)

    monkeypatch.setattr(Text, "draw", record)
    figure.draw_without_rendering()
    return texts


def test_every_figure_has_a_case():
    modules = pkgutil.iter_modules(figures.__path__, f"{figures.__name__}.")
    drawn = {
        function
        for module in modules
        for name, function in inspect.getmembers(importlib.import_module(module.name))
        if inspect.isfunction(function)
        and not name.startswith("_")
        and function.__annotations__.get("return") is Figure
    }
    assert drawn == {draw for draw, *_ in CASES}


@pytest.mark.parametrize("narrow", [False, True], ids=["wide", "narrow"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0].__name__)
def test_no_text_is_clipped_covered_or_too_small(case, narrow, monkeypatch):
    draw, *tables = case
    with styled(narrow=narrow):
        figure = draw(*tables)
        texts = written(figure, monkeypatch)
        legends = [legend.get_window_extent() for legend in figure.legends]
    assert texts
    for name, box in [*texts.items(), *enumerate(legends)]:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), name
    boxes = texts | {axes: axes.bbox for axes in figure.axes}
    padded = {artist: box.padded(0.005 * figure.dpi) for artist, box in boxes.items()}
    assert [(a, b) for a, b in combinations(padded, 2) if padded[a].overlaps(padded[b])] == []
    assert all(axes.bbox.width >= figure.dpi for axes in figure.axes)  # an inch is left to plot in
    if narrow:
        points = min(text.get_fontsize() for text in texts)
        assert points / 72 * PHONE / figure.get_figwidth() >= 10


def test_on_a_phone_every_panel_names_its_rows_in_full(monkeypatch):
    names = ["Llama-3.1-70B-Instruct_with_retrieval_and_five_examples", "W" * 40]
    with styled(narrow=True):
        sheet = Sheet("Scores")
        sheet.rows("", names, 3, across=3)
        texts = written(sheet.finish(), monkeypatch)
    whole = [text.get_text().replace("\n", "") for text in texts]
    assert [whole.count(name) for name in names] == [3, 3]


def test_the_legend_of_curves_names_every_system():
    rows = table(shares("precision", "recall", "f1"), metric=["lin"], system=NAMES[2:])
    (legend,) = curves(rows).legends
    assert [text.get_text() for text in legend.get_texts()] == NAMES[2:]
    assert len({(line.get_color(), line.get_linestyle()) for line in legend.get_lines()}) == 28


@pytest.mark.parametrize(
    ("with_systems", "said"),
    [
        ([], "The annotators are simulated."),
        (["ours", "theirs"], "The annotators are real systems."),
        (["ours"], "The annotators of theirs are simulated, and the others are real."),
    ],
)
def test_usefulness_says_whose_annotators_are_simulated(with_systems, said):
    tests, numbers = ["usefulness", "usefulness_exact"], shares("value", "low", "high")
    sets = table(numbers, test=tests, set=["ours", "theirs"], metric=["lin"])
    _, note = uses.usefulness(sets, with_systems).texts
    assert note.get_text().startswith(said)


def test_a_page_gets_both_widths_from_the_workflow_as_from_memory(tmp_path):
    rows = pd.DataFrame({"metric": ["dot"], **dict.fromkeys(ACCURACIES, 0.5)})
    rows.to_csv(tmp_path / "metrics.adam.tsv", sep="\t", index=False)
    images = [tmp_path / f"forest_test.adam{end}" for end in ("@narrow.svg", ".svg")]
    draw_figures.run(
        tables=[tmp_path / "metrics.adam.tsv"],
        images=images,
        module=forests.__name__,
        draws={"forest_test": ["metrics"]},
    )
    found = RunFiles(images).drawing("forest_test.adam.svg")
    assert found == drawing(lambda: forests.forest_test(rows))
    wide, narrow = (float(re.search(rb'<svg [^>]*width="([\d.]+)pt', svg)[1]) for svg in found)
    assert (wide, narrow) == pytest.approx((7.5 * 72, 3.9 * 72))
