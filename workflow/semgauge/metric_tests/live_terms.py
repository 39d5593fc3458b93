"""The live terms of annotations, with ids resolved as `evaluate` does it."""

import pandas as pd

from semgauge.scoring.panel import Panel


def live_terms(panel: Panel, name: str) -> pd.DataFrame:
    """Its `item`, `term` (an index) and `group`: a row per annotation, sorted."""
    side, units = panel.sides[name], panel.units
    columns = {"item": units.names[side.units], "term": side.terms}
    table = pd.DataFrame(columns | {"group": units.group_names[side.units]})
    return table.sort_values(["item", "term"], ignore_index=True)
