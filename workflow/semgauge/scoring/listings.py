"""The tables with a row per annotation or item. They are as large as the input, so made late."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd

from semgauge.io.progress import stage
from semgauge.scoring.account import Account
from semgauge.scoring.gold_standard import Compared
from semgauge.scoring.ledger import Ledger
from semgauge.scoring.match_table import WRITTEN_NAME, match_table
from semgauge.scoring.measures.best_pair import best_per_unit
from semgauge.scoring.statement_book import StatementBook
from semgauge.scoring.tally import tally

_KEYS = ("system", "metric", "namespace", "item", "slot")


@stage("listing the matches")
def listings(compared: Compared, quotes: bool) -> dict[str, pd.DataFrame]:
    """By name. `quotes` says whether mistakes are shown in their documents' text."""
    reference, codebook, runs = compared.reference, compared.codebook, compared.runs
    has_runs, tables = any(run.name for run in runs), defaultdict[str, list[pd.DataFrame]](list)
    for metric, (run, whole) in product(
        reference.protocol.asked.metric, compared.comparisons.items()
    ):
        files = reference.annotations, runs[run]
        has_context = quotes and not runs[run].counts_tokens  # tokens' offsets cut no text
        documents = {**runs[run].texts, **reference.resolver.texts} if has_context else {}
        for account in reference.accounts(whole, codebook, metric, with_intervals=False):
            ledger = account.listed_ledger()
            own = {"matches": match_table(account, ledger, files, documents)}
            own["items"] = _items(account, ledger)
            if isinstance(codebook, StatementBook):
                own["slots"] = _slots(codebook, metric, ledger)
                best = best_per_unit(ledger, account.units)
                items = pd.DataFrame({"item": whole.units, "max_similarity": best})
                own["statement_items"] = items[whole.in_gold & whole.counted]
            for kind, table in own.items():
                table.insert(0, "metric", metric)
                table.insert(0, "system", run.system)
                if account.namespace is not None:
                    table["namespace"] = account.namespace
                tables[kind].append(table.assign(run=run.name) if has_runs else table)
    joined = {kind: pd.concat(parts, ignore_index=True) for kind, parts in tables.items()}
    joined["matches"][WRITTEN_NAME] = joined["matches"].pop(WRITTEN_NAME)  # after released columns
    if not has_runs:
        return joined
    counts = compared.facts.runs
    return {k: t if k == "matches" else _mean_over_runs(t, counts) for k, t in joined.items()}


def _mean_over_runs(table: pd.DataFrame, runs: Mapping[str, int]) -> pd.DataFrame:
    """A run that lacks an item has no score on it, and a count of 0."""
    names = table.columns.drop("run")
    groups = table[names].groupby(
        [key for key in _KEYS if key in names], sort=False, as_index=False
    )
    means, sums = groups.mean(), groups.sum()
    for count in names.intersection(["gold", "predicted"]):
        means[count] = sums[count] / means["system"].map(dict(runs))
    return means[names]


def _items(account: Account, ledger: Ledger) -> pd.DataFrame:
    """A score with nothing to divide by is left empty."""
    earned = ledger.of_predicted.credit, ledger.system.units
    counts = tally(*earned, ledger.of_gold.credit, ledger.gold.units, account.units)
    columns = {
        "item": account.comparison.units,
        "precision": counts.earned / np.where(counts.predicted, counts.predicted, np.nan),
        "recall": counts.recovered / np.where(counts.gold, counts.gold, np.nan),
        "f1": np.where(counts.predicted + counts.gold, counts.f1, np.nan),
        "gold": counts.gold.astype(np.int64),
        "predicted": counts.predicted.astype(np.int64),
    }
    return pd.DataFrame(columns)[account.after_cuts.counted]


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
