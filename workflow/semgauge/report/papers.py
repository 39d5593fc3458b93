"""The papers that we cite, and where we choose or depart from them."""

import pandas as pd

from semgauge.report.page import Table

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

_DEPARTURES = {
    "ontology": {
        "UBERON 2015-05-25": "The paper names no release. This is the gold standard's own.",
        "Walks ignore direction": (
            "On a directed acyclic graph no walk returns, so p would do nothing."
        ),
        "Skip-gram trains the vectors": "The paper's Adam trainer is the target paper_adam.",
        "Vectors are not normalised": (
            "The paper says that they are, but then dot would equal cosine."
        ),
        "100 trees, not 500": "Table 1 reproduces with these, in a fifth of the time.",
        "Ids spelt UBERON_0000001 are overlooked": (
            "Only so are there the paper's 1,266 observations."
        ),
        "An id that is not live is least like any other": "A forest needs a value in every row.",
        "Alpha is chosen out of bag": "Choosing it on the reported folds would be optimistic.",
        "Controls are added": "Without them the table seems to show that the vectors hold meaning.",
    },
    "ConceptNet": {
        "Its odds ratios are named log odds ratios": "That is what they are.",
        "Effects are tested against 0": "The paper tests them against 1, and finds 9 significant.",
        "DefinedAs is marked as having no odds ratio": (
            "Its table, 3 1 0 0, has an empty row. The paper's estimate comes from its rule for "
            "zeros, and is pooled only to reproduce its tables."
        ),
        "Its bootstrap and its rule for zeros are inferred": "The paper does not spell them out.",
        "Its Gamma priors are inverse gammas on tau squared": "Only so do its numbers follow.",
        "Releases, edge direction and relations are settings": (
            "The paper names no release or direction."
        ),
    },
}


def departures(paper: str) -> Table:
    rows = pd.DataFrame(_DEPARTURES[paper].items(), columns=["by default, here", "why"])
    return Table(rows, f"Where we choose or depart from the {paper} paper")
