"""An ontology as the cache keeps it: arrays that open at once, whatever its size."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from semgauge.io.cache import Arrays
from semgauge.ontology.derived import is_large
from semgauge.ontology.model import Edge, EdgeArrays, Ontology
from semgauge.ontology.packed import (
    Groups,
    Kind,
    Lookup,
    OptionalTexts,
    Packed,
    Texts,
    pack_mapping,
    plain,
    unpack_mapping,
)
from semgauge.ontology.store import from_json, to_json

_EDGES = ("edges", "logical_edges")
_MAPPINGS: dict[str, Kind] = {
    **dict.fromkeys(("labels", "definitions", "alternative_ids", "namespaces"), Texts),
    **dict.fromkeys(("synonyms", "related_synonyms", "spellings"), Groups),
    "obsolete": OptionalTexts,
}


class _Edges(Packed[Edge]):
    def __init__(self, terms: Sequence[str], arrays: EdgeArrays) -> None:
        self._terms, self.arrays = terms, arrays

    def __len__(self) -> int:
        return len(self.arrays.children)

    def _at(self, position: int) -> Edge:
        children, kinds, parents, relations = self.arrays
        child, parent = self._terms[children[position]], self._terms[parents[position]]
        return Edge(child, relations[kinds[position]], parent)

    def _all(self) -> Iterable[Edge]:
        terms, relations = plain(self._terms) if len(self) else (), self.arrays.relations
        rows = zip(*(column.tolist() for column in self.arrays[:3]), strict=True)
        return (Edge(terms[child], relations[kind], terms[parent]) for child, kind, parent in rows)


def pack(ontology: Ontology) -> Arrays:
    arrays = Texts.pack("terms", ontology.terms)
    for name in _EDGES:
        *columns, relations = EdgeArrays.of(ontology, getattr(ontology, name))
        arrays |= {name: np.array(columns), **Texts.pack(f"{name}.relations", relations)}
    for name, kind in _MAPPINGS.items():
        arrays |= pack_mapping(name, getattr(ontology, name), kind)
    emptied: dict[str, Any] = dict.fromkeys(("terms", *_EDGES), ()) | {n: {} for n in _MAPPINGS}
    arrays |= Texts.pack("rest", [to_json(replace(ontology, **emptied))])
    content = hashlib.sha256(json.dumps([(n, a.shape) for n, a in arrays.items()]).encode())
    for array in arrays.values():
        content.update(array.tobytes())
    return arrays | Texts.pack("digests", [ontology.digest, content.hexdigest()])


def unpack(arrays: Arrays, **changes: Any) -> Ontology:
    """Only a large one stays packed. `changes` are to fields that are no part of the content."""
    terms = Texts(arrays, "terms")
    packed: dict[str, Any] = {"terms": terms}
    for name in _EDGES:
        children, kinds, parents = arrays[name]
        relations = Texts(arrays, f"{name}.relations").whole
        packed[name] = _Edges(terms, EdgeArrays(children, kinds, parents, relations))
    packed |= {name: unpack_mapping(arrays, name, kind) for name, kind in _MAPPINGS.items()}
    ontology = replace(from_json(Texts(arrays, "rest")[0].encode()), **packed, **changes)
    digest, cache_key = Texts(arrays, "digests")
    vars(ontology).update(  # its cached properties
        digest=digest,
        cache_key=cache_key,
        positions=Lookup(terms, range(len(terms))),
        edge_arrays=packed["edges"].arrays,
    )
    return ontology if is_large(ontology) else unpacked(ontology)


def unpacked(ontology: Ontology) -> Ontology:
    """With ordinary tuples and dictionaries."""
    if not isinstance(ontology.terms, Packed):
        return ontology
    whole = Ontology(**{f.name: plain(getattr(ontology, f.name)) for f in fields(ontology)})
    vars(whole).update(digest=ontology.digest, cache_key=ontology.cache_key)
    return whole
