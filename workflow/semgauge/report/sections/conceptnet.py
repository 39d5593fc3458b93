"""How far ConceptNet's relations differ."""

import math
from typing import Any

import pandas as pd

from semgauge.conceptnet.spelling import in_prose
from semgauge.errors import some
from semgauge.report.page import Block, Paragraph, Section, Table, spanned
from semgauge.report.run_files import RunFiles

_ORIGINS = {"published": "the published counts", "corpus": "the counts from this corpus"}


def conceptnet_sections(files: RunFiles) -> list[Section]:
    return [_section(files, str(path.parent)) for path in files.all("analysis.json")]


def _section(files: RunFiles, folder: str) -> Section:
    analysis = files.json(f"{folder}/analysis.json")
    posterior, relations, checks, priors, without = (
        files.table(f"{folder}/{name}.tsv")
        for name in ("posterior", "relations", "cross_checks", "priors", "leave_one_out")
    )
    tau, mu, new = spanned(posterior, "median", "lower", "upper")
    ordered = relations.dropna(subset="shrunken").sort_values("shrunken")["relation"].tolist()
    first, second = map(in_prose, analysis.get("scored_by", ["glove", "numberbatch"]))
    origin = _ORIGINS[analysis["counts"]]
    answer = [
        f"In {origin}, the log odds ratio varies between {len(ordered)} relations with an SD "
        f"(tau) of {tau}.",
        f"That is {analysis['i2']['median']:.0%} of the variance (I\u00b2).",
        f"The pooled log odds ratio is {mu}, an odds ratio of "
        f"{math.exp(analysis['mu']['median']):.1f}; "
        f"a new relation's is predicted at {new}.",
        f"By the shrunken estimates, {first} and {second} agree most on {ordered[-1]} and least "
        f"on {ordered[0]}.",
        f"Across the priors that were compared, tau runs from {priors['tau'].min():.2f} to "
        f"{priors['tau'].max():.2f}.",
        *_outside_the_pool(analysis),
    ]
    if (prior := analysis["mu_prior"])["family"] == "normal":  # which few pairs may have forced
        answer.append(
            f"These figures rest on a normal prior for mu, with mean {prior['mean']:g} and SD "
            f"{prior['sd']:g}."
        )
    estimates = relations[["relation"]].assign(
        **{
            "log odds ratio": spanned(relations, "log_odds_ratio", "lower", "upper"),
            "odds ratio": spanned(relations, "odds_ratio", "odds_ratio_lower", "odds_ratio_upper"),
            "shrunken": spanned(relations, "shrunken", "shrunken_lower", "shrunken_upper"),
        },
        **relations.filter(["n1", "n2", "n3", "n4", "weight", "note"]).dropna(axis=1, how="all"),
    )
    blocks: list[Block] = [
        Paragraph(
            f"Each relation's word pairs are cross-tabulated by whether their {first} cosine "
            f"(the rows) and their {second} cosine (the columns) pass the cut-off. The odds ratio "
            f"says how well the two agree. The method for effects is {analysis['effect']}."
        ),
        files.image(
            f"{folder}/forest_plot.svg",
            "A shrunken estimate is drawn toward the mean of all relations, the more so the fewer "
            "its pairs. Figures at the right are the raw estimates and their weights, and below "
            "them the pooled one and the prediction for a new relation.",
        ),
        files.image(
            f"{folder}/tau.svg", "A tau of 0 would mean that all relations share one odds ratio."
        ),
        files.image(f"{folder}/priors.svg", "How much the answer depends on the prior."),
        Table(
            checks[["model"]].assign(
                **{"mu, with its 95% interval": spanned(checks, "mu", "lower", "upper")},
                **{"standard error of mu": checks["se"], "tau": checks["tau"]},
            ),
            "Cross-checks without a prior; the binomial-normal models need no pseudo-counts",
        ),
        Table(estimates, "Each relation", folded=True),
        Table(with_limits(without, "relation"), "Leaving out one relation at a time", folded=True),
    ]
    if analysis["counts"] == "corpus":
        if "corpus/cutoffs.tsv" in files:
            blocks += _cutoffs(files)
        blocks.append(Table(files.table("funnel.tsv"), "What each stage kept and dropped"))
    return Section(
        f"ConceptNet, {analysis['counts']} counts",
        f"How far do ConceptNet's relations differ? ({analysis['counts']} counts)",
        answer,
        blocks,
    )


def _outside_the_pool(analysis: dict[str, Any]) -> list[str]:
    empty = analysis.get("not_estimable", [])
    groups = {
        "Not estimable for an empty row or column, and left out": empty,
        "Left out for too few pairs": [name for name in analysis["left_out"] if name not in empty],
        f"Kept by the rule {analysis['zero_cells']}, though a table with an empty row or column "
        "has no odds ratio": analysis.get("kept_by_rule"),
    }
    return [f"{fate}: {some(names, 30)}." for fate, names in groups.items() if names]


def _cutoffs(files: RunFiles) -> list[Block]:
    table = files.table("corpus/cutoffs.tsv")
    shown = with_limits(table.astype({"cutoff": str}), "cutoff").join(
        table[["relations", "left_out", "note"]].dropna(axis=1, how="all")
    )
    headings = {"cutoff": "cut-off", "relations": "relations pooled", "left_out": "left out"}
    return [
        files.image(
            "corpus/cutoffs.svg",
            "How much the answer depends on the cut-off. The pairs are the same in every row, but "
            "the relations that are estimable may differ.",
        ),
        Table(shown.rename(columns=headings), "The posterior at each cut-off"),
    ]


def with_limits(table: pd.DataFrame, key: str) -> pd.DataFrame:
    """tau and mu, each with its limits in its cell."""
    spans = {name: spanned(table, name, f"{name}_lower", f"{name}_upper") for name in ("tau", "mu")}
    return table[[key]].assign(**spans)
