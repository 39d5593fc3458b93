# Systems and curators against the gold standard and each other, in results/evaluation/.

EVALUATION = config["evaluation"]
SCORED_BY = {"craft": ["wang"], "cafa": ["exact"]}.get(EVALUATION["preset"], EVALUATION["metrics"])
# What decides a pair's credit and which annotations count, for scoring and agreement alike.
PROTOCOL = {
    "metric": SCORED_BY,
    "relations": relations_of(SCORED_BY),
    "seed": config["seed"],
    **{
        key: EVALUATION[key]
        for key in ["level", "spans", "ignore_terms", "statements", "slot", "matching", "average"]
        + ["type", "under", "where", "negation", "strict", "no_text"]
    },
}
EVALUATION_TABLES = (
    ["systems", "differences", "agreement", "notices", "matches", "confusions"]
    + ["baselines", "measures", "measure_differences", "curves"]
    + ["breakdown"] * bool(EVALUATION["by"])
    + ["slots"] * bool(EVALUATION["statements"] or EVALUATION["slot"])
)
SUFFIXES = {"tsv": [], "text": ["txt"], "markdown": ["md"], "latex": ["tex"], "json": ["json"]}
IN_ROUNDS = sorted({name for names in config["rounds"].values() for name in names})


rule evaluate_systems:
    """Partial-credit scores with intervals, paired differences, baselines and every match."""
    input:
        ontology="results/ontologies/ontology.json",
        gold="results/ontologies/annotations/gold.json",
        annotators=annotations_by(ANNOTATORS),
        embedding=if_vectors(
            SCORED_BY, [f"results/embeddings/{EVALUATION['embedding']}/vectors.txt"]
        ),
        built=expand("results/metrics/{name}.npz", name=built_for(SCORED_BY)),
        text=lambda _: sources.locate_all("evaluation.text"),
        weights=lambda _: sources.locate_all("evaluation.weights"),
    output:
        **{name: f"results/evaluation/{name}.tsv" for name in EVALUATION_TABLES},
        formatted=expand(
            "results/evaluation/systems.{suffix}", suffix=SUFFIXES[EVALUATION["format"]]
        ),
        provenance="results/evaluation/provenance.json",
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
            uses=modules_of(SCORED_BY),
            names=ANNOTATORS,
            curators=CURATORS,
            information=EVALUATION["information"],
            options=PROTOCOL
            | {
                key: EVALUATION[key]
                for key in ("preset", "threshold", "top", "propagate", "by", "format")
            }
            | {"resamples": config["resamples"]},
            _text=lambda _: [source.fingerprint() for source in sources.all("evaluation.text")],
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
        step=step("parse_ontology"),
        files=files,
    shell:
        STEP


rule evaluate_statements:
    """The same annotators on whole statements, with all their slots."""
    input:
        ontology="results/ontologies/statement_ontologies.json",
        gold="results/ontologies/annotations/gold.json",
        annotators=annotations_by(ANNOTATORS),
    output:
        systems="results/evaluation/statements.tsv",
        statement_items="results/evaluation/statement_items.tsv",
        slots="results/evaluation/statement_slots.tsv",
        differences="results/evaluation/statement_differences.tsv",
        notices="results/evaluation/statement_notices.tsv",
        provenance="results/evaluation/statement_provenance.json",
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
            names=ANNOTATORS,
            curators=CURATORS,
            options={
                "statements": True,
                "metric": config["statements"]["metrics"],
                "relations": relations_of(set(config["statements"]["metrics"]) - {"jaccard"}),
                "resamples": config["resamples"],
                "seed": config["seed"],
            },
        ),
        files=files,
    shell:
        STEP


rule measure_agreement:
    """Krippendorff's alpha and pairwise F1 within each round."""
    input:
        ontology="results/ontologies/ontology.json",
        annotators=annotations_by(IN_ROUNDS),
        embedding=if_vectors(
            SCORED_BY, [f"results/embeddings/{EVALUATION['embedding']}/vectors.txt"]
        ),
        built=expand("results/metrics/{name}.npz", name=built_for(SCORED_BY)),
    output:
        reliability="results/evaluation/reliability.tsv",
        annotator_pairs="results/evaluation/annotator_pairs.tsv",
        disputed_items="results/evaluation/disputed_items.tsv",
        disputed_terms="results/evaluation/disputed_terms.tsv",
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
            uses=modules_of(SCORED_BY),
            names=IN_ROUNDS,
            rounds=config["rounds"],
            options=PROTOCOL,
        ),
        files=files,
    shell:
        STEP
