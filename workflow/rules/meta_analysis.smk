# The published or the corpus's counts to a posterior, in results/conceptnet/.

# Whose counts each folder holds.
ORIGINS = {
    "published": {"": "published"},
    "corpus": {"": "corpus"},
    "both": {"": "published", "corpus/": "corpus"},
}[config["conceptnet"]["counts"]]
META_TABLES = ["relations", "priors", "posterior", "cross_checks", "leave_one_out", "tau_density"]


rule analyse_counts:
    """The Bayesian meta-analysis, under each prior, with its cross-checks."""
    input:
        counts=lambda w: (
            PUBLISHED / "conceptnet_counts.tsv"
            if ORIGINS.get(w.part) == "published"
            else "results/conceptnet/corpus/counts.tsv"
        ),
    output:
        tables=expand("results/conceptnet/{{part}}{name}.tsv", name=META_TABLES),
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
            origin=lambda w: ORIGINS.get(w.part, "corpus"),
            model={
                key: config["conceptnet"][key]
                or {"effect": "bootstrap", "zero_cells": "paper"}[key]
                for key in ("tau_prior", "mu_prior", "effect", "zero_cells")
            },
            compared=config["conceptnet"]["compared_priors"],
        ),
        files=files,
    shell:
        STEP


rule draw_meta_analysis:
    """The forest plot, tau's density, and the posterior under each prior."""
    input:
        tables=expand(
            "results/conceptnet/{{part}}{name}.tsv",
            name=["relations", "posterior", "tau_density", "priors"],
        ),
    output:
        images=figure("results/conceptnet/{part}forest_plot", "ConceptNet")
        + figure("results/conceptnet/{part}tau", "ConceptNet")
        + figure("results/conceptnet/{part}priors", "ConceptNet"),
    log:
        "logs/draw_meta_analysis/{part}figures.log",
    benchmark:
        "logs/draw_meta_analysis/{part}figures.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=10),
        runtime=scaled(5),
    params:
        step=step(
            "draw_figures",
            uses=["semgauge.report.figures.meta"],
            module="semgauge.report.figures.meta",
            draws={
                "forest_plot": ["relations", "posterior"],
                "tau": ["tau_density", "posterior"],
                "priors": ["priors"],
            },
        ),
        files=files,
    shell:
        STEP


# What the branch makes under these settings, and the settings that name its sources.
CONCEPTNET_RESULTS = expand(
    [*rules.analyse_counts.output, *rules.draw_meta_analysis.output], part=ORIGINS
)
CONCEPTNET_SOURCES = []
if "corpus" in ORIGINS.values():
    CONCEPTNET_RESULTS += ["results/conceptnet/corpus/funnel.tsv"]
    CONCEPTNET_SOURCES += ["conceptnet.text", "conceptnet.assertions"]
    CONCEPTNET_SOURCES += expand(
        "conceptnet.vectors.{name}", name=sorted({*SEARCHED, "glove", "numberbatch"})
    )
