# The paper's random forest test and its controls, in results/robustness/.

BLENDED = [name for name in config["forest"]["metrics"] if name != "dot" and not blend_of(name)]
CONTROLS = [("none", "exact"), ("none", "none")]


rule build_observations:
    """Combine the curators' terms with the gold standard's."""
    input:
        CHECKED,
        ontology="results/ontologies/ontology.json",
        gold="results/ontologies/annotations/gold.json",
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
        lambda w: own_files([w.metric]),
        ontology="results/ontologies/ontology.json",
        observations="results/robustness/observations.tsv",
        vectors=lambda w: if_vectors([w.metric], [f"results/embeddings/{w.vectors}/vectors.txt"]),
        built=lambda w: built_files([w.metric]),
    output:
        scores="results/robustness/scores/{vectors}/{metric}.tsv",
    log:
        "logs/score_observations/{vectors}/{metric}.log",
    benchmark:
        "logs/score_observations/{vectors}/{metric}.benchmark.tsv"
    wildcard_constraints:
        metric=METRIC_OR_BLEND,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=20),
        runtime=scaled(5),
    params:
        step=step(
            "score_observations",
            uses=lambda w: modules_of([w.metric]),
            metric=lambda w: w.metric,
            own=lambda w: own_among(config, [w.metric]),
            relations=lambda w: relations_of([w.metric]),
        ),
        files=files,
    shell:
        STEP


rule fit_forests:
    """Fit the forests of some folds, shuffled and grouped, and keep their predictions."""
    input:
        observations="results/robustness/observations.tsv",
        scores=lambda w: (
            [f"results/robustness/scores/{w.vectors}/{w.metric}.tsv"] if w.metric != "none" else []
        ),
    output:
        shuffled="results/robustness/predictions/{vectors}/{metric}/shuffled_{first}-{last}.tsv",
        grouped="results/robustness/predictions/{vectors}/{metric}/grouped_{first}-{last}.tsv",
    log:
        "logs/fit_forests/{vectors}/{metric}/{first}-{last}.log",
    benchmark:
        "logs/fit_forests/{vectors}/{metric}/{first}-{last}.benchmark.tsv"
    wildcard_constraints:
        metric=METRIC_OR_BLEND,
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(700, per_input_mb=200),
        runtime=scaled(20, per_input_mb=80),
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


rule scan_alpha:
    """Out-of-bag accuracy of dot blended with another metric, at each alpha."""
    input:
        observations="results/robustness/observations.tsv",
        scores=lambda w: [
            f"results/robustness/scores/{vectors_of(name, w.vectors)}/{name}.tsv"
            for name in ("dot", w.metric)
        ],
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


rule fit_blended_forests:
    """The shuffled folds of a super metric, at its best alpha."""
    input:
        observations="results/robustness/observations.tsv",
        scores=lambda w: [
            f"results/robustness/scores/{vectors_of(name, w.vectors)}/{name}.tsv"
            for name in ("dot", w.metric)
        ],
        curve="results/robustness/alphas/{vectors}/{metric}.tsv",
    output:
        shuffled="results/robustness/predictions/{vectors}/dot+{metric}/shuffled_{first}-{last}.tsv",
    log:
        "logs/fit_blended_forests/{vectors}/{metric}/{first}-{last}.log",
    benchmark:
        "logs/fit_blended_forests/{vectors}/{metric}/{first}-{last}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(700, per_input_mb=200),
        runtime=scaled(10, per_input_mb=40),
    params:
        step=step(
            "fit_forests",
            job=lambda w: dict(w.items(), metric=f"dot+{w.metric}"),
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
        predictions=lambda w: predictions(
            features(embedding_of(w.variant), "random") + CONTROLS, ["shuffled"]
        )
        + predictions(features(embedding_of(w.variant)), ["grouped"]),
        published=[PUBLISHED / "forest_table1.tsv"] if ON_PUBLISHED_GOLD else [],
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
            embedding=lambda w: embedding_of(w.variant),
            metrics=config["forest"]["metrics"],
        ),
        files=files,
    shell:
        STEP


rule tabulate_controls:
    """Every embedding beside the controls, with shuffled and with grouped folds."""
    input:
        predictions=predictions(
            features(*DEFAULT_EMBEDDINGS, "random") + CONTROLS, ["shuffled", "grouped"]
        ),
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
        predictions=lambda w: predictions(
            [(embedding_of(w.variant), name) for name in ["dot", *expand("dot+{m}", m=BLENDED)]],
            ["shuffled"],
        ),
        curves=lambda w: expand(
            "results/robustness/alphas/{vectors}/{metric}.tsv",
            vectors=embedding_of(w.variant),
            metric=BLENDED,
        ),
        published=[PUBLISHED / "forest_table2.tsv"] if ON_PUBLISHED_GOLD else [],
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


rule draw_forests:
    """Table 1 with its controls, and the alpha curves."""
    input:
        tables=["results/robustness/metrics{variant}.tsv"]
        + [
            "results/robustness/alpha_curves{variant}.tsv",
            "results/robustness/super_metrics{variant}.tsv",
        ]
        * bool(BLENDED),
    output:
        images=figure("results/robustness/forest_test{variant}", "Forests")
        + figure("results/robustness/alpha_curves{variant}", "Forests") * bool(BLENDED),
    log:
        "logs/draw_forests{variant}.log",
    benchmark:
        "logs/draw_forests{variant}.benchmark.tsv"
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
            uses=["semgauge.report.figures.forests"],
            module="semgauge.report.figures.forests",
            draws={"forest_test": ["metrics"], "alpha_curves": ["alpha_curves", "super_metrics"]},
        ),
        files=files,
    shell:
        STEP
