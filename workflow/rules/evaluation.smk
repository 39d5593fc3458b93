# Systems and curators against the gold standard, in results/evaluation/.


rule evaluate_systems:
    """Partial-credit scores with intervals, paired differences and every match."""
    input:
        ontology=rules.parse_ontology.output.ontology,
        gold=GOLD,
        annotators=annotations_by(plan.sources.annotators),
        vectors=plan.embeddings.needed_by(
            plan.evaluation_metrics, [config["evaluation"]["embedding"]]
        ),
    output:
        tables=plan.evaluation_tables,
    log:
        "logs/evaluate_systems.log",
    benchmark:
        "logs/evaluate_systems.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=60),
        runtime=scaled(10, per_input_mb=0.2),
    params:
        step=step(
            "evaluate_systems",
            uses=modules_of(plan.evaluation_metrics),
            **plan.evaluation_settings(),
        ),
        files=files,
    shell:
        STEP
