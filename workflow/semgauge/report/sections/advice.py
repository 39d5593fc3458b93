"""Which metric to report, with the figures that decide it."""

import pandas as pd

from semgauge.metric_tests.advice.rule import (
    DEFAULT,
    RULE,
    TITLES,
    advice,
    choices,
    finalists,
    shipped,
)
from semgauge.report.page import Block, Paragraph, Section, Table, spanned, wide
from semgauge.report.run_files import RunFiles


def grounds_table(grounds: pd.DataFrame) -> pd.DataFrame:
    """By test, the lead of each metric that the advice names."""
    named = [*finalists(grounds), *choices(grounds).values()]
    shown = grounds.assign(shown=spanned(grounds, "lead", "low", "high"))
    table = wide(shown, "test", "shown", [name for name in dict.fromkeys(named) if name != DEFAULT])
    return table.reindex(columns=["metric", *TITLES]).rename(columns=TITLES).fillna("")


def general_advice() -> list[Block]:
    """For the page of one corpus."""
    opening = (
        "What the tests here favour holds for this corpus, among the metrics tried. Our tests on "
        "other ontologies give this advice."
    )
    grounds = shipped()
    return [Paragraph(" ".join([opening, *advice(grounds)])), *_grounds(grounds)]


def advice_sections(files: RunFiles) -> list[Section]:
    """Only if this run has every test that the rule goes by."""
    grounds = files.table("advice.tsv")
    if not TITLES.keys() <= set(grounds["test"]):
        return []
    return [Section("Advice", "Which metric should I report?", advice(grounds), _grounds(grounds))]


def _grounds(grounds: pd.DataFrame) -> list[Block]:
    table = grounds_table(grounds)
    table.columns = ["metric", *(f"over jaccard, {title}" for title in table.columns[1:])]
    caption = "The grounds of that advice: paired differences from jaccard, with 95% intervals"
    return [Paragraph(RULE), *([Table(table, caption, folded=True)] if len(table) else [])]
