"""Bring in another tool's vectors, under the ontology's own ids."""

from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from semgauge.embedding.vectors import Embedding, read_vectors
from semgauge.io.results import write_table
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice, announce, notice_table
from semgauge.ontology.store import load_ontology

_SHOWN = 3


def run(
    *,
    ontology: Path,
    source: Path,
    vectors: Path,
    missing: Path,
    notices: Path,
    name: str,
    member: str | None,
) -> None:
    graph, given = load_ontology(ontology), read_vectors(source, member)
    rows = given.rows_of(graph)
    lacking = [term for term in graph.terms if term not in rows]
    is_idle = np.bincount(list(rows.values()), minlength=len(given.terms)) == 0
    found = [
        Notice.of(code, name, number=len(terms), total=len(graph.terms), terms=(*terms[:_SHOWN],))
        for code, terms in (
            (Code.VECTORS_LACKING, lacking),
            (Code.VECTORS_LEFT_OUT, list(compress(given.terms, is_idle))),
        )
        if terms
    ]
    announce(found)
    write_table(notices, notice_table(found))
    labels = [graph.labels.get(term, "") for term in lacking]
    write_table(missing, pd.DataFrame({"term": lacking, "label": labels}))
    kept = sorted(rows)
    Embedding(tuple(kept), given.vectors[[rows[term] for term in kept]]).write(vectors)
