"""Systems' scores and kinds of error."""

from itertools import product

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from semgauge.report.figures.lettering import shorten
from semgauge.report.figures.sheet import Sheet, print_values
from semgauge.report.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    SKY,
    VERMILLION,
    intervals,
)
from semgauge.scoring.kinds import KINDS

# A colour and a hatch. Spurious and missed are never in one bar.
_LOOKS = {
    "exact": (BLUE, ""),
    "wrong boundary": (BLUE, "////"),
    "too general": (GREEN, ""),
    "too specific": (SKY, ""),
    "sibling": (ORANGE, ""),
    "part or whole": (PURPLE, ""),
    "unrelated": (VERMILLION, ""),
    "spurious": (GREY, ""),
    "missed": (GREY, ""),
    "wrong polarity": (INK, "\\\\\\\\"),
    "partly right": (GREEN, "xxxx"),
    "wrong type": (ORANGE, "...."),
}
_SIDES = {
    "precision": (
        "the system's predictions",
        "What each system predicted, by how it stands to the gold term that it is paired with. A "
        "spurious prediction has none.",
    ),
    "recall": (
        "the gold annotations",
        "The gold annotations, by what each system gave for them. For a missed one it gave "
        "nothing.",
    ),
}


def _leading(systems: pd.DataFrame) -> pd.DataFrame:
    """In the first metric's order, with the curators after the systems, and marked."""
    first = systems[systems["metric"] == systems["metric"].iloc[0]].drop_duplicates("system")
    people = first.get("role", first["system"].str[:0]) == "curator"
    marked = first.assign(label=first["system"].where(~people, first["system"] + " (curator)"))
    return pd.concat([marked[~people], marked[people]])


def _parts(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """One for each panel: by metric, or by namespace."""
    by = "namespace" if "namespace" in table else "metric"
    return {str(name): own for name, own in table.groupby(by, sort=False)}


def _heading(part: str, table: pd.DataFrame) -> str:
    return shorten(part) if "namespace" in table else f"Credit by {shorten(part)}"


def ranking(systems: pd.DataFrame) -> Figure:
    leading, parts = _leading(systems), _parts(systems)
    sheet, places = Sheet("F1 with partial credit"), range(len(leading))
    panels = sheet.rows(
        "F1 is 1 for a system that agrees fully with the gold standard, so higher is better. The "
        "gap from exact F1 to F1 is what partial credit adds.",
        leading["label"],
        len(parts),
        row=0.19,
        across=2,
    )
    for axes, (name, own) in zip(panels, parts.items(), strict=True):
        scores = own.set_index("system").reindex(leading["system"])
        limits = scores[["f1", "f1_low", "f1_high"]]
        intervals(axes, places, limits, BLUE, markersize=3.5, label="F1 and 95% interval")
        axes.plot(scores["exact_f1"], places, "|", color=VERMILLION, markersize=8, label="exact F1")
        axes.plot(scores["baseline_f1"], places, "x", color=GREY, label="best system with no skill")
        print_values(axes, ["" if np.isnan(f1) else f"{f1:.3f}" for f1 in scores["f1"]])
        axes.set(title=_heading(name, systems), xlim=(-0.02, 1.02), xlabel="F1")
    return sheet.finish()


def curves(table: pd.DataFrame) -> Figure:
    title = "Precision against recall, over thresholds"
    if table.empty:
        return Sheet(f"{title}: no system has scores").finish()
    systems, parts = table["system"].unique(), _parts(table)
    looks = list(product(("-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1))), COLOURS))
    note = (
        "Each line follows a system as predictions with lower scores are let in. A point marks "
        "its highest F1 (Fmax). Nearer the top right is better."
    )
    if len(systems) > len(looks):
        note += f" Only the first {len(looks)} of {len(systems)} systems are drawn."
    sheet, key = Sheet(title), dict[str, Artist]()
    panels = sheet.panels(note, 2.7, len(parts), across=2, key=key)
    for axes, (name, own) in zip(panels, parts.items(), strict=True):
        for system, (dashes, colour) in zip(systems, looks, strict=False):
            rows = own[own["system"] == system]
            for _, curve in rows.groupby("run" if "run" in rows else "system", dropna=False):
                (key[shorten(system)],) = axes.plot(
                    curve["recall"],
                    curve["precision"],
                    marker="o",
                    markevery=[int(curve["f1"].round(9).argmax())],
                    color=colour,
                    linestyle=dashes,
                    linewidth=1.2,
                )
        axes.set(title=_heading(name, table), xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        axes.set(
            xlabel="Recall: how much of the gold is found", ylabel="Precision: how much is right"
        )
        axes.grid()
    return sheet.finish()


def error_kinds(systems: pd.DataFrame, matches: pd.DataFrame) -> Figure:
    leading = _leading(systems)
    metric, order = leading["metric"].iloc[0], leading["system"]
    parts = _parts(systems[systems["metric"] == metric])
    matched = _parts(matches[matches["metric"] == metric])
    sheet = Sheet(f"Kinds of match, paired by {metric}")
    for side, (whole, note) in _SIDES.items():
        shares = [_shares(matched.get(name, matches[:0]), side, order) for name in parts]
        tabled = [own.set_index("system")[f"exact_{side}"].reindex(order) for own in parts.values()]
        if "namespace" in systems:
            note += " Each term counts with its ancestors. The number is the share that is exact."
        elif np.allclose([own["exact"] for own in shares], tabled, atol=0.005):
            note += f" The number is the share that is exact, which is exact {side}."
        else:
            note += (
                f" The number is the share that is exact. It differs from exact {side}, which "
                "pairs or averages the annotations in another way."
            )
        key: dict[str, Artist] = {
            kind: Patch(facecolor=colour, hatch=hatch, edgecolor="white", linewidth=0)
            for kind, (colour, hatch) in _LOOKS.items()
            if any(own[kind].any() for own in shares)
        }
        panels = sheet.rows(note, leading["label"], len(parts), key=key)
        for axes, name, own in zip(panels, parts, shares, strict=True):
            _stack(axes, own)
            axes.set(
                title=shorten(name) if "namespace" in systems else "", xlabel=f"Share of {whole}"
            )
    return sheet.finish()


def _shares(matches: pd.DataFrame, side: str, order: "pd.Series[str]") -> pd.DataFrame:
    """Each system's annotations of one side, by kind. Its runs weigh alike, as in its scores."""
    rows = matches[["system", "kind"]].assign(
        run=matches.get("run", ""), counts=matches["counts_for"].isin([side, "both"])
    )
    of_run = rows.groupby(["system", "run"], dropna=False)["counts"].transform("sum")
    runs = rows.groupby("system")["run"].transform("nunique", dropna=False)
    weights = rows["counts"] / (of_run * runs)
    shares = weights.groupby([rows["system"], rows["kind"]]).sum().unstack()
    return shares.reindex(index=order, columns=KINDS).fillna(0)


def _stack(axes: Axes, shares: pd.DataFrame) -> None:
    starts = shares.cumsum(axis=1) - shares
    for kind in shares:
        rows, (colour, hatch) = np.flatnonzero(shares[kind]), _LOOKS[str(kind)]
        axes.barh(
            rows,
            shares[kind].iloc[rows],
            left=starts[kind].iloc[rows],
            color=colour,
            hatch=hatch,
            edgecolor="white",
            linewidth=0.5,
            label=kind,
        )
    print_values(axes, [f"{share:.0%}" for share in shares["exact"]])
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
