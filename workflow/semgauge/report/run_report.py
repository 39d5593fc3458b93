"""The page on a workflow run, from whichever results it has."""

from collections.abc import Mapping

from semgauge.io.results import read_json
from semgauge.metric_tests.summary import recommended
from semgauge.report.page import render_page
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.agreement import agreement_section
from semgauge.report.sections.conceptnet import conceptnet_sections
from semgauge.report.sections.doubts import doubts_sections
from semgauge.report.sections.losses import losses_section
from semgauge.report.sections.metric_tests import metric_tests_section
from semgauge.report.sections.opening import evaluation_opening
from semgauge.report.sections.provenance import provenance_section
from semgauge.report.sections.reproduction import reproduction_section
from semgauge.report.sections.statements import statements_section
from semgauge.report.sections.sweep import sweep_section
from semgauge.report.sections.systems import systems_section

_SCORING = "evaluation/provenance.json"
_ROUNDS = "reliability_provenance.json"


def run_page(title: str, files: RunFiles, described: Mapping[str, str]) -> str:
    sections = doubts_sections(files.table(str(path)) for path in files.all("*notices.tsv"))
    own = (path for path in files.all("evaluation/*.tsv") if not path.match("statement_*"))
    tables = {path.stem: files.table(str(path)) for path in own}
    has_tests = "robustness/summary.tsv" in files
    scoring = files.json(_SCORING) if _SCORING in files else {}
    rounds = files.json(_ROUNDS) if _ROUNDS in files else {}
    if "systems" in tables:
        drawn = ["ranking", *(["curves"] if len(tables["curves"]) else [])]
        figures = {name: files.drawing(f"evaluation/{name}.svg") for name in drawn}
        favoured = recommended(files.table("robustness/summary.tsv")) if has_tests else ""
        sections += [
            evaluation_opening(tables, scoring, described),
            systems_section(tables, figures, scoring["caveats"], favoured),
            losses_section(
                tables, files.drawing("evaluation/error_kinds.svg"), scoring["protocol"]
            ),
        ]
    if "statements" in tables:
        sections.append(statements_section(files))
    if "reliability" in tables:
        caveats = [
            f"Round {name}: {caveat}"
            for name, own in rounds.items()
            for caveat in own["caveats"]
            if caveat not in scoring.get("caveats", ())
        ]
        of_rounds = tables | {"notices": tables["reliability_notices"]}
        sections.append(agreement_section(of_rounds, caveats))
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
    for name, own in rounds.items():
        others[f"agreement in the round {name}" if len(rounds) > 1 else "agreement"] = own
    provenance = provenance_section(scoring, branches, others)
    return render_page(title, [*sections, *conceptnet_sections(files), provenance])
