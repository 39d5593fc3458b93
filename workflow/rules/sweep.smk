# A grid of embeddings to the one that does best on near misses, in results/sweep/.

SWEEP = Sweep(config["sweep"], config["embeddings"]["paper"])
OBJECTIVE = config["sweep_metric"]


use rule simulate_walks as simulate_sweep_walks with:
    input:
        CHECKED,
        ontology="results/ontologies/ontology.json",
    output:
        walks="results/sweep/walks/{walks}.npy",
    log:
        "logs/simulate_sweep_walks/{walks}.log",
    benchmark:
        "logs/simulate_sweep_walks/{walks}.benchmark.tsv"
    params:
        step=step("simulate_walks", walking=lambda w: SWEEP.walks[w.walks], seed=config["seed"]),
        files=files,


use rule train_vectors as train_sweep_vectors with:
    input:
        ontology="results/ontologies/ontology.json",
        walks=walks_at,
    output:
        vectors="results/sweep/points/{point}/vectors.txt",
    log:
        "logs/train_sweep_vectors/{point}.log",
    benchmark:
        "logs/train_sweep_vectors/{point}.benchmark.tsv"
    params:
        step=step(
            "train_vectors",
            uses=lambda w: [TRAINERS[SWEEP.points[w.point]["trainer"]]],
            training=lambda w: trained_with(SWEEP.points[w.point]),
            seed=config["seed"],
        ),
        files=files,


rule measure_wins:
    """How each near miss fares under one point's vectors, or under the classical metrics."""
    input:
        lambda w: own_files(lineup_at(w)["metrics"]),
        ontology="results/ontologies/ontology.json",
        gold="results/ontologies/annotations/gold.json",
        curators=annotations_by(CURATORS),
        vectors=lambda w: [] if w.point == "classical" else [vectors_at(w.point)],
        built=lambda w: built_files(lineup_at(w)["metrics"]),
    output:
        wins="results/sweep/wins/{point}.tsv",
    log:
        "logs/measure_wins/{point}.log",
    benchmark:
        "logs/measure_wins/{point}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=20),
        runtime=scaled(10, per_input_mb=0.1),
    params:
        step=step(
            "measure_wins",
            uses=lambda w: modules_of(lineup_at(w)["metrics"]),
            names=CURATORS,
            protocol=study.honoured_by(consumers.NEAR_MISSES),
            lineup=lineup_at,
        ),
        files=files,
    shell:
        STEP


rule tabulate_sweep:
    """Choose a point on the design half, and report every point on the confirm half."""
    input:
        of_points=lambda _: expand("results/sweep/wins/{point}.tsv", point=swept_points()),
        of_paper="results/sweep/wins/paper.tsv",
        of_classical="results/sweep/wins/classical.tsv",
    output:
        sweep=report("results/sweep/sweep.tsv", caption=CAPTIONS / "sweep.rst", category="Sweep"),
        rivals="results/sweep/rivals.tsv",
        leads="results/sweep/leads.tsv",
        points="results/sweep/points.tsv",
        chosen=CHOSEN,
    log:
        "logs/tabulate_sweep.log",
    benchmark:
        "logs/tabulate_sweep.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(300, per_input_mb=10),
        runtime=scaled(5),
    params:
        step=step(
            "tabulate_sweep",
            grid=list(config["sweep"].items()),
            paper=SWEEP.paper,
            resamples=config["resamples"],
            seed=config["seed"],
        ),
        files=files,
    shell:
        STEP


rule adopt_swept:
    """The chosen point's vectors, as the embedding `swept`."""
    input:
        chosen=CHOSEN,
        candidates=[vectors_at(point) for point in SWEEP.points],
    output:
        vectors="results/embeddings/{embedding}/vectors.txt",
    log:
        "logs/adopt_{embedding}.log",
    benchmark:
        "logs/adopt_{embedding}.benchmark.tsv"
    wildcard_constraints:
        embedding=any_of(["swept"] if config["sweep"] else []),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(200),
        runtime=scaled(5),
    params:
        step=step("adopt_swept"),
        files=files,
    shell:
        STEP


ruleorder: adopt_swept > train_vectors


rule draw_sweep:
    """Every point beside the paper's settings and the best classical metric."""
    input:
        tables=["results/sweep/sweep.tsv", "results/sweep/rivals.tsv"],
    output:
        images=figure("results/sweep/sweep", "Sweep"),
    log:
        "logs/draw_sweep.log",
    benchmark:
        "logs/draw_sweep.benchmark.tsv"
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
            uses=["semgauge.report.figures.sweep"],
            module="semgauge.report.figures.sweep",
            draws={"sweep": ["sweep", "rivals"]},
        ),
        files=files,
    shell:
        STEP


SWEEP_RESULTS = [*rules.tabulate_sweep.output, *rules.draw_sweep.output]
