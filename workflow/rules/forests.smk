# The paper's random forest test and its controls, in results/robustness/.


rule build_observations:
    """Combine the curators' terms with the gold standard's."""
    input:
        ontology=rules.parse_ontology.output.ontology,
        gold=GOLD,
        curators=annotations_by(config["forest"]["curators"]),
    output:
        observations="results/robustness/observations.tsv",
    log:
        "logs/build_observations.log",
    benchmark:
        "logs/build_observations.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(300, per_input_mb=20),
        runtime=scaled(5),
    params:
        step=step(
            "build_observations",
            colon_ids_only=config["forest"]["colon_ids_only"],
            limit=config["forest"]["max_observations"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule score_observations:
    """Score the observations by one metric."""
    input:
        ontology=rules.parse_ontology.output.ontology,
        observations=rules.build_observations.output.observations,
        vectors=lambda w: plan.embeddings.needed_by([w.metric], [w.vectors]),
    output:
        scores="results/robustness/scores/{vectors}/{metric}.tsv",
    log:
        "logs/score_observations/{vectors}/{metric}.log",
    benchmark:
        "logs/score_observations/{vectors}/{metric}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=20),
        runtime=scaled(5),
    params:
        step=step(
            "score_observations",
            uses=lambda w: [METRICS[w.metric].module],
            metric=lambda w: w.metric,
            relations=lambda w: plan.relations_for([w.metric]),
        ),
        files=files,
    shell:
        STEP


rule scan_alpha:
    """Out-of-bag accuracy of dot blended with another metric, at each alpha."""
    input:
        observations=rules.build_observations.output.observations,
        scores=lambda w: plan.forests.scores(w.vectors, f"dot+{w.metric}"),
    output:
        curve="results/robustness/alphas/{vectors}/{metric}.tsv",
    log:
        "logs/scan_alpha/{vectors}/{metric}.log",
    benchmark:
        "logs/scan_alpha/{vectors}/{metric}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(700, per_input_mb=200),
        runtime=scaled(10, per_input_mb=40),
    params:
        step=step(
            "scan_alpha",
            other=lambda w: w.metric,
            alphas=sorted(config["forest"]["alphas"]),
            trees=config["forest"]["trees"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule fit_forests:
    """Fit the forests of some folds, and keep their predictions."""
    input:
        observations=rules.build_observations.output.observations,
        scores=lambda w: plan.forests.scores(w.vectors, w.metric),
        curve=lambda w: plan.forests.curve(w.vectors, w.metric),
    output:
        predictions="results/robustness/predictions/{vectors}/{metric}/{folds}_{first}-{last}.tsv",
    log:
        "logs/fit_forests/{vectors}/{metric}/{folds}_{first}-{last}.log",
    benchmark:
        "logs/fit_forests/{vectors}/{metric}/{folds}_{first}-{last}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(700, per_input_mb=200),
        runtime=scaled(10, per_input_mb=40),
    params:
        step=step(
            "fit_forests",
            job=lambda w: dict(w.items()),
            folds=config["forest"]["folds"],
            trees=config["forest"]["trees"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule tabulate_forests:
    """Table 1, with its spread, its controls and the published values."""
    input:
        predictions=lambda w: plan.forests.for_table_1(plan.embeddings.of_variant(w)),
        published=plan.published("forest_table1"),
    output:
        table=report(
            "results/robustness/metrics{variant}.tsv",
            caption=CAPTIONS / "forest_test.rst",
            category="Forests",
        ),
        per_fold="results/robustness/folds{variant}.tsv",
    log:
        "logs/tabulate_forests{variant}.log",
    benchmark:
        "logs/tabulate_forests{variant}.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=15),
        runtime=scaled(5),
    params:
        step=step(
            "tabulate_forests",
            embedding=plan.embeddings.of_variant,
            metrics=config["forest"]["metrics"],
        ),
        files=files,
    shell:
        STEP


rule tabulate_controls:
    """Every embedding beside the controls, with shuffled and with grouped folds."""
    input:
        predictions=plan.forests.for_controls(plan.embeddings.tested),
    output:
        table=report(
            "results/robustness/controls.tsv",
            caption=CAPTIONS / "forest_test.rst",
            category="Forests",
        ),
    log:
        "logs/tabulate_controls.log",
    benchmark:
        "logs/tabulate_controls.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(300),
        runtime=scaled(5),
    params:
        step=step("tabulate_controls"),
        files=files,
    shell:
        STEP


rule tabulate_super_metrics:
    """Table 2, and the whole alpha curves."""
    input:
        predictions=lambda w: plan.forests.for_table_2(plan.embeddings.of_variant(w)),
        curves=lambda w: plan.forests.curves(plan.embeddings.of_variant(w)),
        published=plan.published("forest_table2"),
    output:
        table=report(
            "results/robustness/super_metrics{variant}.tsv",
            caption=CAPTIONS / "alpha_curves.rst",
            category="Forests",
        ),
        all_curves="results/robustness/alpha_curves{variant}.tsv",
    log:
        "logs/tabulate_super_metrics{variant}.log",
    benchmark:
        "logs/tabulate_super_metrics{variant}.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=15),
        runtime=scaled(5),
    params:
        step=step("tabulate_super_metrics"),
        files=files,
    shell:
        STEP
