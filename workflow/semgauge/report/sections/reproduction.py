"""What reproduced and what did not."""

import pandas as pd

from semgauge.errors import some
from semgauge.meta.effects import empty_margins
from semgauge.report.page import Paragraph, Section, Table, spanned
from semgauge.report.papers import CONCEPTNET_PAPER, ONTOLOGY_PAPER, departures
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.conceptnet import with_limits
from semgauge.report.verdicts import forest_control_sentence

# How far a figure may be from the printed one and still count as reproduced.
FOREST_TOLERANCE, PRIOR_TOLERANCE, RELATION_TOLERANCE = 0.02, 0.002, 0.03


def reproduction_section(files: RunFiles) -> Section:
    section = Section("The papers", "What reproduced, and what did not?")
    if "robustness/metrics.tsv" in files:
        _forests(files, section)
    if (
        "conceptnet/priors.tsv" in files
        and files.json("conceptnet/analysis.json")["counts"] == "published"
    ):
        _conceptnet(files, section)
    return section


def _verdict(what: str, gaps: pd.DataFrame | pd.Series, tolerance: float) -> list[str]:
    values = pd.Series(gaps.to_numpy(dtype=float).ravel()).abs().dropna()
    if values.empty:
        return []
    verb = "reproduces" if values.max() <= tolerance else "does not reproduce"
    return [f"{what} {verb}: its {len(values)} figures are within {values.max():.3f} of ours."]


def _forests(files: RunFiles, section: Section) -> None:
    table = files.table("robustness/metrics.tsv")
    if "published_accuracy" in table:
        gaps = table[["accuracy", "f1"]] - table[["published_accuracy", "published_f1"]].to_numpy()
        section.answer += _verdict("The ontology paper's Table 1", gaps, FOREST_TOLERANCE)
    else:
        best = table.loc[table["accuracy"].idxmax()]
        section.answer.append(
            f"On these data, the paper's forest test puts {best['metric']} first "
            f"({best['accuracy']:.2f})."
        )
    section.answer.append(forest_control_sentence(table))
    if (grouped := table["accuracy_grouped_folds"]).notna().any():
        section.answer.append(
            f"With whole groups held out, accuracy is at most {grouped.max():.2f}."
        )
    observations = len(files.table("observations.tsv"))
    section.blocks.append(
        Paragraph(
            f"The ontology paper is {ONTOLOGY_PAPER}. A random forest names the gold term of "
            f"{observations:,} observations from the curators' terms and their similarity to it."
        )
    )
    for path in files.all("robustness/metrics*.tsv"):
        variant = path.stem.removeprefix("metrics")
        own, named = files.table(str(path)), f", {variant[1:]}" if variant else ""
        section.blocks.append(
            Table(_headed(own), f"Table 1{named}. {forest_control_sentence(own)}")
        )
        section.blocks.append(
            files.image(f"forest_test{variant}.svg", f"Table 1{named} and its controls.")
        )
        if f"super_metrics{variant}.tsv" in files:
            section.blocks.append(
                Table(_headed(files.table(f"super_metrics{variant}.tsv")), f"Table 2{named}")
            )
            caption = "Alpha is chosen out of bag, not on the folds that are reported."
            section.blocks.append(files.image(f"alpha_curves{variant}.svg", caption))
    section.blocks.append(Table(_headed(files.table("controls.tsv")), "All controls", folded=True))
    section.blocks.append(departures("ontology"))
    if "super_metrics.tsv" in files:
        supers = files.table("super_metrics.tsv")
        best = supers.loc[supers["gain_over_dot"].idxmax()]
        size = "more than" if best["gain_over_dot"] > best["accuracy_sd"] else "within"
        section.answer.append(
            f"The best super metric (dot and {best['metric2']}, {best['accuracy']:.3f}) differs "
            "from dot "
            f"alone by {best['gain_over_dot']:+.3f}, {size} its SD over folds"
            + (
                f"; the paper has up to {supers['published_accuracy'].max():.2f}."
                if "published_accuracy" in supers
                else "."
            )
        )


def _headed(table: pd.DataFrame) -> pd.DataFrame:
    def heading(name: str) -> str:
        return (
            name.replace("accuracy_", "accuracy, ")
            .replace("_", " ")
            .replace("f1", "weighted F1")
            .replace(" sd", " SD")
        )

    return table.rename(columns=heading)


def _conceptnet(files: RunFiles, section: Section) -> None:
    ours, theirs = (
        files.table(name).set_index("prior")
        for name in ("conceptnet/priors.tsv", "conceptnet_priors.tsv")
    )
    section.answer += _verdict(
        "The ConceptNet paper's prior table", ours[theirs.columns] - theirs, PRIOR_TOLERANCE
    )
    relations = files.table("conceptnet/relations.tsv").set_index("relation")
    printed = files.table("conceptnet_relations.tsv").set_index("relation")["estimate"]
    section.answer += _verdict(
        "Its table of relations", relations["log_odds_ratio"] - printed, RELATION_TOLERANCE
    )
    section.answer.append(
        "That paper tests its log odds ratios against 1. Against the right null, 0, "
        f"{(relations['p_value'] < 0.05).sum()} of {relations['p_value'].count()} relations are "
        "significant."
    )
    empty = empty_margins(relations)
    if len(undefined := relations.index[empty != ""]):
        section.answer.append(
            f"It also gives an estimate for {some(undefined)}, whose table has an empty row or "
            "column, and so no odds ratio."
        )
    beside = with_limits(ours.reset_index(), "prior").merge(
        with_limits(theirs.reset_index(), "prior").rename(
            columns={"tau": "published tau", "mu": "published mu"}
        )
    )
    published = (
        files.table("conceptnet_relations.tsv").set_index("relation").reindex(relations.index)
    )
    estimates = pd.DataFrame(
        {
            "relation": relations.index,
            "log odds ratio": spanned(relations, "log_odds_ratio", "lower", "upper"),
            "published": spanned(published, "estimate", "lower", "upper"),
            "p": relations["p_value"].to_numpy(),
            "note": [fault and f"{fault}: no odds ratio" for fault in empty],
        }
    )
    section.blocks += [
        Paragraph(f"The ConceptNet paper is {CONCEPTNET_PAPER}."),
        Table(beside, "Its table of priors, ours and published"),
        Table(
            estimates,
            f"Its {len(printed)} relations, ours and published; p is for a test against 0",
        ),
        departures("ConceptNet"),
    ]
