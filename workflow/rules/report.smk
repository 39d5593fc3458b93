# Provenance, and the pages that gather the results.

# What each branch makes under these settings.
RESULTS = {
    "ontologies": [
        "results/robustness/summary.tsv",
        "results/robustness/notices.tsv",
        *rules.draw_metric_tests.input,
        *rules.draw_metric_tests.output,
        *rules.draw_term_map.output,
    ],
    "conceptnet": CONCEPTNET_RESULTS,
}
if WITH_STABILITY:
    RESULTS["ontologies"] += rules.draw_stability.output
if config["forest"]["curators"]:
    RESULTS["ontologies"] += [
        "results/robustness/observations.tsv",
        "results/robustness/controls.tsv",
        *expand(
            [*rules.draw_forests.input, *rules.draw_forests.output],
            variant=["" if name == "paper" else f".{name}" for name in DEFAULT_EMBEDDINGS],
        ),
    ]
if ANNOTATORS:
    RESULTS["ontologies"] += [*rules.evaluate_systems.output, *rules.draw_systems.output]
if ANNOTATORS and config["statements"]["ontologies"]:
    RESULTS["ontologies"] += rules.evaluate_statements.output
if config["sweep"]:
    RESULTS["ontologies"] += SWEEP_RESULTS
if config["rounds"]:
    RESULTS["ontologies"] += rules.measure_agreement.output

METRICS_IN_USE = [
    *(
        name
        for part in ("tests", "evaluation", "forest", "statements")
        for name in config[part]["metrics"]
    ),
    config["sweep_metric"],
]
# The settings that name each branch's sources, and all that can change its results.
SOURCES = {
    "ontologies": [
        "ontology",
        "gold",
        "ratings",
        "curators",
        "systems",
        "statements",
        "evaluation",
        *(f"embeddings.{name}" for name in IMPORTED_IN_USE),
        *(f"own_metrics.{name}" for name in own_among(config, METRICS_IN_USE)),
    ],
    "conceptnet": CONCEPTNET_SOURCES,
}
SETTINGS = {
    "ontologies": config.keys()
    - {"conceptnet", "evidence", "branches", "mirror", "title", "descriptions"},
    "conceptnet": {"conceptnet"},
}
WITH_ENCODER = "encoder" in built_for(config["tests"]["metrics"] + config["evaluation"]["metrics"])
PAPERS = {
    "ontologies": [PUBLISHED / "dahdul_scores.tsv"] if ON_PUBLISHED_GOLD else [],
    "conceptnet": [PUBLISHED / "conceptnet_relations.tsv", PUBLISHED / "conceptnet_priors.tsv"],
}


rule record_provenance:
    """A branch's effective settings, input checksums and package versions."""
    input:
        sources=lambda w: sources.locate_all(*SOURCES[w.branch]),
        results=lambda w: RESULTS[w.branch],
        parsed=lambda w: ["results/ontologies/ontology.json"] if w.branch == "ontologies" else [],
        encoded=lambda w: (
            ["results/metrics/encoder.npz"] if w.branch == "ontologies" and WITH_ENCODER else []
        ),
    output:
        provenance="results/{branch}/provenance.json",
    log:
        "logs/record_provenance/{branch}.log",
    benchmark:
        "logs/record_provenance/{branch}.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(200, per_input_mb=10),
        runtime=scaled(10),
    params:
        step=step(
            "record_provenance",
            keys=lambda w: [source.key for source in sources.all(*SOURCES[w.branch])],
            settings=lambda w: {key: config[key] for key in SETTINGS[w.branch]},
        ),
        files=files,
    shell:
        STEP


rule write_report:
    """One self-contained page, on one branch or on all."""
    input:
        results=lambda w: [
            path
            for branch in ([w.scope[:-1]] if w.scope else config["branches"])
            for path in (*RESULTS[branch], f"results/{branch}/provenance.json", *PAPERS[branch])
        ],
    output:
        page="results/{scope}report.html",
    log:
        "logs/write_report/{scope}report.log",
    benchmark:
        "logs/write_report/{scope}report.benchmark.tsv"
    wildcard_constraints:
        scope="(ontologies/|conceptnet/)?",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=8),
        runtime=scaled(5),
    params:
        step=step(
            "write_report",
            uses=["semgauge.report.templates", "semgauge.metric_tests.advice"],
            title=config["title"],
            descriptions=config["descriptions"],
        ),
        files=files,
    shell:
        STEP
