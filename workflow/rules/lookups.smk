# What jobs need, where that is known only once the DAG is being built.

from functools import cache

STUDIES = (
    r"all|example|ontologies|paper_\w+|stability|sweep|check_gold"
    r"|(.*/)?results/((ontologies/)?report.html|(evaluation|sweep)/.*)"
)


def gold_to_check(_):
    """Whoever asks only for a file of vectors, say, needs no gold standard that fits."""
    targets = map(str, workflow.dag_settings.targets or ["all"])
    is_study = AS_MODULE or any(re.fullmatch(STUDIES, target) for target in targets)
    return ["results/ontologies/annotations/gold.json"] if config["gold"] and is_study else []


def chosen_keys(wildcards):
    return [CHOSEN] if embeddings.awaits_sweep(wildcards) else []


def swept_points():
    with refusing_bad_input():
        if not config["sweep"]:
            raise InputError("sweep: this target needs that setting, such as {p: [0.5, 2]}.")
    return SWEEP.names


def vectors_at(point):
    folder = "embeddings" if point == "paper" else "sweep/points"
    return f"results/{folder}/{point}/vectors.txt"


def walks_at(wildcards):
    walks = SWEEP.walks_of(wildcards.point)
    return (
        "results/embeddings/paper/walks.npy"
        if walks == "paper"
        else f"results/sweep/walks/{walks}.npy"
    )


def lineup_at(wildcards):
    """The classical rivals, or the objective alone on one point's vectors."""
    if wildcards.point == "classical":
        return lineup_of(metrics_of("classical"), [])
    return lineup_of([OBJECTIVE], ["paper"])


@cache
def found_sets():
    """Not before the DAG is built, since a later rule may make a set's files."""
    return evidence_sets(config["evidence"], by_a_rule_of(workflow))


def sets_with_systems():
    """Those whose annotators are real, and not simulated."""
    return [name for name, one in found_sets().present.items() if one.own["systems"]]


def set_of(wildcards):
    return found_sets().present[wildcards.set]


def source_of_set(end=""):
    return lambda wildcards: sources[f"evidence.sets.{wildcards.set}{end}"].locate()


def files_of_set(wildcards):
    """Snakemake would miss two files that swap roles, and a change within a folder."""
    own = sources.all(f"evidence.sets.{wildcards.set}")
    return [(source.key, source.path, source.fingerprint()) for source in own]


def metrics_on_set(wildcards):
    """The inputs from which a set's contestants are made."""
    folder = f"results/evidence/ontologies/{set_of(wildcards).ontology}"
    return {
        "ontology": f"{folder}/ontology.json",
        "built": [f"{folder}/{name}.npz" for name in built_for(RIVALS["metrics"])],
        "vectors": [f"{folder}/{name}/vectors.txt" for name in RIVALS["embeddings"]],
    }


def evidence_sources():
    named = (
        (f"ontologies.{own.ontology}", f"sets.{name}") for name, own in found_sets().present.items()
    )
    keys = dict.fromkeys(f"evidence.{key}" for both in named for key in both)
    return sources.all(*keys, *(f"own_metrics.{name}" for name in RIVALS["own"]))


def of_each_ontology(file):
    names = sorted({own.ontology for own in found_sets().present.values()})
    return [f"results/evidence/ontologies/{name}/{file}" for name in names]
