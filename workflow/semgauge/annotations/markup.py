"""Tree-shaped span formats: Knowtator XML, and BioC as XML or JSON."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from semgauge.annotations.cells import looks_like_id, terms_in
from semgauge.annotations.model import Mention, document_name, format_spans, offset
from semgauge.errors import InputError
from semgauge.io.files import plain_name, read_bytes
from semgauge.io.tables import heading_key
from semgauge.io.xml import parse_xml
from semgauge.ontology.ids import normalise

_ID_INFONS = ("identifier", "conceptid", "termid", "concept", "normalizedid", "curie", "id")


def read_xml(path: Path) -> Iterator[Mention] | None:
    """The file's mentions, or None if it is XML of another kind."""
    root = parse_xml(path, read_bytes(path))
    if root.tag == "annotations":
        return _knowtator(path, root)
    return _bioc_xml(path, root) if root.tag == "collection" else None


def _knowtator(path: Path, root: Element) -> Iterator[Mention]:
    fallback = plain_name(path).removesuffix(".xml").removesuffix(".knowtator")
    document = document_name(root.get("textSource") or fallback)
    classes = {
        mention.get("id"): named.get("id", "")
        for mention in root.iter("classMention")
        for named in mention.iter("mentionClass")
    }
    yield Mention(document, "")
    for annotation in root.iter("annotation"):
        key = next((mention.get("id") for mention in annotation.iter("mention")), None)
        place = f"{path}, mention {key}"
        if key not in classes:
            raise InputError(f"{place}: it has no classMention. Export the file again.")
        fragments = [
            (offset(place, span.get("start")), offset(place, span.get("end")))
            for span in annotation.iter("span")
        ]
        text = annotation.findtext("spannedText", "")
        yield Mention(document, normalise(classes[key]), format_spans(place, fragments), text)


def _bioc_xml(path: Path, root: Element) -> Iterator[Mention]:
    for document in root.iter("document"):
        name = document_name(document.findtext("id", ""))
        yield Mention(name, "")
        for annotation in document.iter("annotation"):
            yield from _bioc_mentions(
                path,
                name,
                {infon.get("key", ""): infon.text for infon in annotation.iter("infon")},
                [location.attrib for location in annotation.iter("location")],
                annotation.findtext("text", ""),
            )


def read_bioc_json(path: Path) -> list[Mention] | None:
    """The file's mentions, or None if it is JSON of another kind."""
    data = read_bytes(path)
    if b'"passages"' not in data:
        return None
    mentions = []
    try:
        content = json.loads(data)
        for collection in content if isinstance(content, list) else [content]:
            for document in collection.get("documents", [collection]):
                name = document_name(str(document["id"]))
                mentions.append(Mention(name, ""))
                passages = document["passages"]
                sentences = [s for passage in passages for s in passage.get("sentences", [])]
                for holder in (document, *passages, *sentences):
                    for found in holder.get("annotations", []):
                        details = found["infons"], found["locations"], found.get("text") or ""
                        mentions += _bioc_mentions(path, name, *details)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: not valid BioC JSON ({error!r}). Export it again.") from error
    return mentions


def _bioc_mentions(
    path: Path,
    document: str,
    infons: Mapping[str, object],
    locations: Sequence[Mapping[str, object]],
    text: str,
) -> Iterator[Mention]:
    if not document:
        raise InputError(f"{path}: a document has no id. Give it one.")
    place = f"{path}, document {document}"
    values = {heading_key(key): str(value or "").strip() for key, value in infons.items()}
    # BioC does not fix the key, so fall back on any value with the shape of an id.
    candidates = [values[key] for key in _ID_INFONS if key in values]
    candidates += filter(looks_like_id, values.values())
    extents = [
        (offset(place, at.get("offset")), offset(place, at.get("length"))) for at in locations
    ]
    spans = format_spans(place, [(start, start + length) for start, length in extents])
    for term, _ in terms_in(candidates[0] if candidates else "") or [("", False)]:
        yield Mention(document, term, spans, text)
