"""The notices of the tests of metrics, as a table for a reader."""

import pandas as pd

from semgauge.report.page import Table


def left_out_table(notices: pd.DataFrame, by: str, caption: str) -> Table:
    """`by` is the column that says which test or set a notice is from."""
    shown = notices[[by, "source", "problem", "value"]].assign(
        **{
            "what was done": notices["action"],
            "annotations affected": [f"{n:,}" if n else "" for n in notices["annotations"]],
            "level": notices["level"],
        }
    )
    return Table(shown, caption, folded=True)
