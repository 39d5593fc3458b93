"""Each ontology stage at the usual size and at ten times the terms and annotations."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import embedding, reading
from benchmarks.harness import ROOT, Row, measure, timed
from benchmarks.inputs import live_tables, write_annotations, write_ontology
from benchmarks.pairs import build
from semgauge.annotations.read import read_annotations
from semgauge.metric_tests.contestants import contestants
from semgauge.metric_tests.damage import Damage, damage_tables
from semgauge.metric_tests.near_miss import NearMisses, near_miss_table
from semgauge.ontology.read import read_ontology
from semgauge.paper_forests.observations import build_observations, score_observations
from semgauge.similarity.context import Context
from semgauge.similarity.pairs import score_pairs
from semgauge.similarity.registry import metrics_of

TERMS, ANNOTATIONS = 14_000, 800


def classical_pairs(path: str) -> None:
    ontology = read_ontology(path)
    score_pairs(read_ontology(ROOT / "workflow/example/anatomy.obo"), [], "jaccard")  # loads numba
    pairs = np.random.default_rng(0).choice(ontology.terms, (10 * len(ontology.terms), 2)).tolist()
    with timed():
        score_pairs(ontology, pairs, metrics_of("classical"))


def metric_test(path: str, test: str) -> None:
    from semgauge.paper_forests.forest import ForestTest

    ontology = read_ontology(path)
    gold, *curators = (read_annotations(Path(path).with_suffix(f".{n}.tsv")) for n in range(4))
    field = contestants(ontology, ["is_a"], metrics_of("classical"), {})
    with timed():
        if test == "near misses":
            truth, *others = live_tables(ontology, [gold, *curators])
            near_miss_table(NearMisses.find(truth, others, []), field, 2000, 1, [])
        elif test == "damage":
            (truth,) = live_tables(ontology, [gold])
            damage_tables(Damage(ontology, truth, 20, 1, by_span=False), field, 2000, 1)
        else:  # as the workflow does, past forest.max_observations
            table = build_observations(ontology, gold, curators, colon_ids_only=False).sample(
                3000, random_state=1
            )
            scores = score_observations(ontology, table, Context(ontology).metric("jaccard"))
            ForestTest(table, 100, 1).predict_folds(scores, "shuffled", 10, [0])


def rows(folder: Path) -> Iterator[Row]:
    paths = []
    for factor in (1, 10):
        paths.append(write_ontology(folder / f"{factor}.obo", factor * TERMS))
        for seed in range(4):
            write_annotations(
                paths[-1].with_suffix(f".{seed}.tsv"), factor * ANNOTATIONS, factor * TERMS, seed
            )
    for task, contender, *arguments in (
        ("Read OBO", reading.ours),
        ("10 walks a term and adam", embedding.ours, "adam", 10),
        ("10 walks a term and skipgram", embedding.ours, "skipgram", 10),
        ("Six classical metrics, 10 pairs a term", classical_pairs),
        ("Build fused", build),
        ("Near misses", metric_test, "near misses"),
        ("Known damage", metric_test, "damage"),
        ("Observations and one forest", metric_test, "forest"),
    ):
        usual, large = (measure(contender, path, *arguments) for path in paths)
        yield Row(f"{task}, {TERMS:,} terms", usual, "ten times the size", large)
