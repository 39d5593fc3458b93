"""Every option of a scoring. From its field here come its flag, keyword, setting and schema, its
row in the manual (`make manual`) and its sentence in the methods, in this order."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from semgauge.annotations.names import ROLES
from semgauge.arguments import Format
from semgauge.protocol.declaration import (
    ITEM_WORDS,
    WHOLE,
    Assignments,
    Conditions,
    Depth,
    Flag,
    Heading,
    Layouts,
    MetricNames,
    Names,
    Need,
    Option,
    Several,
    Stage,
    path_or,
)
from semgauge.protocol.extra_measures import IOU, checked_measures, measures_sentence
from semgauge.protocol.sentences import (
    branches_sentence,
    credit_sentence,
    cut_sentence,
    filter_sentence,
    items_sentence,
    relations_sentence,
    spans_sentence,
)
from semgauge.similarity.own.definition import OwnMetric, own_metrics
from semgauge.similarity.registry import METRICS, parts_of

MAX_RESAMPLES = 100_000
MAX_TOLERANCE = 1_000
SEEN = "seen"

_INFORMED = Need(lambda f: f.uses("information"), "no metric here uses information content")
_BY_SPAN = Need(lambda f: f.protocol.by_span, "no spans are scored")
_LINKED = Need(
    lambda f: not (f.asked.ignore_terms or f.asked.statements), "no mention's ids are scored"
)
_STRICT = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)


class Options(BaseModel):
    """What the user asked for. A preset is an instance."""

    model_config = _STRICT

    preset: Annotated[
        Literal["craft", "cafa", "hunflair2", "biotope"] | None,
        Option(
            Stage.PRESET,
            "Follow the scorer of a shared task or a benchmark. All but hunflair2 fix the metric.",
            says=lambda _, f: f.asked.described,
        ),
    ] = None

    # Reading

    column: Annotated[
        Assignments,
        Option(
            Stage.EVERYWHERE,
            "Name a column, by heading or by number from 1, in every file or in the one called "
            f"NAME. ROLE=none turns it off. Roles: {' '.join(ROLES)}.",
            "[NAME:]ROLE=HEADING",
            setting="columns",
        ),
    ] = ()
    layout: Annotated[
        Layouts,
        Option(
            Stage.EVERYWHERE,
            "Read every file, or the one called NAME, by a known layout or by a layout file.",
            "[NAME=]LAYOUT",
            setting="layout",
        ),
    ] = ()
    item_column: Annotated[
        Heading | None,
        Option(
            Stage.EVERYWHERE,
            "The same as --column item=HEADING.",
            "HEADING",
            setting="columns.item",
        ),
    ] = None
    term_column: Annotated[
        Heading | None,
        Option(
            Stage.EVERYWHERE,
            "The same for term, such as 'Quality ID'.",
            "HEADING",
            setting="columns.term",
        ),
    ] = None
    sheet: Annotated[
        Heading | None,
        Option(
            Stage.EVERYWHERE,
            "The sheet of a workbook.",
            "NAME",
            needs=Need(
                lambda f: any(one.may_have_sheets for one in f.files), "no file is a workbook"
            ),
            setting="sheet",
        ),
    ] = None
    prefix: Annotated[
        Assignments,
        Option(
            Stage.EVERYWHERE,
            "Rewrite an id prefix; leave FROM empty for bare ids.",
            "FROM=TO",
            setting="prefix",
        ),
    ] = ()
    text: Annotated[
        Any,
        path_or("items", "a dict of documents' texts"),
        Option(
            Stage.BOUNDARIES,
            "The documents, to check offsets and show context.",
            "PATH",
            needs=Need(lambda f: f.reads_documents, "no offsets are checked, and no text is shown"),
            is_file=True,
        ),
    ] = None

    # What counts

    statements: Annotated[
        Flag,
        Option(
            Stage.FORM,
            "Score whole statements: Phenoscape rows, relations, or --slot columns.",
            says={True: "Whole statements were scored."},
        ),
    ] = False
    slot: Annotated[
        Several, Option(Stage.FORM, "A column that holds one slot of a statement.", "HEADING")
    ] = ()
    undirected: Annotated[
        Flag,
        Option(
            Stage.FORM,
            "The two arguments of a relation may be swapped.",
            says={True: "A relation's two arguments could be swapped."},
            needs=Need(lambda f: f.asked.statements, "no statements are scored"),
        ),
    ] = False
    ancestors: Annotated[
        Flag,
        Option(
            Stage.FORM,
            "Add each term's ancestors, less the roots: hierarchical F1, under exact.",
            says={
                True: "Each affirmed term stood for itself and its ancestors, less the roots, in "
                "the exact scores too."
            },
        ),
    ] = False
    ignore_terms: Annotated[
        Flag,
        Option(
            Stage.FORM,
            "Score the spans alone.",
            says={True: "Terms were ignored, so that any pair of annotations earned 1."},
        ),
    ] = False
    level: Annotated[
        Literal["mention", "document"] | None,
        Option(
            Stage.FILTER,
            "document scores each document's distinct terms. The default is mention, if every "
            "file has spans.",
            says={"document": "Each item's or document's distinct annotations were compared."},
            needs=Need(
                lambda f: f.protocol.by_span or f.asked.level != "mention", "no spans are scored"
            ),
        ),
    ] = None
    type: Annotated[
        Several,
        Option(
            Stage.FILTER,
            "Keep only annotations of this type.",
            "NAME",
            says=lambda types, f: filter_sentence([("type", types)], f),
            needs=Need(lambda f: f.having("type"), "no file states types"),
            keeps=lambda types, rows: rows.with_values([("type", types)]),
        ),
    ] = ()
    where: Annotated[
        Conditions,
        Option(
            Stage.FILTER,
            "Keep only rows with one of these values, in files that have the column.",
            "HEADING=A,B",
            says=filter_sentence,
            needs=Need(
                lambda f: any(f.having(heading) for heading, _ in f.asked.where),
                "no file has the column",
            ),
            keeps=lambda conditions, rows: rows.with_values(conditions),
        ),
    ] = ()
    under: Annotated[
        Several,
        Option(
            Stage.FILTER,
            "Keep only terms at or below this one.",
            "ID",
            says=lambda ids, _: f"Only terms at or below {' or '.join(ids)} were kept.",
        ),
    ] = ()
    negation: Annotated[
        Literal["auto", "match", "drop", "ignore"],
        Option(
            Stage.FILTER,
            "match: polarity must agree. drop: leave negated rows out. ignore: all is affirmed. "
            "auto: match if every file states polarity, or else drop.",
            says={
                "match": "A pair earned credit only if both or neither were negated.",
                "drop": "Any negated annotations were left out.",
                "ignore": "Negation was ignored.",
            },
            needs=Need(
                lambda f: any(one.has_polarity for one in f.files), "no file states polarity"
            ),
        ),
    ] = "auto"
    threshold: Annotated[
        Annotated[float, Field(allow_inf_nan=False)] | None,
        Option(
            Stage.CUT,
            "Keep predictions with at least this score.",
            "X",
            says=lambda x, f: cut_sentence(f"a score of at least {x}", f.lacking("scores")),
            needs=Need(lambda f: f.some_have("scores"), "no file has scores"),
        ),
    ] = None
    top: Annotated[
        Annotated[int, Field(ge=1), WHOLE] | None,
        Option(
            Stage.CUT,
            "Keep the first K predictions per item or span.",
            "K",
            says=lambda k, f: cut_sentence(f"a place among the first {k}", f.lacking("places")),
            needs=Need(lambda f: f.some_have("places"), "no file has scores or ranks"),
        ),
    ] = None
    items: Annotated[
        Any,
        path_or("__iter__", "a list of items"),
        Option(
            Stage.AGAINST_GOLD,
            "Which items count: those of either side, the gold standard's, those that the system "
            "lists, or those in a file.",
            "all|gold|predicted|PATH",
            says=items_sentence,
            is_file=True,
            words=ITEM_WORDS,
        ),
    ] = "all"
    gold_ids: Annotated[
        Literal["all", "any"],
        Option(
            Stage.AGAINST_GOLD,
            "all: each id of a gold mention must be found. any: they are alternatives, and the "
            "best one counts.",
            says={"any": "A gold mention's ids were alternatives, and the best one counted."},
            needs=_LINKED,
        ),
    ] = "all"
    unlinked: Annotated[
        Literal["drop", "wrong"],
        Option(
            Stage.AGAINST_GOLD,
            "What a predicted mention with no id is: left out, or a wrong prediction.",
            says={"wrong": "A predicted mention with no id was wrong."},
            needs=_LINKED,
        ),
    ] = "drop"

    # What a pair earns

    own_metric: Annotated[  # before `metric`, which may name it
        Annotated[tuple[Any, ...], BeforeValidator(own_metrics)],
        Option(
            Stage.CREDIT,
            "A metric of your own: a table of term1, term2 and score, or FILE.py:FUNCTION.",
            "NAME=SOURCE",
            needs=Need(lambda f: f.asked.own_in_use, "--metric names none of them"),
            setting="own_metrics",
        ),
    ] = ()
    metric: Annotated[
        MetricNames,
        Option(
            Stage.CREDIT,
            f"Any of {', '.join(METRICS)}, your own, or a blend such as dot+minkowski:0.4. The "
            "default is your own, or else jaccard, or exact with --ancestors.",
            "A,B",
            says=credit_sentence,
            needs=Need(
                lambda f: not f.asked.ignore_terms or f.asked.metric == ("exact",),
                "terms are ignored",
            ),
            setting="evaluation.metrics",
        ),
    ] = ()
    relations: Annotated[
        Names,
        Option(
            Stage.EVERYWHERE,
            "Relations to follow, or all.",
            "A,B",
            says=relations_sentence,
            needs=Need(lambda f: f.uses_of_relations, "no metric here takes a choice of relations"),
            setting="relations",
        ),
    ] = ("is_a",)
    genus: Annotated[
        Flag,
        Option(
            Stage.EVERYWHERE,
            "Count the genus of a logical definition as a parent.",
            says={True: "The genus of a logical definition counted as a parent."},
            needs=Need(lambda f: f.reads_genera, "nothing here follows a genus"),
            setting="genus",
        ),
    ] = False
    embedding: Annotated[
        Any,
        path_or("vectors", "an Embedding"),
        Option(
            Stage.CREDIT,
            "Vectors from any tool. Without it they are learned once and cached.",
            "FILE",
            says=lambda name, _: f"Vectors were read from {name}.",
            needs=Need(lambda f: f.uses("vectors"), "no metric here reads vectors"),
            setting="evaluation.embedding",
            is_file=True,
        ),
    ] = None
    ic_corpus: Annotated[
        Any,
        Option(
            Stage.CREDIT,
            "Annotations to take information content from, in place of the ontology alone.",
            "PATH",
            says=lambda name, _: f"Information content came from the annotations in {name}.",
            needs=_INFORMED,
            setting="evaluation.information",
            is_file=True,
        ),
    ] = None
    corpus: Annotated[
        Several | None,
        Option(
            Stage.CREDIT,
            "In Python: the same, as a list of one id per use.",
            says=lambda ids, _: f"Information content came from {len(ids):,} uses of terms.",
            needs=Need(
                lambda f: f.uses("information") and f.asked.ic_corpus is None,
                "no metric here uses information content, or --ic-corpus gives it",
            ),
            setting="evaluation.information",
            has_flag=False,
        ),
    ] = None
    encoder: Annotated[
        Any,
        path_or("__fspath__", "a model's name"),
        Option(
            Stage.CREDIT,
            "The sentence encoder of the metrics that need one.",
            "NAME_OR_FOLDER",
            needs=Need(lambda f: f.uses("encoder"), "no metric here needs an encoder"),
            setting="encoder",
        ),
    ] = None
    spans: Annotated[
        Literal["weighted", "strict", "overlap"],
        Option(
            Stage.BOUNDARIES,
            "What boundaries earn. weighted: the share of characters in common. strict: 1 if they "
            "are equal. overlap: 1 if they share any.",
            says=spans_sentence,
            needs=_BY_SPAN,
        ),
    ] = "weighted"
    tolerance: Annotated[
        Annotated[int, Field(ge=0, le=MAX_TOLERANCE), WHOLE],
        Option(
            Stage.PAIRING,
            "With strict spans, the boundaries may be off by this many characters in all.",
            "N",
            says=lambda n, f: (
                f"Spans counted as equal if their boundaries were off by at most {n} "
                f"{f.span_unit}{'s' * (n > 1)} in all."
            ),
            needs=_BY_SPAN,
        ),
    ] = 0
    match_type: Annotated[
        Flag,
        Option(
            Stage.PAIRING,
            "A pair earns nothing unless its types agree.",
            says={True: "A pair earned nothing unless its types agreed."},
        ),
    ] = False
    propagate: Annotated[
        Literal["max", "fill"] | None,
        Option(
            Stage.PRESET,
            "For cafa: as its -prop. The default is max.",
            says={
                "max": "An ancestor took the highest score below it.",
                "fill": "An ancestor with no score of its own took the highest below it.",
            },
        ),
    ] = None
    weights: Annotated[
        Any,
        path_or("items", "a dict of terms' weights"),
        Option(
            Stage.PRESET,
            "For cafa: information accretion, as its -ia.",
            "PATH",
            says=lambda name, _: f"Weighted Fmax and Smin took their weights from {name}.",
            is_file=True,
        ),
    ] = None

    # From pairs to scores

    matching: Annotated[
        Literal["auto", "best", "one_to_one"],
        Option(
            Stage.PAIRING,
            "best: each annotation takes its best partner. one_to_one: the pairing with the most "
            "credit. auto: the first for items, and the second for spans.",
            says={
                "best": "Each prediction took its best gold annotation for precision, and each "
                "gold annotation its best prediction for recall.",
                "one_to_one": "Annotations were paired one to one for the highest total credit.",
                "greedy": "Annotations were paired one to one, highest credit first.",
            },
        ),
    ] = "auto"
    average: Annotated[
        Literal["micro", "macro", "macro_pr", "concept"],
        Option(
            Stage.PAIRING,
            "micro: over annotations. macro: over items. macro_pr: the F1 of the items' mean "
            "precision and mean recall. concept: the same over terms.",
            says={
                "micro": "Scores were micro-averaged.",
                "macro": "Scores were averaged over items.",
                "macro_pr": "Scores were averaged over items, with F1 from the mean precision and "
                "mean recall.",
                "concept": "Precision and recall were averaged over the terms of either side, with "
                "0 for a term that one side lacked, and F1 came from the two means.",
                "cafa": "Precision was averaged over the items with a prediction, and recall over "
                "all.",
            },
        ),
    ] = "micro"
    measure: Annotated[
        Annotated[Several, AfterValidator(checked_measures)],
        Option(
            Stage.AGAINST_GOLD,
            "Add a measure: map, precision_at_K for any K, or iou.",
            "NAME",
            says=measures_sentence,
        ),
    ] = ()
    by: Annotated[
        Several,
        Option(
            Stage.BREAKDOWN,
            "Also score per type, term, branch of the ontology or column of the gold standard; or, "
            "with --train, for seen and unseen terms.",
            "type|term|branch|seen|HEADING",
            says=lambda names, _: f"Scores were also broken down by {' and by '.join(names)}.",
        ),
    ] = ()
    branch_depth: Annotated[
        Depth,
        Option(
            Stage.BREAKDOWN,
            "How far below the roots --by branch splits. auto descends until the gold standard "
            "really splits.",
            "N|auto",
            says=branches_sentence,
            needs=Need(lambda f: "branch" in f.asked.by, "there is no --by branch"),
        ),
    ] = 1
    train: Annotated[
        Any,
        Option(
            Stage.BREAKDOWN,
            "The training annotations, for --by seen.",
            "PATH",
            says=lambda name, _: f"A term counted as seen if it was annotated in {name}.",
            needs=Need(lambda f: f.asked.by_seen, "there is no --by seen"),
            is_file=True,
        ),
    ] = None
    resamples: Annotated[
        Annotated[int, Field(ge=100, le=MAX_RESAMPLES), WHOLE],
        Option(
            Stage.INFERENCE,
            "Permutations in a paired test.",
            "N",
            says=lambda n, f: (
                "Systems were compared by a studentised paired permutation test, corrected for all "
                f"pairs by the largest statistic (at most {n:,} permutations, seed {f.asked.seed})."
            ),
            needs=Need(lambda f: len(f.runs) > 1, "one system has no paired test"),
            setting="resamples",
        ),
    ] = 2000
    seed: Annotated[
        Annotated[int, Field(ge=0), WHOLE],
        Option(Stage.EVERYWHERE, "Seeds vectors, tests and baselines.", "N", setting="seed"),
    ] = 1
    strict: Annotated[
        Flag, Option(Stage.EVERYWHERE, "Make an error of every notice that is marked serious.")
    ] = False
    doubts: Annotated[
        Literal["warn", "error"],
        Option(
            Stage.EVERYWHERE,
            "If a file may have been misread: give the score with that doubt, or stop.",
        ),
    ] = "warn"

    # Only presets and consumers set these.

    described: str = ""  # for the methods
    fixed: tuple[str, ...] = ()  # the options that the user may not change
    greedy: bool = False
    averages_as_cafa: bool = False
    wang_weight: float | None = None  # of is_a edges, among which genera then count
    mapped_ids: tuple[str, ...] = ("alternative", "replaced", "name")
    unmatched_ids: tuple[str, ...] = ("unknown", "obsolete", "ambiguous")  # others are dropped
    counts_missing_units: bool = True
    counts_extra_units: bool = True
    checks_offsets: bool = True
    predicted_ids: Literal["all", "any"] = "all"  # as `gold_ids`, for the ids of one row
    later_row_counts: bool = False  # of two on one span
    scores_entities: bool = False

    @property
    def by_seen(self) -> bool:
        """Without `train`, it is a heading like any other."""
        return self.train is not None and SEEN in self.by

    @property
    def counts_unlinked(self) -> bool:
        return self.unlinked == "wrong" and not (self.ignore_terms or self.statements)

    @property
    def has_closures(self) -> bool:
        """Whether terms gain their ancestors, which then have no place and are no slots."""
        return self.ancestors or self.propagate is not None

    @property
    def ranked_measures(self) -> list[str]:
        return [name for name in self.measure if name != IOU]

    @property
    def own_in_use(self) -> list[OwnMetric]:
        return [one for one in self.own_metric if one.name in parts_of(self.metric)]

    @property
    def fixes_metric(self) -> bool:
        return "metric" in self.fixed


class Display(BaseModel):
    """How to print. No score depends on it."""

    model_config = _STRICT

    no_text: Annotated[
        Flag,
        Option(
            Stage.EVERYWHERE,
            "Write only ids, the ontology's names, the names of items, systems and types, the "
            "values of --by, and numbers.",
        ),
    ] = False
    format: Annotated[
        Format,
        Option(
            Stage.PRINTING,
            "Of the main table. text, markdown and latex are rounded, with the main columns only. "
            "Without it, a terminal gets a table that fits its width.",
        ),
    ] = "tsv"


class Declared(NamedTuple):
    name: str
    option: Option
    model: type[BaseModel]
    annotation: Any
    default: Any

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}" if self.option.has_flag else f"{self.name}="

    @property
    def setting(self) -> str:
        return self.option.setting or f"evaluation.{self.name}"


DECLARED = {
    name: Declared(name, option, model, field.annotation, field.default)
    for model in (Options, Display)
    for name, field in model.model_fields.items()
    for option in field.metadata
    if isinstance(option, Option)
}
