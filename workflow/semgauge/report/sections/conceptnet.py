"""How far ConceptNet's relations differ."""

import math
from typing import Any

import pandas as pd

from semgauge.conceptnet.spelling import in_prose
from semgauge.errors import some
from semgauge.report.page import Block, Heading, Paragraph, Section, Table, spanned
from semgauge.report.run_files import RunFiles

TAU_AND_MU = (
    "The relations' log odds ratios are pooled by a Bayesian meta-analysis. mu is their mean, and "
    "tau is their standard deviation (SD) once the noise of small counts is taken out. Each is "
    "given as the median of its posterior, which is what the model believes after seeing the "
    "counts, with the shortest interval that holds 95% of that."
)
PRIORS = (
    "A prior says which values of tau were thought likely before seeing the counts. If different "
    "priors give the same result, then the counts decide it."
)
_APART = "This is a study of its own, of words and not of ontology terms."
_ORIGINS = {
    "published": "These figures start from the paper's published counts. No text was counted here.",
    "corpus": "These figures start from this run's own counts, and depend on the cut-off.",
}
_EFFECTS = {
    "bootstrap": "Each log odds ratio and its error come from a bootstrap of its counts.",
    "delta": "Each log odds ratio and its error come from the usual formula, the delta method.",
    "exact": (
        "The pooling uses each relation's exact likelihood, which holds for small counts too. A "
        "relation's own log odds ratio and its weight are then only approximate."
    ),
}
_MODELS = {
    "reml": "restricted maximum likelihood",
    "dersimonian_laird": "DerSimonian and Laird",
    "binomial_normal": "binomial-normal",
    "binomial_normal_random_intercepts": "binomial-normal, with random intercepts",
}
_FUNNEL = (
    "From text to counts: what each stage kept and dropped. A root is a word of the corpus, and "
    "its neighbours are the words with the nearest vectors"
)


def the_study(first: str, second: str) -> str:
    """`first` and `second` name the two sets of word vectors."""
    return (
        "ConceptNet is a graph that links words by relations, such as Synonym or PartOf. The study "
        f"asks whether two sets of word vectors, {first} and {second}, agree on which linked words "
        "are similar. Each calls a pair, such as wheel and car, similar if the cosine of their "
        "vectors reaches a cut-off. So a relation has four counts: the pairs that are similar by "
        "both, by one, by the other and by neither. Their log odds ratio is 0 if the two sets "
        "agree only by chance, and higher the more they agree."
    )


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
    answer = [
        f"How well the word vectors {first} and {second} agree on which words are similar varies "
        f"between {len(ordered)} of ConceptNet's relations, with a standard deviation (tau) of "
        f"{tau}.",
        "Agreement is a log odds ratio, which is 0 if they agree only by chance. Its mean over the "
        f"relations is {mu}, an odds ratio of {math.exp(analysis['mu']['median']):.1f}. For one "
        f"more relation, expect {new}.",
        f"Real differences between relations make up {analysis['i2']['median']:.0%} of the "
        "variance of their estimates (I\u00b2), and the rest is noise.",
        f"{ordered[-1]} has the highest estimate and {ordered[0]} the lowest, after allowing for "
        "small counts. That is only an order of estimates.",
        f"Under the {len(priors)} priors (starting assumptions) that were compared, tau runs from "
        f"{priors['tau'].min():.2f} to {priors['tau'].max():.2f}.",
    ]
    caveats = [f"{_APART} {_ORIGINS[analysis['counts']]}", *_outside_the_pool(analysis)]
    if round(posterior["lower"].iloc[0], 3) == 0:
        caveats.append("The interval of tau reaches 0, so the relations may not differ at all.")
    if (prior := analysis["mu_prior"])["family"] == "normal":  # which few pairs may have forced
        caveats.append(
            f"These figures rest on a normal prior for the mean, mu, with mean {prior['mean']:g} "
            f"and SD {prior['sd']:g}."
        )
    blocks: list[Block] = [
        Paragraph(f"{the_study(first, second)} {_EFFECTS[analysis['effect']]}"),
        Paragraph(TAU_AND_MU),
        files.image(
            f"{folder}/forest_plot.svg",
            "Each relation's log odds ratio. The raw estimate is from its own counts alone. The "
            "shrunken one is drawn toward the mean of all relations, the more so the fewer its "
            "pairs. The last two rows are the mean, and what to expect of one more relation.",
        ),
        Table(_each_relation(relations), "Each relation, with its counts", folded=True),
        files.image(
            f"{folder}/tau.svg",
            "How likely each value of tau is before seeing the counts (the prior) and after (the "
            "posterior). A tau of 0 would mean that all relations share one odds ratio.",
        ),
        Heading("Does the result depend on our choices?"),
        Paragraph(PRIORS),
        files.image(f"{folder}/priors.svg", "tau and mu under each prior, with 95% intervals."),
        Paragraph(
            "Other methods estimate mu and tau with no prior, and so check the Bayesian result. "
            "The binomial-normal ones model the counts themselves, and need no rule for a count of "
            "zero."
        ),
        Table(_cross_checks(checks), "mu and tau by other methods"),
        Table(
            with_limits(without, "relation").rename(columns={"relation": "relation left out"}),
            "Does one relation drive the result? tau and mu without each in turn",
            folded=True,
        ),
    ]
    if analysis["counts"] == "corpus":
        if "corpus/cutoffs.tsv" in files:
            blocks += _cutoffs(files)
        blocks += [Heading("Where the counts come from"), Table(files.table("funnel.tsv"), _FUNNEL)]
    return Section(
        f"ConceptNet, {analysis['counts']} counts",
        f"How far do ConceptNet's relations differ? ({analysis['counts']} counts)",
        answer,
        blocks,
        caveats=caveats,
    )


def _each_relation(relations: pd.DataFrame) -> pd.DataFrame:
    headings = {
        "n1": "similar by both",
        "n2": "by the first alone",
        "n3": "by the second alone",
        "n4": "by neither",
        "weight": "weight in the mean",
        "note": "note",
    }
    return relations[["relation"]].assign(
        **{
            "log odds ratio": spanned(relations, "log_odds_ratio", "lower", "upper"),
            "odds ratio": spanned(relations, "odds_ratio", "odds_ratio_lower", "odds_ratio_upper"),
            "shrunken": spanned(relations, "shrunken", "shrunken_lower", "shrunken_upper"),
        },
        **relations.filter(list(headings)).dropna(axis=1, how="all").rename(columns=headings),
    )


def _cross_checks(checks: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "method": checks["model"].replace(_MODELS),
            "mu": spanned(checks, "mu", "lower", "upper"),
            "tau": checks["tau"],
            "standard error of mu": checks["se"],
        }
    )


def _outside_the_pool(analysis: dict[str, Any]) -> list[str]:
    empty = analysis.get("not_estimable", [])
    groups = {
        "Not estimable for an empty row or column in their counts, and so left out": empty,
        "Left out for too few pairs": [name for name in analysis["left_out"] if name not in empty],
        f"Kept in the pool because the setting zero_cells is {analysis['zero_cells']}, though "
        "counts with an empty row or column have no odds ratio": analysis.get("kept_by_rule"),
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
            "tau and mu at other cut-offs of the cosine. The pairs are the same in every row, but "
            "a cut-off may leave a relation with no odds ratio, and so out of the pool.",
        ),
        Table(shown.rename(columns=headings), "The posterior at each cut-off"),
    ]


def with_limits(table: pd.DataFrame, key: str) -> pd.DataFrame:
    """tau and mu, each with its limits in its cell."""
    spans = {name: spanned(table, name, f"{name}_lower", f"{name}_upper") for name in ("tau", "mu")}
    return table[[key]].assign(**spans)
