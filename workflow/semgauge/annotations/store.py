"""Annotations as the workflow keeps them between steps."""

from pathlib import Path

import pandas as pd

from semgauge.annotations.model import Annotations, Mention
from semgauge.io.results import read_result, write_table


def save_annotations(path: Path, annotations: Annotations) -> None:
    """One row per annotation, and one with an empty term for an item that has none."""
    items = pd.DataFrame(annotations.groups.items(), columns=["item", "group"], dtype=object)
    table = items.merge(annotations.frame, how="left", on="item")
    write_table(path, table.assign(underscored=table["underscored"].eq(True)))


def load_annotations(path: Path) -> Annotations:
    table = read_result(path, text=Mention._fields[:-1])[list(Mention._fields)]
    return Annotations.from_mentions(map(Mention._make, table.itertuples(index=False)))
