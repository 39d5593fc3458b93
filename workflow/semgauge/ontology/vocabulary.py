"""A vocabulary as a table of terms and their parents, such as CTD's MEDIC."""

import re
from collections.abc import Mapping, Sequence

from semgauge.errors import InputError, suggest
from semgauge.io.files import Content
from semgauge.io.grid import find_table
from semgauge.io.tables import Headings, collect
from semgauge.ontology.annotation_properties import Field
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.statements import Statements

_KINDS = ("term", "concept", "class", "child", "disease", "chemical", "anatomy")
_ABOVE = ("parent", "parents", "broader", "superclass", "is a", "subclass of")
_FIELDS: dict[Field, tuple[str, ...]] = {
    "label": ("label", "name", "preferred label", *(f"{kind} name" for kind in _KINDS)),
    "synonym": ("synonyms", "synonym"),
    "definition": ("definition", "definitions"),
    "alternative_id": ("alt id", "alt ids", "alternative ids", "alt disease ids"),
    "obsolete": ("obsolete", "is obsolete", "deprecated"),
}
_HEADINGS = Headings(
    {
        "parents": [name + end for end in (" ids", " id", " code", "") for name in _ABOVE],
        "term": [*(f"{kind} id" for kind in _KINDS), "id", "curie", "code", "child code", *_KINDS],
    },
    {str(field): headings for field, headings in _FIELDS.items()},
)
NO_PARENT = {"", "-", "na", "n/a", "nan", "none", "null"}
_ROLES = {"id": "term", "child": "term", "parent": "parents"}  # as --column may also call them

Named = Mapping[str, Sequence[str]]  # each role's headings, as the user gave them


def by_role(named: Named) -> Named:
    return {_ROLES.get(role, role): headings for role, headings in named.items()}


def _wanted(named: Named) -> Headings:
    own = by_role(named)
    known = {**_HEADINGS.required, **_HEADINGS.optional}
    if unknown := own.keys() - known.keys():
        role = min(unknown)
        raise InputError(f"--column: an ontology has no role {role!r}. {suggest(role, known)}")
    optional = {role: known[role] for role in _HEADINGS.optional if role not in own}
    own = {role: headings for role, headings in own.items() if headings != ("none",)}
    return Headings(
        {**own, **{r: h for r, h in _HEADINGS.required.items() if r not in own}}, optional
    )


def read_vocabulary(content: Content, statements: Statements, named: Named) -> bool:
    """False if there is no header. A term may have several rows, or several parents in one cell."""
    wanted = _wanted(named)
    found = find_table(content, wanted.locate)
    if found is None and named:
        raise InputError(f"{content.name}: found no header with the columns {wanted.describe()}.")
    if found is None:
        return False
    for line, row in collect(content.name, found, wanted).to_dict("index").items():
        if not row["term"]:
            raise InputError(f"{content.name}, line {line}: the id is empty. Fill it in.")
        term = statements.name(row["term"])
        cells = (cell.strip(" '\"[]") for cell in re.split(r"[|;,]", row["parents"]))
        parents = [statements.name(cell) for cell in cells if cell.casefold() not in NO_PARENT]
        statements.concepts.update([term, *parents])
        statements.edges.update(Edge(term, IS_A, parent) for parent in parents)
        for field in _FIELDS.keys() & row.keys():
            for value in [row[field]] if field == "label" else row[field].split("|"):
                statements.note(term, field, value)
    return True
