"""The papers that we cite, and where we choose or depart from them."""

from dataclasses import dataclass, field

import pandas as pd

from semgauge.report.page import Block, Table
from semgauge.report.verdicts import Verdict

ONTOLOGY_PAPER = (
    "Pratik Devkota, Somya Mohanty and Prashanti Manda, \u201cImproving the Evaluation of NLP "
    "Approaches for Scientific Text Annotation with Ontology Embedding-Based Semantic Similarity "
    "Metrics\u201d"
)
CONCEPTNET_PAPER = (
    "Rajeswaran Viswanathan and S. Sathya Priya (2022), \u201cBayesian analysis of ConceptNet "
    "relations on PubMed dataset\u201d"
)
DAHDUL_PAPER = (
    "Wasila Dahdul, Prashanti Manda, Hong Cui, James P. Balhoff, T. Alexander Dececchi, Nizar "
    "Ibrahim, Hilmar Lapp, Todd Vision and Paula M. Mabee (2018), \u201cAnnotation of phenotypes "
    "using ontologies: a gold standard for the training and evaluation of natural language "
    "processing systems\u201d, Database 2018, bay110"
)

# For a run that has no embedding by that trainer. docs/reproductions.md has the whole table.
ADAM_RECORD = (
    "The paper's own trainer, Adam, does reach the published 0.89. That is our recorded "
    "measurement, and no result of this run: with the default settings, dot and minkowski scored "
    "0.893, which is 0.016 above dot alone and no more than dot's SD over folds. "
    "The command \u201csnakemake paper_adam\u201d repeats it."
)

_DEPARTURES = {
    "ontology": {
        "The ontology is UBERON of 2015-05-25": (
            "The paper names no release. This is the one that its gold standard was made with."
        ),
        "Walks follow edges in both directions": (
            "Vectors are learned from random walks on the ontology's graph. A walk that only went "
            "up could never step back, so the paper's setting for stepping back, p, would do "
            "nothing."
        ),
        "Skip-gram, the usual trainer of Node2Vec, learns the vectors": (
            "The paper trains with Adam. The target paper_adam makes both tables that way."
        ),
        "Vectors are not scaled to length 1": (
            "The paper says that they are, but then dot would equal cosine, and its Table 1 has "
            "them apart."
        ),
        "A forest has 100 trees, where the authors used 500": (
            "Table 1 reproduces with these, in a fifth of the time."
        ),
        "Ids spelt with an underscore, as UBERON_0000001, are overlooked": (
            "Only then are there 1,266 observations, as in the paper."
        ),
        "An obsolete or unknown id counts as least like any other": (
            "It has no place in the graph, and a forest needs a value in every row."
        ),
        "Alpha is chosen by out-of-bag accuracy": (
            "Choosing it on the folds that are reported would flatter the blends."
        ),
        "Controls are added": "Without them, Table 1 seems to show that the vectors hold meaning.",
    },
    "ConceptNet": {
        "What the paper calls odds ratios, we call log odds ratios": (
            "Its figures are the logarithms. Its pooled 1.26 is an odds ratio of 3.5."
        ),
        "Log odds ratios are tested against 0": (
            "The paper tests them against 1, which is right only for plain odds ratios, and finds "
            "9 of 30 significant."
        ),
        "DefinedAs is marked as having no odds ratio": (
            "Its counts, 3 1 0 0, have an empty row. The paper's estimate comes from its rule for "
            "zeros, and we pool it only to reproduce the paper's tables."
        ),
        "The bootstrap and the rule for counts of zero are inferred": (
            "The paper does not spell them out, so we worked them out from its estimates."
        ),
        "Its Gamma priors are read as inverse gammas on tau squared": (
            "Only then do its numbers follow."
        ),
        "In counting from a corpus, the releases, relations and direction of edges are settings": (
            "The paper names no release or direction."
        ),
    },
}


@dataclass
class Reproduction:
    """One paper's part of the section on reproductions, and of its card."""

    verdicts: list[Verdict] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def departures(paper: str) -> Table:
    rows = pd.DataFrame(_DEPARTURES[paper].items(), columns=["by default, here", "why"])
    return Table(rows, f"Where we depart from the {paper} paper, or fill a gap in it")
