"""Which counts the ConceptNet branch analyses, and what building them takes."""

from pathlib import Path

from semgauge.pipeline.schema import Settings

_TABLES = ("relations", "priors", "posterior", "cross_checks", "leave_one_out", "tau_density")


class ConceptNetPlan:
    def __init__(self, settings: Settings, published: Path) -> None:
        self._counts = settings["counts"]
        self.uses_corpus = self._counts != "published"
        self.parts = ["", "corpus/"] if self._counts == "both" else [""]
        self.published_counts = str(published / "conceptnet_counts.tsv")
        self.published_results = [str(published / f"conceptnet_{name}.tsv") for name in _TABLES[:2]]
        self.searched = [name for name in settings["neighbours_from"] if settings["vectors"][name]]
        vectors = [f"vectors.{name}" for name in sorted({*self.searched, "glove", "numberbatch"})]
        keys = ["text", "assertions", *vectors] if self.uses_corpus else []
        self.source_keys = [f"conceptnet.{key}" for key in keys]

    def origin(self, part: str) -> str:
        return "corpus" if part or self._counts == "corpus" else "published"

    def tables(self, part: str) -> list[str]:
        return [f"results/conceptnet/{part}{name}.tsv" for name in _TABLES]

    def store(self, name: str) -> list[str]:
        return [
            f"results/conceptnet/corpus/vectors/{name}/{file}"
            for file in ("words.txt", "vectors.npy")
        ]
