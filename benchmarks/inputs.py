"""The published files, and generated inputs of any size."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import ROOT
from semgauge import Annotations, Ontology
from semgauge.io.download import Remote, fetch
from semgauge.metric_tests.live_terms import live_terms
from semgauge.pipeline.schema import read_yaml
from semgauge.pipeline.sources import Sources
from semgauge.protocol.consumers import NEAR_MISSES
from semgauge.scoring.panel import Panel
from semgauge.scoring.setup import Setup


def published(key: str, folder: Path) -> Path:
    """A source of the default configuration, by its key."""
    source, mirror = (
        Sources(read_yaml(ROOT / "config.yaml"))[key],
        os.environ.get("SEMGAUGE_MIRROR"),
    )
    remote = Remote(source.name, str(source.url), source.checksum)
    fetch(remote, folder / source.name, Path(mirror) if mirror else None)
    return folder / source.name


def live_tables(ontology: Ontology, annotators: Sequence[Annotations]) -> list[pd.DataFrame]:
    """What the tests of metrics take, under the default protocol."""
    named = {str(number): one for number, one in enumerate(annotators)}
    panel = Panel(Setup(ontology, {}, NEAR_MISSES), named)
    return [live_terms(panel, name) for name in named]


def write_ontology(path: Path, terms: int) -> Path:
    """Like UBERON: three in four terms are leaves, with 1.5 parents each and some part_of."""
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("aeioulmnrstcdp"), 7)) for _ in range(terms // 3)]
    with path.open("w") as stream:
        for term in range(terms):
            name = " ".join(words[n] for n in rng.integers(len(words), size=3))
            stream.write(f"[Term]\nid: G:{term}\nname: {name}\n")
            for tag, chance in (("is_a:", 1), ("is_a:", 0.5), ("relationship: part_of", 0.3)):
                if term and rng.random() < chance:
                    stream.write(f"{tag} G:{rng.integers(term // 4 + 1)}\n")
    return path


def write_annotations(
    path: Path, count: int, terms: int, seed: int, *, spans: bool = False
) -> Path:
    """Seed 0 is the gold standard. Any other changes a third of the terms, and shifts spans."""
    rng, numbers = np.random.default_rng(seed), np.arange(count)
    chosen = np.random.default_rng(0).integers(terms, size=count)
    if seed:
        chosen = np.where(rng.random(count) < 1 / 3, rng.integers(terms, size=count), chosen)
    starts = numbers % 200 * 20 + rng.integers(3, size=count)
    with path.open("w") as stream:
        stream.write("document\tterm\tstart\tend\n" if spans else "item\tterm\n")
        for number, term, start in zip(
            numbers.tolist(), chosen.tolist(), starts.tolist(), strict=True
        ):
            stream.write(
                f"d{number // 200}\tG:{term}\t{start}\t{start + 9}\n"
                if spans
                else f"i{number // 2}\tG:{term}\n"
            )
    return path
