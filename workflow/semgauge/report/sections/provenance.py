"""What the results were made from."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from semgauge.report.methods import methods_paragraph
from semgauge.report.page import Block, Paragraph, Quotable, Section, Table


def provenance_section(
    scoring: Mapping[str, Any],
    branches: Sequence[Mapping[str, Any]] = (),
    others: Mapping[str, Mapping[str, Any]] | None = None,
) -> Section:
    """`scoring` is an evaluation's provenance, if any, and `branches` those of a workflow's.

    `others` are those of a workflow's further scorings, by what they are of.
    """
    blocks: list[Block] = []
    if scoring:
        blocks.append(Quotable(methods_paragraph(scoring), "For the methods section"))
        blocks += [
            Quotable(methods_paragraph(own), f"The same for {what}")
            for what, own in (others or {}).items()
        ]
        if not branches:
            branches = [
                {
                    "inputs": scoring["inputs"],
                    "settings": scoring["protocol"],
                    "packages": scoring["versions"],
                }
            ]
    releases = [release for record in branches for release in record.get("ontology_releases", ())]
    if releases and not scoring:
        blocks.append(Paragraph(f"The ontology's release: {' and '.join(releases)}."))
    settings = [pair for record in branches for pair in _flattened(record["settings"])]
    packages = sorted({pair for record in branches for pair in record["packages"].items()})
    tables = {
        "Input files": pd.DataFrame([entry for record in branches for entry in record["inputs"]]),
        "Settings": pd.DataFrame(settings, columns=["setting", "value"]),
        "Packages": pd.DataFrame(packages, columns=["package", "version"]),
    }
    blocks += [
        Table(t, caption, folded=caption != "Input files")
        for caption, t in tables.items()
        if len(t)
    ]
    return Section("Methods and provenance", blocks=blocks)


def _flattened(settings: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value if isinstance(value, str) else json.dumps(value)
