"""What may have been misread, before any number that rests on it."""

from collections.abc import Iterable

import pandas as pd

from semgauge.notices.codes import Level
from semgauge.report.page import Section, Table

_ON_THE_CARD = 5


def doubts_sections(notices: Iterable[pd.DataFrame]) -> list[Section]:
    """One, or none if there is no doubt."""
    columns = ["source", "problem", "value", "action"]
    found = [table.loc[table["level"] == Level.DOUBT, columns] for table in notices]
    if not found or (doubts := pd.concat(found).drop_duplicates()).empty:
        return []
    lines = [
        f"{': '.join(filter(None, [source, problem, value]))} ({action})."
        for source, problem, value, action in doubts[:_ON_THE_CARD].to_numpy()
    ]
    if (more := len(doubts) - len(lines)) > 0:
        lines.append(f"And {more} more, in the table below.")
    opening = "A file may have been misread, so the numbers on this page may be wrong."
    blocks = [Table(doubts, "Each doubt, with the option that settles it")]
    return [
        Section(
            "Doubts", "Settle these doubts first", [opening, *lines], [*blocks], is_warning=True
        )
    ]
