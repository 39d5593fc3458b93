"""The data that the evidence comes from, and the words that its page uses."""

from collections.abc import Sequence

import pandas as pd

from semgauge.report.explanations import AT_SIGN, METRIC
from semgauge.report.page import Block, Paragraph, Section, Table
from semgauge.report.sections.notices import left_out_table

# What the first test of a set counts.
_UNITS = {
    "near_miss": "near misses",
    "ratings": "rated pairs of terms",
    "opposites": "pairs of opposites",
    "retrieval": "cases",
    "set_ratings": "rated pairs of items",
}
_GO = "terms that different groups of curators drew from one paper about one protein"
_ORGANISMS = {"ec1": "E. coli", "dm1": "the fly", "sc1": "yeast"}
# The sets of the default settings. docs/evidence.md credits them.
_DESCRIPTIONS = {
    "hpo_omim_orphanet": "The phenotypes that OMIM and Orphanet give the same disease",
    **{f"go_{aspect}": f"The {aspect} {_GO}" for aspect in ("process", "function", "component")},
    "mondo_same_gene": "The diseases that OMIM, Orphanet and ClinGen give the same gene",
    "hpo_gsc": "The phenotypes of the corpus GSC+, against its revision of 2024",
    "cl_same_label": "The cell types that different groups gave the same label",
    **{
        f"{name}_ehr_relb": "Doctors' ratings of pairs of clinical concepts"
        for name in ("hpo", "mondo")
    },
    **{
        f"wordnet_{name}": "People's ratings of pairs of English nouns"
        for name in ("agirre201", "mturk771", "simlex665")
    },
    **{
        f"mesh_umnsrs_{rated}": f"Medical residents' ratings of the {rated} of pairs of terms"
        for rated in ("similarity", "relatedness")
    },
    **{f"hpo_opposites_{use}": "Pairs of opposite phenotypes" for use in ("design", "confirm")},
    **{
        f"hpo_patients_{use}": "Published patients, with their phenotypes and their disease"
        for use in ("design", "confirm")
    },
    **{
        f"{kind}_{code}": f"Pairs of proteins of {organism}, rated by {rating}"
        for kind, rating in (("ppi", "whether they interact"), ("mf", "the families they share"))
        for code, organism in _ORGANISMS.items()
    },
}
_SETS = (
    "A set is one body of data on one ontology. A design set had a say in shaping a metric or a "
    "test, as ours did for fused2, and so may flatter it. A confirm set had none, and gives the "
    "figure to trust. Sets that share data form one stratum, which counts once when sets are "
    "pooled. A set is rebuildable if all its files have a public address. Compare metrics within a "
    "set, and never values between sets: some sets are much harder than others."
)


def sets_section(sets: pd.DataFrame, absent: Sequence[str], notices: pd.DataFrame) -> Section:
    first = sets[sets["test"].isin(_UNITS)].drop_duplicates("set")
    listed = pd.DataFrame(
        {
            "set": first["set"],
            "what it is": first["set"].map(_DESCRIPTIONS),
            "size": first["size"].map("{:,}".format) + " " + first["test"].map(_UNITS),
            "ontology": first["ontology"],
            "design or confirm": first["use"],
            "stratum": first["stratum"],
            "rebuildable": first["rebuildable"],
        }
    ).dropna(axis=1, how="all")
    blocks: list[Block] = [
        Paragraph(f"{METRIC} {AT_SIGN}"),
        Paragraph(_SETS),
        Table(listed, "The sets"),
    ]
    if len(notices):
        blocks.append(left_out_table(notices, "set", "What each set's tests left out or mapped"))
    count, ontologies = len(listed), listed["ontology"].nunique()
    answer = [
        f"This page tests similarity metrics on {count} {'sets' if count > 1 else 'set'} "
        f"of data, from {ontologies} {'ontologies' if ontologies > 1 else 'ontology'}.",
        "A metric says how alike two terms are, and so how much credit a wrong term earns. The "
        "classical ones, such as jaccard and wang, go by the hierarchy alone. After @ come the "
        "relations or the embedding that a metric uses.",
        "A lead is a metric's figure less a rival's on the same data, and brackets hold its 95% "
        "interval. The metric is ahead only if that whole interval lies above 0.",
        "A design set helped to shape a metric or a test. A confirm set did not, and is fairer.",
    ]
    caveats = [f"Left out, as their files are absent: {', '.join(absent)}."] if absent else []
    return Section("The sets", "What is the evidence?", answer, blocks, caveats=caveats)
