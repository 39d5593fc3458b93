"""SNOMED CT in Release Format 2: an edition, with any extensions."""

import csv
import re
from collections.abc import Sequence

import pandas as pd

from semgauge.errors import InputError, some
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.rf2_files import Name, parse_name, require_tables
from semgauge.ontology.sources import File
from semgauge.ontology.statements import Statements

_IS_A, _INFERRED = "116680003", "900000000000011006"
_FULLY_SPECIFIED_NAME = "900000000000003001"
# The other associations, such as POSSIBLY EQUIVALENT TO and WAS A, do not say what was meant.
_SAME_AS, _REPLACED_BY = "900000000000527005", "900000000000526001"
_SYSTEM = "SNOMED SNOMEDCT SNOMEDCT_US SCT SCTID snomed.info/id snomed.info/sct"
_MOST_ROOTS = 10  # a release has one, and an excerpt may have a few

_COMMON = ("id", "effectiveTime", "active")
# Each table's last column is among these, since it is what a row that was cut short lacks.
_TEXTS = ("conceptId", "languageCode", "typeId", "term", "caseSignificanceId")
_COLUMNS = {
    "Concept": ("definitionStatusId",),
    "Description": _TEXTS,
    "TextDefinition": _TEXTS,
    "Relationship": ("sourceId", "destinationId", "typeId", "characteristicTypeId", "modifierId"),
    "Association": ("refsetId", "referencedComponentId", "targetComponentId"),
}
_SHAPES = {
    "effectiveTime": r"\d{8}|",  # empty until it is published
    "active": "[01]",
    **dict.fromkeys(("typeId", "characteristicTypeId", "refsetId"), r"\d+"),
}


def read_rf2(files: Sequence[File], statements: Statements) -> None:
    named = [(file, name) for file in files if (name := parse_name(file.base_name))]
    whole = [name for _, name in named if name.view != "Delta"]
    place = some(dict.fromkeys(str(f.path if f.member else f.path.parent) for f in files), 3, 400)
    if not whole:
        raise InputError(f"{place}: a Delta holds only changes. Give its Snapshot or Full release.")
    require_tables(place, whole[0].view, (name.table for name in whole))
    statements.declare_system(_SYSTEM)
    statements.releases += dict.fromkeys(
        f"SNOMED CT {name.edition} {name.date}".strip()
        for _, name in named
        if name.table == "Concept"
    )

    concepts = _latest(named, "Concept")
    live = set(concepts["id"][concepts["active"] == "1"])
    retired = set(concepts["id"]) - live
    statements.concepts |= live | retired
    for concept in retired:
        statements.note(concept, "obsolete", "true")
    _read_hierarchy(place, _active(named, "Relationship"), live, retired, statements)
    _read_names(_active(named, "Description"), live, statements)
    for concept, text in _pairs(_active(named, "TextDefinition"), "conceptId", "term"):
        statements.note(concept, "definition", text)

    if retired and not any(name.table == "Association" for _, name in named):
        statements.warnings.append(
            "The SNOMED CT release lacks der2_cRefset_Association*.txt, so no retired id is "
            "mapped. Give the folder that holds both Terminology and Refset."
        )
    history = _active(named, "Association")
    history = history[history["refsetId"].isin([_SAME_AS, _REPLACED_BY])]
    for concept, target in _pairs(history, "referencedComponentId", "targetComponentId"):
        statements.note(concept, "replaced_by", target)


def _read_hierarchy(
    place: str, rows: pd.DataFrame, live: set[str], retired: set[str], statements: Statements
) -> None:
    rows = rows[(rows["typeId"] == _IS_A) & (rows["characteristicTypeId"] == _INFERRED)]
    links = [link for link in _pairs(rows, "sourceId", "destinationId") if link[0] in live]
    if not links and len(live) > 1:
        raise InputError(
            f"{place}: sct2_Relationship has no active, inferred is-a row. Get a fresh copy."
        )
    statements.edges.update(Edge(child, IS_A, parent) for child, parent in links if parent in live)
    if unknown := {parent for _, parent in links} - live - retired:
        statements.doubt(
            "is-a rows lead to concepts that the release lacks",
            some(sorted(unknown), 3),
            "those rows were left out",
            "if it is an extension, give its base edition too, by repeating --ontology",
        )
    elif len(roots := live - {child for child, _ in links}) > _MOST_ROOTS:
        statements.doubt(
            f"{len(roots):,} active concepts have no is-a row",
            some(sorted(roots), 3),
            "they have no ancestors",
            "give --ontology a release with its whole sct2_Relationship file",
        )


def _read_names(rows: pd.DataFrame, live: set[str], statements: Statements) -> None:
    """The label is the fully specified name, in English if there is one."""
    ranks = 2 * (rows["typeId"] != _FULLY_SPECIFIED_NAME) + (rows["languageCode"] != "en")
    labelled = set()
    for concept, text in _pairs(
        rows.assign(rank=ranks).sort_values(["rank", "id"]), "conceptId", "term"
    ):
        if concept in live:
            statements.note(concept, "synonym" if concept in labelled else "label", text)
            labelled.add(concept)


def _pairs(rows: pd.DataFrame, one: str, other: str) -> list[tuple[str, str]]:
    return list(zip(rows[one].tolist(), rows[other].tolist(), strict=True))


def _active(named: Sequence[tuple[File, Name]], table: str) -> pd.DataFrame:
    rows = _latest(named, table)
    return rows[rows["active"] == "1"]


def _latest(named: Sequence[tuple[File, Name]], table: str) -> pd.DataFrame:
    """Each id's latest row: a Full release has them all, and an extension may amend its base."""
    columns = [*_COMMON, *_COLUMNS[table]]
    files = sorted((name.date, file.name, file) for file, name in named if name.table == table)
    if not files:
        return pd.DataFrame(columns=columns)
    rows = pd.concat([_read_table(file, columns) for *_, file in files], ignore_index=True)
    dates = rows["effectiveTime"].replace("", "99999999").astype(int)
    return rows.iloc[dates.argsort(kind="stable")].drop_duplicates("id", keep="last")


def _read_table(file: File, columns: list[str]) -> pd.DataFrame:
    with file.open() as stream:
        try:
            rows = pd.read_csv(
                stream,
                sep="\t",
                usecols=columns,
                dtype=object,
                quoting=csv.QUOTE_NONE,
                na_filter=False,
                index_col=False,
            )
        except ValueError as error:
            raise InputError(f"{file.name}: not RF2 ({error}). Get a fresh copy.") from error
    shapes = {name: _SHAPES[name] for name in columns if name in _SHAPES} | {columns[-1]: r"\d+"}
    for name, shape in shapes.items():
        if wrong := [value for value in rows[name].unique() if not re.fullmatch(shape, value)]:
            row = rows["id"][rows[name] == wrong[0]].iloc[0]
            raise InputError(
                f"{file.name}: the row of {row} has {wrong[0]!r} as its {name}. The file was cut "
                "short, or changed by a spreadsheet. Get a fresh copy."
            )
    return rows
