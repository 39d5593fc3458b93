# Provenance, and the pages that gather the results.


rule record_provenance:
    """A branch's effective settings, input checksums and package versions."""
    input:
        sources=lambda w: plan.sources.locate(plan.source_keys(w.branch)),
        results=lambda w: branch_results(plan, w.branch),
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
        mem_mb=scaled(200),
        runtime=scaled(10),
    params:
        step=step(
            "record_provenance",
            keys=lambda w: plan.source_keys(w.branch),
            settings=lambda w: plan.settings_of(w.branch),
        ),
        files=files,
    shell:
        STEP


rule write_report:
    """One self-contained page, on one branch or on all."""
    input:
        results=lambda w: report_inputs(plan, w.scope),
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
        step=step("write_report", title=config["title"]),
        files=files,
    shell:
        STEP
