# The effective settings, and the few names and helpers that several stages share.

import re

from semgauge.embedding.trainers import TRAINERS
from semgauge.errors import InputError
from semgauge.pipeline.embeddings import Embeddings, trained_with
from semgauge.pipeline.grid_engine import fit_status_command
from semgauge.pipeline.jobs import (
    claim_folder,
    files,
    prepare_environment,
    refusing_bad_input,
    scaled,
    step,
)
from semgauge.pipeline.metrics import modules_of, own_among
from semgauge.pipeline.parent import by_a_rule_of, by_no_rule
from semgauge.pipeline.protocol import Study
from semgauge.pipeline.reading import FileSettings, stems_of
from semgauge.pipeline.settings import load_settings
from semgauge.pipeline.sources import Sources
from semgauge.pipeline.sweep import Sweep
from semgauge.protocol import consumers
from semgauge.protocol.tables import AGREEMENT_TABLES, EVALUATION_TABLES, wanted
from semgauge.report.drawing import NARROW
from semgauge.similarity.registry import (
    METRICS,
    blend_of,
    built_for,
    metrics_of,
    readers_of,
)

AS_MODULE = not workflow.modifier.is_main_snakefile()
with refusing_bad_input():
    config = load_settings(PROJECT, config, globals().get("EXAMPLE"), as_module=AS_MODULE)
    sources = Sources(config, by_a_rule_of(workflow))
    study = Study(config)
    reading = FileSettings(config, by_a_rule_of(workflow))
    embeddings = Embeddings(config)
prepare_environment(config["mirror"])

STEP = "python -m semgauge.steps {params.step:q} {params.files:q} {log:q}"
ENVIRONMENT = PROJECT / "envs/environment.yaml"
CAPTIONS = PROJECT / "workflow/captions"
PUBLISHED = PROJECT / "workflow/published"
SUFFIXES = {"tsv": [], "text": ["txt"], "markdown": ["md"], "latex": ["tex"], "json": ["json"]}

CURATORS = sorted(config["curators"] or ())
ANNOTATORS = sorted([*CURATORS, *(config["systems"] or ())])
OF_EACH_RUN = [name for name, _ in stems_of(config, ANNOTATORS)]
# The papers' figures are shown beside ours only on the papers' data.
ON_PUBLISHED_GOLD = (
    config["gold"]
    and sources["gold"].name == "GS_Dataset.tsv"
    and config["columns"]["term"] in (None, "Entity ID")
)
DEFAULT_EMBEDDINGS = embeddings.in_default_run
CHECKED = f"results/ontologies/checked/{sources.digest('ontology')}.json"
CHOSEN = "results/sweep/chosen.json"
METRIC_OR_BLEND = r"\w+(\+\w+:[\d.e-]+)?"


report: "../captions/workflow.rst"


wildcard_constraints:
    branch="ontologies|conceptnet",
    embedding=r"[\w-]+",
    vectors=r"[\w-]+",
    metric=r"\w+",
    # Empty for the main results; otherwise what sets the others apart.
    variant=r"(\.[\w-]+)?",
    seed=r"(seed_\d+/)?",
    part=r"(corpus/)?",


def annotations_by(names):
    """Where `read_annotations` puts them, run by run."""
    return [f"results/ontologies/annotations/{stem}.json" for _, stem in stems_of(config, names)]


def files_for(protocol):
    """The inputs that stand for a protocol's options, in their order."""
    made = {
        "ic_corpus": "results/ontologies/annotations/gold.json",
        "embedding": f"results/embeddings/{config['evaluation']['embedding']}/vectors.txt",
    }
    return lambda _: [
        made.get(name) or sources[f"evaluation.{name}"].locate() for name in protocol["files"]
    ]


def folders_of(protocol):
    """Those of its files that are folders, as `Source.fingerprint` sees them."""
    keys = [f"evaluation.{name}" for name in protocol["files"]]
    return lambda _: [source.fingerprint() for source in sources.all(*keys)]


def tables_of(tables, asked, prefix="", **stems):
    """Each table's file: its name after the prefix, unless `stems` gives another or None."""
    named = {one.name: stems.get(one.name, prefix + one.name) for one in wanted(tables, asked)}
    # Snakemake keeps the name `items` for itself.
    keys = {"items": "items_"}
    return {keys.get(n, n): f"results/evaluation/{stem}.tsv" for n, stem in named.items() if stem}


def formatted(stem):
    return [f"results/evaluation/{stem}.{end}" for end in SUFFIXES[config["evaluation"]["format"]]]


def if_vectors(metrics, values):
    """The values if any of the metrics reads vectors, and otherwise none."""
    return values if readers_of("vectors", metrics) else []


def relations_of(metrics):
    """Only the classical metrics follow the setting, so only they rerun when it changes."""
    return config["relations"] if readers_of("relations", metrics) else ["is_a"]


def lineup_of(metrics, embeddings):
    """The contestants in a test: each metric, with each choice of relations or vectors."""
    return {
        "metrics": metrics,
        "own": own_among(config, metrics),
        "relations": relations_of(metrics),
        "embeddings": if_vectors(metrics, list(dict.fromkeys(embeddings))),
    }


def built_files(metrics):
    return expand("results/metrics/{name}.npz", name=built_for(metrics))


def own_files(metrics):
    """Those of the user's own among these metrics. As an unnamed input, they only rerun a job."""
    return sources.locate_all(*(f"own_metrics.{name}" for name in own_among(config, metrics)))


def any_of(names):
    """A wildcard's constraint, which nothing meets if there are no names."""
    return "|".join(names) or "(?!)"


def figure(stem, category):
    """A figure's files, the last for the page on a phone. Its caption is in workflow/captions/."""
    name = Path(stem).name.replace("{part}", "").replace("{variant}", "")
    caption = CAPTIONS / f"{name}.rst"
    listed = report(f"{stem}.svg", caption=caption, category=category)
    return [listed, f"{stem}.png", f"{stem}{NARROW}.svg"]


def embedding_of(variant):
    """The paper's embedding has the plain file names; metrics.NAME.tsv is another's."""
    return variant.removeprefix(".") or "paper"


def vectors_of(metric, embedding):
    """A metric that reads no vectors is filed under `none`, and shared by all embeddings."""
    return embedding if readers_of("vectors", [metric]) else "none"


def predictions(features, folds):
    """Those of `fit_forests`, for pairs of an embedding and a metric."""
    count, per_job = config["forest"]["folds"], config["forest"]["folds_per_job"]
    return [
        f"results/robustness/predictions/{vectors}/{metric}/{kind}_{n}-{min(n + per_job, count) - 1}.tsv"
        for kind in folds
        for vectors, metric in dict.fromkeys(features)
        for n in range(0, count, per_job)
    ]


def features(*embeddings):
    metrics = config["forest"]["metrics"]
    return [(vectors_of(metric, name), metric) for name in embeddings for metric in metrics]


def seed_of(wildcards):
    """The run's own, but for the vectors in a folder seed_N/ of the stability test."""
    return int(Path(wildcards.seed).name.removeprefix("seed_") or config["seed"])
