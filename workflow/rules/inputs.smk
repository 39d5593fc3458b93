# The ontology and the annotations, from users' formats into results/ontologies/.


rule parse_ontology:
    """Parse the ontology, once."""
    input:
        sources=lambda _: sources.locate_all("ontology"),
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
        mem_mb=scaled(400, per_input_mb=100, most=8000),  # most of a release is never read
        runtime=scaled(5, per_input_mb=0.2),
    params:
        step=step(
            "parse_ontology",
            genus=config["genus"],
            prefix=config["prefix"],
            columns=reading.ontology_columns(),
            _folders=lambda _: [source.fingerprint() for source in sources.all("ontology")],
        ),
        files=files,
    shell:
        STEP


rule read_annotations:
    """Read the gold standard, or a curator's or a system's annotations."""
    input:
        source=lambda w: sources.annotator(w.annotator).locate(),
        # Their ids and items show which column is which.
        ontology=rules.parse_ontology.output.ontology,
        gold=lambda w: [] if w.annotator == "gold" else ["results/ontologies/annotations/gold.json"],
        layout_file=reading.layout_file,
    output:
        annotations="results/ontologies/annotations/{annotator}.json",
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
            name=reading.name,
            column=reading.columns,
            layout=reading.layout,
            prefix=config["prefix"],
            expects_scores=config["evaluation"]["preset"] == "cafa",
            sheet=config["sheet"],
            slot=config["evaluation"]["slot"],
            ignore_terms=config["evaluation"]["ignore_terms"],
            _folder=lambda w: sources.annotator(w.annotator).fingerprint(),
        ),
        files=files,
    shell:
        STEP


# The long jobs wait for CHECKED. Once it exists, no rule may make it, or a new gold standard would
# run them again. `ancient` is no way out: it hides their own reasons to run.
WAS_CHECKED = (Path(rules.parse_ontology.output.ontology).parents[2] / CHECKED).exists()


rule check_gold:
    """Stop before the long jobs, if the gold standard is not of this ontology."""
    input:
        ontology="results/ontologies/ontology.json",
        gold=gold_to_check,
    output:
        checked="results/ontologies/checked/again.json" if WAS_CHECKED else CHECKED,
    log:
        "logs/check_gold.log",
    benchmark:
        "logs/check_gold.benchmark.tsv"
    priority: 1
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(300, per_input_mb=20),
        runtime=scaled(5),
    params:
        step=step("check_gold", no_text=config["evaluation"]["no_text"], prefix=config["prefix"]),
        files=files,
    shell:
        STEP
