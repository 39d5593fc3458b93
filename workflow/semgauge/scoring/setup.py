"""From a caller's arguments to what a scoring needs, for every consumer alike."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from semgauge.annotations.extras import read_texts, read_weights
from semgauge.annotations.model import Annotations
from semgauge.annotations.read import Source, load, unmatched_headings
from semgauge.annotations.roles import Columns
from semgauge.errors import InputError
from semgauge.io.columns import counted
from semgauge.io.files import PathLike
from semgauge.io.provenance import Origin
from semgauge.notices.codes import Code
from semgauge.notices.notice import OPTIONS, Notice, announce, refuse
from semgauge.ontology.adapt import adapt
from semgauge.ontology.model import IS_A, Ontology
from semgauge.ontology.read import read_ontology
from semgauge.privacy import Screen
from semgauge.protocol.applied import Facts, option_notices
from semgauge.protocol.consumers import Consumer
from semgauge.protocol.declaration import Stage
from semgauge.protocol.options import DECLARED
from semgauge.protocol.request import Request
from semgauge.protocol.settled import Protocol
from semgauge.scoring.codebook import Codebook, ontology_of_ids
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.side import Side
from semgauge.scoring.statement_book import StatementBook, ids_in_slots
from semgauge.similarity.built import Built
from semgauge.similarity.request import make_context

OntologySource = Ontology | PathLike | Sequence[PathLike] | None
Metrics = str | Sequence[str] | None


def with_metrics(options: Mapping[str, Any], metrics: Metrics) -> dict[str, Any]:
    return {**options} if metrics is None else {**options, "metric": metrics}


class Setup:
    """Checks every option first, since reading the ontology may take a while."""

    def __init__(
        self,
        ontology: OntologySource,
        options: Mapping[str, Any],
        consumer: Consumer,
        built: Iterable[Path] = (),
    ) -> None:
        """`built` has the files of the metrics that a rule has built for this ontology."""
        request = Request.of(options, consumer)
        asked = request.asked
        needs_terms = asked.metric != ("exact",) and not asked.ignore_terms
        if ontology is None and (
            needs_terms or asked.preset or asked.under or "branch" in asked.by
        ):
            raise InputError("Give an ontology. Only --metric exact and --ignore-terms need none.")
        self._ontology, self._built = ontology, Built(built, asked.encoder)
        self.screen = Screen(
            request.display.no_text
        )  # for what is said before the ontology is read
        self.columns = Columns.given(
            asked.column,
            asked.item_column,
            asked.term_column,
            asked.sheet,
            asked.slot,
            asked.ignore_terms,
        )
        self._texts = {} if asked.text is None else read_texts(asked.text)
        self.weights = None if asked.weights is None else read_weights(asked.weights)
        self._embedding, self._corpus = asked.embedding, asked.corpus
        if corpus := None if asked.ic_corpus is None else self.read(asked.ic_corpus, "the corpus"):
            self._corpus = tuple(corpus.affirmed["term"])

        files = {n: getattr(asked, n) for n, one in DECLARED.items() if one.option.is_file}
        self.origins = {
            n: Origin.of(f) for n, f in files.items() if isinstance(f, str | os.PathLike)
        }
        if corpus and corpus.origin:
            self.origins["ic_corpus"] = corpus.origin
        # From here on, an option that is a file is only its name.
        self.request = request.naming(
            {
                name: self.origins[name].file if name in self.origins else "(in memory)"
                for name, file in files.items()
                if file is not None
            }
        )
        self.asked = self.request.asked

    def load(self, source: Source, name: str) -> Annotations:
        return load(source, self.columns, name)

    def read(self, source: Source, name: str) -> Annotations:
        """As `load`, and its notices are said at once, since they may explain a later error."""
        annotations = self.load(source, name)
        announce(self.screen.notices(annotations.notices))
        return annotations

    def codebook(self, references: Iterable[Annotations]) -> Codebook:
        """Without an ontology, the ids of `references` stand for one."""
        asked, ontology = self.asked, self._ontology
        if ontology is None:
            ids = (
                ids_in_slots(one, asked) if asked.statements else counted(one.rows["term"])
                for one in references
            )
            ontology = ontology_of_ids(term for found in ids for term in found)
        elif not isinstance(ontology, Ontology):
            ontology = read_ontology(ontology)
        # A preset or a statement has its own use for genera, and needs no hint about them.
        hint = Stage.CREDIT in self.request.consumer.stages and not (
            asked.preset or asked.statements
        )
        context = make_context(
            adapt(ontology, asked.genus, asked.prefix, hint=hint),
            asked.relations or IS_A,
            self._embedding,
            self._corpus,
            asked.seed,
            self._built,
        )
        if asked.preset and context.relations != (IS_A,):
            raise InputError(f"The {asked.preset} preset fixes --relations. Leave that out.")
        if self._ontology is not None:  # so that a second codebook need not read it again
            self._ontology = ontology
        return Codebook(context, asked, is_complete=self._ontology is not None)

    def screen_for(self, terms: Codebook) -> Screen:
        no_text, statements = self.request.display.no_text, self.asked.statements
        return Screen(
            no_text, terms.ontology, is_published=terms.is_complete, statements=statements
        )

    def resolver(self, terms: Codebook, protocol: Protocol, texts: Mapping[str, str]) -> Resolver:
        """`texts` are the documents that came with the annotations."""
        codebook = StatementBook(terms.fork(), protocol) if self.asked.statements else terms.fork()
        return Resolver(codebook, protocol, {**texts, **self._texts}, self.screen_for(terms))

    def facts(
        self, resolver: Resolver, files: Sequence[Annotations], answers: Mapping[str, Side]
    ) -> Facts:
        context = resolver.codebook.context
        return Facts(
            self.request, resolver.protocol, context.ontology, context.relations, files, answers
        )

    def option_notices(self, facts: Facts, units: Iterable[str]) -> list[Notice]:
        """Of the options that name what no file has, or that some or all files cannot meet."""
        asked = self.asked
        named = [*dict(asked.where), *asked.slot, *(["type"] if asked.type else [])]
        notices = unmatched_headings(facts.files, [n for n in named if not facts.having(n)])
        if self._texts and self._texts.keys().isdisjoint(units):
            notices.append(Notice.of(Code.NO_SUCH_DOCUMENTS, OPTIONS, documents=tuple(self._texts)))
        for is_cut, numbers, role in (
            (asked.threshold is not None or asked.propagate, "scores", "score"),
            (asked.top, "places", "score or rank"),
        ):
            if is_cut and (facts.some_have(numbers) or asked.propagate):
                notices += [Notice.of(Code.NOT_CUT, n, role=role) for n in facts.lacking(numbers)]
        return notices + option_notices(facts)

    def refuse(self, screened: list[Notice]) -> None:
        refuse(screened, serious=self.asked.strict, doubts=self.asked.doubts == "error")


def as_from(name: str, annotations: Annotations) -> list[Notice]:
    """The notices from reading, under the annotator's name in place of the file's."""
    return [notice._replace(source=name) for notice in annotations.notices]
