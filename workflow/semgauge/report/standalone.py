"""The page and the figures for results that were computed outside the workflow."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from semgauge.annotations.descriptions import check_described
from semgauge.arguments import Pairs, pairs_of
from semgauge.errors import InputError
from semgauge.io.files import PathLike, checksum, write_text
from semgauge.report.figures.systems import curves, error_kinds, ranking
from semgauge.report.page import Section, render_page
from semgauge.report.sections.agreement import agreement_section
from semgauge.report.sections.doubts import doubts_sections
from semgauge.report.sections.losses import losses_section
from semgauge.report.sections.opening import agreement_opening, evaluation_opening
from semgauge.report.sections.provenance import provenance_section
from semgauge.report.sections.systems import systems_section
from semgauge.report.style import drawing, save_figure

if TYPE_CHECKING:
    from semgauge.agreement.agree import Agreement
    from semgauge.meta.analysis import MetaAnalysis
    from semgauge.scoring.results import Evaluation


def write_report(
    evaluation: "Evaluation | Agreement", path: PathLike, *, describe: Pairs = None
) -> None:
    """Save an evaluation, or an agreement, as one self-contained HTML page.

    `describe` maps `gold`, `item`, `systems` or an annotator's name to a few words for the reader.
    """
    provenance = evaluation.provenance
    if Path(path).is_file() and checksum(path) in {
        entry["sha256"] for entry in provenance["inputs"]
    }:
        raise InputError(f"{path} is an input, and would be written over. Choose another output.")
    tables, described = evaluation.tables(), dict(pairs_of("describe", describe))
    if "reliability" in tables:
        names = tables["annotator_pairs"][["annotator1", "annotator2"]].to_numpy().ravel()
        check_described("--describe", described, names)
        title, sections = "agreement", [agreement_opening(tables, provenance, described)]
        sections.append(agreement_section(tables, provenance["caveats"]))
    else:
        check_described("--describe", described, tables["systems"]["system"])
        title, sections = "evaluation", _of_systems(tables, provenance, described)
    sections = [*doubts_sections([tables["notices"]]), *sections, provenance_section(provenance)]
    write_text(path, render_page(f"semgauge {title}", sections))


def _of_systems(
    tables: Mapping[str, pd.DataFrame], provenance: Mapping[str, Any], described: Mapping[str, str]
) -> list[Section]:
    figures = {"ranking": drawing(lambda: ranking(tables["systems"]))}
    if "curves" in tables:
        figures["curves"] = drawing(lambda: curves(tables["curves"]))
    return [
        evaluation_opening(tables, provenance, described),
        systems_section(tables, figures, provenance["caveats"]),
        losses_section(
            tables,
            drawing(lambda: error_kinds(tables["systems"], tables["matches"])),
            provenance["protocol"],
        ),
    ]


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
