"""The tables with a row per annotation or item. They are as large as the input, so made late."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.ledger import Ledger
from semgauge.scoring.match_table import match_table
from semgauge.scoring.measures.best_pair import best_per_unit
from semgauge.scoring.reference import Reference
from semgauge.scoring.side import Comparison
from semgauge.scoring.statement_book import StatementBook


def listings(
    reference: Reference,
    codebook: Codebook,
    systems: Mapping[str, Annotations],
    comparisons: Mapping[str, Comparison],
    metrics: Sequence[str],
    quotes: bool,
) -> dict[str, pd.DataFrame]:
    """By name. `quotes` says whether mistakes are shown in their documents' text."""
    tables: dict[str, list[pd.DataFrame]] = {}
    for metric in metrics:
        for name, comparison in comparisons.items():
            files = reference.annotations, systems[name]
            documents = {**systems[name].texts, **reference.resolver.texts} if quotes else {}
            for account in reference.accounts(comparison, codebook, metric, with_intervals=False):
                ledger = account.listed_ledger()
                own = {"matches": match_table(account, ledger, files, documents)}
                if isinstance(codebook, StatementBook):
                    own["slots"] = _slots(codebook, metric, ledger)
                    best = best_per_unit(ledger, account.units)
                    items = pd.DataFrame({"item": comparison.units, "max_similarity": best})
                    own["statement_items"] = items[comparison.in_gold & comparison.counted]
                for kind, table in own.items():
                    table.insert(0, "metric", metric)
                    table.insert(0, "system", name)
                    if account.namespace is not None:
                        table["namespace"] = account.namespace
                    tables.setdefault(kind, []).append(table)
    return {kind: pd.concat(parts, ignore_index=True) for kind, parts in tables.items()}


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
