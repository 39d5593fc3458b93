"""The tables with a row per annotation. They are as large as the input, so made on demand."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.scoring.kinds import UNRELATED
from semgauge.scoring.ledger import Ledger, assign
from semgauge.scoring.match_table import match_table
from semgauge.scoring.measures import best_per_unit
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.scored import after_cuts
from semgauge.scoring.side import Comparison
from semgauge.scoring.statement_book import StatementBook
from semgauge.similarity.metric import Metric


class Details(NamedTuple):
    matches: pd.DataFrame
    slots: pd.DataFrame
    statement_items: pd.DataFrame


def details(
    resolver: Resolver,
    systems: Mapping[str, Annotations],
    comparisons: Mapping[str, Comparison],
    metrics: Mapping[str, Metric],
) -> Details:
    codebook, protocol = resolver.codebook, resolver.protocol
    tables: dict[str, list[pd.DataFrame]] = {name: [] for name in Details._fields}
    for metric_name, metric in metrics.items():
        for name, whole in comparisons.items():
            comparison = after_cuts(whole, protocol)
            ledger = assign(
                comparison.gold,
                comparison.system,
                metric,
                protocol,
                with_errors=False,
                is_related=lambda a, b: codebook.relation(a, b) != UNRELATED,
            )
            own = {"matches": match_table(resolver, systems[name], comparison, ledger)}
            if isinstance(codebook, StatementBook):
                own["slots"] = _slots(codebook, metric_name, ledger)
                best, has_gold = best_per_unit(ledger, comparison.in_gold).sums.T
                own["statement_items"] = pd.DataFrame(
                    {"item": comparison.units, "max_similarity": best}
                )[has_gold > 0]
            for kind, table in own.items():
                table.insert(0, "metric", metric_name)
                table.insert(0, "system", name)
                tables[kind].append(table)
    return Details(
        *(pd.concat(parts or [pd.DataFrame()], ignore_index=True) for parts in tables.values())
    )


def _slots(book: StatementBook, metric: str, ledger: Ledger) -> pd.DataFrame:
    """Over gold statements with a partner: each slot's credit, and how often it is lowest."""
    paired = np.flatnonzero(ledger.of_gold.partner >= 0)
    credit = book.slot_credit(
        metric, ledger.gold.terms[paired], ledger.system.terms[ledger.of_gold.partner[paired]]
    )
    weakest = (credit == credit.min(axis=1, keepdims=True)) & (credit < 1)
    means = {"credit": credit, "exact": credit == 1, "loses_most": weakest}
    columns = {name: values.sum(axis=0) / (len(paired) or np.nan) for name, values in means.items()}
    return pd.DataFrame({"slot": book.slots, **columns, "pairs": len(paired)})
