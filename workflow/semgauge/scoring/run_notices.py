"""What is said of runs that are incomplete, or that were united though they may be runs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.read import Source
from semgauge.arrays import Bools
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.options import Options
from semgauge.protocol.settled import GOLD
from semgauge.scoring.runs import Run, chosen_runs
from semgauge.scoring.side import Side

_MOSTLY = 0.9  # a run that lists less than this share of another's items may have been cut short


def doubts_of_gold(gold: Annotations, asked: Options) -> list[Notice]:
    """Beside the runs in one table, the gold standard may be repeated. Then it is alike in each."""
    runs = chosen_runs(gold, GOLD, asked)
    if len(runs) < 2:
        return []
    stacked = pd.concat([own.frame for own in runs.values()])
    listing = Counter(item for own in runs.values() for item in own.units["item"])
    uses = stacked.groupby(["item", "term", "spans", "negated"]).size()
    if (uses == uses.index.get_level_values("item").map(listing)).all():
        return []
    return [Notice.of(Code.GOLD_RUNS_UNITED, GOLD, number=len(runs))]


def with_doubt_of_dicts(name: str, source: Source, read: Annotations) -> Annotations:
    """A plain list of dicts is read as one system's annotations, which may not be what is meant."""
    if not isinstance(source, list | tuple) or not all(isinstance(v, Mapping) for v in source):
        return read
    items, uses = set(read.units["item"]), Counter(str(key) for one in source for key in one)
    if not (repeated := sum(count > 1 and key in items for key, count in uses.items())):
        return read
    return replace(
        read, notices=(*read.notices, Notice.of(Code.DICTS_UNITED, name, number=repeated))
    )


def without_scores(sides: Mapping[Run, Side]) -> list[Notice]:
    """A mean over runs has only the measures that all of them have."""
    scored = {run.system for run, side in sides.items() if side.places is not None}
    lacking = (run for run, side in sides.items() if side.places is None and run.system in scored)
    return [Notice.of(Code.RUN_WITHOUT_SCORES, str(run)) for run in lacking]


def emptied_by_filters(notices: Mapping[Run, list[Notice]]) -> dict[Run, Notice]:
    """Such a run may have found nothing, or may be another model's in the same table."""
    emptied = [
        run for run, own in notices.items() if any(n.code is Code.ALL_FILTERED_OUT for n in own)
    ]
    with_others = {run.system for run in notices.keys() - emptied}
    return {r: Notice.of(Code.RUN_FILTERED_OUT, str(r)) for r in emptied if r.system in with_others}


def lacking_items(listed: Mapping[Run, Bools], names: np.ndarray) -> dict[Run, Notice]:
    """Of each run that lacks gold items which another run of its system lists.

    A table has no row for an item in which nothing was found. So it is a doubt only if another run
    answers every item or far more of them, or if it lacks half, as a fold would.
    """
    notices = {}
    for system in dict.fromkeys(run.system for run in listed):
        own = {run: items for run, items in listed.items() if run.system == system}
        anywhere = np.any(list(own.values()), axis=0)
        most = max(int(items.sum()) for items in own.values())
        for run, items in own.items():
            if lacking := tuple(names[anywhere & ~items]):
                count = items.sum()
                is_short = most == len(names) or count < _MOSTLY * most or count <= len(lacking)
                code = Code.RUN_CUT_SHORT if is_short else Code.RUN_LACKS_ITEMS
                notices[run] = Notice.of(code, str(run), number=len(lacking), items=lacking)
    return notices
