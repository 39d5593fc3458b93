"""The figures, and the results that make up each branch."""

from typing import NamedTuple

from semgauge.pipeline.plan import Plan


class Figure(NamedTuple):
    module: str  # has a function of the figure's name, which takes the tables
    stem: str
    tables: list[str]
    category: str


def _figures(module: str, category: str, folder: str, **tables: list[str]) -> dict[str, Figure]:
    variant = "{variant}" if module == "forests" else ""
    return {
        name: Figure(
            f"semgauge.report.figures.{module}",
            f"results/{folder}{name}{variant}",
            [f"results/{folder}{table}{variant}.tsv" for table in names],
            category,
        )
        for name, names in tables.items()
    }


FIGURES = {
    **_figures(
        "forests",
        "Forests",
        "robustness/",
        forest_test=["metrics"],
        alpha_curves=["alpha_curves", "super_metrics"],
    ),
    **_figures(
        "metric_tests",
        "Metric tests",
        "robustness/",
        near_miss=["near_miss"],
        damage=["damage", "damage_curves"],
        ratings=["ratings"],
        stability=["stability"],
    ),
    **_figures("embedding", "Embedding", "embeddings/paper/", term_map=["map"]),
    **_figures(
        "systems", "Systems", "evaluation/", ranking=["systems"], error_kinds=["systems", "matches"]
    ),
    **_figures(
        "meta",
        "ConceptNet",
        "conceptnet/{part}",
        forest_plot=["relations", "posterior"],
        tau=["tau_density", "posterior"],
        priors=["priors"],
    ),
}


def _drawn(*names: str, **wildcards: str) -> list[str]:
    """The figures, and the tables that they are drawn from."""
    paths = (
        path for name in names for path in (*FIGURES[name].tables, f"{FIGURES[name].stem}.svg")
    )
    return [path.format(**wildcards) for path in paths]


def forest_results(plan: Plan, variant: str) -> list[str]:
    return _drawn(
        "forest_test", *(["alpha_curves"] if plan.forests.blended else []), variant=variant
    )


def branch_results(plan: Plan, branch: str) -> list[str]:
    paths = []
    if branch == "conceptnet":
        for part in plan.conceptnet.parts:
            paths += [*plan.conceptnet.tables(part), f"results/conceptnet/{part}analysis.json"]
            paths += _drawn("forest_plot", "tau", "priors", part=part)
        paths += ["results/conceptnet/corpus/funnel.tsv"] if plan.conceptnet.uses_corpus else []
    else:
        paths += ["results/robustness/summary.tsv", *_drawn(*plan.tests, "term_map")]
        if plan.settings["forest"]["curators"]:
            paths += ["results/robustness/observations.tsv", "results/robustness/controls.tsv"]
            paths += [path for v in plan.embeddings.variants for path in forest_results(plan, v)]
        if plan.sources.annotators:
            paths += [*plan.evaluation_tables, *_drawn("ranking", "error_kinds")]
    return list(dict.fromkeys(paths))


def report_inputs(plan: Plan, scope: str) -> list[str]:
    """`scope` is a branch's folder, or empty for all the branches that are set."""
    branches = [scope.rstrip("/")] if scope else plan.settings["branches"]
    published = {
        "ontologies": plan.published("dahdul_scores"),
        "conceptnet": plan.conceptnet.published_results,
    }
    return [
        path
        for branch in branches
        for path in (
            *branch_results(plan, branch),
            f"results/{branch}/provenance.json",
            *published[branch],
        )
    ]
