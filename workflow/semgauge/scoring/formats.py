"""Any table, in the formats of `--format`."""

import pandas as pd

from semgauge.io.styles import styled
from semgauge.scoring.headings import heading_if_ours


def format_table(table: pd.DataFrame, format: str = "tsv") -> str:
    """As tsv or json, whole; or as text, markdown or latex, rounded and with the main columns."""
    doubted = int((table["doubts"] != 0).sum()) if "doubts" in table else 0
    note = f"Doubt: a file may have been misread for {doubted} of these rows. See the notices."
    return styled(table, format, [note] if doubted else [], heading_if_ours)
