"""What was decided about the files, in short and in full."""

import pandas as pd

from semgauge.notices.notice import summarised
from semgauge.report.page import Block, Heading, Paragraph, Table

_ACTION = "what was done"


def notices_blocks(notices: pd.DataFrame) -> list[Block]:
    if notices.empty:
        return []
    kinds = pd.DataFrame(summarised(notices)).astype({"level": str})
    kinds = kinds[["source", "problem", "tally", "action", "examples", "level"]]
    kinds = kinds.rename(columns={"tally": "how many", "action": _ACTION})
    return [
        Heading("What needed a decision"),
        Paragraph(
            "Real files hold ids that are out of date, items that only one side has, and lines "
            "that cannot be read. Here is what was done about them; the appendix has each case. "
            "These counts are of the files as written, so an annotation counts as often as its "
            "file repeats it, though it is scored once."
        ),
        Table(kinds, "By file and kind of problem", folded=True),
    ]


def each_notice(notices: pd.DataFrame, subject: str) -> list[Block]:
    counts = [f"{count:,}" if count else "" for count in notices["annotations"]]
    each = notices[["source", "problem", "value", "action"]].rename(columns={"action": _ACTION})
    table = each.assign(**{"annotations affected": counts})
    return (
        [Table(table, f"Each decision about the files, for {subject}", folded=True)]
        if counts
        else []
    )
