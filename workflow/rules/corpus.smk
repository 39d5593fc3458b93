# Text, word vectors and ConceptNet to a 2x2 table per relation, in results/conceptnet/corpus/.

from semgauge.pipeline.conceptnet import searched_vectors, tokens_of

# A set of word vectors, in a form that can be memory-mapped.
STORE = [
    "results/conceptnet/corpus/vectors/{vectors}/words.txt",
    "results/conceptnet/corpus/vectors/{vectors}/vectors.npy",
]
SEARCHED = searched_vectors(config["conceptnet"])
SCORED_BY = config["conceptnet"]["scored_by"]
SCORING_STORES = [path for name in SCORED_BY for path in expand(STORE, vectors=name)]
LANGUAGE = config["conceptnet"]["language"]
TOKENS = tokens_of(config["conceptnet"])
# The settings that say which scored pairs are counted.
COUNTED = {key: config["conceptnet"][key] for key in ("scored_by", "direction", "relations")}


rule find_roots:
    """The corpus's distinct words, less stop words, headings and placeholders."""
    input:
        text=lambda _: sources["conceptnet.text"].locate(),
        stop_words=lambda _: sources.locate_all("conceptnet.stop_words"),
    output:
        roots="results/conceptnet/corpus/roots.tsv",
        stages="results/conceptnet/corpus/stages/roots.json",
    log:
        "logs/find_roots.log",
    benchmark:
        "logs/find_roots.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600),
        runtime=scaled(30),
    params:
        step=step(
            "find_roots",
            language=LANGUAGE,
            tokens=TOKENS,
            _folder=lambda _: sources["conceptnet.text"].fingerprint(),
        ),
        files=files,
    shell:
        STEP


rule select_edges:
    """Stream the assertions, and keep the edges within the language."""
    input:
        assertions=lambda _: sources["conceptnet.assertions"].locate(),
    output:
        edges="results/conceptnet/corpus/edges.tsv",
        stages="results/conceptnet/corpus/stages/edges.json",
    log:
        "logs/select_edges.log",
    benchmark:
        "logs/select_edges.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=4),
        runtime=scaled(10, per_input_mb=0.05),
    params:
        step=step("select_edges", language=LANGUAGE),
        files=files,
    shell:
        STEP


rule convert_vectors:
    """Convert one set of word vectors to a form that can be memory-mapped."""
    input:
        source=lambda w: sources[f"conceptnet.vectors.{w.vectors}"].locate(),
    output:
        store=STORE,
    log:
        "logs/convert_vectors/{vectors}.log",
    benchmark:
        "logs/convert_vectors/{vectors}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=0.4),
        runtime=scaled(10, per_input_mb=0.02),
    params:
        step=step(
            "convert_vectors",
            member=lambda w: sources[f"conceptnet.vectors.{w.vectors}"].member,
            language=LANGUAGE,
        ),
        files=files,
    shell:
        STEP


rule select_roots:
    """Skip the roots that cannot reach the counts."""
    input:
        roots=rules.find_roots.output.roots,
        edges=rules.select_edges.output.edges,
        stores=SCORING_STORES,
    output:
        selected="results/conceptnet/corpus/searched_roots.tsv",
        stages="results/conceptnet/corpus/stages/searched_roots.json",
    log:
        "logs/select_roots.log",
    benchmark:
        "logs/select_roots.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=0.4),
        runtime=scaled(10),
    params:
        step=step("select_roots", scored_by=SCORED_BY, language=LANGUAGE, tokens=TOKENS),
        files=files,
    shell:
        STEP


rule search_neighbours:
    """Exact nearest neighbours of one shard of the roots."""
    input:
        roots=rules.select_roots.output.selected,
        store=STORE,
    output:
        neighbours="results/conceptnet/corpus/neighbours/{vectors}/{shard}_of_{shards}.npy",
    log:
        "logs/search_neighbours/{vectors}/{shard}_of_{shards}.log",
    benchmark:
        "logs/search_neighbours/{vectors}/{shard}_of_{shards}.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, per_input_mb=0.1),
        runtime=scaled(10, per_input_mb=0.02),
    params:
        step=step(
            "search_neighbours",
            count=config["conceptnet"]["neighbours"],
            shard=lambda w: int(w.shard) - 1,
            shards=lambda w: int(w.shards),
            tokens=TOKENS,
        ),
        files=files,
    shell:
        STEP


rule link_pairs:
    """Keep each pair once per relation that links it."""
    input:
        roots=rules.select_roots.output.selected,
        edges=rules.select_edges.output.edges,
        stores=[path for name in SEARCHED for path in expand(STORE, vectors=name)],
        neighbours=expand(
            rules.search_neighbours.output.neighbours,
            vectors=SEARCHED,
            shard=range(1, config["conceptnet"]["shards"] + 1),
            shards=config["conceptnet"]["shards"],
        ),
    output:
        linked="results/conceptnet/corpus/linked.tsv",
        relations="results/conceptnet/corpus/stages/relations.json",
        stages="results/conceptnet/corpus/stages/linked.json",
    log:
        "logs/link_pairs.log",
    benchmark:
        "logs/link_pairs.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500, per_input_mb=0.4),
        runtime=scaled(15),
    params:
        step=step("link_pairs", tokens=TOKENS),
        files=files,
    shell:
        STEP


rule score_pairs:
    """Each linked pair's cosine in the two scoring sets of vectors."""
    input:
        linked=rules.link_pairs.output.linked,
        stores=SCORING_STORES,
    output:
        pairs="results/conceptnet/corpus/pairs.tsv",
        stages="results/conceptnet/corpus/stages/pairs.json",
    log:
        "logs/score_pairs.log",
    benchmark:
        "logs/score_pairs.benchmark.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(400, per_input_mb=0.4),
        runtime=scaled(10),
    params:
        step=step("score_pairs", scored_by=SCORED_BY, tokens=TOKENS),
        files=files,
    shell:
        STEP


rule count_pairs:
    """Cut the cosines, and count each relation's 2x2 table."""
    input:
        pairs=rules.score_pairs.output.pairs,
        present=rules.link_pairs.output.relations,
        published=PUBLISHED / "conceptnet_counts.tsv",
        stages=expand(
            "results/conceptnet/corpus/stages/{stage}.json",
            stage=["roots", "searched_roots", "edges", "linked", "pairs"],
        ),
    output:
        counts="results/conceptnet/corpus/counts.tsv",
        funnel=report(
            "results/conceptnet/corpus/funnel.tsv",
            caption=CAPTIONS / "funnel.rst",
            category="ConceptNet",
        ),
    log:
        "logs/count_pairs.log",
    benchmark:
        "logs/count_pairs.benchmark.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(300, per_input_mb=10),
        runtime=scaled(5),
    params:
        step=step("count_pairs", cutoff=config["conceptnet"]["cutoff"], **COUNTED),
        files=files,
    shell:
        STEP
