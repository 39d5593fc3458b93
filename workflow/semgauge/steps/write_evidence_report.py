"""The page of the target `evidence`."""

from pathlib import Path

from semgauge.io.files import write_text
from semgauge.report.page import render_page
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.evidence import evidence_sections
from semgauge.report.sections.provenance import provenance_section


def run(*, results: list[Path], page: Path, absent: list[str], simulated: list[str]) -> None:
    files = RunFiles(results)
    provenance = provenance_section(None, [files.json("provenance.json")])
    sections = [*evidence_sections(files, absent, simulated), provenance]
    write_text(page, render_page("The metrics across ontologies", sections))
