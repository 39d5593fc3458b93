"""A sweep's points beside their rivals."""

import pandas as pd
from matplotlib.figure import Figure

from semgauge.embedding.settings import PAPER
from semgauge.metric_tests.sweep import CLASSICAL, RIVALS, swept_keys
from semgauge.report.figures.sheet import Sheet
from semgauge.report.style import BLUE, GREEN, GREY, ORANGE, VERMILLION, intervals

_MOST_ROWS = 40
_LIMITS = ["confirm", "confirm_low", "confirm_high"]


def sweep(table: pd.DataFrame, rivals: pd.DataFrame) -> Figure:
    keys = swept_keys(table)
    shown = table.sort_values("design", ascending=False, kind="stable")[:_MOST_ROWS]
    shown = shown.reset_index(drop=True)
    cut = f": the best {_MOST_ROWS} of {len(table)} points" if len(table) > _MOST_ROWS else ""
    sheet = Sheet(f"A sweep of the embedding's settings{cut}")
    (axes,) = sheet.rows(
        f"Each row is one choice of {' / '.join(keys)}. The best is chosen on one half of the data "
        "(design), and all are then tested on the other (confirm). Higher is better.",
        (" / ".join(map(_plain, row)) for row in shown[keys].to_numpy(dtype=object)),
    )
    for rows, colour, marker, label in (
        (shown[shown["chosen"]], VERMILLION, "D", "the chosen point, on the confirm half"),
        (shown[~shown["chosen"]], GREEN, "o", "other points, on the confirm half"),
    ):
        if len(rows):
            intervals(axes, rows.index, rows[_LIMITS], colour, marker=marker, label=label)
    axes.plot(shown["design"], shown.index, "x", color=GREY, label="on the design half")
    of_rival = rivals.set_index("rival")
    for rival, colour, style in ((PAPER, ORANGE, "--"), (CLASSICAL, BLUE, ":")):
        name = f"{RIVALS[rival]} ({of_rival.loc[rival, 'metric']})"
        axes.axvline(of_rival.loc[rival, "confirm"], color=colour, linestyle=style, label=name)
    axes.set_xlabel(f"Near-miss AUC of {of_rival.loc[PAPER, 'metric']}, with 95% interval")
    return sheet.finish()


def _plain(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
