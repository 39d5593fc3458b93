"""Bring in another tool's vectors, under the ontology's own ids."""

from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from semgauge.embedding.vectors import Embedding, notices_of_lacking, read_vectors, terms_lacking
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
    of_terms = given.rows_of(graph)
    lacking = terms_lacking(graph, given.aligned_to(graph))
    if not (kept := sorted(of_terms.keys() - lacking)):
        raise InputError(f"embeddings.{name}.vectors: every term's vector is all zeros.")
    found = notices_of_lacking(name, lacking, graph)
    is_idle = np.bincount(list(of_terms.values()), minlength=len(given.terms)) == 0
    if idle := tuple(compress(given.terms, is_idle)):
        found.append(Notice.of(Code.VECTORS_LEFT_OUT, name, number=len(idle), terms=idle[:3]))
    announce(found)
    write_table(notices, notice_table(found))
    labels = [graph.labels.get(term, "") for term in lacking]
    write_table(missing, pd.DataFrame({"term": lacking, "label": labels}))
    Embedding(tuple(kept), given.vectors[[of_terms[term] for term in kept]]).write(vectors)
