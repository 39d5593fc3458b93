"""A sweep's points beside their rivals."""

import pandas as pd
from matplotlib.figure import Figure

from semgauge.embedding.settings import PAPER
from semgauge.metric_tests.sweep import CLASSICAL, RIVALS, swept_keys
from semgauge.report.style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    ROW,
    VERMILLION,
    canvas,
    intervals,
    label_rows,
    legend_below,
    note,
)

_MOST_ROWS = 40
_LIMITS = ["confirm", "confirm_low", "confirm_high"]


def sweep(table: pd.DataFrame, rivals: pd.DataFrame) -> Figure:
    keys = swept_keys(table)
    shown = table.sort_values("design", ascending=False, kind="stable")[:_MOST_ROWS]
    shown = shown.reset_index(drop=True)
    cut = f": the best {_MOST_ROWS} of {len(table)} points" * (len(table) > _MOST_ROWS)
    figure = canvas(f"Sweep{cut}", 2 + ROW * len(shown))
    axes = figure.subplots()
    for rows, colour, label in (
        (shown[shown["chosen"]], VERMILLION, "chosen on the design half"),
        (shown[~shown["chosen"]], GREEN, "other points"),
    ):
        if len(rows):
            intervals(axes, rows.index, rows[_LIMITS], colour, label=label)
    axes.plot(shown["design"], shown.index, "x", color=GREY, label="design half")
    of_rival = rivals.set_index("rival")
    for rival, colour, style in ((PAPER, ORANGE, "--"), (CLASSICAL, BLUE, ":")):
        name = f"{RIVALS[rival]} ({of_rival.loc[rival, 'metric']})"
        axes.axvline(of_rival.loc[rival, "confirm"], color=colour, linestyle=style, label=name)
    label_rows(axes, (" / ".join(map(_plain, row)) for row in shown[keys].to_numpy(dtype=object)))
    note(axes, f"Each row is a point: {' / '.join(keys)}")
    metric = of_rival.loc[PAPER, "metric"]
    axes.set_xlabel(f"Near-miss AUC of {metric} on the confirm half, with 95% interval")
    legend_below(figure)
    return figure


def _plain(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
