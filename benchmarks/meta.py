"""One fit with every summary. Its peer, bayesmeta, needs R and is not run here."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import Row, measure, timed
from semgauge.meta.analysis import meta_analyse


def ours(strata: int, tau: float) -> None:
    rng = np.random.default_rng(0)
    sigma = rng.uniform(0.1, 1, strata)
    table = pd.DataFrame(
        {"label": range(strata), "y": rng.normal(1, np.hypot(sigma, tau)), "sigma": sigma}
    )
    with timed():
        meta_analyse(table).to_dict()


def rows(_folder: Path) -> Iterator[Row]:
    for tau in (0.5, 0):  # near 0 the posterior of log tau is widest, and the fit slowest
        yield Row(
            f"Meta-analysis, 30 strata, tau {tau}",
            measure(ours, 30, tau),
            "3,000 strata",
            measure(ours, 3000, tau),
        )
