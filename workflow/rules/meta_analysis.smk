# The published or the corpus's counts to a posterior, in results/conceptnet/.


rule analyse_counts:
    """The Bayesian meta-analysis, under each prior, with its cross-checks."""
    input:
        counts=lambda w: (
            plan.conceptnet.published_counts
            if plan.conceptnet.origin(w.part) == "published"
            else rules.count_pairs.output.counts
        ),
    output:
        tables=plan.conceptnet.tables("{part}"),
        summary="results/conceptnet/{part}analysis.json",
    log:
        "logs/analyse_counts/{part}analysis.log",
    benchmark:
        "logs/analyse_counts/{part}analysis.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400),
        runtime=scaled(5),
    params:
        step=step(
            "analyse_counts",
            origin=lambda w: plan.conceptnet.origin(w.part),
            model={
                key: config["conceptnet"][key]
                for key in ("tau_prior", "mu_prior", "effect", "zero_cells")
            },
            compared=config["conceptnet"]["compared_priors"],
        ),
        files=files,
    shell:
        STEP
