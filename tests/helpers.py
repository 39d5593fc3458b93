"""What several test files share."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import strategies as st

from benchmarks.inputs import live_tables
from semgauge.annotations.model import Annotations, Mention
from semgauge.cli.main import main
from semgauge.ontology.model import Edge
from semgauge.ontology.statements import Statements

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "workflow/example"
PUBLISHED = ROOT / "workflow/published"
# Real data and other tools' outputs, which are not ours to distribute.
DATA = ROOT.parent / "shared/data"
REFERENCE = ROOT.parent / "shared/reference"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the real data are not here")

#     R
#    / \
#   A   D
#  / \
# B   C
TOY = """format-version: 1.4

[Term]
id: T:R
name: root

[Term]
id: T:A
name: ay
is_a: T:R

[Term]
id: T:B
name: bee
is_a: T:A

[Term]
id: T:C
name: sea
is_a: T:A

[Term]
id: T:D
name: dee
is_a: T:R
"""


def ontology_of(edges, terms=()):
    """From (child, parent) or (child, relation, parent)."""
    typed = {Edge(*edge) if len(edge) == 3 else Edge(edge[0], "is_a", edge[1]) for edge in edges}
    names = {*terms, *(end for edge in typed for end in (edge.child, edge.parent))}
    return Statements(classes=names, edges=typed).build()


# The toy, and E as a part of B.
TREE = ontology_of(
    [("T:A", "T:R"), ("T:B", "T:A"), ("T:C", "T:A"), ("T:D", "T:R"), ("T:E", "part_of", "T:B")]
)


@st.composite
def ontologies(draw):
    """Small graphs that may have cycles, several roots and isolated terms."""
    terms = [f"T:{n}" for n in range(draw(st.integers(2, 9)))]
    term = st.sampled_from(terms)
    return ontology_of(
        draw(st.lists(st.tuples(term, st.sampled_from(["is_a", "part_of"]), term), max_size=14)),
        terms,
    )


def items(**terms):
    """items(one="BD") gives the item `one` the terms T:B and T:D."""
    return Annotations.from_mentions(
        Mention(item, term and f"T:{term}")
        for item, letters in terms.items()
        for term in letters or [""]
    )


def doubts_in(found):
    return set(found.notices["code"][found.notices["level"] == "doubt"])


def live(ontology, *annotators):
    """Their tables of live terms, for the tests of metrics."""
    return live_tables(ontology, annotators)


def spans(*mentions):
    """From (document, letter, offsets)."""
    return Annotations.from_mentions(Mention(d, f"T:{term}", at) for d, term, at in mentions)


def cli(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def tsv(source):
    return pd.read_csv(io.StringIO(source) if isinstance(source, str) else source, sep="\t")


def run_command(*arguments, example=True):
    return [
        sys.executable,
        "-m",
        "semgauge",
        "run",
        *(["--example"] if example else []),
        *arguments,
    ]


def run(folder, *arguments, example=True, expect=0, **environment):
    """`semgauge run` in a folder; what it printed."""
    done = subprocess.run(
        run_command(*arguments, "--cores", "2", example=example),
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == expect, done.stdout[-4000:]
    return done.stdout


def result_bytes(folder):
    """Every table and vector file, by its path under results/."""
    results = folder / "results"
    kept = (p for p in results.rglob("*") if p.suffix in (".tsv", ".txt", ".npy"))
    return {
        str(path.relative_to(results)): path.read_bytes()
        for path in kept
        if ".partial" not in path.name
    }
