"""What is computed from a whole ontology. For a large one it is computed once, and then cached."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from semgauge.io.cache import Arrays, cached_arrays
from semgauge.io.code import code_digest
from semgauge.ontology.packed import Groups, pack_mapping, unpack_mapping

if TYPE_CHECKING:
    from semgauge.ontology.model import Ontology

LARGE_FROM_TERMS = 50_000  # below that, computing takes about as long as a lookup

Index = Mapping[str, Sequence[str]]


def is_large(ontology: "Ontology") -> bool:
    """And read through the cache, which gave its content a key."""
    return bool(ontology.cache_key) and len(ontology.terms) >= LARGE_FROM_TERMS


def derived_arrays(
    ontology: "Ontology", module: str, key: object, compute: Callable[[], Arrays]
) -> Arrays:
    """`compute` may depend only on the ontology, on the key's `repr`, and on `module`'s code."""
    if not is_large(ontology):
        return compute()
    key = ontology.cache_key, module, code_digest(module), key
    return cached_arrays("derived", repr(key), compute)


def derived_index(
    ontology: "Ontology", module: str, key: str, compute: Callable[[], Index]
) -> Index:
    if not is_large(ontology):
        return compute()
    arrays = derived_arrays(ontology, module, key, lambda: pack_mapping("index", compute(), Groups))
    return unpack_mapping(arrays, "index", Groups)
