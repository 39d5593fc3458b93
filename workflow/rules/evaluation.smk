# Systems and curators against the gold standard and each other, in results/evaluation/.

OF_TERMS = study.whole(
    study.metrics, **dict.fromkeys(if_vectors(study.metrics, ["embedding"]), "learned")
)
OF_STATEMENTS = study.whole(config["statements"]["metrics"], statements=True)
IN_ROUNDS = sorted({name for names in config["rounds"].values() for name in names})


rule evaluate_systems:
    """Partial-credit scores with intervals, paired differences, baselines and every match."""
    input:
        lambda _: own_files(study.metrics),
        ontology="results/ontologies/ontology.json",
        gold="results/ontologies/annotations/gold.json",
        annotators=annotations_by(ANNOTATORS),
        given=files_for(OF_TERMS),
        built=built_files(study.metrics),
    output:
        # statement_items.tsv is the name that `evaluate_statements` has.
        **tables_of(EVALUATION_TABLES, study.asked(consumers.SYSTEMS), statement_items=None),
        formatted=formatted("systems"),
        provenance="results/evaluation/provenance.json",
        methods="results/evaluation/methods.txt",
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
            uses=modules_of(study.metrics),
            names=OF_EACH_RUN,
            curators=CURATORS,
            protocol=OF_TERMS,
            _folders=folders_of(OF_TERMS),
        ),
        files=files,
    shell:
        STEP


rule draw_systems:
    """The ranking, the kinds of match, and precision against recall."""
    input:
        tables=expand("results/evaluation/{name}.tsv", name=["systems", "matches", "curves"]),
    output:
        images=figure("results/evaluation/ranking", "Systems")
        + figure("results/evaluation/error_kinds", "Systems")
        + figure("results/evaluation/curves", "Systems"),
    log:
        "logs/draw_systems.log",
    benchmark:
        "logs/draw_systems.benchmark.tsv"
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
            uses=["semgauge.report.figures.systems"],
            module="semgauge.report.figures.systems",
            draws={
                "ranking": ["systems"],
                "error_kinds": ["systems", "matches"],
                "curves": ["curves"],
            },
        ),
        files=files,
    shell:
        STEP


rule parse_statement_ontologies:
    """Those that whole statements draw on, as one."""
    input:
        CHECKED,
        sources=lambda _: sources.locate_all("statements.ontologies"),
    output:
        ontology="results/ontologies/statement_ontologies.json",
    log:
        "logs/parse_statement_ontologies.log",
    benchmark:
        "logs/parse_statement_ontologies.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=100),
        runtime=scaled(5, per_input_mb=0.2),
    params:
        step=step(
            "parse_ontology",
            genus=config["genus"],
            prefix=config["prefix"],
            columns=reading.ontology_columns(),
        ),
        files=files,
    shell:
        STEP


rule evaluate_statements:
    """The same annotators on whole statements, with all their slots."""
    input:
        lambda _: own_files(config["statements"]["metrics"]),
        ontology="results/ontologies/statement_ontologies.json",
        gold="results/ontologies/annotations/gold.json",
        annotators=annotations_by(ANNOTATORS),
        given=files_for(OF_STATEMENTS),
    output:
        **tables_of(
            EVALUATION_TABLES,
            study.asked(consumers.STATEMENTS, statements=True),
            "statement_",
            systems="statements",
            items="statement_item_scores",
            statement_items="statement_items",
        ),
        formatted=formatted("statements"),
        provenance="results/evaluation/statement_provenance.json",
        methods="results/evaluation/statement_methods.txt",
    log:
        "logs/evaluate_statements.log",
    benchmark:
        "logs/evaluate_statements.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=60),
        runtime=scaled(10, per_input_mb=0.2),
    params:
        step=step(
            "evaluate_systems",
            uses=modules_of(config["statements"]["metrics"]),
            names=OF_EACH_RUN,
            curators=CURATORS,
            protocol=OF_STATEMENTS,
            of_statements=True,
            _folders=folders_of(OF_STATEMENTS),
        ),
        files=files,
    shell:
        STEP


rule measure_agreement:
    """Krippendorff's alpha and pairwise F1 within each round."""
    input:
        lambda _: own_files(study.metrics),
        ontology="results/ontologies/ontology.json",
        annotators=annotations_by(IN_ROUNDS),
        given=files_for(OF_TERMS),
        built=built_files(study.metrics),
    output:
        **tables_of(AGREEMENT_TABLES, study.asked(consumers.ROUNDS), notices="reliability_notices"),
        formatted=formatted("reliability"),
        provenance="results/evaluation/reliability_provenance.json",
    log:
        "logs/measure_agreement.log",
    benchmark:
        "logs/measure_agreement.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=60),
        runtime=scaled(10, per_input_mb=0.2),
    params:
        step=step(
            "measure_agreement",
            uses=modules_of(study.metrics),
            names=IN_ROUNDS,
            rounds=config["rounds"],
            protocol=OF_TERMS,
            _folders=folders_of(OF_TERMS),
        ),
        files=files,
    shell:
        STEP
