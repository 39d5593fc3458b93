"""Annotations as the workflow keeps them between steps."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.raw import Entity
from semgauge.io.columns import coded, parts
from semgauge.io.files import write_text
from semgauge.io.provenance import Origin
from semgauge.notices.notice import Notice

_AS_THEY_ARE = (
    *("slots", "headings", "asked", "texts", "origin", "may_have_sheets", "given_entities"),
    "row_word",
)


def save_annotations(path: Path, annotations: Annotations) -> None:
    content = {
        "rows": {name: _stored(column) for name, column in annotations.rows.items()},
        "units": annotations.units.to_dict("list"),
        "notices": [notice.stored() for notice in annotations.notices],
        **{name: getattr(annotations, name) for name in _AS_THEY_ARE},
    }
    write_text(path, json.dumps(content))


def load_annotations(path: Path) -> Annotations:
    content = json.loads(path.read_bytes())
    return Annotations(
        pd.DataFrame({name: _restored(column) for name, column in content["rows"].items()}),
        pd.DataFrame(content["units"], dtype=object),
        content["texts"],
        tuple(map(Notice.restored, content["notices"])),
        slots=tuple(content["slots"]),
        headings=tuple(content["headings"]),
        asked=tuple(content["asked"]),
        origin=content["origin"] and Origin._make(content["origin"]),
        may_have_sheets=content.get("may_have_sheets", True),  # 0.2 did not record it
        row_word=content.get("row_word", "line"),
        given_entities={
            document: {key: Entity._make(entity) for key, entity in entities.items()}
            for document, entities in content.get("given_entities", {}).items()
        },
    )


def _stored(column: pd.Series) -> dict[str, object]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, values = parts(column)
        return {"codes": codes.tolist(), "values": values}
    return {"type": str(column.dtype), "values": column.tolist()}


def _restored(column: dict[str, Any]) -> object:
    if "codes" in column:
        return coded(np.array(column["codes"], dtype=np.int64), column["values"])
    return np.array(column["values"], dtype=column["type"])
