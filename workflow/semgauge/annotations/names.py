"""The names of roles and of files, as options and settings write them."""

ROLES = (
    *("item", "term", "label", "start", "end", "length", "spans", "text", "context", "score"),
    *("rank", "negated", "affirmed", "type", "group", "document", "annotator", "run", "ignore"),
)
OFF = "none"
GOLD, ONTOLOGY = "gold", "ontology"  # the names of these files, unless an annotator has them
SCORED = "system"  # the predictions that `Evaluator.score` is given
TRAIN = "train"  # the annotations of --train
ALL_IN_ONE = "annotations"  # one table of all annotators
QUERIES, TARGETS = "queries", "targets"  # of a search
CASES = "cases"  # queries whose right target is known
EVERY_FILE = ""
# Where the source has token tags, its units have these columns too. Tokens are joined by tabs.
SENTENCE_SIZE, SENTENCE_TOKENS, SENTENCE_IS_NAMED = "size", "tokens", "is_named"


def split_key(key: str) -> tuple[str, str]:
    """NAME:ROLE as its file's name, which may itself hold a colon, and its role."""
    name, _, role = key.rpartition(":")
    return name.strip(), role.strip().lower()
