"""How far ConceptNet's relations differ."""

import math

import pandas as pd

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
    ordered = relations.sort_values("shrunken")["relation"].tolist()
    origin = _ORIGINS[analysis["counts"]]
    answer = [
        f"In {origin}, the log odds ratio varies between {len(relations)} relations with an SD "
        f"(tau) of {tau}.",
        f"That is {analysis['i2']['median']:.0%} of the variance (I\u00b2).",
        f"The pooled log odds ratio is {mu}, an odds ratio of "
        f"{math.exp(analysis['mu']['median']):.1f}; "
        f"a new relation's is predicted at {new}.",
        f"By the shrunken estimates, GloVe and Numberbatch agree most on {ordered[-1]} and least "
        f"on {ordered[0]}.",
        f"Across {len(priors)} priors, tau runs from {priors['tau'].min():.2f} to "
        f"{priors['tau'].max():.2f}.",
    ]
    estimates = relations[["relation"]].assign(
        **{
            "log odds ratio": spanned(relations, "log_odds_ratio", "lower", "upper"),
            "odds ratio": spanned(relations, "odds_ratio", "odds_ratio_lower", "odds_ratio_upper"),
            "shrunken": spanned(relations, "shrunken", "shrunken_lower", "shrunken_upper"),
        },
        **relations[["n1", "n2", "n3", "n4"]],
    )
    blocks: list[Block] = [
        Paragraph(
            "Each relation's word pairs are cross-tabulated by whether their GloVe cosine and "
            "their Numberbatch cosine pass the cut-off. The odds ratio says how well the two agree."
            + (
                f" Left out for too few pairs: {some(analysis['left_out'], 30)}."
                if analysis["left_out"]
                else ""
            )
        ),
        files.image(
            f"{folder}/forest_plot.svg",
            "A shrunken estimate is drawn toward the mean of all relations, the more so the fewer "
            "its pairs. Figures at the right are the raw estimates, and below them the pooled one "
            "and the prediction for a new relation.",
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
        blocks.append(Table(files.table("funnel.tsv"), "What each stage kept and dropped"))
    return Section(
        f"ConceptNet, {analysis['counts']} counts",
        f"How far do ConceptNet's relations differ? ({analysis['counts']} counts)",
        answer,
        blocks,
    )


def with_limits(table: pd.DataFrame, key: str) -> pd.DataFrame:
    """tau and mu, each with its limits in its cell."""
    spans = {name: spanned(table, name, f"{name}_lower", f"{name}_upper") for name in ("tau", "mu")}
    return table[[key]].assign(**spans)
