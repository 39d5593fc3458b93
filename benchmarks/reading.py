"""Reading UBERON."""

import os
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import rdflib

from benchmarks.harness import Row, measure, timed
from benchmarks.inputs import published
from semgauge.ontology.read import read_ontology


def ours(path: str) -> None:
    with tempfile.TemporaryDirectory() as empty, timed():
        os.environ["SEMGAUGE_CACHE"] = empty
        read_ontology(path)


def plain_rdflib(path: str) -> None:
    with timed(), zipfile.ZipFile(path).open("uberon.owl") as stream:
        rdflib.Graph().parse(stream, format="xml")


def rows(folder: Path) -> Iterator[Row]:
    path = published("ontology", folder)
    yield Row("Read UBERON", measure(ours, path), "plain rdflib", measure(plain_rdflib, path))
