"""What a heading suggests. Values come first, and headings settle only what they cannot."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from semgauge.io.tables import heading_key


class Hint(IntEnum):
    NONE = 0
    FAINT = 1  # one of its words goes with the role
    WEAK = 2  # it often means the role, and often something else
    CLEAR = 3  # it says the role outright, so it holds even where the values show nothing


class _Patterns(NamedTuple):
    """The first two are matched to a whole heading, the last to each of its words."""

    clear: str = ""
    weak: str = ""
    faint: str = ""


_VOCABULARY = "(hpo?|go|mesh|mondo|uberon|umls|snomed|chebi|cui|icd(9|10)?(cm)?)"
_DOCUMENT = "doc(ument)?(id)?|pmc?id|file(name)?"
_ENCOUNTER = "hadm|admission|encounter|visit|stay|episode"  # what a hospital codes
_OFFSET = "(span|char|offset|mention|entity)?({0})|({0})((char)?offset|char|pos|position|idx|index)"
_HINTS: Mapping[str, _Patterns] = {
    "item": _Patterns(
        f"item(id)?|(sentence|text|subject)id|sample(id)?|{_DOCUMENT}",
        "(patient|case|database|string|observation|note|entry|protein|target|gene|query|mention"
        f"|record|report|article|abstract|passage|sent|{_ENCOUNTER})?id|patient|case|protein"
        "|sentence(number|index)",
        r"ids?|key|items?|doc\w*|pmc?id|file\w*|notes?|reports?|articles?|pa[tc]ient\w*|subject"
        "|sample|case|visit|encounter|hadm",
    ),
    "term": _Patterns(
        "(term|concept|class|ontology|entity|predicted)id|curie|iri|(ontology)?term|terms"
        f"|concepts?|predictions?|predicted|(term|concept)ids|{_VOCABULARY}(ids?|terms?|code|cui)?",
        "class|identifier|annotation|(db|normalized)id|candidate(id)?|codes?",
        rf"terms?|concept\w*|c[oó]d(es?|igo)|curie|[iu]ri|ontology|icd|sct(id)?|pred\w*|{_VOCABULARY}",
    ),
    "start": _Patterns(_OFFSET.format("start|begin"), faint=r"start\w*|begin\w*|from"),
    "end": _Patterns(_OFFSET.format("end|stop"), faint=r"end\w*|stop|to"),
    "length": _Patterns("length", faint="len|length"),
    "spans": _Patterns("spans?|offsets", faint="spans?|offsets?|locations?|positions?|range"),
    "text": _Patterns("(covered|mention|span|matched)?text|mention"),
    "context": _Patterns("context|sentence|passage|(sentence|document|full)text"),
    "label": _Patterns(
        f"(term|concept|class|{_VOCABULARY})(label|name|description)",
        "labels?|(preferred)?name|phrase|phenotype",
    ),
    "score": _Patterns(
        "(confidence)?score|scores|confidence|prob(ability)?", "", r"scores?|conf\w*"
    ),
    "rank": _Patterns("(candidate)?rank", faint="rank(ing|s)?"),
    "type": _Patterns("(entity|semantic)?type", faint="types?|category"),
    "group": _Patterns("group"),
    "annotator": _Patterns("annotator(id)?|curator|rater|coder"),
    # What a heading may also say of its column.
    "document": _Patterns(
        _DOCUMENT,
        faint=r"doc\w*|pmc?id|file\w*|notes?|reports?|articles?|abstracts?|papers?"
        f"|{_ENCOUNTER}",
    ),
    "sentence": _Patterns("sentenceid", "sentid|sentence(number|index)|passageid"),
    "sentence key": _Patterns("sent(ence)?(id|no|nr|num(ber)?|idx|index)?"),
    "token": _Patterns("tok(en)?s?|words?|forms?|token(text|str)", "text"),
    "tag": _Patterns("(ner|bio|iob2?|entity)?(tags?|labels?)|ner|bio|iob2?"),
    "predicted": _Patterns(faint=r"pred\w*|system|sys|output|answer|guess|hyp(othesis)?"),
    "gold": _Patterns(
        faint=r"gold\w*|true|truth|gt|reference|target|expected|actual|correct|manual"
    ),
    "run": _Patterns(
        faint=r"runs?|seeds?|models?|systems?|folds?|epochs?|methods?|trials?|replicates?|tools?"
        r"|annotators?|curators?|raters?|coders?|users?|checkpoint|experiment|rep(eat)?|version"
    ),
    "harmless flag": _Patterns(
        faint=r"abbr\w*|acronym|title|abstract|section|exact\w*|fuzzy|partial|ambig\w*|leaf|novel"
        r"|nested|overlap\w*|discontinuous|composite|manual\w*|auto\w*|edited|modified|obsolete"
        r"|review\w*|checked|cached|synonym|primary|main|major|best|top|count|n|train|test|split|sex|male"
    ),
    "not offsets": _Patterns(faint=r"\w*time\w*|\w*date\w*|years?|ages?|days?|months?|ms|pages?"),
    "tokens": _Patterns(faint="tok(en)?s?|words?|sent(ence)?s?|para(graph)?s?|sections?|lines?"),
    "not a score": _Patterns(
        "[pqe]val(ue)?",
        faint=r"dist\w*|loss|err\w*|cost|[pqe]val(ue)?|fdr|time\w*|latency|elapsed|sec\w*|freq\w*"
        "|duration|temp(erature)?|threshold|version",
    ),
}


@lru_cache(maxsize=1 << 14)
def hint(topic: str, heading: str) -> Hint:
    """A dotted heading goes by its last key, or by its last two."""
    patterns, keys = _HINTS[topic], heading.split(".")
    spellings = {heading_key("".join(keys[-n:])) for n in (1, 2)} - {""}
    if topic in ("start", "end", "spans") and len(keys) > 1 and hint("tokens", keys[-2]):
        return min(hint(topic, keys[-1]), Hint.FAINT)  # as in tokens.start
    for level, pattern in ((Hint.CLEAR, patterns.clear), (Hint.WEAK, patterns.weak)):
        if any(re.fullmatch(pattern, spelling) for spelling in spellings):
            return level
    # An outer key says whose a list is, but not what each of its fields is.
    said = heading if topic in ("predicted", "gold", "tokens") else own_key(heading)
    return Hint(any(re.fullmatch(patterns.faint, word) for word in words_of(said)))


def own_key(heading: str) -> str:
    """The last key that says something: `negated` in `attributes.negated.value`."""
    keys = [key for key in heading.split(".") if not key.isdigit()] or [heading]
    return ".".join(keys[-2:]) if keys[-1].casefold() in ("value", "id", "name") else keys[-1]


def words_of(heading: str) -> list[str]:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", heading)
    return re.findall(r"[^\W\d_]+", parted.casefold())


def is_meaningless(heading: str) -> bool:
    """Like `c3`, `value`, or a place in a list."""
    words = words_of(heading.rpartition(".")[2])
    return all(re.fullmatch(r".{1,2}|col(umn)?|field|var|attr|value|unnamed", w) for w in words)
