"""What the page's metrics, columns and kinds of match mean."""

import re
from collections.abc import Iterator

import pandas as pd

from semgauge.protocol.extra_measures import cut_of
from semgauge.scoring.measure_list import columns
from semgauge.similarity.registry import METRICS as REGISTERED

METRICS = {name: entry.definition for name, entry in REGISTERED.items()}
KINDS = {
    "wrong boundary": "the right term, on words that overlap the gold ones but are not the same",
    "wrong polarity": "the right term, but only one side says that it is absent",
    "wrong type": "the right term, with another type",
    "too general": "the predicted term is an ancestor of the gold one, as bone is of femur",
    "too specific": "the predicted term is a descendant of the gold one, as femur is of bone",
    "sibling": "the two terms share a parent",
    "part or whole": "one term is part of the other",
    "partly right": "one slot of the statement is right, such as its entity, but not all",
    "unrelated": (
        "the gold term is no ancestor, descendant, sibling, part or whole of the predicted one, "
        "though a metric may still give credit for what the two have in common"
    ),
    "spurious": "a prediction that is paired with no gold annotation",
    "missed": "a gold annotation that is paired with no prediction",
}
# By a heading's first words, or all of them.
_COLUMNS = {
    **{column.heading: column.described for column in columns().values()},
    "rank": "the system's place by F1; curators are only a yardstick, and are not ranked",
    "runs": "how many times the system was run; its scores are the mean of those runs",
    "SD of F1": "the standard deviation of F1 over those runs",
    "no skill": (
        "the F1 of the best answer that takes no skill, such as always the commonest terms; with "
        "spans, that answer keeps the system's own boundaries"
    ),
    "namespace": "a part of the ontology that is scored by itself, such as GO's processes",
    "difference": (
        "the first system's score less the second's, with a 95% interval that holds for all pairs "
        "of systems at once"
    ),
    "corrected p": (
        "how often so large a difference would arise by chance, by a paired permutation test that "
        "is corrected for comparing all pairs"
    ),
    "significant": "whether the corrected p is below 0.05",
    "Spearman": (
        "how alike two orders are: 1 if they are the same, 0 if unrelated, and \u22121 if reversed"
    ),
    "swapped pairs": "pairs of systems that the two metrics order differently",
    "reversed pairs": "swapped pairs whose difference is significant under both metrics",
    "same best": (
        "whether both metrics put the same system first, alone or tied; curators do not count"
    ),
    "credit": "what a term earns against the one it is paired with, from 0 to 1 for the same term",
    "credit lost": (
        "what annotators' disagreements over the term cost: 1 less the credit, summed over them"
    ),
    "same": "the share of paired statements in which the slot is identical",
    "loses most": "the share of paired statements in which the slot earns least",
    "Krippendorff's alpha": (
        "how well the annotators agree: 1 is perfectly, and 0 is no better than chance"
    ),
    "pairwise F1": "the mean F1 between two annotators, on the items that both saw",
    "distance": (
        "how far the annotators disagree on the item, from 0 to 1: it is 1 less the F1 between two "
        "of them, averaged over all pairs"
    ),
    "doubts": "how many ways a file behind this row may have been misread; see the top of the page",
    "level": "info says what was done, a finding costs score, and a doubt may be a misreading",
    "serious": "whether the option --strict would stop at this notice",
    "AUC": (
        "how often a near miss is closer to its own item's gold terms than to another item's; "
        "higher is better, and chance gives about 0.5"
    ),
    "ratings": "how well a metric follows people's ratings of pairs of terms; higher is better",
    "damage: separation": (
        "how often a term's relative earns more than a random term; higher is better"
    ),
    "damage: least detected": (
        "the least extra share of wrong terms that a corpus of this size can detect; lower is "
        "better"
    ),
    "stability": "how far a metric's values keep their order under another seed; higher is better",
    "lead": "a metric's figure less its rival's on the same data; above 0 is better",
    "accuracy": "the share of observations whose gold term the forest names; higher is better",
    "SD": "the standard deviation over the folds, which shows how much the figure varies by chance",
    "weighted F1": (
        "the forest's F1 for each gold term, averaged with more weight on the common ones"
    ),
    "alpha": "the weight of dot in the blend, from 0 to 1",
    "gain over dot": "the blend's accuracy less that of dot alone",
    "folds": "shuffled at random, or grouped so that one group's observations stay together",
    "log odds ratio": (
        "how well the two sets of vectors agree, from this relation's counts alone; chance gives 0"
    ),
    "odds ratio": "e to the power of the log odds ratio; chance gives 1",
    "shrunken": (
        "the log odds ratio drawn toward the mean of all relations, the more so the fewer its pairs"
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
            meanings = KINDS if heading == "kind" else METRICS
            used = {name for value in frame[heading].unique() for name in re.split("[@+:]", value)}
            yield from ((name, text) for name, text in meanings.items() if name in used)
