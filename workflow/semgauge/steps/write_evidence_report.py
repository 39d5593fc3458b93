"""The page of the target `evidence`."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from semgauge.io.files import write_text
from semgauge.io.results import read_result
from semgauge.report.page import render_page
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.doubts import doubts_sections
from semgauge.report.sections.evidence import evidence_sections
from semgauge.report.sections.provenance import provenance_section


def run(
    *,
    results: list[Path],
    notices: list[Path],
    systems: Sequence[Path] = (),
    page: Path,
    absent: list[str],
) -> None:
    files, text = RunFiles(results), ["source", "value", "action"]
    said = pd.concat({path.stem: read_result(path, text) for path in notices}, names=["set"])
    said = said.reset_index("set")
    scored = {path.stem: read_result(path, ["annotator"]) for path in systems}
    sections = [
        *doubts_sections([said.assign(source=said["set"] + ", " + said["source"])]),
        *evidence_sections(files, absent, said, scored),
        provenance_section({}, [files.json("provenance.json")]),
    ]
    write_text(page, render_page("The metrics across ontologies", sections))
