"""What the page's metrics, columns and kinds of match mean."""

import re
from collections.abc import Iterator

import pandas as pd

from semgauge.protocol.extra_measures import cut_of
from semgauge.scoring.measure_list import columns
from semgauge.similarity.registry import METRICS as REGISTERED

METRICS = {name: entry.definition for name, entry in REGISTERED.items()}
_KINDS = {
    "wrong boundary": "the right term on a span that only overlaps",
    "wrong polarity": "the right term, negated on one side only",
    "wrong type": "the right term, with another type",
    "too general": "the predicted term is an ancestor of the gold one",
    "too specific": "the predicted term is a descendant of the gold one",
    "sibling": "the two terms share a parent",
    "part or whole": "one term is part of the other",
    "partly right": "some slot of the statement is the same",
    "unrelated": "paired, though in none of these ways",
    "spurious": "a prediction with no partner",
    "missed": "a gold annotation with no partner",
}
# By a heading's first words, or all of them.
_COLUMNS = {
    **{column.heading: column.described for column in columns().values()},
    "rank": "by F1 among the systems; curators are a yardstick, and have none",
    "runs": "how many runs of the system its scores are the mean of",
    "SD of F1": "the standard deviation of F1 over those runs",
    "no skill": "the F1 of the best answer that takes no skill, such as always the commonest terms",
    "namespace": "a part of the ontology that is scored apart",
    "difference": "the first less the second, with limits that hold for all pairs at once",
    "corrected p": "from a paired permutation test, corrected for comparing all pairs",
    "significant": "whether the corrected p is below 0.05",
    "Spearman": "the correlation of two orders, from \u22121 to 1",
    "swapped pairs": "pairs of systems that the two metrics order differently",
    "reversed pairs": "swapped pairs that are significant under both metrics",
    "same best": "whether some system is first, alone or tied, under both",
    "credit": "what a pair earns, from 0 to 1",
    "credit lost": "1 less the credit, summed over a term's comparisons between annotators",
    "same": "the share of paired statements in which the slot is identical",
    "loses most": "the share of paired statements in which the slot earns least",
    "Krippendorff's alpha": "1 less the annotators' disagreement over what chance would give",
    "pairwise F1": "the mean F1 between two annotators, on the items that both saw",
    "distance": "1 less the best-match F1 of two annotators' terms, averaged over pairs of them",
    "doubts": "how many ways a file behind this row may have been misread; see the top of the page",
    "level": "info says what was done, a finding costs score, and a doubt may be a misreading",
    "serious": "whether --strict refuses it",
    "near misses": (
        "AUC: how often an annotator's differing term is closer to its own item's terms than to "
        "another item's; chance is about 0.5"
    ),
    "AUC": (
        "how often an annotator's differing term is closer to its own item's terms than to "
        "another item's"
    ),
    "ratings": "the Spearman correlation of a metric with people's ratings of pairs",
    "damage: separation": "how often a term's relative earns more than a random term",
    "damage: least detected": "the extra share of wrong terms that this gold standard can detect",
    "stability": "the Spearman correlation of pair scores between seeds",
    "lead": "the paired difference from the best classical metric on the same data",
    "opposites": "the mean credit of opposite terms; lower is better",
    "siblings": "the mean credit of other terms that share a parent",
    "general terms": "the change in F1 when a system's terms give way to their parents",
    "padding": "the change in F1 when a system adds its terms' parents; it should be below 0",
    "accuracy": "the share of held-out observations whose gold term the forest names",
    "SD": "the standard deviation over folds",
    "weighted F1": "the forest's F1 per gold term, weighted by how common each is",
    "alpha": "the weight of dot in the blend",
    "gain over dot": "the blend's accuracy less that of dot alone",
    "folds": "shuffled at random, or grouped so that one character's rows stay together",
    "mu": "the mean effect over strata",
    "tau": "the standard deviation of the effect between strata",
    "new set": "where the effect on one more set would lie, with 95% probability",
    "log odds ratio": (
        "how well the two kinds of vector agree, from this relation alone; 0 is not at all"
    ),
    "odds ratio": "e to the power of the log odds ratio",
    "shrunken": (
        "the log odds ratio drawn toward the mean of all relations, the more so the fewer its pairs"
    ),
    "n1": (
        "n1 to n4 count the pairs that pass both cut-offs, only that of the first set of vectors "
        "(GloVe in the paper), only the second's (Numberbatch), and neither"
    ),
}
_WORDS = re.compile(
    "|".join(rf"\b{re.escape(w)}\b" for w in sorted(_COLUMNS, key=len, reverse=True))
)


def definitions(frame: pd.DataFrame) -> Iterator[tuple[str, str]]:
    for heading in map(str, frame.columns):
        if cut_of(name := heading.replace(" ", "_")):
            yield heading, columns([name])[name].described
            continue
        yield from ((word, _COLUMNS[word]) for word in _WORDS.findall(heading))
        if heading in METRICS and "metric" not in frame and "slot" not in frame:
            yield heading, METRICS[heading]
        if heading.startswith("metric") or heading == "kind":
            meanings = _KINDS if heading == "kind" else METRICS
            used = {name for value in frame[heading].unique() for name in re.split("[@+:]", value)}
            yield from ((name, text) for name, text in meanings.items() if name in used)
