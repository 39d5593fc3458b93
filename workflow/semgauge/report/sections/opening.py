"""What was annotated, what an item is, and who annotated it."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from semgauge.annotations.descriptions import TOPICS
from semgauge.errors import counting, some
from semgauge.report.page import Block, Paragraph, Section, Table
from semgauge.scoring.findings import Tables

Provenance = Mapping[str, Any]
Descriptions = Mapping[str, str]

_CREDIT = (
    "A wrong term that is close to the right one earns partial credit, from 0 to 1, by a metric of "
    "similarity."
)
_HOW_TO_DESCRIBE = (
    "Whoever made this page did not describe the data, so ask them. They can add a description "
    "with --describe, or in the workflow with the setting descriptions."
)


def evaluation_opening(tables: Tables, provenance: Provenance, described: Descriptions) -> Section:
    systems = tables["systems"]
    first = systems[systems["metric"] == systems["metric"].iloc[0]]
    annotators = pd.DataFrame({"name": first["system"], "role": first.get("role", "system")})
    annotators = annotators.drop_duplicates().sort_values(["role", "name"], ascending=[False, True])
    roles = annotators["role"].value_counts(sort=False)
    who = " and ".join(counting(count, str(role)) for role, count in roles.items())

    has_spans = (tables["matches"]["gold_spans"] != "").any()
    gold = _gold_size(first, has_spans)
    if provenance["protocol"]["ancestors"]:
        gold += ", counting each term's ancestors"

    item = (
        "a document, in which each mention is a span of text with its term"
        if has_spans
        else "the thing that terms are given to, such as a patient or an abstract"
    )
    examples = some(tables["items"]["item"].drop_duplicates()[:3], 3, 40)
    defaults = {
        "item": f"{item}. Here the items have names such as {examples}",
        "systems": some(annotators["name"][annotators["role"] == "system"], 12),
    }
    annotators["file"] = [_files(provenance, "system", name) for name in annotators["name"]]
    headline = f"{who}, scored against {gold}."
    return _section(headline, annotators, provenance, described, defaults)


def _gold_size(systems: pd.DataFrame, has_spans: bool) -> str:
    """As the options count it. Under some, each system is scored on its own part."""
    unit, what = ("document", "gold mention") if has_spans else ("item", "gold annotation")
    sizes = systems.groupby("system").agg({"gold": "sum", "units": "max"}).round().astype(int)
    least, most = sizes["gold"].min(), sizes["gold"].max()
    if least < most:
        return f"{least:,} to {counting(most, what)}, those of the {unit}s that each answered"
    # A system may add items of its own.
    return f"{counting(most, what)} in {counting(sizes['units'].min(), unit)}"


def agreement_opening(tables: Tables, provenance: Provenance, described: Descriptions) -> Section:
    names = sorted(set(tables["annotator_pairs"][["annotator1", "annotator2"]].to_numpy().ravel()))
    files = [_files(provenance, "annotator", name) for name in names]
    headline = f"{counting(len(names), 'annotator')}, compared with each other: {some(names, 12)}."
    return _section(
        headline, pd.DataFrame({"name": names, "file": files}), provenance, described, {}
    )


def _section(
    headline: str,
    annotators: pd.DataFrame,
    provenance: Provenance,
    described: Descriptions,
    defaults: Descriptions,
) -> Section:
    names = annotators["name"].tolist()
    texts = {**defaults, **{key: text for key, text in described.items() if key not in names}}
    answer = [headline]
    answer += [
        f"{title}: {texts[topic].strip().removesuffix('.')}."
        for topic, title in TOPICS.items()
        if texts.get(topic)
    ]
    if gold := _files(provenance, "gold"):
        answer.append(f"The gold standard, whose annotations are taken to be right: {gold}.")
    if ontology := _files(provenance, "ontology"):
        releases = " and ".join(provenance["ontology_releases"])
        answer.append(f"The ontology: {ontology}{f', release {releases}' if releases else ''}.")
    has_credit = provenance["protocol"]["metrics"] != ["exact"]
    answer.append(f"{_CREDIT if has_credit else ''} Brackets hold 95% intervals.".strip())
    table = annotators.drop(
        columns=["file"] if annotators["file"].nunique() == 1 < len(names) else []
    )
    table.insert(1, "description", [described.get(name, "") for name in names])
    shown = Table(table.loc[:, (table != "").any()], "Who annotated")
    blocks: list[Block] = [shown] if described else [shown, Paragraph(_HOW_TO_DESCRIBE)]
    return Section("The data", "What was scored?", answer, blocks)


def _files(provenance: Provenance, role: str, name: str = "") -> str:
    inputs = (one for one in provenance["inputs"] if one["role"] == role)
    own = (one for one in inputs if name in ("", one["name"], one["name"].split(", run ")[0]))
    return some(dict.fromkeys(one["file"] for one in own))
