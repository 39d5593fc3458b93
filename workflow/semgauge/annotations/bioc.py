"""BioC, as XML or JSON.

Read here because the `bioc` package needs keys that PubTator 3 leaves out, and has no limits on
XML. The XML is brought into the JSON's shape, so that one reader serves both.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from semgauge.annotations.cells import read_cell
from semgauge.annotations.raw import Collector, document_name
from semgauge.annotations.spans import MAX_OFFSET, format_spans
from semgauge.errors import InputError
from semgauge.io.columns import as_text
from semgauge.io.numbers import whole
from semgauge.io.tables import heading_key
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import is_bare_id, looks_like_id

Node = Mapping[str, Any]

_ID_INFONS = ("identifier", "conceptid", "termid", "concept", "normalizedid", "curie", "id")
_PREFIX_INFONS = ("mesh", "omim", "umls", "cui", "hpo", "ncbigene", "ncbitaxon", "chebi")
_OTHER_INFONS = ("type", "annotator", "user", "updatedat", "score", "compositerole", "seen")
_LARGEST_GAP = 1_000_000  # between passages; past it, the document's text is not pieced together


def from_xml(element: Element) -> dict[str, Any]:
    node: dict[str, Any] = {name: element.findtext(name) for name in ("id", "offset", "text")}
    node["infons"] = {infon.get("key", ""): infon.text for infon in element.findall("infon")}
    node["locations"] = [location.attrib for location in element.findall("location")]
    for tag in ("document", "passage", "sentence", "annotation", "relation"):
        node[f"{tag}s"] = list(map(from_xml, element.findall(tag)))
    return node


def documents_in(content: Any) -> list[Node]:
    """Of a collection, a list of them, a lone document or PubTator 3's wrapper."""
    if isinstance(content, dict) and "passages" in content:
        return [content]
    if isinstance(content, dict):
        content = content.get("documents") or content.get("PubTator3")
    is_listed = isinstance(content, list) and all(isinstance(entry, dict) for entry in content)
    return [found for entry in content for found in documents_in(entry)] if is_listed else []


def read_bioc(name: str, documents: list[Node], collector: Collector) -> None:
    collector.formats["BioC"] = None
    try:
        for document in documents:
            _read_document(name, document, collector)
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{name}: not valid BioC ({error!r}). Export it again.") from error


def _read_document(name: str, document: Node, collector: Collector) -> None:
    if not (item := document_name(as_text(document.get("id")))):
        raise InputError(f"{name}: a document has no id. Give it one.")
    collector.items.append(item)
    passages = document["passages"]
    holders = [document, *passages, *(s for p in passages for s in p.get("sentences") or [])]
    if text := _whole_text(holders[1:]):
        collector.texts[item] = text
    for holder in holders:
        for annotation, lent in _without_parts(holder.get("annotations") or []):
            infons = {key: as_text(value).strip() for key, value in annotation["infons"].items()}
            by_key = {heading_key(key): value for key, value in infons.items()}
            fragments, text = _fragments(annotation), annotation.get("text") or ""
            if shift := _proven_shift(holder, fragments, text):
                fragments = [(start + shift, end + shift) for start, end in fragments]
                collector.notices.append(Notice.of(Code.PASSAGE_OFFSETS, "", 1, item=item))
            roles = {role: by_key.get(role, "") for role in ("type", "score", "annotator")}
            term = "|".join(filter(None, [_id_of(infons), *lent]))
            spans = format_spans(fragments) or "none given"
            collector.add(name, 0, infons, item=item, term=term, spans=spans, text=text, **roles)
        for relation in holder.get("relations") or []:
            _add_relation(name, item, relation.get("infons") or {}, collector)


def _fragments(annotation: Node) -> list[tuple[int, int]]:
    extents = (
        [whole(as_text(at.get(key)).strip()) for key in ("offset", "length")]
        for at in annotation["locations"]
    )
    return [(start, start + length if length > 0 else start) for start, length in extents]


def _without_parts(annotations: list[Node]) -> Iterator[tuple[Node, list[str]]]:
    """A composite mention counts once. Its parts only lend it the ids that it lacks."""

    def role(annotation: Node) -> str:
        return str(annotation["infons"].get("CompositeRole"))

    def holds(outer: Node, inner: Node) -> bool:
        ours, theirs = (sorted(sum(_fragments(a), ())) or [-1] for a in (outer, inner))
        return ours[0] <= theirs[0] and theirs[-1] <= ours[-1]

    parts = [a for a in annotations if role(a) == "IndividualMention"]
    wholes = [a for a in annotations if role(a) == "CompositeMention"]
    for annotation in annotations:
        if role(annotation) == "CompositeMention":
            own = read_cell(_id_of(annotation["infons"])).terms
            lent = (_id_of(part["infons"]) for part in parts if holds(annotation, part))
            yield annotation, [term for term in lent if term not in own]
        elif role(annotation) != "IndividualMention" or not any(
            holds(w, annotation) for w in wholes
        ):
            yield annotation, []


def _id_of(infons: Mapping[str, object]) -> str:
    """BioC does not fix the key. It may name the vocabulary, or its value may look like an id."""
    values = {heading_key(key): as_text(value).strip() for key, value in infons.items()}
    for key in (*_ID_INFONS, *_PREFIX_INFONS):
        if value := values.get(key):
            # Bare numbers fit many vocabularies, so they keep the one that their key names.
            return re.sub(r"(?<![\w:-])(?=\d+\b)", "OMIM:", value) if key == "omim" else value
    others = [value for key, value in values.items() if key not in _OTHER_INFONS]
    bare = (
        value for value in others if is_bare_id(value) and value[0].isalpha() and len(value) > 5
    )
    typed = [values.get("type", "")]
    return (
        next(filter(looks_like_id, others), None)
        or next(bare, None)
        or next(filter(looks_like_id, typed), "")
    )


def _proven_shift(holder: Node, fragments: list[tuple[int, int]], mention: str) -> int:
    """The holder's offset, if the mention stands there in its text and not where it claims to."""
    offset, text = whole(as_text(holder.get("offset")).strip()), holder.get("text") or ""
    if offset <= 0 or not mention or not fragments:
        return 0

    def stands_at(origin: int) -> bool:
        found = (text[max(a - origin, 0) : max(b - origin, 0)] for a, b in sorted(fragments))
        return "".join("".join(found).split()) == "".join(mention.split())

    return offset if not stands_at(offset) and stands_at(0) else 0


def _whole_text(holders: list[Node]) -> str:
    placed = [
        (whole(as_text(h.get("offset")).strip()), h["text"]) for h in holders if h.get("text")
    ]
    pieces, length = [], 0
    for offset, text in sorted(placed):
        if offset < 0 or offset > min(length + _LARGEST_GAP, MAX_OFFSET):
            return ""
        pieces.append(" " * (offset - length) + text[max(length - offset, 0) :])
        length += len(pieces[-1])
    return "".join(pieces)


def _add_relation(name: str, item: str, infons: Mapping[str, Any], collector: Collector) -> None:
    """As BC5CDR, BioRED and PubTator 3 write them: with their two ids among the infons."""
    values = {
        key.lower(): as_text(value.get("identifier") if isinstance(value, dict) else value)
        for key, value in infons.items()
    }
    for keys in (("chemical", "disease"), ("entity1", "entity2"), ("role1", "role2")):
        if all(values.get(key) for key in keys):
            kind, score = values.get("relation") or values.get("type", ""), values.get("score", "")
            collector.add_relation(
                name, 0, [values[k] for k in keys], item=item, type=kind, score=score
            )
