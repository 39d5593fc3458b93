# The metrics on many ontologies, in results/evidence/. Outside the default run.

from semgauge.pipeline.evidence_sets import announced, evidence_sets, sets_with
from semgauge.similarity.encoder_files import has_extra

with refusing_bad_input():
    evidence_sets(config["evidence"], by_no_rule)
RIVALS = lineup_of(
    [
        name
        for name in config["evidence"]["metrics"]
        if has_extra() or not readers_of("encoder", [name])
    ],
    config["evidence"]["embeddings"],
) | {"relations": ["is_a"]}


wildcard_constraints:
    ontology=r"[\w-]+",
    set=r"[\w-]+",


rule parse_evidence_ontology:
    """Parse one of the sets' ontologies."""
    input:
        sources=lambda w: sources.locate_all(f"evidence.ontologies.{w.ontology}"),
    output:
        ontology="results/evidence/ontologies/{ontology}/ontology.json",
    log:
        "logs/parse_evidence_ontology/{ontology}.log",
    benchmark:
        "logs/parse_evidence_ontology/{ontology}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=200),
        runtime=scaled(5, per_input_mb=0.2),
    params:
        step=step("parse_ontology"),
        files=files,
    shell:
        STEP


use rule simulate_walks as simulate_evidence_walks with:
    input:
        ontology="results/evidence/ontologies/{ontology}/ontology.json",
        chosen=chosen_keys,
    output:
        walks=temp("results/evidence/ontologies/{ontology}/{embedding}/{seed}walks.npy"),
    log:
        "logs/simulate_evidence_walks/{ontology}/{seed}{embedding}.log",
    benchmark:
        "logs/simulate_evidence_walks/{ontology}/{seed}{embedding}.benchmark.tsv"


use rule train_vectors as train_evidence_vectors with:
    input:
        ontology="results/evidence/ontologies/{ontology}/ontology.json",
        walks="results/evidence/ontologies/{ontology}/{embedding}/{seed}walks.npy",
        chosen=chosen_keys,
    output:
        vectors="results/evidence/ontologies/{ontology}/{embedding}/{seed}vectors.txt",
    log:
        "logs/train_evidence_vectors/{ontology}/{seed}{embedding}.log",
    benchmark:
        "logs/train_evidence_vectors/{ontology}/{seed}{embedding}.benchmark.tsv"


use rule build_metric as build_evidence_metric with:
    input:
        ontology="results/evidence/ontologies/{ontology}/ontology.json",
        parts=lambda w: expand(
            "results/evidence/ontologies/{{ontology}}/{name}.npz",
            name=METRICS[w.metric].built_from,
        ),
        model=lambda w: sources.encoder_files() if METRICS[w.metric].needs_encoder else [],
    output:
        arrays="results/evidence/ontologies/{ontology}/{metric}.npz",
    log:
        "logs/build_evidence_metric/{ontology}/{metric}.log",
    benchmark:
        "logs/build_evidence_metric/{ontology}/{metric}.benchmark.tsv"


rule build_set:
    """Build a set of annotations from its publishers' files."""
    input:
        sources=lambda w: sources.locate_all(f"evidence.sets.{w.set}"),
    output:
        annotations="results/evidence/annotations/{set}.tsv",
    log:
        "logs/build_set/{set}.log",
    benchmark:
        "logs/build_set/{set}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, per_input_mb=20),
        runtime=scaled(10),
    params:
        step=step(
            "build_set",
            recipe=lambda w: set_of(w).recipe,
            _files=files_of_set,
        ),
        files=files,
    shell:
        STEP


rule measure_set:
    """Every metric on one set: near misses and gaming, or ratings, or opposites."""
    input:
        lambda _: own_files(RIVALS["metrics"]),
        unpack(metrics_on_set),
        data=lambda w: (
            f"results/evidence/annotations/{w.set}.tsv" if set_of(w).recipe else source_of_set()(w)
        ),
    output:
        table="results/evidence/sets/{set}.tsv",
        notices="results/evidence/notices/{set}.tsv",
    log:
        "logs/measure_set/{set}.log",
    benchmark:
        "logs/measure_set/{set}.benchmark.tsv"
    wildcard_constraints:
        set=any_of(sets_with(config["evidence"], "annotations", "recipe", "ratings", "opposites")),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, per_input_mb=3),
        runtime=scaled(10, per_input_mb=0.05),
    params:
        step=step(
            "measure_set",
            uses=modules_of(RIVALS["metrics"]),
            kind=lambda w: set_of(w).kind,
            gold=lambda w: set_of(w).gold,
            use=lambda w: set_of(w).use,
            lineup=RIVALS,
            _files=files_of_set,
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule measure_cases:
    """Does each metric find the cases' targets, and does its F1 tell which annotators help to?"""
    input:
        lambda _: own_files(RIVALS["metrics"]),
        unpack(metrics_on_set),
        data=source_of_set(),
        targets=source_of_set(".targets"),
        systems=lambda w: [source_of_set(f".systems.{n}")(w) for n in set_of(w).own["systems"]],
    output:
        table="results/evidence/sets/{set}.tsv",
        notices="results/evidence/notices/{set}.tsv",
        annotators="results/evidence/annotators/{set}.tsv",
    log:
        "logs/measure_cases/{set}.log",
    benchmark:
        "logs/measure_cases/{set}.benchmark.tsv"
    wildcard_constraints:
        set=any_of(sets_with(config["evidence"], "cases")),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, per_input_mb=3),
        runtime=scaled(30, per_input_mb=0.1),
    params:
        step=step(
            "measure_cases",
            uses=modules_of([*RIVALS["metrics"], "exact", "resnik"]),
            own=lambda w: set_of(w).own,
            simulated=lambda w: (
                None if set_of(w).own["systems"] else config["evidence"]["simulated_annotators"]
            ),
            use=lambda w: set_of(w).use,
            lineup=RIVALS,
            _files=files_of_set,
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule measure_set_ratings:
    """Does each metric follow the ratings of pairs of items?"""
    input:
        lambda _: own_files(RIVALS["metrics"]),
        unpack(metrics_on_set),
        data=source_of_set(),
        targets=source_of_set(".targets"),
    output:
        table="results/evidence/sets/{set}.tsv",
        notices="results/evidence/notices/{set}.tsv",
    log:
        "logs/measure_set_ratings/{set}.log",
    benchmark:
        "logs/measure_set_ratings/{set}.benchmark.tsv"
    wildcard_constraints:
        set=any_of(sets_with(config["evidence"], "set_ratings")),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, per_input_mb=3),
        runtime=scaled(10, per_input_mb=0.05),
    params:
        step=step(
            "measure_set_ratings",
            uses=modules_of(RIVALS["metrics"]),
            own=lambda w: set_of(w).own,
            lineup=RIVALS,
            _files=files_of_set,
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule pool_evidence:
    """Gather the sets, and pool each metric's leads by meta-analysis."""
    input:
        measured=lambda _: expand(
            "results/evidence/sets/{name}.tsv",
            name=announced(*found_sets(), RIVALS["metrics"], config["evidence"]["metrics"]),
        ),
    output:
        sets="results/evidence/sets.tsv",
        leads="results/evidence/leads.tsv",
        pooled="results/evidence/pooled.tsv",
        subsets="results/evidence/pooled_subsets.tsv",
        advice="results/evidence/advice.tsv",
    log:
        "logs/pool_evidence.log",
    benchmark:
        "logs/pool_evidence.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(10),
    params:
        step=step(
            "pool_evidence",
            about=lambda _: {
                name: {
                    key: getattr(own, key) for key in ("ontology", "use", "stratum", "rebuildable")
                }
                for name, own in found_sets().present.items()
            },
            tau_prior=config["evidence"]["tau_prior"],
        ),
        files=files,
    shell:
        STEP


rule draw_evidence:
    """Forest plots of the leads."""
    input:
        tables=["results/evidence/sets.tsv", "results/evidence/pooled.tsv"],
    output:
        images=[
            image
            for test in ("near_miss", "ratings")
            for image in figure(f"results/evidence/{test}_leads", "Evidence")
        ],
    log:
        "logs/draw_evidence.log",
    benchmark:
        "logs/draw_evidence.benchmark.tsv"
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
            uses=["semgauge.report.figures.evidence"],
            module="semgauge.report.figures.evidence",
            draws={f"{test}_leads": ["sets", "pooled"] for test in ("near_miss", "ratings")},
        ),
        files=files,
    shell:
        STEP


use rule draw_evidence as draw_uses with:
    input:
        tables=["results/evidence/sets.tsv", "results/evidence/leads.tsv"],
    output:
        images=[
            image
            for test in ("retrieval", "set_ratings", "usefulness")
            for image in figure(f"results/evidence/{test}", "Evidence")
        ],
    log:
        "logs/draw_uses.log",
    benchmark:
        "logs/draw_uses.benchmark.tsv"
    params:
        step=step(
            "draw_figures",
            uses=["semgauge.report.figures.uses"],
            module="semgauge.report.figures.uses",
            draws={
                "retrieval": ["sets", "leads"],
                "set_ratings": ["sets"],
                "usefulness": ["sets", "with_systems"],
            },
            facts=lambda _: {"with_systems": sets_with_systems()},
        ),
        files=files,


rule record_evidence_provenance:
    """The effective settings, and the checksums of the inputs and of the encoder."""
    input:
        sources=lambda _: [source.locate() for source in evidence_sources()],
        results=list(rules.pool_evidence.output),
        parsed=lambda _: of_each_ontology("ontology.json"),
        encoded=lambda _: (
            of_each_ontology("encoder.npz")[:1]
            if "encoder" in built_for(RIVALS["metrics"])
            else []
        ),
    output:
        provenance="results/evidence/provenance.json",
    log:
        "logs/record_evidence_provenance.log",
    benchmark:
        "logs/record_evidence_provenance.benchmark.tsv"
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
            keys=lambda _: [source.key for source in evidence_sources()],
            settings={
                key: config[key]
                for key in ("evidence", "embeddings", "encoder", "resamples", "seed")
            },
        ),
        files=files,
    shell:
        STEP


rule write_evidence_report:
    """The evidence's own page."""
    input:
        results=[
            *rules.pool_evidence.output,
            *rules.draw_evidence.output,
            *rules.draw_uses.output,
            "results/evidence/provenance.json",
        ],
        notices=lambda _: [f"results/evidence/notices/{n}.tsv" for n in found_sets().present],
        systems=lambda _: [f"results/evidence/annotators/{n}.tsv" for n in sets_with_systems()],
    output:
        page="results/evidence/report.html",
    log:
        "logs/write_evidence_report.log",
    benchmark:
        "logs/write_evidence_report.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=8),
        runtime=scaled(5),
    params:
        step=step(
            "write_evidence_report",
            uses=["semgauge.report.templates"],
            absent=lambda _: found_sets().absent,
        ),
        files=files,
    shell:
        STEP
