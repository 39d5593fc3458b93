"""The page and the figures for results that were computed outside the workflow."""

from pathlib import Path
from typing import TYPE_CHECKING

from semgauge.io.files import PathLike, write_text
from semgauge.report.page import render_page
from semgauge.report.style import render, save_figure

if TYPE_CHECKING:
    from semgauge.evaluation.evaluate import Evaluation
    from semgauge.meta.analysis import MetaAnalysis


def write_report(evaluation: "Evaluation", path: PathLike) -> None:
    """Save an evaluation as one self-contained HTML page."""
    from semgauge.evaluation.evaluate import TABLES
    from semgauge.report.figures.systems import error_kinds, ranking
    from semgauge.report.sections.systems import systems_section

    figures = {
        "ranking": render(lambda: ranking(evaluation.systems), "svg")[0],
        "error_kinds": render(lambda: error_kinds(evaluation.systems, evaluation.matches), "svg")[
            0
        ],
    }
    tables = {name: getattr(evaluation, name) for name in TABLES}
    write_text(path, render_page("semgauge evaluation", [systems_section(tables, figures)]))


def write_meta_figures(analysis: "MetaAnalysis", folder: PathLike) -> None:
    """Save forest_plot and tau, each as SVG and PNG."""
    from semgauge.meta.tables import tables_of
    from semgauge.report.figures.meta import forest_plot, tau

    tables = tables_of(analysis)
    for name, draw in (
        ("forest_plot", lambda: forest_plot(tables["strata"], tables["posterior"])),
        ("tau", lambda: tau(tables["tau_density"], tables["posterior"])),
    ):
        save_figure(draw, Path(folder, f"{name}.svg"), Path(folder, f"{name}.png"))
