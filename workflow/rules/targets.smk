# What can be asked for by name.


rule ontologies:
    """The ontology branch alone."""
    input:
        "results/ontologies/report.html",


rule conceptnet:
    """The ConceptNet branch alone."""
    input:
        "results/conceptnet/report.html",


rule paper_tables:
    """Tables 1 and 2 of the ontology paper, and no more."""
    input:
        "results/robustness/metrics.tsv",
        "results/robustness/super_metrics.tsv",


rule paper_adam:
    """The same tables and their figures, with the paper's own trainer."""
    input:
        expand(rules.draw_forests.output, variant=".paper_adam"),


rule stability:
    """The stability test, which trains every embedding again under extra seeds."""
    input:
        "results/robustness/stability.svg",


rule evidence:
    """The metrics on many ontologies, with their leads pooled."""
    input:
        "results/evidence/report.html",


rule sweep:
    """The grid in the setting `sweep`, and the embedding `swept` that it chooses."""
    input:
        SWEEP_RESULTS,
        ["results/embeddings/swept/vectors.txt"] if config["sweep"] else [],
