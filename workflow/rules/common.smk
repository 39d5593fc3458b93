# The effective settings, and the names and paths that several stages share.


from semgauge.embedding.trainers import TRAINERS
from semgauge.pipeline.jobs import (
    claim_folder,
    files,
    prepare_environment,
    refusing_bad_input,
    scaled,
    step,
)
from semgauge.pipeline.outputs import FIGURES, branch_results, forest_results, report_inputs
from semgauge.pipeline.plan import Plan, modules_of
from semgauge.pipeline.settings import load_settings
from semgauge.pipeline.sources import annotations_by
from semgauge.similarity.registry import METRICS

with refusing_bad_input():
    config = load_settings(PROJECT, config, globals().get("EXAMPLE"))
    plan = Plan(config, PROJECT)
prepare_environment(config["mirror"])

STEP = "python -m semgauge.steps {params.step:q} {params.files:q} {log:q}"
ENVIRONMENT = PROJECT / "envs/environment.yaml"
GOLD = "results/ontologies/annotations/gold.tsv"
CAPTIONS = PROJECT / "workflow/captions"


report: "../captions/workflow.rst"


wildcard_constraints:
    branch="ontologies|conceptnet",
    embedding=r"[\w-]+",
    vectors=r"[\w-]+",
    metric=r"[\w+]+",
    # Empty for the main results; otherwise what sets the others apart.
    variant=r"(\.[\w-]+)?",
    seed=r"(/seed_\d+)?",
    part=r"(corpus/)?",
