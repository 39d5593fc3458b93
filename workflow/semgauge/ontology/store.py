"""The parsed ontology on disk, so that a workflow parses its source once."""

import dataclasses
import json
from pathlib import Path

from semgauge.io.files import write_text
from semgauge.ontology.model import Edge, Ontology

FORMAT = 1


def save_ontology(path: Path, ontology: Ontology) -> None:
    content = {field.name: getattr(ontology, field.name) for field in dataclasses.fields(ontology)}
    write_text(path, json.dumps({"format": FORMAT, **content}))


def load_ontology(path: Path) -> Ontology:
    content = json.loads(path.read_bytes())
    del content["format"]
    content["terms"] = tuple(content["terms"])
    for name in ("edges", "logical_edges"):
        content[name] = tuple(map(Edge._make, content[name]))
    for name in ("synonyms", "related_synonyms"):
        content[name] = {term: tuple(texts) for term, texts in content[name].items()}
    return Ontology(**content)
