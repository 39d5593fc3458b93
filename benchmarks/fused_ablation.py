"""python -m benchmarks.fused_ablation: the near-miss AUC of `fused` with each part changed."""

import tempfile
from dataclasses import replace
from pathlib import Path

import semgauge
from benchmarks.harness import ROOT
from benchmarks.inputs import live_tables, published
from semgauge.metric_tests.contestants import Contestant
from semgauge.metric_tests.near_miss import NearMisses, near_miss_table
from semgauge.pipeline.schema import read_yaml
from semgauge.similarity import profiles
from semgauge.similarity.context import Context
from semgauge.similarity.fused import from_profiles
from semgauge.similarity.fused_design import Design
from semgauge.similarity.metric import Metric

DESIGNS = {
    "`fused`": Design(),
    "without names": Design(names=0),
    "without ancestors": Design(ancestors=0),
    "without mixing in neighbours": Design(steps=0),
    "with one step of mixing, not four": Design(steps=1),
    "without damping hubs": Design(hub_damping=0),
    "without the penalty for opposites": Design(contrast=1),
    "with 128 dimensions, not 384": Design(dimensions=128),
}


def fused(context: Context, design: Design) -> Metric:
    return from_profiles(context, profiles.fused(context, design), design)


def main(folder: Path) -> None:
    ontology = semgauge.read_ontology(published("ontology", folder))
    keys = ["gold", *(f"curators.{name}" for name in read_yaml(ROOT / "config.yaml")["curators"])]
    gold, *curators = (semgauge.read_annotations(published(key, folder)) for key in keys)
    metrics = {name: fused(Context(ontology), design) for name, design in DESIGNS.items()}
    is_a_alone = replace(ontology, edges=tuple(e for e in ontology.edges if e.relation == "is_a"))
    metrics["on is_a edges alone"] = fused(Context(is_a_alone), Design())
    field = (Contestant(name, "combined", metric) for name, metric in metrics.items())
    truth, *others = live_tables(ontology, [gold, *curators])
    table = near_miss_table(NearMisses.find(truth, others, []), field, 2000, 1, [])
    print("| Design | Odd characters | Even characters |\n|---|--:|--:|")
    for row in table.set_index("metric").loc[list(metrics)].itertuples():
        print(f"| {row.Index} | {row.auc_odd:.3f} | {row.auc_even:.3f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
