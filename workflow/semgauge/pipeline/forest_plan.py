"""Which forests the two tables need. A metric that reads no vectors is filed under `none`."""

from semgauge.pipeline.schema import Settings
from semgauge.similarity.registry import metrics_of

_FOLDER = "results/robustness"


class ForestPlan:
    def __init__(self, forest: Settings) -> None:
        self._metrics: list[str] = forest["metrics"]
        self.blended = [name for name in self._metrics if name != "dot"]
        folds, per_job = forest["folds"], forest["folds_per_job"]
        self._ranges = [f"{n}-{min(n + per_job, folds) - 1}" for n in range(0, folds, per_job)]

    def scores(self, vectors: str, feature: str) -> list[str]:
        """A feature is a metric, `dot+` a metric, or `none`."""
        metrics = [name for name in feature.split("+") if name != "none"]
        return [f"{_FOLDER}/scores/{_vectors_of(name, vectors)}/{name}.tsv" for name in metrics]

    def curve(self, vectors: str, feature: str) -> list[str]:
        return [f"{_FOLDER}/alphas/{vectors}/{other}.tsv" for other in feature.split("+")[1:]]

    def curves(self, embedding: str) -> list[str]:
        return [path for other in self.blended for path in self.curve(embedding, f"dot+{other}")]

    def for_table_1(self, embedding: str) -> list[str]:
        shuffled = self._predictions(self._with_controls([embedding]), "shuffled")
        return shuffled + self._predictions(self._features(embedding), "grouped")

    def for_controls(self, embeddings: list[str]) -> list[str]:
        return self._predictions(self._with_controls(embeddings), "shuffled", "grouped")

    def for_table_2(self, embedding: str) -> list[str]:
        features = ["dot", *(f"dot+{other}" for other in self.blended)]
        return self._predictions([(embedding, feature) for feature in features], "shuffled")

    def _features(self, embedding: str) -> list[tuple[str, str]]:
        return [(_vectors_of(metric, embedding), metric) for metric in self._metrics]

    def _with_controls(self, embeddings: list[str]) -> list[tuple[str, str]]:
        features = [pair for name in (*embeddings, "random") for pair in self._features(name)]
        return list(dict.fromkeys([*features, ("none", "exact"), ("none", "none")]))

    def _predictions(self, features: list[tuple[str, str]], *kinds: str) -> list[str]:
        return [
            f"{_FOLDER}/predictions/{vectors}/{feature}/{kind}_{folds}.tsv"
            for kind in kinds
            for vectors, feature in features
            for folds in self._ranges
        ]


def _vectors_of(metric: str, embedding: str) -> str:
    return embedding if metric in metrics_of("vector") else "none"
