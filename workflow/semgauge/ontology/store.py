"""The parsed ontology as JSON, so that its source is parsed once."""

import dataclasses
import json
from pathlib import Path

from semgauge.io.files import write_text
from semgauge.io.memory import without_garbage_collection
from semgauge.io.provenance import Origin
from semgauge.ontology.model import Edge, Ontology
from semgauge.ontology.packed import plain

FORMAT = 4  # earlier ones lack fields that have defaults
_ROWS = {"edges": Edge._make, "logical_edges": Edge._make, "origins": Origin._make}


def to_json(ontology: Ontology) -> str:
    content = {f.name: plain(getattr(ontology, f.name)) for f in dataclasses.fields(ontology)}
    content["notices"] = [notice.stored() for notice in ontology.notices]
    return json.dumps({"format": FORMAT, **content})


@without_garbage_collection()
def from_json(data: bytes) -> Ontology:
    content = json.loads(data)
    del content["format"]
    if content.get("notices"):
        from semgauge.notices.notice import Notice  # most jobs would only wait for pandas

        content["notices"] = list(map(Notice.restored, content["notices"]))
    for name, value in content.items():
        if isinstance(value, list):
            nested = value and isinstance(value[0], list)
            content[name] = tuple(map(_ROWS.get(name, tuple), value) if nested else value)
        elif isinstance(next(iter(value.values()), None), list):
            content[name] = {key: tuple(inner) for key, inner in value.items()}
    return Ontology(**content)


def save_ontology(path: Path, ontology: Ontology) -> None:
    write_text(path, to_json(ontology))


def load_ontology(path: Path) -> Ontology:
    return from_json(path.read_bytes())
