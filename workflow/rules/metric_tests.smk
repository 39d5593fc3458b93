# Tests of the metrics that noise cannot pass, in results/robustness/.


rule measure_near_misses:
    """Does a curator's disagreeing term get more credit than an unrelated one?"""
    input:
        ontology=rules.parse_ontology.output.ontology,
        gold=GOLD,
        curators=annotations_by(plan.sources.curators),
        vectors=plan.embeddings.needed_by(config["tests"]["metrics"], plan.embeddings.tested),
    output:
        table="results/robustness/near_miss.tsv",
    log:
        "logs/measure_near_misses.log",
    benchmark:
        "logs/measure_near_misses.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=20),
        runtime=scaled(10, per_input_mb=0.1),
    params:
        step=step(
            "measure_near_misses",
            uses=modules_of(config["tests"]["metrics"]),
            field=plan.field(config["tests"]["metrics"]),
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule measure_damage:
    """Does the score follow damage of a known kind and amount?"""
    input:
        ontology=rules.parse_ontology.output.ontology,
        gold=GOLD,
        vectors=plan.embeddings.needed_by(config["tests"]["metrics"], plan.embeddings.tested),
    output:
        table="results/robustness/damage.tsv",
        curves="results/robustness/damage_curves.tsv",
    log:
        "logs/measure_damage.log",
    benchmark:
        "logs/measure_damage.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=20),
        runtime=scaled(10, per_input_mb=0.1),
    params:
        step=step(
            "measure_damage",
            uses=modules_of(config["tests"]["metrics"]),
            field=plan.field(config["tests"]["metrics"]),
            resamples=config["resamples"],
            seed=config["seed"],
            replicates=config["tests"]["damage_replicates"],
        ),
        files=files,
    shell:
        STEP


rule measure_ratings:
    """Does a metric order pairs as people do?"""
    input:
        ontology=rules.parse_ontology.output.ontology,
        ratings=lambda _: plan.sources["ratings"].locate(),
        vectors=plan.embeddings.needed_by(config["tests"]["metrics"], plan.embeddings.tested),
    output:
        table="results/robustness/ratings.tsv",
    log:
        "logs/measure_ratings.log",
    benchmark:
        "logs/measure_ratings.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=20),
        runtime=scaled(10, per_input_mb=0.1),
    params:
        step=step(
            "measure_ratings",
            uses=modules_of(config["tests"]["metrics"]),
            field=plan.field(config["tests"]["metrics"]),
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule measure_stability:
    """How far do scores and rankings move with the seed?"""
    input:
        ontology=rules.parse_ontology.output.ontology,
        gold=GOLD,
        annotators=annotations_by(plan.sources.annotators),
        vectors=plan.embeddings.under_each_seed(),
    output:
        table="results/robustness/stability.tsv",
    log:
        "logs/measure_stability.log",
    benchmark:
        "logs/measure_stability.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=20),
        runtime=scaled(10, per_input_mb=0.1),
    params:
        step=step(
            "measure_stability",
            uses=modules_of(plan.seeded_metrics),
            field=plan.field(plan.seeded_metrics),
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule summarise_tests:
    """Metrics by tests, and the recommendation that follows."""
    input:
        tests=expand("results/robustness/{test}.tsv", test=plan.tests),
    output:
        table=report(
            "results/robustness/summary.tsv",
            caption=CAPTIONS / "summary.rst",
            category="Metric tests",
        ),
        recommendation="results/robustness/recommendation.txt",
    log:
        "logs/summarise_tests.log",
    benchmark:
        "logs/summarise_tests.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(300),
        runtime=scaled(5),
    params:
        step=step("summarise_tests"),
        files=files,
    shell:
        STEP
