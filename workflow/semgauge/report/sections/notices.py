"""What was decided about the files, in short and in full."""

import pandas as pd

from semgauge.notices.notice import COLUMNS, summarised
from semgauge.report.page import Block, Heading, Paragraph, Table

_ACTION = "what was done"


def notices_blocks(notices: pd.DataFrame) -> list[Block]:
    if notices.empty:
        return []
    kinds = pd.DataFrame(summarised(notices[COLUMNS].itertuples(index=False))).astype(
        {"level": str}
    )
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
    if notices.empty:
        return []
    caption = f"Each decision about the files, for {subject}"
    return [Table(_one_by_one(notices), caption, folded=True)]


def left_out_table(notices: pd.DataFrame, by: str, caption: str) -> Table:
    """For the tests of metrics. `by` is the column that says which test or set a notice is from."""
    shown = _one_by_one(notices).assign(level=notices["level"])
    shown.insert(0, by, notices[by])
    return Table(shown, caption, folded=True)


def _one_by_one(notices: pd.DataFrame) -> pd.DataFrame:
    counts = [f"{count:,}" if count else "" for count in notices["annotations"]]
    each = notices[["source", "problem", "value", "action"]].rename(columns={"action": _ACTION})
    return each.assign(**{"annotations affected": counts})
