"""What the results were made from."""

import json
from collections.abc import Iterator

import pandas as pd

from semgauge.io.results import read_json
from semgauge.report.page import Paragraph, Section, Table
from semgauge.report.run_files import RunFiles


def provenance_section(files: RunFiles) -> Section:
    records = list(map(read_json, files.all("provenance.json")))
    inputs = pd.DataFrame([entry for record in records for entry in record["inputs"]])
    settings = [pair for record in records for pair in _flattened(record["settings"])]
    packages = sorted({pair for record in records for pair in record["packages"].items()})
    tables = {
        "Input files": inputs,
        "Settings": pd.DataFrame(settings, columns=["setting", "value"]),
        "Packages": pd.DataFrame(packages, columns=["package", "version"]),
    }
    intro = Paragraph("The same is in each branch's provenance.json.")
    folded = (Table(table, caption, folded=True) for caption, table in tables.items() if len(table))
    return Section("Provenance", blocks=[intro, *folded])


def _flattened(settings: dict[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value if isinstance(value, str) else json.dumps(value)
