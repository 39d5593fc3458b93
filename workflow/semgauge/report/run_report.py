"""The page on a workflow run, from whichever results it has."""

from semgauge.io.results import read_json
from semgauge.metric_tests.summary import recommended
from semgauge.report.page import render_page
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.agreement import agreement_section
from semgauge.report.sections.conceptnet import conceptnet_sections
from semgauge.report.sections.doubts import doubts_sections
from semgauge.report.sections.metric_tests import metric_tests_section
from semgauge.report.sections.provenance import provenance_section
from semgauge.report.sections.reproduction import reproduction_section
from semgauge.report.sections.statements import statements_section
from semgauge.report.sections.sweep import sweep_section
from semgauge.report.sections.systems import systems_section

_SCORING = "evaluation/provenance.json"


def run_page(title: str, files: RunFiles) -> str:
    sections = doubts_sections(files.table(str(path)) for path in files.all("*notices.tsv"))
    own = (path for path in files.all("evaluation/*.tsv") if not path.match("statement_*"))
    tables = {path.stem: files.table(str(path)) for path in own}
    has_tests = "robustness/summary.tsv" in files
    if "systems" in tables:
        drawn = ["ranking", "error_kinds", *(["curves"] if len(tables["curves"]) else [])]
        figures = {name: files.drawing(f"evaluation/{name}.svg") for name in drawn}
        favoured = recommended(files.table("robustness/summary.tsv")) if has_tests else ""
        sections.append(systems_section(tables, figures, favoured))
    if "statements" in tables:
        sections.append(statements_section(files))
    if "reliability" in tables:
        sections.append(agreement_section(tables | {"notices": tables["reliability_notices"]}))
    if has_tests:
        sections.append(metric_tests_section(files))
    if "sweep/sweep.tsv" in files:
        sections.append(sweep_section(files))
    if (reproduction := reproduction_section(files)).answer:
        sections.append(reproduction)
    branches = [
        read_json(path) for path in files.all("provenance.json") if not path.match(_SCORING)
    ]
    others = {}
    if "statement_provenance.json" in files:
        others["whole statements"] = files.json("statement_provenance.json")
    for path in files.all("reliability_provenance.json"):
        rounds = {own["methods"]: (name, own) for name, own in reversed(read_json(path).items())}
        others |= {
            f"agreement in the round {name}" if len(rounds) > 1 else "agreement": own
            for name, own in rounds.values()
        }
    scoring = files.json(_SCORING) if _SCORING in files else None
    provenance = provenance_section(scoring, branches, others)
    return render_page(title, [*sections, *conceptnet_sections(files), provenance])
