# The ontology to walks and vectors, in results/embeddings/, and to metrics, in results/metrics/.


rule simulate_walks:
    """Node2Vec walks, by PecanPy."""
    input:
        CHECKED,
        ontology="results/ontologies/ontology.json",
        chosen=chosen_keys,
    output:
        walks="results/embeddings/{embedding}/{seed}walks.npy",
    log:
        "logs/simulate_walks/{seed}{embedding}.log",
    benchmark:
        "logs/simulate_walks/{seed}{embedding}.benchmark.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500, per_input_mb=40),
        runtime=scaled(10, per_input_mb=0.2),
    params:
        step=step(
            "simulate_walks",
            walking=embeddings.walking,
            seed=seed_of,
        ),
        files=files,
    shell:
        STEP


rule train_vectors:
    """Learn one vector per term from the walks."""
    input:
        ontology="results/ontologies/ontology.json",
        walks="results/embeddings/{embedding}/{seed}walks.npy",
        chosen=chosen_keys,
    output:
        vectors="results/embeddings/{embedding}/{seed}vectors.txt",
    log:
        "logs/train_vectors/{seed}{embedding}.log",
    benchmark:
        "logs/train_vectors/{seed}{embedding}.benchmark.tsv"
    wildcard_constraints:
        embedding=any_of(embeddings.learned),
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=8),
        runtime=scaled(10, per_input_mb=0.3),
    params:
        step=step(
            "train_vectors",
            uses=embeddings.trainers,
            training=embeddings.training,
            seed=seed_of,
        ),
        files=files,
    shell:
        STEP


rule import_vectors:
    """Another tool's vectors, and the terms that they lack."""
    input:
        CHECKED,
        ontology="results/ontologies/ontology.json",
        source=lambda w: sources[f"embeddings.{w.embedding}.vectors"].locate(),
    output:
        vectors="results/embeddings/{embedding}/vectors.txt",
        missing="results/embeddings/{embedding}/missing_terms.tsv",
        notices="results/embeddings/{embedding}/notices.tsv",
    log:
        "logs/import_vectors/{embedding}.log",
    benchmark:
        "logs/import_vectors/{embedding}.benchmark.tsv"
    wildcard_constraints:
        embedding=any_of(embeddings.imported),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=8),
        runtime=scaled(10, per_input_mb=0.05),
    params:
        step=step(
            "import_vectors",
            name=lambda w: w.embedding,
            member=lambda w: sources[f"embeddings.{w.embedding}.vectors"].member,
        ),
        files=files,
    shell:
        STEP


rule draw_random_vectors:
    """The control: random vectors as long as the paper's."""
    input:
        ontology="results/ontologies/ontology.json",
    output:
        vectors="results/embeddings/random/{seed}vectors.txt",
    log:
        "logs/{seed}draw_random_vectors.log",
    benchmark:
        "logs/{seed}draw_random_vectors.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(200, per_input_mb=20),
        runtime=scaled(5),
    params:
        step=step(
            "draw_random_vectors",
            dimensions=config["embeddings"]["paper"]["dimensions"],
            seed=seed_of,
        ),
        files=files,
    shell:
        STEP


rule map_embedding:
    """Lay a sample of the terms out in two dimensions."""
    input:
        ontology="results/ontologies/ontology.json",
        vectors="results/embeddings/paper/vectors.txt",
    output:
        coordinates="results/embeddings/paper/map.tsv",
    log:
        "logs/map_embedding.log",
    benchmark:
        "logs/map_embedding.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=6),
        runtime=scaled(10),
    params:
        step=step("map_embedding", seed=config["seed"]),
        files=files,
    shell:
        STEP


rule build_metric:
    """The arrays behind a metric that takes time to build, such as fused."""
    input:
        CHECKED,
        ontology="results/ontologies/ontology.json",
        parts=lambda w: expand("results/metrics/{name}.npz", name=METRICS[w.metric].built_from),
        model=lambda w: sources.encoder_files() if METRICS[w.metric].needs_encoder else [],
    output:
        arrays="results/metrics/{metric}.npz",
    log:
        "logs/build_metric/{metric}.log",
    benchmark:
        "logs/build_metric/{metric}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=100),
        runtime=scaled(10, per_input_mb=1),
    params:
        step=step(
            "build_metric",
            uses=lambda w: [METRICS[w.metric].builder],
            metric=lambda w: w.metric,
            encoder=lambda w: config["encoder"] if METRICS[w.metric].needs_encoder else None,
            _folder=lambda w: (
                sources.encoder_fingerprint() if METRICS[w.metric].needs_encoder else []
            ),
        ),
        files=files,
    shell:
        STEP


rule draw_term_map:
    """The paper's embedding, coloured by branch."""
    input:
        tables=["results/embeddings/paper/map.tsv"],
    output:
        images=figure("results/embeddings/paper/term_map", "Embedding"),
    log:
        "logs/draw_term_map.log",
    benchmark:
        "logs/draw_term_map.benchmark.tsv"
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
            uses=["semgauge.report.figures.embedding"],
            module="semgauge.report.figures.embedding",
            draws={"term_map": ["map"]},
        ),
        files=files,
    shell:
        STEP
