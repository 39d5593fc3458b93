"""Agreement within each round of annotators."""

from pathlib import Path

import pandas as pd

from semgauge.agreement.agree import agreement_under
from semgauge.io.files import write_text
from semgauge.io.results import write_json, write_table
from semgauge.protocol.consumers import ROUNDS
from semgauge.scoring.formats import format_table
from semgauge.steps.passed_protocol import Passed, annotations_by_name, setup_of


def run(
    *,
    ontology: Path,
    built: list[Path],
    annotators: list[Path],
    given: list[Path],
    formatted: list[Path],
    provenance: Path,
    names: list[str],
    rounds: dict[str, list[str]],
    protocol: Passed,
    **tables: Path,  # each under the name of its table
) -> None:
    setup = setup_of(ontology, protocol, ROUNDS, given, built)
    loaded = annotations_by_name(names, annotators)
    found = {
        name: agreement_under(setup, {member: loaded[member] for member in members})
        for name, members in rounds.items()
    }

    def stacked(kind: str) -> pd.DataFrame:
        own = {name: agreement.tables()[kind] for name, agreement in found.items()}
        return pd.concat(own, names=["round"]).reset_index("round")

    for kind, path in tables.items():
        write_table(path, stacked(kind))
    for path in formatted:
        write_text(path, format_table(stacked("reliability"), setup.request.display.format))
    write_json(provenance, {name: agreement.provenance for name, agreement in found.items()})
