"""What the settings ask of each stage, as the rules need it."""

from pathlib import Path
from typing import Any

from semgauge.pipeline.conceptnet_plan import ConceptNetPlan
from semgauge.pipeline.embedding_plan import EmbeddingPlan
from semgauge.pipeline.forest_plan import ForestPlan
from semgauge.pipeline.schema import Settings
from semgauge.pipeline.sources import Sources
from semgauge.similarity.registry import METRICS, metrics_of

_PUBLISHED_GOLD = "GS_Dataset.tsv"
_EVALUATION_TABLES = ("systems", "differences", "agreement", "notices", "matches", "confusions")


class Plan:
    def __init__(self, settings: Settings, project: Path) -> None:
        self.settings, self._published = settings, project / "workflow/published"
        self.sources = Sources(settings)
        self.embeddings = EmbeddingPlan(settings)
        self.forests = ForestPlan(settings["forest"])
        self.conceptnet = ConceptNetPlan(settings["conceptnet"], self._published)

        tests, evaluation = settings["tests"], settings["evaluation"]
        self.seeded_metrics = [name for name in tests["metrics"] if name in metrics_of("vector")]
        has_stability = tests["stability_in_default_run"] and self.seeded_metrics
        possible = {
            "near_miss": self.sources.curators,
            "damage": settings["gold"],
            "ratings": settings["ratings"],
            "stability": has_stability and self.sources.annotators,
        }
        self.tests = [test for test, needs in possible.items() if needs]
        self.evaluation_metrics = ["wang"] if evaluation["preset"] else evaluation["metrics"]
        self.evaluation_tables = [f"results/evaluation/{name}.tsv" for name in _EVALUATION_TABLES]

    def published(self, table: str) -> list[str]:
        """A paper's table, if this run is on that paper's gold standard."""
        applies = self.settings["gold"] and self.sources["gold"].name == _PUBLISHED_GOLD
        applies = applies and self.settings["columns"]["term"] in (None, "Entity ID")
        return [str(self._published / f"{table}.tsv")] if applies else []

    def relations_for(self, metrics: list[str]) -> list[str]:
        """Only the classical metrics follow the setting, so only they rerun when it changes."""
        relations: list[str] = self.settings["relations"]
        return relations if set(metrics) & set(metrics_of("classical")) else ["is_a"]

    def field(self, metrics: list[str]) -> dict[str, list[str]]:
        """The contestants in a test of metrics."""
        embeddings = self.embeddings.tested if set(metrics) & set(metrics_of("vector")) else []
        return {
            "metrics": metrics,
            "relations": self.relations_for(metrics),
            "embeddings": embeddings,
        }

    def evaluation_settings(self) -> dict[str, Any]:
        own = self.settings["evaluation"]
        options = {key: own[key] for key in ("matching", "average", "preset", "strict")}
        return {
            "names": self.sources.annotators,
            "metrics": self.evaluation_metrics,
            "relations": self.relations_for(self.evaluation_metrics),
            "information": own["information"],
            "options": options | {key: self.settings[key] for key in ("resamples", "seed")},
        }

    def source_keys(self, branch: str) -> list[str]:
        if branch == "conceptnet":
            return self.conceptnet.source_keys
        return [key for key in self.sources.keys if not key.startswith("conceptnet.")]

    def settings_of(self, branch: str) -> Settings:
        """Those that can change the branch's results."""
        if branch == "conceptnet":
            return {branch: self.settings[branch]}
        others = ("conceptnet", "branches", "mirror", "title")
        return {key: value for key, value in self.settings.items() if key not in others}


def modules_of(metrics: list[str]) -> list[str]:
    return sorted({METRICS[name].module for name in metrics})
