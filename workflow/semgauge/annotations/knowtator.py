"""Knowtator's XML, in its first version and its second."""

from xml.etree.ElementTree import Element

from semgauge.annotations.raw import Collector, document_name
from semgauge.annotations.spans import format_spans
from semgauge.annotations.tabular import stem_of


def _spans(annotation: Element) -> str:
    found = ((span.get("start"), span.get("end")) for span in annotation.iter("span"))
    return format_spans(found) or "none given"


def read_knowtator(name: str, root: Element, collector: Collector) -> None:
    collector.formats["Knowtator"] = None
    item = document_name(root.get("textSource") or stem_of(name).removesuffix(".knowtator"))
    collector.items.append(item)
    slots = {
        slot.get("id"): (named.get("id", ""), value.get("value", ""))
        for kind in ("string", "boolean")
        for slot in root.iter(f"{kind}SlotMention")
        for named in slot.iter("mentionSlot")
        for value in slot.iter(f"{kind}SlotMentionValue")
    }
    mentions = {mention.get("id"): mention for mention in root.iter("classMention")}
    for annotation in root.iter("annotation"):
        key = next((mention.get("id") for mention in annotation.iter("mention")), None)
        if key not in mentions or (named := mentions[key].find("mentionClass")) is None:
            collector.faults.append(f"{name}, mention {key}: it has no classMention.")
            continue
        held = (slot.get("id") for slot in mentions[key].iter("hasSlotMention"))
        collector.add(
            name,
            0,
            dict(slots[slot] for slot in held if slot in slots),
            item=item,
            term=named.get("id", ""),
            spans=_spans(annotation),
            text=annotation.findtext("spannedText", ""),
            annotator=annotation.findtext("annotator", ""),
        )


def read_knowtator_2(name: str, root: Element, collector: Collector) -> None:
    collector.formats["Knowtator 2"] = None
    for document in root.iter("document"):
        collector.items.append(item := document_name(document.get("id") or stem_of(name)))
        for annotation in document.iter("annotation"):
            collector.add(
                name,
                0,
                item=item,
                term=next((named.get("id", "") for named in annotation.iter("class")), ""),
                spans=_spans(annotation),
                text=" ... ".join(span.text or "" for span in annotation.iter("span")),
                annotator=annotation.get("annotator", ""),
            )
