"""Small releases of SNOMED CT, MeSH and ICD, laid out as their publishers specify."""

IS_A, INFERRED, STATED = "116680003", "900000000000011006", "900000000000010007"
FULL_NAME, SYNONYM = "900000000000003001", "900000000000013009"
SAME_AS, REPLACED_BY, POSSIBLY = "900000000000527005", "900000000000526001", "900000000000523009"

_TEXTS = "conceptId languageCode typeId term caseSignificanceId"
_LINKS = "sourceId destinationId relationshipGroup typeId characteristicTypeId modifierId"
_RF2_FILES = {
    "concepts": ("Terminology/sct2_Concept_{}", "definitionStatusId"),
    "descriptions": ("Terminology/sct2_Description_{}-en", _TEXTS),
    "definitions": ("Terminology/sct2_TextDefinition_{}-en", _TEXTS),
    "links": ("Terminology/sct2_Relationship_{}", _LINKS),
    "stated": ("Terminology/sct2_StatedRelationship_{}", _LINKS),
    "history": (
        "Refset/Content/der2_cRefset_Association{}",
        "refsetId referencedComponentId targetComponentId",
    ),
}


def row(id_, *cells, date=20200131, active=1):
    return [id_, date, active, "900000000000207008", *cells]


def concept(id_, **when):
    return row(id_, "900000000000074008", **when)


def description(id_, of, text, kind=FULL_NAME, language="en", **when):
    return row(id_, of, language, kind, text, "900000000000448009", **when)


def link(id_, child, parent, kind=IS_A, characteristic=INFERRED, **when):
    return row(id_, child, parent, 0, kind, characteristic, "900000000000451002", **when)


def write_rf2(folder, view="Snapshot", edition="INT", **tables):
    for table, rows in tables.items():
        name, columns = _RF2_FILES[table]
        path = folder / view / f"{name.format(view)}_{edition}_20250101.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = [f"id effectiveTime active moduleId {columns}".split(), *rows]
        path.write_bytes("".join("\t".join(map(str, line)) + "\r\n" for line in lines).encode())
    return folder


def mesh_xml(kind, records):
    dtd = f"https://www.nlm.nih.gov/databases/dtd/nlm{kind.lower()}recordset_20250101.dtd"
    return (
        f'<?xml version="1.0"?>\n<!DOCTYPE {kind}RecordSet SYSTEM "{dtd}">\n'
        f'<{kind}RecordSet LanguageCode = "eng">\n{"".join(records)}</{kind}RecordSet>\n'
    )


def _referred(ui):
    return f"<DescriptorReferredTo><DescriptorUI>{ui}</DescriptorUI></DescriptorReferredTo>"


def descriptor(ui, name, *numbers, more=""):
    trees = "".join(f"<TreeNumber>{number}</TreeNumber>" for number in numbers)
    return (
        f'<DescriptorRecord DescriptorClass = "1"><DescriptorUI>{ui}</DescriptorUI>'
        f"<DescriptorName><String>{name}</String></DescriptorName>"
        f"<SeeRelatedList><SeeRelatedDescriptor>{_referred('D999999')}</SeeRelatedDescriptor>"
        f"</SeeRelatedList><TreeNumberList>{trees}</TreeNumberList>{more}</DescriptorRecord>\n"
    )


def supplement(ui, name, *headings, indexed_under):
    qualifier = "<QualifierReferredTo><QualifierUI>*Q000031</QualifierUI></QualifierReferredTo>"
    mapped = "".join(
        f"<HeadingMappedTo>{_referred(one)}{qualifier}</HeadingMappedTo>" for one in headings
    )
    return (
        f'<SupplementalRecord SCRClass = "3"><SupplementalRecordUI>{ui}</SupplementalRecordUI>'
        f"<SupplementalRecordName><String>{name}</String></SupplementalRecordName>"
        f"<HeadingMappedToList>{mapped}</HeadingMappedToList><IndexingInformationList>"
        f"<IndexingInformation>{_referred(indexed_under)}</IndexingInformation>"
        "</IndexingInformationList></SupplementalRecord>\n"
    )


def code_list(width, codes):
    return "".join(f"{code:<{width}} {name}\r\n" for code, name in codes.items())


def order_file(codes):
    return "".join(
        f"{number:05} {code:<7} {int(len(code) > 3)} {name[:9]:<60} {name}\r\n"
        for number, (code, name) in enumerate(codes.items(), 1)
    )


def parents_in(ontology):
    parents = {}
    for child, _, parent in ontology.edges:
        parents.setdefault(child, set()).add(parent)
    return parents
