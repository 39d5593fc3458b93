"""Sets of independent annotations, built from their publishers' own files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from semgauge.annotations.model import OWN
from semgauge.annotations.read import read_annotations
from semgauge.errors import InputError, some
from semgauge.io.tables import heading_key

COLUMNS = ["item", "group", "annotator", "term"]

_EXPERIMENTAL = ("EXP", "IDA", "IMP", "IGI", "IEP", "IPI")
_PROTEIN_BINDING = "GO:0005515"  # says nothing of a function
_NOT_ITS_OWN = "contributes[ _]to|colocali[sz]es[ _]with"  # qualifiers; the layout knows NOT
_MAX_PROTEINS = 25  # a paper with more is a screen, which nobody read protein by protein
_EXACT_MATCH = r"(?:skos:|.*/skos/core#)exactMatch"


def go_same_paper(files: Sequence[Path], aspect: str) -> pd.DataFrame:
    """From GAF files: what different groups drew from one paper about one protein."""
    columns = "db_object_id", "qualifier", "db_reference", "evidence", "aspect", "assigned_by"
    rows = pd.concat([_affirmed(path, "gaf", *columns) for path in files], ignore_index=True)
    rows["group"] = rows["db_reference"].str.extract(r"(PMID:\d+)", expand=False)
    rows = rows[
        rows["group"].notna()
        & ~rows["qualifier"].str.contains(_NOT_ITS_OWN, case=False)
        & rows["evidence"].str.upper().isin(_EXPERIMENTAL)
        & (rows["term"] != _PROTEIN_BINDING)
    ]
    proteins = rows.groupby("group")["db_object_id"].transform("nunique")
    rows = rows[(proteins <= _MAX_PROTEINS) & (rows["aspect"].str.upper() == aspect)]
    item = rows["group"] + " " + rows["db_object_id"]
    return _shared(files, rows.assign(item=item, annotator=rows["assigned_by"]))


def hpo_omim_orphanet(files: Sequence[Path]) -> pd.DataFrame:
    """From phenotype.hpoa, and then MONDO's exact matches: two databases' views of a disease."""
    if len(files) < 2:
        raise InputError("This recipe needs phenotype.hpoa, and then MONDO's mapping files.")
    matches = pd.concat([_affirmed(path, "sssom", "predicate_id") for path in files[1:]])
    matches = matches[matches["predicate_id"].str.fullmatch(_EXACT_MATCH, case=False)]
    matches = matches.assign(term=matches["term"].str.replace("Orphanet:", "ORPHA:"))
    matches = matches.drop_duplicates(["item", "term"]).drop_duplicates("term", keep=False)
    disease_of = matches.set_index("term")["item"]
    rows = _affirmed(files[0], "hpoa", "aspect")
    rows = rows[(rows["aspect"].str.upper() == "P") & rows["item"].isin(disease_of.index)]
    disease, database = (
        rows["item"].map(disease_of),
        rows["item"].str.replace(":.*", "", regex=True),
    )
    return _shared(files, rows.assign(item=disease, group=disease, annotator=database))


RECIPES: dict[str, Callable[[Sequence[Path]], pd.DataFrame]] = {
    "go_process": partial(go_same_paper, aspect="P"),
    "go_function": partial(go_same_paper, aspect="F"),
    "go_component": partial(go_same_paper, aspect="C"),
    "hpo_omim_orphanet": hpo_omim_orphanet,
}


def _affirmed(path: Path, layout: str, *headings: str) -> pd.DataFrame:
    """The `item`, the `term` and these columns, of the rows that the layout does not negate."""
    annotations = read_annotations(path, layout=layout)
    rows = annotations.rows
    own = {heading_key(name.removeprefix(OWN)): name for name in rows if name.startswith(OWN)}
    if lacking := [heading for heading in headings if heading_key(heading) not in own]:
        raise InputError(f"{path} has no column {lacking[0]!r}, so it is not this recipe's file.")
    table = pd.DataFrame({heading: rows[own[heading_key(heading)]] for heading in headings})
    table = table.assign(item=annotations.units["item"].to_numpy()[rows["unit"]], term=rows["term"])
    is_negated = rows["negated"] if annotations.has_polarity else False
    return table[(rows["term"] != "") & (is_negated == 0)].astype(str)


def _shared(files: Sequence[Path], rows: pd.DataFrame) -> pd.DataFrame:
    """The items that have two annotators or more."""
    rows = rows[COLUMNS].drop_duplicates()
    kept = rows[rows.groupby("item")["annotator"].transform("nunique") > 1]
    if kept.empty:
        raise InputError(
            f"{some(path.name for path in files)}: this recipe keeps {len(rows):,} rows, and no "
            "item among them has two annotators. Check that these are its files."
        )
    return kept.sort_values(COLUMNS, ignore_index=True)
