"""From a caller's arguments to what a scoring needs, for every consumer alike."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path
from typing import Any

from semgauge.annotations.annotators import without_doubt_of_annotators
from semgauge.annotations.extras import read_texts, read_weights
from semgauge.annotations.layout import known_name
from semgauge.annotations.model import Annotations
from semgauge.annotations.names import EVERY_FILE, GOLD, ONTOLOGY, SCORED, TRAIN
from semgauge.annotations.read import Source, load, unmatched_headings
from semgauge.annotations.roles.choices import Choices, matching
from semgauge.annotations.roles.evidence import Evidence
from semgauge.arguments import pairs_of
from semgauge.errors import InputError
from semgauge.io.columns import counted
from semgauge.io.files import PathLike
from semgauge.io.provenance import Origin
from semgauge.notices.codes import OPTIONS, Code
from semgauge.notices.notice import Notice, announce, refuse
from semgauge.ontology.adapt import adapt
from semgauge.ontology.model import IS_A, Ontology
from semgauge.ontology.read import read_named_ontology
from semgauge.privacy import Screen
from semgauge.protocol.applied import Facts, option_notices
from semgauge.protocol.consumers import Consumer
from semgauge.protocol.declaration import Stage
from semgauge.protocol.options import DECLARED, Options
from semgauge.protocol.request import Request
from semgauge.protocol.settled import Protocol
from semgauge.scoring.codebook import Codebook, ontology_of_ids, ontology_of_tags
from semgauge.scoring.item_list import read_items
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
        annotators: Collection[str] = (),
    ) -> None:
        """`built` has the files of the metrics that a rule has built for this ontology, and
        `annotators` the names of the systems or annotators, if they are known already.
        """
        self.request = request = Request.of(options, consumer)
        asked = request.asked
        needs_terms = asked.metric != ("exact",) and not asked.ignore_terms
        for option, is_given in (
            (f"--preset {asked.preset}", asked.fixes_metric),
            ("--ancestors", asked.ancestors),
        ):
            if ontology is None and is_given:
                raise InputError(f"Give an ontology, which {option} needs.")
        if ontology is None and (needs_terms or asked.under or "branch" in asked.by):
            raise InputError("Give an ontology. Only --metric exact and --ignore-terms need none.")
        self._ontology, self._built = ontology, Built(built, asked.encoder)
        self.screen = Screen(
            request.display.no_text
        )  # for what is said before the ontology is read
        self.choices = Choices.given(
            asked.column,
            asked.item_column,
            asked.term_column,
            asked.sheet,
            asked.slot,
            asked.ignore_terms,
            asked.layout,
            expects_scores=asked.preset == "cafa",
        )
        self._annotators = set(annotators)
        self._cuts_by_score = asked.threshold is not None or asked.propagate is not None
        self._used = [*dict(asked.where), *asked.slot]
        self.evidence = Evidence(self._read_ontology, rewrites=pairs_of("prefix", asked.prefix))
        self._texts = {} if asked.text is None else read_texts(asked.text)
        self.weights = None if asked.weights is None else read_weights(asked.weights)
        self._embedding, self._corpus = asked.embedding, asked.corpus
        corpus = None
        if asked.ic_corpus is not None:
            corpus = self.read(asked.ic_corpus, "the corpus", file=EVERY_FILE)
            self._corpus = tuple(corpus.affirmed["term"])
        self.train: Source | None = asked.train if asked.by_seen else None

        files = {n: v for n, v in asked if n in DECLARED and DECLARED[n].option.is_source(v)}
        self.listed_items = read_items(asked.items) if "items" in files else None
        self.origins = {
            n: Origin.of(f) for n, f in files.items() if isinstance(f, str | os.PathLike)
        }
        if corpus and corpus.origin:
            self.origins["ic_corpus"] = corpus.origin
        layouts = (given for given in self.choices.layouts.values() if not known_name(given))
        self.layout_origins = [Origin.of(f) for f in map(Path, layouts) if f.is_file()]
        self.own_origins = {one.name: Origin.of(one.path) for one in asked.own_in_use if one.path}
        # From here on, an option that is a file is only its name.
        self.request = request.naming(
            {n: self.origins[n].file if n in self.origins else "(in memory)" for n in files}
        )

    @property
    def asked(self) -> Options:
        return self.request.asked

    @property
    def gold_file(self) -> str:
        return EVERY_FILE if GOLD in self._annotators else GOLD

    def load(
        self, source: Source, name: str, evidence: Evidence | None = None, file: str | None = None
    ) -> Annotations:
        """`file` is what the options call it, if that is not its `name`."""
        choices = self.choices.for_file(name if file is None else file)
        annotations = load(source, choices, evidence or self.evidence, name)
        # A filter or a slot that names a column settles the doubt about it.
        used = {h for one in self._used for h in matching(one, annotations.headings)}
        columns = filter(None, map(annotations.column_for, self._used))
        if any(annotations.has_role(column, "annotator") for column in columns):
            annotations = without_doubt_of_annotators(annotations)

        is_system = evidence is not None and evidence.has_gold

        def is_settled(notice: Notice) -> bool:
            fields = dict(notice.fields)
            if notice.code is Code.NO_TERM_ID:  # they are not left out after all
                is_of_spans = self.asked.ignore_terms and not self.asked.under
                return is_of_spans or (is_system and self.asked.counts_unlinked)
            is_score = notice.code is Code.UNREAD_POLARITY and fields.get("role") == "score"
            return fields.get("heading") in used or (
                is_score and self._cuts_by_score and file != GOLD
            )

        left = tuple(filterfalse(is_settled, annotations.notices))
        return annotations if left == annotations.notices else replace(annotations, notices=left)

    def read(
        self, source: Source, name: str, evidence: Evidence | None = None, file: str | None = None
    ) -> Annotations:
        """As `load`, and its notices are said at once, since they may explain a later error."""
        annotations = self.load(source, name, evidence, file)
        announce(self.screen.notices(annotations.notices))
        return annotations

    def _read_ontology(self) -> Ontology | None:
        if not isinstance(self._ontology, Ontology | None):
            is_named = ONTOLOGY not in self._annotators
            columns = self.choices.by_file.get(ONTOLOGY, {}) if is_named else {}
            self._ontology = read_named_ontology(self._ontology, columns)
        return self._ontology

    def codebook(self, references: Collection[Annotations]) -> Codebook:
        """Without an ontology, the ids of `references` stand for one."""
        asked, ontology = self.asked, self._read_ontology()
        if ontology is None:
            ids = (
                ids_in_slots(one, asked) if asked.statements else counted(one.rows["term"])
                for one in references
            )
            are_tags = all(one.counts_tokens for one in references)
            make = ontology_of_tags if are_tags else ontology_of_ids
            ontology = make(term for found in ids for term in found)
        # A preset or a statement has its own use for genera, and needs no hint about them.
        hint = Stage.CREDIT in self.request.consumer.stages and not (
            asked.fixes_metric or asked.statements
        )
        context = make_context(
            adapt(ontology, asked.genus, asked.prefix, hint=hint),
            asked.relations or IS_A,
            self._embedding,
            self._corpus,
            asked.seed,
            self._built,
            asked.own_metric,
        )
        if asked.fixes_metric and context.relations != (IS_A,):
            raise InputError(f"The {asked.preset} preset fixes --relations. Leave that out.")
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
        if asked.ranked_measures:
            notices += [Notice.of(Code.NOT_RANKED, name) for name in facts.lacking("places")]
        return notices + option_notices(facts)

    def idle_names(self, systems: Iterable[str]) -> list[Notice]:
        """An Evaluator may be told of systems that it is given only later, or never."""
        idle = sorted(self.choices.names - {GOLD, ONTOLOGY, SCORED, TRAIN, *systems})
        reason = "no file here has that name"
        return [
            Notice.of(Code.NOT_APPLIED, OPTIONS, option=f"what is said of {name!r}", reason=reason)
            for name in idle
        ]

    def refuse(self, screened: list[Notice]) -> None:
        refuse(screened, serious=self.asked.strict, doubts=self.asked.doubts == "error")


def as_from(name: str, annotations: Annotations) -> list[Notice]:
    """The notices from reading, under the annotator's name in place of the file's."""
    return [notice._replace(source=name) for notice in annotations.notices]
