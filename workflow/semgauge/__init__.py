"""Score ontology annotators with partial credit, and test the similarity behind that credit.

The names in `__all__` are the public interface. Submodules are internal and may change.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.3.0"

if TYPE_CHECKING:
    from semgauge.agreement.agree import Agreement, agree
    from semgauge.annotations.model import Annotations
    from semgauge.annotations.read import read_annotations
    from semgauge.embedding.learn import embed
    from semgauge.embedding.vectors import Embedding, read_embedding
    from semgauge.errors import InputError
    from semgauge.meta.analysis import MetaAnalysis, meta_analyse
    from semgauge.meta.read import read_strata
    from semgauge.ontology.model import Ontology
    from semgauge.ontology.read import read_ontology
    from semgauge.pipeline.launch import init, run, snakefile
    from semgauge.report.standalone import write_meta_figures, write_report
    from semgauge.retrieval.search import search
    from semgauge.scoring.evaluator import Evaluator, evaluate
    from semgauge.scoring.formats import format_table
    from semgauge.scoring.results import Evaluation
    from semgauge.scoring.runs import Runs
    from semgauge.similarity.pairs import explain, score_matrix, score_pairs

# Imported on first use, so that `semgauge --help` and small jobs do not wait for NumPy and pandas.
_HOMES = {
    "Agreement": "agreement.agree",
    "Annotations": "annotations.model",
    "Embedding": "embedding.vectors",
    "Evaluation": "scoring.results",
    "Evaluator": "scoring.evaluator",
    "InputError": "errors",
    "MetaAnalysis": "meta.analysis",
    "Ontology": "ontology.model",
    "Runs": "scoring.runs",
    "agree": "agreement.agree",
    "embed": "embedding.learn",
    "evaluate": "scoring.evaluator",
    "explain": "similarity.pairs",
    "format_table": "scoring.formats",
    "init": "pipeline.launch",
    "meta_analyse": "meta.analysis",
    "read_annotations": "annotations.read",
    "read_embedding": "embedding.vectors",
    "read_ontology": "ontology.read",
    "read_strata": "meta.read",
    "run": "pipeline.launch",
    "score_matrix": "similarity.pairs",
    "score_pairs": "similarity.pairs",
    "search": "retrieval.search",
    "snakefile": "pipeline.launch",
    "write_meta_figures": "report.standalone",
    "write_report": "report.standalone",
}

__all__ = [
    "Agreement",
    "Annotations",
    "Embedding",
    "Evaluation",
    "Evaluator",
    "InputError",
    "MetaAnalysis",
    "Ontology",
    "Runs",
    "agree",
    "embed",
    "evaluate",
    "explain",
    "format_table",
    "init",
    "meta_analyse",
    "read_annotations",
    "read_embedding",
    "read_ontology",
    "read_strata",
    "run",
    "score_matrix",
    "score_pairs",
    "search",
    "snakefile",
    "write_meta_figures",
    "write_report",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'semgauge' has no attribute {name!r}")
        return getattr(importlib.import_module(f"semgauge.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
