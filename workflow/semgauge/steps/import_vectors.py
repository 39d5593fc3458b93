"""Bring in another tool's vectors, under the ontology's own ids."""

from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from semgauge.embedding.vectors import Embedding, blank_rows, notices_of_lacking, read_vectors
from semgauge.errors import InputError
from semgauge.io.results import write_table
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice, announce, notice_table
from semgauge.ontology.store import load_ontology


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
    of_terms, is_blank = given.rows_of(graph), blank_rows(given.vectors)
    if not (kept := sorted(term for term, row in of_terms.items() if not is_blank[row])):
        raise InputError(f"embeddings.{name}.vectors: every term's vector is all zeros.")
    lacking = [term for term in graph.terms if term not in of_terms or is_blank[of_terms[term]]]
    found = notices_of_lacking(name, lacking, graph)
    is_idle = np.bincount(list(of_terms.values()), minlength=len(given.terms)) == 0
    if idle := tuple(compress(given.terms, is_idle)):
        found.append(Notice.of(Code.VECTORS_LEFT_OUT, name, number=len(idle), terms=idle[:3]))
    announce(found)
    write_table(notices, notice_table(found))
    labels = [graph.labels.get(term, "") for term in lacking]
    write_table(missing, pd.DataFrame({"term": lacking, "label": labels}))
    Embedding(tuple(kept), given.vectors[[of_terms[term] for term in kept]]).write(vectors)
