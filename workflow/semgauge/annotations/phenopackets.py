"""The phenotypic features of GA4GH phenopackets, families and cohorts, in versions 1 and 2."""

from typing import Any

from semgauge.annotations.raw import Collector
from semgauge.annotations.tabular import stem_of
from semgauge.errors import InputError
from semgauge.io.columns import as_text

_FEATURES = ("phenotypicFeatures", "phenotypic_features")  # Protobuf's JSON allows both


def phenopackets_in(content: Any) -> list[dict[str, Any]]:
    if isinstance(content, list):
        return [packet for entry in content for packet in phenopackets_in(entry)]
    if not isinstance(content, dict):
        return []
    if content.keys() & {"members", "proband"}:
        return phenopackets_in([content.get(key) for key in ("members", "proband", "relatives")])
    has_metadata = "subject" in content and content.keys() & {"metaData", "meta_data"}
    return [content] if has_metadata or content.keys() & set(_FEATURES) else []


def read_phenopackets(name: str, packets: list[dict[str, Any]], collector: Collector) -> None:
    collector.formats["phenopackets"] = None
    try:
        for packet in packets:
            item = as_text(packet.get("id") or packet.get("subject", {}).get("id")) or stem_of(name)
            collector.items.append(item)
            for feature in (found for key in _FEATURES for found in packet.get(key) or []):
                excluded = as_text(feature.get("excluded", feature.get("negated", False)))
                term, label = (as_text(feature["type"].get(key)) for key in ("id", "label"))
                collector.add(name, 0, {"excluded": excluded}, item=item, term=term, label=label)
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{name}: not a valid phenopacket ({error!r}). Export it again."
        ) from error
