"""From a caller's arguments to what a scoring needs, for `Evaluator` and `agree` alike."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, TypedDict

from semgauge.annotations.extras import read_texts, read_weights
from semgauge.annotations.model import Annotations
from semgauge.annotations.read import Source, load, origin_of
from semgauge.annotations.roles import Columns
from semgauge.arguments import Pairs, Several
from semgauge.embedding.vectors import Embedding
from semgauge.errors import InputError
from semgauge.io.columns import counted, where
from semgauge.io.files import PathLike
from semgauge.io.provenance import Origin, versions
from semgauge.io.styles import check_format
from semgauge.notices import Notice
from semgauge.ontology.adapt import adapt
from semgauge.ontology.model import IS_A, Ontology
from semgauge.ontology.read import read_ontology
from semgauge.scoring.codebook import Codebook, ontology_of_ids
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.statement_book import StatementBook, ids_in_slots
from semgauge.similarity.built import Built
from semgauge.similarity.registry import check_metrics
from semgauge.similarity.request import make_context

OntologySource = Ontology | PathLike | Sequence[PathLike] | None
Metrics = str | Sequence[str] | None


class Options(TypedDict, total=False):
    """Those of `semgauge evaluate`. One that is repeatable takes a string, a list or a dict."""

    metric: Metrics
    relations: str | Sequence[str]
    embedding: Embedding | PathLike | None
    corpus: Sequence[str] | None
    ic_corpus: Source | None
    encoder: PathLike | None
    genus: bool
    prefix: Pairs
    column: Pairs
    item_column: str | None
    term_column: str | None
    sheet: str | None
    text: PathLike | Mapping[str, str] | None
    weights: PathLike | Mapping[str, float] | None
    format: str
    preset: str | None
    level: str | None
    spans: str
    ignore_terms: bool
    statements: bool
    slot: Several
    type: Several
    under: Several
    where: Pairs
    negation: str
    threshold: float | None
    top: int | None
    matching: str
    average: str
    propagate: str | None
    by: Several
    resamples: int
    seed: int
    strict: bool
    no_text: bool


_READING = ("column", "item_column", "term_column", "sheet")
_OTHERS = (
    *("metric", "relations", "embedding", "corpus", "ic_corpus", "encoder", "genus", "prefix"),
    *("text", "weights", "format"),
)


class Setup:
    """Checks every option first, since reading the ontology may take a while."""

    def __init__(
        self, ontology: OntologySource, metrics: Metrics, options: Mapping[str, Any]
    ) -> None:
        self._ontology, self._given = ontology, {name: options.get(name) for name in _OTHERS}
        rules = {name: value for name, value in options.items() if name not in _READING + _OTHERS}
        self.protocol = protocol = Protocol.given(**rules)
        reading = {name: options.get(name) for name in _READING}
        self.columns = Columns.given(
            **reading, slot=protocol.slot, ignore_terms=protocol.ignore_terms
        )
        self.format = check_format(options.get("format") or "tsv")
        default = protocol.metric or ("exact" if protocol.ignore_terms else "jaccard")
        named = options.get("metric") if metrics is None else metrics
        self.metrics = check_metrics(default if named is None else named)
        if protocol.metric and self.metrics != [protocol.metric]:
            raise InputError(
                f"The {protocol.preset} preset fixes the metric, relations and matching. Leave "
                "them out."
            )
        needs_terms = self.metrics != ["exact"] and not protocol.ignore_terms
        if ontology is None and (
            needs_terms or protocol.preset or protocol.under or "branch" in protocol.by
        ):
            raise InputError("Give an ontology. Only --metric exact and --ignore-terms need none.")
        if self._given["weights"] is not None and not protocol.propagate:
            raise InputError("--weights goes with --preset cafa.")
        self.texts = read_texts(text) if (text := self._given["text"]) is not None else {}
        self.weights = (
            read_weights(given) if (given := self._given["weights"]) is not None else None
        )

    def load(self, source: Source, name: str) -> Annotations:
        return load(source, self.columns, name)

    def codebook(self, references: Iterable[Annotations]) -> Codebook:
        """Without an ontology, the ids of `references` stand for one."""
        given, protocol, ontology = self._given, self.protocol, self._ontology
        if ontology is None:
            ids = (
                ids_in_slots(one, protocol) if protocol.statements else counted(one.rows["term"])
                for one in references
            )
            ontology = ontology_of_ids(term for found in ids for term in found)
        elif not isinstance(ontology, Ontology):
            ontology = read_ontology(ontology)
        corpus = given["corpus"]
        if given["ic_corpus"] is not None:
            corpus = self.load(given["ic_corpus"], "the corpus").affirmed["term"].tolist()
        # A preset or a statement has its own use for genera, and needs no hint about them.
        ontology = adapt(
            ontology,
            bool(given["genus"]),
            given["prefix"],
            hint=not (protocol.preset or protocol.statements),
        )
        context = make_context(
            ontology,
            given["relations"] or IS_A,
            given["embedding"],
            corpus,
            protocol.seed,
            Built(encoder=given["encoder"]),
        )
        if protocol.metric and context.relations != (IS_A,):
            raise InputError(
                f"The {protocol.preset} preset fixes the metric, relations and matching. Leave "
                "them out."
            )
        terms = Codebook(context, protocol, is_complete=self._ontology is not None)
        return StatementBook(terms, protocol) if protocol.statements else terms

    def settle(self, sources: Mapping[str, Annotations]) -> tuple[Protocol, list[Notice]]:
        """Fill in what the protocol leaves to the files. All of them then face the same rules."""
        protocol, notices = self.protocol, []
        filled = {
            name: one
            for name, one in sources.items()
            if one.has_spans or where(one.rows["term"]).any()
        }
        without_spans = [name for name, one in filled.items() if not one.has_spans]
        needs_spans = protocol.ignore_terms or protocol.preset == "craft"
        is_mixed = 0 < len(without_spans) < len(filled) and not protocol.statements
        if without_spans and (needs_spans or (is_mixed and protocol.level == "mention")):
            name = without_spans[0]
            raise InputError(
                f"These options score spans, and {name} has {filled[name]!r}. Give one kind."
            )
        if is_mixed and protocol.level is None:
            action = "each document's distinct terms are scored (--level document)"
            notices += [
                Notice(name, "has no spans, and another file has", "", action, 0)
                for name in without_spans
            ]
        stating = [name for name, one in filled.items() if one.has_polarity]
        settled = protocol.settled(
            all_have_spans=not without_spans, all_have_polarity=len(stating) == len(filled)
        )
        return settled, notices

    def provenance(
        self, codebook: Codebook, protocol: Protocol, sources: Mapping[tuple[str, str], Annotations]
    ) -> dict[str, Any]:
        ontology, given = codebook.ontology, self._given
        origins = [("ontology", "", origin) for origin in ontology.origins]
        origins += [(role, name, origin_of(one)) for (role, name), one in sources.items()]
        origins += [
            (name, "", Origin.of(path))
            for name in ("embedding", "ic_corpus", "text", "weights")
            if isinstance(path := given[name], str | os.PathLike)
        ]
        origins += [("encoder", "", origin) for origin in codebook.context.built.origins]
        rules = {
            "metrics": self.metrics,
            "relations": list(codebook.context.relations),
            **asdict(protocol),
            "genus": bool(given["genus"]),
            "prefix": dict(ontology.rewrites),
            "column": dict(self.columns.named),
            "sheet": self.columns.sheet,
            "information": "intrinsic" if codebook.context.corpus is None else "corpus",
        }
        return {
            "versions": versions(),
            "inputs": [
                {"role": role, "name": name, **origin._asdict()} for role, name, origin in origins
            ],
            "ontology_releases": list(ontology.releases),
            "protocol": rules,
        }
