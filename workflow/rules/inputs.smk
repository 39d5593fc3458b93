# The ontology and the annotations, from users' formats into results/ontologies/.


rule parse_ontology:
    """Parse the ontology, once."""
    input:
        sources=lambda _: plan.sources.locate(plan.sources.ontology_keys),
    output:
        ontology="results/ontologies/ontology.json",
    log:
        "logs/parse_ontology.log",
    benchmark:
        "logs/parse_ontology.benchmark.tsv"
    priority: 1  # as for walks and training: the longest chain of jobs starts here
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


rule read_annotations:
    """Read the gold standard, a curator or a system."""
    input:
        source=lambda w: plan.sources.annotator(w).locate(),
    output:
        annotations="results/ontologies/annotations/{annotator}.tsv",
    log:
        "logs/read_annotations/{annotator}.log",
    benchmark:
        "logs/read_annotations/{annotator}.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(300, per_input_mb=30),
        runtime=scaled(10),
    params:
        step=step(
            "read_annotations",
            **config["columns"],
            _folder=lambda w: plan.sources.annotator(w).fingerprint(),
        ),
        files=files,
    shell:
        STEP
