"""The table of what each system would score, were its names taken in place of its ids."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import pandas as pd

from semgauge.scoring.entry import Entry
from semgauge.scoring.gold_standard import Compared
from semgauge.scoring.measure_list import plain
from semgauge.scoring.measures.exact import exact
from semgauge.scoring.names import NameCheck
from semgauge.scoring.runs import Run
from semgauge.scoring.side import Comparison

_COUNTS = ["agree", "contradict", "unchecked"]
_SCORES = ["f1", "f1_by_names", "exact_f1", "exact_f1_by_names"]


def name_scores(
    compared: Compared, entries: Sequence[Entry], checks: Mapping[Run, NameCheck]
) -> pd.DataFrame:
    """For several runs, counts are sums and scores are means."""
    reference, resolver = compared.reference, compared.reference.resolver.fork()
    systems = dict.fromkeys(run.system for run in checks)
    renamed: dict[Run, Comparison] = {}
    for run, answers in compared.runs.items():
        if run.system in systems:
            own = checks[run].by_names if run in checks else answers
            renamed[run] = reference.comparison(str(run), own, resolver)[0]
    by_names = compared._replace(comparisons=renamed, codebook=resolver.codebook)
    by_ids = {(e.key["system"], e.key["metric"], e.key.get("namespace")): e.card for e in entries}
    rows = []
    for metric in reference.protocol.asked.metric:
        for system in systems:
            own_checks = [check for run, check in checks.items() if run.system == system]
            counts = [sum(getattr(check, name) for check in own_checks) for name in _COUNTS]
            for space, (f1, exact_f1) in _scores(by_names, system, metric).items():
                if card := by_ids.get((system, metric, space)):
                    scores = card.values["f1"], f1, card.values["exact_f1"], exact_f1
                    rows.append((system, metric, *counts, *scores, space))
    table = pd.DataFrame(rows, columns=["system", "metric", *_COUNTS, *_SCORES, "namespace"])
    if table["namespace"].isna().all():
        return table.drop(columns="namespace")
    return table.sort_values("namespace", kind="stable", ignore_index=True)


def _scores(compared: Compared, system: str, metric: str) -> dict[str | None, tuple[float, float]]:
    """F1 and exact F1, by namespace."""
    found = {}
    for runs in compared.accounts(system, metric, with_intervals=False):
        accounts = list(runs.values())
        found[accounts[0].namespace] = (
            fmean(account.scores["f1"].value for account in accounts),
            fmean(plain(exact.values(account))["exact_f1"] for account in accounts),
        )
    return found
