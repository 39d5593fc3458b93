"""The test `retrieval`: does a metric find each case's target?"""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from semgauge.metric_tests.bootstrap import mean_by_group
from semgauge.metric_tests.contestants import Contestant
from semgauge.metric_tests.leads import Outcome
from semgauge.metric_tests.outcomes import Trial
from semgauge.metric_tests.uses.cases import Cases
from semgauge.ontology.model import Ontology
from semgauge.retrieval.all_pairs import score_rows
from semgauge.retrieval.ranks import reciprocal_ranks
from semgauge.retrieval.term_sets import TermSets, informed_by
from semgauge.similarity.context import Context
from semgauge.similarity.registry import entry_of


def informed_contestants(
    ontology: Ontology, metrics: Iterable[str], targets: TermSets
) -> Iterator[Contestant]:
    """The classical metrics as searches mostly use them, with information from the targets."""
    context = informed_by(targets, Context(ontology))
    for name in metrics:
        if (entry := entry_of(name)).family == "classical" and "information" in entry.reads:
            yield Contestant(f"{name}@targets", entry.family, context.metric(name))


def retrieval(trial: Trial, cases: Cases) -> Outcome:
    """The mean reciprocal rank. Cases of one target are resampled together."""
    reciprocals = [
        reciprocal_ranks(score_rows(cases.terms, cases.targets, metric), cases.answers)
        for metric in trial.metrics
    ]
    groups = pd.Series(cases.answers)
    means = mean_by_group(np.column_stack(reciprocals), groups, trial.resamples, trial.seed)
    return Outcome("retrieval", *means, len(groups))
