# The published or the corpus's counts to a posterior, in results/conceptnet/.

from semgauge.pipeline.conceptnet import model_of, used_vectors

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
        runtime=scaled(15),
    params:
        step=step(
            "analyse_counts",
            origin=lambda w: ORIGINS.get(w.part, "corpus"),
            scored_by=lambda w: (
                ["glove", "numberbatch"] if ORIGINS.get(w.part) == "published" else SCORED_BY
            ),
            model=lambda w: model_of(config["conceptnet"], ORIGINS.get(w.part, "corpus")),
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
    CONCEPTNET_SOURCES += ["conceptnet.text", "conceptnet.assertions", "conceptnet.stop_words"]
    CONCEPTNET_SOURCES += [
        f"conceptnet.vectors.{name}" for name in used_vectors(config["conceptnet"])
    ]

if config["conceptnet"]["compared_cutoffs"]:

    rule compare_cutoffs:
        """Count and pool the scored pairs again at each cut-off."""
        input:
            pairs=rules.score_pairs.output.pairs,
            present=rules.link_pairs.output.relations,
            published=PUBLISHED / "conceptnet_counts.tsv",
        output:
            table="results/conceptnet/corpus/cutoffs.tsv",
        log:
            "logs/compare_cutoffs.log",
        benchmark:
            "logs/compare_cutoffs.benchmark.tsv"
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=scaled(400, per_input_mb=10),
            runtime=scaled(15),
        params:
            step=step(
                "compare_cutoffs",
                cutoffs=config["conceptnet"]["compared_cutoffs"],
                model=model_of(config["conceptnet"], "corpus"),
                **COUNTED,
            ),
            files=files,
        shell:
            STEP

    rule draw_cutoffs:
        """tau and mu at each cut-off."""
        input:
            tables=[rules.compare_cutoffs.output.table],
        output:
            images=figure("results/conceptnet/corpus/cutoffs", "ConceptNet"),
        log:
            "logs/draw_cutoffs.log",
        benchmark:
            "logs/draw_cutoffs.benchmark.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=scaled(400),
            runtime=scaled(5),
        params:
            step=step(
                "draw_figures",
                uses=["semgauge.report.figures.meta"],
                module="semgauge.report.figures.meta",
                draws={"cutoffs": ["cutoffs"]},
            ),
            files=files,
        shell:
            STEP

    CONCEPTNET_RESULTS += [*rules.compare_cutoffs.output, *rules.draw_cutoffs.output]
