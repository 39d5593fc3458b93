# semgauge. Settings are in config.yaml; docs/architecture.md shows how the rules connect.

from snakemake.utils import min_version

min_version("9.27")

PROJECT = Path(str(workflow.current_basedir))
# As a module, this workflow leaves the default target to any rule that came before it.
IS_FIRST = workflow.default_target is None


include: "workflow/rules/common.smk"
include: "workflow/rules/lookups.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/inputs.smk"
include: "workflow/rules/embeddings.smk"
include: "workflow/rules/forests.smk"
include: "workflow/rules/metric_tests.smk"
include: "workflow/rules/sweep.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/meta_analysis.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/evidence.smk"
include: "workflow/rules/targets.smk"


onstart:
    claim_folder()
    fit_status_command(workflow.executor_settings)


rule all:
    """Every branch in the setting `branches`, and the report on them."""
    default_target: IS_FIRST
    input:
        expand("results/{branch}/report.html", branch=config["branches"]),
        "results/report.html",
