# The ontology to walks and vectors, in results/embeddings/.


rule simulate_walks:
    """Node2Vec walks, by PecanPy."""
    input:
        ontology=rules.parse_ontology.output.ontology,
    output:
        walks="results/embeddings/{embedding}{seed}/walks.npy",
    log:
        "logs/simulate_walks/{embedding}{seed}.log",
    benchmark:
        "logs/simulate_walks/{embedding}{seed}.benchmark.tsv"
    priority: 1
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500, per_input_mb=40),
        runtime=scaled(10, per_input_mb=0.2),
    params:
        step=step("simulate_walks", walking=plan.embeddings.walking, seed=plan.embeddings.seed),
        files=files,
    shell:
        STEP


rule train_vectors:
    """Learn one vector per term from the walks."""
    input:
        ontology=rules.parse_ontology.output.ontology,
        walks=rules.simulate_walks.output.walks,
    output:
        vectors="results/embeddings/{embedding}{seed}/vectors.txt",
    log:
        "logs/train_vectors/{embedding}{seed}.log",
    benchmark:
        "logs/train_vectors/{embedding}{seed}.benchmark.tsv"
    wildcard_constraints:
        embedding=plan.embeddings.learned,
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
            uses=lambda w: [TRAINERS[plan.embeddings.training(w)["trainer"]]],
            relations=lambda w: plan.embeddings.walking(w)["relations"],
            training=plan.embeddings.training,
            seed=plan.embeddings.seed,
        ),
        files=files,
    shell:
        STEP


rule draw_random_vectors:
    """The control: random vectors as long as the paper's."""
    input:
        ontology=rules.parse_ontology.output.ontology,
    output:
        vectors="results/embeddings/random{seed}/vectors.txt",
    log:
        "logs/draw_random_vectors{seed}.log",
    benchmark:
        "logs/draw_random_vectors{seed}.benchmark.tsv"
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
            seed=plan.embeddings.seed,
        ),
        files=files,
    shell:
        STEP


rule map_embedding:
    """Lay a sample of the terms out in two dimensions."""
    input:
        ontology=rules.parse_ontology.output.ontology,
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
