"""The page and the figures for results that were computed outside the workflow."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from semgauge.errors import InputError
from semgauge.io.files import PathLike, checksum, write_text
from semgauge.report.figures.systems import curves, error_kinds, ranking
from semgauge.report.page import render_page
from semgauge.report.sections.agreement import agreement_section
from semgauge.report.sections.doubts import doubts_sections
from semgauge.report.sections.provenance import provenance_section
from semgauge.report.sections.systems import systems_section
from semgauge.report.style import drawing, save_figure

if TYPE_CHECKING:
    from semgauge.agreement.agree import Agreement
    from semgauge.meta.analysis import MetaAnalysis
    from semgauge.scoring.results import Evaluation


def write_report(evaluation: "Evaluation | Agreement", path: PathLike) -> None:
    """Save an evaluation, or an agreement, as one self-contained HTML page."""
    provenance = evaluation.provenance
    if Path(path).is_file() and checksum(path) in {
        entry["sha256"] for entry in provenance["inputs"]
    }:
        raise InputError(f"{path} is an input, and would be written over. Choose another output.")
    tables = evaluation.tables()
    if is_agreement := "reliability" in tables:
        section = agreement_section(tables)
    else:
        drawings = {
            "ranking": lambda: ranking(tables["systems"]),
            "error_kinds": lambda: error_kinds(tables["systems"], tables["matches"]),
        }
        if "curves" in tables:
            drawings["curves"] = lambda: curves(tables["curves"])
        section = systems_section(tables, {name: drawing(draw) for name, draw in drawings.items()})
    sections = [*doubts_sections([tables["notices"]]), section, provenance_section(provenance)]
    write_text(
        path, render_page(f"semgauge {'agreement' if is_agreement else 'evaluation'}", sections)
    )


def write_curves(tables: Mapping[str, pd.DataFrame], folder: Path) -> None:
    save_figure(lambda: curves(tables["curves"]), folder / "curves.svg", folder / "curves.png")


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
