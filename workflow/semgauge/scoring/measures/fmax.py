"""The best F1 at any threshold on the scores."""

from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Column, Values, defines


@defines(
    Column(
        "fmax",
        "Fmax",
        "the highest F1 at any threshold on the scores; its interval allows for that choice",
        limits="beside",
        table="scored",
    ),
    Column(
        "threshold",
        "threshold",
        "the least score that is kept at Fmax",
        better=None,
        limits=None,
        table="scored",
    ),
    Column(
        "weighted_fmax",
        "weighted Fmax",
        "Fmax, with each term weighted by its information accretion",
        table="scored",
    ),
)
def fmax(account: Account) -> Values:
    if not (sweeps := account.sweeps):
        return {}
    maxima = {f"{prefix}fmax": sweep.fmax for prefix, sweep in sweeps.items()}
    return {**maxima, "threshold": sweeps[""].threshold}
