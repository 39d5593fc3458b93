"""CAFA's least semantic distance at any threshold."""

from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Column, Values, defines


@defines(
    Column(
        "smin",
        "Smin",
        "the least distance from a perfect answer at any threshold, in extra and missing terms",
        better="lower",
        table="scored",
    ),
    Column(
        "weighted_smin",
        "weighted Smin",
        "Smin, with each term weighted by its information accretion",
        better="lower",
        table="scored",
    ),
)
def smin(account: Account) -> Values:
    return {f"{prefix}smin": sweep.smin for prefix, sweep in account.sweeps.items() if sweep.smin}
