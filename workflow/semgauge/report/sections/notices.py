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
    counts = [f"{count:,}" if count else "" for count in notices["annotations"]]
    each = notices[["source", "problem", "value", "action"]].rename(columns={"action": _ACTION})
    return [
        Heading("What needed a decision"),
        Paragraph(
            "Real files hold ids that are out of date, items that only one side has, and lines "
            "that cannot be read. Each is listed here, with what was done about it."
        ),
        Table(kinds, "By file and kind of problem", folded=True),
        Table(each.assign(**{"annotations affected": counts}), "One by one", folded=True),
    ]
