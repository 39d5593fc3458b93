"""Every notice that there is. Programs go by its code and level; the wording is for people."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto, unique


class Level(StrEnum):
    INFO = auto()  # what was done
    FINDING = auto()  # something in the data that costs or loses score
    DOUBT = auto()  # a file may have been read in a way that its owner did not mean


INFO, FINDING, DOUBT = Level
OPTIONS = "options"  # the source of a notice that is about no file


@dataclass(frozen=True)
class Wording:
    """Templates over a notice's fields and its `count` of annotations.

    A list shows its first few, as in `{headings:40}`, and a number may have its noun, as in
    `{number:item}`. Under --no-text a field is withheld unless privacy.py knows its name. A doubt
    names the flag that settles it.
    """

    level: Level
    problem: str
    value: str = ""
    action: str = ""
    serious: bool = False  # --strict refuses these. No new notice may be one: scripts rely on it
    each: str = "case"  # what one such notice is about, for a count of them


_MAPPED, _PROVE = "mapped to {target}", "not shifted; give the documents with --text to prove it"
_NUMBER = " (column {number})"  # which --no-text lets out, unlike its heading
_COLUMN = "{heading!r}" + _NUMBER
_UNITED = (
    "united; score them as runs with {flag}run=HEADING, choose one with --where HEADING=VALUE, "
    "or confirm it with run=none"
)


@unique
class Code(Enum):
    # Reading
    MALFORMED_LINE = Wording(
        FINDING, "malformed line", "{fault}", "left out", serious=True, each="line"
    )
    NOT_READ = Wording(FINDING, "valid, but of no use in scoring", "{fault}", "left out")
    FILES_SKIPPED = Wording(INFO, "skipped {number} other files", "{files:3}")
    LINES_SKIPPED = Wording(
        INFO, "skipped {number:line} of titles, comments or headers", "first at {place}"
    )
    ROWS_LEFT_OUT = Wording(INFO, "rows that {layout} marks as no annotations", "", "left out")
    RIVAL_HEADINGS = Wording(
        DOUBT,
        "two columns could be the {role}",
        "{read!r} and {heading!r}" + _NUMBER,
        "read {read!r}; name one with {flag}{role}=HEADING",
        serious=True,
    )
    UNREAD_IDS = Wording(
        DOUBT,
        "two columns hold ids",
        "{read!r} and {heading!r}" + _NUMBER,
        "read {read!r}; name one with {flag}term=HEADING, or both with term=A+B",
        serious=True,
    )
    TERMS_UNITED = Wording(
        DOUBT,
        "several numbered columns hold ids",
        "{read!r} and {heading!r}" + _NUMBER,
        "all were read; confirm it with {flag}term=A+B, or name one",
    )
    COLUMN_GUESSED = Wording(
        DOUBT,
        "the {role} is a guess",
        _COLUMN,
        "confirm it or correct it with {flag}{role}=HEADING",
    )
    UNREAD_OFFSETS = Wording(
        DOUBT,
        "columns that look like offsets",
        "{heading!r} and {other!r}" + _NUMBER,
        "not read; name them with {flag}start=HEADING and end=HEADING, or give start=none",
        serious=True,
    )
    UNREAD_POLARITY = Wording(
        DOUBT,
        "a column may state polarity",
        _COLUMN,
        "not read; give {flag}negated=HEADING if a yes there negates, affirmed=HEADING if it "
        "affirms, or negated=none; or filter with --where",
    )
    UNREAD_VERDICT = Wording(
        DOUBT,
        "a column may reject some rows",
        _COLUMN,
        "every row was read; filter with --where HEADING=VALUE, or give {flag}ignore=HEADING",
    )
    FINER_KEY = Wording(
        DOUBT,
        "a column parts the items further",
        "{heading!r}" + _NUMBER + " within {read!r}",
        "not read; name the item with {flag}item=HEADING",
    )
    REPEATED_ITEMS = Wording(DOUBT, "the same items stand under several labels", _COLUMN, _UNITED)
    ANNOTATORS_UNITED = Wording(
        DOUBT,
        "the same items have several annotators",
        "",
        "united; choose one with --where annotator=NAME, or confirm it with {flag}run=none",
    )
    FILES_UNITED = Wording(
        DOUBT,
        "two files share {number:item}",
        "{place}",
        "united; give each file as a system or a run, or confirm it with {flag}run=none",
    )
    UNREAD_FILES = Wording(
        DOUBT,
        "{number:skipped file} may hold annotations",
        "first {place}",
        "name their columns with --column, or confirm it by moving them away",
    )
    UNREAD_SHEET = Wording(
        DOUBT,
        "another sheet holds ids",
        "{heading!r} in {place}",
        "not read; name one with --sheet",
    )
    HEADER_GUESSED = Wording(
        DOUBT,
        "a line may be the header or a row",
        "{place}",
        "taken as the header; confirm it with --column term=HEADING, or see --layout",
    )
    COMMENTS_READ = Wording(
        DOUBT,
        "{number:row} may be commented out",
        "first at {place}",
        "read as rows; delete them, or give skip_lines in a --layout",
    )
    ROWS_NOT_SPLIT = Wording(
        DOUBT,
        "in {number:row} an id stands in the item's cell",
        "first at {place}",
        "read as items with no term; use one separator, or confirm it with --layout",
    )
    ROWS_TOO_LONG = Wording(
        DOUBT,
        "{number:row} with more cells than there are headings",
        "first at {place}",
        "left out; add the missing heading, or confirm it by deleting them",
    )
    ROWS_WITHOUT_ITEM = Wording(
        DOUBT,
        "{number:row} with a term and no item",
        "first at {place}",
        "left out; fill each in, as under a merged cell, or confirm it by deleting them",
    )
    TERMS_UNLIKE_GOLDS = Wording(
        DOUBT,
        "some terms are not written as the gold standard's are",
        _COLUMN,
        "each matches only itself; write one id to a cell, or give --ontology or --prefix",
    )
    CODES_AS_NUMBERS = Wording(
        DOUBT,
        "its codes or the gold standard's may have lost zeros or digits, as stored numbers do",
        _COLUMN,
        "read as they stand; keep the column as text, or confirm it by giving each its prefix",
    )
    REPEATED_KEY = Wording(
        DOUBT,
        "an object has a key twice",
        "{heading!r} in {place}",
        "only the last was read; join them, or confirm it by deleting the first",
    )
    WORDS_BESIDE_ID = Wording(INFO, "words beside an id", "{cell}", "taken as its name")
    ID_FROM_NOTE = Wording(
        INFO, "the type is no id, and the note is one", "{type}", "the note was read", each="type"
    )
    NO_TERM_ID = Wording(
        FINDING,
        "left out {count} mentions that have no term id",
        "",
        "unless only spans are scored, or --unlinked wrong counts a system's",
    )
    NAME_WITHOUT_ID = Wording(
        FINDING,
        "a name with no id, among rows that have ids",
        "first at {place}",
        "the name stands for the id; to score ids alone, give --column label=none",
    )
    UNLINKED_WRONG = Wording(FINDING, "predicted mentions with no id", "", "each is wrong")
    LAST_CANDIDATE = Wording(
        DOUBT,
        "ranks several candidates for one span",
        "",
        "the scorer's rule takes the last row; give --top 1 for the best",
    )
    MENTIONS_WITHOUT_SPANS = Wording(
        INFO, "has no spans to show its mentions", "", "each {unit}'s ids are alternatives"
    )
    UNKNOWN_POLARITY = Wording(
        FINDING,
        "neither affirmed nor negated",
        "{cell}",
        "counts as affirmed",
        serious=True,
        each="value",
    )
    NOT_A_NUMBER = Wording(FINDING, "a {role} is no number", "{fault}", "the column is passed over")
    ENTITIES_FROM_GOLD = Wording(
        INFO, "normalises entities that it does not define", "", "took the gold standard's"
    )
    TAGS_OUT_OF_ORDER = Wording(FINDING, "{pattern}", "first at {place}", "{outcome}")
    TAGS_DOUBTED = Wording(DOUBT, "{pattern}", "first at {place}", "{outcome}; {remedy}")
    TAGS_OR_TERMS = Wording(
        DOUBT,
        "its tags all begin with B-, and may be terms such as B-ALL",
        "",
        "read as token tags; give terms as a table, or confirm it by giving a list of lists",
    )
    HIERARCHY_GUESSED = Wording(DOUBT, "{pattern}", "{place}", "{outcome}; {remedy}")
    STORED_BY_0_2 = Wording(FINDING, "{problem}", "{cell}", "{action}")

    # Offsets
    PASSAGE_OFFSETS = Wording(
        INFO,
        "offsets count from the passage or sentence",
        "{item}",
        "shifted, as its text proves",
        each="document",
    )
    OFFSETS_SHIFTED = Wording(INFO, "{pattern}", "", "shifted, as the text proves")
    OFFSETS_UNPROVEN = Wording(DOUBT, "{pattern}", "", _PROVE, serious=True)
    OFFSETS_SHIFTED_ALIKE = Wording(INFO, "{pattern}", "", "shifted like {source}, as they agree")
    OFFSETS_DOUBTED = Wording(DOUBT, "{pattern}", "", "not shifted; {remedy}")
    MENTION_MISPLACED = Wording(
        FINDING,
        "the text at the offsets is not the mention",
        "first at {place}",
        "not shifted",
        True,
    )
    MOST_MENTIONS_MISPLACED = Wording(
        DOUBT,
        "the text at the offsets is not the mention",
        "first at {place}; give the right documents with --text, or --column text=none",
        "not shifted",
        serious=True,
    )

    # Ids and names
    ALTERNATIVE_ID = Wording(INFO, "alternative id", "{term}", _MAPPED, serious=True, each="id")
    REPLACED_ID = Wording(INFO, "replaced id", "{term}", _MAPPED, serious=True, each="id")
    NAME_FOR_ID = Wording(INFO, "name in place of an id", "{term}", _MAPPED, each="name")
    PREFIX_ADDED = Wording(
        INFO, "ids and terms differ in having a prefix", "bare ids", "mapped to {prefix}"
    )
    PREFIX_REMOVED = Wording(
        INFO, "prefixed ids for terms that have no prefix", "", "prefix left off"
    )
    NAMESPACES_KEPT_APART = Wording(
        DOUBT, "ids may be of two namespaces: {reason}", "{terms}", "kept apart; {remedy}"
    )
    NUMBER_OF_TWO_TYPES = Wording(
        DOUBT,
        "one number is given to things of two types",
        "{terms}",
        "counted as one term; score one --type at a time, or give the ids their prefixes",
    )
    CODE_OF_TWO_LISTS = Wording(
        DOUBT,
        "codes with no dot may be diagnoses or procedures",
        "{terms}",
        "read as diagnoses; write the dots, or give --ontology only one of the lists",
    )
    UNKNOWN_ID = Wording(
        FINDING, "unknown id", "{term}", "matches only itself", serious=True, each="id"
    )
    OBSOLETE_ID = Wording(
        FINDING, "obsolete id", "{term}", "matches only itself", serious=True, each="id"
    )
    DROPPED_ID = Wording(FINDING, "{status} id", "{term}", "dropped", serious=True, each="id")
    AMBIGUOUS_NAME = Wording(
        FINDING, "ambiguous name", "{term} ({terms})", "{outcome}", True, each="name"
    )
    NAME_CONFLICT = Wording(
        FINDING,
        "name of another term",
        "{name!r} is {terms}, not {term}{label}",
        "the id was scored",
        each="name",
    )
    NAMES_UNCHECKED = Wording(
        INFO,
        "names that the ontology lacks",
        "of its other names, {agree} agree with their ids and {contradict} contradict them",
        "not checked against their ids",
    )
    NULL_STATEMENT = Wording(FINDING, "a statement holds null", "", "earns nothing")
    MALFORMED_STATEMENT = Wording(
        FINDING,
        "a statement is no expression of `and`, `some` and `not`",
        "",
        "earns nothing",
        True,
    )

    TRANSITIVE_ASSUMED = Wording(
        INFO,
        "OBO Graphs JSON does not say that these relations are transitive",
        "{relations}",
        "taken as such",
    )

    # Scores and ranks
    SCORES_AGAINST_RANKS = Wording(
        DOUBT, "its scores run against its ranks", "first at {place}", "{outcome}; {remedy}"
    )
    SCORES_OUT_OF_RANGE = Wording(
        DOUBT, "its scores lie outside 0 to 1", "first at {place}", "{outcome}; {remedy}"
    )
    RANKS_RENUMBERED = Wording(INFO, "{pattern}", "", "each tie starts at its best place")

    # Items and documents
    ITEMS_KEPT_APART = Wording(
        DOUBT, "items may be of two namespaces: {reason}", "{items}", "kept apart; {remedy}"
    )
    LEADING_ZEROS = Wording(
        INFO, "names differ in leading zeros", "{item}", "mapped to {known}", each="item"
    )
    ITEM_LEFT_OUT = Wording(
        FINDING, "{unit} left out", "{item}", "{outcome}", serious=True, each="item"
    )
    ITEM_NOT_IN_GOLD = Wording(
        FINDING, "{unit} not in gold", "{item}", "{outcome}", serious=True, each="item"
    )
    RUN_LACKS_ITEMS = Wording(
        FINDING, "lacks {number:item} that other runs list", "{items}", "counts against recall"
    )
    RUN_WITHOUT_SCORES = Wording(
        INFO, "has no scores or ranks, as other runs do", "", "its system has no Fmax and no MRR"
    )
    GOLD_RUNS_UNITED = Wording(
        DOUBT,
        "has {number:run} that differ",
        "",
        "united; choose one with --where HEADING=VALUE, or confirm it with --column gold:run=none",
    )
    DICTS_UNITED = Wording(
        DOUBT,
        "the dicts of a list share {number:item}",
        "",
        "united; give them as semgauge.Runs([...]), or confirm it by making one dict of them",
    )
    RUN_CUT_SHORT = Wording(
        DOUBT,
        "lacks {number:item} that other runs list, and may be incomplete",
        "{items}",
        "counts against recall; confirm it by listing them with no term, or choose with --items",
    )
    RUN_FILTERED_OUT = Wording(
        DOUBT,
        "the filters leave it nothing, unlike the other runs",
        "",
        "counted as a run that found nothing; choose the runs with --where on their own column",
    )
    ITEMS_DIFFER = Wording(
        DOUBT,
        "only some of the systems are scored on {number:item}",
        "{items}",
        "ranks and tests compare scores on different items; give --items gold, or a list",
    )
    TYPE_NEVER_PREDICTED = Wording(
        FINDING,
        "never predicts a type that gold has",
        "{type}",
        "counts against recall; see --type",
        serious=True,
        each="type",
    )
    EMPTIED_ITEMS_EARN = Wording(
        FINDING,
        "the filters leave {number:item} with nothing on either side",
        "{items}",
        "each earns 1 under --average macro_pr",
    )

    # What the files leave the protocol to settle
    NO_SPANS = Wording(
        DOUBT,
        "has no spans, and another file has",
        "",
        "every file is scored by its documents' distinct terms; confirm it with --level document",
    )
    NO_GOLD_SPANS = Wording(
        INFO, "has no spans, and a system has", "", "each document's distinct terms are scored"
    )
    NO_POLARITY = Wording(
        DOUBT,
        "states no polarity, and other files do",
        "",
        "negated rows are left out, in every file; choose with --negation",
    )
    TYPES_NOT_COMPARED = Wording(
        DOUBT, "the types of its relations are not compared", "{reason}", "{remedy}"
    )

    # Options
    NOT_APPLIED = Wording(INFO, "{option} is not applied", "{reason}")
    PARTLY_APPLIED = Wording(INFO, "{option} is applied only in part", "{reason}")
    NO_SUCH_COLUMN = Wording(
        DOUBT,
        "no file has the column {named!r}",
        "the headings are {headings:40}; correct the option, or name the column with --column",
        "ignored",
        serious=True,
    )
    NO_SUCH_DOCUMENTS = Wording(
        DOUBT, "--text has none of the documents", "it has {documents:3}", "ignored", serious=True
    )
    FILTERED_OUT = Wording(INFO, "{reason}", "", "left out")
    NOT_FILTERED = Wording(INFO, "has no column {named!r}", "", "every row counts")
    UNREAD_TYPES = Wording(
        DOUBT,
        "a column holds the value of --type, and is not the type",
        "{heading!r}",
        "every row counts; name it with --column type=HEADING, or give type=none",
    )
    PARTS_INFERRED = Wording(
        INFO,
        "has no column {named!r} for --by",
        "",
        "a prediction takes its item's or partner's part, and the rest stand under (none)",
    )
    ONE_PART_HOLDS_MOST = Wording(
        INFO,
        "one part of --by {by} holds {number}% of the gold annotations",
        "{value}",
        "{remedy}",
    )
    ALL_FILTERED_OUT = Wording(
        FINDING, "no annotation has the {named} {wanted}", "it has {cells:12}", "all left out", True
    )
    NEGATED_LEFT_OUT = Wording(INFO, "left out {count:negated row}", "", "see --negation")
    NOT_RANKED = Wording(INFO, "has no score or rank", "", "so it has no MAP and no precision at K")
    LISTED_NOT_IN_GOLD = Wording(
        FINDING,
        "--items lists {number:item} that the gold standard lacks",
        "{cells}",
        "any prediction for them counts against precision",
    )
    NOTHING_SEEN = Wording(
        FINDING, "share no term with the gold standard", "", "every gold term is unseen"
    )
    NOT_CUT = Wording(INFO, "has no {role}", "", "every prediction counts")
    NO_CUT_GIVEN = Wording(
        INFO,
        "has scores or ranks, and no --threshold or --top was given",
        "",
        "F1 counts every candidate",
    )
    REPEATED_PREDICTIONS = Wording(INFO, "repeated predictions", "", "kept the {outcome}")
    TIES_AT_TOP = Wording(FINDING, "ties at --top {number}", "", "cut in the file's order")

    # A user's table of scored pairs
    PAIRS_LACKING = Wording(
        FINDING,
        "its table lacks {number:pair} of those that were compared",
        "such as {term} and {target}",
        "they earn 0",
    )
    CHANCE_PAIRS_LACKING = Wording(
        FINDING,
        "its table lacks {number:pair} of those that stand for chance",
        "such as {term} and {target}",
        "they earn 0, which lowers chance and the baselines, and inflates alpha",
    )
    SCORED_PAIRS_LEFT_OUT = Wording(
        FINDING, "a term is not live in {number:row} of its table", "such as {terms}", "left out"
    )

    # Agreement
    SEEN_BY_ONE = Wording(INFO, "{number} units were seen by one annotator", "", "left out")
    MISSING_ANSWERS = Wording(
        INFO,
        "NA or the like stands for the term of {number:item}",
        "{items}",
        "taken as not seen; an empty cell says that no term applies",
    )
    NAN_ANSWERS = Wording(
        DOUBT,
        "NaN or None stands for the term of {number:item}",
        "{items}",
        "taken to say that no term applies; confirm it with fillna(''), or drop unseen items' rows",
    )
    NOTHING_MARKED = Wording(
        DOUBT,
        "NA or the like stands for the spans of {number:document}",
        "{items}",
        "taken to say that nothing was marked; confirm it with empty cells, or drop unseen ones",
    )
    TAKEN_AS_UNSEEN = Wording(
        DOUBT,
        "--where {named} removes its answers to {number:item} that others keep",
        "{items}",
        "taken as not seen; drop those rows to confirm it, or for empty answers filter with "
        "--column type={named} and --type",
    )
    ITEMS_FILTERED_OUT = Wording(INFO, "the filters leave out {number:item}", "{items}")
    ANSWERS_EMPTIED = Wording(
        FINDING, "the filters leave {number} of its answers empty", "{items}", "compared as empty"
    )

    # Search
    NO_LIVE_TERM = Wording(
        FINDING, "no affirmed, live term is left to {number:item}", "{items}", "left out"
    )
    ITEMS_ARE_TERMS = Wording(
        DOUBT,
        "its items are ids of the same kind as its terms",
        "{items}",
        "read as items; add a column of names, or confirm it with {flag}item=HEADING",
    )
    OTHER_PREFIX = Wording(
        INFO, "the names of {number:item} do not begin with {wanted}", "", "left out"
    )
    SCORES_UNUSED = Wording(
        INFO, "has scores or ranks, and no --threshold was given", "", "every term counts alike"
    )
    TIED_TARGETS_CUT = Wording(
        INFO,
        "--top falls within a tie for {number} of the queries",
        "{items}",
        "the first by name are given, with the rank of the whole tie",
    )
    PAIRS_UNSCORED = Wording(
        FINDING,
        "the {role} of {number:pair} is unknown or has no terms",
        "{items}",
        "they get no score",
    )
    PAIRS_REPEATED = Wording(INFO, "skipped {number:repeated pair}")

    # Tests of metrics
    PAIRS_LEFT_OUT = Wording(FINDING, "a term is not live in {number:pair}", "", "left out")
    ITEM_PAIRS_LEFT_OUT = Wording(FINDING, "{number:pair} with {reason}", "", "left out")
    CASES_LEFT_OUT = Wording(FINDING, "{number:case} with {reason}", "{items}", "left out")
    NO_PAPER = Wording(
        FINDING,
        "no PubMed id is given, under `pmid`, for {number:case}",
        "{items}",
        "kept; if the targets' terms came from their papers, retrieval is too high",
    )
    CASES_UNANSWERED = Wording(
        FINDING, "lacks {number:case}", "{items}", "each counts as answered with no term"
    )
    NO_REFERENCES = Wording(
        FINDING,
        "cite no PubMed id under `reference`, though the cases name theirs",
        "",
        "no case is kept out; if the targets' terms came from their papers, retrieval is too high",
    )
    ITEMS_NO_CASES = Wording(
        FINDING, "has {number:item} that the cases lack", "{items}", "left out"
    )
    ANNOTATORS_TIE = Wording(
        FINDING, "all annotators tie under some metric or ranker", "", "tau is then given as 0"
    )
    RATED_TWICE = Wording(
        INFO,
        "{number:pair} listed again, either way round",
        "",
        "in the intervals, one observation",
    )
    NO_GOLD_TERM = Wording(INFO, "terms of items that have no live gold term", "", "left out")
    NO_DECOY = Wording(INFO, "near misses that have no decoy", "", "left out")
    SAMPLED = Wording(INFO, "too many {unit} to use all", "{number}", "a seeded sample is used")
    VECTORS_LACKING = Wording(
        FINDING,
        "has no vector for {number} of the ontology's {total:term}",
        "such as {terms}",
        "they match only themselves",
    )
    VECTORS_LEFT_OUT = Wording(
        INFO, "has {number:vector} of no live term", "such as {terms}", "left out"
    )
