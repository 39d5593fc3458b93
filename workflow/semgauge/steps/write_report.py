"""The page, from whichever tables and figures it is given."""

from pathlib import Path

from semgauge.io.files import write_text
from semgauge.report.run_files import RunFiles
from semgauge.report.run_report import run_page


def run(*, results: list[Path], page: Path, title: str, descriptions: dict[str, str]) -> None:
    write_text(page, run_page(title, RunFiles(results), descriptions))
