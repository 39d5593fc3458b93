"""The page on a workflow run, from whichever results it has."""

from semgauge.report.page import render_page
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.conceptnet import conceptnet_sections
from semgauge.report.sections.metric_tests import metric_tests_section
from semgauge.report.sections.provenance import provenance_section
from semgauge.report.sections.reproduction import reproduction_section
from semgauge.report.sections.systems import systems_section


def run_page(title: str, files: RunFiles) -> str:
    sections = []
    if "evaluation/systems.tsv" in files:
        tables = {path.stem: files.table(str(path)) for path in files.all("evaluation/*.tsv")}
        figures = {path.stem: path.read_bytes() for path in files.all("evaluation/*.svg")}
        curators = files.json("ontologies/provenance.json")["settings"]["curators"] or ()
        sections.append(systems_section(tables, figures, curators))
    if "robustness/summary.tsv" in files:
        sections.append(metric_tests_section(files))
    if (reproduction := reproduction_section(files)).answer:
        sections.append(reproduction)
    return render_page(title, [*sections, *conceptnet_sections(files), provenance_section(files)])
