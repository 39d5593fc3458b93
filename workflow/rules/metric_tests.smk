# Tests of the metrics that noise cannot pass, in results/robustness/.

LINEUP = lineup_of(
    config["tests"]["metrics"], [*DEFAULT_EMBEDDINGS, *config["tests"]["embeddings"], "random"]
)
# Another tool's vectors have no seed to change.
SEEDED = lineup_of(
    readers_of("vectors", LINEUP["metrics"]),
    [*(name for name in DEFAULT_EMBEDDINGS if name in embeddings.learned), "random"],
)
IMPORTED_IN_USE = [
    name
    for name in embeddings.imported
    if name in (*DEFAULT_EMBEDDINGS, *LINEUP["embeddings"], config["evaluation"]["embedding"])
]
SEEDS = [""] + [f"seed_{config['seed'] + n + 1}/" for n in range(config["tests"]["extra_seeds"])]
TESTS = (
    ["near_miss"] * bool(CURATORS)
    + ["damage"] * bool(config["gold"])
    + ["ratings"] * bool(config["ratings"])
)
WITH_STABILITY = config["tests"]["stability_in_default_run"] and SEEDED["metrics"] and ANNOTATORS
SUMMARISED = [*TESTS, "stability"] if WITH_STABILITY else TESTS
OF_STABILITY = study.honoured_by(consumers.STABILITY)


rule measure_near_misses:
    """Does a curator's disagreeing term get more credit than an unrelated one?"""
    input:
        lambda _: own_files(LINEUP["metrics"]),
        ontology="results/ontologies/ontology.json",
        gold="results/ontologies/annotations/gold.json",
        curators=annotations_by(CURATORS),
        vectors=expand("results/embeddings/{name}/vectors.txt", name=LINEUP["embeddings"]),
        built=built_files(LINEUP["metrics"]),
    output:
        table="results/robustness/near_miss.tsv",
        notices="results/robustness/near_miss_notices.tsv",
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
            names=CURATORS,
            protocol=study.honoured_by(consumers.NEAR_MISSES),
            uses=modules_of(LINEUP["metrics"]),
            lineup=LINEUP,
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule measure_damage:
    """Does the score follow damage of a known kind and amount?"""
    input:
        lambda _: own_files(LINEUP["metrics"]),
        ontology="results/ontologies/ontology.json",
        gold="results/ontologies/annotations/gold.json",
        vectors=expand("results/embeddings/{name}/vectors.txt", name=LINEUP["embeddings"]),
        built=built_files(LINEUP["metrics"]),
    output:
        table="results/robustness/damage.tsv",
        curves="results/robustness/damage_curves.tsv",
        notices="results/robustness/damage_notices.tsv",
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
            protocol=study.honoured_by(consumers.DAMAGE),
            uses=modules_of(LINEUP["metrics"]),
            lineup=LINEUP,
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
        lambda _: own_files(LINEUP["metrics"]),
        ontology="results/ontologies/ontology.json",
        ratings=lambda _: sources["ratings"].locate(),
        vectors=expand("results/embeddings/{name}/vectors.txt", name=LINEUP["embeddings"]),
        built=built_files(LINEUP["metrics"]),
    output:
        table="results/robustness/ratings.tsv",
        notices="results/robustness/ratings_notices.tsv",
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
            protocol=study.honoured_by(consumers.RATINGS),
            uses=modules_of(LINEUP["metrics"]),
            lineup=LINEUP,
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule measure_stability:
    """How far do scores and rankings move with the seed?"""
    input:
        lambda _: own_files(SEEDED["metrics"]),
        ontology="results/ontologies/ontology.json",
        gold="results/ontologies/annotations/gold.json",
        annotators=annotations_by(ANNOTATORS),
        given=files_for(OF_STABILITY),
        vectors=expand(
            "results/embeddings/{name}/{seed}vectors.txt", seed=SEEDS, name=SEEDED["embeddings"]
        ),
        built=built_files(SEEDED["metrics"]),
    output:
        table="results/robustness/stability.tsv",
        notices="results/robustness/stability_notices.tsv",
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
            uses=modules_of(SEEDED["metrics"]),
            names=OF_EACH_RUN,
            protocol=OF_STABILITY,
            lineup=SEEDED,
            resamples=config["resamples"],
            _folders=folders_of(OF_STABILITY),
        ),
        files=files,
    shell:
        STEP


rule summarise_tests:
    """Metrics by tests, and the recommendation that follows."""
    input:
        tests=expand("results/robustness/{test}.tsv", test=SUMMARISED),
        of_tests=expand("results/robustness/{test}_notices.tsv", test=SUMMARISED),
        of_vectors=expand("results/embeddings/{name}/notices.tsv", name=IMPORTED_IN_USE),
    output:
        table=report(
            "results/robustness/summary.tsv",
            caption=CAPTIONS / "summary.rst",
            category="Metric tests",
        ),
        recommendation="results/robustness/recommendation.txt",
        notices="results/robustness/notices.tsv",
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
        step=step(
            "summarise_tests",
            set_aside=study.set_aside(
                [
                    *TESTS,
                    *(["stability"] if ANNOTATORS else []),
                    *(["forests"] if config["forest"]["curators"] else []),
                ]
            ),
        ),
        files=files,
    shell:
        STEP


rule draw_metric_tests:
    """One figure per test."""
    input:
        tables=expand(
            "results/robustness/{name}.tsv", name=TESTS + ["damage_curves"] * ("damage" in TESTS)
        ),
    output:
        images=[
            path for test in TESTS for path in figure(f"results/robustness/{test}", "Metric tests")
        ],
    log:
        "logs/draw_metric_tests.log",
    benchmark:
        "logs/draw_metric_tests.benchmark.tsv"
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
            uses=["semgauge.report.figures.metric_tests"],
            module="semgauge.report.figures.metric_tests",
            draws={
                "near_miss": ["near_miss"],
                "damage": ["damage", "damage_curves"],
                "ratings": ["ratings"],
            },
        ),
        files=files,
    shell:
        STEP


rule draw_stability:
    """Apart from the others, since its test is a target of its own."""
    input:
        tables=["results/robustness/stability.tsv"],
    output:
        images=figure("results/robustness/stability", "Metric tests"),
    log:
        "logs/draw_stability.log",
    benchmark:
        "logs/draw_stability.benchmark.tsv"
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
            uses=["semgauge.report.figures.metric_tests"],
            module="semgauge.report.figures.metric_tests",
            draws={"stability": ["stability"]},
        ),
        files=files,
    shell:
        STEP
